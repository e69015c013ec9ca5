"""A theme's patterns as real parts of a course, and the room that each takes up."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from racing_core.maths import nearest, norm, wrap_angle
from racing_core.tables.generating.chance import Chance
from racing_core.tables.generating.roads.loop import Pose
from racing_core.tables.generating.theme import Pattern

_PROBE_SPACING = 45.0
_PLACED_KEYS = ("in", "on_road", "name", "shape", "x", "y", "r", "w", "h", "angle", "to")


@dataclass(frozen=True)
class Footprint:
    """A rectangle with round corners, which can also be a circle or hold an ellipse."""

    pose: Pose
    half_length: float
    half_breadth: float
    corner: float

    @cached_property
    def reach(self) -> float:
        return norm(self.half_length - self.corner, self.half_breadth - self.corner) + self.corner

    def distance(self, x: float, y: float) -> float:
        """From its edge. It is 0 or less inside."""
        ahead, right = self.pose.relative(x, y)
        ahead = max(abs(ahead) - self.half_length + self.corner, 0.0)
        right = max(abs(right) - self.half_breadth + self.corner, 0.0)
        return norm(ahead, right) - self.corner

    @cached_property
    def probes(self) -> list[tuple[float, float]]:
        """Points round the rectangle that is left without its `corner`."""
        length, breadth = self.half_length - self.corner, self.half_breadth - self.corner
        return [
            *(self.pose.point(x, y) for x in _steps(length) for y in (-breadth, breadth)),
            *(self.pose.point(x, y) for y in _steps(breadth) for x in (-length, length)),
        ]

    def is_within(self, gap: float, other: "Footprint") -> bool:
        apart = norm(self.pose.x - other.pose.x, self.pose.y - other.pose.y)
        return apart < self.reach + other.reach + gap and any(
            one.distance(*probe) < two.corner + gap
            for one, two in ((self, other), (other, self))
            for probe in two.probes
        )


def _steps(half: float) -> list[float]:
    count = int(2.0 * half / _PROBE_SPACING) + 1
    return [half * (2.0 * n / count - 1.0) for n in range(count + 1)]


@dataclass(frozen=True)
class Part:
    """One part of a course. `keys` are what the table file says of it."""

    kind: str
    keys: dict[str, Any]
    footprint: Footprint
    on_road: bool


def parts_at(
    patterns: list[Pattern], origin: Pose, chance: Chance, side: float = 1.0, scale: float = 1.0
) -> list[Part]:
    """A `side` of -1 mirrors the group."""
    return [_part_at(pattern, origin, chance, side, scale) for pattern in patterns]


def _part_at(pattern: Pattern, origin: Pose, chance: Chance, side: float, scale: float) -> Part:
    def place(x: float, y: float) -> list[int]:
        return [nearest(each) for each in origin.point(scale * x, scale * side * y)]

    x, y = place(pattern.get("x", 0), pattern.get("y", 0))
    keys: dict[str, Any] = {
        "name": pattern.get("name", ""),
        "shape": pattern.get("shape", "circle" if "r" in pattern else "rect"),
        "x": x,
        "y": y,
        **{size: nearest(scale * pattern[size]) for size in ("r", "w", "h") if size in pattern},
    }
    if "to" in pattern:  # it faces the way that it goes
        keys["to"] = place(*pattern["to"])
    elif angle := nearest(1000.0 * wrap_angle(origin.heading + side * pattern.get("angle", 0.0))):
        keys["angle"] = angle / 1000.0
    for key, value in pattern.items():
        if key not in _PLACED_KEYS:
            keys[key] = chance.pick(value) if isinstance(value, list) else value
    kind = pattern.get("in", "obstacles")
    return Part(kind, keys, _footprint(keys), pattern.get("on_road", "to" in pattern))


def _footprint(keys: dict[str, Any]) -> Footprint:
    """That of a set piece covers its whole path."""
    x, y = keys["x"], keys["y"]
    if "to" in keys:
        way_x, way_y, radius = keys["to"][0] - x, keys["to"][1] - y, keys["r"]
        length = norm(way_x, way_y)
        middle = Pose(x, y, way_x / length, way_y / length).moved(0.5 * length)
        return Footprint(middle, 0.5 * length + radius, radius, radius)
    length, breadth = (keys.get("r") or 0.5 * keys[size] for size in ("w", "h"))
    corner = 0.0 if keys["shape"] == "rect" else min(length, breadth)
    return Footprint(Pose.facing(x, y, keys.get("angle", 0.0)), length, breadth, corner)
