"""The fast outlet: frames go straight to the transport, and messages come in by callback.

This is the only code that leans on uvicorn's internals, which is why its version is bounded.
`plain` does the same job through ASGI alone.
"""

import struct
from functools import lru_cache
from typing import Final, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.exceptions import PayloadTooBig
from websockets.http11 import Request

from turbo_protocol.outbound import Error
from turbo_protocol.wire import encode
from turbo_server.live.outlet import MOST_QUEUED_BYTES, Listener

EXTENSION: Final = "tabletop.outlet"

_BEHIND_SECONDS: Final = 1.0
_CLOSE_SECONDS: Final = 2.0


@lru_cache(maxsize=1)
def _framed(message: bytes) -> bytes:
    """A binary frame. A fan-out asks for the same one again and again."""
    size = len(message)
    if size < 126:
        return struct.pack("!BB", 0x82, size) + message
    if size < 65536:
        return struct.pack("!BBH", 0x82, 126, size) + message
    return struct.pack("!BBQ", 0x82, 127, size) + message


class DirectProtocol(WebSocketsSansIOProtocol):
    """uvicorn's protocol, which also hands itself to the route as that socket's Outlet."""

    _listener: Listener | None = None
    _heard = False

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][EXTENSION] = {"outlet": DirectOutlet(self)}

    def send_receive_event_to_app(self) -> None:
        frames, self.frames = self.frames, []
        self._heard = True
        if self._listener and not self.close_sent:
            data = b"".join(frames)
            binary = self.curr_msg_data_type == "bytes"
            self._listener(data if binary else data.decode(errors="replace"))

    def handle_parser_exception(self) -> None:
        if self.close_sent:
            return
        self.handle_events()  # those that came whole before the fault
        if isinstance(self.conn.parser_exc, PayloadTooBig):
            cause = f"the message is over {self.config.ws_max_size} bytes, too large even to skip"
            self.write(encode(Error(code="too_large", message=cause)))
        self._finish()
        if not self.transport.is_closing() and self.transport.can_write_eof():
            self.transport.write_eof()

    def send_keepalive_ping(self) -> None:
        self._heard = False
        super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        if self._heard and self.ping_timeout:  # it reads slowly, but it is there
            self._heard = False
            self.pong_timer = self.loop.call_later(self.ping_timeout, self.keepalive_timeout)
        else:
            self.transport.abort()  # close() would wait for ever on a full buffer

    def shutdown(self) -> None:
        super().shutdown()
        if self.transport.get_write_buffer_size():
            self.transport.abort()

    def open(self) -> bool:
        return not (self.close_sent or self.transport.is_closing())

    def write(self, message: bytes) -> None:
        if self.open():
            self.transport.write(_framed(message))

    def hang_up(self) -> None:
        if self.open():
            self.conn.send_close(1000)
            self._finish()

    def _finish(self) -> None:
        """Send the close frame and keep reading: unread data would reset the last words away."""
        if self.open():
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.close_timer = self.loop.call_later(_CLOSE_SECONDS, self.transport.abort)
            self.queue.put_nowait({"type": "websocket.disconnect", "code": 1000})


class DirectOutlet:
    def __init__(self, protocol: DirectProtocol) -> None:
        self._protocol = protocol
        self._transport = protocol.transport

    def send(self, message: bytes) -> None:
        self._protocol.write(message)
        if self._transport.get_write_buffer_size() > MOST_QUEUED_BYTES:
            self._transport.abort()

    def offer(self, snapshot: bytes) -> None:
        protocol = self._protocol
        # A ping queues behind the snapshots, so a late pong shows a backlog even past a proxy.
        late = (
            protocol.pending_ping_payload is not None
            and protocol.loop.time() - protocol.ping_sent_at > _BEHIND_SECONDS
        )
        if not late and not self._transport.get_write_buffer_size():
            protocol.write(snapshot)

    def close(self) -> None:
        self._protocol.hang_up()

    async def listen(self, listener: Listener) -> None:
        self._protocol._listener = listener
        try:
            while (await self._protocol.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            self._protocol._listener = None


def direct_outlet(extensions: dict[str, dict[str, object]]) -> DirectOutlet | None:
    return cast(DirectOutlet | None, extensions.get(EXTENSION, {}).get("outlet"))
