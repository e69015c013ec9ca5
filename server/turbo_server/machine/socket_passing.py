"""Passes an open connection to another worker, so that none of its bytes go through two.

Each worker has an inbox, which is one end of a pair of Unix sockets. The main process keeps both
ends, so what is sent to a worker that has died waits for its replacement.
"""

import asyncio
import socket
from collections.abc import Callable
from typing import NamedTuple

_MOST_MESSAGE_BYTES = 128 * 1024  # over the largest head that a request may have
_INBOX_BYTES = 1024 * 1024
_MOST_PER_TURN = 16


def new_inbox() -> tuple[socket.socket, socket.socket]:
    """The end to read, and the end to write."""
    reading, writing = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
    reading.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _INBOX_BYTES)
    writing.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _INBOX_BYTES)
    return reading, writing


class PassedSocket(NamedTuple):
    """A connection, what has been read from it, and how often it has been passed on."""

    connection: socket.socket
    head: bytes
    passes: int


class SocketPassing:
    """One worker's inbox, and its way to each of the others'."""

    def __init__(self, inbox: int, outboxes: dict[int, int]) -> None:
        self._inbox = _non_blocking(inbox)
        self._outboxes = {worker: _non_blocking(each) for worker, each in outboxes.items()}

    def send(self, worker: int, descriptor: int, head: bytes, passes: int) -> bool:
        """False if that worker's inbox is full. If not, close the descriptor without reading it."""
        try:
            socket.send_fds(self._outboxes[worker], [bytes([passes]) + head], [descriptor])
        except OSError:
            return False
        return True

    def start_receiving(self, serve: Callable[[PassedSocket], None]) -> None:
        asyncio.get_running_loop().add_reader(self._inbox, self._receive, serve)

    def stop_receiving(self) -> None:
        asyncio.get_running_loop().remove_reader(self._inbox)

    def _receive(self, serve: Callable[[PassedSocket], None]) -> None:
        for _ in range(_MOST_PER_TURN):
            try:
                message, descriptors, *_rest = socket.recv_fds(self._inbox, _MOST_MESSAGE_BYTES, 1)
            except BlockingIOError:
                return
            for descriptor in descriptors:  # there is none if this process may open no more
                serve(PassedSocket(_non_blocking(descriptor), message[1:], message[0]))


def _non_blocking(descriptor: int) -> socket.socket:
    opened = socket.socket(fileno=descriptor)
    opened.setblocking(False)
    opened.set_inheritable(False)
    return opened
