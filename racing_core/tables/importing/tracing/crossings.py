"""Finds where a line crosses itself, and undoes the crossings that GPS drift has made."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from math import dist, radians

from racing_core.tables.importing.outline import (
    Outline,
    Point,
    is_loop,
    length_of,
    spread_out,
    turn_between,
)

_MOST_STEPS = 1500  # a longer line is thinned, which bounds the work
_MOST_CROSSINGS = 24
_DRIFT_METRES = 12.0  # the greatest mean width of a sliver that drift is blamed for
_SHALLOW = radians(50)
_KNOT_METRES = 30.0  # no bridge has so short a loop
_LARGEST_KNOT_SHARE = 0.05
_CLEARANCE_METRES = 1.5

Crossing = tuple[int, int]
"""The indexes of the points at which two crossing steps begin, in order."""


def crossings_of(points: Sequence[Point]) -> list[Crossing]:
    """The first few, in order along the line."""
    if len(points) < 2:
        return []
    kept = spread_out(points, length_of(points) / _MOST_STEPS)
    found = islice(_crossings([points[n] for n in kept]), _MOST_CROSSINGS)
    # Of the steps that a thinned one stands for, only the last can be long.
    return sorted((kept[one + 1] - 1, kept[other + 1] - 1) for one, other in found)


def without_drift_crossings(outline: Outline) -> Outline:
    """Where two stretches run side by side, drift can carry one over the other and back.

    That encloses a sliver, whereas the loop that a real bridge closes has room in it.
    """
    if not outline.in_metres or len(outline.points) < 20:
        return outline
    line = outline
    for _ in range(_MOST_CROSSINGS):
        if not crossings_of(line.points):
            break
        tries = ((each, _uncrossed(each.points)) for each in _from_several_starts(line))
        if not (mended := next((each.picked(order) for each, order in tries if order), None)):
            break
        line = mended
    if line is outline:
        return outline
    return replace(line, notes=[*line.notes, "Crossings that GPS drift had made were undone."])


def _from_several_starts(line: Outline) -> Iterator[Outline]:
    """A lap may begin on one side of a sliver, which is then not seen whole."""
    yield line
    count = len(line.points)
    for start in (count // 3, 2 * count // 3) if is_loop(line.points) else ():
        yield replace(line.picked([*range(start, count), *range(start + 1)]), has_start=False)


def _uncrossed(points: list[Point]) -> list[int] | None:
    """The points' indexes in an order with fewer crossings, if any is due to drift."""
    crossings, indexes = crossings_of(points), list(range(len(points)))
    longest_knot = min(_KNOT_METRES, _LARGEST_KNOT_SHARE * length_of(points))
    for a, b in crossings:
        if length_of(points[a + 1 : b + 1]) < longest_knot:
            return indexes[: a + 1] + indexes[b + 1 :]
    for (a, b), (c, d) in pairwise(crossings):  # over and back: the two sides change places
        one, other = indexes[a + 1 : c + 1], indexes[min(b, d) + 1 : max(b, d) + 1]
        edge = one + (other if d < b else other[::-1])
        if c < min(b, d) and _is_sliver([points[n] for n in (a, *edge)]):
            way = -1 if d < b else 1
            return _swapped(points, (a, c), (min(b, d), max(b, d)), way)
    for a, b in crossings:  # the two legs of a hairpin have changed sides
        is_shallow = turn_between(points[a], points[a + 1], points[b + 1], points[b]) < _SHALLOW
        if is_shallow and _is_sliver(points[a + 1 : b + 1]):
            return indexes[: a + 1] + indexes[b:a:-1] + indexes[b + 1 :]
    return None


def _swapped(points: list[Point], one: Crossing, other: Crossing, way: int) -> list[int]:
    """Leaves out the points at which the two sides all but touch, so that they stay apart."""
    indexes = list(range(len(points)))
    first, second = (indexes[start + 1 : end + 1] for start, end in (one, other))
    tips = [points[n] for n in (*one, *other)]
    first, second = (
        [n for n in side if all(dist(points[n], tip) > _CLEARANCE_METRES for tip in tips)][::way]
        for side in (first, second)
    )
    between = indexes[one[1] + 1 : other[0] + 1]
    return indexes[: one[0] + 1] + second + between + first + indexes[other[1] + 1 :]


def _is_sliver(ring: list[Point]) -> bool:
    ring = ring + ring[:1]
    area = abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise(ring))) / 2
    return area <= _DRIFT_METRES * length_of(ring) / 2


def _crossings(points: list[Point]) -> Iterator[Crossing]:
    """Sweeps from left to right, and compares only the steps that the sweep is within."""
    steps = sorted(
        (min(a[0], b[0]), max(a[0], b[0]), n, a, b) for n, (a, b) in enumerate(pairwise(points))
    )
    within: list[tuple[float, int, Point, Point]] = []
    for left, right, index, a, b in steps:
        within = [step for step in within if step[0] >= left]
        for _, other, c, d in within:
            if (
                _is_left(a, b, c) != _is_left(a, b, d)
                and _is_left(c, d, a) != _is_left(c, d, b)
                and abs(index - other) > 1
                and abs(index - other) < len(steps) - 1
            ):
                yield min(index, other), max(index, other)
        within.append((right, index, a, b))


def _is_left(start: Point, end: Point, point: Point) -> bool:
    (x0, y0), (x1, y1), (x, y) = start, end, point
    return (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0)
