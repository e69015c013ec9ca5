"""Bounds on a request's head. uvicorn would wait for one for ever, and hold all of it in memory."""

import asyncio
from collections.abc import Callable
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from turbo_server.web.limits.open_connections import OpenConnections
from turbo_server.web.limits.unwanted_bodies import UNPACED_BYTES, UnwantedBodies

MOST_HEAD_BYTES = 64 * 1024
# Caddy keeps an idle connection for 120 s and cloudflared for 90. If the server closed one first,
# a request could cross with that, and a POST is not tried again.
PROXY_IDLE_SECONDS = 130


class HeaderLimitedHttp(HttpToolsProtocol):
    """uvicorn's HTTP protocol, closing a connection whose head is too slow or too large."""

    def __init__(
        self,
        seconds: float,
        open_connections: OpenConnections,
        unwanted_bodies: UnwantedBodies,
        on_activity: Callable[[], None],
        **options: Any,
    ) -> None:
        """`seconds` run from when the connection opens, and from the end of each answer."""
        super().__init__(**options)
        self._seconds = seconds
        self._open_connections = open_connections
        self._unwanted_bodies = unwanted_bodies
        self._on_activity = on_activity
        self._address: str | None = None
        self._waiting: asyncio.TimerHandle | None = None
        self._head_bytes = self._unwanted_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._on_activity()
        self._address = self._open_connections.admit(
            transport, self.client[0] if self.client else ""
        )
        self._wait_for_a_head(self._seconds)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        self._open_connections.forget(self._address, self.transport)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._on_activity()
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MOST_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response(f"a request's head may have {MOST_HEAD_BYTES} bytes at most")

    def handle_websocket_upgrade(self) -> None:
        """uvicorn lets go of the parser, which refers back to this, only in `connection_lost`."""
        super().handle_websocket_upgrade()
        self.parser = None  # type: ignore[assignment]

    def on_headers_complete(self) -> None:
        self._head_bytes = self._unwanted_bytes = 0
        self._stop_waiting()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)
        if self.cycle and self.cycle.response_complete:
            self._pace_unwanted(len(body))

    def on_response_complete(self) -> None:
        if not self.pipeline:
            self._wait_for_a_head(PROXY_IDLE_SECONDS if self._is_from_a_proxy() else self._seconds)
        super().on_response_complete()

    def _is_from_a_proxy(self) -> bool:
        forwards = any(name == b"x-forwarded-for" for name, _ in self.headers)
        return forwards and self._open_connections.is_proxy(self.client[0] if self.client else "")

    def _pace_unwanted(self, size: int) -> None:
        self._unwanted_bytes += size
        if self._unwanted_bytes <= UNPACED_BYTES:
            return
        seconds = self._unwanted_bodies.seconds_to_wait(size)
        if seconds and not self.flow.read_paused:
            self.flow.pause_reading()
            self.loop.call_later(seconds, self._read_on)

    def _read_on(self) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()

    def _wait_for_a_head(self, seconds: float) -> None:
        self._stop_waiting()
        self._waiting = self.loop.call_later(seconds, self.transport.close)
        self._open_connections.set_idle(self._address, self.transport, True)

    def _stop_waiting(self) -> None:
        self._open_connections.set_idle(self._address, self.transport, False)
        if self._waiting:
            self._waiting.cancel()
