"""The operator's acts on open rooms. Each is done by the node that holds the room."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import httpx

from turbo_protocol import Refusal
from turbo_protocol.admin import NodeLoad, NodeRequest
from turbo_protocol.outbound import Announcement, Error
from turbo_protocol.refusal_wording import say
from turbo_server.cluster.directory_cache import DirectoryCache
from turbo_server.cluster.lease import Lease
from turbo_server.cluster.node_client import node_client
from turbo_server.cluster.room_lookup import RoomLookup
from turbo_server.cluster.scrubbing import Scrubber
from turbo_server.community.rule_keeper import RuleKeeper
from turbo_server.machine.machine import Machine
from turbo_server.node.live_room import LiveRoom
from turbo_server.node.registry import RoomRegistry
from turbo_server.node.scheduler import Scheduler
from turbo_server.rooms.access import member_with_id
from turbo_server.rooms.listings import for_operator
from turbo_server.rooms.people.roster import Member

_WORKER_SECONDS = 2.0
_MACHINE_SECONDS = 3.0
_SCRUB_SECONDS = 60.0
_REMOVED = Error(code="removed", message=say("operator_removed"))


@dataclass(eq=False, repr=False)
class AdminCommands:
    """Does a `NodeRequest` here, or has other nodes do it. Machines must have one admin token."""

    _admin_token: str | None
    _registry: RoomRegistry
    _scheduler: Scheduler
    _rule_keeper: RuleKeeper
    _scrubber: Scrubber
    _cache: DirectoryCache
    _lease: Lease
    _lookup: RoomLookup
    _machine: Machine
    _clock: Callable[[], float]

    def __post_init__(self) -> None:
        self._name = self._name_of(self._machine.worker)
        self._machine.handlers["admin"] = self._here

    async def on_all(self, request: NodeRequest) -> tuple[list[Any], list[str]]:
        """The answers, and the nodes that gave none."""
        urls = list({info.url for info in self._cache.nodes.values()} - {self._lease.node_url})
        answers, silent = await self._on_workers(request)
        asking = (self._on_other(url, request) for url in urls)
        for url, answer in zip(
            urls, await asyncio.gather(*asking, return_exceptions=True), strict=True
        ):
            if isinstance(answer, BaseException):
                silent.append(urlsplit(url).netloc)
            else:
                answers += answer[0]
                silent += answer[1]
        return answers, silent

    async def on_owner(self, request: NodeRequest) -> Any:
        _, holder = await self._lookup.locate_open(request.room)
        if holder.url != self._lease.node_url:
            return await self._on_other(holder.url, request)
        return await self._machine.ask(holder.worker, "admin", request, seconds=_WORKER_SECONDS)

    async def for_another_machine(self, request: NodeRequest) -> Any:
        """This machine's part of `on_owner` or `on_all`, as plain JSON data."""
        if not request.room:
            return await self._on_workers(request)
        _, holder = await self._lookup.locate_open(request.room)
        if holder.url != self._lease.node_url:
            raise Refusal("busy", "the room has just moved; try again")
        return await self.on_owner(request)

    async def has_hosted_room(self, code: str) -> bool:
        """Whether any node has a room open under that code, other than a standing room."""
        try:
            listing, _ = await self._lookup.locate_open(code)
        except Refusal as refusal:
            if refusal.code != "no_room":
                raise
            return False
        return not listing.standing

    def _name_of(self, worker: int) -> str:
        address = urlsplit(self._lease.node_url).netloc
        return f"{address} worker {worker}" if self._machine.has_other_workers else address

    async def _on_workers(self, request: NodeRequest) -> tuple[list[Any], list[str]]:
        seconds = _SCRUB_SECONDS if request.act == "erase" else _WORKER_SECONDS
        answers = await self._machine.ask_all("admin", request, seconds=seconds)
        silent = [self._name_of(each) for each in self._machine.workers if each not in answers]
        return list(answers.values()), silent

    async def _here(self, request: NodeRequest) -> Any:
        registry = self._registry
        match request.act:
            case "rooms":
                return [await self._describe(live) for live in list(registry.rooms.values())]
            case "load":
                return self._load().model_dump()
            case "refresh":
                await self._rule_keeper.refresh()
            case "announce":
                notice = Announcement(text=request.text)
                for live in list(registry.rooms.values()):
                    live.change(lambda room: room.tell(None, notice))
                    await asyncio.sleep(0)
            case "close":
                registry.find(request.room).close(say("operator_closed"))
            case "identify":
                member = self._member(request)
                return {"name": member.name, "player": member.player, "address": member.address}
            case "remove":
                live, member = registry.find(request.room), self._member(request)
                live.change(lambda room: room.expel(member, _REMOVED, self._clock()))
                return {"name": member.name, "player": member.player}
            case "erase":
                await self._rule_keeper.refresh()
                await self._scrubber.scrub_files()
                return self._rule_keeper.rooms_erased_from.pop(request.player, 0)
        return None

    async def _on_other(self, url: str, request: NodeRequest) -> Any:
        headers = {"authorization": f"Bearer {self._admin_token}"}
        try:
            async with node_client(_MACHINE_SECONDS) as http:
                answer = await http.post(
                    f"{url}/api/admin/node", json=vars(request), headers=headers
                )
            body = answer.json()
        except (httpx.HTTPError, ValueError):
            raise Refusal("busy", "the node that holds that room did not answer") from None
        if not answer.is_success:
            raise Refusal.from_error(
                body | {"code": "busy"} if body["code"] == "forbidden" else body
            )
        return body

    def _member(self, request: NodeRequest) -> Member:
        if member := member_with_id(self._registry.find(request.room).room, request.member):
            return member
        raise Refusal("not_found", f"room {request.room} has no member {request.member}")

    async def _describe(self, live: LiveRoom) -> dict[str, Any]:
        await asyncio.sleep(0)  # so that a tick can run between rooms

        def ping_of(member: Member) -> int | None:
            return live.outlets[member].round_trip_ms() if member in live.outlets else None

        return for_operator(live.room, self._name, ping_of).model_dump()

    def _load(self) -> NodeLoad:
        registry, scheduler = self._registry, self._scheduler
        return NodeLoad(
            node=self._name,
            rooms=len(registry.rooms),
            races=registry.count_races(),
            sockets=registry.count_sockets(),
            clock_seconds=self._clock(),
            cpu_seconds=time.process_time(),
            ticks=scheduler.ticks,
            lateness_seconds=scheduler.lateness_seconds,
            dropped_ticks=scheduler.dropped_ticks,
        )
