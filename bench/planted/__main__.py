"""Plants faults in games and scenes of random scale, mass, frame rate and noise, and scores feelforce's answers.

Each faulty case has a healthy twin. The games share no code with feelforce.
"""

import argparse
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from faults import FAULTS
from judge import Outcome, judge


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="planted", description=__doc__)
    parser.add_argument("program", help="the feelforce program")
    parser.add_argument("--seeds", type=int, default=5, help="how many of each fault (default 5)")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", default=[""], help="faults whose name has one of these, such as log/")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the cases")
    return parser.parse_args()


def summary(title: str, outcomes: list[Outcome]) -> str:
    tally = Counter(outcome.verdict for outcome in outcomes)
    counts = [f"{tally[word]} {word}" for word in ("right", "unknown", "wrong", "missed", "alarm", "refused")]
    cures = [outcome.is_cured for outcome in outcomes if outcome.is_cured is not None]
    return f"{len(outcomes) // 2} {title}: " + ", ".join(
        counts + ([f"{sum(cures)} of {len(cures)} cured"] if cures else [])
    )


def report(outcomes: list[Outcome]) -> None:
    for outcome in outcomes:
        if outcome.verdict not in ("right", "clean") or outcome.is_cured is False:
            cure = " (not cured)" if outcome.is_cured is False else ""
            print(f"{outcome.verdict:8} {outcome.command}  {outcome.said}{cure}")
    for sort in ("log", "scene"):
        if some := [one for one in outcomes if one.fault.startswith(sort)]:
            print(summary(f"faulty {sort}s and their twins", some))


def main() -> None:
    options = arguments()
    faults = [fault for fault in FAULTS if any(part in fault.name() for part in options.only)]
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        cases = [(fault, seed, is_faulty) for fault in faults for seed in seeds for is_faulty in (True, False)]
        report(list(pool.map(lambda case: judge(options.program, case[0], case[1], case[2], folder), cases)))


main()
