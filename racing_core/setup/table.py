"""A table, and its course: all that is on it besides the road.

Each part of a course is both what is drawn and what is hit.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from racing_core.setup.limits import Color, Coordinate, Label, Limit, Share, Validated

MAX_PARTS = 1000
MAX_LOOSE = 40
LARGEST_BODY_RADIUS = 80
USUAL_ROLL = 260.0

Size = Annotated[float, Limit(ge=1, le=100_000)]
Angle = Annotated[float, Limit(ge=-7, le=7)]
_PARTS = Limit(max_length=MAX_PARTS)


@dataclass(frozen=True, kw_only=True)
class Area(Validated):
    """A circle of radius `r`, or a rectangle or ellipse `w` by `h`, turned by `angle` radians."""

    name: Label = ""
    """What it is, and so how it is drawn."""
    shape: Literal["circle", "rect", "ellipse"]
    x: Coordinate
    y: Coordinate
    r: Size | None = None
    w: Size | None = None
    h: Size | None = None
    angle: Angle = 0.0
    color: Color | None = None
    label: Label = ""

    def __post_init__(self) -> None:
        circle = self.shape == "circle"
        if (self.r is None, self.w is None, self.h is None) != (not circle, circle, circle):
            sizes = "r, and no w or h" if circle else "w and h, and no r"
            raise ValueError(f"a {self.shape} must have {sizes}")

    @property
    def half_sizes(self) -> tuple[float, float]:
        return self.r or (self.w or 0.0) / 2.0, self.r or (self.h or 0.0) / 2.0


@dataclass(frozen=True, kw_only=True)
class Patch(Area):
    # An area that changes how a car on it handles.
    grip: Annotated[float, Limit(ge=0, le=4)] = 1.0
    engine: Annotated[float, Limit(ge=0, le=4)] = 1.0
    drag: Annotated[float, Limit(ge=0, le=20)] = 0.0
    """The share of its speed that a car loses in a second."""


@dataclass(frozen=True, kw_only=True)
class Obstacle(Area):
    # An area that cars bounce off.
    bounce: Share = 0.35
    loose: bool = False
    """Whether it can be pushed about, in a race where things move."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.loose:
            _require_small_circle(self, "a loose obstacle")


@dataclass(frozen=True, kw_only=True)
class LooseThing(Area):
    # A circle that cars push about. It is there only in a race where things move.
    mass: Annotated[float, Limit(ge=0.05, le=20)] | None = None
    """A scout's is 1. Left out, it follows from the radius."""
    roll: Annotated[float, Limit(ge=50, le=5000)] = USUAL_ROLL
    """The speed that it loses in a second."""
    bounce: Share = 0.6

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_small_circle(self, "a loose thing")


@dataclass(frozen=True, kw_only=True)
class SetPiece(Area):
    # A circle that acts to a timetable. It is there only in a race where things move.
    effect: Literal["push", "slip"] = "push"
    """Solid, and goes to `to` and back; or there only while it acts, and takes a car's grip."""
    to: tuple[Coordinate, Coordinate] | None = None
    period: Annotated[float, Limit(ge=3, le=120)] = 10.0
    delay: Annotated[float, Limit(ge=0, le=120)] = 0.0
    """Seconds by which its timetable is put back."""
    seconds: Annotated[float, Limit(ge=0.1, le=30)] = 1.0
    """How long it takes to reach `to`."""
    reach: Annotated[float, Limit(ge=0, le=5000)] = 0.0
    """How far past `to` its warning is drawn, for one that sends other things on."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.shape != "circle" or (self.r or 0) > 400:
            raise ValueError("a set piece must be a circle, with r at most 400")
        if self.period < 2 * self.seconds + 2:
            raise ValueError("period must be at least 2 more than twice the seconds")
        x, y = self.to or (self.x, self.y)
        if max(abs(x - self.x), abs(y - self.y)) > 1400 * self.seconds:
            raise ValueError("it would move at over 1400 a second; give it more seconds")


@dataclass(frozen=True, kw_only=True)
class Ramp(Area):
    # An area that launches cars into the air.
    lift: Annotated[float, Limit(gt=0, le=0.02)] = 0.0015
    """Seconds in the air for each unit of speed."""
    min_speed: Annotated[float, Limit(ge=0, le=1500)] = 150.0
    heading: Angle | None = None
    """The way it throws. Left out, that is the way the road runs there."""


@dataclass(frozen=True, kw_only=True)
class Course(Validated):
    # The parts on a table. `pits` are holes to fall into, not pit lanes.
    patches: Annotated[tuple[Patch, ...], _PARTS] = ()
    obstacles: Annotated[tuple[Obstacle, ...], _PARTS] = ()
    ramps: Annotated[tuple[Ramp, ...], _PARTS] = ()
    pits: Annotated[tuple[Area, ...], _PARTS] = ()
    decals: Annotated[tuple[Area, ...], _PARTS] = ()
    """Flat things, which are drawn and do nothing."""
    bodies: Annotated[tuple[LooseThing, ...], Limit(max_length=MAX_LOOSE)] = ()
    set_pieces: Annotated[tuple[SetPiece, ...], Limit(max_length=8)] = ()
    item_boxes: Annotated[tuple[Area, ...], Limit(max_length=32)] = ()
    """A route that has none of these on its road gets rows of its own."""
    table: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    """Left, top, right and bottom. Past them is a fall."""
    fall: Annotated[float, Limit(gt=0, le=10)] = 1.0

    def __post_init__(self) -> None:
        if self.table and not (self.table[0] < self.table[2] and self.table[1] < self.table[3]):
            raise ValueError("table must be [x0, y0, x1, y1], with x0 below x1 and y0 below y1")
        if len(self.bodies) + len([part for part in self.obstacles if part.loose]) > MAX_LOOSE:
            raise ValueError(f"it may have at most {MAX_LOOSE} bodies and loose obstacles in all")


@dataclass(frozen=True, kw_only=True)
class Table(Validated):
    # The surface that routes are raced over.
    name: Label = ""
    title: Label = ""
    blurb: Annotated[str, Limit(max_length=200)] = ""
    theme: Label = "playmat"
    """How the surface and the road's markings are drawn."""
    course: Course | None = None


def _require_small_circle(area: Area, what: str) -> None:
    if area.shape != "circle" or not 10 <= (area.r or 0) <= LARGEST_BODY_RADIUS:
        raise ValueError(f"{what} must be a circle, with r from 10 to {LARGEST_BODY_RADIUS}")
