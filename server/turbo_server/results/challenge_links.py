"""Makes challenges from people's best laps, and says what a link may show."""

import asyncio
import time
from dataclasses import dataclass, replace

from cachetools import LRUCache

from racing_core.replay.laps import board_of
from turbo_protocol import Refusal
from turbo_protocol.challenges import Challenge, ChallengeState, NewChallenge
from turbo_protocol.refusal_wording import say
from turbo_server.community.hook_runner import HookRunner
from turbo_server.community.lap_names import name_for_laps
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.jobs.pool import JobPool
from turbo_server.results.record_boards import alone_in
from turbo_server.rooms.policies.solo import UNNAMED_DRIVER
from turbo_server.shares.owners import owner_of
from turbo_server.shares.payer import current_payer
from turbo_server.store import challenges, records
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.challenges import StoredChallenge
from turbo_server.tables.uploaded_tables import UploadedTables

NO_CHALLENGE = say("no_challenge")

_WAITS_FOR_A_LAP = (0.1, 0.2, 0.4, 0.8, 1.5, 2.0, 2.0)  # seconds
_ROUNDING_SECONDS = 0.001
_CACHED_BOARDS = 512
_NOT_THERE = ("no_table", "not_available", "forbidden")


async def shown_lap(
    store: AsyncStore, rules: OperatorRules, challenge_id: str
) -> StoredChallenge | None:
    """With the name that others may see. There is none while its driver is banned."""
    lap = await store.read(challenges.find, challenge_id) if challenge_id.isalnum() else None
    if lap is None or rules.is_player_banned(lap.player):
        return None
    is_named = lap.name != UNNAMED_DRIVER and rules.is_allowed_name(lap.name)
    return lap if is_named else replace(lap, name="")


@dataclass(eq=False, repr=False)
class ChallengeLinks:
    """A link is read anew each time, so every node follows an erasure or a ban at once."""

    _store: AsyncStore
    _rules: OperatorRules
    _tables: UploadedTables
    _pool: JobPool
    _hooks: HookRunner

    def __post_init__(self) -> None:
        self._board_ids: LRUCache[tuple[str, str, str], str] = LRUCache(_CACHED_BOARDS)

    async def share(self, wanted: NewChallenge, player: str) -> Challenge:
        name = name_for_laps(wanted.name, self._rules, self._hooks)
        board = await self._board_of(wanted.table, wanted.route, wanted.car)
        if wanted.time is not None:
            await self._wait_for_lap(board, player, wanted.time)
        sharer = player, name, owner_of(current_payer())
        challenge_id = await self._store.write(challenges.share, board, *sharer, time.time())
        return await self.show(challenge_id, player)

    async def show(self, challenge_id: str, asker: str = "") -> Challenge:
        if (lap := await shown_lap(self._store, self._rules, challenge_id)) is None:
            raise Refusal("not_found", NO_CHALLENGE)
        return Challenge(
            id=lap.id,
            name=lap.name,
            time=lap.time,
            table=lap.table_name,
            route=lap.route,
            car=lap.car,
            mine=lap.player == asker,
            state=await self._state_of(lap),
        )

    async def _board_of(self, table: str, route: str, car: str) -> str:
        """Its key in the store. Finding it reads the whole table, but drives no medal's lap."""
        prepared = await self._tables.fetch(table)
        setup = prepared.on(route)
        key = table, prepared.fingerprint(route), prepared.car(car).id
        if (board_id := self._board_ids.get(key)) is None:
            alone = alone_in(setup, car)
            board_id = self._board_ids[key] = await self._pool.run_shared(key, board_of, alone, 0)
        return records.board_key(board_id, table)

    async def _state_of(self, lap: StoredChallenge) -> ChallengeState:
        try:
            board = await self._board_of(lap.table_name, lap.route, lap.car)
        except Refusal as refusal:
            if refusal.code in _NOT_THERE:
                return "table_gone"
            raise
        return "open" if board == lap.board else "table_changed"

    async def _wait_for_lap(self, board: str, player: str, lap_time: float) -> None:
        """Its room may be on any node, so only the store can say when it has arrived."""
        for seconds in (0.0, *_WAITS_FOR_A_LAP):
            await asyncio.sleep(seconds)
            best = await self._store.read(challenges.of_best_lap, board, player)
            if best and best.time <= lap_time + _ROUNDING_SECONDS:
                return
        raise Refusal("wrong_moment", say("lap_unstored"))
