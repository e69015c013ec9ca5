"""Keeps the kernel from queueing hundreds of stale snapshots for a client that reads slowly."""

import socket
import sys

# Only Linux can limit what is unsent apart from what is sent and not yet acknowledged.
CAN_LIMIT_UNSENT = sys.platform == "linux"

_TCP_NOTSENT_LOWAT = 25  # Linux's number for it, as some builds of Python lack the name
_MOST_UNSENT_BYTES = 1024
_SEND_BUFFER_BYTES = 8192  # half a second of snapshots


def limit_unsent_bytes(listener: socket.socket) -> None:
    """Every connection inherits this, and it slows no download."""
    if CAN_LIMIT_UNSENT:
        listener.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, _MOST_UNSENT_BYTES)


def limit_send_buffer(game_socket: socket.socket) -> None:
    """For other systems. It would slow a download, so it is set on game sockets alone."""
    if not CAN_LIMIT_UNSENT:
        game_socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
