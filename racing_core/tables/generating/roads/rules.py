"""What a generated road must be like, and the kinds of bend by which it is judged and named."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from racing_core.maths import cos, norm, sin
from racing_core.tables.generating.roads.loop import Bend, Loop

SHOULDER = 50
START_STRAIGHT = 1000.0

_LONGEST_LAP = 15_000.0
_LEAST_TURN = 0.3
_MOST_TURN = 5.0
_SAMPLE_SPACING = 130
_CROSSING_SINE = 0.87  # roads cross at 60 degrees or more
_CROSSING_FROM_BEND = 220.0


@dataclass(frozen=True)
class Brief:
    """What one road is to be: the box that holds its centre, its width, and whether it crosses."""

    width: float
    height: float
    half_width: int
    may_cross: bool

    @property
    def tightest(self) -> float:
        """The least radius of a bend."""
        return self.half_width + SHOULDER + 65.0

    @property
    def clearance(self) -> float:
        """The least distance between the centres of two stretches."""
        return 2.0 * self.tightest - 20.0


@dataclass(frozen=True)
class Crossing:
    """Where a road crosses itself, and the two distances along it that meet there."""

    x: float
    y: float
    distances: tuple[float, float]


@dataclass(frozen=True)
class Character:
    """How many of each kind of place a road has."""

    hairpins: int
    sweepers: int
    chicanes: int
    crossings: int
    long_straights: int

    @property
    def is_enough(self) -> bool:
        kinds = (self.hairpins, self.sweepers, self.chicanes, self.crossings)
        return self.long_straights >= 2 and kinds.count(0) <= 2


def character_of(loop: Loop) -> Character:
    return Character(
        hairpins=len([bend for bend in loop.bends if is_hairpin(bend)]),
        sweepers=len([bend for bend in loop.bends if is_sweeper(bend)]),
        chicanes=len([n for n in range(len(loop.bends)) if _ends_chicane(loop, n)]),
        crossings=len(crossings(loop)),
        long_straights=long_straights(loop),
    )


def winds_enough(loop: Loop) -> bool:
    """Simpler roads have so few shapes that a year would repeat some."""
    return _swings(loop, least_turn=1.1) >= 4 and _swings(loop, least_turn=0.6) >= 6


def _swings(loop: Loop, least_turn: float) -> int:
    """How often it goes from turning left to turning right, or back."""
    rights = [bend.turn > 0.0 for bend in loop.bends if abs(bend.turn) > least_turn]
    return len([n for n, right in enumerate(rights) if right != rights[n - 1]])


def long_straights(loop: Loop) -> int:
    return len([each for each in loop.straights if each.length >= START_STRAIGHT])


def is_hairpin(bend: Bend) -> bool:
    return abs(bend.turn) >= 2.6 and abs(bend.peg.radius) <= 360.0


def is_sweeper(bend: Bend) -> bool:
    return abs(bend.turn) >= 1.2 and abs(bend.peg.radius) >= 480.0


def _ends_chicane(loop: Loop, n: int) -> bool:
    """Whether bend n is the last of three quick flicks, each the other way from the one before."""
    first, middle, last = (loop.bends[n - back] for back in (2, 1, 0))
    return (
        first.turn * middle.turn < 0.0
        and middle.turn * last.turn < 0.0
        and max(abs(first.turn), abs(last.turn)) < 1.3
        and last.start + last.length - first.start < 1400.0
        and first.start < last.start
    )


def crossings(loop: Loop) -> list[Crossing]:
    """Only those that are fit to race: of two straights, steep, and away from any bend."""
    found = []
    for one, other in combinations(loop.straights, 2):
        sine = one.pose.dx * other.pose.dy - one.pose.dy * other.pose.dx
        if abs(sine) < _CROSSING_SINE:
            continue
        on_other = -one.pose.relative(other.pose.x, other.pose.y)[1] / sine
        x, y = other.pose.point(on_other, 0.0)
        on_one = one.pose.relative(x, y)[0]
        if (
            min(on_one, one.length - on_one, on_other, other.length - on_other)
            > _CROSSING_FROM_BEND
        ):
            found.append(Crossing(x, y, (one.start + on_one, other.start + on_other)))
    return found


def is_sound(loop: Loop, brief: Brief) -> bool:
    """Whether it stays in its box, has no kink, and keeps clear of itself."""
    if loop.length > _LONGEST_LAP or not all(
        _LEAST_TURN <= abs(bend.turn) <= _MOST_TURN and abs(bend.peg.radius) >= brief.tightest
        for bend in loop.bends
    ):
        return False
    points = []
    for along, x, y in _rough_points(loop):
        if not (-1.0 <= x <= brief.width + 1.0 and -1.0 <= y <= brief.height + 1.0):
            return False
        points.append((along, x, y))
    crossed = crossings(loop)
    return len(crossed) <= brief.may_cross and _keeps_clear(loop, points, crossed, brief.clearance)


def _rough_points(loop: Loop) -> Iterator[tuple[float, float, float]]:
    """Each as its distance, x and y. Far quicker than `Loop.samples`, but unevenly spaced."""
    for straight, bend in zip(loop.straights, loop.bends, strict=True):
        x, y, dx, dy = straight.pose
        for ahead in range(0, int(straight.length), _SAMPLE_SPACING):
            yield straight.start + ahead, x + ahead * dx, y + ahead * dy
        x, y, radius = bend.peg
        cosine, sine = cos(_SAMPLE_SPACING / radius), sin(_SAMPLE_SPACING / radius)
        for ahead in range(0, int(bend.length), _SAMPLE_SPACING):
            yield bend.start + ahead, x + radius * dy, y - radius * dx
            dx, dy = dx * cosine - dy * sine, dx * sine + dy * cosine


def _keeps_clear(
    loop: Loop, points: list[tuple[float, float, float]], crossed: list[Crossing], clearance: float
) -> bool:
    points = sorted(points, key=lambda point: point[1])
    for n, (along, x, y) in enumerate(points):
        for other_along, other_x, other_y in points[n + 1 :]:
            if other_x - x >= clearance:
                break
            if (
                abs(other_y - y) < clearance
                and loop.apart(along, other_along) > 1.6 * clearance  # half way round a hairpin
                and norm(other_x - x, other_y - y) < clearance
                and not any(
                    max(norm(x - at.x, y - at.y), norm(other_x - at.x, other_y - at.y))
                    < 1.2 * clearance
                    for at in crossed
                )
            ):
                return False
    return True
