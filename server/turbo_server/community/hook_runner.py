"""Calls an embedding program's hooks, so that one which raises or hangs harms no race."""

import asyncio
import inspect
import logging
from collections.abc import Callable
from typing import Any

from anyio import CapacityLimiter, to_thread

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import say
from turbo_server.hooks import Hooks, JoinAttempt
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.store import history
from turbo_server.store.async_store import AsyncStore

HOOK_SECONDS = 3.0
MOST_CALLS = 64  # of one hook at a time

log = logging.getLogger(__name__)


class HookRunner:
    """A thread cannot be stopped, so a plain function that hangs keeps one of its hook's places."""

    def __init__(self, hooks: Hooks, store: AsyncStore) -> None:
        self.hooks = hooks
        self._store = store
        self._calls: dict[str, set[asyncio.Task[object]]] = {name: set() for name in vars(hooks)}

    async def require_join_allowed(self, attempt: JoinAttempt) -> None:
        """A hook that fails lets nobody in, since it may be all that guards the server."""
        call = self.start("allow_join", attempt)
        if call is not None:
            await asyncio.wait([call], timeout=HOOK_SECONDS)
        if call is None or not call.done() or call.cancelled() or call.exception():
            raise Refusal("forbidden", say("join_unchecked"))
        if (answer := call.result()) is not True:
            reason = answer if isinstance(answer, str) else ""
            raise Refusal("forbidden", reason or say("join_denied"))

    async def tell_of_result(self, race: FinishedRace) -> None:
        if self.hooks.on_result and (past := await self._store.read(history.find, race.replay_id)):
            self.start("on_result", past)

    def start(self, name: str, argument: object) -> "asyncio.Task[object] | None":
        """None if there is no such hook, or it has too many calls running."""
        hook, calls = getattr(self.hooks, name), self._calls[name]
        if hook is None:
            return None
        if len(calls) >= MOST_CALLS:
            log.warning(
                "the hook %s was skipped: %d calls of it have not returned", name, len(calls)
            )
            return None
        call = asyncio.create_task(_call(hook, argument), name=name)
        calls.add(call)
        call.add_done_callback(self._done)
        return call

    def close(self) -> None:
        for calls in self._calls.values():
            for call in calls:
                call.cancel()

    def _done(self, call: "asyncio.Task[object]") -> None:
        self._calls[call.get_name()].discard(call)
        if not call.cancelled() and (error := call.exception()):
            log.error("the hook %s failed", call.get_name(), exc_info=error)


async def _call(hook: Callable[[Any], object], argument: object) -> object:
    if inspect.iscoroutinefunction(hook):
        answer: object = hook(argument)
    else:
        own_thread = CapacityLimiter(1)  # anyio's shared threads also serve the page's files
        answer = await to_thread.run_sync(
            hook, argument, abandon_on_cancel=True, limiter=own_thread
        )
    return await asyncio.wait_for(answer, HOOK_SECONDS) if inspect.isawaitable(answer) else answer
