"""Holds every recorder to the same behaviour, against a viewer that the test plays.

Each language has a probe, which takes a file or a port, a number of frames, of agents and of milliseconds between
frames. It declares the value "gain", writes rows with awkward names and numbers, and prints how many it dropped.
"""

import json
import math
import os
import socket
import struct
import tempfile
import unittest
from pathlib import Path

from programs import BUILT, PROBES, ROOT, finish, start

GREETING = [{"engine": "unity"}, {"param": "gain", "value": 0.5, "min": 0, "max": 20}]


def rows_in(messages):
    return [message for message in messages if "position" in message]


def as_float32(number):
    return struct.unpack("f", struct.pack("f", number))[0]


def strictly(line):
    def refuse(word):
        raise ValueError(f"{word} is not JSON")

    return json.loads(line, parse_constant=refuse)


class RecorderTests:
    probe = []

    def setUp(self):
        self.viewer = self.enterContext(socket.socket())
        self.viewer.bind(("127.0.0.1", 0))
        self.viewer.settimeout(60)
        self.port = self.viewer.getsockname()[1]
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, *words, **options):
        game = start(*self.probe, *words, **options)
        self.addCleanup(game.communicate)
        self.addCleanup(game.kill)
        return game

    def accept(self):
        """The game's connection, and its messages as they come."""
        connection = self.enterContext(self.viewer.accept()[0])
        connection.settimeout(60)
        self.lines = self.enterContext(connection.makefile("rb"))
        return connection, map(strictly, self.lines)

    def test_a_file_keeps_every_digit_and_name_where_the_decimal_mark_is_a_comma(self):
        file = self.folder / "game.jsonl"
        german = os.environ | {"LOCPATH": str(BUILT / "locales"), "LC_ALL": "de_DE.UTF-8"}
        self.assertEqual(finish(self.start(file, 3, 2, 0, env=german))[0], 0)
        messages = list(map(strictly, file.read_bytes().splitlines()))
        self.assertEqual(messages[:2], GREETING)
        rows = rows_in(messages)
        self.assertEqual([row["id"] for row in rows], ['Jörg "0"\\', 'Jörg "1"\\'] * 3)
        self.assertAlmostEqual(rows[-1]["time"], 2 / 60, delta=1e-16)
        for logged, meant in zip(rows[-1]["position"], [2 + 1 / 3, 1, 1.25e-9]):
            self.assertTrue(logged == meant or as_float32(logged) == as_float32(meant), logged)
        seek = rows[-1].get("force.seek.applied") or rows[-1]["forces"]["seek"]
        self.assertTrue(math.isnan(float(seek[0])))
        self.assertEqual([float(seek[1]), seek[2]], [math.inf, -2.5])

    def test_a_file_that_cannot_be_written_does_not_stop_the_game(self):
        self.assertEqual(finish(self.start(self.folder / "missing/game.jsonl", 5, 2, 0))[0], 10)

    def test_with_no_viewer_every_row_is_counted_as_dropped(self):
        self.assertEqual(finish(self.start(self.port, 20, 3, 5))[0], 60)

    def test_a_viewer_gets_every_row_and_sets_a_value_among_lines_that_mean_nothing(self):
        self.viewer.listen()
        game = self.start(self.port, 150, 2, 10)
        connection, messages = self.accept()
        self.assertEqual([next(messages), next(messages)], GREETING)
        connection.sendall(b'rubbish\n[]\n{"hello": 1}\n{"set": "other", "value": 3}\n{"set": "gain", "value": "x"}\n')
        connection.sendall(b'{"set": "gain", "value": 1.25e1}\n')
        rest = list(messages)
        self.assertEqual(finish(game)[0], 0)
        self.assertEqual(len(rows_in(rest)), 300)
        self.assertEqual(list(dict.fromkeys(row["gain"] for row in rows_in(rest)))[-1:], [12.5])
        self.assertEqual([message["value"] for message in rest if "param" in message], [12.5])

    def test_a_viewer_that_never_reads_costs_rows_and_the_game_still_ends(self):
        self.viewer.listen()
        dropped = finish(self.start(self.port, 160, 500, 1))[0]
        self.assertGreater(dropped, 0)

    def test_after_the_viewer_dies_it_connects_again_and_says_what_was_lost(self):
        self.viewer.listen()
        self.start(self.port, 3000, 1, 10)
        connection, messages = self.accept()
        next(messages)
        self.lines.close()
        connection.close()
        _, messages = self.accept()
        self.assertEqual([next(messages), next(messages)], GREETING)
        self.assertGreater(next(messages)["dropped"], 0)
        self.assertIn("position", next(messages))


for language, command in PROBES.items():
    globals()[language] = type(language, (RecorderTests, unittest.TestCase), {"probe": command})


class Godot4(unittest.TestCase):
    def test_it_shares_all_but_its_last_functions_with_the_recorder_that_is_run(self):
        three, four = ((ROOT / f"recorders/godot{version}/feelforce.gd").read_text() for version in (3, 4))
        mark = "# What follows is all that differs"
        self.assertEqual(three[: three.index(mark)], four[: four.index(mark)])
