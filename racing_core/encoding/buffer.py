"""Numbers written as bytes. Compiled, this allocates nothing, where `struct` boxes each number."""

from typing import Final

_LEAST_GROWTH: Final = 256


class Buffer:
    """A byte array that grows. Numbers are little-endian, and cut to their size's low bits."""

    def __init__(self) -> None:
        self.size = 0
        self._capacity = 0
        self._bytes = bytearray()

    def byte(self, value: int) -> None:
        at = self._reserve(1)
        self._bytes[at] = value & 255

    def long(self, value: int) -> None:
        at = self._reserve(4)
        self._bytes[at] = value & 255
        self._bytes[at + 1] = value >> 8 & 255
        self._bytes[at + 2] = value >> 16 & 255
        self._bytes[at + 3] = value >> 24 & 255

    def varint(self, value: int) -> None:
        """Seven bits a byte, low bits first, with the sign folded into the lowest bit."""
        zigzag = value << 1 if value >= 0 else (-value << 1) - 1
        while zigzag > 127:
            self.byte(zigzag | 128)
            zigzag >>= 7
        self.byte(zigzag)

    def zeros(self, count: int) -> None:
        self._reserve(count)  # spare room holds zeros already

    def extend(self, data: bytes) -> None:
        at = self._reserve(len(data))
        self._bytes[at : self.size] = data

    def since(self, start: int = 0) -> bytes:
        """A copy of the bytes from `start` on."""
        return bytes(self._bytes[start : self.size])

    def _reserve(self, count: int) -> int:
        at = self.size
        self.size = at + count
        if self.size > self._capacity:
            self._grow(count)
        return at

    def _grow(self, least: int) -> None:
        more = max(least, self._capacity >> 3, _LEAST_GROWTH)
        self._bytes.extend(bytes(more))
        self._capacity += more
