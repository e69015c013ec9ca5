"""Makes the calls of one address take turns, wherever visitors share job processes or threads."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from turbo_protocol import Refusal


class AddressTurns:
    """Lets one call of each address through at a time, and bounds those that wait.

    A queue behind it thus holds one call for each address, however many that address has made.
    """

    def __init__(
        self, most_per_address: int, most_in_all: int, refusal: type[Refusal] = Refusal
    ) -> None:
        """The limits count the calls that have their turn, as well as those that wait for it."""
        self.most_per_address = most_per_address
        self._most_in_all = most_in_all
        self._refusal = refusal
        self._calls: Counter[str | None] = Counter()
        self._total = 0
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def take(self, address: str | None) -> AsyncIterator[None]:
        """A call with no address waits for no other."""
        if address and self._calls[address] >= (most := self.most_per_address):
            raise self._refusal("too_fast", f"your address may have {most} slow requests at once")
        if self._total >= self._most_in_all:
            raise self._refusal("busy", "this server has too much work waiting; try again soon")
        self._calls[address] += 1
        self._total += 1
        try:
            async with self._locks[address] if address else nullcontext():
                yield
        finally:
            self._calls[address] -= 1
            self._total -= 1
            if address and not self._calls[address]:
                del self._calls[address], self._locks[address]
