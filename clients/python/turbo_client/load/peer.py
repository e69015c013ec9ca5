"""A WebSocket client cut down to what a load test needs.

A full one costs more for each message than the server does, and would be what got measured.
"""

import asyncio
import os
import socket
import struct
from time import perf_counter
from typing import cast

from websockets.client import ClientProtocol
from websockets.frames import Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.uri import parse_uri

from turbo_client.load.tally import Meter

_PATIENCE_SECONDS = 15
_MASK = os.urandom(4)


class Peer(asyncio.Protocol):
    """A game's subclass says what to do with a message, and how to drive."""

    def __init__(self, meter: Meter, driver: bool) -> None:
        self.meter = meter
        self.driver = driver
        self.racing = False
        self.transport: asyncio.Transport | None = None
        self._admitted: asyncio.Future[None] | None = None
        self._upgraded = False
        self._rest = b""
        self._snapshot_at = 0.0

    def opened(self) -> None:
        """The handshake is done."""

    def heard(self, message: bytes, now: float) -> None:
        raise NotImplementedError

    def drive(self, now: float) -> None:
        raise NotImplementedError

    async def connect(self, url: str, receive_buffer: int = 0) -> None:
        """Returns once the subclass has called `admit`."""
        loop, uri = asyncio.get_running_loop(), parse_uri(url)
        self._admitted = loop.create_future()
        self._upgraded, self._rest, self._snapshot_at = False, b"", 0.0
        async with asyncio.timeout(_PATIENCE_SECONDS):
            transport, _ = await loop.create_connection(
                lambda: self, uri.host, uri.port, ssl=uri.secure or None
            )
            if receive_buffer:
                raw = transport.get_extra_info("socket")
                raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
            transport.write(ClientProtocol(uri).connect().serialize())
            await self._admitted

    def admit(self, refusal: Exception | None = None) -> bool:
        """Settles `connect`. False if it was settled already."""
        if self._admitted is None or self._admitted.done():
            return False
        if refusal:
            self._admitted.set_exception(refusal)
        else:
            self._admitted.set_result(None)
        return True

    def send(self, message: bytes, opcode: int = Opcode.BINARY) -> None:
        size = len(message)
        length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0xFE, size)
        if self.transport and not self.transport.is_closing():
            self.transport.write(
                bytes([0x80 | opcode]) + length + _MASK + apply_mask(message, _MASK)
            )

    def close(self) -> None:
        transport, self.transport, self.racing = self.transport, None, False
        if transport:
            transport.close()

    def count_snapshot(self, size: int, now: float) -> None:
        tally = self.meter.tally
        if not self.driver:
            tally.spectator_snapshots += 1
            return
        tally.snapshots += 1
        tally.bytes += size
        if self.racing:
            tally.gaps.add(now - self._snapshot_at)
        self.racing = True
        self._snapshot_at = now

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if self.transport and not self.admit(ConnectionError("the server closed the socket")):
            self.meter.tally.errors["the server closed a socket"] += 1
        self.transport, self.racing = None, False

    def data_received(self, data: bytes) -> None:
        data, now, at = self._rest + data, perf_counter(), 0
        if not self._upgraded:
            at = self._upgrade(data)
        while self._upgraded and len(data) - at >= 2:
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            if data[at] == 0x82:
                self.heard(data[start : start + size], now)
            elif data[at] == 0x89:
                self.send(data[start : start + size], Opcode.PONG)
            at = start + size
        self._rest = data[at:]

    def _upgrade(self, data: bytes) -> int:
        head, found, _ = data.partition(b"\r\n\r\n")
        if not found:
            return 0
        if head.startswith(b"HTTP/1.1 101"):
            self._upgraded = True
            self.opened()
        else:
            self.admit(ConnectionError(f"the socket was refused: {head[:40]!r}"))
        return len(head) + len(found)
