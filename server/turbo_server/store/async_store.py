"""The store for the event loop. Each call runs in a thread, in a transaction of its own."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, wait_exponential

from turbo_server.shares.payer import current_payer
from turbo_server.store.database import Database
from turbo_server.store.error import RejectedError, StoreError
from turbo_server.store.store_shares import StoreShares

Result = TypeVar("Result")

_READ_SECONDS = 5.0


class AsyncStore:
    """Calls a function from `turbo_server.store` with a connection, and then its arguments.

    A call that is made for a visitor, as `current_payer` says, waits for that address's turn, and
    raises Refusal if that is too far off. The server's own calls have other threads, and go first.
    """

    def __init__(self, database: Database, core_share: float = 1.0) -> None:
        self.database = database
        self._shares = StoreShares(core_share=core_share)
        self._own_writes: set[asyncio.Future[None]] = set()

    async def read(self, query: Callable[..., Result], *arguments: Any) -> Result:
        def run() -> Result:
            with self.database.reading() as db:
                return query(db, *arguments)

        try:
            if address := current_payer():
                return await self._shares.read(address, run, _READ_SECONDS)
            async with asyncio.timeout(_READ_SECONDS):
                return await asyncio.to_thread(run)
        except TimeoutError:
            raise StoreError(f"{self.database.place} did not answer") from None

    async def write(self, change: Callable[..., Result], *arguments: Any) -> Result:
        def run() -> Result:
            with self.database.writing() as db:
                return change(db, *arguments)

        if address := current_payer():
            return await self._shares.write(address, run, self._own_writes)
        done = asyncio.get_running_loop().create_future()
        self._own_writes.add(done)
        try:
            return await asyncio.to_thread(run)
        finally:
            self._own_writes.remove(done)
            done.set_result(None)


def until_it_answers(on_failure: Callable[[RetryCallState], None] | None = None) -> AsyncRetrying:
    """Calls a function again, for ever, while the store fails in a way that may pass."""
    return AsyncRetrying(
        retry=retry_if_exception(_may_pass),
        wait=wait_exponential(0.25, max=4),
        before_sleep=on_failure,
    )


def _may_pass(error: BaseException) -> bool:
    return isinstance(error, StoreError) and not isinstance(error, RejectedError)
