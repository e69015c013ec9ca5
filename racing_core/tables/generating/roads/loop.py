"""A road as a belt round pegs: an arc about each peg, and a straight from each to the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from racing_core.maths import TAU, atan2, cos, nearest, sin, wrap_angle


class Peg(NamedTuple):
    """The middle of a bend. Its radius is positive if the road turns right round it."""

    x: float
    y: float
    radius: float


class Pose(NamedTuple):
    """A place and a direction, which is a unit vector."""

    x: float
    y: float
    dx: float
    dy: float

    @staticmethod
    def facing(x: float, y: float, heading: float) -> "Pose":
        return Pose(x, y, cos(heading), sin(heading))

    @property
    def heading(self) -> float:
        return atan2(self.dy, self.dx)

    def point(self, ahead: float, right: float) -> tuple[float, float]:
        return (
            self.x + ahead * self.dx - right * self.dy,
            self.y + ahead * self.dy + right * self.dx,
        )

    def moved(self, ahead: float, right: float = 0.0) -> "Pose":
        return Pose(*self.point(ahead, right), self.dx, self.dy)

    def relative(self, x: float, y: float) -> tuple[float, float]:
        """How far ahead and how far to the right the point is."""
        x, y = x - self.x, y - self.y
        return x * self.dx + y * self.dy, y * self.dx - x * self.dy


@dataclass(frozen=True)
class Straight:
    """The road from one peg to the next."""

    start: float
    length: float
    pose: Pose


@dataclass(frozen=True)
class Bend:
    """The road round one peg. `turn` is in radians, and has the sign of the peg's radius."""

    start: float
    peg: Peg
    entry_heading: float
    turn: float

    @property
    def length(self) -> float:
        return self.turn * self.peg.radius


@dataclass(frozen=True)
class Loop:
    """Straight n leaves peg n, and bend n follows it. Distances count from straight 0."""

    pegs: Sequence[Peg]
    straights: list[Straight]
    bends: list[Bend]
    length: float

    def pose_at(self, along: float) -> Pose:
        """For a distance within one lap either side of the loop's own."""
        along += self.length if along < 0.0 else -self.length if along >= self.length else 0.0
        for straight, bend in zip(self.straights, self.bends, strict=True):
            if along < bend.start:
                return straight.pose.moved(along - straight.start)
            if along < bend.start + bend.length:
                break
        x, y, radius = bend.peg
        heading = bend.entry_heading + (along - bend.start) / radius
        return Pose.facing(x, y, heading).moved(0.0, -radius)

    def samples(self, spacing: float, first: float = 0.0) -> list[tuple[float, Pose]]:
        """Distances about `spacing` apart, once round from `first`, each with its pose."""
        count = nearest(self.length / spacing)
        distances = [first + self.length * n / count for n in range(count)]
        return [(along, self.pose_at(along)) for along in distances]

    def apart(self, one: float, other: float) -> float:
        """The shorter way round between two distances."""
        gap = abs(one - other)
        return min(gap, abs(self.length - gap))


def loop_round(pegs: Sequence[Peg]) -> Loop | None:
    """None if two neighbouring pegs are too close for a belt to pass from one to the other."""
    following = [*pegs[1:], pegs[0]]
    tangents = [found for pair in zip(pegs, following, strict=True) if (found := _tangent(*pair))]
    if len(tangents) < len(pegs):
        return None
    headings = [pose.heading for pose, _ in tangents]
    straights, bends, along = [], [], 0.0
    for n, (pose, length) in enumerate(tangents):
        peg = following[n]
        turn = wrap_angle(headings[(n + 1) % len(pegs)] - headings[n])
        if turn * peg.radius < 0.0:
            turn += TAU if peg.radius > 0.0 else -TAU
        straights.append(Straight(along, length, pose))
        bends.append(Bend(along + length, peg, headings[n], turn))
        along += length + bends[-1].length
    return Loop(pegs, straights, bends, along)


def _tangent(leaving: Peg, meeting: Peg) -> tuple[Pose, float] | None:
    x, y, shift = meeting.x - leaving.x, meeting.y - leaving.y, meeting.radius - leaving.radius
    squared = x * x + y * y
    if squared <= shift * shift + 1.0:
        return None
    length = sqrt(squared - shift * shift)
    dx, dy = (length * x + shift * y) / squared, (length * y - shift * x) / squared
    return Pose(leaving.x, leaving.y, dx, dy).moved(0.0, -leaving.radius), length
