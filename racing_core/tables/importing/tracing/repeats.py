"""Finds where a line comes back along itself: the laps of a log, or the two edges of a road."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import nsmallest
from itertools import accumulate, groupby, islice, pairwise, product
from math import dist

from racing_core.maths import clamp
from racing_core.setup import SetupError
from racing_core.tables.importing.outline import (
    Outline,
    Point,
    extent_of,
    length_of,
    spaced,
    spread_out,
)
from racing_core.tables.importing.tracing.crossings import crossings_of

_MOST_PLACES = 100_000  # 300 km of a log, or more; a lap is looked for only that far
_LEAST_LAP_REACHES = 8
_ALIGNED_COSINE = 0.8
_SAME_LENGTH_SHARE = 0.015
_LINE_SPREAD_METRES = (6.0, 15.0)  # how far one lap's line may be from another's
_ALONGSIDE_SHARE = 1 / 70  # of the length
_MOSTLY = 0.6
_SHORTEST_SPUR_METRES = 40.0
_LONGEST_SPUR_SHARE = 0.25
_SPUR_WIDTH_METRES = 9.0
_SPUR_SLACK = 8  # places by which the way back may get ahead of the way out
_MOST_LAPS_COMPARED = 30


@dataclass(frozen=True, slots=True)
class _Place:
    """A place on a line, with the source point before it and the way that the line runs."""

    source: int
    along: float
    at: Point
    way: Point


class _Pairs:
    """Pairs of places, by index. A long log has one for each place, so they are kept packed."""

    def __init__(self) -> None:
        self._firsts, self._lasts = array("i"), array("i")

    def append(self, pair: tuple[int, int]) -> None:
        self._firsts.append(pair[0])
        self._lasts.append(pair[1])

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self._firsts, self._lasts, strict=True)

    def __len__(self) -> int:
        return len(self._firsts)


def one_lap(outline: Outline) -> Outline:
    """The most typical lap of a line that goes round more than once. Any other line as it is."""
    points = outline.points
    if len(points) < 3:
        return outline
    reach = extent_of(points) / 100
    reach = clamp(reach, *_LINE_SPREAD_METRES) if outline.in_metres else reach
    kept = spread_out(points, reach / 4)  # without the jitter of a receiver that stands still
    places = _places([points[n] for n in kept], reach / 2)
    laps = _usual_laps(places, _returns(places, reach, 1))
    if not laps:
        return _without_spur(outline, kept, places) if outline.in_metres else outline

    def indexes_of(lap: tuple[int, int]) -> list[int]:
        between = kept[places[lap[0]].source + 1 : places[lap[1]].source + 1]
        return between + between[:1]

    # Drift makes some laps cross where the road does not. A real bridge is in all of them.
    first, last = min(
        _most_typical(places, laps),
        key=lambda lap: len(crossings_of([points[n] for n in indexes_of(lap)])),
    )
    ends_meet = dist(points[0], points[-1]) <= max(reach, 1.5 * dist(points[0], points[1]))
    if ends_meet and len(laps) < (last - first) / 2:  # one loop, which passes close to itself
        return _without_spur(outline, kept, places) if outline.in_metres else outline
    lap = indexes_of((first, last))
    if len(set(lap)) < 3:
        return outline
    rounds = length_of([points[n] for n in kept]) / (places[last].along - places[first].along)
    return replace(
        outline.picked(lap),
        has_start=False,
        notes=[*outline.notes, f"It is {rounds:.1f} laps long, and one lap was taken."],
    )


def _without_spur(outline: Outline, kept: list[int], places: list[_Place]) -> Outline:
    """A log of one lap may leave the paddock and come back to it by the same road."""
    longest, last = int(_LONGEST_SPUR_SHARE * len(places)), len(places) - 1
    if longest < _SPUR_SLACK:
        return outline
    # The log may stop short of where it started, or go further.
    ends = (pair for n in range(longest) for pair in ((n, last), (0, last - n)))
    out, back = min(ends, key=lambda pair: dist(places[pair[0]].at, places[pair[1]].at))
    start = places[out].at
    while out < longest and back > out + _SPUR_SLACK:
        gap, nearest = min(
            (dist(places[out].at, places[n].at), n) for n in range(back - _SPUR_SLACK, back + 1)
        )
        if gap > _SPUR_WIDTH_METRES:
            if dist(start, places[out].at) < _SHORTEST_SPUR_METRES:
                break
            lap = outline.picked(kept[places[out].source : places[back].source + 1])
            note = "The way to the lap and back was left out."
            return replace(lap, has_start=False, notes=[*outline.notes, note])
        out, back = out + 1, nearest
    return outline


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


def _places(points: list[Point], step: float) -> list[_Place]:
    places = []
    spread = islice(spaced(points, step), _MOST_PLACES) if step else ()
    for (source, along, at), (_, _, ahead) in pairwise(spread):
        size = dist(at, ahead) or 1.0
        way = (ahead[0] - at[0]) / size, (ahead[1] - at[1]) / size
        places.append(_Place(source, along, at, way))
    return places


def _returns(places: list[_Place], reach: float, sign: int) -> _Pairs:
    """Pairs of places: where the line was when it last passed, and where it passes again.

    `sign` is 1 for passing the same way, and -1 for the opposite way.
    """
    recent: dict[tuple[float, ...], deque[int]] = defaultdict(lambda: deque(maxlen=6))
    delay, pairs = 2 * _LEAST_LAP_REACHES, _Pairs()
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


def _usual_laps(places: list[_Place], returns: _Pairs) -> _Pairs:
    """The returns that come after the commonest distance."""
    ordered = sorted(places[last].along - places[first].along for first, last in returns)

    def alike(size: float) -> int:
        spread = size * _SAME_LENGTH_SHARE
        return bisect_right(ordered, size + spread) - bisect_left(ordered, size - spread)

    usual, laps = max(ordered, key=alike, default=0.0), _Pairs()
    for first, last in returns:
        if abs(places[last].along - places[first].along - usual) <= usual * _SAME_LENGTH_SHARE:
            laps.append((first, last))
    return laps


def _most_typical(places: list[_Place], laps: _Pairs) -> list[tuple[int, int]]:
    """The laps of which most is also driven in another, and whose ends meet best. Best first.

    Of those that start in the same half of a lap, only the best is given.
    """
    repeated = bytearray(len(places))
    for first, last in laps:
        repeated[first] = repeated[last] = True
    counts = array("l", accumulate(repeated, initial=0))

    def fault(lap: tuple[int, int]) -> tuple[float, float]:
        first, last = lap
        share = (counts[last] - counts[first]) / (last - first)
        return -round(share, 1), dist(places[first].at, places[last].at)

    half_lap = min(last - first for first, last in laps) // 2
    best = (min(some, key=fault) for _, some in groupby(laps, lambda lap: lap[1] // half_lap))
    return nsmallest(_MOST_LAPS_COMPARED, best, key=fault)
