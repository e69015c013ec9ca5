"""Opens a room for a request, and tells the caller where a room's socket is."""

from dataclasses import dataclass

from fastapi import Request

from turbo_protocol.api import CreatedRoom, NewRoom, RoomListing
from turbo_server.cluster.placement import Placement
from turbo_server.cluster.room_lookup import RoomLookup
from turbo_server.node.registry import WantedRoom
from turbo_server.rooms.access import founder_token
from turbo_server.rooms.listings import socket_path
from turbo_server.shares.payer import current_payer
from turbo_server.shares.request_queue import RequestQueue
from turbo_server.tables.uploaded_tables import UploadedTables
from turbo_server.web.limits.addresses import is_relayed


@dataclass(frozen=True)
class RoomAnswers:
    """What the routes that open or find a room share."""

    lookup: RoomLookup
    placement: Placement
    tables: UploadedTables
    requests: RequestQueue

    async def create(self, wanted: NewRoom, request: Request) -> CreatedRoom:
        if wanted.table:
            wanted = wanted.model_copy(update={"table": await self.tables.newest_of(wanted.table)})
        await self.tables.fetch_named(wanted)
        return await self.open(wanted, request)

    async def open(self, wanted: WantedRoom, request: Request) -> CreatedRoom:
        """Its table must be in memory."""
        payer = self.requests.account_of(current_payer())
        room = (await self.placement.create_room(wanted, payer)).room
        socket = self._socket_url(room.code, request, self.lookup.url_of_new_room(room.code))
        return CreatedRoom(code=room.code, socket=socket, token=founder_token(room))

    def with_socket(self, room: RoomListing, request: Request, node_url: str) -> RoomListing:
        return room.model_copy(update={"socket": self._socket_url(room.code, request, node_url)})

    def _socket_url(self, code: str, request: Request, node_url: str) -> str:
        """The proxy sends a socket to its node. With none, another machine must be named."""
        if node_url == self.lookup.own_url or is_relayed(request):
            return socket_path(code)
        return f"ws{node_url.removeprefix('http')}/{socket_path(code)}"
