"""The tables that rooms may race on, read once so that no race waits for a disk."""

from collections.abc import Mapping

from racing_core import Setup
from racing_core.race.venue import venue_of
from racing_core.setup import MAIN_ROUTE
from racing_core.tables import load_setup, shipped_tables
from turbo_protocol import Refusal

_FIRST = "breakfast"
_LAST = "slip-circuit"


class Library:
    def __init__(self, tables: Mapping[str, Setup]) -> None:
        self.tables = tables
        self.default = next(iter(tables))
        self.cars = tables[self.default].cars

    @classmethod
    def shipped(cls) -> "Library":
        names = sorted(shipped_tables(), key=lambda name: (name != _FIRST, name == _LAST))
        return cls({name: load_setup(name) for name in names})

    def survey(self) -> None:
        """Work out every route's hazards and best line now, so that no tick has to."""
        for setup in self.tables.values():
            for route in setup.all_routes:
                for chart in venue_of(setup.on(route)).charts():
                    chart.line()

    def after(self, name: str) -> str:
        names = list(self.tables)
        return names[(names.index(name) + 1) % len(names)]

    def find(self, name: str, route: str = MAIN_ROUTE) -> Setup:
        if name not in self.tables:
            known = ", ".join(self.tables)
            raise Refusal("no_table", f"table is {name[:64]!r}; it must be one of {known}")
        routes = {each.name: each for each in self.tables[name].all_routes}
        if route not in routes:
            raise Refusal(
                "no_table", f"route is {route[:64]!r}; it must be one of {', '.join(routes)}"
            )
        return self.tables[name].on(routes[route])
