"""Reads all ready sockets in one batch, in place of one event-loop callback for each."""

import asyncio
import logging
import select
import sys
from typing import Any, Final

from turbo_server.web.sockets import read_batch
from turbo_server.web.sockets.frames import FrameSplitter

_read_batch: Final = read_batch.read_batch

log = logging.getLogger(__name__)


class SocketReader:
    """Takes sockets from their transports, and watches them with an epoll of its own.

    Until it is opened, and where there is no epoll, each transport reads for itself.
    """

    def __init__(self) -> None:
        self._poller: Any = None  # a select.epoll; naming that type stops mypyc off Linux
        self._mask = 0
        self._splitters: list[FrameSplitter | None] = []  # by descriptor
        self._transports: dict[int, asyncio.Transport] = {}

    def open(self) -> None:
        if sys.platform == "linux":
            self._poller = select.epoll()
            self._mask = select.EPOLLIN | select.EPOLLRDHUP | select.EPOLLET
            asyncio.get_running_loop().add_reader(self._poller.fileno(), self._read)

    def close(self) -> None:
        for descriptor, transport in list(self._transports.items()):
            self.give_back(descriptor, transport)
        if self._poller is not None:
            asyncio.get_running_loop().remove_reader(self._poller.fileno())
            self._poller.close()
            self._poller = None

    def take(self, descriptor: int, transport: asyncio.Transport, splitter: FrameSplitter) -> None:
        if self._poller is None or transport.is_closing():
            return
        self._poller.register(descriptor, self._mask)
        transport.pause_reading()
        self._splitters.extend([None] * (descriptor + 1 - len(self._splitters)))
        self._splitters[descriptor] = splitter
        self._transports[descriptor] = transport

    def give_back(self, descriptor: int, transport: asyncio.Transport) -> None:
        """Call before the transport closes the descriptor, whose number will be used again."""
        if self._poller is None or self._transports.get(descriptor) is not transport:
            return
        self._poller.unregister(descriptor)
        self._splitters[descriptor] = None
        del self._transports[descriptor]
        if not transport.is_closing():
            transport.resume_reading()

    def _read(self) -> None:
        assert self._poller is not None
        records = _read_batch(self._poller, self._mask)
        at = 0
        while at < len(records):
            descriptor = _short_at(records, at) | _short_at(records, at + 2) << 16
            start = at + 6
            at = start + _short_at(records, at + 4)
            self._pass_on(descriptor, records, start, at)

    def _pass_on(self, descriptor: int, records: bytes, start: int, end: int) -> None:
        splitter = self._splitters[descriptor]
        assert splitter is not None
        if start == end:  # the peer has closed, which the transport will read and handle
            self.give_back(descriptor, self._transports[descriptor])
            return
        try:
            splitter.feed_part(records, start, end)
        except Exception:
            log.exception("a socket could not be read")
            self._transports[descriptor].abort()


def _short_at(data: bytes, at: int) -> int:
    return data[at] | data[at + 1] << 8
