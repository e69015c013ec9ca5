"""A circuit's centreline as its file gives it, before it is fitted to the game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import atan2, cos, dist, radians, remainder, sin, sqrt, tau
from statistics import median

from racing_core.setup import SetupError

Point = tuple[float, float]

MAX_SOURCE_POINTS = 200_000
MAX_PIECES = 500
_FARTHEST = 1e12
_SMALLEST = 1e-30
_CLOSING_GAP_SHARE = 0.12  # of the length; ends that are further apart make a sprint
_JOINING_GAP_SHARE = 0.04
_MOST_PLACES_ON_A_PIECE = 64
_EQUATOR_RADIUS_METRES = 6_378_137.0
_ECCENTRICITY_SQUARED = 0.00669438


@dataclass
class Outline:
    """One circuit's points, in the file's units, with y down the screen."""

    name: str
    points: list[Point]
    sides: list[tuple[float, float]] = field(default_factory=list)
    """How far the road reaches to the right and to the left of each point."""
    has_start: bool = True
    """Whether the first point is where the start line really is."""
    notes: list[str] = field(default_factory=list)
    in_metres: bool = False
    title: str = ""
    """For the table, if `name` only tells it from the file's other circuits."""
    doubt: str = ""
    """Why the file is offered in several readings, of which this is one."""

    def __post_init__(self) -> None:
        if len(self.points) > MAX_SOURCE_POINTS:
            raise SetupError(f"has {len(self.points)} points; the most is {MAX_SOURCE_POINTS}")
        if not all(abs(value) < _FARTHEST for point in self.points for value in point):
            raise SetupError(f"has a coordinate that is not a number below {_FARTHEST:g}")
        # Smaller numbers are noise in any unit, and would overflow when the road is scaled up.
        self.points = [(_flush_to_zero(x), _flush_to_zero(y)) for x, y in self.points]
        self.sides = [(_flush_to_zero(right), _flush_to_zero(left)) for right, left in self.sides]
        fresh = [n for n, point in enumerate(self.points) if n == 0 or point != self.points[n - 1]]
        self.points = [self.points[n] for n in fresh]
        self.sides = [self.sides[n] for n in fresh] if self.sides else []

    def picked(self, indexes: Sequence[int]) -> "Outline":
        """With only these points, in this order."""
        sides = [self.sides[n] for n in indexes] if self.sides else []
        return replace(self, points=[self.points[n] for n in indexes], sides=sides)

    @property
    def closed(self) -> bool:
        longest = max((dist(a, b) for a, b in pairwise(self.points)), default=0.0)
        gap = dist(self.points[0], self.points[-1])
        return gap <= max(_CLOSING_GAP_SHARE * length_of(self.points), 1.5 * longest)

    @property
    def length(self) -> float:
        return length_of(self.points + self.points[:1] * self.closed)


def _flush_to_zero(value: float) -> float:
    return 0.0 if abs(value) < _SMALLEST else value


def length_of(points: Sequence[Point]) -> float:
    return sum(dist(a, b) for a, b in pairwise(points))


def turn_between(a: Point, b: Point, c: Point, d: Point) -> float:
    """The angle, from 0 to pi, between the way from a to b and the way from c to d."""
    return abs(remainder(atan2(d[1] - c[1], d[0] - c[0]) - atan2(b[1] - a[1], b[0] - a[0]), tau))


def is_loop(points: Sequence[Point]) -> bool:
    """Stricter than `Outline.closed`, which also takes a polygon of a few points for a loop."""
    return dist(points[0], points[-1]) <= _CLOSING_GAP_SHARE * length_of(points)


def extent_of(points: Sequence[Point]) -> float:
    """The diagonal of the box round them."""
    xs, ys = zip(*points, strict=True)
    return dist((min(xs), min(ys)), (max(xs), max(ys)))


def spread_out(points: Sequence[Point], least_gap: float) -> list[int]:
    """The indexes of the points, without those that are close to the last one kept."""
    kept = [0]
    for index, point in enumerate(points):
        if dist(point, points[kept[-1]]) > least_gap:
            kept.append(index)
    return kept


def spaced(points: Sequence[Point], step: float) -> Iterator[tuple[int, float, Point]]:
    """Places `step` apart on a line, each after the index of the point before and its distance.

    A piece of over 64 steps, such as a leap to a stray GPS fix, gets only 64 places.
    """
    passed = due = 0.0
    for index, (start, end) in enumerate(pairwise(points)):
        size = dist(start, end)
        while due < passed + size:
            share = (due - passed) / size
            x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
            yield index, due, (x, y)
            due += max(step, size / _MOST_PLACES_ON_A_PIECE)
        passed += size
        due = min(due, passed + step)


def from_degrees(places: Sequence[Point]) -> list[Point]:
    """Longitudes and latitudes as metres on a map with north at the top."""
    if stray := next((p for p in places if not (abs(p[0]) <= 360 and abs(p[1]) <= 90)), None):
        raise SetupError(
            f"{list(stray)} is not a longitude and a latitude in degrees, in that order"
        )
    if not places:
        return []
    west, middle = places[0][0], sum(latitude for _, latitude in places) / len(places)
    if max(abs(latitude - middle) for _, latitude in places) > 1:  # a stray fix has pulled it
        middle = median(latitude for _, latitude in places)
    flat = 1 - _ECCENTRICITY_SQUARED * sin(radians(middle)) ** 2
    east = radians(1) * _EQUATOR_RADIUS_METRES * cos(radians(middle)) / sqrt(flat)
    north = radians(1) * _EQUATOR_RADIUS_METRES * (1 - _ECCENTRICITY_SQUARED) / flat**1.5
    return [(((x - west + 180) % 360 - 180) * east, (middle - y) * north) for x, y in places]


def join_pieces(pieces: list[list[Point]]) -> list[list[Point]]:
    """Open pieces chained end to end wherever their ends meet. The longest chain comes first."""
    if len(pieces) > MAX_PIECES:
        raise SetupError(f"has a line in {len(pieces)} pieces; join them, or keep to {MAX_PIECES}")
    left = sorted((piece for piece in pieces if len(set(piece)) > 1), key=length_of)
    reach, chains = _JOINING_GAP_SHARE * sum(map(length_of, left)), []
    while left:
        chain = left.pop()
        while left:
            options = [
                (dist(chain[end], piece[0]), end, index, piece)
                for index, each in enumerate(left)
                for piece in ((each[0], each[-1]), (each[-1], each[0]))
                for end in (-1, 0)
            ]
            gap, end, index, ends = min(options)
            if gap > reach or gap >= dist(chain[0], chain[-1]):
                break
            piece = left.pop(index)
            piece = piece if ends[0] == piece[0] else piece[::-1]
            chain = chain + piece if end else piece[::-1] + chain
        chains.append(chain)
    return sorted(chains, key=length_of, reverse=True)
