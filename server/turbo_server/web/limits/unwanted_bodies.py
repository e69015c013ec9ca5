"""Paces the reading of bodies whose requests have been refused.

Such a body is read and thrown away, because a browser shows the refusal only once it has sent all
of it. At full speed, one visitor could keep the server busy with nothing else.
"""

from collections.abc import Callable
from math import inf

from turbo_server.token_bucket import TokenBucket

UNPACED_BYTES = 1024 * 1024  # of each body, so that an ordinary request never waits

_BYTES_PER_SECOND = 4 * 1024 * 1024
_BURST_BYTES = 32 * 1024 * 1024


class UnwantedBodies:
    """One allowance for all of a server's connections."""

    def __init__(self, clock: Callable[[], float], core_share: float = 1.0) -> None:
        self._clock = clock
        self._allowance = TokenBucket(_BYTES_PER_SECOND * core_share, _BURST_BYTES, clock())

    def seconds_to_wait(self, bytes_read: int) -> float:
        now = self._clock()
        self._allowance.charge(now, bytes_read, inf)
        return self._allowance.seconds_in_debt(now)
