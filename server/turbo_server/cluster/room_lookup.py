"""Finds a room by its code, on this node or another."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from turbo_protocol import Refusal
from turbo_protocol.api import RoomListing
from turbo_protocol.refusal_wording import say
from turbo_server.cluster.adoption import Adoption
from turbo_server.cluster.directory_cache import DirectoryCache
from turbo_server.cluster.lease import Lease
from turbo_server.cluster.placement import Placement
from turbo_server.cluster.room_plans import RoomPlans
from turbo_server.directory.interface import DirectoryError, Ownership
from turbo_server.machine.channel import NoAnswer
from turbo_server.machine.machine import Machine
from turbo_server.node.health import NodeHealth
from turbo_server.node.live_room import LiveRoom
from turbo_server.node.registry import RoomRegistry
from turbo_server.rooms.access import room_knows
from turbo_server.rooms.listings import listing_of
from turbo_server.rooms.people.tokens import hashed
from turbo_server.rooms.room import Room
from turbo_server.rooms.room_codes import as_code

_MOVING = say("room_moving")
_ELSEWHERE = "the room is on another node; look it up, and use its socket"
_NO_DIRECTORY = say("no_directory")


class Holder(NamedTuple):
    """The node that has a room: its machine's URL, and its number among the workers there."""

    url: str
    worker: int


class OnAnotherWorker(Refusal):
    """The room is on this machine, so its socket can be passed on."""

    def __init__(self, worker: int) -> None:
        super().__init__("moved", _ELSEWHERE)
        self.worker = worker


@dataclass(eq=False, repr=False)
class RoomLookup:
    """Says `no_room` only when that is certain, since a client then gives its seat up for lost."""

    _registry: RoomRegistry
    _health: NodeHealth
    _plans: RoomPlans
    _cache: DirectoryCache
    _lease: Lease
    _adoption: Adoption
    _placement: Placement
    _machine: Machine

    def __post_init__(self) -> None:
        self._directory = self._cache.directory
        self._machine.handlers |= {"listing": self._listing_here, "knows": self._knows_here}

    async def locate(self, typed_code: str) -> tuple[RoomListing, str]:
        """A room's listing and its machine's URL. It opens a standing room or a heat if need be."""
        listing, holder = await self._locate_or_open(as_code(typed_code))
        if self._lease.is_another_worker(*holder):  # whose word is newer than the directory's
            with suppress(NoAnswer):
                listing = await self._machine.ask(holder.worker, "listing", listing.code) or listing
        return listing, holder.url

    async def locate_open(self, typed_code: str) -> tuple[RoomListing, Holder]:
        """A room that has no live owner is adopted first."""
        code, rooms = as_code(typed_code), self._registry.rooms
        if code not in rooms:
            try:
                if elsewhere := await self._find_or_adopt(code):
                    return elsewhere
            except Refusal:
                if elsewhere := await self._find_without_directory(code):
                    return elsewhere
                if code not in rooms:  # it may have arrived while the directory was being asked
                    raise
        if code not in rooms:
            raise Refusal("busy", _MOVING)
        return listing_of(rooms[code].room), self._here

    async def local_room(self, typed_code: str) -> LiveRoom:
        code = as_code(typed_code)
        _, holder = await self._locate_or_open(code)
        if code in self._registry.rooms:
            return self._registry.rooms[code]
        if self._lease.is_another_worker(*holder):
            raise OnAnotherWorker(holder.worker)
        raise Refusal("moved", _ELSEWHERE)

    async def machine_knows(self, typed_code: str, token: str, device: str) -> bool:
        """Whether any worker of this machine has that room, and it knows the token or device."""
        code = as_code(typed_code)
        # One is asked even about a wrong code, or the time taken would give that away.
        among = self.workers_with(code) or [self.decoy_worker(code) or self._machine.worker]
        answers = await self._machine.ask_all("knows", code, token, device, among=among)
        return any(answers.values())

    def workers_with(self, code: str) -> list[int]:
        """Those of this machine that say they have that room."""
        here = [self._machine.worker] if code in self._registry.rooms else []
        return here + self._registry.other_workers_with(code)

    @property
    def own_url(self) -> str:
        return self._lease.node_url

    @property
    def is_clustered(self) -> bool:
        """Whether there may be other machines."""
        return self._directory.networked

    def held_room(self, typed_code: str) -> Room | None:
        live = self._registry.rooms.get(as_code(typed_code))
        return live.room if live else None

    def decoy(self, code: str) -> Holder:
        """A node for a wrong code. Every node picks the same one, and no visitor could."""
        nodes = self._cache.nodes
        name = min(nodes, key=lambda name: hashed(name + code), default=None)
        return Holder(nodes[name].url, nodes[name].worker) if name else self._here

    def decoy_worker(self, code: str) -> int | None:
        """The decoy, if it is another worker of this machine."""
        holder = self.decoy(code)
        return holder.worker if self._lease.is_another_worker(*holder) else None

    def url_of_new_room(self, code: str) -> str:
        """The URL of the node that a room was placed on just now."""
        ownership = None if code in self._registry.rooms else self._cache.unsettled.get(code)
        owner = self._cache.nodes.get(ownership.node) if ownership else None
        return owner.url if owner else self._lease.node_url

    @property
    def _here(self) -> Holder:
        return Holder(self._lease.node_url, self._machine.worker)

    async def _listing_here(self, code: str) -> RoomListing | None:
        room = self.held_room(code)
        return listing_of(room) if room else None

    async def _knows_here(self, code: str, token: str, device: str) -> bool:
        room = self.held_room(code)
        return room is not None and room_knows(room, token, device)

    async def _locate_or_open(self, code: str) -> tuple[RoomListing, Holder]:
        try:
            return await self.locate_open(code)
        except Refusal as refusal:
            if refusal.code != "no_room" or (plan := await self._plans.find(code)) is None:
                raise
        try:
            await self._placement.open_planned(code, plan)
        except DirectoryError:
            raise Refusal("busy", _NO_DIRECTORY) from None
        return await self.locate_open(code)

    async def _find_or_adopt(self, code: str) -> tuple[RoomListing, Holder] | None:
        """None if the room has no other live owner, and this node has tried to adopt it."""
        ownership, listing = await self._find(code)
        if ownership.node == self._lease.node_name and not self._adoption.may_adopt(ownership):
            await self._placement.forget_closed_rooms()
            ownership, listing = await self._find(code)
        if ownership.node not in self._cache.nodes:  # it may have only just started
            with suppress(DirectoryError):
                await self._cache.refresh_nodes()
        if self._adoption.may_adopt(ownership):
            await asyncio.wait([self._adoption.adopt(code, ownership)])
            return None
        owner = self._cache.nodes.get(ownership.node)
        if owner is None or ownership.node == self._lease.node_name:
            raise Refusal("busy", _MOVING)
        return RoomListing.model_validate_json(listing), Holder(owner.url, owner.worker)

    async def _find_without_directory(self, code: str) -> tuple[RoomListing, Holder] | None:
        """On another worker, as when Redis is down, or the disk was too full to note the room."""
        for worker in self._registry.other_workers_with(code):
            with suppress(NoAnswer):
                if listing := await self._machine.ask(worker, "listing", code):
                    return listing, Holder(self.own_url, worker)
        return None

    async def _find(self, code: str) -> tuple[Ownership, str]:
        try:
            found = await self._directory.find(code) if code.isascii() and code.isalnum() else None
            if found is None and self._directory.networked:
                await self._lease.renew()  # which shows whether the directory has restarted empty
        except DirectoryError:
            raise Refusal("busy", _NO_DIRECTORY) from None
        if found:
            return found
        if self._health.draining or not self._lease.missing_room_is_closed():
            raise Refusal("busy", _NO_DIRECTORY)
        raise Refusal("no_room", say("no_room"))
