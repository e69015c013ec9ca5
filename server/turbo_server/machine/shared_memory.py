"""The memory in which a machine's workers count against the limits on an address.

There is no lock, so a worker that hangs or dies holds up no other. Two workers that change one
number in the same microsecond may lose a count, which a limit can bear.
"""

import mmap
import os
import secrets
import tempfile
from hashlib import blake2b

from turbo_server.shares.numbers import Numbers

FOR_ALL = 0
"""The table that every worker writes. Each also has one that only it writes, under its number."""

_SECRET_BYTES = 16
_SLOT_BYTES = 16  # a key's hash, and its number
_SLOTS_PER_BUCKET = 8
_BUCKETS = 16_384
_TABLE_BYTES = _BUCKETS * _SLOTS_PER_BUCKET * _SLOT_BYTES


class SharedMemory:
    """Hash tables of a fixed size, in memory that other processes map by its descriptor."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self._memory = mmap.mmap(descriptor, 0)

    @classmethod
    def create(cls, workers: int) -> "SharedMemory":
        if hasattr(os, "memfd_create"):  # some builds of Python lack it, even on Linux
            descriptor = os.memfd_create("limits")
        else:
            with tempfile.TemporaryFile() as file:
                descriptor = os.dup(file.fileno())
        os.write(descriptor, secrets.token_bytes(_SECRET_BYTES))
        os.ftruncate(descriptor, _SECRET_BYTES + (workers + 1) * _TABLE_BYTES)
        return cls(descriptor)

    def numbers(self, table: int, name: str) -> Numbers:
        return _SharedNumbers(self._table(table), self._memory[:_SECRET_BYTES], name)

    def clear(self, table: int) -> None:
        self._table(table)[:] = bytes(_TABLE_BYTES)

    def _table(self, table: int) -> memoryview:
        start = _SECRET_BYTES + table * _TABLE_BYTES
        return memoryview(self._memory)[start : start + _TABLE_BYTES]


class _SharedNumbers:
    """In a full bucket the lowest number makes way: the smallest count, or the earliest time."""

    def __init__(self, table: memoryview, secret: bytes, name: str) -> None:
        self._hashes = table.cast("Q")[::2]
        self._numbers = table.cast("d")[1::2]
        self._secret = secret  # so that no visitor can aim at another's bucket
        self._name = name

    def get(self, key: str, default: float, /) -> float:
        hashed, bucket = self._place_of(key)
        return next((self._numbers[n] for n in bucket if self._hashes[n] == hashed), default)

    def __setitem__(self, key: str, value: float, /) -> None:
        hashed, bucket = self._place_of(key)
        slot = min(bucket, key=lambda n: (self._hashes[n] != hashed, self._numbers[n]))
        self._numbers[slot], self._hashes[slot] = value, hashed

    def _place_of(self, key: str) -> tuple[int, range]:
        named = f"{self._name} {key}".encode(errors="replace")
        hashed = int.from_bytes(blake2b(named, digest_size=8, key=self._secret).digest())
        first = hashed % _BUCKETS * _SLOTS_PER_BUCKET
        return hashed, range(first, first + _SLOTS_PER_BUCKET)
