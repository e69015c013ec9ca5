"""Where on the road a lap gained on a ghost, and where it lost."""

from itertools import pairwise

from racing_core import Ghost
from racing_core.track.track import Track
from turbo_protocol.trials import Stretch

STRETCHES = 32

_SPANS_PER_STRETCH = 8


class LapTrace:
    """Notes when one lap first passed each of some evenly spaced marks.

    It is compared with a ghost only at the end, as the driver may choose another on the way.
    """

    def __init__(self, track: Track) -> None:
        self._track = track
        self._passes: list[tuple[float, float]] = []  # lap time, and distance from the line
        self._next_mark = track.length / STRETCHES

    def follow(self, time: float, along: float) -> None:
        while along >= self._next_mark and len(self._passes) < STRETCHES - 1:
            self._passes.append((time, along))
            self._next_mark += self._track.length / STRETCHES

    def stretches(self, lap_time: float, ghost: Ghost) -> list[Stretch]:
        """What they gain adds up to the difference between the two laps' times."""
        leads = [0.0, *(ghost.time_at(along) - time for time, along in self._passes)]
        leads += [ghost.lap_time - lap_time] * (STRETCHES + 1 - len(leads))
        return [
            Stretch(points=self._points(index), gained=round(after - before, 4))
            for index, (before, after) in enumerate(pairwise(leads))
        ]

    def _points(self, index: int) -> list[tuple[float, float]]:
        span, first = (
            self._track.length / STRETCHES / _SPANS_PER_STRETCH,
            index * _SPANS_PER_STRETCH,
        )
        points = (self._track.point((first + n) * span) for n in range(_SPANS_PER_STRETCH + 1))
        return [(round(x, 1), round(y, 1)) for x, y in points]
