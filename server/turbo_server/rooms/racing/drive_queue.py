"""When a seat's drives take effect."""

from typing import Final

from racing_core import TICKS_PER_SECOND

DriveSteps = tuple[int, int, int, int]
"""Throttle, brake, steer and handbrake, in the wire's steps."""

NEUTRAL: Final[DriveSteps] = (0, 0, 0, 0)
NEVER: Final = 1 << 60

_NEUTRAL_AFTER_TICKS: Final = TICKS_PER_SECOND
_SILENT_AFTER_TICKS: Final = TICKS_PER_SECOND * 11 // 4
_ROLLING_START_TICKS: Final = TICKS_PER_SECOND
_SHORTEST_TAP_TICKS: Final = 4
_LONGEST_TAP_TICKS: Final = 12
_MOST_WAITING: Final = 256
_MOST_SEARCHED: Final = 32  # for a tap. Many seats' full queues can fall due on one tick.
_NO_DRIVE: Final[tuple[int, int, DriveSteps]] = (NEVER, 0, NEUTRAL)


class DriveQueue:
    """One seat's drives, each waiting for the tick that it names. A late one acts at once.

    When several fall due together, as after a network stall, only the newest is used, so that old
    steering is not played back. One tap among them is kept, so that a short press is not lost.
    A seat that stops sending goes neutral, and then `silent` until it sends again.
    """

    def __init__(self, now: int = 0) -> None:
        self.wake_tick = now + _NEUTRAL_AFTER_TICKS  # there is nothing to do before this
        self.silent = False
        self.idle = False  # from `mark_idle` until it sends a different drive
        self.changes = 0  # how often it has sent a drive unlike the one before
        self.rolling = False  # from `mark_rolling` until it presses something, or is late to
        self._rolling_until = 0
        self._last_sent = NEUTRAL
        self._current = NEUTRAL
        self._waiting: list[tuple[int, int, DriveSteps]] = []  # due tick, named tick, controls
        # Nearly always just one drive waits. Holding it here, outside the list, allocates nothing.
        self._only = _NO_DRIVE
        self._uses_list = False
        self._held_until = 0
        self._heard_at = now

    def mark_silent(self) -> None:
        """The seat is known to have gone, so a bot can take over without waiting for a timeout."""
        self._waiting.clear()
        self._uses_list = False
        self._only = _NO_DRIVE
        self._heard_at = -_SILENT_AFTER_TICKS
        self.wake_tick = 0

    def mark_idle(self) -> None:
        self.idle = True
        self.wake_tick = 0

    def mark_rolling(self, now: int) -> None:
        """The car is handed over at speed, and must not lose it before a key can go down."""
        self.rolling, self._rolling_until = True, now + _ROLLING_START_TICKS
        self.wake_tick = 0

    def push(self, tick: int, controls: DriveSteps, now: int) -> None:
        if controls != self._last_sent:
            self._last_sent = controls
            self.changes += 1
            self.idle = False
        due = max(max(tick, now), self._held_until)  # mypyc optimises only a two-way max()
        self.wake_tick = min(self.wake_tick, due)
        if self._only[0] != NEVER:
            self._waiting.append(self._only)
            self._only = _NO_DRIVE
        elif not self._uses_list:
            self._only = (due, tick, controls)
            return
        self._uses_list = True
        place = len(self._waiting)
        while place > 0 and self._waiting[place - 1][0] > due:
            place -= 1
        self._waiting.insert(place, (due, tick, controls))
        if len(self._waiting) > _MOST_WAITING:
            del self._waiting[0]

    def take(self, now: int) -> DriveSteps:
        """The controls in force for the step from `now`. Call it when `wake_tick` comes."""
        count = 0
        while self._uses_list and count < len(self._waiting) and self._waiting[count][0] <= now:
            count += 1
        if count:
            due, self._waiting = self._waiting[:count], self._waiting[count:]
            self._current = self._collapse(due[-_MOST_SEARCHED:], now)
            self._uses_list = len(self._waiting) > 0
            self._heard_at = now
        elif self._only[0] <= now:
            self._current, self._only = self._only[2], _NO_DRIVE
            self._heard_at = now
        neutral_at = self._heard_at + _NEUTRAL_AFTER_TICKS
        silent_at = self._heard_at + _SILENT_AFTER_TICKS
        if now >= neutral_at:
            self._current = NEUTRAL
        self.silent = now >= silent_at
        following = max(self._waiting[0][0], self._held_until) if self._uses_list else self._only[0]
        timeout = NEVER if self.silent else silent_at if now >= neutral_at else neutral_at
        self.rolling = self.rolling and self._current == NEUTRAL and now < self._rolling_until
        self.wake_tick = min(following, self._rolling_until if self.rolling else timeout)
        return self._current

    def _collapse(self, due: list[tuple[int, int, DriveSteps]], now: int) -> DriveSteps:
        _, newest_tick, newest = due[-1]
        for index in range(len(due) - 2, -1, -1):
            _, pressed_at, controls = due[index]
            if _is_tap(self._current, controls, newest):
                lasted = due[index + 1][1] - pressed_at
                self._held_until = now + min(max(lasted, _SHORTEST_TAP_TICKS), _LONGEST_TAP_TICKS)
                self._waiting.insert(0, (now, newest_tick, newest))
                return controls
        return newest


def _is_tap(before: DriveSteps, during: DriveSteps, after: DriveSteps) -> bool:
    """Whether some control went further than it was before or after, and came back."""
    return any(
        not min(was, becomes) <= value <= max(was, becomes)
        for was, value, becomes in zip(before, during, after, strict=True)
    )
