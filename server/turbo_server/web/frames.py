"""WebSocket framing for the two hot messages and for pings. The library does the rest."""

import struct
from collections.abc import Callable
from typing import Final

from turbo_server.live.outlet import Listener

PING: Final = b"\x89\x00"

_PONG: Final = 0x8A
_BINARY: Final = 0x82  # with the bit that says it is the whole message
_MASKED: Final = 0x80
_LONGEST_SHORT: Final = 125


class Framer:
    """Remembers the last frame, since a fan-out asks for the same one again and again."""

    def __init__(self) -> None:
        self._message = b""
        self._frame = bytes([_BINARY, 0])

    def frame(self, message: bytes) -> bytes:
        if message is not self._message:
            size = len(message)
            if size <= _LONGEST_SHORT:
                head = struct.pack("!BB", _BINARY, size)
            elif size < 65536:
                head = struct.pack("!BBH", _BINARY, 126, size)
            else:
                head = struct.pack("!BBQ", _BINARY, 127, size)
            self._message = message
            self._frame = head + message
        return self._frame


class Splitter:
    """Picks short binary messages and empty pongs out of a stream, and passes all else on.

    It only finds where frames end. Whether the others are valid is for the full parser to say.
    """

    def __init__(self, other: Callable[[bytes], None], pong: Callable[[], None]) -> None:
        self.listener: Listener | None = None
        self.heard = False
        self._other = other
        self._pong = pong
        self._rest = b""  # the start of a frame
        self._passing = 0  # bytes still to come of a frame that is being passed on
        self._fragmented = False

    def feed(self, data: bytes) -> None:
        if len(self._rest) > 0:
            data = self._rest + data
        at = 0
        while at < len(data):
            taken = self._pass_on(data, at) if self._passing else self._frame(data, at)
            if not taken:
                break
            at += taken
        self._rest = data[at:] if at < len(data) else b""

    def deliver(self, message: bytes | str) -> None:
        self.heard = True
        if self.listener is not None:
            self.listener(message)

    def _frame(self, data: bytes, at: int) -> int:
        """Deal with the frame at `at`. Returns the bytes used, or 0 to wait for more."""
        if len(data) - at < 2:
            return 0
        first = data[at]
        second = data[at + 1]
        size = second & 0x7F
        if (
            first == _BINARY
            and second & _MASKED
            and size <= _LONGEST_SHORT
            and not self._fragmented
        ):
            if len(data) - at < 6 + size:
                return 0
            self.deliver(_unmasked(data, at + 2, size))
            return 6 + size
        if first == _PONG and second == _MASKED:
            if len(data) - at < 6:
                return 0
            self._pong()
            return 6
        extra = 0 if size <= _LONGEST_SHORT else 2 if size == 126 else 8
        if len(data) - at < 2 + extra:
            return 0
        if extra:
            size = int.from_bytes(data[at + 2 : at + 2 + extra], "big")
        if not first & 0x08:  # not a control frame
            self._fragmented = not first & 0x80
        self._passing = 2 + extra + (4 if second & _MASKED else 0) + size
        return self._pass_on(data, at)

    def _pass_on(self, data: bytes, at: int) -> int:
        size = min(self._passing, len(data) - at)
        self._passing -= size
        self._other(data[at : at + size])
        return size


def _unmasked(data: bytes, mask_at: int, size: int) -> bytes:
    payload = bytearray(size)
    for index in range(size):
        payload[index] = data[mask_at + 4 + index] ^ data[mask_at + (index & 3)]
    return bytes(payload)
