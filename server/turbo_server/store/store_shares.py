"""Shares the store among visitors, by the processor time that their calls really take."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from typing import NamedTuple, TypeVar

from cachetools import LRUCache

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import untranslated
from turbo_server.shares.address_turns import AddressTurns
from turbo_server.token_bucket import TokenBucket

Result = TypeVar("Result")

MOST_CALLS_PER_ADDRESS = 256

_MOST_CALLS = 8192
_MOST_WAIT_SECONDS = 5.0
_READERS = 3
# Of one core. A store thread holds the GIL for most of its work, and ticks need the rest.
_ADDRESS_SHARE = 0.1
_SHARE_OF_ALL = 0.3
_LIGHT_SHARE = 0.01  # an address within this does not wait for what the others have used
_LIGHT_BURST_SECONDS = 0.03
_BURST_SECONDS = 0.25
_MOST_DEBT_SECONDS = 0.25
_REMEMBERED_ADDRESSES = 20_000


class _Allowances(NamedTuple):
    """One address's."""

    share: TokenBucket
    light_use: TokenBucket


class StoreShares:
    """Runs visitors' calls in threads of their own: one at a time for each address, and paced."""

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, core_share: float = 1.0
    ) -> None:
        self._clock = clock
        self._core_share = core_share
        self._turns = AddressTurns(MOST_CALLS_PER_ADDRESS, _MOST_CALLS)
        self._threads = ThreadPoolExecutor(_READERS + 1, "visitors-store")
        self._readers = asyncio.Semaphore(_READERS)
        self._writer = asyncio.Semaphore(1)  # the database takes one writer at a time anyway
        self._allowances: LRUCache[str, _Allowances] = LRUCache(_REMEMBERED_ADDRESSES)
        self._paying_for_all = asyncio.Lock()
        self._allowance_of_all = TokenBucket(_SHARE_OF_ALL * core_share, _BURST_SECONDS, clock())

    async def read(self, address: str, call: Callable[[], Result], most_seconds: float) -> Result:
        """Raises TimeoutError if the call itself takes longer than that."""
        async with AsyncExitStack() as turn:
            await self._wait_for_turn(turn, address, self._readers)
            async with asyncio.timeout(most_seconds):
                return await self._run(address, call)

    async def write(
        self, address: str, call: Callable[[], Result], urgent: set[asyncio.Future[None]]
    ) -> Result:
        """When its turn comes, it first lets the writes that are then in `urgent` finish."""
        async with AsyncExitStack() as turn:
            await self._wait_for_turn(turn, address, self._writer)
            if urgent:
                await asyncio.wait(urgent, timeout=_MOST_WAIT_SECONDS)
            return await self._run(address, call)

    async def _wait_for_turn(
        self, turn: AsyncExitStack, address: str, threads: asyncio.Semaphore
    ) -> None:
        try:
            async with asyncio.timeout(_MOST_WAIT_SECONDS):
                await turn.enter_async_context(self._turns.take(address))
                allowances = self._allowances_of(address)
                await self._pay_debt(allowances.share)
                if allowances.light_use.left(self._clock()) <= 0:
                    async with self._paying_for_all:
                        await self._pay_debt(self._allowance_of_all)
                await turn.enter_async_context(threads)
        except TimeoutError:
            raise Refusal(
                "busy", untranslated("too many requests wait for the store; try again soon")
            ) from None

    async def _pay_debt(self, allowance: TokenBucket) -> None:
        if seconds := allowance.seconds_in_debt(self._clock()):
            await asyncio.sleep(seconds)

    async def _run(self, address: str, call: Callable[[], Result]) -> Result:
        cpu_seconds: float | None = None

        def timed() -> Result:
            nonlocal cpu_seconds
            began = time.thread_time()
            try:
                return call()
            finally:
                cpu_seconds = time.thread_time() - began

        started_at = self._clock()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, timed)
        finally:
            now = self._clock()
            # A call that was given up on is still running, so all of its time so far counts.
            cost = now - started_at if cpu_seconds is None else cpu_seconds
            for allowance in (*self._allowances_of(address), self._allowance_of_all):
                allowance.charge(now, cost, _MOST_DEBT_SECONDS)

    def _allowances_of(self, address: str) -> _Allowances:
        if address not in self._allowances:
            self._allowances[address] = _Allowances(
                TokenBucket(_ADDRESS_SHARE * self._core_share, _BURST_SECONDS, self._clock()),
                TokenBucket(_LIGHT_SHARE, _LIGHT_BURST_SECONDS, self._clock()),
            )
        return self._allowances[address]
