"""The WebSocket route."""

import asyncio

from fastapi import APIRouter, WebSocket

from turbo_protocol import Refusal
from turbo_server.live.connection import Connection
from turbo_server.live.live_room import turn_away
from turbo_server.live.node import Node
from turbo_server.live.outlet import Outlet
from turbo_server.web.addresses import AddressLimits, address_of
from turbo_server.web.direct import direct_outlet
from turbo_server.web.plain import PlainOutlet


def socket_path(code: str) -> str:
    return f"ws/{code}"


def socket_routes(node: Node, limits: AddressLimits) -> APIRouter:
    router = APIRouter()

    @router.websocket("/ws/{code}")
    async def room_socket(socket: WebSocket, code: str) -> None:
        outlet: Outlet = direct_outlet(socket.scope.get("extensions") or {}) or PlainOutlet(socket)
        await socket.accept()
        try:
            with limits.socket(address_of(socket)):
                await _converse(node, Connection(node, node.find(code), outlet), outlet)
        except Refusal as refusal:
            turn_away(outlet, refusal)
            await outlet.listen(lambda _: None)

    return router


async def _converse(node: Node, connection: Connection, outlet: Outlet) -> None:
    loop = asyncio.get_running_loop()
    deadline = loop.call_later(node.settings.join_seconds, connection.expire_unless_joined)
    try:
        await outlet.listen(connection.receive)
    finally:
        deadline.cancel()
        connection.closed()
