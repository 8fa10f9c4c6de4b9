"""A guard walks between two posts. The bug: its brakes are too weak, so it runs past each one.

    python3 guard.py [PORT [SECONDS]]
"""

import itertools
import math
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "recorders"))
from feelforce import Recorder  # noqa: E402

DT, MAX_SPEED, SLOW_RADIUS, GAIN = 1 / 60, 8, 5, 8
POSTS, SECONDS_AT_A_POST = (12 + 4j, 0j), 8


def limited(vector: complex, most: float) -> complex:
    return vector if abs(vector) <= most else vector * most / abs(vector)


def play(trace: Recorder, seconds: float) -> None:
    position = velocity = 0j
    for now in itertools.takewhile(lambda now: now < seconds, (frame * DT for frame in itertools.count())):
        max_force = trace.param("max_force", 3, 0, 40)
        post = POSTS[int(now / SECONDS_AT_A_POST) % 2]
        wanted = limited((post - position) * MAX_SPEED / SLOW_RADIUS, MAX_SPEED)
        trace.agent(now, "guard", position, velocity=velocity, target=post, max_speed=MAX_SPEED)
        velocity += limited(GAIN * (wanted - velocity), max_force) * DT
        position += velocity * DT
        time.sleep(DT)


play(Recorder(port=int(sys.argv[1]) if sys.argv[1:] else 7878), float(sys.argv[2]) if sys.argv[2:] else math.inf)
