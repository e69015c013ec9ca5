"""Works out which ticks are due, runs them for every room, and measures how late they are."""

import logging
from bisect import bisect_left
from collections.abc import Callable
from math import floor
from typing import Final

from racing_core import TICKS_PER_SECOND
from turbo_server.node.health import NodeHealth
from turbo_server.node.ticker import Ticker

MOST_CATCH_UP_TICKS: Final = 12
LATENESS_BOUNDS_MS: Final = (0.5, 1, 1.5, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 25, 50, 100, 250, 1000)

_TICK_SECONDS: Final = 1 / TICKS_PER_SECOND
_COARSEST_TIMER_SECONDS: Final = 1 / 64  # Windows may round each wait up by this much
_BUSY_SHARE: Final = 0.5  # of a second, spent in ticks

log = logging.getLogger(__name__)


class Scheduler:
    """Ticks fall on absolute deadlines, so a late or early timer never adds up to drift."""

    def __init__(self, ticker: Ticker, health: NodeHealth, clock: Callable[[], float]) -> None:
        self._ticker = ticker
        self._health = health
        self._clock = clock
        self._began = clock()
        self._late_ticks_this_second = 0
        self._very_late_ticks_this_second = 0  # later than a coarse timer can explain
        self._work_seconds_this_second = 0.0
        self._last_second_was_late = False
        self.ticks = 0
        self.dropped_ticks = 0
        self.lateness_counts = [0] * (len(LATENESS_BOUNDS_MS) + 1)  # up to each bound, and past all
        self.lateness_seconds = 0.0  # of every tick together

    def start(self) -> None:
        """Count ticks from now, so that the server's own start-up is not taken for a stall."""
        self._began = self._clock()

    def run_due(self) -> float:
        """Run the ticks that are owed, and return the seconds until the next."""
        passed = self.ticks + self.dropped_ticks
        woke = self._clock() - self._began
        owed = floor(woke * TICKS_PER_SECOND) - passed
        if owed > 0:
            self._tick(owed)
            done = self._clock() - self._began
            self._work_seconds_this_second += done - woke
            lateness = done - (passed + 1) * _TICK_SECONDS
            self._count_lateness(lateness, min(owed, MOST_CATCH_UP_TICKS))
            if lateness > _TICK_SECONDS:
                self._late_ticks_this_second += owed  # dropped ticks are the latest of all
                if lateness > _TICK_SECONDS + _COARSEST_TIMER_SECONDS:
                    self._very_late_ticks_this_second += owed
            passed += owed
            if passed % TICKS_PER_SECOND < owed:
                self._end_second()
        return self.until_next()

    def until_next(self) -> float:
        return self._until(self.ticks + self.dropped_ticks + 1)

    def _until(self, tick: int) -> float:
        return self._began + tick * _TICK_SECONDS - self._clock()

    def _tick(self, owed: int) -> None:
        # After a stall the races lose the time; racing to make it up would be unplayable.
        steps = min(owed, MOST_CATCH_UP_TICKS)
        self.ticks += steps
        if dropped := owed - steps:
            self.dropped_ticks += dropped
            log.warning("stalled, and dropped %d ticks", dropped, extra={"dropped_ticks": dropped})
            self._ticker.note_lost_ticks(dropped)
        self._ticker.advance(steps)

    def _count_lateness(self, first_seconds: float, ticks: int) -> None:
        """Each tick that a stall held up counts, or a percentile would hide a long one."""
        for n in range(ticks):
            seconds = first_seconds - n * _TICK_SECONDS
            self.lateness_counts[bisect_left(LATENESS_BOUNDS_MS, seconds * 1000)] += 1
            self.lateness_seconds += seconds

    def _end_second(self) -> None:
        """Neither one stall nor a coarse timer, which makes every tick a little late, is strain."""
        busy = self._work_seconds_this_second > _BUSY_SHARE
        late = self._late_ticks_this_second if busy else self._very_late_ticks_this_second
        was_late, self._last_second_was_late = (
            self._last_second_was_late,
            late > TICKS_PER_SECOND // 2,
        )
        self._health.strained = was_late and self._last_second_was_late
        self._health.running_late = self._late_ticks_this_second > TICKS_PER_SECOND // 10
        self._late_ticks_this_second = self._very_late_ticks_this_second = 0
        self._work_seconds_this_second = 0.0
        self._ticker.sweep()
