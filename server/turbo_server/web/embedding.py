"""The whole server as an ASGI application, for another program to run or mount."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from contextvars import Context

from starlette.routing import Router
from starlette.types import Receive, Scope, Send

from racing_core import SetupError
from turbo_server.assembly import Node, build_node
from turbo_server.hooks import Hooks
from turbo_server.opening import lock_data_folder, open_catalogue
from turbo_server.settings import Settings
from turbo_server.store.folder_lock import FolderLock
from turbo_server.web.app import build_app
from turbo_server.web.limits.trusted_proxies import TrustedProxies


class GameApp:
    """A mounted application gets no lifespan events, so this also starts at its first request."""

    def __init__(self, node: Node, lock: FolderLock) -> None:
        self._node = node
        self._lock = lock
        proxies = TrustedProxies(node.settings)
        self._app = proxies.in_front_of(build_app(node, None))
        self._starting: asyncio.Task[None] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await Router(lifespan=self.lifespan)(scope, receive, send)
        else:
            await self._started()
            await self._app(scope, receive, send)

    @asynccontextmanager
    async def lifespan(self, _app: object = None) -> AsyncIterator[None]:
        """Give this to the outer application, and rooms are saved to the tick when that stops."""
        with closing(self._lock):
            await self._started()
            try:
                yield
            finally:
                self._lock.begin_stopping()
                await self._node.hand_over_rooms()
                await self._node.close()

    async def _started(self) -> None:
        if self._starting is None:  # in a context of its own, which no request's values leak into
            starting = self._node.start(owns_event_loop=False)
            self._starting = asyncio.create_task(starting, context=Context())
        await asyncio.shield(self._starting)


def create_app(settings: Settings | None = None, hooks: Hooks | None = None) -> GameApp:
    """Opens the databases, and reads the tables. Run it in one process, on one event loop."""
    settings, hooks = settings or Settings(), hooks or Hooks()
    if settings.redis_url and not settings.node_url:
        raise SetupError("a node of a cluster needs node_url, by which the others reach it")
    if settings.workers > 1:
        raise SetupError("workers are for `serve`; an embedded server runs in one process")
    if hooks.on_result and not settings.recording:
        raise SetupError("on_result is called from the history, which recording=False turns off")
    lock = lock_data_folder(settings)
    try:
        node = build_node(settings, open_catalogue(settings), time.perf_counter, hooks=hooks)
    except BaseException:
        lock.close()
        raise
    return GameApp(node, lock)
