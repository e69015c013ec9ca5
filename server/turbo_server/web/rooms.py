"""The routes that open and find rooms."""

from fastapi import APIRouter, Request
from pydantic import ValidationError

from turbo_protocol import Refusal
from turbo_protocol.api import CreatedRoom, NewRoom, RoomListing
from turbo_protocol.wire import refusal_for
from turbo_server.live.node import Node
from turbo_server.rooms.room import Room
from turbo_server.web.addresses import AddressLimits, address_of
from turbo_server.web.sockets import socket_path


def room_routes(node: Node, limits: AddressLimits) -> APIRouter:
    # Every route is async: FastAPI would run a plain function in a thread, beside the tick.
    router = APIRouter(prefix="/api/rooms")

    @router.post("")
    async def open_room(request: Request) -> CreatedRoom:
        wanted = await _read_new_room(request, node.settings.max_body_bytes)
        limits.new_room(address_of(request))
        room = node.open(wanted).room
        token = room.roster.founder_token
        return CreatedRoom(code=room.code, socket=socket_path(room.code), token=token)

    @router.get("")
    async def list_rooms() -> list[RoomListing]:
        return [_listing(live.room) for live in node.rooms.values()]

    @router.get("/{code}")
    async def find_room(code: str) -> RoomListing:
        return _listing(node.find(code).room)

    return router


async def _read_new_room(request: Request, limit: int) -> NewRoom:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise Refusal("too_large", f"the body is over the limit of {limit} bytes")
    try:
        return NewRoom.model_validate_json(body.strip() or b"{}")
    except ValidationError as error:
        raise refusal_for(error.errors()) from None


def _listing(room: Room) -> RoomListing:
    host = room.roster.host
    return RoomListing(
        **room.options.model_dump(),
        code=room.code,
        socket=socket_path(room.code),
        phase=room.phase,
        host=host.name if host else None,
        drivers=len(room.roster.seats),
        spectators=room.roster.spectators(),
    )
