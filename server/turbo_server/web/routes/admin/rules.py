"""The operator's routes for what holds until it is undone: names, a drain and standing rooms."""

from fastapi import APIRouter, Request
from sqlalchemy import Connection

from turbo_protocol import Refusal
from turbo_protocol.admin import (
    MAX_STANDING_ROOMS,
    BlockedNames,
    Drain,
    ListedStandingRoom,
    NodeRequest,
    StandingRoom,
)
from turbo_server.community.operator_rules import plan_of
from turbo_server.rooms.room_codes import as_code
from turbo_server.store import named_values
from turbo_server.web.routes.admin.operator import Operator
from turbo_server.web.routes.bodies import NameInPath, takes_json


def rule_routes(operator: Operator) -> APIRouter:
    router, store = APIRouter(), operator.store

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
        return list(operator.rules.standing_rooms.values())

    @router.post("/standing-rooms", openapi_extra=takes_json(StandingRoom))
    async def add_standing_room(request: Request) -> StandingRoom:
        """Refused if the code is in use."""
        return await save(await operator.read(request, StandingRoom), may_replace=False)

    @router.put("/standing-rooms/{code}", openapi_extra=takes_json(StandingRoom))
    async def set_standing_room(code: NameInPath, request: Request) -> StandingRoom:
        """Adds a room, or replaces the standing room that has its code."""
        room = await operator.read(request, StandingRoom)
        if as_code(room.code) != as_code(code):
            raise Refusal("malformed", f"code is {room.code}, but the path is that of {code}")
        return await save(room, may_replace=True)

    @router.delete("/standing-rooms/{code}", status_code=204)
    async def remove_standing_room(code: NameInPath) -> None:
        code = as_code(code)
        require_not_from_settings(code)
        await operator.change("take away", f"standing room {code}", lambda db: _remove(db, code))

    async def save(room: StandingRoom, may_replace: bool) -> StandingRoom:
        code = as_code(room.code)
        require_not_from_settings(code)
        await operator.generated.fetch_playlist(plan_of(room, operator.catalogue).playlist)
        if code not in operator.rules.standing_rooms and await operator.nodes.has_hosted_room(code):
            raise Refusal(
                "not_available", f"an open room has the code {code}; choose another, or close it"
            )
        await operator.change(
            "set", f"standing room {code}", lambda db: _store(db, code, room, may_replace)
        )
        return room

    def require_not_from_settings(code: str) -> None:
        if any(as_code(each.code) == code for each in operator.settings.rooms):
            raise Refusal(
                "not_available", f"room {code} is from the server's settings; change it there"
            )

    return router


def _store(db: Connection, code: str, room: StandingRoom, may_replace: bool) -> None:
    rooms = named_values.read(db, "standing_rooms") or {}
    if code in rooms and not may_replace:
        raise Refusal(
            "not_available",
            f"the standing room {rooms[code]['name']} has the code {code}; "
            "choose another, or change that room",
        )
    rooms[code] = room.model_dump()
    if len(rooms) > MAX_STANDING_ROOMS:
        raise Refusal("too_large", f"there may be {MAX_STANDING_ROOMS} standing rooms")
    named_values.write(db, "standing_rooms", rooms)


def _remove(db: Connection, code: str) -> bool:
    """False if it is not there."""
    rooms = named_values.read(db, "standing_rooms") or {}
    found = rooms.pop(code, None) is not None
    named_values.write(db, "standing_rooms", rooms)
    return found
