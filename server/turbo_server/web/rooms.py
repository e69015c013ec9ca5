"""The routes that open and find rooms."""

import asyncio
import secrets

from fastapi import APIRouter, Request
from pydantic import ValidationError

from turbo_protocol import Refusal
from turbo_protocol.api import CreatedRoom, NewRoom, QuickMatch, RoomListing
from turbo_protocol.wire import refusal_for
from turbo_server.live.node import Node
from turbo_server.rooms.room import Room
from turbo_server.settings import Settings
from turbo_server.web.addresses import AddressLimits, address_of
from turbo_server.web.sockets import socket_path


def room_routes(node: Node, limits: AddressLimits) -> APIRouter:
    # Every route is async: FastAPI would run a plain function in a thread, beside the tick.
    router = APIRouter(prefix="/api")

    def found(wanted: NewRoom, request: Request) -> CreatedRoom:
        limits.new_room(address_of(request))
        room = node.open(wanted).room
        token = room.door.founder_token
        return CreatedRoom(code=room.code, socket=socket_path(room.code), token=token)

    @router.post("/rooms")
    async def open_room(request: Request) -> CreatedRoom:
        return found(await _read_new_room(request, node.settings), request)

    @router.post("/quick")
    async def quick_match(request: Request) -> QuickMatch:
        if room := node.company():
            return QuickMatch(code=room.code, socket=socket_path(room.code), token=None)
        wanted = NewRoom(table=secrets.choice(list(node.library.tables)), bots=5, skill=0.2)
        return QuickMatch(**found(wanted, request).model_dump())

    @router.get("/rooms")
    async def list_rooms() -> list[RoomListing]:
        return [_listing(room) for room in node.public_rooms()]

    @router.get("/rooms/{code}")
    async def find_room(code: str, request: Request) -> RoomListing:
        with limits.guess(address_of(request)):
            return _listing(node.find(code).room)

    return router


async def _read_new_room(request: Request, settings: Settings) -> NewRoom:
    body, limit = b"", settings.max_body_bytes
    try:
        async with asyncio.timeout(settings.join_seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise Refusal("too_large", f"the body is over the limit of {limit} bytes")
        return NewRoom.model_validate_json(body.strip() or b"{}")
    except ValidationError as error:
        raise refusal_for(error.errors()) from None
    except TimeoutError:
        raise Refusal(
            "malformed", f"the body took over {settings.join_seconds:g} seconds"
        ) from None


def _listing(room: Room) -> RoomListing:
    host = room.chair.host
    return RoomListing(
        **room.programme.options.model_dump(),
        code=room.code,
        socket=socket_path(room.code),
        phase=room.phase,
        host=host.name if host else None,
        drivers=len(room.roster.seats),
        spectators=room.roster.spectators(),
    )
