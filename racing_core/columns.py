"""Columns of whole numbers as bytes that compress well.

A column is its length, its order, and its values with differences taken `order` times. Each is a
varint, as `Buffer` writes them.
"""

from typing import Final

from racing_core.buffer import Buffer

_HIGHEST_ORDER: Final = 2
_MOST_BITS: Final = 56


def pack_column(values: list[int], order: int) -> bytes:
    """Order 1 suits what seldom changes, and order 2 what changes smoothly."""
    out = Buffer()
    out.varint(len(values))
    out.varint(order)
    last = 0
    slope = 0
    for value in values:
        out.varint(value - last - slope)
        slope = value - last if order == 2 else 0
        last = value if order > 0 else 0
    return out.since()


class Columns:
    """Reads columns one after another. Raises ValueError for bytes that are not that."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def take(self, fewest: int, most: int) -> list[int]:
        count = self.varint()
        order = self.varint()
        if not fewest <= count <= most or not 0 <= order <= _HIGHEST_ORDER:
            raise ValueError(f"a column has {count} values, where {fewest} to {most} would fit")
        values: list[int] = []
        last = 0
        slope = 0
        for _ in range(count):
            value = self.varint() + last + slope
            values.append(value)
            slope = value - last if order == 2 else 0
            last = value if order > 0 else 0
        return values

    def spent(self) -> bool:
        return self._at == len(self._data)

    def varint(self) -> int:
        folded = 0
        shift = 0
        while self._at < len(self._data) and shift < _MOST_BITS:
            byte = self._data[self._at]
            self._at += 1
            folded |= (byte & 127) << shift
            shift += 7
            if byte < 128:
                return -((folded + 1) >> 1) if folded & 1 else folded >> 1
        raise ValueError("a column is cut short")
