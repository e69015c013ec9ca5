"""The tables that rooms may race on, held ready so that no race waits for a disk."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

from cachetools import LRUCache

from racing_core import CarSpec, Setup
from racing_core.race.rules.placing import cars_that_fit
from racing_core.race.venue import Venue, venue_of
from racing_core.setup.canonical_form import fingerprint
from racing_core.tables import load_setup, shipped_tables
from racing_core.tables.car_classes import as_once_tuned
from turbo_protocol import Refusal
from turbo_protocol.api_builders import draw_table, summarise
from turbo_protocol.generated_tables import DAILY_PREFIX, SURPRISE_PREFIX
from turbo_protocol.options import DRAFT_PREFIX, UPLOAD_PREFIX
from turbo_protocol.refusal_wording import say, untranslated
from turbo_server.tables.lesson_table import LESSON_TABLE, lesson_setup

_LISTED_FIRST = "breakfast"
_LISTED_LAST = "slip-circuit"
_RECENT_BYTES = 32 * 10**6


@dataclass(eq=False)
class PreparedTable:
    """A table, with all that has been worked out about its routes."""

    setup: Setup
    venues: dict[str, Venue] = field(default_factory=dict)
    drawings: dict[str, str] = field(default_factory=dict)
    """As JSON."""
    fingerprints: dict[str, str] = field(default_factory=dict)
    grid_sizes: dict[str, int] = field(default_factory=dict)
    memory_bytes: int = 0
    """An estimate. A listed table is always in memory, so it counts as none."""

    def __post_init__(self) -> None:
        self.summary = summarise(self.setup.table.name, self.setup)

    @classmethod
    def of(cls, name: str, setup: Setup) -> "PreparedTable":
        """The rules in a table's file are left out: a room has its own."""
        keys = {key: getattr(setup, key) for key in ("routes", "cars", "field", "patience")}
        return cls(Setup(table=replace(setup.table, name=name), route=setup.all_routes[0], **keys))

    def on(self, route: str) -> Setup:
        routes = {each.name: each for each in self.setup.all_routes}
        if route not in routes:
            raise Refusal(
                "no_table",
                untranslated(f"route is {route[:64]!r}; it must be one of {', '.join(routes)}"),
            )
        return self.setup.on(routes[route])

    def ready_to_race(self, route: str) -> Setup:
        """As `on`, and puts the route's venue in the cache where a new `Race` looks for it."""
        setup = self.on(route)
        self.venues[route] = venue_of(setup, self.venues.get(route))
        return setup

    def drawing(self, route: str) -> str:
        if route not in self.drawings:
            self.drawings[route] = draw_table(self.ready_to_race(route)).model_dump_json()
        return self.drawings[route]

    def fingerprint(self, route: str) -> str:
        """Changes with anything that would change a race on the route."""
        if route not in self.fingerprints:
            self.fingerprints[route] = _fingerprint_of(self.on(route))
        return self.fingerprints[route]

    def cars_that_fit(self, route: str) -> int:
        if route not in self.grid_sizes:
            self.grid_sizes[route] = cars_that_fit(self.ready_to_race(route))
        return self.grid_sizes[route]

    def as_raced(self, route: str, raced_fingerprint: str) -> Setup | None:
        """As `ready_to_race`, with the cars tuned as they were when a restored race began."""
        setup = self.ready_to_race(route)
        if self.fingerprint(route) == raced_fingerprint:
            return setup
        earlier = (replace(setup, cars=cars) for cars in as_once_tuned(setup.cars))
        return next((each for each in earlier if _fingerprint_of(each) == raced_fingerprint), None)

    def car(self, name: str) -> CarSpec:
        cars = {spec.id: spec for spec in self.setup.cars}
        if name not in cars:
            raise Refusal("not_available", untranslated(f"car must be one of {', '.join(cars)}"))
        return cars[name]

    def prepare_all(self) -> "PreparedTable":
        """Work out everything now, so that no tick has to."""
        for route in self.setup.all_routes:
            self.drawing(route.name)
            self.fingerprint(route.name)
            self.cars_that_fit(route.name)
            self.venues[route.name].with_road_maps()
        return self


def _fingerprint_of(setup: Setup) -> str:
    route = setup.route
    return fingerprint([setup.table.course, route, route.timelines, setup.cars, setup.patience])


class TableCatalogue:
    """The listed tables, and any from the store that was used lately or that a room is on."""

    def __init__(self, tables: Mapping[str, Setup]) -> None:
        self.listed = {name: PreparedTable.of(name, setup) for name, setup in tables.items()}
        self.default = next(iter(tables))
        self.cars = tables[self.default].cars
        self.lesson = PreparedTable.of(LESSON_TABLE, lesson_setup())
        self.fetched: WeakValueDictionary[str, PreparedTable] = WeakValueDictionary()
        self._recent: LRUCache[str, PreparedTable] = LRUCache(
            _RECENT_BYTES, lambda table: min(table.memory_bytes, _RECENT_BYTES)
        )

    @classmethod
    def shipped(cls, own: Mapping[str, Setup] | None = None) -> "TableCatalogue":
        names = sorted(
            shipped_tables(), key=lambda name: (name != _LISTED_FIRST, name == _LISTED_LAST)
        )
        return cls({**{name: load_setup(name) for name in names}, **(own or {})})

    def add_fetched(self, table: PreparedTable) -> None:
        """For a table from the store: an upload, a draft or a generated one."""
        name = table.setup.table.name
        self.fetched[name] = self._recent[name] = table

    def is_generated(self, name: str) -> bool:
        """Whether the name is of that kind. It may still be no table's."""
        return name.startswith((DAILY_PREFIX, SURPRISE_PREFIX)) and name not in self.listed

    def after(self, name: str) -> list[str]:
        """The listed tables, in the order in which a cup goes on from that one."""
        names = list(self.listed)
        first = names.index(name) + 1 if name in names else 0
        return names[first:] + names[:first]

    def table(self, name: str) -> PreparedTable:
        if name == LESSON_TABLE:
            return self.lesson
        if table := self.listed.get(name) or self.fetched.get(name):
            return table
        if name.startswith((UPLOAD_PREFIX, DRAFT_PREFIX)) or self.is_generated(name):
            raise Refusal("no_table", say("no_table"))
        raise Refusal(
            "no_table",
            untranslated(f"table is {name[:64]!r}; it must be one of {', '.join(self.listed)}"),
        )
