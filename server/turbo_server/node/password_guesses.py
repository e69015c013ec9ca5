"""Limits wrong passwords for each room, since a guesser may have many addresses or forge them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil

from cachetools import LRUCache

from turbo_protocol import Refusal
from turbo_protocol.inbound import Join
from turbo_protocol.refusal_wording import say
from turbo_server.rooms.access import is_operator_pass, room_knows
from turbo_server.rooms.people.tokens import hashed
from turbo_server.rooms.room import Room
from turbo_server.settings import Settings
from turbo_server.shares.rate_by_address import RateByAddress

SPARE_TRIES_PER_MINUTE = 3

_REMEMBERED_ARRIVALS = 20_000
_TOO_MANY = say("wrong_passwords")


class PasswordGuesses:
    """One address may use half of a room's tries. A device that has been in it has a few spare."""

    def __init__(self, settings: Settings, clock: Callable[[], float]) -> None:
        most = settings.guesses_per_minute
        self._by_room = RateByAddress(most, clock)
        self._by_address = RateByAddress(ceil(most / 2) if settings.address_limits else most, clock)
        self._spare_by_device = RateByAddress(SPARE_TRIES_PER_MINUTE, clock)
        self._spare_by_room = RateByAddress(most, clock)
        # A room forgets a spectator who leaves, and all but its last few drivers.
        self._arrivals: LRUCache[str, bool] = LRUCache(_REMEMBERED_ARRIVALS)

    @contextmanager
    def guard(self, room: Room, address: str, join: Join) -> Iterator[Join]:
        """Yields the join to put to the room, and counts it if the room refuses its password.

        Past the limit the join loses its password, right or wrong. Whoever needs none, such as
        the founder or a driver who is away, still gets in.
        """
        device = f"{room.code} {hashed(join.device or '')}"
        tries = [(self._by_room, room.code), (self._by_address, f"{room.code} {address}")]
        if _any_exhausted(tries) and (
            device in self._arrivals or room_knows(room, None, join.device)
        ):
            tries = [(self._spare_by_device, device), (self._spare_by_room, room.code)]
        is_over = _any_exhausted(tries) and not is_operator_pass(room, join.password)
        try:
            yield join.model_copy(update={"password": ""}) if is_over else join
        except Refusal as refusal:
            if refusal.code == "password" and join.password:
                if is_over:
                    raise Refusal("too_fast", _TOO_MANY) from None
                for rate, key in tries:
                    rate.spend(key)
            raise
        if join.device:
            self._arrivals[device] = True


def _any_exhausted(tries: list[tuple[RateByAddress, str]]) -> bool:
    return any(rate.exhausted(key) for rate, key in tries)
