"""Reads the boards of lap records, with their ghosts and medals."""

from dataclasses import replace
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Connection

from racing_core import CarSpec, Ghost, Setup
from turbo_protocol.api import Board, BoardEntry, RetiredBoard
from turbo_protocol.outbound import Medals
from turbo_server.jobs.pool import JobPool
from turbo_server.results import replay_jobs
from turbo_server.results.replay_jobs import BoardIds
from turbo_server.rooms.racing.time_trial import LapTargets
from turbo_server.store import records
from turbo_server.store.async_store import AsyncStore

_SHOWN_ENTRIES = 20
_CACHED_BOARDS = 512

_BoardKey = tuple[str, str, CarSpec, bool]
"""Table, route, the car as it is tuned, and whether it has real tyres."""


def alone_in(setup: Setup, car: str) -> Setup:
    """The setup from which that car's board and medals are found."""
    return replace(setup.alone(), field=(car,))


def cache_key(alone: Setup) -> _BoardKey:
    return alone.table.name, alone.route.name, alone.entrants()[0].spec, bool(alone.tyres)


class RecordBoards:
    """Medals take a job several bot races to find, so they are cached with the board's id."""

    def __init__(self, store: AsyncStore, pool: JobPool) -> None:
        self._store = store
        self._pool = pool
        self._cached: LRUCache[_BoardKey, tuple[BoardIds, Medals | None]] = LRUCache(_CACHED_BOARDS)

    async def targets(self, setup: Setup, car: str, player: str) -> LapTargets:
        ids, medals = await self._id_and_medals(setup, car)
        key = records.board_key(ids.current, setup.table.name)
        best_time, (best, record) = await self._store.read(_read_targets, key, player)
        return LapTargets(
            best=Ghost.load(best.ghost) if best else None,
            record=Ghost.load(record.ghost) if record else None,
            holder=record.name if record else "",
            medals=medals,
            best_time=best_time,
        )

    async def board(self, setup: Setup, car: str, player: str) -> Board:
        ids, medals = await self._id_and_medals(setup, car)
        names = setup.table.name, setup.route.name, car
        return await self._store.read(_read_board, ids, medals, names, player)

    async def medals(self, setup: Setup, car: str) -> Medals | None:
        return (await self._id_and_medals(setup, car))[1]

    async def is_current(self, setup: Setup, car: str, board: str) -> bool:
        """Whether a lap under that key in the store was driven on the route as it is now."""
        if car not in [spec.id for spec in setup.cars]:
            return False
        ids, _ = await self._id_and_medals(setup, car)
        return records.board_id_of(board) in (ids.current, *ids.of_other_handling)

    async def _id_and_medals(self, setup: Setup, car: str) -> tuple[BoardIds, Medals | None]:
        alone = alone_in(setup, car)
        key = cache_key(alone)
        if (found := self._cached.get(key)) is None:
            found = await self._pool.run_shared(key, replay_jobs.board_id_and_medals, alone)
            self._cached[key] = found
        return found


def _read_targets(db: Connection, board: str, player: str) -> tuple[float | None, tuple[Any, Any]]:
    return records.best_time(db, board, player), records.ghosts(db, board, player)


def _read_board(
    db: Connection, ids: BoardIds, medals: Medals | None, names: tuple[str, str, str], player: str
) -> Board:
    """`names` are those of its table, route and car."""

    def entries(board_id: str) -> list[BoardEntry]:
        rows = records.ranked(db, records.board_key(board_id, names[0]), _SHOWN_ENTRIES, player)
        return [
            BoardEntry(**as_shown(row._asdict()), rank=rank, mine=row.player == player)
            for rank, row in rows
        ]

    key = records.board_key(ids.current, names[0])
    others = map(records.board_id_of, records.other_boards(db, key, *names))
    return Board(
        id=ids.current,
        medals=medals,
        entries=entries(ids.current),
        retired=[
            RetiredBoard(id=other, entries=entries(other))
            for other in others
            if other not in ids.of_other_handling
        ],
        private_best=records.private_best(db, key, player),
    )


def as_shown(entry: dict[str, Any]) -> dict[str, Any]:
    """A board gives out an entry's link, and never its race's own id."""
    link = entry["link"] or ""
    return entry | {"replay": link, "has_replay": bool(link and entry["has_replay"])}
