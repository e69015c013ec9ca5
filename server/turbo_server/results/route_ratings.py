"""How hard each route is, which boards it has, and the medal times on each.

Medal times take bots' races to find, which is minutes for all of them when interpreted. So the
shipped tables' are in a file, which `python -m turbo_server.results.route_ratings` writes.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, cast

from cachetools import LRUCache
from pydantic import TypeAdapter

from racing_core import Setup
from racing_core.replay.laps import board_of
from racing_core.tables.car_classes import as_once_tuned
from racing_core.tables.checks.report import route_difficulties
from turbo_protocol.options import Medal
from turbo_protocol.outbound import Medals
from turbo_protocol.progress import Difficulty
from turbo_server.jobs.pool import JobPool
from turbo_server.results.record_boards import RecordBoards
from turbo_server.results.replay_jobs import board_id_and_medals
from turbo_server.tables.catalogue import PreparedTable, TableCatalogue

SHIPPED_FILE = Path(__file__).with_name("route_ratings.json")

_CACHED_ROUTES = 1024


class BoardKind(NamedTuple):
    """What tells one of a route's boards from the others."""

    car: str
    tyres: bool
    tuning: int
    """0 for the car as it is now, and more for one of the tunings that have been retired."""

    def setup(self, route: Setup) -> Setup:
        """That car, alone on the route."""
        cars = [route.cars, *as_once_tuned(route.cars)][self.tuning]
        tyres: Any = ("road",) if self.tyres else ()
        return replace(route.alone(), cars=cars, field=(self.car,), tyres=tyres)


@dataclass(frozen=True)
class RouteRating:
    """One route's difficulty and boards."""

    difficulty: Difficulty
    boards: dict[str, BoardKind]
    """By id."""
    medals: dict[str, Medals | None] = field(default_factory=dict)
    """By board, as far as they have been found. None if a bot cannot get round."""

    def current_boards(self, tyres: bool) -> dict[str, str]:
        """The id of each car's."""
        kinds = self.boards.items()
        return {kind.car: board for board, kind in kinds if (kind.tyres, kind.tuning) == (tyres, 0)}

    def medal(self, board: str, time: float) -> Medal | None:
        times = self.medals.get(board)
        return times.won_by(time) if times else None


_FILE_FORM = TypeAdapter(dict[str, RouteRating])


class RouteRatings:
    """Gives the shipped routes' ratings at once. Jobs find any other's, a part at a time."""

    def __init__(self, boards: RecordBoards, pool: JobPool) -> None:
        self._boards = boards
        self._pool = pool
        self._shipped = read_shipped()
        self._found: LRUCache[tuple[str, str], RouteRating] = LRUCache(_CACHED_ROUTES)

    def known(self, table: PreparedTable, route: str) -> RouteRating | None:
        shipped = self._shipped.get(shipped_key(table, route))
        return shipped or self._found.get((table.summary.name, route))

    async def find(self, table: PreparedTable, route: str) -> RouteRating:
        if (rating := self.known(table, route)) is None:
            key = table.summary.name, route
            found = await self._pool.run_shared(key, rate_route, table.on(route))
            rating = self._found.setdefault(key, found)
        return rating

    async def find_medals(self, rating: RouteRating, route: Setup, board: str) -> None:
        """Adds that board's medal times to the route's rating."""
        if board not in rating.medals:
            kind = rating.boards[board]
            rating.medals[board] = await self._boards.medals(kind.setup(route), kind.car)


def rate_route(route: Setup) -> RouteRating:
    """With no medals yet. A car that was never retuned has the same board under every tuning."""
    boards: dict[str, BoardKind] = {}
    for kind in _kinds_of_board(route):
        boards.setdefault(board_of(kind.setup(route), 0), kind)
    (difficulty,) = route_difficulties(replace(route, routes=()))
    return RouteRating(cast(Difficulty, difficulty), boards)


def shipped_key(table: PreparedTable, route: str) -> str:
    """With the fingerprint, since an operator's own table may take a shipped one's name."""
    return f"{table.summary.name}/{route}/{table.fingerprint(route)}"


def read_shipped() -> Mapping[str, RouteRating]:
    return _FILE_FORM.validate_json(SHIPPED_FILE.read_bytes())


def _kinds_of_board(route: Setup) -> Iterator[BoardKind]:
    for tuning, cars in enumerate([route.cars, *as_once_tuned(route.cars)]):
        yield from (BoardKind(car.id, tyres, tuning) for tyres in (False, True) for car in cars)


def _write_shipped() -> None:
    lines = []
    for table in TableCatalogue.shipped().listed.values():
        for summary in table.summary.routes:
            route = table.on(summary.name)
            rating = rate_route(route)
            for board, kind in rating.boards.items():
                _, rating.medals[board] = board_id_and_medals(kind.setup(route))
            lines.append(_FILE_FORM.dump_json({shipped_key(table, summary.name): rating})[1:-1])
    SHIPPED_FILE.write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")


if __name__ == "__main__":
    _write_shipped()
