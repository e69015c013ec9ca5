"""A limit on how often each address, or any other key, may do something."""

from collections.abc import Callable

from turbo_server.shares.numbers import Numbers, own_numbers

_ROUNDING_SECONDS = 1e-6


class RateByAddress:
    """A limit a minute, which may all be used at once.

    It keeps one number for each address: the time at which its whole allowance will be back. So
    several processes can share it with no lock.
    """

    def __init__(
        self, limit: int, clock: Callable[[], float], full_at: Numbers | None = None
    ) -> None:
        self.limit = limit
        self._clock = clock
        self._full_at = own_numbers() if full_at is None else full_at

    def exhausted(self, address: str) -> bool:
        now = self._clock()
        seconds_used = self._full_at.get(address, now) - now
        return seconds_used + 60 / self.limit > 60 + _ROUNDING_SECONDS

    def spend(self, address: str) -> None:
        if not self.exhausted(address):
            self.charge(address, 1)

    def charge(self, address: str, cost: float) -> None:
        """For a cost that is known only afterwards, which may be many minutes' worth."""
        now = self._clock()
        self._full_at[address] = max(self._full_at.get(address, now), now) + cost * 60 / self.limit
