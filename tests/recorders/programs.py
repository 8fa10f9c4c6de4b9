"""How each language's probe is started. scripts/check-recorders builds the compiled ones."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HERE, BUILT = ROOT / "tests/recorders", ROOT / "build/recorders"

PROBES = {
    "Cpp": [BUILT / "probe"],
    "CSharp": ["mono", BUILT / "Probe.exe"],
    "GDScript": ["godot3-server", "--path", ROOT, "-s", "tests/recorders/probe.gd"],
    "JavaScript": ["node", HERE / "probe.mjs"],
    "Lua": ["love", HERE / "love"],
    "Python": [sys.executable, HERE / "probe.py"],
}


def start(*words, **options):
    return subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def finish(probe):
    """Waits for a probe, and gives the rows that it dropped and the microseconds that it spent in the recorder."""
    try:
        out, errors = probe.communicate(timeout=120)
    finally:
        probe.kill()
    said = re.search(r"dropped (\d+) microseconds (\d+)", out)
    assert probe.returncode == 0 and said, out + errors
    return int(said[1]), int(said[2])
