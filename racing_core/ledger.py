"""One walk over the state serves saving, restoring and the digest.

Whatever changes during a race has a method `enter(ledger)` that passes each field through the
ledger and keeps what comes back. A field is thus listed once, and cannot be saved but not
restored, or restored but not hashed.
"""

import hashlib
import struct

from racing_core.maths import finite


class Ledger:
    def real(self, name: str, value: float) -> float:
        raise NotImplementedError

    def whole(self, name: str, value: int) -> int:
        raise NotImplementedError

    def flag(self, name: str, value: bool) -> bool:
        return self.whole(name, 1 if value else 0) != 0

    def reals(self, name: str, values: list[float]) -> list[float]:
        raise NotImplementedError

    def page(self, name: str) -> "Ledger":
        """The ledger for one part of the state, whose names are its own."""
        raise NotImplementedError


class Hasher(Ledger):
    """Hashes the values as packed doubles. Names are left out, so renaming moves no digest."""

    def __init__(self) -> None:
        self._values: list[float] = []

    def real(self, name: str, value: float) -> float:
        self._values.append(value)
        return value

    def whole(self, name: str, value: int) -> int:
        self._values.append(float(value))
        return value

    def reals(self, name: str, values: list[float]) -> list[float]:
        self._values.append(float(len(values)))
        self._values.extend(values)
        return values

    def page(self, name: str) -> Ledger:
        return self

    def digest(self) -> str:
        packed = struct.pack(f"<{len(self._values)}d", *self._values)
        return hashlib.blake2b(packed, digest_size=16).hexdigest()


class Writer(Ledger):
    def __init__(self) -> None:
        self.entries: dict[str, object] = {}

    def real(self, name: str, value: float) -> float:
        self.entries[name] = value
        return value

    def whole(self, name: str, value: int) -> int:
        self.entries[name] = value
        return value

    def reals(self, name: str, values: list[float]) -> list[float]:
        self.entries[name] = list(values)
        return values

    def page(self, name: str) -> Ledger:
        page = Writer()
        self.entries[name] = page.entries
        return page


class Reader(Ledger):
    """Gives back what a Writer took down. Raises ValueError or TypeError on anything else."""

    def __init__(self, entries: object) -> None:
        if not isinstance(entries, dict):
            raise ValueError("a part of the state is missing")
        self._entries: dict[str, object] = entries

    def real(self, name: str, value: float) -> float:
        return finite(self._entries.get(name), name)

    def whole(self, name: str, value: int) -> int:
        entry = self._entries.get(name)
        if not isinstance(entry, int):
            raise ValueError(f"{name} is {entry!r}; it must be a whole number")
        return entry

    def reals(self, name: str, values: list[float]) -> list[float]:
        entry = self._entries.get(name)
        if not isinstance(entry, list):
            raise ValueError(f"{name} is {entry!r}; it must be a list")
        return [finite(item, name) for item in entry]

    def page(self, name: str) -> Ledger:
        return Reader(self._entries.get(name))
