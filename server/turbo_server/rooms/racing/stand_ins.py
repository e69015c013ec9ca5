"""A stand-in is a bot that drives a person's car. These decide when, and count for how long."""

from racing_core import TICKS_PER_SECOND
from racing_core.maths import to_ticks
from racing_core.race.racer import Racer

_STANDING_TICKS = 10 * TICKS_PER_SECOND
_HELD_PEDAL_TICKS = 30 * TICKS_PER_SECOND  # as with automatic throttle, or a book on the keys


class IdleWatch:
    """Notices when a seat keeps sending one and the same drive."""

    def __init__(self) -> None:
        self._changes = 0
        self._looked_at = 0
        self._unchanged_ticks = 0

    def has_changed(self, changes: int) -> bool:
        """Given how often the seat's drive has changed so far, whether it has since last time."""
        changed, self._changes = changes != self._changes, changes
        if changed:
            self._unchanged_ticks = 0
        return changed

    def is_idle(self, racer: Racer, racing_ticks: int) -> bool:
        """Time in which the car could not be driven does not count."""
        if not (racer.finished or racer.parked()):
            self._unchanged_ticks += min(racing_ticks - self._looked_at, 2 * TICKS_PER_SECOND)
        self._looked_at = racing_ticks
        most = _HELD_PEDAL_TICKS if racer.controls.throttle > 0.0 else _STANDING_TICKS
        return self._unchanged_ticks > most


class StandInTime:
    """For how many of the race's ticks a bot has had one car."""

    def __init__(self, ticks: int = 0, since: int | None = None) -> None:
        self.ticks = ticks  # of the spells that have ended
        self.since = since

    def switch(self, on: bool, racer: Racer, racing_ticks: int) -> None:
        now = _ticks_raced(racer, racing_ticks)
        self.ticks, self.since = self._until(now), now if on else None

    def share(self, racer: Racer, racing_ticks: int) -> float:
        """To three places."""
        raced = _ticks_raced(racer, racing_ticks)
        return round(min(self._until(raced) / max(raced, 1), 1.0), 3)

    def _until(self, tick: int) -> int:
        return self.ticks + (0 if self.since is None else max(tick - self.since, 0))


def _ticks_raced(racer: Racer, racing_ticks: int) -> int:
    finish_time = racer.finish_time()
    return racing_ticks if finish_time is None else to_ticks(finish_time)
