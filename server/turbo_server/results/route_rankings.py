"""What the Records page shows: every route's record, and the people on one route in order."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Row

from turbo_protocol.progress import (
    CarRecord,
    OwnPlace,
    PrivateLap,
    RankedLap,
    Ranking,
    RecordHolder,
    RouteRecord,
    RouteRecords,
)
from turbo_server.results.record_boards import as_shown
from turbo_server.results.route_ratings import RouteRating, RouteRatings
from turbo_server.store import rankings, records
from turbo_server.store.async_store import AsyncStore
from turbo_server.tables.catalogue import PreparedTable

_NEIGHBOURS = 2  # on each side of the asker

_Lap = TypeVar("_Lap", RankedLap, PrivateLap)


class RankingWanted(NamedTuple):
    """Which of a table's rankings, and how much of it."""

    route: str
    car: str | None
    """None for any car."""
    tyres: bool
    top: int


class RouteRankings:
    """A private lap is told only to its own player, and moves nobody else's place."""

    def __init__(self, store: AsyncStore, ratings: RouteRatings) -> None:
        self._store = store
        self._ratings = ratings

    async def at_a_glance(
        self, tables: Collection[PreparedTable], tyres: bool, player: str
    ) -> RouteRecords:
        boards = {}
        for table in tables:
            for route in table.summary.routes:
                rating, name = await self._ratings.find(table, route.name), table.summary.name
                boards[name, route.name] = list(_keys_by_car(rating, name, tyres).values())
        return await self._store.read(_read_records, boards, player)

    async def ranking(self, table: PreparedTable, wanted: RankingWanted, player: str) -> Ranking:
        route, name = table.on(wanted.route), table.summary.name
        rating = await self._ratings.find(table, wanted.route)
        boards = rating.current_boards(wanted.tyres)
        chosen = boards[table.car(wanted.car).id] if wanted.car else None
        ranking = await self._store.read(_read_ranking, name, rating, wanted, player)

        laps: list[RankedLap | PrivateLap] = [*ranking.entries]
        laps += [ranking.private_best] if ranking.private_best else []
        for board in {boards[lap.car] for lap in laps} | ({chosen} if chosen else set()):
            await self._ratings.find_medals(rating, route, board)

        def judged(lap: _Lap) -> _Lap:
            return lap.model_copy(update={"medal": rating.medal(boards[lap.car], lap.time)})

        with_medals = {
            "entries": [judged(lap) for lap in ranking.entries],
            "private_best": ranking.private_best and judged(ranking.private_best),
            "medals": rating.medals[chosen] if chosen else None,
        }
        return ranking.model_copy(update=with_medals)


class _Standing:
    """The records on some boards and one player's laps there, to be asked about any of them."""

    def __init__(
        self, db: Connection, tables: Sequence[str], boards: Collection[str], player: str
    ) -> None:
        self._db = db
        self._player = player
        self._fastest = rankings.fastest_on_each(db, boards)
        self._own = {lap.board: lap for lap in rankings.own_laps(db, player, tables)}

    def record(self, boards: Sequence[str]) -> RecordHolder | None:
        laps = [self._fastest[board] for board in boards if board in self._fastest]
        if (lap := min(laps, key=lambda lap: (lap.time, lap.id), default=None)) is None:
            return None
        mine = lap.player == self._player
        return RecordHolder(name=lap.name, car=lap.car, time=lap.time, mine=mine)

    def own_lap(self, boards: Sequence[str]) -> Row[Any] | None:
        laps = [self._own[board] for board in boards if board in self._own]
        return min(laps, key=lambda lap: (lap.time, not lap.public, lap.id), default=None)

    def own_place(self, boards: Sequence[str]) -> OwnPlace | None:
        if (lap := self.own_lap(boards)) is None:
            return None
        rank = rankings.rank_of(self._db, boards, self._player, lap)
        return OwnPlace(rank=rank, time=lap.time, public=lap.public)


def _keys_by_car(rating: RouteRating, table: str, tyres: bool) -> dict[str, str]:
    boards = rating.current_boards(tyres)
    return {car: records.board_key(board, table) for car, board in boards.items()}


def _read_records(
    db: Connection, boards: Mapping[tuple[str, str], Sequence[str]], player: str
) -> RouteRecords:
    """`boards` are by table and route."""
    tables = sorted({table for table, _ in boards})
    standing = _Standing(db, tables, [key for keys in boards.values() for key in keys], player)
    routes = [
        RouteRecord(
            table=table, route=route, record=standing.record(keys), own=standing.own_place(keys)
        )
        for (table, route), keys in boards.items()
    ]
    return RouteRecords(routes=routes)


def _read_ranking(
    db: Connection, table: str, rating: RouteRating, wanted: RankingWanted, player: str
) -> Ranking:
    """With no medals yet, since only the cars that it turns out to show need theirs."""
    keys = _keys_by_car(rating, table, wanted.tyres)
    standing = _Standing(db, [table], keys.values(), player)
    boards = [keys[wanted.car]] if wanted.car else list(keys.values())
    own, place = standing.own_lap(boards), standing.own_place(boards)
    near, private_best = range(0), None
    if own and place:
        # A private lap takes no rank, so the next person behind it has that rank.
        near = range(place.rank - _NEIGHBOURS, place.rank + _NEIGHBOURS + place.public)
        if not own.public and (lap := rankings.private_lap(db, own.id)):
            stored: dict[str, Any] = lap._asdict() | {"board": records.board_id_of(lap.board)}
            private_best = PrivateLap(**stored, table=table, rank=place.rank, medal=None)
    drivers, ranked = rankings.people_ranked(db, boards, wanted.top, near, player)
    return Ranking(
        drivers=drivers,
        entries=[
            RankedLap(**as_shown(lap._asdict()), rank=rank, mine=lap.player == player, medal=None)
            for rank, lap in ranked
        ],
        private_best=private_best,
        medals=None,
        cars=[
            CarRecord(car=car, record=standing.record([key]), own=standing.own_place([key]))
            for car, key in keys.items()
        ],
    )
