"""What the rooms need of a socket. Nothing here waits, because the tick never does."""

from collections.abc import Awaitable, Callable
from typing import Final

from racing_core.hints import mypyc_attr

MOST_QUEUED_BYTES: Final = 256 * 1024

Listener = Callable[[bytes | str], None]


@mypyc_attr(allow_interpreted_subclasses=True)
class Outlet:
    def send(self, message: bytes) -> None:
        """Queue a message. A peer that lets MOST_QUEUED_BYTES pile up is cut off."""
        raise NotImplementedError

    def offer(self, snapshot: bytes) -> None:
        """Send a snapshot, unless the peer is behind: a newer one is on its way."""
        raise NotImplementedError

    def close(self) -> None:
        """Send what is queued, if the peer takes it soon, and hang up."""
        raise NotImplementedError

    def listen(self, listener: Listener) -> Awaitable[None]:
        """Pass on each message as it comes, until the socket has closed."""
        raise NotImplementedError
