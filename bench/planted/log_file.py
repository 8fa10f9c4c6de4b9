"""Writes rows as games do: in 2D or on the ground of a 3D world, with few digits, noise and missing columns."""

import cmath
import csv
import math
import random
from dataclasses import dataclass, field
from pathlib import Path

from setting import Setting


@dataclass
class Row:
    time: float
    position: complex
    velocity: complex | None = None
    target: complex | None = None
    id: str = "agent"
    forces: dict[str, complex] = field(default_factory=dict)
    others: dict[str, float | str] = field(default_factory=dict)


class LogFile:
    def __init__(self, seed: str, setting: Setting, needs: str) -> None:
        """`needs` names what the fault cannot be seen without: "velocity", "max_speed" and "exact" positions."""
        self.random = random.Random(seed + " log")
        self.setting = setting
        self.is_3d = self.random.random() < 0.4
        self.has_velocity = self.random.random() < 0.6 or "velocity" in needs
        self.has_max_speed = self.random.random() < 0.5 or "max_speed" in needs
        self.has_mass = self.random.random() < 0.5
        self.decimals = self.random.choice([5, 6, 9]) - round(math.log10(setting.trip))
        self.noise = self.random.choice([0, 0, 1e-6, 1e-5]) * setting.trip * ("exact" not in needs)

    def options(self) -> list[str]:
        return ["--plane", "xz"] if self.is_3d else []

    def write(self, rows: list[Row], file: Path) -> None:
        records = [self.cells(row) for row in rows]
        with file.open("w", newline="") as out:
            writer = csv.DictWriter(out, list({name: None for record in records for name in record}))
            writer.writeheader()
            writer.writerows(records)

    def cells(self, row: Row) -> dict[str, float | str]:
        error = cmath.rect(self.random.gauss(0, self.noise), self.random.uniform(0, math.tau))
        cells: dict[str, float | str] = {"time": round(row.time, 6), "id": row.id}
        cells |= self.vector("", row.position + error) | self.vector("target_", row.target)
        cells |= self.vector("v", row.velocity if self.has_velocity else None)
        cells["radius"] = self.setting.radius
        if self.has_max_speed and math.isfinite(self.setting.speed):
            cells["max_speed"] = self.setting.speed
        if self.has_mass or row.forces:
            cells["mass"] = self.setting.mass
        for name, force in row.forces.items():
            cells |= self.vector(f"force.{name}.", force * self.setting.mass)
        return cells | row.others

    def vector(self, prefix: str, value: complex | None) -> dict[str, float | str]:
        if value is None:
            return {}
        parts = [value.real, 0.0, value.imag] if self.is_3d else [value.real, value.imag]
        return {prefix + axis: round(part, self.decimals) for axis, part in zip("xyz", parts)}
