"""Limits on what one address may take."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection

from turbo_protocol import Refusal
from turbo_server.live.allowance import Allowance
from turbo_server.settings import Settings

_MOST_REMEMBERED = 20_000


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


class AddressLimits:
    def __init__(self, settings: Settings, clock: Callable[[], float]) -> None:
        self._settings = settings
        self._clock = clock
        self._sockets: Counter[str] = Counter()
        self._new_rooms: OrderedDict[str, Allowance] = OrderedDict()

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        limit = self._settings.connections_per_address
        if self._settings.address_limits and self._sockets[address] >= limit:
            raise Refusal(
                "too_fast", f"your address has {limit} connections open, which is the limit"
            )
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]

    def new_room(self, address: str) -> None:
        limit, now = self._settings.rooms_per_minute, self._clock()
        allowance = self._new_rooms.setdefault(address, Allowance(limit / 60, limit, now))
        self._new_rooms.move_to_end(address)
        if len(self._new_rooms) > _MOST_REMEMBERED:
            self._new_rooms.popitem(last=False)
        if self._settings.address_limits and not allowance.spend(now):
            raise Refusal(
                "too_fast", f"your address may open {limit} rooms a minute; wait a little"
            )
