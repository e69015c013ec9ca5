"""The routes that open and find rooms."""

import secrets

from fastapi import APIRouter, Request
from pydantic import ValidationError

from turbo_protocol.api import CreatedRoom, NewRoom, QuickMatch, RoomListing
from turbo_protocol.wire import refusal_for
from turbo_server.live.node import Node
from turbo_server.rooms.room import Room
from turbo_server.settings import Settings
from turbo_server.web.addresses import AddressLimits, address_of
from turbo_server.web.bodies import read_body
from turbo_server.web.sockets import socket_path


def room_routes(node: Node, limits: AddressLimits) -> APIRouter:
    # Every route is async: FastAPI would run a plain function in a thread, beside the tick.
    router = APIRouter(prefix="/api")

    async def found(wanted: NewRoom, request: Request) -> CreatedRoom:
        limits.take("rooms", address_of(request))
        return await found_room(node, wanted)

    @router.post("/rooms")
    async def open_room(request: Request) -> CreatedRoom:
        return await found(await _read_new_room(request, node.settings), request)

    @router.post("/quick")
    async def quick_match(request: Request) -> QuickMatch:
        if room := node.company():
            return QuickMatch(code=room.code, socket=socket_path(room.code), token=None)
        wanted = NewRoom(table=secrets.choice(list(node.library.listed)), bots=5, skill=0.2)
        return QuickMatch(**(await found(wanted, request)).model_dump())

    @router.get("/rooms")
    async def list_rooms() -> list[RoomListing]:
        return [_listing(room) for room in node.public_rooms()]

    @router.get("/rooms/{code}")
    async def find_room(code: str, request: Request) -> RoomListing:
        with limits.guess(address_of(request)):
            return _listing(node.find(code).room)

    return router


async def found_room(node: Node, wanted: NewRoom) -> CreatedRoom:
    if wanted.table:
        await node.shelf.fetch(wanted.table)
    room = node.open(wanted).room
    return CreatedRoom(code=room.code, socket=socket_path(room.code), token=room.door.founder_token)


async def _read_new_room(request: Request, settings: Settings) -> NewRoom:
    body = await read_body(request, settings.max_body_bytes, settings.join_seconds)
    try:
        return NewRoom.model_validate_json(body.strip() or b"{}")
    except ValidationError as error:
        raise refusal_for(error.errors()) from None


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
