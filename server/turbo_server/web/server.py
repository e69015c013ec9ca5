"""uvicorn, set up for a game."""

import socket
from contextlib import suppress

import uvicorn

from turbo_server.live.node import Node
from turbo_server.live.scheduler import Scheduler
from turbo_server.web.app import create_app
from turbo_server.web.direct import DirectProtocol

# Up to here an oversized message is refused and the socket lives on. Past it, it is closed.
_LARGEST_SKIPPED_BYTES = 256 * 1024
# The kernel would hoard hundreds of stale snapshots for a slow reader. This is about four.
_UNSENT_BYTES = 1024


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    # Each connection inherits these.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_NOTSENT_LOWAT"):
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)
    return listener


def create_server(node: Node, scheduler: Scheduler, lan_url: str | None = None) -> uvicorn.Server:
    settings = node.settings
    config = uvicorn.Config(
        create_app(node, scheduler, lan_url),
        ws=DirectProtocol if settings.outlet == "direct" else "websockets-sansio",
        ws_max_size=max(_LARGEST_SKIPPED_BYTES, settings.max_message_bytes),
        ws_per_message_deflate=False,  # it would compress each snapshot once for every client
        ws_ping_interval=2.0,
        ws_ping_timeout=6.0,
        timeout_graceful_shutdown=2,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
    )
    return uvicorn.Server(config)
