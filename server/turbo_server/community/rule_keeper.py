"""Keeps a node's copy of the operator's rules fresh, and its rooms in step with them."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from cachetools import LRUCache

from turbo_protocol import Refusal
from turbo_server.community.operator_rules import OperatorRules, read_rules
from turbo_server.rooms.enforcing import enforce
from turbo_server.rooms.open_rooms import OpenRooms
from turbo_server.rooms.room import Room
from turbo_server.settings import Settings
from turbo_server.shares.payer import own_task
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.community import admin_log
from turbo_server.tables.catalogue import PreparedTable, TableCatalogue
from turbo_server.tables.generated_tables import GeneratedTables

REFRESH_SECONDS = 2.0
_COUNTS_KEPT = 100

log = logging.getLogger(__name__)


@dataclass(eq=False, repr=False)
class RuleKeeper:
    """The node that changes a rule tells the others. They also look, in case they missed that."""

    _rules: OperatorRules
    _rooms: OpenRooms
    _store: AsyncStore
    _settings: Settings
    _catalogue: TableCatalogue
    _generated: GeneratedTables
    _clock: Callable[[], float]

    def __post_init__(self) -> None:
        self.rooms_erased_from: LRUCache[str, int] = LRUCache(_COUNTS_KEPT)  # by player
        self._refreshing = asyncio.Lock()
        self._held_tables: list[PreparedTable] = []
        self._lacks_a_table = False

    async def refresh(self) -> None:
        async with self._refreshing:
            is_known = await self._store.read(admin_log.last_id) == self._rules.version
            if is_known and not self._lacks_a_table:
                return
            newest = await self._store.read(read_rules, self._settings, self._catalogue)
            await own_task(self._hold_generated_tables(newest))
            vars(self._rules).update(vars(newest))
            for open_room in list(self._rooms.values()):
                open_room.change(self._enforce)
                await asyncio.sleep(0)

    async def _hold_generated_tables(self, rules: OperatorRules) -> None:
        """A standing room turns to its next table without waiting, so each must be in memory."""
        held, lacks_a_table = [], False
        for code, plan in list(rules.plans.items()):
            try:
                held += await self._generated.fetch_playlist(plan.playlist)
            except Refusal as refusal:
                log.warning("the standing room %s stays closed: %s", code, refusal.message)
                lacks_a_table |= refusal.code == "busy"
                del rules.plans[code]
        self._held_tables, self._lacks_a_table = held, lacks_a_table

    def _enforce(self, room: Room) -> None:
        for player in enforce(room, self._rules, self._clock()):
            self.rooms_erased_from[player] = self.rooms_erased_from.get(player, 0) + 1
