"""Brings a stored race back, for a room that goes on from it: its moment, and its table."""

from copy import copy

from cachetools import LRUCache

from racing_core import ReplayError, Setup
from racing_core.race.venue import venue_key
from turbo_protocol import Refusal
from turbo_protocol.options import RoomOptions
from turbo_protocol.refusal_wording import say
from turbo_server.jobs.pool import JobPool
from turbo_server.results import stored_races, takeover_jobs
from turbo_server.results.result_store import ResultStore
from turbo_server.rooms.policies.takeover import TakeoverPlan
from turbo_server.store.async_store import AsyncStore
from turbo_server.tables.catalogue import PreparedTable
from turbo_server.tables.uploaded_tables import UploadedTables

_TABLE_PREFIX = "replay-"
_CACHED_TABLE_BYTES = 32 * 10**6


class ReplayedRaces:
    """A replay's table may since have been changed or removed, so it has a name of its own.

    That name is in no catalogue. Any node can draw the table by it, but no other room can race it.
    """

    def __init__(
        self, results: ResultStore, store: AsyncStore, tables: UploadedTables, jobs: JobPool
    ) -> None:
        self._results = results
        self._store = store
        self._tables = tables
        self._jobs = jobs
        self._prepared: LRUCache[str, PreparedTable] = LRUCache(
            _CACHED_TABLE_BYTES, lambda table: min(table.memory_bytes, _CACHED_TABLE_BYTES)
        )

    async def plan(
        self, replay: str, tick: int, row: int, state: bytes | None = None
    ) -> TakeoverPlan:
        """With the `state` from a room's checkpoint, the race is not run again."""
        file = await self._results.replay_file(replay)
        players, results = await self._store.read(stored_races.players_and_results, replay)
        try:
            found = await self._jobs.run(
                takeover_jobs.find_moment, replay, file, results, tick, row, state
            )
        except ReplayError as error:
            raise Refusal("not_available", str(error)) from None
        except ValueError as error:
            raise Refusal("out_of_range", str(error)) from None
        setup = found.point.setup
        table = copy(self._listed_twin_of(setup) or await self._table_of(replay, file))
        table.memory_bytes += len(found.point.log)  # so that it counts against the same limit
        options = RoomOptions(
            table=table.setup.table.name,
            route=setup.route.name,
            mode=found.mode,
            catch_up=setup.view is not None and setup.duel is None,
            laps=setup.laps,
            items=setup.items,
            moving=setup.moving,
            damage=setup.damage,
            tyres=bool(setup.tyres),
            coach=setup.advise is not None,
            rubber_band=setup.rubber_band > 0.0,
        )
        known = frozenset(players) if len(players) >= len(setup.humans) else None
        return TakeoverPlan(found.point, found.info, options, table, found.rows_for_friends, known)

    async def table_to_show(self, name: str) -> PreparedTable:
        """Any table: listed, uploaded, or a replay's."""
        if not name.startswith(_TABLE_PREFIX) or name in self._tables.catalogue.listed:
            return await self._tables.fetch(name)
        replay = name.removeprefix(_TABLE_PREFIX)
        try:
            return await self._table_of(replay, await self._results.replay_file(replay))
        except Refusal as refusal:
            if refusal.code == "no_replay":
                raise Refusal("no_table", say("replay_table_gone")) from None
            raise

    def _listed_twin_of(self, setup: Setup) -> PreparedTable | None:
        """Most replays' tables are still listed as they were, and so are prepared already."""
        listed = self._tables.catalogue.listed.get(setup.table.name)
        if listed is None or listed.setup.table != setup.table:
            return None
        keys = [venue_key(listed.setup.on(route)) for route in listed.setup.all_routes]
        return listed if venue_key(setup) in keys else None

    async def _table_of(self, replay: str, file: bytes) -> PreparedTable:
        if (table := self._prepared.get(replay)) is None:
            name = _TABLE_PREFIX + replay
            table = await self._jobs.run_shared(name, takeover_jobs.prepare_table, name, file)
            self._prepared[replay] = table
        return table
