"""The scale, mass and frame rate that a faulty case and its healthy twin share."""

import cmath
import math
import random
from collections.abc import Iterator


class Setting:
    """Points are complex numbers. Each twin has its own Setting from one seed, so both draw the same values."""

    def __init__(self, seed: str, is_faulty: bool) -> None:
        self.is_faulty = is_faulty
        self.random = random.Random(seed)
        self.trip = self.between(2, 4000)
        self.trip_time = self.between(2.5, 6)
        self.speed = self.trip / self.trip_time
        self.radius = self.trip * self.between(0.008, 0.025)
        self.mass = self.between(0.1, 500)
        self.fps = self.random.choice([20, 30, 50, 60, 60, 90, 144, 240])
        self.unevenness = self.random.choice([0, 0, 0.03, 0.25])
        self.ahead = cmath.rect(1, self.random.uniform(0, math.tau))
        self.start = cmath.rect(self.random.uniform(0, 2) * self.trip, self.random.uniform(0, math.tau))
        self.goal = self.at(1, 0)
        self.level = ""  # The text of a level file, if the game has scenery that a log needs.
        self.changes: dict[str, float] = {}  # A cure to try in the game, for a mass of 1.
        self.changed: set[str] = set()

    def between(self, low: float, high: float) -> float:
        """A random number whose logarithm is uniform, so that every scale is as likely."""
        return math.exp(self.random.uniform(math.log(low), math.log(high)))

    def planted(self, faulty: tuple[float, float], healthy: tuple[float, float]) -> float:
        """A value from this twin's range."""
        return self.between(*(faulty if self.is_faulty else healthy))

    def tuned(self, name: str, value: float) -> float:
        """A value of the game's that a cure may change."""
        self.changed.add(name)
        return self.changes.get(name, value)

    def at(self, along: float, across: float) -> complex:
        """A point given in trips from the start, along the way to the goal and to its left."""
        return self.start + complex(along, across) * self.ahead * self.trip

    def gain(self, damping_ratio: float, slow_radius: float) -> float:
        """Arrive's gain k in 1/s. Inside the slow radius R, x'' + k x' + (k v / R) x = 0."""
        return 4 * damping_ratio**2 * self.speed / slow_radius

    def frames(self, trips: float, rates: tuple[float, ...] = (1,)) -> Iterator[tuple[float, float]]:
        """The time and length of each frame, for as long as `trips` take. Each of `rates` scales fps in its turn."""
        time, end = 0.0, trips * self.trip_time
        while time < end:
            rate = self.fps * rates[int(time / end * len(rates))]
            dt = (1 + self.random.uniform(-self.unevenness, self.unevenness)) / rate
            yield time, dt
            time += dt


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j


def limited(vector: complex, most: float) -> complex:
    return vector if abs(vector) <= most else unit(vector) * most
