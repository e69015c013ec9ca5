"""A WebSocket client cut down to what a load test needs.

A full one uses more CPU for each message than the server does, so it would limit the test.
"""

import asyncio
import os
import socket
import struct
from math import inf
from time import perf_counter
from typing import cast

from websockets.client import ClientProtocol
from websockets.frames import Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.uri import parse_uri

from turbo_client.load.client_stats import StatsCollector

_JOIN_TIMEOUT_SECONDS = 15
# Longer than a restored race waits for its drivers, and shorter than the shortest run.
_LONGEST_SILENCE_SECONDS = 4
_MASK = os.urandom(4)
# A frame's first byte: the final-fragment bit, and the opcode.
_BINARY_FRAME = 0x82
_PING_FRAME = 0x89


class SimulatedClient(asyncio.Protocol):
    """One driver or spectator. A subclass for each kind of server reads messages and drives."""

    def __init__(self, stats: StatsCollector, is_driver: bool) -> None:
        self.stats = stats
        self.is_driver = is_driver
        self.racing = False
        self.transport: asyncio.Transport | None = None
        self._joined: asyncio.Future[None] | None = None
        self._upgraded = False
        self._unparsed = b""
        self._last_snapshot_at = 0.0
        self._snapshot_deadline = inf

    def on_open(self) -> None:
        """Called when the WebSocket handshake is done."""

    def on_lost(self) -> None:
        """Called when the server closes the socket after it has joined."""
        self.stats.current.errors["the server closed a socket"] += 1

    def on_message(self, message: bytes, now: float) -> None:
        raise NotImplementedError

    def drive(self, now: float) -> None:
        raise NotImplementedError

    async def connect(self, url: str, receive_buffer_bytes: int = 0) -> None:
        """Returns once the subclass has called `finish_joining`."""
        loop, uri = asyncio.get_running_loop(), parse_uri(url)
        self._joined = loop.create_future()
        self._upgraded, self._unparsed, self._last_snapshot_at = False, b"", 0.0
        async with asyncio.timeout(_JOIN_TIMEOUT_SECONDS):
            transport, _ = await loop.create_connection(
                lambda: self, uri.host, uri.port, ssl=uri.secure or None
            )
            if receive_buffer_bytes:
                raw = transport.get_extra_info("socket")
                raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer_bytes)
            transport.write(ClientProtocol(uri).connect().serialize())
            await self._joined

    def finish_joining(self, error: Exception | None = None) -> bool:
        """Makes `connect` return, or raise `error`. False if it has done either already."""
        if self._joined is None or self._joined.done():
            return False
        if error:
            self._joined.set_exception(error)
        else:
            self._joined.set_result(None)
        return True

    def send(self, message: bytes, opcode: int = Opcode.BINARY) -> None:
        size = len(message)
        length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0xFE, size)
        if self.transport and not self.transport.is_closing():
            self.transport.write(
                bytes([0x80 | opcode]) + length + _MASK + apply_mask(message, _MASK)
            )

    def close(self) -> None:
        transport, self.transport = self.transport, None
        self.stop_racing()
        if transport:
            transport.close()

    def expect_snapshots(self) -> None:
        self._snapshot_deadline = perf_counter() + _LONGEST_SILENCE_SECONDS

    def stop_racing(self) -> None:
        self.racing, self._snapshot_deadline = False, inf

    def count_silence(self, now: float) -> None:
        """Gaps are counted as they end, so a race that freezes or never starts would show none."""
        if now > self._snapshot_deadline:
            self._snapshot_deadline = inf
            cause = f"a driver had no snapshot for {_LONGEST_SILENCE_SECONDS} s"
            self.stats.current.errors[cause] += 1

    def count_snapshot(self, size: int, now: float, is_newest: bool = True) -> None:
        stats = self.stats.current
        if not self.is_driver:
            stats.spectator_snapshots += 1
            return
        stats.snapshots += 1
        stats.bytes += size
        if is_newest:
            self.count_gap(now)

    def count_gap(self, now: float) -> None:
        """A newer snapshot than any before has come."""
        if self.racing:
            stats, gap = self.stats.current, now - self._last_snapshot_at
            stats.gaps.add(gap)
            if gap > self.stats.stalled_gap_seconds:
                stats.stalls += 1
                stats.stale_seconds += gap - self.stats.stalled_gap_seconds
        self.racing = True
        self._last_snapshot_at, self._snapshot_deadline = now, now + _LONGEST_SILENCE_SECONDS

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        error = ConnectionError("the server closed the socket")
        if self.transport and not self.finish_joining(error):
            self.on_lost()
        self.transport = None
        self.stop_racing()

    def data_received(self, data: bytes) -> None:
        data, now, offset = self._unparsed + data, perf_counter(), 0
        if not self._upgraded:
            offset = self._read_handshake(data)
        while self._upgraded and len(data) - offset >= 2:
            size, start = data[offset + 1], offset + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[offset + 2 : start])
            if start + size > len(data):
                break
            if data[offset] == _BINARY_FRAME:
                self.on_message(data[start : start + size], now)
            elif data[offset] == _PING_FRAME:
                self.send(data[start : start + size], Opcode.PONG)
            offset = start + size
        self._unparsed = data[offset:]

    def _read_handshake(self, data: bytes) -> int:
        """Returns the length of the server's HTTP response, or 0 if it has not all arrived."""
        head, found, _ = data.partition(b"\r\n\r\n")
        if not found:
            return 0
        if head.startswith(b"HTTP/1.1 101"):
            self._upgraded = True
            self.on_open()
        else:
            self.finish_joining(ConnectionError(f"the socket was refused: {head[:40]!r}"))
        return len(head) + len(found)
