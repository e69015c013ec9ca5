"""Passes a WebSocket's connection to the worker that has its room, before it is accepted.

That is decided once a request's whole head has been read. So it makes no difference how slowly the
head came, or what other requests a proxy had sent on the connection.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from starlette.websockets import WebSocket

from turbo_server.machine.socket_passing import PassedSocket, SocketPassing
from turbo_server.web.limits.header_limits import HeaderLimitedHttp

_STATE_KEY = "tabletop.passable"
_MOST_PASSES = 3  # a room may move while its socket is on the way

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Passable:
    """What a route needs to pass its connection on."""

    other_workers: SocketPassing
    transport: asyncio.Transport
    passes: int
    stop_counting: Callable[[], None]


class PassingHttp(HeaderLimitedHttp):
    """The HTTP protocol of one worker among several."""

    def __init__(self, other_workers: SocketPassing, *parts: Any, **options: Any) -> None:
        super().__init__(*parts, **options)
        self._other_workers = other_workers
        self.passes = 0

    def handle_websocket_upgrade(self) -> None:
        """uvicorn puts `app_state` in the socket's scope, whichever outlet is in use."""
        stop_counting = partial(self._open_connections.forget, self._address, self.transport)
        passable = _Passable(self._other_workers, self.transport, self.passes, stop_counting)
        self.app_state = {_STATE_KEY: passable}
        super().handle_websocket_upgrade()


async def pass_on(socket: WebSocket, worker: int) -> bool:
    """If this returns True, the connection is no longer this worker's."""
    scope = socket.scope
    passable: _Passable = scope["state"][_STATE_KEY]
    transport = passable.transport
    if transport.is_closing() or transport.get_write_buffer_size():
        return False
    head = b"GET %b?%b HTTP/1.1\r\n" % (scope["raw_path"], scope["query_string"])
    head += b"".join(b"%b: %b\r\n" % (name, value) for name, value in scope["headers"]) + b"\r\n"
    descriptor, passes = transport.get_extra_info("socket").fileno(), passable.passes + 1
    if passes > _MOST_PASSES or not passable.other_workers.send(worker, descriptor, head, passes):
        return False
    transport.abort()  # this closes only our descriptor, and the other worker's stays open
    passable.stop_counting()  # or its address would be charged for it on both workers
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
    return True


async def serve_passed(passed: PassedSocket, new_protocol: Callable[[], PassingHttp]) -> None:
    """Serves it as if this worker had accepted it, and had just read its head."""
    loop = asyncio.get_running_loop()
    try:
        transport, protocol = await loop.connect_accepted_socket(new_protocol, passed.connection)
    except OSError as error:
        log.debug("a socket from another worker had ended: %s", error)
        passed.connection.close()
        return
    if not transport.is_closing():
        protocol.passes = passed.passes
        protocol.data_received(passed.head)
