"""uvicorn, set up for a game."""

import asyncio
import socket
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

import uvicorn
from fastapi import APIRouter

from turbo_server.assembly import Node
from turbo_server.machine.socket_passing import PassedSocket, SocketPassing
from turbo_server.web.app import build_app
from turbo_server.web.limits.header_limits import PROXY_IDLE_SECONDS, HeaderLimitedHttp
from turbo_server.web.limits.open_connections import OpenConnections
from turbo_server.web.limits.trusted_proxies import TrustedProxies
from turbo_server.web.limits.unwanted_bodies import UnwantedBodies
from turbo_server.web.sockets.keepalive import Keepalive
from turbo_server.web.sockets.passing_on import PassingHttp, serve_passed
from turbo_server.web.sockets.socket_reader import SocketReader
from turbo_server.web.sockets.uvicorn_protocol import DirectProtocol

# Up to here an oversized message is refused and the socket lives on. Past it, it is closed.
_LARGEST_SKIPPED_BYTES = 256 * 1024
_TURNS_PER_SWEEP = 20
_ACCEPTS_PER_TURN = 16


def _with_copies(listeners: list[socket.socket]) -> list[socket.socket]:
    """uvloop accepts one connection from each descriptor in each turn of the event loop.

    On a busy server, a newcomer would wait for seconds behind one visitor's thousand connections.
    """
    copies = 0 if sys.platform == "win32" else _ACCEPTS_PER_TURN - 1
    return [*listeners, *(listener.dup() for listener in listeners for _ in range(copies))]


class GameServer(uvicorn.Server):
    """Runs the ticks, and hands rooms over before uvicorn closes their sockets at shutdown."""

    def __init__(
        self,
        config: uvicorn.Config,
        node: Node,
        on_stopping: Callable[[], None],
        other_workers: SocketPassing | None,
    ) -> None:
        super().__init__(config)
        self._keepalive = Keepalive()
        self._reader = SocketReader()
        self._open_connections = OpenConnections(node.settings, node.machine.counts("connections"))
        http = partial(
            partial(PassingHttp, other_workers) if other_workers else HeaderLimitedHttp,
            node.settings.join_seconds,
            self._open_connections,
            UnwantedBodies(time.monotonic, node.settings.core_share),
            node.health.note_http,
        )
        config.http = cast(type[HeaderLimitedHttp], http)
        if node.settings.outlet == "direct":
            config.ws = cast(
                type[DirectProtocol], partial(DirectProtocol, self._keepalive, self._reader)
            )
        self._node = node
        self._on_stopping = on_stopping
        self._other_workers = other_workers

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._node.start(owns_event_loop=True)
        self._reader.open()
        await super().startup(sockets and _with_copies(sockets))
        if self._other_workers:
            self._other_workers.start_receiving(self._serve_passed)

    async def on_tick(self, counter: int) -> bool:
        """uvicorn calls this ten times a second."""
        with self._node.supervisor.turn("keepalive"):
            self._keepalive.take_turn()
            if counter % _TURNS_PER_SWEEP == 0:
                self._open_connections.sweep()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._on_stopping()
        await self._node.hand_over_rooms()
        if self._other_workers:
            self._other_workers.stop_receiving()
        await asyncio.gather(super().shutdown(sockets), self._node.close())
        self._reader.close()

    def _serve_passed(self, passed: PassedSocket) -> None:
        parts: dict[str, Any] = {
            "config": self.config,
            "server_state": self.server_state,
            "app_state": {},
        }
        protocol = cast(type[PassingHttp], self.config.http_protocol_class)
        self._node.tasks.run(serve_passed(passed, partial(protocol, **parts)))


def create_server(
    node: Node,
    lan_url: str | None = None,
    on_stopping: Callable[[], None] = lambda: None,
    more_routes: Sequence[APIRouter] = (),
    other_workers: SocketPassing | None = None,
) -> GameServer:
    settings = node.settings
    config = uvicorn.Config(
        TrustedProxies(settings).in_front_of(build_app(node, lan_url, more_routes)),
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=max(_LARGEST_SKIPPED_BYTES, settings.max_message_bytes),
        ws_per_message_deflate=False,  # it would compress each snapshot once for every client
        ws_ping_interval=2.0,
        ws_ping_timeout=6.0,
        timeout_keep_alive=PROXY_IDLE_SECONDS,  # `HeaderLimitedHttp` closes the others sooner
        timeout_graceful_shutdown=2,
        proxy_headers=False,
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
    )
    return GameServer(config, node, on_stopping, other_workers)
