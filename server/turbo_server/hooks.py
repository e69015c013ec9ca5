"""How a program that embeds the server has a say in it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from turbo_protocol.api import RoomListing
from turbo_protocol.history import PastRace
from turbo_protocol.options import Role


@dataclass(frozen=True)
class JoinAttempt:
    """Someone asks to come into a room, or to put a name on a seat there."""

    room: str
    name: str
    role: Role
    device: str | None
    address: str
    headers: Mapping[str, str]
    """Of the socket's handshake, with lower-case names. They include any cookies."""


@dataclass(frozen=True)
class Hooks:
    """Each may be a plain function, which runs in a thread, or a coroutine function."""

    allow_join: Callable[[JoinAttempt], bool | str | Awaitable[bool | str]] | None = None
    """Only True lets them in. Text refuses them with that reason."""
    on_room_opened: Callable[[RoomListing], object] | None = None
    on_result: Callable[[PastRace], object] | None = None
    """Called once the race is in the store."""
