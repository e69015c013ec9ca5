"""Grows a road: a plain outline is reshaped again and again, keeping each change that is sound."""

from collections.abc import Callable
from math import sqrt

from racing_core.tables.generating.chance import Chance
from racing_core.tables.generating.roads.loop import Loop, Peg, loop_round
from racing_core.tables.generating.roads.rules import (
    Brief,
    character_of,
    is_sound,
    long_straights,
    winds_enough,
)

_SHORTEST_LAP = 10_000.0
_MOST_CHANGES = 6
_TRIES_OF_A_CHANGE = 25

Change = Callable[[Loop, Brief, Chance], list[Peg]]


def draw_brief(aspects: tuple[float, float], chance: Chance) -> Brief:
    area, aspect = chance.between(6.8e6, 10e6), chance.between(*aspects)
    return Brief(
        width=sqrt(area * aspect),
        height=sqrt(area / aspect),
        half_width=chance.pick((110, 120, 135, 135)),
        may_cross=chance.happens(0.2),
    )


def grow_road(brief: Brief, chance: Chance) -> Loop | None:
    """None if this try came out too plain."""
    loop = loop_round(_outline(brief, chance))
    if loop is None or not is_sound(loop, brief):
        return None
    wanted = chance.between(_SHORTEST_LAP, 13_500.0)
    if brief.may_cross:
        loop = _changed(loop, _curl, brief, chance)
    for _ in range(chance.whole(1, 2)):
        loop = _changed(loop, chance.pick((_sweeper, _fold, _fold, _cut, _shift)), brief, chance)
    for _ in range(_MOST_CHANGES):
        if loop.length < wanted or not winds_enough(loop):
            loop = _changed(
                loop, chance.pick((_inlet, _inlet, _inlet, _fold, _shift)), brief, chance
            )
    for change, share in ((_sweeper, 1.0), (_chicane, 0.7), (_shift, 0.3)):
        if chance.happens(share):
            loop = _changed(loop, change, brief, chance)
    good = loop.length >= _SHORTEST_LAP and winds_enough(loop) and character_of(loop).is_enough
    return loop if good else None


def _changed(loop: Loop, change: Change, brief: Brief, chance: Chance) -> Loop:
    for _ in range(_TRIES_OF_A_CHANGE):
        changed = loop_round(change(loop, brief, chance))
        if changed and long_straights(changed) >= 2 and is_sound(changed, brief):
            return changed
    return loop


def _outline(brief: Brief, chance: Chance) -> list[Peg]:
    """A peg in each corner of the box, some slid along a side. Twisted, it is a figure of eight."""
    twisted = brief.may_cross and chance.happens(0.5)
    pegs = []
    for right, low in ((False, False), (True, False), (True, True), (False, True)):
        radius = chance.between(480.0, 720.0) if chance.happens(0.25) else _radius(brief, chance)
        x = y = radius
        if chance.happens(0.25):
            x += chance.between(0.15, 0.45) * brief.width
        elif chance.happens(0.25):
            y += chance.between(0.15, 0.4) * brief.height
        x, y = brief.width - x if right else x, brief.height - y if low else y
        pegs.append(Peg(x, y, -radius if twisted and right else radius))
    if twisted:
        pegs[1], pegs[2] = pegs[2], pegs[1]
    if chance.happens(0.5):
        return [Peg(x, y, -radius) for x, y, radius in reversed(pegs)]
    return pegs


def _radius(brief: Brief, chance: Chance) -> float:
    return brief.tightest + chance.between(5.0, 130.0)


def _with(loop: Loop, bend: int, pegs: list[Peg]) -> list[Peg]:
    """The loop's pegs, with these in place of that bend's."""
    own = [each.peg for each in loop.bends]
    return [*own[:bend], *pegs, *own[bend + 1 :]]


def _some_straight(loop: Loop, chance: Chance) -> int:
    """The longer of two, since a long one has more room for a change."""
    both = [chance.whole(0, len(loop.straights) - 1) for _ in range(2)]
    return max(both, key=lambda n: loop.straights[n].length)


def _inlet(loop: Loop, brief: Brief, chance: Chance) -> list[Peg]:
    """A straight turns aside, goes round a hairpin or a wide bay, and comes back."""
    n = _some_straight(loop, chance)
    pose, length = loop.straights[n].pose, loop.straights[n].length
    # There is more often room toward the middle of the box.
    inward = 1.0 if pose.relative(0.5 * brief.width, 0.5 * brief.height)[1] > 0.0 else -1.0
    side = inward if chance.happens(0.85) else -inward
    tip = chance.between(400.0, 600.0) if chance.happens(0.2) else _radius(brief, chance)
    middle, depth = chance.between(0.1, 0.9) * length, chance.between(250.0, 1500.0)
    lean = 0.0 if chance.happens(0.55) else chance.between(-0.7, 0.7) * depth
    bay = chance.between(150.0, 450.0) if chance.happens(0.25) else 0.0
    pegs = [
        Peg(*pose.point(middle + lean + ahead, side * depth), -side * tip)
        for ahead in ((-bay, bay) if bay else (0.0,))
    ]
    for end in (-1.0, 1.0):
        radius = _radius(brief, chance)
        ahead = middle + end * (tip + bay + radius) * (1.15 if lean else 1.0)
        # With no room for a mouth of its own, the inlet wraps round the bend that is there.
        if 0.0 < ahead < length:
            mouth = Peg(*pose.point(ahead, side * radius), side * radius)
            pegs.insert(0 if end < 0.0 else len(pegs), mouth)
    return _with(loop, n, [*pegs, loop.bends[n].peg])


def _chicane(loop: Loop, brief: Brief, chance: Chance) -> list[Peg]:
    n, side = _some_straight(loop, chance), chance.sign()
    straight, radius = loop.straights[n], brief.tightest + 5.0
    offset = brief.half_width * chance.between(1.3, 1.8)
    reach = sqrt(offset * (4.0 * radius - offset)) + 8.0  # where the three circles nearly touch
    if straight.length < 2.0 * reach + 200.0:
        return list(loop.pegs)
    middle = straight.pose.moved(chance.between(reach + 100.0, straight.length - reach - 100.0))
    pegs = [
        Peg(*middle.point(-reach, side * radius), side * radius),
        Peg(*middle.point(0.0, side * (offset - radius)), -side * radius),
        Peg(*middle.point(reach, side * radius), side * radius),
    ]
    return _with(loop, n, [*pegs, loop.bends[n].peg])


class _Corner:
    """One bend, chosen at random, with the straights that lead into and out of it."""

    def __init__(self, loop: Loop, chance: Chance) -> None:
        self.number = chance.whole(0, len(loop.bends) - 1)
        self.bend = loop.bends[self.number]
        self.before = loop.straights[self.number]
        self.after = loop.straights[(self.number + 1) % len(loop.straights)]
        self.way = 1.0 if self.bend.turn > 0.0 else -1.0
        self.radius = abs(self.bend.peg.radius)

    def peg(self, back: float, on: float, radius: float) -> Peg:
        """Moved back along the way in, and on along the way out. A minus radius turns against."""
        into, out, own = self.before.pose, self.after.pose, self.bend.peg
        x, y = own.x - back * into.dx + on * out.dx, own.y - back * into.dy + on * out.dy
        return Peg(x, y, self.way * radius)

    def slide_for(self, radius: float) -> float:
        """How far back and on a peg of that radius must go to touch both straights."""
        into, out = self.before.pose, self.after.pose
        return (radius - self.radius) / max(self.way * (into.dx * out.dy - into.dy * out.dx), 0.1)


def _sweeper(loop: Loop, brief: Brief, chance: Chance) -> list[Peg]:
    corner, radius = _Corner(loop, chance), chance.pick((520.0, 600.0, 700.0, 850.0, 1100.0))
    slide = corner.slide_for(radius)
    return _with(loop, corner.number, [corner.peg(slide, slide, radius)])


def _cut(loop: Loop, brief: Brief, chance: Chance) -> list[Peg]:
    """A corner becomes a diagonal."""
    corner = _Corner(loop, chance)
    back, on = (chance.between(0.3, 0.7) * each.length for each in (corner.before, corner.after))
    pegs = [corner.peg(back, 0.0, corner.radius), corner.peg(0.0, on, corner.radius)]
    return _with(loop, corner.number, pegs)


def _fold(loop: Loop, brief: Brief, chance: Chance) -> list[Peg]:
    """A corner is folded inward, which makes an L of a box."""
    corner, radius = _Corner(loop, chance), _radius(brief, chance) * chance.pick((1.0, 1.0, 1.8))
    back, on = (chance.between(0.35, 1.0) * each.length for each in (corner.before, corner.after))
    both = corner.radius + radius
    pegs = [
        corner.peg(back, 0.0, corner.radius),
        corner.peg(back - both, on - both, -radius),
        corner.peg(0.0, on, corner.radius),
    ]
    return _with(loop, corner.number, pegs)


def _curl(loop: Loop, brief: Brief, chance: Chance) -> list[Peg]:
    """A corner is taken the long way round, so that the road crosses itself."""
    corner, radius = _Corner(loop, chance), chance.between(330.0, 480.0)
    slide = corner.slide_for(radius)
    return _with(loop, corner.number, [corner.peg(slide, slide, -radius)])


def _shift(loop: Loop, brief: Brief, chance: Chance) -> list[Peg]:
    """A bend slides along one of its straights, which tilts the other."""
    corner, by = _Corner(loop, chance), chance.sign() * chance.between(250.0, 900.0)
    back, on = (by, 0.0) if chance.happens(0.5) else (0.0, by)
    return _with(loop, corner.number, [corner.peg(back, on, corner.radius)])
