"""The probe that test_recorders.py describes."""

import locale
import math
import sys
from collections import namedtuple
from pathlib import Path
from time import perf_counter, sleep

sys.path.insert(0, str(Path(__file__).parents[2] / "recorders"))
from feelforce import Recorder  # noqa: E402

locale.setlocale(locale.LC_ALL, "")
Vector = namedtuple("Vector", "x y z")
where, frames, agents, pause = sys.argv[1], *map(int, sys.argv[2:])
trace = Recorder("unity", port=int(where)) if where.isdigit() else Recorder("unity", file=where)
spent, gain = 0.0, 0.5
for frame in range(frames):
    start = perf_counter()
    gain = trace.param("gain", gain, 0, 20)
    for agent in range(agents):
        position, seek = Vector(frame + 1 / 3, agent, 1.25e-9), Vector(math.nan, math.inf, -2.5)
        trace.agent(frame / 60, f'Jörg "{agent}"\\', position, velocity=position, gain=gain, forces={"seek": seek})
    spent += perf_counter() - start
    sleep(pause / 1000)
trace.flush()
print(f"dropped {trace.dropped} microseconds {round(spent * 1e6)}")
