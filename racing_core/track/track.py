"""One road, measured: from a point on the table to a place along the road, and back."""

from math import floor
from typing import Final

from racing_core.maths import atan2, clamp, finite, nearest, norm
from racing_core.picklable import Picklable
from racing_core.setup import Route, SetupError, Stretch
from racing_core.track.samples import Sample, drawn_curve, reversed_nodes
from racing_core.track.spline import perimeter
from racing_core.track.tight_bends import open_bends, tight_places

RUN_OFF: Final = 400.0
"""The road at each end of a sprint, behind the start and past the finish."""

_LONGEST_WALK: Final = 64
_ENDLESS: Final = 1 << 40


class Track(Picklable):
    """Answers in track terms: `along` from the start line, and `lateral` from the middle.

    Any `along` will do: a loop repeats, and an open road gives its nearer end. Lateral and
    curvature are positive on the side that positive steer turns to, which is the right.
    """

    def __init__(self, route: Route, run_off: float = RUN_OFF) -> None:
        closed: bool = not route.open
        shoulder = finite(route.shoulder, "shoulder")
        drawn, wanted_spacing = drawn_curve(route)
        nodes = open_bends(drawn, shoulder, wanted_spacing, closed)
        whole = perimeter(nodes, closed)
        spans = len(nodes) if closed else len(nodes) - 1
        spacing = whole / float(spans)
        lead = 0 if closed else nearest(run_off / spacing)
        if spans - 2 * lead < 2:
            raise SetupError(
                f"centre is {whole:.0f} units long; an open road must be well over "
                f"{2.0 * run_off:.0f}, as {run_off:.0f} at each end are outside its lines"
            )
        nodes = reversed_nodes(nodes, closed) if route.reverse else nodes
        self.closed = closed
        self.reverse: bool = route.reverse
        self.half_width = max([node.half_width for node in nodes])  # at its widest
        self.shoulder = shoulder
        self.verge = finite(route.verge, "verge")
        self.checkpoints: int = route.checkpoints
        self.length = whole if closed else float(spans - 2 * lead) * spacing
        self.spacing = spacing
        self.samples = [Sample(nodes, index, closed) for index in range(len(nodes))]
        self.opened = tuple(tight_places(drawn, shoulder, closed))
        self.lead = lead  # samples behind the line
        self._first = -_ENDLESS if closed else -lead
        self._last = _ENDLESS if closed else spans - 1 - lead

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
        laps = floor(along / self.length) if self.closed else 0
        return along - self.length * float(laps), lateral

    def half_width_at(self, along: float) -> float:
        return self.sample(self.index_at(finite(along, "along"))).half_width

    def indexes(self, stretch: Stretch, key: str) -> list[int]:
        """The samples of a stretch as its author placed it, in the order they are driven."""
        start: float = stretch.start
        end: float = stretch.end
        if start >= self.length or start == end or (end < start and not self.closed):
            raise SetupError(
                f"{key} runs from {start:g} to {end:g}; it must start before {self.length:.0f}, "
                f"where the road ends, and {'end elsewhere' if self.closed else 'end after that'}"
            )
        end = min(end, self.length) + (self.length if end < start else 0.0)
        if self.reverse:
            start, end = self.length - end, self.length - start
        first = nearest(start / self.spacing)
        return list(range(first, max(nearest(end / self.spacing), first + 1)))

    # The step uses the methods below, which trust their arguments.

    def index_at(self, along: float) -> int:
        return floor(along / self.spacing)

    def sample(self, index: int) -> Sample:
        return self.samples[self.slot(index)]

    def slot(self, index: int) -> int:
        """Where a sample is in `samples`, or in any list that runs beside it."""
        if self.closed:
            return index % len(self.samples)
        return min(max(index + self.lead, 0), len(self.samples) - 1)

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
        index = min(max(self.index_at(near), self._first), self._last)
        here = self.sample(index)
        following = self.sample(index + 1)
        for _ in range(_LONGEST_WALK):
            if here.ahead(x, y) < 0.0 and index > self._first:
                index -= 1
                following = here
                here = self.sample(index)
            elif following.ahead(x, y) >= 0.0 and index < self._last:
                index += 1
                here = following
                following = self.sample(index + 1)
            else:
                break
        past = here.ahead(x, y)
        span = past - following.ahead(x, y)
        t = clamp(past / span, 0.0, 1.0) if span > 0.0 else 0.0
        aside = here.aside(x, y)
        lateral = aside + (following.aside(x, y) - aside) * t
        if index == self._first or index == self._last:
            # Past the end of a road is off it, like being beside it.
            beyond = max(-past, past - span, 0.0)
            lateral += beyond if lateral >= 0.0 else -beyond
        return (float(index) + t) * self.spacing, lateral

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
        closest, least = 0, norm(self.samples[0].x - x, self.samples[0].y - y)
        for index, sample in enumerate(self.samples):
            gap = norm(sample.x - x, sample.y - y)
            if gap < least:
                closest, least = index, gap
        return float(closest - self.lead) * self.spacing
