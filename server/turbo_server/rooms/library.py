"""The tables that rooms may race on, read once so that no race waits for a disk."""

from collections.abc import Mapping

from racing_core import Race, Setup
from racing_core.tables import load_setup, shipped_tables
from turbo_protocol import Refusal

_FIRST = "breakfast"
_LAST = "slip-circuit"


class Library:
    def __init__(self, tables: Mapping[str, Setup]) -> None:
        self.tables = tables
        self.default = next(iter(tables))
        self.cars = tables[self.default].cars
        for setup in tables.values():
            Race(setup)  # measures its track and surveys its hazards, which later races share

    @classmethod
    def shipped(cls) -> "Library":
        names = sorted(shipped_tables(), key=lambda name: (name != _FIRST, name == _LAST))
        return cls({name: load_setup(name) for name in names})

    def after(self, name: str) -> str:
        names = list(self.tables)
        return names[(names.index(name) + 1) % len(names)]

    def find(self, name: str) -> Setup:
        if name not in self.tables:
            known = ", ".join(self.tables)
            raise Refusal("no_table", f"table is {name[:64]!r}; it must be one of {known}")
        return self.tables[name]
