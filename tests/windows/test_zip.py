"""Uses the unpacked zip under Wine, in the ways in which Windows differs. scripts/windows runs it."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import test_recorders
from programs import finish, start

UNPACKED = Path(os.environ["FEELFORCE_UNPACKED"])
EXE, COM = UNPACKED / "feelforce/feelforce.exe", UNPACKED / "feelforce/feelforce.com"
GAME = UNPACKED.parent / "probe.exe"
DRIVE_C = Path(os.environ["WINEPREFIX"]) / "drive_c"


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not (result := holds()):
        assert time.monotonic() < deadline, "it never came"
        time.sleep(0.05)
    return result


class InFolder(unittest.TestCase):
    """Works in a new folder on C:, while the programs are on Z:."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="Игра ", dir=DRIVE_C)))

    def wine(self, *words, status=0, **options):
        done = subprocess.run(["wine", *words], cwd=self.folder, capture_output=True, timeout=120, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def batch(self, line, status):
        (self.folder / "ci.bat").write_text(line + "\nexit %errorlevel%\n")
        self.wine("cmd", "/c", "ci.bat", status=status, env=os.environ | {"WINEPATH": f"Z:{EXE.parent}"})

    def start(self, *words, **options):
        process = start("wine", *words, cwd=self.folder, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process


class Programs(unittest.TestCase):
    def headers(self, program):
        return subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program], text=True)

    def test_they_need_no_library_that_windows_lacks(self):
        own = {"advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "mswsock", "shell32", "user32", "ws2_32"}
        for program in EXE, COM:
            self.assertEqual(set(re.findall(r"dll name: (.*)\.dll", self.headers(program).lower())) - own, set())

    def test_only_the_com_asks_for_a_console(self):
        self.assertIn("(Windows GUI)", self.headers(EXE))
        self.assertIn("(Windows CUI)", self.headers(COM))


class Commands(InFolder):
    def test_both_programs_write_where_they_are_sent_and_give_their_status(self):
        for program in EXE, COM:
            found = self.wine(program, "check", "clinic-jitter", "--json", status=1).stdout
            self.assertIn("jitter", str(json.loads(found)))
            self.assertIn("日本.toml", self.wine(program, "check", "日本.toml", status=2).stderr.decode())

    def test_a_crowd_has_the_same_hash_on_any_number_of_threads(self):
        crowd = "spawn = [{ name = 's', count = 3000, max_speed = 2, forces = [{ type = 'wander' }] }]"
        (self.folder / "crowd.toml").write_text(crowd)
        runs = (self.wine(COM, "run", "crowd.toml", "--steps", "200", "--threads", n).stdout for n in "14")
        one, four = (re.search(rb"state hash.*", summary).group() for summary in runs)
        self.assertEqual(one, four)

    def test_the_habits_of_cmd_get_help(self):
        self.assertIn(b"screenshot", self.wine(COM, "/?").stdout)
        self.assertIn(b"Swap the two kinds", self.wine(COM, "run", "dodge", "--score", "'time'", status=2).stderr)
        self.assertIn(b"wildcards are not expanded", self.wine(COM, "check", "*.csv", status=2).stderr)

    def test_a_batch_file_finds_it_on_the_path_and_sees_the_status(self):
        self.batch("feelforce check clinic-jitter > out.txt", status=1)
        self.assertIn("jitter", (self.folder / "out.txt").read_text())

    def test_a_scene_and_its_script_may_have_any_letters_and_a_drive_in_their_path(self):
        scene = f"C:\\{self.folder.name}\\日本 é\\σκηνή.toml"
        self.wine(COM, "new", scene, "--from", "scripted")
        self.assertTrue((self.folder / "日本 é/stalk.lua").exists())
        self.wine(COM, "run", scene, "--steps", "20", "--out", "日本 é\\след.csv")
        rows = self.wine(COM, "run", "scripted", "--steps", "20", "--out", "-").stdout
        self.assertEqual((self.folder / "日本 é/след.csv").read_bytes(), rows)
        self.assertNotIn(b"\r", rows)

    def test_no_spelling_of_a_name_lets_an_output_replace_another_file(self):
        self.wine(COM, "run", "dodge", "--steps", "2", "--out", "log.csv", "--forces", "NUL")
        self.wine(COM, "run", "log.csv", "--out", f"c:/{self.folder.name}/LOG.CSV", status=2)
        self.wine(COM, "run", "dodge", "--out", "new.csv", "--forces", "NEW.csv", status=2)
        self.assertEqual(os.listdir(self.folder), ["log.csv"])

    def test_the_shell_cannot_send_the_output_into_the_input(self):
        self.wine(COM, "new", "a.toml")
        scene = (self.folder / "a.toml").read_bytes()
        self.batch("feelforce run a.toml --steps 1 --out - >> a.toml", status=2)
        self.assertEqual((self.folder / "a.toml").read_bytes(), scene)

    def test_standard_input_is_taken_byte_for_byte(self):
        # As text, Windows would end the input at the first byte of К, which is that of Ctrl+Z.
        log = "t,id,x,y\r\n0,Кот,0,0\r\n1,Кот,1,0\r\n".encode("utf-16")
        self.assertEqual(self.wine(COM, "run", "-", "--out", "-", input=log).stdout.decode().count("Кот"), 2)

    def test_ctrl_c_keeps_whole_rows(self):
        run = self.start(COM, "run", "dodge", "--time", "1e9", "--out", "log.csv")
        wait_until(lambda: any(file.stat().st_size for file in self.folder.iterdir()))
        run.send_signal(signal.SIGINT)
        self.assertEqual(run.wait(60), 130)
        self.assertTrue((self.folder / "log.csv").read_text().endswith("\n"))

    def test_a_log_is_read_while_the_game_has_it_open(self):
        game = self.start(GAME, "log.jsonl", 100_000, 1, 10)
        wait_until(lambda: (log := self.folder / "log.jsonl").exists() and log.read_text().count("\n") > 10)
        self.assertGreater(self.wine(COM, "run", "log.jsonl", "--out", "-").stdout.decode().count("Jörg"), 5)
        self.assertIsNone(game.poll())

    def test_a_game_links_to_it_and_is_tuned_and_nobody_else_takes_the_port(self):
        viewer = self.start(COM, "listen", "--port", "0", "--out", "log.jsonl", "--set", "gain=3")
        port = re.search(r"127\.0\.0\.1:(\d+)", viewer.stderr.readline())[1]
        self.assertIn(b"another program has that port", self.wine(COM, "listen", "--port", port, status=2).stderr)
        self.assertEqual(finish(self.start(GAME, port, 100, 2, 10))[0], 0)
        viewer.wait(60)
        rows = test_recorders.rows_in(map(json.loads, (self.folder / "log.jsonl").read_bytes().splitlines()))
        self.assertEqual((len(rows), rows[-1]["gain"]), (200, 3))


class Desktop(InFolder):
    def set_dpi(self, dots):
        self.wine("reg", "add", "HKCU\\Control Panel\\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/d", dots, "/f")

    def height_of_help_button(self):
        probe = self.folder / "probe"
        probe.unlink(missing_ok=True)
        window = self.start(EXE, "сцена.toml", env=os.environ | {"FEELFORCE_PROBE": "probe"})
        wait_until(lambda: probe.exists() and int(re.search(r"fact\tframe\t(\d+)", probe.read_text())[1]) > 3)
        window.kill()
        window.wait()
        return float(re.search(r"place\thelp\t.* (.*)", probe.read_text())[1])

    def test_the_window_grows_with_the_dpi_and_keeps_its_settings_in_appdata(self):
        self.wine(COM, "new", "сцена.toml")
        usual = self.height_of_help_button()
        self.addCleanup(self.set_dpi, "96")
        self.set_dpi("144")
        self.assertAlmostEqual(self.height_of_help_button() / usual, 1.5, delta=0.1)
        settings = next(DRIVE_C.glob("users/*/AppData/Roaming/feelforce/window.toml")).read_text()
        self.assertIn(self.folder.name, settings)


class CppRecorder(test_recorders.RecorderTests, unittest.TestCase):
    probe = ["wine", GAME]


if __name__ == "__main__":
    unittest.main()
