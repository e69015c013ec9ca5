"""Puts back in order a line whose stretches were written out of order, or backwards.

Such a line leaps from the end of one stretch to the start of another. A long straight is a long
step too, so the order is changed only if the loose ends plainly meet elsewhere.
"""

from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import combinations, islice, pairwise
from math import dist, radians
from statistics import median

from networkx.utils import UnionFind

from racing_core.setup import SetupError
from racing_core.tables.importing.outline import (
    Outline,
    Point,
    extent_of,
    length_of,
    spaced,
    spread_out,
    turn_between,
)
from racing_core.tables.importing.tracing.crossings import crossings_of

MAX_LEAPS = 300
_FEWEST_POINTS = 12
_LONG_STEPS = 1.8  # as a multiple of the usual step
_LEAST_LEAP_SHARE = 0.01  # of the line's extent
_MEETING_STEPS = 3
_WIDEST_MEETING_SHARE = 0.05  # of the line's extent
_SHARP = radians(60)
_BACKWARDS = radians(110)
_LEAST_LAP_SHARE = 0.7  # of all the stretches, for a closed lap to be taken without the rest
_PLAIN_LEAP_STEPS = 6
_MOST_LEAPING_SHARE = 0.1
_MOST_ZIGZAG_SHARE = 0.4
_SHORTER = 0.85
_MOST_NAMED = 3
_CELLS_ACROSS = 50
_MOST_VISITS = 1000
_LEAST_FRESH_SHARE = 0.65
_MOST_POINTS_FOR_A_DIRECTION = 6
_RETRACING = radians(165)
_LEAST_EXTENT_METRES = 10.0
_IN_LINE = radians(20)


@dataclass(frozen=True, order=True)
class _End:
    """The end of a stretch: its point's index, and 1 if it is the last point or -1 if the first."""

    index: int
    outwards: int


_Link = tuple[_End, _End]


class _Line:
    """A line's points, and what can be told of its steps. Step n leads from point n to the next."""

    def __init__(self, points: list[Point]) -> None:
        self.points = points
        self.steps = [dist(a, b) for a, b in pairwise(points)]
        self.usual_step = median(self.steps)
        self.extent = extent_of(points)

    def turn_at(self, index: int) -> float:
        if not 0 < index < len(self.steps):
            return 0.0
        before, here, after = self.points[index - 1 : index + 2]
        return turn_between(before, here, here, after)

    def longest_beside(self, step: int) -> float:
        return max(self.steps[step - 1 : step] + self.steps[step + 1 : step + 2])

    def gap(self, link: _Link) -> float:
        return dist(self.points[link[0].index], self.points[link[1].index])

    def _last_step(self, end: _End) -> tuple[Point, Point]:
        """Taken over several points if they are close, as rounding can turn a tiny step round."""
        tip = inner = self.points[end.index]
        for back in range(1, _MOST_POINTS_FOR_A_DIRECTION):
            inner = self.points[min(max(end.index - back * end.outwards, 0), len(self.steps))]
            if dist(inner, tip) > self.usual_step / 2:
                break
        return inner, tip

    def turn_over(self, link: _Link) -> float:
        """The sharpest turn that a car would make in going from one end to the other."""
        (a, b), (d, c) = map(self._last_step, link)
        if dist(b, c) < self.usual_step / 2:  # so short a link has no direction to speak of
            return turn_between(a, b, c, d)
        return max(turn_between(a, b, b, c), turn_between(b, c, c, d), turn_between(a, b, c, d))

    def is_plain_ring(self) -> bool:
        """Whether it closes, and neither crosses nor retraces itself, so that it is a circuit."""
        return (
            dist(self.points[0], self.points[-1]) <= _LONG_STEPS * self.usual_step
            and all(self.turn_at(n) < _RETRACING for n in range(len(self.steps)))
            and not crossings_of(self.points)
        )

    def meet(self, link: _Link) -> bool:
        """Whether the link is like any other step of the road."""
        gap = self.gap(link)
        widest = max(_WIDEST_MEETING_SHARE * self.extent, _LONG_STEPS * self.usual_step)
        if gap > widest:
            return False
        nearby = max(self.usual_step, *(dist(*self._last_step(end)) for end in link))
        sharpest = _BACKWARDS if gap < _LONG_STEPS * self.usual_step else _SHARP
        return self.turn_over(link) < (sharpest if gap <= _MEETING_STEPS * nearby else _IN_LINE)


def in_order(outline: Outline) -> Outline:
    if len(outline.points) < _FEWEST_POINTS:
        return outline
    line = _Line(outline.points)
    cuts = _cuts(line)
    if not cuts or len(cuts) > len(line.points) / 3:  # a polygon, which has a corner at each point
        return outline
    stretches = _stretches_between(line, cuts)
    if line.is_plain_ring() or _has_laps(line, stretches):
        return outline
    chain = _chained(line, stretches)
    if not _is_better(line, chain, stretches):
        return outline
    forwards = sum(last.index - first.index for first, last in chain) >= 0
    order = [n for a, b in chain for n in range(a.index, b.index + b.outwards, b.outwards)]
    if _gap_is_a_straight([line.points[n] for n in order], line.usual_step):
        order.append(order[0])
    notes = [f"Its {len(stretches)} stretches were out of order, and were joined where they meet."]
    if spare := len(stretches) - len(chain):
        notes.append(f"Stretches that are no part of the lap were left out: {spare}.")
    mended = outline.picked(order if forwards else order[::-1])
    return replace(mended, has_start=False, notes=outline.notes + notes)


def is_tangled(outline: Outline) -> bool:
    """Whether it leaps about and has no laps. A leap along the road could be taken for one."""
    if len(outline.points) < _FEWEST_POINTS:
        return False
    line = _Line(outline.points)
    leaps = _plain_leaps(line)
    return bool(leaps) and not _has_laps(line, _stretches_between(line, leaps))


def refuse_disorder(outline: Outline) -> None:
    """Raises SetupError if the line still leaps about, as no road does."""
    if len(outline.points) < _FEWEST_POINTS:
        return
    line = _Line(outline.points)
    if outline.in_metres and line.extent < _LEAST_EXTENT_METRES:
        raise SetupError(
            f"stays within {_LEAST_EXTENT_METRES:.0f} m of one spot; record a whole lap"
        )
    steps, length = line.steps, sum(line.steps)
    reverses = [line.turn_at(n) > _BACKWARDS for n in range(len(line.points))]
    zigzag = sum(step for n, step in enumerate(steps) if reverses[n] and reverses[n + 1])
    if zigzag > _MOST_ZIGZAG_SHARE * length:
        raise SetupError(
            "zigzags as no road does; either its points are not in the order of driving, "
            "or the receiver never moved"
        )
    if leaps := _plain_leaps(line):
        unit = "m" if outline.in_metres else "units"
        longest = sorted(nlargest(_MOST_NAMED, leaps, key=steps.__getitem__))
        named = ", ".join(f"{steps[n]:,.0f} {unit} after point {n + 1:,}" for n in longest)
        raise SetupError(
            f"leaps between stretches that do not meet ({named}); "
            "put the stretches in order, and fill in any that are missing"
        )


def _plain_leaps(line: _Line) -> list[int]:
    """The steps that can be no part of a road, if they are enough to make it a wrong one."""
    steps = line.steps
    long = [n for n, step in enumerate(steps) if step > _PLAIN_LEAP_STEPS * line.usual_step]
    crossing = {step for pair in crossings_of(line.points) for step in pair} if long else set()
    # Two straights cross at a bridge. More than that, and a lesser turn gives a leap away.
    least_turn = _SHARP if len(crossing.intersection(long)) > 2 else _BACKWARDS
    leaps = [
        n
        for n in long
        if max(line.turn_at(n), line.turn_at(n + 1)) > least_turn
        and (n in crossing or steps[n] > _PLAIN_LEAP_STEPS * line.longest_beside(n))
    ]
    is_tangle = len(leaps) > 1 or not crossing.isdisjoint(leaps)  # and not one gap in a log
    return (
        leaps
        if is_tangle and sum(steps[n] for n in leaps) > _MOST_LEAPING_SHARE * sum(steps)
        else []
    )


def _gap_is_a_straight(points: list[Point], usual_step: float) -> bool:
    """Whether the line's two ends face each other."""
    kept = [points[n] for n in spread_out(points, usual_step / 2)]
    (a, b), (c, d) = (kept * 2)[-2:], (kept * 2)[:2]
    return max(turn_between(a, b, b, c), turn_between(b, c, c, d)) < _SHARP


def _has_laps(line: _Line, stretches: list[_Link]) -> bool:
    """On a road that is driven again and again, any end meets some other, which proves nothing."""
    cell = line.extent / _CELLS_ACROSS
    visits = [
        (x // cell, y // cell, x < ahead[0], y < ahead[1])
        for first, last in stretches
        for (_, _, (x, y)), (_, _, ahead) in pairwise(
            islice(spaced(line.points[first.index : last.index + 1], cell), _MOST_VISITS)
        )
    ]
    return len(set(visits)) < _LEAST_FRESH_SHARE * len(visits)


def _cuts(line: _Line) -> list[int]:
    """The steps that may be leaps: long ones at a sharp turn, and those that their ends lead to."""
    steps = line.steps
    least = max(_LONG_STEPS * line.usual_step, _LEAST_LEAP_SHARE * line.extent)
    long = {n for n, step in enumerate(steps) if step > least}
    corners = {n for step in long for n in (step, step + 1) if line.turn_at(n) > _SHARP}
    cuts = {max(n - 1, n, key=steps.__getitem__) for n in corners}
    if len(cuts) > MAX_LEAPS:
        return []
    if not cuts:
        long = {n for n in long if steps[n] > _PLAIN_LEAP_STEPS * line.usual_step}
    # A leap that skips a stretch runs the way of the road. That stretch's own ends give it away.
    smooth = set(nlargest(MAX_LEAPS, long - cuts, key=steps.__getitem__))
    loose = [_End(0, -1), _End(len(steps), 1), *(end for n in sorted(cuts) for end in _ends_of(n))]
    for end in loose:
        links = [
            (line.gap((end, other)), step)
            for step in smooth
            for other in _ends_of(step)
            if other.index != end.index
            and line.gap((end, other)) < steps[step] / 2
            and line.meet((end, other))
        ]
        if not links:
            continue
        gap, step = min(links)
        partners = ((end, other) for other in loose if other.index != end.index)
        if not any(line.gap(link) <= gap and line.meet(link) for link in partners):
            smooth.remove(step)
            cuts.add(step)
            loose.extend(_ends_of(step))
    return sorted(cuts)


def _stretches_between(line: _Line, cuts: list[int]) -> list[_Link]:
    starts, lasts = [0, *(cut + 1 for cut in cuts)], [*cuts, len(line.steps)]
    return [(_End(a, -1), _End(b, 1)) for a, b in zip(starts, lasts, strict=True)]


def _ends_of(step: int) -> _Link:
    return _End(step, 1), _End(step + 1, -1)


def _chained(line: _Line, stretches: list[_Link]) -> list[_Link]:
    """The stretches in the order of driving, each from the end by which it is entered."""
    far_end = dict(stretches) | {last: first for first, last in stretches}
    groups = UnionFind()
    for stretch in stretches:
        groups.union(*stretch)
    joined: dict[_End, _End] = {}

    def join(links: list[_Link]) -> None:
        for one, other in links:
            if one not in joined and other not in joined and groups[one] != groups[other]:
                joined[one], joined[other] = other, one
                groups.union(one, other)

    def chain_from(end: _End) -> list[_Link]:
        chain = [(end, far_end[end])]
        while following := joined.get(chain[-1][1]):
            chain.append((following, far_end[following]))
        return chain

    def length(chain: list[_Link]) -> float:
        spans = (sorted(end.index for end in stretch) for stretch in chain)
        return sum(length_of(line.points[first : last + 1]) for first, last in spans)

    def loose() -> list[_End]:
        return sorted(end for end in far_end if end not in joined)

    def cost(link: _Link) -> float:
        """An order that the file gives is likelier than one that it does not."""
        is_given = link == _ends_of(link[0].index)
        return line.gap(link) * (1 + line.turn_over(link)) ** 2 / (3 if is_given else 1)

    join(sorted(filter(line.meet, combinations(loose(), 2)), key=cost))
    lap = max(map(chain_from, loose()), key=length)
    if line.meet((lap[-1][1], lap[0][0])) and length(lap) > _LEAST_LAP_SHARE * length(stretches):
        return lap
    join(sorted(combinations(loose(), 2), key=cost))
    return chain_from(loose()[0])


def _is_better(line: _Line, chain: list[_Link], given: list[_Link]) -> bool:
    old, new = _links_of(given), _links_of(chain)
    if old == new:  # the same ring, so only a sprint that starts in its middle is out of order
        gap = chain[-1][1], chain[0][0]
        second = nlargest(2, line.steps)[1]
        return line.turn_over(gap) > _BACKWARDS and line.gap(gap) > _PLAIN_LEAP_STEPS * second
    meeting = sum(map(line.meet, new - old))
    forced = len(new - old) - meeting
    is_shorter = sum(map(line.gap, new - old)) < _SHORTER * sum(map(line.gap, old - new))
    has_leapt = any(
        line.turn_over(link) > _BACKWARDS or line.gap(link) > _PLAIN_LEAP_STEPS * line.usual_step
        for link in old - new
    )
    return is_shorter and has_leapt and meeting > 0 and forced <= 1 + meeting / 2


def _links_of(chain: list[_Link]) -> set[_Link]:
    """With the link from its last end back to its first."""
    ends = ((one[1], other[0]) for one, other in pairwise([*chain, chain[0]]))
    return {(min(link), max(link)) for link in ends}
