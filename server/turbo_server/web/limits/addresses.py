"""Limits on what one address may take."""

import ipaddress
from collections.abc import Callable
from math import inf
from typing import Literal

from starlette.requests import HTTPConnection

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import say, untranslated
from turbo_server.machine.machine import Machine
from turbo_server.rooms.people.tokens import hashed
from turbo_server.settings import Settings
from turbo_server.shares.rate_by_address import RateByAddress

_REPLAY_MEGABYTES_PER_MINUTE = 5
_PROXY_HEADERS = ("x-forwarded", "forwarded", "x-real-ip", "via", "cf-connecting-ip")
_NAMES_OF_THIS_MACHINE = ("127.0.0.1", "localhost", "[::1]", "0.0.0.0", "[::]")
_Counted = Literal["rooms", "solo rooms", "uploads", "changes to tables", "checks"]


def address_of(connection: HTTPConnection) -> str:
    """The client's address. For IPv6 that is its /64, since one household has all of it."""
    return address_of_host(connection.client.host if connection.client else "")


def address_of_host(host: str) -> str:
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))


def is_relayed(connection: HTTPConnection) -> bool:
    return any(name.startswith(_PROXY_HEADERS) for name in connection.headers)


def is_local(connection: HTTPConnection) -> bool:
    """From this machine, and not merely by way of a proxy on it.

    nginx adds no header unless it is told to. It then shows itself by the visitor's `Host`, by
    speaking HTTP/1.0, or by asking for an upgrade on every request.
    """
    port = (connection.scope.get("server") or ("", None))[1]
    endings = ("", ":80") if port in (80, None) else (f":{port}",)
    return (
        address_of(connection) in ("127.0.0.1", "::/64")
        and not is_relayed(connection)
        and connection.headers.get("host", "").lower()
        in [name + ending for name in _NAMES_OF_THIS_MACHINE for ending in endings]
        and connection.scope.get("http_version") != "1.0"
        and connection.headers.get("connection", "").lower() != "upgrade"
    )


class AddressLimits:
    """Counts each address's new rooms, uploads, checks, replay files and wrong codes."""

    def __init__(self, settings: Settings, machine: Machine, clock: Callable[[], float]) -> None:
        def rate(name: str, limit: int) -> RateByAddress:
            return RateByAddress(limit, clock, machine.numbers(name))

        self._on, self._clock = settings.address_limits, clock
        self._rates = {
            "rooms": rate("rooms", settings.rooms_per_minute),
            # Each route that someone tries alone is a room, and a class may share an address.
            "solo rooms": rate("solo rooms", 4 * settings.rooms_per_minute),
            "uploads": rate("uploads", settings.uploads_per_minute),
            "changes to tables": rate("changes to tables", 4 * settings.uploads_per_minute),
            "checks": rate("checks", settings.checks_per_minute),
        }
        self._replay_megabytes = rate("replay megabytes", _REPLAY_MEGABYTES_PER_MINUTE)
        # A device is easily made up, so its address has a limit too. But one browser or program
        # that keeps asking for wrong codes leaves its neighbours as many again.
        self._codes_by_device = rate("codes by device", settings.guesses_per_minute)
        self._codes_by_address = rate("codes by address", 2 * settings.guesses_per_minute)
        self._counted_until = machine.numbers("counted codes")

    def take(self, what: _Counted, address: str) -> None:
        rate = self._rates[what]
        if self._on and rate.exhausted(address):
            if what == "rooms":
                raise Refusal("too_fast", say("room_rate", count=rate.limit))
            if what == "solo rooms":
                raise Refusal("too_fast", say("solo_rate", count=rate.limit))
            raise Refusal(
                "too_fast",
                untranslated(f"your address may have {rate.limit} {what} a minute; wait a little"),
            )
        rate.spend(address)

    def require_replay_allowance(self, address: str) -> None:
        if self._on and self._replay_megabytes.exhausted(address):
            most = f"{_REPLAY_MEGABYTES_PER_MINUTE} MB of replay files a minute"
            raise Refusal(
                "too_fast", untranslated(f"your address may send {most}; wait a few minutes")
            )

    def count_replay_bytes(self, address: str, size: int) -> None:
        """A file of any size is let in. The address then waits until it is paid for."""
        self._replay_megabytes.charge(address, size / 1e6)

    def may_guess_code(self, address: str, device: str) -> bool:
        return not self._on or not (
            self._codes_by_address.exhausted(address)
            or self._codes_by_device.exhausted(hashed(f"{address} {device}"))
        )

    def count_wrong_code(self, address: str, device: str, code: str) -> None:
        """One code costs an address once a minute, as a whole office may ask for a closed room."""
        self._codes_by_device.spend(hashed(f"{address} {device}"))
        tried, now = hashed(f"{address} {code}"), self._clock()
        if self._counted_until.get(tried, -inf) <= now:
            self._counted_until[tried] = now + 60
            self._codes_by_address.spend(address)
