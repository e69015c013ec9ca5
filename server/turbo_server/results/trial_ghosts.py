"""Finds the laps that a time trial's driver may chase."""

from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Connection, Row, select

from racing_core import Ghost, Setup
from turbo_protocol.options import MEDALS_BEST_FIRST
from turbo_protocol.trials import GhostKind
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.jobs.pool import JobPool
from turbo_server.results.challenge_links import shown_lap
from turbo_server.results.medal_laps import medal_ghosts
from turbo_server.results.record_boards import RecordBoards, alone_in, cache_key
from turbo_server.rooms.racing.rival import Rival
from turbo_server.rooms.racing.time_trial import LapTargets
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.challenges import StoredChallenge
from turbo_server.store.schema import LARGEST_ID, records

_CACHED_BOARDS = 64


@dataclass(eq=False, repr=False)
class TrialGhosts:
    """The boards' laps, with the medals' and whichever the driver has asked for."""

    _store: AsyncStore
    _pool: JobPool
    _boards: RecordBoards
    _rules: OperatorRules

    def __post_init__(self) -> None:
        self._medal_laps: LRUCache[object, list[Rival]] = LRUCache(_CACHED_BOARDS)

    async def targets(self, setup: Setup, car: str, player: str, choice: str = "") -> LapTargets:
        """`choice` is a solo trial's. An ordinary one gets medals' laps only if it has no other."""
        targets = await self._boards.targets(setup, car, player)
        targets.choice = choice
        if targets.medals and (choice or not (targets.best or targets.record)):
            targets.medal_laps = await self._medals(setup, car)
        lap = await self._persons_lap(choice, setup.table.name, setup.route.name)
        if lap and await self._boards.is_current(setup, lap.car, lap.board):
            kind: GhostKind = "challenge" if isinstance(lap, StoredChallenge) else "lap"
            targets.chosen = Rival(Ghost.load(lap.ghost), kind, choice, lap.name)
        return targets

    async def car_of(self, choice: str, table: str, route: str) -> str | None:
        """None unless the choice is another person's lap of that route."""
        lap = await self._persons_lap(choice, table, route)
        return lap.car if lap else None

    async def _persons_lap(
        self, choice: str, table: str, route: str
    ) -> StoredChallenge | Row[Any] | None:
        kind, _, lap_id = choice.partition(":")
        lap: StoredChallenge | Row[Any] | None = None
        if kind == "challenge":
            lap = await shown_lap(self._store, self._rules, lap_id)
        elif kind == "lap":
            lap = await self._store.read(_board_entry, lap_id)
        return lap if lap and lap.ghost and (lap.table_name, lap.route) == (table, route) else None

    async def _medals(self, setup: Setup, car: str) -> list[Rival]:
        alone = alone_in(setup, car)
        key = cache_key(alone)
        if (laps := self._medal_laps.get(key)) is None:
            ghosts = map(Ghost.load, await self._pool.run_shared(key, medal_ghosts, alone))
            laps = self._medal_laps[key] = [
                Rival(ghost, "medal", medal, medal=medal)
                for medal, ghost in zip(MEDALS_BEST_FIRST, ghosts, strict=False)
            ]
        return laps


def _board_entry(db: Connection, entry: str) -> Row[Any] | None:
    if not entry.isdecimal() or int(entry) > LARGEST_ID:
        return None
    return db.execute(select(records).where(records.c.id == int(entry))).first()
