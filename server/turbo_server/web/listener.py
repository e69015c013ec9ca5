"""The socket on which the server accepts connections."""

import socket
from contextlib import suppress

from turbo_server.web.sockets.send_buffer import limit_unsent_bytes

# Each connection inherits these from the listener, where the system has them.
_TCP_OPTIONS = {
    "TCP_NODELAY": 1,
    "TCP_USER_TIMEOUT": 60_000,  # ms; or an answer that is never read holds its socket for ever
}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    for name, value in _TCP_OPTIONS.items():
        with suppress(AttributeError, OSError):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    limit_unsent_bytes(listener)
    return listener
