"""Writes one case, has feelforce check it, and judges the answer against what was planted."""

import csv
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from faults import Fault, LogFault, SceneFault
from log_file import LogFile
from scenes import text_of, toml
from setting import Setting

# A cured critter ends this close to its goal, as a share of its trip, or else touches it.
ARRIVED = 0.05


@dataclass
class Outcome:
    fault: str
    verdict: str  # right, unknown, wrong or missed; clean or alarm for a healthy twin; refused for either
    command: str
    said: str
    is_cured: bool | None = None  # None for a log and for a healthy twin


def call(*words: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(words, capture_output=True, text=True, check=False)


def write(fault: Fault, setting: Setting, seed: str, stem: Path) -> list[str]:
    """Returns the file and its options."""
    if isinstance(fault, LogFault):
        rows = list(fault.play(setting))
        log = LogFile(seed, setting, fault.needs)
        log.write(rows, stem.with_suffix(".csv"))
        return [str(stem.with_suffix(".csv")), *log.options()]
    stem.with_suffix(".toml").write_text(text_of(fault.build(setting)))
    return [str(stem.with_suffix(".toml"))]


def verdict_on(fault: Fault, is_faulty: bool, status: int, cause: str) -> str:
    if not is_faulty:
        return "alarm" if status else "clean"
    if not status:
        return "missed"
    return "right" if cause in fault.causes.split() else "unknown" if cause == "unknown" else "wrong"


def is_cured(program: str, fault: SceneFault, setting: Setting, file: str, finding: dict[str, Any]) -> bool:
    """The offered change must give a clean check, and the critter must really end at its goal."""
    flags = [word for change in finding["changes"] for word in ("--set", assignment(change))]
    if not finding.get("proved") or call(program, "check", file, *flags).returncode:
        return False
    if not fault.has_goal:
        return True
    rows = csv.DictReader(call(program, "run", file, "--out", "-", *flags).stdout.splitlines())
    last = [row for row in rows if row["critter"] == "a"][-1]
    gap = abs(complex(float(last["x"]), float(last["y"])) - setting.goal)
    return gap <= max(ARRIVED * setting.trip, 2 * setting.radius + setting.speed / setting.fps)


def assignment(change: dict[str, Any]) -> str:
    value = change["value"]
    return f"{change['path']}={value if isinstance(value, str) else toml(value)}"


def judge(program: str, fault: Fault, number: int, is_faulty: bool, folder: Path) -> Outcome:
    seed = f"{fault.name()}-{number}"
    setting = Setting(seed, is_faulty)
    case = write(fault, setting, seed, folder / f"{seed.replace('/', '-')}-{'faulty' if is_faulty else 'healthy'}")
    done, command = call(program, "check", *case, "--json"), " ".join(case)
    if done.returncode not in (0, 1) or not done.stdout:
        return Outcome(fault.name(), "refused", command, done.stderr.strip()[:200])
    first = (json.loads(done.stdout) or [{}])[0]
    cause = first.get("cause", "unknown")
    verdict = verdict_on(fault, is_faulty, done.returncode, cause)
    outcome = Outcome(fault.name(), verdict, command, f"{first.get('finding')}: {cause}" if first else "")
    if is_faulty and isinstance(fault, SceneFault):
        outcome.is_cured = bool(first) and is_cured(program, fault, setting, case[0], first)
    return outcome
