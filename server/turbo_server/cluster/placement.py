"""Chooses the node for a new room."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from turbo_protocol import Refusal
from turbo_protocol.options import OptionChanges
from turbo_server.cluster.checkpoint_writer import CheckpointWriter
from turbo_server.cluster.directory_cache import DirectoryCache
from turbo_server.cluster.lease import Lease
from turbo_server.community.hook_runner import HookRunner
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.directory.interface import DirectoryError, Ownership
from turbo_server.node.live_room import LiveRoom
from turbo_server.node.registry import RoomRegistry
from turbo_server.node.table_choice import TableChoice
from turbo_server.rooms.listings import listing_of
from turbo_server.rooms.people.roster import GRACE_SECONDS
from turbo_server.rooms.policies.plans import HeatPlan, StandingPlan
from turbo_server.rooms.policies.takeover import TakeoverPlan
from turbo_server.settings import Settings
from turbo_server.shares.request_queue import Account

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
    _clock: Callable[[], float]

    def __post_init__(self) -> None:
        most_of_server = max(self._settings.max_rooms * 3 // 4, _LEAST_SHARE)
        self._most_per_address = min(self._settings.rooms_per_address, most_of_server)
        self._name = self._lease.node_name
        self._openers: dict[str, str] = {}  # addresses, by room code

    async def create_room(self, wanted: OptionChanges | TakeoverPlan, payer: Account) -> LiveRoom:
        """A new room, on the node that has fewest. It counts against its payer while it lasts."""
        cache = self._cache
        self._rules.require_open()
        async with cache.lock:
            if cache.can_ask_others:
                with suppress(DirectoryError):  # other nodes may just have opened rooms too
                    await cache.refresh_nodes()
            await self._forget_openers_of_closed_rooms()
            live = await self._create(wanted, payer)
            if payer.address is not None:
                self._openers[live.room.code] = payer.address
            self._hooks.start("on_room_opened", listing_of(live.room))
            return live

    async def open_planned(self, code: str, plan: StandingPlan | HeatPlan) -> None:
        """Opens a standing room or a heat on this node, unless another has just done so."""
        registry = self._registry
        async with self._cache.lock:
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

    async def _create(self, wanted: OptionChanges | TakeoverPlan, payer: Account) -> LiveRoom:
        registry, cache = self._registry, self._cache
        owner = (cache.loads().assign_room() if cache.reachable else None) or self._name
        if owner == self._name:
            registry.require_capacity()
        if self._clock() < payer.no_rooms_until:
            raise Refusal(
                "too_fast",
                "your address's races took more than their share of the server's time; "
                "open a room in a minute",
            )
        self._require_share(payer.address)
        live = registry.create(wanted, cache.unsettled)
        self._tables.charge(live.room.table, live, payer)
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
        return registry.hold(live) if owner == self._name else live

    async def _forget_openers_of_closed_rooms(self) -> None:
        cache, elsewhere = self._cache, self._openers.keys() - self._registry.rooms.keys()
        if cache.can_ask_others and elsewhere:
            with suppress(DirectoryError):
                still_open = await cache.directory.some_ownerships(elsewhere, ())
                for code in elsewhere - still_open.keys():
                    del self._openers[code]
        elif not cache.directory.shared:
            for code in elsewhere:
                del self._openers[code]

    def _require_share(self, address: str | None) -> None:
        """At the limit, the address's oldest deserted room on this node makes way."""
        rooms, most = self._registry.rooms, self._most_per_address
        own = [code for code, opener in self._openers.items() if opener == address]
        if len(own) < most:
            return
        for live in (rooms[code] for code in own if code in rooms):
            if live.room.is_deserted(self._clock(), GRACE_SECONDS):
                live.close("nobody was in it, and its founder's address needed another")
                return
        raise Refusal("too_fast", f"your address may have {most} rooms open at once")
