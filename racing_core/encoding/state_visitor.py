"""One walk over the state serves saving, restoring and the digest.

Whatever changes during a race has a method `visit_state(visitor)` that passes each field through
the visitor and keeps what comes back. A field is thus listed once, and cannot be saved but not
restored, or restored but not hashed. The names and their order are part of the stored formats.
"""

import base64
import hashlib
import struct

from racing_core.maths import finite


class StateVisitor:
    """Is shown each field. A writer returns the value unchanged, and a reader the stored one."""

    def real(self, name: str, value: float) -> float:
        raise NotImplementedError

    def whole(self, name: str, value: int) -> int:
        raise NotImplementedError

    def flag(self, name: str, value: bool) -> bool:
        return self.whole(name, 1 if value else 0) != 0

    def reals(self, name: str, values: list[float]) -> list[float]:
        raise NotImplementedError

    def blob(self, name: str, value: bytes) -> bytes:
        """Only for what is saved and never hashed."""
        raise NotImplementedError

    def section(self, name: str) -> "StateVisitor":
        """The visitor for one part of the state, whose names are its own."""
        raise NotImplementedError

    def has(self, name: str) -> bool:
        """False if a save from before that name is being read. Not for state that is hashed."""
        return True


class FlatWriter(StateVisitor):
    """Lists the values as doubles. Names are left out, so renaming moves no digest."""

    def __init__(self) -> None:
        self.values: list[float] = []

    def real(self, name: str, value: float) -> float:
        self.values.append(value)
        return value

    def whole(self, name: str, value: int) -> int:
        self.values.append(float(value))
        return value

    def reals(self, name: str, values: list[float]) -> list[float]:
        self.values.append(float(len(values)))
        self.values.extend(values)
        return values

    def section(self, name: str) -> StateVisitor:
        return self

    def digest(self) -> str:
        packed = struct.pack(f"<{len(self.values)}d", *self.values)
        return hashlib.blake2b(packed, digest_size=16).hexdigest()


class FlatReader(StateVisitor):
    """Gives back, in order, the values that a FlatWriter listed."""

    def __init__(self, values: list[float]) -> None:
        self._values = values
        self._position = 0

    def real(self, name: str, value: float) -> float:
        self._position += 1
        return finite(self._values[self._position - 1], name)

    def whole(self, name: str, value: int) -> int:
        return int(self.real(name, 0.0))

    def reals(self, name: str, values: list[float]) -> list[float]:
        return [self.real(name, 0.0) for _ in range(self.whole(name, 0))]

    def section(self, name: str) -> StateVisitor:
        return self


class NamedWriter(StateVisitor):
    """Collects the values by name, in nested dicts that can be written as JSON."""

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

    def blob(self, name: str, value: bytes) -> bytes:
        self.entries[name] = base64.b64encode(value).decode()
        return value

    def section(self, name: str) -> StateVisitor:
        section = NamedWriter()
        self.entries[name] = section.entries
        return section


class NamedReader(StateVisitor):
    """Gives back what a NamedWriter collected. Raises ValueError or TypeError on all else."""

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

    def blob(self, name: str, value: bytes) -> bytes:
        entry = self._entries.get(name)
        if not isinstance(entry, str):
            raise ValueError(f"{name} is {entry!r}; it must be text")
        return base64.b64decode(entry)

    def section(self, name: str) -> StateVisitor:
        return NamedReader(self._entries.get(name))

    def has(self, name: str) -> bool:
        return name in self._entries
