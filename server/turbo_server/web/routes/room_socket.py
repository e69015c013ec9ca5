"""The WebSocket route."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter, WebSocket

from turbo_protocol import Refusal
from turbo_server.live.cluster.cluster import Cluster
from turbo_server.live.connection import Connection
from turbo_server.live.live_room import LiveRoom, turn_away
from turbo_server.live.node import Node
from turbo_server.live.outlet import Listener, Outlet
from turbo_server.web.limits.addresses import AddressLimits, address_of
from turbo_server.web.sockets.asgi_outlet import AsgiOutlet
from turbo_server.web.sockets.uvicorn_protocol import direct_outlet


def socket_routes(cluster: Cluster, limits: AddressLimits) -> APIRouter:
    router = APIRouter()

    @router.websocket("/ws/{code}")
    async def room_socket(socket: WebSocket, code: str) -> None:
        outlet: Outlet = direct_outlet(socket.scope.get("extensions") or {}) or AsgiOutlet(socket)
        try:
            try:
                # Look up before accepting: a client sends its join at once, and it would be lost.
                with limits.count_guess(address_of(socket)):
                    live = await cluster.lookup.local_room(code)
            finally:
                await socket.accept()
            await _serve(cluster.node, live, limits, socket, outlet)
        except Refusal as refusal:
            turn_away(outlet, refusal)
            await outlet.listen(Listener())

    return router


async def _serve(
    node: Node, live: LiveRoom, limits: AddressLimits, socket: WebSocket, outlet: Outlet
) -> None:
    address = address_of(socket)
    with limits.count_socket(address) as check_for_a_slot:

        @contextmanager
        def guard_newcomer() -> Iterator[None]:
            check_for_a_slot()
            with limits.count_guess(address):
                yield

        connection = Connection(node, live, outlet, guard_newcomer, address, socket.headers)
        loop = asyncio.get_running_loop()
        deadline = loop.call_later(node.settings.join_seconds, connection.expire_unless_joined)
        try:
            await outlet.listen(connection)
        finally:
            deadline.cancel()
            connection.closed()
