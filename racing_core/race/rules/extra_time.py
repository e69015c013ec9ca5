"""The time that a patient finish clock adds for people who are still on their way."""

from typing import Final

from racing_core.encoding.state_visitor import StateVisitor
from racing_core.race.racer import Racer

_STEP_SECONDS: Final = 15.0
_MOST_SECONDS: Final = 60.0
_NOTICE_SECONDS: Final = 5.0  # time is added this long before the end, so nobody gives up
_WATCHED_SECONDS: Final = 10.0  # before that, in which a person must have made progress
_LEAST_GAIN: Final = 400.0  # ten car lengths


class ExtraTime:
    """Adds time in steps, while anyone drives their own car on and could yet get it home."""

    def __init__(self, people: list[Racer], race_length: float) -> None:
        self.seconds = 0.0
        self.people = people
        self._race_length = race_length
        self._gains = [0.0 for _ in people]  # by their own driving, while they were watched
        self._refused = False

    def reset(self) -> None:
        self.seconds = 0.0
        self._gains = [0.0 for _ in self.people]
        self._refused = False

    def update(self, seconds_left: float) -> bool:
        """Call after each step while the finish clock runs. True if it has added time."""
        if self._refused or seconds_left > _NOTICE_SECONDS + _WATCHED_SECONDS:
            return False
        for index, racer in enumerate(self.people):
            if racer.carried_ticks == 0 and not racer.wheel_time.stand_in_is_on:
                self._gains[index] += racer.progress.distance - racer.previous_distance
        if seconds_left > _NOTICE_SECONDS:
            return False
        self._refused = self.seconds >= _MOST_SECONDS or not self._is_anyone_coming(seconds_left)
        if self._refused:
            return False
        self.seconds += _STEP_SECONDS
        self._gains = [0.0 for _ in self.people]
        return True

    def visit_state(self, visitor: StateVisitor) -> None:
        self.seconds = visitor.real("seconds", self.seconds)
        self._gains = visitor.reals("gains", self._gains)
        self._refused = visitor.flag("refused", self._refused)

    def _is_anyone_coming(self, seconds_left: float) -> bool:
        most_left = seconds_left + _MOST_SECONDS - self.seconds
        for index, racer in enumerate(self.people):
            to_go = self._race_length - racer.progress.distance
            in_reach = to_go < racer.car.top_speed * most_left
            if in_reach and self._gains[index] >= _LEAST_GAIN and not (racer.finished or racer.out):
                return True
        return False
