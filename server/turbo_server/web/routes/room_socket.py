"""The WebSocket route."""

import asyncio

from fastapi import APIRouter, WebSocket

from turbo_protocol import Refusal
from turbo_server.cluster.room_lookup import OnAnotherWorker, RoomLookup
from turbo_server.node.connection import Connect, Connection
from turbo_server.node.join_gate import Visitor
from turbo_server.node.live_room import LiveRoom, turn_away
from turbo_server.node.outlet import Listener, Outlet
from turbo_server.node.socket_counts import SocketCounts
from turbo_server.rooms.room_codes import as_code
from turbo_server.settings import Settings
from turbo_server.web.limits.addresses import AddressLimits, address_of
from turbo_server.web.limits.code_guesses import Asker, CodeGuesses
from turbo_server.web.sockets.asgi_outlet import AsgiOutlet
from turbo_server.web.sockets.guesser_screen import GuesserScreen
from turbo_server.web.sockets.passing_on import pass_on
from turbo_server.web.sockets.uvicorn_protocol import direct_outlet


def socket_routes(
    settings: Settings,
    lookup: RoomLookup,
    sockets: SocketCounts,
    connect: Connect,
    limits: AddressLimits,
) -> APIRouter:
    router, codes = APIRouter(), CodeGuesses(lookup, limits)

    @router.websocket("/ws/{code}")
    async def room_socket(socket: WebSocket, code: str) -> None:
        outlet: Outlet = direct_outlet(socket.scope.get("extensions") or {}) or AsgiOutlet(socket)
        asker = Asker(address_of(socket))
        # Look up before accepting: a client sends its join at once, and it would be lost.
        async with codes.same_delay(asker):
            found = await look_up(code)
            may_guess = codes.may_guess(asker)
            if (worker := other_worker(code, found, may_guess)) and await pass_on(socket, worker):
                return
            if may_guess and isinstance(found, Refusal):
                found = codes.refusal_for(asker, code, found)
        await socket.accept()
        try:
            if isinstance(found, Refusal) and (may_guess or found.code == "busy"):
                raise found
            with sockets.count(asker.address):
                connection = None
                if isinstance(found, LiveRoom):
                    connection = connect(found, outlet, Visitor(asker.address, socket.headers))
                if connection and may_guess:
                    await serve(outlet, connection)
                else:
                    await serve(outlet, screen(asker.address, code, found, outlet, connection))
        except Refusal as refusal:
            refusal.__traceback__ = None  # or it would be a cycle, by this frame and `found`
            turn_away(outlet, refusal)
            await outlet.listen(Listener())

    async def look_up(code: str) -> LiveRoom | Refusal:
        try:
            return await lookup.local_room(code)
        except Refusal as refusal:
            return refusal.with_traceback(None)  # which leads back to the caller, who keeps this

    def other_worker(code: str, found: LiveRoom | Refusal, may_guess: bool) -> int | None:
        """Past the limit a wrong code is passed on too, or the time taken would give it away."""
        if isinstance(found, OnAnotherWorker):
            return found.worker
        is_wrong = isinstance(found, Refusal) and found.code == "no_room"
        return lookup.decoy_worker(as_code(code)) if is_wrong and not may_guess else None

    def screen(
        address: str,
        code: str,
        found: LiveRoom | Refusal,
        outlet: Outlet,
        connection: Connection | None,
    ) -> GuesserScreen:
        """Past the limit on wrong codes, only a socket's first message shows if it may go on."""

        def let_in(token: str, device: str) -> Connection:
            asker = Asker(address, device, token)
            is_public = isinstance(found, LiveRoom) and not found.room.options.private
            if connection and (
                is_public or codes.may_guess(asker) or codes.is_known_here(asker, code)
            ):
                return connection
            if token and lookup.is_clustered and not codes.may_guess(asker):
                raise Refusal(
                    "moved", "the room may be on another node; look it up with your token"
                )
            raise codes.refusal_for(asker, code, found if isinstance(found, Refusal) else None)

        return GuesserScreen(outlet, let_in, settings.max_message_bytes)

    async def serve(outlet: Outlet, listener: Connection | GuesserScreen) -> None:
        loop = asyncio.get_running_loop()
        deadline = loop.call_later(settings.join_seconds, listener.expire_unless_joined)
        try:
            await outlet.listen(listener)
        finally:
            deadline.cancel()
            listener.closed()

    return router
