"""Numbers written as bytes. Compiled, this makes no garbage, where `struct` boxes every one."""

from typing import Final

_LEAST_GROWTH: Final = 256


class Buffer:
    """Numbers are little-endian, and keep only as many low bits as their size holds."""

    def __init__(self) -> None:
        self.size = 0
        self._room = 0
        self._bytes = bytearray()

    def byte(self, value: int) -> None:
        if self.size == self._room:
            self._grow(1)
        self._bytes[self.size] = value & 255
        self.size += 1

    def short(self, value: int) -> None:
        self.byte(value)
        self.byte(value >> 8)

    def long(self, value: int) -> None:
        self.short(value)
        self.short(value >> 16)

    def varint(self, value: int) -> None:
        """Seven bits a byte, low bits first, with the sign folded into the lowest bit."""
        folded = value << 1 if value >= 0 else (-value << 1) - 1
        while folded > 127:
            self.byte(folded | 128)
            folded >>= 7
        self.byte(folded)

    def zeros(self, count: int) -> None:
        """For a buffer that has never been cut back, whose spare room is still all zeros."""
        if self.size + count > self._room:
            self._grow(count)
        self.size += count

    def extend(self, data: bytes) -> None:
        end = self.size + len(data)
        if end > self._room:
            self._grow(len(data))
        self._bytes[self.size : end] = data
        self.size = end

    def since(self, start: int = 0) -> bytes:
        return bytes(self._bytes[start : self.size])

    def _grow(self, least: int) -> None:
        more = max(least, self._room >> 3, _LEAST_GROWTH)
        self._bytes.extend(bytes(more))
        self._room += more
