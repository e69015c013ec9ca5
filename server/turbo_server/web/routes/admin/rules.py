"""The operator's routes for what holds until it is undone: bans, names, a drain, standing rooms."""

import ipaddress
import time

from fastapi import APIRouter, Request
from sqlalchemy import Connection

from turbo_protocol import Refusal
from turbo_protocol.admin import (
    MAX_STANDING_ROOMS,
    Ban,
    BlockedNames,
    Drain,
    ListedStandingRoom,
    NewBan,
    NodeRequest,
    StandingRoom,
)
from turbo_server.live.community.operator_rules import plan_of
from turbo_server.rooms.room_codes import as_code
from turbo_server.store.community import bans, named_values
from turbo_server.store.community.bans import StoredBan
from turbo_server.web.limits.addresses import address_of_host
from turbo_server.web.routes.admin.operator import Operator
from turbo_server.web.routes.bodies import IdInPath, NameInPath, takes_json


def rule_routes(operator: Operator) -> APIRouter:
    router, node, store = APIRouter(), operator.node, operator.store

    @router.get("/bans")
    async def list_bans() -> list[Ban]:
        in_force = await store.read(bans.in_force, time.time())
        return [Ban(id=ban_id, **vars(ban)) for ban_id, ban in reversed(in_force.items())]

    @router.post("/bans", openapi_extra=takes_json(NewBan))
    async def add_ban(request: Request) -> Ban:
        ban = await _ban_for(await operator.read(request, NewBan), operator)
        detail = " ".join(filter(None, (ban.name, ban.reason and f"({ban.reason})")))
        ban_id = await operator.change("ban", detail or "an address", lambda db: bans.add(db, ban))
        return Ban(id=ban_id, **vars(ban))

    @router.delete("/bans/{ban_id}", status_code=204)
    async def lift_ban(ban_id: IdInPath) -> None:
        await operator.change("lift", f"ban {ban_id}", lambda db: bans.lift(db, ban_id))

    @router.get("/blocked-names")
    async def list_blocked_names() -> BlockedNames:
        return BlockedNames(names=await store.read(named_values.read, "blocked_names") or [])

    @router.put("/blocked-names", openapi_extra=takes_json(BlockedNames))
    async def set_blocked_names(request: Request) -> BlockedNames:
        blocked = await operator.read(request, BlockedNames)
        await operator.change(
            "block names",
            f"a list of {len(blocked.names)}",
            lambda db: named_values.write(db, "blocked_names", blocked.names),
        )
        return blocked

    @router.post("/drain", openapi_extra=takes_json(Drain))
    async def drain(request: Request) -> Drain:
        wanted = await operator.read(request, Drain)
        text = wanted.text
        await operator.change("drain", text, lambda db: named_values.write(db, "maintenance", text))
        await operator.nodes.on_all(NodeRequest(act="announce", text=text))
        return wanted

    @router.delete("/drain", status_code=204)
    async def resume() -> None:
        await operator.change("resume", "", lambda db: named_values.write(db, "maintenance", None))

    @router.get("/standing-rooms")
    async def list_standing_rooms() -> list[ListedStandingRoom]:
        return list(node.rules.standing_rooms.values())

    @router.post("/standing-rooms", openapi_extra=takes_json(StandingRoom))
    async def set_standing_room(request: Request) -> StandingRoom:
        """Adds a room, or replaces the one that has its code."""
        room = await operator.read(request, StandingRoom)
        plan_of(room, node.catalogue)
        await set_or_remove(as_code(room.code), room)
        return room

    @router.delete("/standing-rooms/{code}", status_code=204)
    async def remove_standing_room(code: NameInPath) -> None:
        await set_or_remove(as_code(code), None)

    async def set_or_remove(code: str, room: StandingRoom | None) -> None:
        if any(as_code(each.code) == code for each in node.settings.rooms):
            raise Refusal(
                "not_available", f"room {code} is from the server's settings; change it there"
            )
        act = "set" if room else "take away"
        await operator.change(act, f"standing room {code}", lambda db: _store_room(db, code, room))

    return router


async def _ban_for(wanted: NewBan, operator: Operator) -> StoredBan:
    device: str | None = None
    if wanted.room is not None and wanted.member is not None:
        asked = NodeRequest(act="identify", room=wanted.room, member=wanted.member)
        who = await operator.nodes.on_owner(asked)
        name, address = who["name"], who["address"] if wanted.by == "address" else None
        device = who["device"] if wanted.by == "device" else None
        if not (device or address):
            raise Refusal(
                "not_available", "they have not been here since the room moved; ban by device"
            )
    else:
        try:
            host = str(ipaddress.ip_address((wanted.address or "").removesuffix("/64")))
        except ValueError:
            raise Refusal(
                "malformed", "a ban needs a room and a member, or an IP address"
            ) from None
        name, address = "", address_of_host(host)
    now = time.time()
    until = now + 60 * wanted.minutes if wanted.minutes else None
    return StoredBan(name, device, address, wanted.reason, now, until)


def _store_room(db: Connection, code: str, room: StandingRoom | None) -> bool:
    """False if it was to be removed, and is not there."""
    rooms = named_values.read(db, "standing_rooms") or {}
    if room:
        rooms[code] = room.model_dump()
    elif not rooms.pop(code, None):
        return False
    if len(rooms) > MAX_STANDING_ROOMS:
        raise Refusal("too_large", f"there may be {MAX_STANDING_ROOMS} standing rooms")
    named_values.write(db, "standing_rooms", rooms)
    return True
