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
    is_cured: bool | None = None  # None for a healthy twin, and for a game whose cure needs new code


def call(*words: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(words, capture_output=True, text=True, check=False)


def write(fault: Fault, setting: Setting, seed: str, stem: Path) -> list[str]:
    """Returns the file and its options."""
    if isinstance(fault, LogFault):
        rows = list(fault.play(setting))
        log = LogFile(seed, setting, fault.needs)
        log.write(rows, stem.with_suffix(".csv"))
        if setting.level:
            stem.with_suffix(".toml").write_text(setting.level)
        level = ["--with", str(stem.with_suffix(".toml"))] if setting.level else []
        return [str(stem.with_suffix(".csv")), *log.options(), *level]
    stem.with_suffix(".toml").write_text(text_of(fault.build(setting)))
    return [str(stem.with_suffix(".toml"))]


def verdict_on(fault: Fault, is_faulty: bool, is_found: bool, cause: str) -> str:
    if not is_faulty:
        return "alarm" if is_found else "clean"
    if not is_found:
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


def is_game_cured(program: str, fault: LogFault, seed: str, stem: Path, finding: dict[str, Any]) -> bool:
    """The game itself is played again with the offered values. It must have them all, and its new log must pass."""
    setting = Setting(seed, True)
    with stem.with_suffix(".csv").open() as log:
        mass = float(next(csv.DictReader(log)).get("mass", 1))
    for change in finding["changes"]:
        # A fitted body has an inertia of 1, whatever its mass.
        per_mass = finding["finding"] != "wobble" and change["path"] in ("max_force", "intensity", "damping")
        setting.changes[change["path"]] = change["value"] / (mass if per_mass else 1)
    case = write(fault, setting, seed, stem.with_name(stem.name + "-cured"))
    has_them = bool(setting.changes) and setting.changes.keys() <= setting.changed
    return bool(finding["proved"]) and has_them and not call(program, "check", *case).returncode


def assignment(change: dict[str, Any]) -> str:
    return f"{change['path']}={toml(change['value'])}"


def judge(program: str, fault: Fault, number: int, is_faulty: bool, folder: Path) -> Outcome:
    seed = f"{fault.name()}-{number}"
    setting = Setting(seed, is_faulty)
    stem = folder / f"{seed.replace('/', '-')}-{'faulty' if is_faulty else 'healthy'}"
    case = write(fault, setting, seed, stem)
    takes_note = is_faulty and isinstance(fault, LogFault) and fault.may_be_meant
    done, command = call(program, "check", *case, "--json", *(["--notes"] if takes_note else [])), " ".join(case)
    if done.returncode not in (0, 1) or not done.stdout:
        return Outcome(fault.name(), "refused", command, done.stderr.strip()[:200])
    first = (json.loads(done.stdout) or [{}])[0]
    cause = first.get("cause", "unknown")
    verdict = verdict_on(fault, is_faulty, bool(first if takes_note else done.returncode), cause)
    outcome = Outcome(fault.name(), verdict, command, f"{first.get('finding')}: {cause}" if first else "")
    if is_faulty and isinstance(fault, SceneFault):
        outcome.is_cured = bool(first) and is_cured(program, fault, setting, case[0], first)
    if is_faulty and isinstance(fault, LogFault) and fault.is_in_a_value:
        outcome.is_cured = bool(first) and is_game_cured(program, fault, seed, stem, first)
    return outcome
