"""Notices a bot that is getting nowhere, whatever the cause."""

from typing import Final

from racing_core.encoding.state_visitor import StateVisitor
from racing_core.maths import LARGEST

_MOST_DECISIONS: Final = 100  # a little over three seconds, which allows one try at backing out
_LEAST_GAIN: Final = 40.0


class StallWatch:
    """Counts decisions since the car was last clearly further on than it had ever been."""

    def __init__(self, top_speed: float) -> None:
        self._least_gain = min(_LEAST_GAIN, 0.1 * top_speed)
        self._furthest = -LARGEST
        self._decisions = 0

    def reset(self) -> None:
        self._furthest, self._decisions = -LARGEST, 0

    def has_stalled(self, distance: float) -> bool:
        """Call at each decision."""
        if distance > self._furthest + self._least_gain:
            self._furthest, self._decisions = distance, 0
        self._decisions += 1
        return self._decisions > _MOST_DECISIONS

    def visit_state(self, visitor: StateVisitor) -> None:
        if visitor.has("furthest"):
            self._furthest = visitor.real("furthest", self._furthest)
            self._decisions = visitor.whole("stalled_for", self._decisions)
