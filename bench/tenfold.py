#!/usr/bin/env python3
"""Measures features at their usual size and at ten times that, and prints a Markdown table.

Usage: tenfold.py PROGRAM [WORD...]    With words, only the rows that have one of them. Needs GNU time.
"""

import math
import os
import random
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

ROUNDS = 3  # At most: a job is not repeated once it has taken a second in all.
ARRIVE = 'mass = 1\nforces = [{ type = "arrive", target = [6, 0], slow_radius = 4, intensity = 1 }]'
OWN_IF = 'forces = [{ type = "drag", if = "time > #" }]'
SCORE = 'settling_time(position("a-0").x,6)'
TUNE = f"--score {SCORE} --time 10 --vary spawn.a.max_speed=2:20 --vary spawn.a.forces.arrive.slow_radius=1:20"


def write(name: str, lines: Iterable[str]) -> str:
    with open(name, "w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)
    return name


def spawn(count: int, keys: str = ARRIVE, gap: float = 2, name: str = "a", x: float = -14, y: float = 0) -> str:
    grid = f"columns = {math.isqrt(count)}\nspacing = [{-gap}, 0]\nrow_spacing = [0, {-gap}]"
    return f'[[spawn]]\nname = "{name}"\ncount = {count}\nposition = [{x}, {y}]\n{grid}\nmax_speed = 8\n{keys}'


def scene(*tables: str) -> str:
    return write("scene.toml", tables)


def walls(count: int, side: float) -> str:
    """Walls 4 m long, strewn over a square."""
    draw = random.Random(1).uniform
    places = ((draw(0, side), draw(0, side), draw(0, math.pi)) for _ in range(count))
    form = "[[wall]]\nfrom = [{:.2f}, {:.2f}]\nto = [{:.2f}, {:.2f}]"
    return "\n".join(form.format(x, y, x + 4 * math.cos(a), y + 4 * math.sin(a)) for x, y, a in places)


def maze(agents: int = 2, count: int = 6, side: float = 30, radii: int = 1) -> str:
    force = f'forces = [{{ type = "navigate", target = [{side + 5}, {side + 5}] }}]'
    spawns = (spawn(agents, f"radius = {0.3 + i / 1000}\n{force}", 0.1, f"a{i}", -5) for i in range(radii))
    screen = "[[wall]]\nfrom = [-5, 4]\nto = [-1, -2]"  # So that no straight line will do, and a mesh is built.
    return f"run {scene(*spawns, screen, walls(count - 1, side))} --time 10"


def crowd(agents: int = 52, neighbours: int = 10, goal: int = 0) -> str:
    """A block of walkers, which press together at a near goal and keep their places on the way to a far one."""
    orca = f'{{ type = "orca", neighbours = {neighbours} }}'
    keys = f'radius = 0.3\nforces = [{{ type = "seek", target = [{goal}, 0] }}, {orca}]'
    return f"run {scene(spawn(agents, keys, 1))} --time 10"


def guards(agents: int = 2, states: int = 3) -> str:
    test = "time_in_state > 1 and line_of_sight(self, vec(0, 0))"
    ways = ", ".join(f'{{ from = "s{i}", to = "s{(i + 1) % states}", if = "{test}" }}' for i in range(states))
    keys = f'state = "s0"\ntransitions = [{ways}]\n{ARRIVE}'
    return f"run {scene(spawn(agents, keys), walls(2, 30))} --time 30"


def tables(count: int, keys: str) -> str:
    """Critters that each have a table and a mass of their own. A # in `keys` is the critter's number."""
    each = (f'[[critter]]\nname = "c{i}"\nmass = {1 + i}\n' + keys.replace("#", str(i)) for i in range(count))
    return f"run {scene(*each)} --steps 60"


def net(knots: int, columns: int, stiffness: int, integrator: str) -> str:
    """A rope or a cloth that falls from one end."""
    text = f"""[[critter]]\nname = "hook"\nposition = [-0.3, 0]\nfixed = true
        [[spawn]]\nname = "knot"\ncount = {knots}\ncolumns = {columns}\nposition = [0, 0]\nmass = 0.02
        spacing = [0.3, 0]\nrow_spacing = [0, -0.3]\nforces = [{{ type = "gravity" }}]
        [[link]]\nspawn = "knot"\nstiffness = {stiffness}\ndamping = 0.2
        [[link]]\nbetween = ["hook", "knot-0"]\nstiffness = {stiffness}\nrest_length = 0.3"""
    return f"run {scene(text)} --integrator {integrator} --time {0.5 if knots > columns else 10}"


def rows(agents: int, frames: int, form: str) -> Iterable[str]:
    """Agents on damped springs, side by side, at 60 frames a second."""
    for time in (frame / 60 for frame in range(frames)):
        x = 20 * math.exp(-time / 4) * math.cos(time)
        yield from (form % (time, agent, x, 3 * agent) for agent in range(agents))


def log(agents: int = 1, frames: int = 600) -> str:
    return write("log.csv", ["time,id,x,y", *rows(agents, frames, "%.6f,a%d,%.5f,%d")])


def game(agents: int = 100, params: int = 5) -> str:
    declared = (f'{{"param":"p{i}","value":1,"min":0,"max":2}}' for i in range(params))
    write("game.jsonl", [*declared, *rows(agents, 300, '{"time":%.6f,"id":"a%d","position":[%.5f,%d]}')])
    return "listen --port 0"


def level(count: int) -> str:
    return f"check {log(100)} --with {scene(walls(count, 20 * math.sqrt(count)))}"


def moving(count: int) -> str:
    return scene(spawn(count, 'motion = "vec(30 * time, index + 8 * sin(2 * time))"'))


# The feature, its usual size, what that counts, and the arguments for a size.
CASES: list[tuple[str, int, str, Callable[[int], str]]] = [
    ("Cures in `check`", 2, "faulty critters", lambda n: f"check {scene(spawn(n))} --time 10"),
    ("Cures in `check`", 10, "seconds", lambda n: f"check clinic-overshoot --time {n}"),
    ("`fit`", 600, "rows", lambda n: f"fit {log(1, n)}"),
    ("`fit`", 1, "agents", lambda n: f"fit {log(n)}"),
    ("`tune`", 1, "seeds", lambda n: f"tune {scene(spawn(2))} {TUNE} --seeds {n}"),
    ("`tune`", 2, "critters", lambda n: f"tune {scene(spawn(n))} {TUNE}"),
    ("States", 2, "critters", guards),
    ("States", 3, "states and transitions", lambda n: guards(states=n)),
    ("Conditions", 100, "tables, each with its own `if`", lambda n: tables(n, OWN_IF)),
    ("`navigate`", 6, "walls", lambda n: maze(count=n)),
    ("`navigate`", 30, "metres across", lambda n: maze(side=n)),
    ("`navigate`", 2, "critters", maze),
    ("`navigate`", 2, "different radii", lambda n: maze(1, radii=n)),
    ("`orca`", 52, "critters, walking abreast", lambda n: crowd(n, goal=10_000)),
    ("`orca`", 52, "critters, pressing on one spot", crowd),
    ("`orca`", 10, "neighbours, of 200 critters", lambda n: crowd(200, n)),
    ("Rope, `implicit-euler`", 20, "knots", lambda n: net(n, n, 5000, "implicit-euler")),
    ("Rope, `implicit-midpoint`", 20, "knots", lambda n: net(n, n, 5000, "implicit-midpoint")),
    ("Cloth, `implicit-euler`", 900, "knots", lambda n: net(n, math.isqrt(n), 500, "implicit-euler")),
    ("Cloth, `implicit-midpoint`", 900, "knots", lambda n: net(n, math.isqrt(n), 500, "implicit-midpoint")),
    ("`compare`", 2, "critters", lambda n: f"compare {scene(spawn(n))} --time 10"),
    ("`compare`", 10, "seconds", lambda n: f"compare {scene(spawn(2))} --time {n}"),
    ("`frame-rates`", 2, "critters", lambda n: f"frame-rates {scene(spawn(n))} --time 10"),
    ("`frame-rates`", 10, "seconds", lambda n: f"frame-rates {scene(spawn(2))} --time {n}"),
    ("`diff`", 10, "agents", lambda n: f"diff {log(n)} log.csv"),
    ("`diff`", 600, "frames", lambda n: f"diff {log(10, n)} log.csv"),
    ("Measures", 30, "seconds", lambda n: f"run {scene(spawn(2))} --score {SCORE} --time {n}"),
    ("`motion`", 10, "critters", lambda n: f"run {moving(n)} --time 30"),
    ("GIF", 1, "seconds, at 640 by 360", lambda n: f"screenshot dodge --out a.gif --size 640x360 --time {n}"),
    ("`--with`", 100, "walls, round 100 agents", level),
    ("Live link", 100, "agents", game),
    ("Live link", 5, "declared values", lambda n: game(params=n)),
]


def measure(program: Path, arguments: list[str]) -> tuple[float, float]:
    """The processor time in seconds and the peak memory in MiB. A child of Python would inherit Python's peak."""
    threads = [] if arguments[0] in ("fit", "listen") else ["--threads", "1"]
    command = ["time", "-f", "%M", "-o", "peak", str(program), *arguments, *threads]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as child:
        assert child.stderr
        if arguments[0] == "listen":
            port = int(child.stderr.readline().rsplit(":", 1)[1])
            with socket.create_connection(("127.0.0.1", port)) as link:
                link.sendall(Path("game.jsonl").read_bytes())
        errors = child.stderr.read()
        _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):  # 1 is a finding.
        sys.exit(f"{' '.join(arguments)}: {errors}")
    return usage.ru_utime + usage.ru_stime, int(Path("peak").read_text().split()[-1]) / 1024


def best(program: Path, arguments: str) -> tuple[float, float]:
    results: list[tuple[float, float]] = []
    while len(results) < ROUNDS and sum(seconds for seconds, _ in results) < 1:
        results.append(measure(program, arguments.split()))
    return min(results)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    program, words = Path(sys.argv[1]).resolve(), sys.argv[2:]
    print("| Feature | Usual size | Ten times the | At the usual size | Time | Memory |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for feature, size, what, arguments in CASES:
            if words and not any(word in feature for word in words):
                continue
            (time, peak), (time_10, peak_10) = (best(program, arguments(n)) for n in (size, 10 * size))
            ratios = f"{time_10 / time:.1f}× | {peak_10 / peak:.1f}×"
            print(f"| {feature} | {size} | {what} | {time:.3f} s, {peak:.0f} MiB | {ratios} |", flush=True)
        os.chdir(program.parent)


if __name__ == "__main__":
    main()
