"""Turns a road to lie square on a table, and cuts the table to fit it."""

from typing import NamedTuple

from racing_core.maths import nearest
from racing_core.tables.generating.chance import Chance
from racing_core.tables.generating.roads.loop import Loop, Peg, Pose, loop_round

_MARGINS = (330.0, 430.0)  # from the road's centre to the table's edge


class Framed(NamedTuple):
    """A road on a table whose top left corner is (0, 0)."""

    loop: Loop
    width: int
    height: int


def framed(loop: Loop, chance: Chance) -> Framed:
    """On the smallest table that has a straight along one edge. It is wider than it is deep."""
    points = [pose for _, pose in loop.samples(60.0)]

    def box(axes: Pose) -> tuple[float, float, float, float]:
        xs, ys = zip(*(axes.relative(each.x, each.y) for each in points), strict=True)
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    axes = min((each.pose for each in loop.straights), key=lambda at: box(at)[2] * box(at)[3])
    if box(axes)[2] < box(axes)[3]:
        axes = Pose(axes.x, axes.y, -axes.dy, axes.dx)
    if chance.happens(0.5):
        axes = Pose(axes.x, axes.y, -axes.dx, -axes.dy)
    x, y, width, height = box(axes)
    left, top, right, bottom = (chance.between(*_MARGINS) for _ in range(4))
    corner = axes.moved(x - left, y - top)
    moved = loop_round([Peg(*corner.relative(peg.x, peg.y), peg.radius) for peg in loop.pegs])
    assert moved, "turning a loop does not change it"
    return Framed(moved, _tens(left + width + right), _tens(top + height + bottom))


def _tens(length: float) -> int:
    return 10 * nearest(length / 10.0)
