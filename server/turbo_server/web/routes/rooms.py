"""The routes that open and find rooms."""

import secrets
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Header, Query, Request, Response

from turbo_protocol import Refusal
from turbo_protocol.api import CreatedRoom, NewRoom, QuickMatch, RoomListing
from turbo_server.live.cluster.cluster import Cluster
from turbo_server.live.cluster.public_rooms import MOST_PER_PAGE
from turbo_server.live.room_listing import quick_match_room, socket_path
from turbo_server.live.workers.pool import client_address
from turbo_server.rooms.people.tokens import hashed
from turbo_server.rooms.room_codes import as_code
from turbo_server.web.limits.addresses import AddressLimits, address_of, is_relayed
from turbo_server.web.routes.bodies import read_json, takes_json


def room_routes(cluster: Cluster, limits: AddressLimits) -> APIRouter:
    # Every route is async: FastAPI would run a plain function in a thread, beside the tick.
    router = APIRouter(prefix="/api")

    def with_socket(room: RoomListing, request: Request, node_url: str) -> RoomListing:
        socket = _socket_url(cluster, room.code, request, node_url)
        return room.model_copy(update={"socket": socket})

    @router.post("/rooms", openapi_extra=takes_json(NewRoom))
    async def open_room(request: Request) -> CreatedRoom:
        wanted = await read_json(request, NewRoom, cluster.node.settings)
        limits.take("rooms", address_of(request))
        return await create_room(cluster, wanted, request)

    @router.post("/quick")
    async def quick_match(
        request: Request,
        x_device: Annotated[str, Header()] = "",
        moving: bool = False,
        items: bool = False,
    ) -> QuickMatch:
        """`moving` and `items` are for the new room, if one is opened."""

        def may_enter(code: str) -> bool:
            """Only a room's own node knows whom it has banned."""
            live = cluster.node.rooms.get(code)
            return bool(x_device and live and not live.room.admission.is_banned(None, x_device))

        cluster.node.rules.require_open()
        cluster.node.rules.require_not_banned(hashed(x_device), address_of(request))
        listed = {each.listing.code: each for each in await cluster.public_rooms.for_quick_match()}
        if room := quick_match_room((each.listing for each in listed.values()), may_enter):
            _, node_url = (
                await cluster.lookup.locate(room.code) if room.standing else listed[room.code]
            )
            socket = with_socket(room, request, node_url).socket
            return QuickMatch(code=room.code, socket=socket, token=None)
        limits.take("rooms", address_of(request))
        table = secrets.choice(list(cluster.node.catalogue.listed))
        wanted = NewRoom(table=table, bots=5, skill=0.2, vote=True, moving=moving, items=items)
        return QuickMatch(**dict(await create_room(cluster, wanted, request)))

    @router.get("/rooms")
    async def list_rooms(
        request: Request,
        limit: Annotated[int | None, Query(ge=1, le=MOST_PER_PAGE)] = None,
        after: Annotated[str, Query(max_length=32, pattern="^[A-Za-z0-9]*$")] = "",
    ) -> list[RoomListing]:
        """For the next page, give the last room's code as `after`. With neither, all come."""
        public = cluster.public_rooms
        if limit or after:
            rooms = await public.page(as_code(after), limit or MOST_PER_PAGE)
        else:
            rooms = await public.everything()
        return [with_socket(room, request, node_url) for room, node_url in rooms]

    @router.get("/rooms/{code}")
    async def find_room(code: str, request: Request) -> RoomListing:
        with limits.count_guess(address_of(request)):
            room, node_url = await cluster.lookup.locate(code)
        return with_socket(room, request, node_url)

    @router.get("/route/{code}", include_in_schema=False)
    async def route_socket(code: str, request: Request) -> Response:
        """For a cluster's proxy, which asks any node where a room's socket should go."""
        if not cluster.directory.shared:
            raise Refusal("forbidden", "this server is not one of a cluster")
        with limits.count_guess(address_of(request)):
            _, node_url = await cluster.lookup.locate(code)
        return Response(headers={"x-tabletop-node": urlsplit(node_url).netloc})

    return router


async def create_room(cluster: Cluster, wanted: NewRoom, request: Request) -> CreatedRoom:
    cluster.node.rules.require_not_banned(address_of(request))
    if wanted.table:
        await cluster.node.services.tables.fetch(wanted.table)
    room = (await cluster.placement.create_room(wanted, client_address.get())).room
    socket = _socket_url(cluster, room.code, request, cluster.lookup.url_of_new_room(room.code))
    return CreatedRoom(code=room.code, socket=socket, token=room.admission.founder_token)


def _socket_url(cluster: Cluster, code: str, request: Request, node_url: str) -> str:
    """The proxy sends a socket to its node. Without a proxy, the client needs the address."""
    if node_url == cluster.lease.node_url or is_relayed(request):
        return socket_path(code)
    return f"ws{node_url.removeprefix('http')}/{socket_path(code)}"
