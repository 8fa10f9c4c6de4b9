"""Games with a fault in their steering. Each gives the rows of its log. Forces are for a mass of 1."""

import cmath
import math
from collections.abc import Callable, Iterator

from log_file import Row
from setting import Setting, limited, unit

Rows = Iterator[Row]
Steering = Callable[[complex, complex], dict[str, complex]]
Arrive = Callable[[complex, complex], complex]  # Of the gap and the velocity.


def drive(s: Setting, steering: Steering, trips: float = 8, logs_forces: bool = False, velocity: complex = 0j) -> Rows:
    """Reynolds' vehicle. A force whose name ends in ".asked" is only logged."""
    position = s.start
    for time, dt in s.frames(trips):
        forces = steering(position, velocity)
        yield Row(time, position, velocity, s.goal, forces=forces if logs_forces else {})
        applied = sum(force for name, force in forces.items() if not name.endswith(".asked"))
        velocity = limited(velocity + applied * dt, s.speed)
        position += velocity * dt


def arrival(s: Setting, gap: complex, slow_radius: float) -> complex:
    return unit(gap) * s.speed * min(1, abs(gap) / slow_radius)


def tuned_arrive(s: Setting, gain: float, slow_radius: float) -> Arrive:
    gain, slow_radius = s.tuned("intensity", gain), s.tuned("slow_radius", slow_radius)
    return lambda gap, velocity: gain * (arrival(s, gap, slow_radius) - velocity)


def calm_arrive(s: Setting) -> Arrive:
    """An arrive that is more than critically damped."""
    slow_radius = s.trip * s.between(0.25, 0.4)
    return tuned_arrive(s, s.gain(s.between(1.05, 1.3), slow_radius), slow_radius)


def weak_brakes(s: Setting) -> Rows:
    arrive = calm_arrive(s)
    stopping_distance = s.trip * s.planted((0.6, 1), (0.02, 0.08))
    most = s.tuned("max_force", s.speed**2 / (2 * stopping_distance))
    return drive(s, lambda x, v: {"arrive": limited(arrive(s.goal - x, v), most)}, 10, s.random.random() < 0.3)


def soft_gain(s: Setting) -> Rows:
    slow_radius = s.trip * s.between(0.2, 0.4)
    arrive = tuned_arrive(s, s.gain(s.planted((0.2, 0.4), (1.05, 1.3)), slow_radius), slow_radius)
    return drive(s, lambda x, v: {"arrive": arrive(s.goal - x, v)}, 12)


def soft_spring(s: Setting) -> Rows:
    rate = s.between(0.6, 1) / s.trip_time
    stiffness, damping = s.tuned("intensity", rate**2), s.tuned(
        "damping", 2 * rate * s.planted((0.1, 0.35), (1, 1.2))
    )
    return drive(s, lambda x, v: {"pull": stiffness * (s.goal - x) - damping * v}, 20)


def seek_for_arrive(s: Setting) -> Rows:
    arrive, gain = calm_arrive(s), s.between(3, 10) / s.trip_time
    if not s.is_faulty:
        return drive(s, lambda x, v: {"arrive": arrive(s.goal - x, v)})
    return drive(s, lambda x, v: {"seek": gain * (unit(s.goal - x) * s.speed - v)})


def thrust_alone(s: Setting) -> Rows:
    """It sets off sideways, and a constant thrust at the target only makes it circle."""
    arrive, thrust, sideways = calm_arrive(s), s.between(1, 3) * s.speed / s.trip_time, s.ahead * s.speed * 0.8j
    if not s.is_faulty:
        return drive(s, lambda x, v: {"arrive": arrive(s.goal - x, v)}, velocity=sideways)
    return drive(s, lambda x, v: {"seek": unit(s.goal - x) * thrust}, 20, velocity=sideways)


def stops_early(s: Setting) -> Rows:
    accepted, position = s.tuned("stop_radius", s.trip * s.planted((0.15, 0.4), (0.005, 0.015))), s.start
    for time, dt in s.frames(4):
        velocity = limited((s.goal - position) / dt, s.speed) if abs(s.goal - position) > accepted else 0j
        yield Row(time, position, velocity, s.goal)
        position += velocity * dt


def no_stop(s: Setting) -> Rows:
    position = s.start
    for time, dt in s.frames(3):
        gap = s.goal - position
        velocity = unit(gap) * s.speed if s.is_faulty else limited(gap / dt, s.speed)
        yield Row(time, position, velocity, s.goal)
        position += velocity * dt


def danger_beside_goal(s: Setting) -> Rows:
    arrive, danger = calm_arrive(s), s.at(1.1, s.random.uniform(-0.1, 0.1))
    reach = s.tuned("flee.radius", s.trip * s.planted((0.4, 0.7), (0.03, 0.08)))
    # The same whatever a cure does to the arrive: two to four times the most that a calm one can ask for.
    strength = s.gain(1.3, 0.25 * s.trip) * s.speed * s.between(2, 4)
    strength = s.tuned("flee.intensity", strength)

    def steering(x: complex, v: complex) -> dict[str, complex]:
        fear = max(0, 1 - abs(x - danger) / reach)
        return {"arrive": arrive(s.goal - x, v), "flee": unit(x - danger) * strength * fear}

    return drive(s, steering, logs_forces=True)


def headwind(s: Setting) -> Rows:
    arrive = calm_arrive(s)
    wind = -arrive(s.ahead * s.trip, 0j) * s.planted((1.1, 1.5), (0.005, 0.02))
    return drive(s, lambda x, v: {"arrive": arrive(s.goal - x, v), "wind": wind}, logs_forces=True)


def rock_in_the_way(s: Setting) -> Rows:
    arrive, rock, size = calm_arrive(s), s.at(0.5, s.random.uniform(0.02, 0.04)), s.trip * 0.08
    strength = abs(arrive(s.trip, 0j)) * s.planted((0.02, 0.1), (4, 6))
    s.level = f"[[critter]]\nname = 'rock'\nposition = [{rock.real}, {rock.imag}]\nradius = {size}\n"
    s.level += "fixed = true\nsolid = true\n"

    def steering(x: complex, v: complex) -> dict[str, complex]:
        nearness = max(0, 1 - abs(x - rock) / (3 * size))
        return {"arrive": arrive(s.goal - x, v), "avoid": -1j * s.ahead * strength * nearness}

    return drive(s, steering, logs_forces=s.random.random() < 0.5)


def budget_spent_first(s: Setting) -> Rows:
    arrive = calm_arrive(s)
    budget = abs(arrive(s.trip, 0j))
    wish = s.ahead * 1j * budget * s.planted((1.1, 3), (0.001, 0.002))

    def steering(x: complex, v: complex) -> dict[str, complex]:
        cruise, asked = limited(wish, budget), arrive(s.goal - x, v)
        left = max(0, budget - abs(cruise))
        return {"cruise": cruise, "cruise.asked": wish, "arrive": limited(asked, left), "arrive.asked": asked}

    return drive(s, steering, logs_forces=True)


def long_lead(s: Setting) -> Rows:
    """The quarry runs round a circle, and the log ends when it is caught."""
    factor = s.tuned("prediction_factor", s.planted((8, 20), (0.7, 1.2)))
    gain, pace = s.between(2, 5), s.speed * s.between(0.5, 0.7)
    circle = s.trip * s.between(0.25, 0.4)
    position, velocity = s.start, 0j
    for time, dt in s.frames(10):
        outward = cmath.rect(1, pace * time / circle)
        quarry, its_velocity = s.goal + outward * circle, outward * 1j * pace
        yield Row(time, quarry, its_velocity, id="quarry")
        yield Row(time, position, velocity, quarry, id="hunter")
        if abs(quarry - position) < 2 * s.radius:
            return
        aim = quarry + its_velocity * factor * abs(quarry - position) / (s.speed + pace)
        velocity = limited(velocity + gain * (unit(aim - position) * s.speed - velocity) * dt, s.speed)
        position += velocity * dt


def tight_waypoints(s: Setting) -> Rows:
    corners = [s.at(0.6, 0), s.at(0.6, 0.6), s.at(0, 0.6), s.start]
    gain = s.between(6, 10) / s.trip_time
    accepted = s.tuned("waypoint_radius", s.planted((0.001, 0.003), (1.2, 1.6)) * s.speed / gain)
    position, velocity, leg = s.start, 0j, 0
    for time, dt in s.frames(8):
        leg += abs(corners[leg % 4] - position) < accepted
        yield Row(time, position, velocity, corners[leg % 4])
        velocity += gain * (unit(corners[leg % 4] - position) * s.speed - velocity) * dt
        position += velocity * dt


def wide_turn(s: Setting) -> Rows:
    """The target is abeam, so a turning radius of over half its distance never reaches it."""
    turn_rate = s.tuned("max_turn_rate", s.speed / (0.3 * s.trip * s.planted((0.8, 1.5), (0.15, 0.35))))
    position, heading, target = s.start, s.ahead, s.at(0, 0.3)
    for time, dt in s.frames(8):
        yield Row(time, position, heading * s.speed, target)
        if abs(target - position) < max(s.radius, s.speed * dt):
            return
        wanted = cmath.phase((target - position) / heading)
        heading *= cmath.rect(1, max(-turn_rate * dt, min(turn_rate * dt, wanted)))
        position += heading * s.speed * dt


def wrong_way(s: Setting) -> Rows:
    slips: list[Callable[[complex], complex]] = [lambda gap: -gap, lambda gap: gap * 1j, lambda gap: -gap * 1j]
    slip, arrive = s.random.choice(slips), calm_arrive(s)
    return drive(s, lambda x, v: {"arrive": arrive(slip(s.goal - x) if s.is_faulty else s.goal - x, v)}, 5)


def slipped_angle(s: Setting) -> Rows:
    """It walks along a bearing that is mirrored, in the wrong unit, or taken to the origin."""
    s.start = s.ahead * s.trip * 1j
    s.goal = s.start + s.trip * cmath.rect(1, s.random.choice([-1, 1]) * s.random.uniform(1.9, 2.4))
    slips: list[Callable[[complex], complex]] = [
        lambda at: (s.goal - at).conjugate(),
        lambda at: cmath.rect(s.trip, math.radians(cmath.phase(s.goal - at))),
        lambda at: -at,
    ]
    slip, position = s.random.choice(slips), s.start
    for time, dt in s.frames(4):
        velocity = limited((slip(position) if s.is_faulty else s.goal - position) / dt, s.speed)
        yield Row(time, position, velocity, s.goal)
        position += velocity * dt


def wall_in_the_way(s: Setting) -> Rows:
    """A long wall lies across the way, before the goal or behind it."""
    arrive, wall = calm_arrive(s), s.trip * s.planted((0.3, 0.6), (1.2, 1.5))
    position, velocity, touching = s.start, 0j, ""
    for time, dt in s.frames(6):
        yield Row(time, position, velocity, s.goal, others={"touching": touching})
        velocity = limited(velocity + arrive(s.goal - position, velocity) * dt, s.speed)
        depth = ((position + velocity * dt - s.start) / s.ahead).real - wall
        touching = "scenery" if depth > 0 else ""
        velocity -= s.ahead * max(0, depth) / dt
        position += velocity * dt


def one_threshold(s: Setting) -> Rows:
    """It comes closer while it is far from the threat, and backs off while it is near."""
    near = s.trip * s.between(0.3, 0.5)
    far = near * (1 if s.is_faulty else 2.2)
    position, state = s.start, "approach"
    for time, dt in s.frames(5):
        distance = abs(s.goal - position)
        state = "retreat" if distance < near else "approach" if distance >= far else state
        velocity = unit(s.goal - position) * s.speed * (1 if state == "approach" else -0.8)
        yield Row(time, position, velocity, others={"state": state})
        position += velocity * dt


def dithers_at_range(s: Setting) -> Rows:
    """It keeps its range by going in or out at full speed, and logs no state. Its twin stands within a band."""
    near, position = s.trip * s.between(0.3, 0.5), s.start
    far = near + (0 if s.is_faulty else 0.1 * s.trip)
    for time, dt in s.frames(4):
        distance = abs(s.goal - position)
        velocity = unit(s.goal - position) * s.speed * ((distance >= far) - (distance < near))
        yield Row(time, position, velocity, s.goal)
        position += velocity * dt


def loose_turret(s: Setting) -> Rows:
    rate, aim = s.between(5, 15) / s.trip_time, s.random.uniform(0.6, 2.4)
    stiffness, damping = s.tuned("stiffness", rate**2), s.tuned(
        "damping", 2 * rate * s.planted((0.03, 0.15), (1, 1.2))
    )
    angle = spin = 0.0
    for time, dt in s.frames(5):
        yield Row(time, s.start, 0j, others={"angle": round(math.remainder(angle, math.tau), 6)})
        spin += (stiffness * (aim - angle) - damping * spin) * dt
        angle += spin * dt


def walk_together(s: Setting, starts: list[complex], goals: list[complex], is_solid: bool) -> Rows:
    """Each walks straight at its goal. Solid ones are then moved apart."""
    places, slow_radius = list(starts), 4 * s.radius + 3 * s.speed / s.fps
    for time, dt in s.frames(6):
        moved = [place + arrival(s, goal - place, slow_radius) * dt for place, goal in zip(places, goals)]
        touching = move_apart(moved, s.radius) if is_solid else set()
        for n, place in enumerate(places):
            touches: dict[str, float | str] = {"touching": "critter" if n in touching else ""}
            yield Row(time, place, (moved[n] - place) / dt, goals[n], f"walker-{n}", others=touches)
        places = moved


def move_apart(places: list[complex], radius: float) -> set[int]:
    touching = set()
    for _ in range(4):
        for first in range(len(places)):
            for second in range(first):
                between = places[first] - places[second]
                if abs(between) < 2 * radius:
                    push = (unit(between) * 2 * radius - between) / 2
                    places[first] += push
                    places[second] -= push
                    touching |= {first, second}
    return touching


def head_on(s: Setting) -> Rows:
    """Exactly in line, so that neither slips past. Along an axis, rounding cannot part them."""
    s.ahead = 1
    lane = 0 if s.is_faulty else 0.1
    return walk_together(s, [s.at(0, 0), s.at(1, lane)], [s.at(1, 0), s.at(0, lane)], True)


def squad(s: Setting, is_solid: bool) -> Rows:
    lanes = [0.1 * n - 0.3 for n in range(s.random.randint(5, 8))]
    goals = [s.goal if s.is_faulty else s.at(1, lane) for lane in lanes]
    return walk_together(s, [s.at(s.random.uniform(-0.1, 0.1), lane) for lane in lanes], goals, is_solid)


def one_spot(s: Setting) -> Rows:
    return squad(s, True)


def pile_up(s: Setting) -> Rows:
    return squad(s, False)
