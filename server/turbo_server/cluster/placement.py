"""Chooses the node for a new room."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import say
from turbo_server.cluster.adoption import Adoption
from turbo_server.cluster.checkpoint_writer import CheckpointWriter
from turbo_server.cluster.directory_cache import DirectoryCache
from turbo_server.cluster.lease import Lease
from turbo_server.community.hook_runner import HookRunner
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.directory.interface import DirectoryError, Ownership
from turbo_server.machine.channel import NoAnswer
from turbo_server.machine.machine import Machine
from turbo_server.machine.openings import OpenedRooms
from turbo_server.node.live_room import LiveRoom
from turbo_server.node.registry import RoomRegistry, WantedRoom
from turbo_server.node.table_choice import TableChoice
from turbo_server.rooms.listings import listing_of
from turbo_server.rooms.people.roster import GRACE_SECONDS
from turbo_server.rooms.policies.plans import HeatPlan, StandingPlan
from turbo_server.settings import Settings
from turbo_server.shares.request_queue import Account, RequestQueue

_LEAST_SHARE = 8  # rooms; a server with fewer is for one group, who may have them all

log = logging.getLogger(__name__)


@dataclass(eq=False, repr=False)
class Placement:
    """A room is always built here. One for another node is sent to it as a checkpoint."""

    _settings: Settings
    _registry: RoomRegistry
    _rules: OperatorRules
    _hooks: HookRunner
    _tables: TableChoice
    _cache: DirectoryCache
    _lease: Lease
    _checkpoints: CheckpointWriter
    _adoption: Adoption
    _machine: Machine
    _requests: RequestQueue
    _clock: Callable[[], float]

    def __post_init__(self) -> None:
        most_of_server = max(self._settings.max_rooms * 3 // 4, _LEAST_SHARE)
        self._most_per_address = min(self._settings.rooms_per_address, most_of_server)
        self._name = self._lease.node_name
        self._machine.handlers |= {"take_room": self._take, "close_deserted": self._close_deserted}

    async def create_room(self, wanted: WantedRoom, payer: Account) -> LiveRoom:
        """A new room, on the node that has fewest. It counts against its payer while it lasts."""
        self._rules.require_open()
        if self._clock() < payer.no_rooms_until:
            raise Refusal(
                "too_fast",
                say("time_share"),
            )
        async with self._machine.turn_to_open_a_room(payer.address) as opened:
            await self._require_share(opened)
            async with self._cache.lock:
                live, owner = await self._create(wanted, payer)
            opened[live.room.code] = live.id
            if (worker := self._other_worker(owner)) is not None:
                with suppress(NoAnswer):  # it would find the room at its next turn anyway
                    handed = live.room.code, Ownership(owner, live.id, 0, 0), payer.address
                    await self._machine.ask(worker, "take_room", *handed)
        self._hooks.start("on_room_opened", listing_of(live.room))
        return live

    async def open_planned(self, code: str, plan: StandingPlan | HeatPlan) -> None:
        """Opens a standing room or a heat on this node, unless another has just done so."""
        registry = self._registry
        async with self._machine.turn_to_open_a_room(None), self._cache.lock:
            if code in registry.rooms:
                return
            self._rules.require_open()
            registry.require_capacity()
            live = registry.create_planned(code, plan)
            is_shared = self._cache.directory.shared
            if is_shared and await self._checkpoints.write([live], {}) == ["lost"]:
                return
            registry.hold(live)
        log.info("room %s opened", code, extra={"room": code})
        self._hooks.start("on_room_opened", listing_of(live.room))

    async def forget_closed_rooms(self) -> None:
        """At once, and not at the next turn, so that their codes are free."""
        with suppress(DirectoryError):
            await self._checkpoints.write([], {})

    async def _create(self, wanted: WantedRoom, payer: Account) -> tuple[LiveRoom, str]:
        """The room, and the name of its node."""
        registry, cache = self._registry, self._cache
        if cache.can_ask_others:
            with suppress(DirectoryError):  # other nodes may just have opened rooms too
                await cache.refresh_nodes()
        owner = (cache.loads().assign_room() if cache.reachable else None) or self._name
        if owner == self._name or (registry.is_full() and self._other_worker(owner)):
            registry.require_capacity()
        live = registry.create(wanted, cache.unsettled)
        self._tables.charge(live.room.tables, live, payer)
        if (
            any(table.memory_bytes for table in live.room.tables)
            and registry.reason_to_refuse() is None
        ):
            owner = self._name  # where the uploaded table is prepared, and its memory counted
        live.payer = payer
        code = live.room.code
        cache.unsettled[code] = Ownership(owner, live.id, 0, 0)
        try:
            if cache.can_ask_others:  # written at once, so that any node can find it
                new_owners = {} if owner == self._name else {code: owner}
                if await self._checkpoints.write([live], new_owners) == ["lost"]:
                    return await self._create(wanted, payer)  # the code had just been taken
        except DirectoryError:
            owner = self._name
        log.info("room %s opened", code, extra={"room": code})
        return registry.hold(live) if owner == self._name else live, owner

    def _other_worker(self, node: str) -> int | None:
        """That node's number, if it is another worker of this machine."""
        info = self._cache.nodes.get(node)
        return (
            info.worker if info and self._lease.is_another_worker(info.url, info.worker) else None
        )

    async def _take(self, code: str, ownership: Ownership, address: str | None) -> None:
        """A new room that another worker has placed here."""
        if self._adoption.may_adopt(ownership):
            await asyncio.wait([self._adoption.adopt(code, ownership)])
        if live := self._registry.rooms.get(code):
            live.payer = live.table_payer = self._requests.account_of(address)

    async def _require_share(self, opened: OpenedRooms) -> None:
        """At the limit, one of the address's deserted rooms on this machine makes way."""
        most = self._most_per_address
        if len(opened) >= most:
            await self._forget_closed(opened)
        if len(opened) < most:
            return
        for worker in self._machine.workers:
            with suppress(NoAnswer):
                if code := await self._machine.ask(worker, "close_deserted", opened):
                    del opened[code]
                    return
        raise Refusal("too_fast", say("open_rooms", count=most))

    async def _forget_closed(self, opened: OpenedRooms) -> None:
        cache, ids = self._cache, {code: live.id for code, live in self._registry.rooms.items()}
        if cache.directory.shared:
            try:
                found = await cache.directory.some_ownerships(opened.keys() - ids.keys(), ())
            except DirectoryError:
                return
            closed_here = self._checkpoints.tracks
            ids |= {code: each.room for code, each in found.items() if not closed_here(each)}
        for code in [code for code, room_id in opened.items() if ids.get(code) != room_id]:
            del opened[code]

    async def _close_deserted(self, opened: OpenedRooms) -> str | None:
        """Closes the oldest of these that is here and has nobody in it, and returns its code."""
        for code in opened:
            live = self._registry.rooms.get(code)
            if live and live.room.is_deserted(self._clock(), GRACE_SECONDS):
                live.close("nobody was in it, and its founder's address needed another")
                return code
        return None
