"""A table is the surface and what lies on it. A route is a line raced over it."""

from dataclasses import dataclass
from typing import Annotated

from racing_core.setup.course import Course
from racing_core.setup.limits import Checked, Coordinate, Label, Limit

Point = tuple[Coordinate, Coordinate]


@dataclass(frozen=True, kw_only=True)
class Table(Checked):
    name: Label = ""
    title: Label = ""
    blurb: Annotated[str, Limit(max_length=200)] = ""
    theme: Label = "playmat"
    """How the surface and the road's markings are drawn."""
    course: Course | None = None


@dataclass(frozen=True, kw_only=True)
class Route(Checked):
    centre: Annotated[tuple[Point, ...], Limit(min_length=3, max_length=5000)]
    half_width: Annotated[float, Limit(ge=1, le=100_000)] = 120.0
    shoulder: Annotated[float, Limit(ge=0, le=10_000)] = 50.0
    """How far beyond the road's edge a car may run before it is warned."""
    checkpoints: Annotated[int, Limit(ge=1, le=255)] = 8
