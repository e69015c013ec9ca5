"""The fast outlet: snapshots go straight to the socket. `plain` does the same through ASGI."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from typing import Final

from turbo_server.live.outlet import MOST_QUEUED_BYTES, Listener, Outlet
from turbo_server.web.frames import PING, Framer

_MOST_SILENT_SECONDS: Final = 7
_framer: Final = Framer()
_send: Final[Callable[[socket.socket, bytes], int]] = socket.socket.send


class DirectOutlet(Outlet):
    def __init__(
        self,
        transport: asyncio.Transport,
        hang_up: Callable[[], None],
        listen: Callable[[Listener], Awaitable[None]],
    ) -> None:
        # A second handle on the transport's own descriptor, which `release` lets go of unclosed.
        raw = socket.socket(fileno=transport.get_extra_info("socket").fileno())
        raw.setblocking(False)
        self.shut = False
        self.transport_used = True  # so it may hold bytes that a snapshot must not overtake
        self._lagging = False
        self._pinged = False
        self._resting = False  # a ping goes every other second
        self._silent_seconds = 0
        self._transport = transport
        self._hang_up = hang_up
        self._listen = listen
        self._raw = raw

    def send(self, message: bytes) -> None:
        self._write(_framer.frame(message))
        if not self.shut and self._transport.get_write_buffer_size() > MOST_QUEUED_BYTES:
            self._transport.abort()

    def offer(self, snapshot: bytes) -> None:
        if self.shut or self._lagging:
            return
        if self.transport_used:
            if self._transport.get_write_buffer_size():
                return
            self.transport_used = False
        frame = _framer.frame(snapshot)
        try:
            sent = _send(self._raw, frame)
        except OSError:
            return  # full, so skip this one; or broken, which the transport will find for itself
        if sent < len(frame):
            self._write(frame[sent:])

    def close(self) -> None:
        self._hang_up()

    def listen(self, listener: Listener) -> Awaitable[None]:
        return self._listen(listener)

    def pulse(self, heard: bool) -> None:
        """Call each second, with whether the peer has sent a message in it.

        A ping queues behind the snapshots, so a late pong shows a backlog even past a proxy.
        """
        if self._pinged:
            self._lagging = True
            self._silent_seconds = 0 if heard else self._silent_seconds + 1  # or it is only slow
            if self._silent_seconds >= _MOST_SILENT_SECONDS:
                self._transport.abort()  # close() would wait for ever on a full buffer
            return
        self._resting = not self._resting
        if not self._resting:
            self._pinged = True
            self._write(PING)

    def pong(self) -> None:
        self._pinged = self._lagging = False
        self._silent_seconds = 0

    def release(self) -> None:
        """Call before the transport closes the descriptor, whose number will be used again."""
        self.shut = True
        self._raw.detach()

    def _write(self, data: bytes) -> None:
        if not (self.shut or self._transport.is_closing()):
            self.transport_used = True
            self._transport.write(data)
