"""What the rooms need of a socket. Nothing here waits, because the tick never does."""

from collections.abc import Callable
from typing import Final, Protocol

MOST_QUEUED_BYTES: Final = 256 * 1024

Listener = Callable[[bytes | str], None]


class Outlet(Protocol):
    def send(self, message: bytes) -> None:
        """Queue a message. A peer that lets MOST_QUEUED_BYTES pile up is cut off."""

    def offer(self, snapshot: bytes) -> None:
        """Send a snapshot, unless the peer is behind: a newer one is on its way."""

    def close(self) -> None:
        """Send what is queued, if the peer takes it soon, and hang up."""

    async def listen(self, listener: Listener) -> None:
        """Pass on each message as it comes, and return when the socket has closed."""
