"""This node's part in the cluster. A server that stands alone is a cluster of one.

Such a server adopts the rooms of its own last run, so one path serves a restart, a hand-over and
a crash.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from turbo_protocol.refusal_wording import say
from turbo_server.cluster.adoption import Adoption
from turbo_server.cluster.checkpoint_writer import TURNS_PER_SECOND, CheckpointWriter
from turbo_server.cluster.directory_cache import DirectoryCache
from turbo_server.cluster.lease import Lease
from turbo_server.cluster.waiting_results import WaitingResults
from turbo_server.directory.interface import NO_NODE, DirectoryError
from turbo_server.node.health import NodeHealth
from turbo_server.node.registry import RoomRegistry
from turbo_server.supervisor import Supervisor

_TURNS_PER_RENEWAL = 2

log = logging.getLogger(__name__)


@dataclass
class Cluster:
    """Gives the cluster's parts their regular turns, and stops them in order."""

    cache: DirectoryCache
    lease: Lease
    checkpoints: CheckpointWriter
    waiting_results: WaitingResults
    adoption: Adoption
    registry: RoomRegistry
    health: NodeHealth
    supervisor: Supervisor
    keeps_rooms: bool
    """Whether checkpoints are on."""
    _failures: dict[str, DirectoryError] = field(default_factory=dict)
    """Each loop's error from its last turn, by the loop's name."""

    async def start(self) -> None:
        """A lone server's rooms are back before it answers anyone."""
        await self.take_turn(0)
        await self.adoption.wait()

    async def run(self) -> None:
        for turn in count(1):
            await asyncio.sleep(1 / TURNS_PER_SECOND)
            await self.take_turn(turn)

    async def take_turn(self, turn: int) -> None:
        """A failure in one part does not keep the others from their turn."""
        if turn % _TURNS_PER_RENEWAL == 0:
            await self._supervised("lease", self._renew_and_adopt)
        await self._supervised("results", self.waiting_results.take_turn)
        if self.keeps_rooms:
            await self._supervised("checkpoints", self.checkpoints.take_turn)
        if self._failures and self.cache.reachable:
            cause = next(iter(self._failures.values()))
            log.warning("races go on, but are not being checkpointed: %s", cause)
        elif not (self._failures or self.cache.reachable):
            log.info("the directory is back")
        self.cache.reachable = not self._failures

    def reason_not_checkpointing(self) -> str | None:
        if not self.cache.reachable:
            return "its directory of rooms is failing"
        if self.keeps_rooms and not self.cache.directory.lasting:
            return "its file of rooms cannot be used"
        return None

    async def write_every_checkpoint(self) -> bool:
        """False if this node is stopping, and so may have handed its rooms over as they were."""
        if self.keeps_rooms and not self.health.draining:
            await self.checkpoints.write(list(self.registry.rooms.values()), {})
        return not self.health.draining

    async def stop_taking_rooms(self) -> None:
        self.health.draining = True
        with suppress(DirectoryError):
            await self.lease.renew()  # which tells the others

    async def drain(self) -> None:
        """Stop every room between two steps, and leave it to another node or to the next run."""
        self.health.draining = True
        await self.adoption.cancel()
        rooms = list(self.registry.rooms.values())
        for live in rooms:
            live.stand_still()
            if not self.keeps_rooms:
                live.close(say("server_stopped"))
        await self.stop_taking_rooms()
        await self.waiting_results.leave_for_others()
        try:
            await self.lease.renew()
            await self.cache.refresh_nodes()
            loads = self.cache.loads()
            new_owners = {live.room.code: loads.assign_room() or NO_NODE for live in rooms}
            await self.checkpoints.write(rooms if self.keeps_rooms else [], new_owners)
            await self.lease.release()
        except DirectoryError as error:
            log.error("%d rooms could not be handed over: %s", len(rooms), error)
        for live in rooms:
            live.give_up()

    async def _supervised(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        with self.supervisor.turn(name):
            try:
                if not self.health.draining:
                    await work()
                self._failures.pop(name, None)
            except DirectoryError as error:
                self._failures[name] = error

    async def _renew_and_adopt(self) -> None:
        await self.lease.renew()
        await self.cache.refresh()
        self.adoption.adopt_orphans()
        await self.waiting_results.take_over_orphans()
