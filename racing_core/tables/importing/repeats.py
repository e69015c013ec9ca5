"""Finds where a line comes back along itself: the laps of a log, or the two edges of a road."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from dataclasses import dataclass, replace
from itertools import accumulate, islice, pairwise, product
from math import dist

from racing_core.maths import clamp
from racing_core.setup import SetupError
from racing_core.tables.importing.outline import Outline, Point, extent_of, length_of, spaced

_MOST_PLACES = 100_000  # 300 km of a log, or more; a lap is looked for only that far
_LEAST_LAP_REACHES = 8
_ALIGNED_COSINE = 0.8
_SAME_LENGTH_SHARE = 0.015
_LINE_SPREAD_METRES = (6.0, 15.0)  # how far one lap's line may be from another's
_ALONGSIDE_SHARE = 1 / 70  # of the length
_MOSTLY = 0.6


@dataclass(frozen=True)
class _Place:
    """A place on a line, with the source point before it and the way that the line runs."""

    source: int
    along: float
    at: Point
    way: Point


def one_lap(outline: Outline) -> Outline:
    """The most typical lap of a line that goes round more than once. Any other line as it is."""
    points = outline.points
    if len(points) < 3:
        return outline
    reach = extent_of(points) / 100
    reach = clamp(reach, *_LINE_SPREAD_METRES) if outline.in_metres else reach
    kept = _moving(points, reach / 4)
    places = _places([points[n] for n in kept], reach / 2)
    laps = _usual_laps(places, _returns(places, reach, 1))
    if not laps:
        return outline
    first, last = _most_typical(places, laps)
    ends_meet = dist(points[0], points[-1]) <= max(reach, 1.5 * dist(points[0], points[1]))
    if ends_meet and len(laps) < (last - first) / 2:  # one loop, which passes close to itself
        return outline
    lap = kept[places[first].source + 1 : places[last].source + 1]
    if len(lap) < 3:
        return outline
    rounds = length_of([points[n] for n in kept]) / (places[last].along - places[first].along)
    return replace(
        outline,
        points=[points[n] for n in [*lap, lap[0]]],
        sides=[outline.sides[n] for n in [*lap, lap[0]]] if outline.sides else [],
        has_start=False,
        notes=[*outline.notes, f"It is {rounds:.1f} laps long, and one lap was taken."],
    )


def notes_on_doubling(outline: Outline) -> list[str]:
    """The last guard against a wrong road. Raises SetupError if it cannot be a centreline."""
    reach = outline.length * _ALONGSIDE_SHARE
    places = _places(outline.points, reach / 2)

    def mostly_doubled(sign: int) -> bool:
        doubled = {index for pair in _returns(places, reach, sign) for index in pair}
        return len(doubled) > _MOSTLY * len(places)

    if mostly_doubled(1):
        raise SetupError(
            "goes round twice, side by side, as a road's two edges or its cones do; "
            "give one line along the middle"
        )
    if mostly_doubled(-1):
        return ["Most of the road lies along itself. Check that the file is a centreline."]
    return []


def _moving(points: list[Point], least_gap: float) -> list[int]:
    """The indexes of the points, without the jitter of a receiver that stands still."""
    kept = [0]
    for index, point in enumerate(points):
        if dist(point, points[kept[-1]]) > least_gap:
            kept.append(index)
    return kept


def _places(points: list[Point], step: float) -> list[_Place]:
    places = []
    spread = islice(spaced(points, step), _MOST_PLACES) if step else ()
    for (source, along, at), (_, _, ahead) in pairwise(spread):
        size = dist(at, ahead) or 1.0
        way = (ahead[0] - at[0]) / size, (ahead[1] - at[1]) / size
        places.append(_Place(source, along, at, way))
    return places


def _returns(places: list[_Place], reach: float, sign: int) -> list[tuple[int, int]]:
    """Pairs of places: where the line was when it last passed, and where it passes again.

    `sign` is 1 for passing the same way, and -1 for the opposite way.
    """
    recent: dict[tuple[float, ...], deque[int]] = defaultdict(lambda: deque(maxlen=6))
    delay, pairs = 2 * _LEAST_LAP_REACHES, []
    for index in range(delay, len(places)):
        x, y = places[index - delay].at
        recent[x // reach, y // reach].append(index - delay)
        (x, y), (dx, dy) = places[index].at, places[index].way
        cells = product(*([value // reach + n for n in (-1, 0, 1)] for value in (x, y)))
        near = [
            (gap, other)
            for cell in cells
            for other in recent.get(cell, ())
            if (gap := dist(places[other].at, (x, y))) < reach
            and sign * (dx * places[other].way[0] + dy * places[other].way[1]) > _ALIGNED_COSINE
        ]
        if near:
            last_pass = max(other for _, other in near) - delay // 2
            pairs.append((min(each for each in near if each[1] > last_pass)[1], index))
    return pairs


def _usual_laps(places: list[_Place], returns: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The returns that come after the commonest distance."""
    sizes = [places[last].along - places[first].along for first, last in returns]
    ordered = sorted(sizes)

    def alike(size: float) -> int:
        spread = size * _SAME_LENGTH_SHARE
        return bisect_right(ordered, size + spread) - bisect_left(ordered, size - spread)

    usual = max(ordered, key=alike, default=0.0)
    return [
        pair
        for pair, size in zip(returns, sizes, strict=True)
        if abs(size - usual) <= usual * _SAME_LENGTH_SHARE
    ]


def _most_typical(places: list[_Place], laps: list[tuple[int, int]]) -> tuple[int, int]:
    """The lap of which most is also driven in another, and whose ends meet best."""
    repeated = {index for lap in laps for index in lap}
    counts = [0, *accumulate(index in repeated for index in range(len(places)))]

    def fault(lap: tuple[int, int]) -> tuple[float, float]:
        first, last = lap
        share = (counts[last] - counts[first]) / (last - first)
        return -round(share, 1), dist(places[first].at, places[last].at)

    return min(laps, key=fault)
