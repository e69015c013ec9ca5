"""A route, measured."""

from functools import lru_cache
from math import floor
from typing import Final

from racing_core.maths import atan2, clamp, finite, norm
from racing_core.setup import Route, SetupError
from racing_core.track.bends import curvature_at, open_bends, tight_places
from racing_core.track.spline import Node, distinct, perimeter, resample

MAX_SAMPLES: Final = 40_000
_SAMPLES_PER_RADIUS: Final = 10.0
_LONGEST_WALK: Final = 64


class Sample:
    """A point of the centreline, its direction as a unit vector, and its curvature."""

    def __init__(self, x: float, y: float, dx: float, dy: float, curvature: float) -> None:
        self.x = x
        self.y = y
        self.dx = dx
        self.dy = dy
        self.curvature = curvature

    def ahead(self, x: float, y: float) -> float:
        return (x - self.x) * self.dx + (y - self.y) * self.dy

    def aside(self, x: float, y: float) -> float:
        return (y - self.y) * self.dx - (x - self.x) * self.dy


class Track:
    """Answers in track terms: `along` from the start line, and `lateral` from the middle.

    Any `along` will do, as the loop repeats. Lateral and curvature are positive on the side that
    positive steer turns to.
    """

    def __init__(self, route: Route) -> None:
        half_width = finite(route.half_width, "half_width")
        shoulder = finite(route.shoulder, "shoulder")
        radius = half_width + shoulder
        drawn = _smooth(route, radius / _SAMPLES_PER_RADIUS)
        nodes = open_bends(drawn, radius, radius / _SAMPLES_PER_RADIUS)
        length = perimeter(nodes)
        self.half_width = half_width
        self.shoulder = shoulder
        self.checkpoints: int = route.checkpoints
        self.length = length
        self.spacing = length / float(len(nodes))
        self.samples = [_sample(nodes, index) for index in range(len(nodes))]
        self.opened = tuple(tight_places(drawn, radius))

    @property
    def centre(self) -> list[tuple[float, float]]:
        """The resampled centreline, `spacing` apart."""
        return [(sample.x, sample.y) for sample in self.samples]

    def point(self, along: float, lateral: float = 0.0) -> tuple[float, float]:
        return self.point_at(finite(along, "along"), finite(lateral, "lateral"))

    def heading(self, along: float) -> float:
        dx, dy = self._direction(finite(along, "along"))
        return atan2(dy, dx)

    def curvature(self, along: float) -> float:
        """One over the bend's radius."""
        here, following, t = self._segment(finite(along, "along"))
        return here.curvature + (following.curvature - here.curvature) * t

    def sharpest_bend(self, along: float, within: float) -> float:
        """The curvature of the tightest place in the next `within` units."""
        first = self.index_at(finite(along, "along"))
        count = floor(clamp(finite(within, "within"), 0.0, self.length) / self.spacing) + 1
        sharpest = 0.0
        for index in range(first, first + count):
            curvature = self.sample(index).curvature
            if abs(curvature) > abs(sharpest):
                sharpest = curvature
        return sharpest

    def locate(self, x: float, y: float, near: float | None = None) -> tuple[float, float]:
        """A point's `along`, from 0 to `length`, and its `lateral`.

        Give `near`, the last known place, to follow something that moves. Without it the whole
        loop is searched, and the answer jumps where the road crosses or passes itself.
        """
        x = finite(x, "x")
        y = finite(y, "y")
        start = self._closest(x, y) if near is None else finite(near, "near")
        along, lateral = self.follow(x, y, start)
        return along - self.length * float(floor(along / self.length)), lateral

    # The step uses the methods below, which trust their arguments.

    def index_at(self, along: float) -> int:
        return floor(along / self.spacing)

    def sample(self, index: int) -> Sample:
        return self.samples[index % len(self.samples)]

    def point_at(self, along: float, lateral: float) -> tuple[float, float]:
        here, following, t = self._segment(along)
        dx, dy = self._direction(along)
        return (
            here.x + (following.x - here.x) * t - dy * lateral,
            here.y + (following.y - here.y) * t + dx * lateral,
        )

    def follow(self, x: float, y: float, near: float) -> tuple[float, float]:
        """Like `locate`, but `along` counts on past the line, and back below zero.

        Walks from `near` to the two samples whose cross lines enclose the point.
        """
        index = self.index_at(near)
        here = self.sample(index)
        following = self.sample(index + 1)
        for _ in range(_LONGEST_WALK):
            if here.ahead(x, y) < 0.0:
                index -= 1
                following = here
                here = self.sample(index)
            elif following.ahead(x, y) >= 0.0:
                index += 1
                here = following
                following = self.sample(index + 1)
            else:
                break
        past = here.ahead(x, y)
        span = past - following.ahead(x, y)
        t = clamp(past / span, 0.0, 1.0) if span > 0.0 else 0.0
        aside = here.aside(x, y)
        return (float(index) + t) * self.spacing, aside + (following.aside(x, y) - aside) * t

    def _segment(self, along: float) -> tuple[Sample, Sample, float]:
        index = self.index_at(along)
        return self.sample(index), self.sample(index + 1), along / self.spacing - float(index)

    def _direction(self, along: float) -> tuple[float, float]:
        here, following, t = self._segment(along)
        dx = here.dx + (following.dx - here.dx) * t
        dy = here.dy + (following.dy - here.dy) * t
        size = norm(dx, dy)
        return dx / size, dy / size

    def _closest(self, x: float, y: float) -> float:
        gaps = [norm(sample.x - x, sample.y - y) for sample in self.samples]
        return float(gaps.index(min(gaps))) * self.spacing


@lru_cache(maxsize=64)
def track_of(route: Route) -> Track:
    """A track never changes, so every race on a route shares one."""
    return Track(route)


def _smooth(route: Route, spacing: float) -> list[Node]:
    points = [Node(finite(x, "centre"), finite(y, "centre")) for x, y in route.centre]
    nodes = distinct(points, 0.001)
    if len(nodes) < 3:
        raise SetupError(f"centre has {len(nodes)} different points; it must have at least 3")
    length = perimeter(nodes)
    if length > spacing * float(MAX_SAMPLES):
        raise SetupError(
            f"centre is {length:.0f} units round; a road this narrow can be at most "
            f"{spacing * float(MAX_SAMPLES):.0f}, so shorten it or raise half_width"
        )
    return resample(resample(nodes, 0.25 * spacing), spacing)


def _sample(nodes: list[Node], index: int) -> Sample:
    before = nodes[index - 1]
    after = nodes[(index + 1) % len(nodes)]
    dx = after.x - before.x
    dy = after.y - before.y
    size = norm(dx, dy)
    return Sample(nodes[index].x, nodes[index].y, dx / size, dy / size, curvature_at(nodes, index))
