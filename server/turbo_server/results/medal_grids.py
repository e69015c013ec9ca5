"""A person's medals. None is stored: each is worked out from their stored laps."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import get_args

from turbo_protocol.api import RouteSummary
from turbo_protocol.options import MEDALS_BEST_FIRST
from turbo_protocol.progress import Difficulty, MedalGrid, RouteMedal
from turbo_server.results.route_ratings import RouteRating, RouteRatings
from turbo_server.store import rankings, records
from turbo_server.store.async_store import AsyncStore
from turbo_server.tables.catalogue import PreparedTable

_BEST_FIRST = (*MEDALS_BEST_FIRST, None)
_EASIEST_FIRST = (*get_args(Difficulty), None)


class MedalGrids:
    """A lap counts if it is public or private, with real tyres, or in a car since retuned.

    Each is judged by bots in the same car. A lap on a road that has since changed does not count.
    """

    def __init__(self, store: AsyncStore, ratings: RouteRatings) -> None:
        self._store = store
        self._ratings = ratings

    async def grid(
        self, tables: Collection[PreparedTable], player: str, wait: bool = True
    ) -> MedalGrid:
        """Without `wait`, no job is run. With it, bots race only where the player has a lap."""
        names = [table.summary.name for table in tables]
        times: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
        for lap in await self._store.read(rankings.own_laps, player, names):  # the fastest last
            times[lap.table_name, lap.route][records.board_id_of(lap.board)] = lap.time

        routes, complete = [], True
        for table, route in _first_routes_first(tables):
            own = times[table.summary.name, route.name]
            if wait:
                await self._find_all_needed(table, route.name, own)
            rating = self._ratings.known(table, route.name)
            complete &= bool(rating and own.keys() & rating.boards <= rating.medals.keys())
            routes.append(_route_medal(table, route, rating, own))
        routes.sort(key=lambda each: _EASIEST_FIRST.index(each.difficulty))
        return MedalGrid(routes=routes, complete=complete)

    async def _find_all_needed(
        self, table: PreparedTable, route: str, times: Mapping[str, float]
    ) -> None:
        rating = await self._ratings.find(table, route)
        for board in times.keys() & rating.boards:
            await self._ratings.find_medals(rating, table.on(route), board)


def _first_routes_first(
    tables: Collection[PreparedTable],
) -> list[tuple[PreparedTable, RouteSummary]]:
    """A table's later routes are variations on its first, so among equals they come later."""
    routes = [(n, table, each) for table in tables for n, each in enumerate(table.summary.routes)]
    return [(table, route) for _, table, route in sorted(routes, key=lambda each: each[0])]


def _route_medal(
    table: PreparedTable,
    route: RouteSummary,
    rating: RouteRating | None,
    times: Mapping[str, float],
) -> RouteMedal:
    laps = [
        (rating.medal(board, time), time, rating.boards[board].car)
        for board, time in times.items()
        if rating and board in rating.boards
    ]
    best = min(laps, key=lambda lap: (_BEST_FIRST.index(lap[0]), lap[1]), default=None)
    return RouteMedal(
        table=table.summary.name,
        route=route.name,
        table_title=table.summary.title,
        route_title=route.title,
        difficulty=rating.difficulty if rating else None,
        medal=best[0] if best else None,
        car=best[2] if best else None,
        time=min((time for _, time, _ in laps), default=None),
    )
