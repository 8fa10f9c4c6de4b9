"""Each example game connects to `feelforce listen`, its cause is named, a value is set, and the fault is gone."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from programs import BUILT, ROOT, start

PROGRAM = os.environ.get("FEELFORCE", ROOT / "build/release/feelforce")
LIVE = ROOT / "examples/live"

# The command, the seconds that show the fault, its cause, and the value that cures it by theory.
GAMES = {
    "Cpp": ([BUILT / "detour"], 10, "shared-goal", "spacing=2"),
    "CSharp": (["mono", BUILT / "Thief.exe"], 8, "opposed-forces", "panic_radius=1.5"),
    "GDScript": (["godot3-server", "--path", ROOT, "-s", "examples/live/drone.gd"], 9, "underdamped", "gain=12"),
    "JavaScript": (["node", LIVE / "yuka.mjs"], 20, "force-limit", "maxForce=10"),
    "Lua": (["love", LIVE / "love"], 8, "step-too-long", "follow_rate=10"),
    "Python": ([sys.executable, LIVE / "guard.py"], 7, "force-limit", "max_force=30"),
}


class ExampleTests:
    def play(self, *options):
        """What `listen` printed, and what `check` finds in the trace that it kept."""
        command, seconds = self.game[:2]
        trace = Path(self.enterContext(tempfile.TemporaryDirectory()), "game.jsonl")
        viewer = start(PROGRAM, "listen", "--port", 0, "--out", trace, *options)
        self.addCleanup(viewer.kill)
        port = viewer.stderr.readline().strip().rpartition(":")[2]
        unseen = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        subprocess.run([*command, port, str(seconds)], env=unseen, check=True, capture_output=True, timeout=120)
        said = "".join(viewer.communicate(timeout=120))
        return said, json.loads(start(PROGRAM, "check", trace, "--json").communicate(timeout=120)[0])

    def test_the_cause_is_named(self):
        said, findings = self.play()
        self.assertEqual([finding["cause"] for finding in findings[:1]], [self.game[2]], said)
        self.assertIn(self.game[2], said)

    def test_setting_the_value_cures_it(self):
        said, findings = self.play("--set", self.game[3])
        self.assertEqual(findings, [], said)


for language, game in GAMES.items():
    globals()[language] = type(language, (ExampleTests, unittest.TestCase), {"game": game})
