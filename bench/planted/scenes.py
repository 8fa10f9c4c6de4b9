"""Scenes with a fault. The critter "a" should come to the setting's goal, unless a scene says otherwise."""

import json
import math
from typing import Any

from setting import Setting

Table = dict[str, Any]


def toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, complex):
        return toml([value.real, value.imag])
    return "[" + ", ".join(map(toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


def text_of(document: Table) -> str:
    return "".join(f"{key} = {toml(value)}\n" for key, value in document.items())


def scene(s: Setting, forces: list[Table], trips: float = 8, **keys: Any) -> Table:
    """The critter's values are its own or its kind's, by chance."""
    traits = {"mass": s.mass, "radius": s.radius, "max_speed": s.speed, "forces": forces} | keys
    own: Table = {"name": "a", "kind": "walker", "position": s.start}
    own |= {key: traits.pop(key) for key in ("velocity", "heading", "state") if key in traits}
    is_own = s.random.random() < 0.5
    return {
        "sim": {"dt": f"1/{s.fps}", "duration": trips * s.trip_time},
        "world": {"size": [40 * s.trip, 40 * s.trip]},
        "kind": {"walker": {} if is_own else traits},
        "critter": [own | traits if is_own else own],
    }


def arrive(s: Setting, damping_ratio: float = 1.15) -> Table:
    slow_radius = s.trip * s.between(0.25, 0.4)
    gain = s.mass * s.gain(damping_ratio, slow_radius)
    return {"type": "arrive", "target": s.goal, "slow_radius": slow_radius, "intensity": gain}


def weak_brakes(s: Setting) -> Table:
    stopping_distance = s.trip * s.planted((0.6, 1), (0.02, 0.08))
    return scene(s, [arrive(s)], 10, max_force=s.mass * s.speed**2 / (2 * stopping_distance))


def soft_gain(s: Setting) -> Table:
    return scene(s, [arrive(s, s.planted((0.2, 0.4), (1.05, 1.3)))], 12)


def seek_for_arrive(s: Setting) -> Table:
    seek = {"type": "seek", "target": s.goal, "intensity": s.mass * s.between(3, 10) / s.trip_time}
    calm = arrive(s)
    return scene(s, [seek if s.is_faulty else calm])


def stops_early(s: Setting) -> Table:
    """To stop far off may be meant, so the scene says that it is not."""
    force = arrive(s)
    # It enters the stop radius at stop_radius / slow_radius of its top speed, and coasts that share of the rest.
    wide = (0.35 * force["slow_radius"], 0.55 * force["slow_radius"])
    force["stop_radius"] = s.planted(wide, (0.2 * s.radius, 0.5 * s.radius))
    document = scene(s, [force | {"target": "goal"}])
    document["critter"].append({"name": "goal", "position": s.goal, "radius": s.radius, "fixed": True})
    return document | {"expect": [{"eventually": f'distance("a", "goal") < {s.radius}'}]}


def headwind(s: Setting) -> Table:
    """At rest the wind balances arrive at `short` of its slow radius, or beats it if that is over 1."""
    force, short = arrive(s), s.planted((0.5, 1.6), (0.001, 0.004))
    drag = force["intensity"] * s.between(0.1, 0.3)
    wind = -s.ahead * short * force["intensity"] * s.speed / drag
    return scene(s, [force, {"type": "drag", "intensity": drag / s.radius**2, "wind": wind}])


def danger_beside_goal(s: Setting) -> Table:
    force, reach = arrive(s), s.trip * s.planted((0.4, 0.7), (0.03, 0.08))
    flee = {"type": "flee", "target": s.at(1.1, 0), "radius": reach, "intensity": force["intensity"] * s.between(1, 3)}
    return scene(s, [force, flee])


def budget_spent_first(s: Setting) -> Table:
    force = arrive(s)
    budget = force["intensity"] * s.speed
    cruise = {"type": "steer", "force": s.ahead * 1j * budget * s.planted((1.1, 3), (0.001, 0.002))}
    return scene(s, [cruise, force], policy="priority", max_force=budget)


def wall_in_the_way(s: Setting) -> Table:
    along, half = s.planted((0.3, 0.6), (1.2, 1.5)), s.between(0.1, 0.3)
    wall = {"from": s.at(along, -half), "to": s.at(along, half), "thickness": s.radius}
    return scene(s, [arrive(s)], solid=True, bounciness=s.random.choice([0, 1])) | {"wall": [wall]}


def rock_in_the_way(s: Setting) -> Table:
    force, size = arrive(s), s.trip * s.between(0.05, 0.1)
    avoid = {"type": "avoid-obstacles", "margin": s.radius, "intensity": s.planted((0.005, 0.03), (2, 4))}
    document = scene(s, [avoid, force], policy="priority", max_force=force["intensity"] * s.speed)
    rock = {"name": "rock", "position": s.at(0.5, 0.3 * size / s.trip), "radius": size, "fixed": True}
    document["critter"].append(rock)
    return document


def gain_past_the_limit(s: Setting) -> Table:
    """Euler's limit for a gain k is k dt / m = 2."""
    force = arrive(s) | {"intensity": s.mass * s.fps * s.planted((2.1, 4), (0.5, 1.3))}
    return scene(s, [force])


def wide_turn(s: Setting) -> Table:
    """The goal is abeam. The missile ends when it touches it."""
    turn_rate = s.speed / (s.trip * s.planted((0.8, 1.5), (0.15, 0.3)))
    seek = {"type": "seek", "target": "goal", "intensity": s.mass * 10}
    limits = {"min_speed": s.speed, "max_turn_rate": f"{math.degrees(turn_rate)} deg"}
    hit = {"type": "remove", "when": "touch", "with": "goal"}
    document = scene(s, [seek], 20, velocity=s.ahead * 1j * s.speed, rules=[hit], **limits)
    document["kind"]["goal"] = {"radius": s.radius, "fixed": True}
    document["critter"].append({"name": "goal", "kind": "goal", "position": s.goal})
    return document


def oscillator(s: Setting, turn_in_a_step: float, integrator: str) -> Table:
    stiffness = s.mass * (turn_in_a_step * s.fps) ** 2
    document = scene(s, [{"type": "spring", "target": s.goal, "intensity": stiffness}])
    for table in (document["kind"]["walker"], document["critter"][0]):
        table.pop("max_speed", None)
    document["sim"] |= {"integrator": integrator, "duration": 600 / s.fps}
    return document


def stiff_spring(s: Setting) -> Table:
    """Semi-implicit Euler's limit for a spring is omega dt = 2. It has no goal."""
    return oscillator(s, s.planted((2.05, 4), (0.03, 0.15)), "semi-implicit-euler")


def pumped_spring(s: Setting) -> Table:
    """Explicit Euler multiplies the energy by 1 + (omega dt)^2 at each step. It has no goal."""
    return oscillator(s, s.between(0.03, 0.08), "explicit-euler" if s.is_faulty else "rk4")


def one_threshold(s: Setting) -> Table:
    """It has no goal, and goes to and fro."""
    near, gain = s.trip * s.between(0.3, 0.45), s.mass * s.fps * 0.5
    far = near * (1 if s.is_faulty else 2.2)
    transitions = [
        {"from": "approach", "to": "retreat", "if": f'distance(self, "threat") < {near:.4g}'},
        {"from": "retreat", "to": "approach", "if": f'distance(self, "threat") > {far:.4g}'},
    ]
    forces = [
        {"type": "seek", "target": "threat", "intensity": gain, "states": ["approach"]},
        {"type": "flee", "target": "threat", "intensity": gain, "states": ["retreat"]},
    ]
    document = scene(s, forces, 5, state="approach", transitions=transitions)
    document["critter"].append({"name": "threat", "position": s.goal, "radius": s.radius, "fixed": True})
    return document
