"""The wait before a race goes on from its middle. It is not stepped, so its clock stands still."""

from racing_core import TICKS_PER_SECOND
from turbo_protocol.outbound import Pause
from turbo_server.rooms.people.roster import Member

LONGEST_WAIT_TICKS = TICKS_PER_SECOND * 5 // 2
COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND


class ResumePause:
    """Waits a little for the drivers to reconnect, and then counts down from three."""

    def __init__(self, awaited: list[Member]) -> None:
        self.awaited = awaited
        self.follows_restore = True  # if so, no drive counts until it is over
        self._wait_ticks = LONGEST_WAIT_TICKS
        self._countdown_ticks = COUNTDOWN_TICKS

    @classmethod
    def before_takeover(cls) -> "ResumePause":
        """The countdown alone."""
        pause = cls([])
        pause.follows_restore, pause._wait_ticks = False, 0
        return pause

    @property
    def over(self) -> bool:
        return self._countdown_ticks <= 0

    def notice(self) -> Pause:
        return Pause(
            seconds=None if self._wait_ticks > 0 else self._countdown_ticks / TICKS_PER_SECOND
        )

    def pass_time(self, ticks: int) -> bool:
        """True if the countdown has just begun."""
        if self._wait_ticks <= 0:
            self._countdown_ticks -= ticks
            return False
        everyone_back = all(member.connected for member in self.awaited)
        self._wait_ticks = 0 if everyone_back else self._wait_ticks - ticks
        return self._wait_ticks <= 0
