"""Joins separate lines, such as OpenStreetMap's ways, into the laps that a car could drive."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from math import dist, radians

import networkx

from racing_core.setup import SetupError
from racing_core.tables.importing.outline import Point, length_of, turn_between

_MOST_STRETCHES = 2000
_MOST_LOOPS_TIMES_STRETCHES = 1_500_000
_MOST_LAPS = 12
_SNAP_SHARE = 0.003  # of all the ways' length: the widest gap that is closed
_SHARP_TURN = radians(75)
_SHARP_TURN_PENALTY = 0.6
_SAME_LAP_SHARE = 0.85
_LEAST_SHARE = 0.15  # of the likeliest lap; a shorter loop is a skid pan or a turning circle


@dataclass(frozen=True)
class Way:
    """One line of a map."""

    points: list[Point]
    name: str = ""
    one_way: bool = False


@dataclass(frozen=True)
class _Leg:
    """A stretch between two junctions, driven forwards or backwards."""

    stretch: int
    forwards: bool


def laps_of(ways: list[Way]) -> list[Way]:
    """The likeliest first: the longest that needs no sharp turn at a junction."""
    stretches = _with_gaps_closed(_split_at_junctions(ways))
    two_way = [replace(each, one_way=False) for each in stretches]
    lengths = [length_of(each.points) for each in stretches]

    def likelihood(loop: list[_Leg]) -> tuple[float, float]:
        lines = [_points_of(leg, stretches, ends_only=True) for leg in loop]
        turns = sum(
            turn_between(*a[-2:], *b[:2]) > _SHARP_TURN for a, b in pairwise([lines[-1], *lines])
        )
        size = sum(lengths[leg.stretch] for leg in loop) * _SHARP_TURN_PENALTY**turns
        return round(size, 6), sum(lengths[leg.stretch] for leg in loop if leg.forwards)

    loops = list(_loops(stretches)) or list(_loops(two_way))
    laps: list[Way] = []
    taken: list[set[int]] = []
    for loop in sorted(loops, key=likelihood, reverse=True):
        used = {leg.stretch for leg in loop}
        size = sum(lengths[n] for n in used)
        if laps and size < _LEAST_SHARE * length_of(laps[0].points):
            continue
        if not any(_mostly_same(used, other, lengths) for other in taken):
            taken.append(used)
            points = [point for leg in loop for point in _points_of(leg, stretches)]
            laps.append(Way(points, _commonest_name([stretches[n] for n in used], size)))
        if len(laps) == _MOST_LAPS:
            break
    return laps


def _split_at_junctions(ways: list[Way]) -> list[Way]:
    uses = Counter(point for way in ways for point in way.points)
    stretches: dict[frozenset[tuple[Point, ...]], Way] = {}  # so that a repeated way counts once
    for way in ways:
        last = len(way.points) - 1
        cuts = [n for n, point in enumerate(way.points) if uses[point] > 1 or n in (0, last)]
        for start, end in pairwise(cuts):
            points = way.points[start : end + 1]
            if len(set(points)) > 1:
                key = frozenset([tuple(points), tuple(points[::-1])])
                stretches.setdefault(key, replace(way, points=points))
    if len(stretches) > _MOST_STRETCHES:
        raise SetupError(
            f"has {len(stretches)} stretches of road, and the most is {_MOST_STRETCHES}; "
            "export only the circuit"
        )
    return list(stretches.values())


def _with_gaps_closed(stretches: list[Way]) -> list[Way]:
    """An end that meets nothing is joined to the nearest other such end, if that is close."""
    ends = Counter(each.points[end] for each in stretches for end in (0, -1))
    loose = [point for point, count in ends.items() if count == 1]
    reach = _SNAP_SHARE * sum(length_of(each.points) for each in stretches)
    moved: dict[Point, Point] = {}
    for index, point in enumerate(loose):
        nearest = min(loose[index + 1 :], key=lambda other: dist(point, other), default=None)
        if nearest and point not in moved and dist(point, nearest) <= reach:
            moved[nearest] = point
    return [replace(each, points=[moved.get(p, p) for p in each.points]) for each in stretches]


def _loops(stretches: list[Way]) -> Iterator[list[_Leg]]:
    """A dense network has more loops than can be listed, and gives only some."""
    graph = networkx.DiGraph()
    for number, each in enumerate(stretches):
        networkx.add_path(graph, [each.points[0], _Leg(number, True), each.points[-1]])
        if not each.one_way:
            networkx.add_path(graph, [each.points[-1], _Leg(number, False), each.points[0]])
    most = _MOST_LOOPS_TIMES_STRETCHES // max(len(stretches), 50)
    for cycle in islice(networkx.simple_cycles(graph), most):
        legs = [node for node in cycle if isinstance(node, _Leg)]
        if len({leg.stretch for leg in legs}) == len(legs):  # not there and back
            first = min(range(len(legs)), key=lambda n: legs[n].stretch)
            yield legs[first:] + legs[:first]


def _points_of(leg: _Leg, stretches: list[Way], ends_only: bool = False) -> list[Point]:
    points = stretches[leg.stretch].points
    points = points[:2] + points[-2:] if ends_only else points
    return points if leg.forwards else points[::-1]


def _mostly_same(one: set[int], other: set[int], lengths: list[float]) -> bool:
    shared, either = (sum(lengths[n] for n in each) for each in (one & other, one | other))
    return shared > _SAME_LAP_SHARE * either


def _commonest_name(stretches: list[Way], size: float) -> str:
    """Blank unless it covers half of the lap, as most ways are named for a corner."""
    for name in sorted({each.name for each in stretches}):
        if sum(length_of(each.points) for each in stretches if each.name == name) > size / 2:
            return name
    return ""
