"""A closed curve through the author's points, cut into equal lengths."""

from math import sqrt
from typing import Final

from racing_core.maths import nearest, norm

FEWEST_NODES: Final = 16


class Node:
    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y


def gap(a: Node, b: Node) -> float:
    return norm(b.x - a.x, b.y - a.y)


def perimeter(nodes: list[Node]) -> float:
    total = 0.0
    for index in range(len(nodes)):
        total += gap(nodes[index - 1], nodes[index])
    return total


def distinct(nodes: list[Node], closest: float) -> list[Node]:
    """The loop without points that repeat their neighbour, a repeated first point among them."""
    kept = [nodes[0]]
    for node in nodes:
        if gap(kept[-1], node) > closest:
            kept.append(node)
    while len(kept) > 1 and gap(kept[-1], kept[0]) <= closest:
        kept.pop()
    return kept


def resample(nodes: list[Node], spacing: float) -> list[Node]:
    """Points on the curve, about `spacing` apart, the first being the loop's first.

    Lengths are measured along the chords, so the spacing is even once the input is dense.
    """
    total = perimeter(nodes)
    count = max(FEWEST_NODES, nearest(total / spacing))
    step = total / float(count)
    points: list[Node] = []
    passed = 0.0
    for index in range(len(nodes)):
        start = nodes[index]
        end = nodes[(index + 1) % len(nodes)]
        after = nodes[(index + 2) % len(nodes)]
        chord = gap(start, end)
        while len(points) < count and float(len(points)) * step < passed + chord:
            share = (float(len(points)) * step - passed) / chord
            points.append(_between(nodes[index - 1], start, end, after, share))
        passed += chord
    return points


def _between(before: Node, start: Node, end: Node, after: Node, t: float) -> Node:
    """Centripetal Catmull-Rom, which makes no loop or cusp where points are unevenly spread."""
    lead_in = _knot(before, start)
    span = _knot(start, end)
    lead_out = _knot(end, after)
    return Node(
        _cubic(before.x, start.x, end.x, after.x, lead_in, span, lead_out, t),
        _cubic(before.y, start.y, end.y, after.y, lead_in, span, lead_out, t),
    )


def _knot(a: Node, b: Node) -> float:
    return max(sqrt(gap(a, b)), 1e-6)


def _cubic(
    a: float, b: float, c: float, d: float, ab: float, bc: float, cd: float, t: float
) -> float:
    rise = c - b
    leaving = bc * ((b - a) / ab - (c - a) / (ab + bc)) + rise
    arriving = bc * ((d - c) / cd - (d - b) / (bc + cd)) + rise
    square = 3.0 * rise - 2.0 * leaving - arriving
    cube = leaving + arriving - 2.0 * rise
    return b + t * (leaving + t * (square + t * cube))
