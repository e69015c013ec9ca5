"""A route is a line raced over a table. Places on it are distances along it, as it was drawn."""

from dataclasses import dataclass
from typing import Annotated, Literal

from racing_core.setup.limits import Coordinate, Label, Limit, Share, Validated

MAX_POINTS = 5000
MAX_ZONES = 24
MAIN_ROUTE = "main"

Point = tuple[Coordinate, Coordinate]
Along = Annotated[float, Limit(ge=0, le=100_000_000)]
Surface = Literal["hard", "kerb", "wet", "gravel", "sand", "wax"]
Gap = Annotated[float, Limit(ge=20, le=1000)]
_PER_POINT = Limit(max_length=MAX_POINTS)
_BANDS = Limit(max_length=200)


@dataclass(frozen=True, kw_only=True)
class Stretch(Validated):
    """On a loop, one that ends before it starts runs through the line."""

    start: Along
    end: Along


@dataclass(frozen=True, kw_only=True)
class SurfaceBand(Stretch):
    # A stretch of road with another surface.
    surface: Surface


@dataclass(frozen=True, kw_only=True)
class Barrier(Stretch):
    # A wall along a stretch of the road's edge.
    side: Literal["left", "right", "both"] = "both"


@dataclass(frozen=True, kw_only=True)
class Zone(Stretch):
    # A stretch that reports the cars in it, and may have a speed limit or be a pit lane.
    name: Label = ""
    speed_limit: Annotated[float, Limit(ge=30, le=1500)] | None = None
    pit: bool = False
    """A car that stands still in it is mended, and gets its next set of tyres."""


@dataclass(frozen=True, kw_only=True)
class Grid(Validated):
    # How the cars are arranged at the start.
    columns: Annotated[int, Limit(ge=1, le=8)] = 2
    row_gap: Gap = 72.0
    column_gap: Gap = 80.0


@dataclass(frozen=True, kw_only=True)
class Road(Validated):
    # What a route's main road and its branches have in common.
    centre: Annotated[tuple[Point, ...], Limit(min_length=3, max_length=MAX_POINTS)]
    half_width: Annotated[float, Limit(ge=1, le=100_000)] = 120.0
    shoulder: Annotated[float, Limit(ge=0, le=10_000)] = 50.0
    """How far beyond the road's edge a car may run before it is warned."""
    widths: Annotated[tuple[Annotated[float, Limit(ge=2, le=200_000)], ...], _PER_POINT] = ()
    """The whole width at each point of the centre, in place of `half_width`."""
    banks: Annotated[tuple[Annotated[float, Limit(ge=-0.7, le=0.7)], ...], _PER_POINT] = ()
    """Radians at each point of the centre. Positive suits a right-hand bend."""
    surfaces: Annotated[tuple[SurfaceBand, ...], _BANDS] = ()
    barriers: Annotated[tuple[Barrier, ...], _BANDS] = ()
    zones: Annotated[tuple[Zone, ...], Limit(max_length=MAX_ZONES)] = ()
    name: Label = ""


@dataclass(frozen=True, kw_only=True)
class Branch(Road):
    """Its first and last points are on the main road, in the order they are driven."""

    half_width: Annotated[float, Limit(ge=1, le=100_000)] = 70.0
    skill: Share | None = None
    """Bots of at least this skill take it."""


@dataclass(frozen=True, kw_only=True)
class Route(Road):
    # The main road, with its branches, timelines and grid.
    name: Label = MAIN_ROUTE
    title: Label = ""
    open: bool = False
    """A sprint from one end to the other."""
    reverse: bool = False
    verge: Annotated[float, Limit(ge=0, le=10)] = 0.0
    """Above 0, the road is lined with grit: a car off it loses that share of its speed a second."""
    checkpoints: Annotated[int, Limit(ge=1, le=255)] = 8
    timelines: Annotated[tuple[Along, ...], Limit(max_length=15)] = ()
    branches: Annotated[tuple[Branch, ...], Limit(max_length=8)] = ()
    grid: Grid | None = None
