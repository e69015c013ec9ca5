"""Limits the sockets that one address has open on this machine."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import say
from turbo_server.settings import Settings
from turbo_server.shares.numbers import WorkerCounts


class SocketCounts:
    """A socket that resumes a seat is exempt, but only its join shows that.

    So up to twice the limit may connect, and a newcomer is checked again when it joins.
    """

    def __init__(self, settings: Settings, workers: WorkerCounts) -> None:
        self._on = settings.address_limits
        self._most = settings.connections_per_address
        self._open: Counter[str] = Counter()
        self._workers = workers

    @contextmanager
    def count(self, address: str) -> Iterator[None]:
        self._open[address] += 1
        self._workers.publish(address, self._open[address])
        try:
            self._require_at_most(2 * self._most, address)
            yield
        finally:
            self._open[address] -= 1
            self._workers.publish(address, self._open[address])
            if not self._open[address]:
                del self._open[address]

    def require_place_for_newcomer(self, address: str) -> None:
        self._require_at_most(self._most, address)

    def _require_at_most(self, most: int, address: str) -> None:
        if self._on and self._open[address] + self._workers.on_other_workers(address) > most:
            raise Refusal("too_fast", say("connections", count=self._most))
