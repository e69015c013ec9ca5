"""Carries an erasure to the freed space of a machine's two SQLite files, and to its kept copies."""

import asyncio
import logging

from turbo_server.cluster.cluster import Cluster
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.community.rule_keeper import RuleKeeper
from turbo_server.directory.interface import DirectoryError
from turbo_server.machine.machine import Machine
from turbo_server.restoring.kept_erasures import KeptErasures
from turbo_server.store import named_values
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.community import erasure
from turbo_server.store.error import StoreError

RETRY_SECONDS = 60.0

_CHECKPOINTS_SECONDS = 10.0

log = logging.getLogger(__name__)


class Scrubber:
    """The first worker tries again until it has worked, so one erasure is always enough."""

    def __init__(
        self,
        cluster: Cluster,
        rules: OperatorRules,
        rule_keeper: RuleKeeper,
        store: AsyncStore,
        machine: Machine,
        copies: KeptErasures,
    ) -> None:
        self._cluster = cluster
        self._directory = cluster.cache.directory
        self._rules = rules
        self._rule_keeper = rule_keeper
        self._store = store
        self._machine = machine
        self._copies = copies
        self._scrubbing = asyncio.Lock()
        machine.handlers["rewrite_checkpoints"] = self._rewrite_checkpoints

    async def scrub_files(self) -> None:
        """Rewrites the files, if anyone has been erased since that was last done."""
        if self._machine.worker != 1 or not self._rules.erasures:
            return
        async with self._scrubbing:
            await asyncio.to_thread(self._copies.bring_up_to_date)
            if self._directory.networked:
                return
            last = self._rules.erasures[-1][0]
            try:
                if await self._store.read(named_values.read, "scrubbed_erasure") != last:
                    await self._scrub(last)
            except (StoreError, DirectoryError) as error:
                log.warning("an erased name may still be in the files; trying again: %s", error)

    async def _scrub(self, last: int) -> None:
        results_were_waiting = bool(await self._directory.result_labels())
        done = await self._machine.ask_all("rewrite_checkpoints", seconds=_CHECKPOINTS_SECONDS)
        await self._directory.drop_deleted_bytes()
        if self._store.database.is_sqlite:
            await asyncio.to_thread(self._rewrite_store)
        # The name may be in a waiting result, or in a room of a worker that is silent or stopping.
        # Then all this is done again.
        if not results_were_waiting and sum(done.values()) == len(self._machine.workers):
            await self._store.write(named_values.write, "scrubbed_erasure", last)

    async def _rewrite_checkpoints(self) -> bool:
        await self._rule_keeper.refresh()
        return await self._cluster.write_every_checkpoint()

    def _rewrite_store(self) -> None:
        with self._store.database.reading() as db:
            erasure.rewrite_sqlite_file(db)
