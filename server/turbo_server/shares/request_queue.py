"""Shares the time between ticks among visitors, by what their requests really cost.

Every HTTP request is timed, and every socket message but the first few drives of each tick. A
visitor within their own allowance is served at once. Past it, their requests wait in a queue that
is served after each tick, one visitor after another, for a limited share of the time. So a flood
slows only its sender.
"""

import asyncio
import logging
import types
from collections import deque
from collections.abc import Awaitable, Callable, Generator
from math import inf
from typing import Any, TypeVar

from cachetools import LRUCache

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import untranslated
from turbo_server.shares.numbers import Numbers, own_numbers
from turbo_server.shares.payer import charge_to
from turbo_server.token_bucket import TokenBucket

Result = TypeVar("Result")
Job = Callable[[], None]

MOST_WAITING = 1000  # for one visitor

_OWN_SHARE = 0.03  # of the event loop's time
_OWN_BURST_SECONDS = 0.02
_BULK_BURST_SECONDS = 0.003
_QUEUE_SHARE = 0.25
_QUEUE_BURST_SECONDS = 0.003
# A pause of the whole machine lands on whoever is being served, so debt has a ceiling.
_MOST_DEBT_SECONDS = 0.05
_LEAST_JOB_SECONDS = 0.0004  # a job may only wake a task, whose cost is charged later
_REMEMBERED_ADDRESSES = 20_000

log = logging.getLogger(__name__)


class Account:
    """One visitor's allowance of time, and their requests that wait for more."""

    def __init__(
        self, address: str | None, now: float, barred_until: Numbers, core_share: float
    ) -> None:
        self.address = address
        self.core_share = core_share
        self.allowance = TokenBucket(_OWN_SHARE * core_share, _OWN_BURST_SECONDS, now)
        self.waiting: deque[Job] = deque()
        self._barred_until = barred_until if address else dict[str, float]()

    @property
    def no_rooms_until(self) -> float:
        """On any of the machine's workers, after their races have taken more than their share."""
        return self._barred_until.get(self.address or "", -inf)

    @no_rooms_until.setter
    def no_rooms_until(self, time: float) -> None:
        self._barred_until[self.address or ""] = time


class RequestQueue:
    """Runs visitors' requests, at once or in turn, and charges each for its time."""

    def __init__(
        self,
        clock: Callable[[], float],
        barred_until: Numbers | None = None,
        core_share: float = 1.0,
    ) -> None:
        self._core_share = core_share
        self._barred_until = own_numbers() if barred_until is None else barred_until
        self.waiting_accounts: deque[Account] = deque()
        self.delayed = 0  # requests so far that had to wait
        self._clock = clock
        self._accounts: LRUCache[str, Account] = LRUCache(_REMEMBERED_ADDRESSES)
        self._queue_allowance = TokenBucket(
            _QUEUE_SHARE * core_share, _QUEUE_BURST_SECONDS, clock()
        )

    def account_of(self, address: str | None) -> Account:
        """With no address, as when addresses are not limited, each caller gets a new account."""
        new = Account(address, self._clock(), self._barred_until, self._core_share)
        return new if address is None else self._accounts.setdefault(address, new)

    def submit(self, account: Account, job: Job) -> None:
        """An account's jobs run in order. Raises Refusal if it has too many waiting."""
        if len(account.waiting) >= MOST_WAITING:
            raise Refusal(
                "too_fast",
                untranslated(f"your address has {MOST_WAITING} requests waiting already"),
            )
        self.submit_always(account, job)

    def submit_always(self, account: Account, job: Job) -> None:
        """For a job that must not be refused, and that a visitor cannot repeat at will."""
        if self._is_within_allowance(account):
            self._run(account, job)
        else:
            self._delay(account, job)

    def submit_bulk(self, account: Account, job: Job) -> None:
        """As `submit_always`, for jobs that come by the thousand. They get less of the burst."""
        if self._is_within_allowance(account, _OWN_BURST_SECONDS - _BULK_BURST_SECONDS):
            self._run(account, job)
        else:
            self._delay(account, job)

    def run_now(self, account: Account, job: Job) -> bool:
        """For a job that cannot wait. True if the account has time left afterwards."""
        self._run(account, job)
        return account.allowance.left(self._clock()) > 0

    async def wait_for_turn(self, account: Account) -> None:
        """Raises Refusal if the account has too many requests waiting."""
        if self._is_within_allowance(account):
            return
        turn = asyncio.Event()
        self.submit(account, turn.set)
        await turn.wait()

    async def timed(self, account: Account, work: Awaitable[Result]) -> Result:
        """Awaits `work`, and charges the account for the time it runs, but not for its waits."""
        charge_to(account.address)
        result: Result = await self._drive(account, work.__await__())
        return result

    def run_waiting(self) -> None:
        """Call after each tick."""
        seconds = self._queue_allowance.left(self._clock())
        while self.waiting_accounts and seconds > 0:
            account = self.waiting_accounts.popleft()
            job = account.waiting.popleft()
            if account.waiting:
                self.waiting_accounts.append(account)
            cost = max(self._run(account, job), _LEAST_JOB_SECONDS)
            self._queue_allowance.charge(self._clock(), cost, _MOST_DEBT_SECONDS)
            seconds -= cost

    def _is_within_allowance(self, account: Account, reserve_seconds: float = 0.0) -> bool:
        return not account.waiting and account.allowance.left(self._clock()) > reserve_seconds

    def _delay(self, account: Account, job: Job) -> None:
        if not account.waiting:
            self.waiting_accounts.append(account)
        account.waiting.append(job)
        self.delayed += 1

    def _run(self, account: Account, job: Job) -> float:
        began = self._clock()
        try:
            job()
        except Exception:
            log.exception("a request failed")
        return self._charge(account, began)

    def _charge(self, account: Account, began: float) -> float:
        now = self._clock()
        account.allowance.charge(now, now - began, _MOST_DEBT_SECONDS)
        return now - began

    @types.coroutine
    def _drive(self, account: Account, work: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """What `await work` does, with a clock around each resumption."""
        resume: Callable[[Any], Any] = work.send
        value: Any = None
        while True:
            began, was_queued = self._clock(), not self._is_within_allowance(account)
            try:
                awaited = resume(value)
            except StopIteration as stop:
                return stop.value
            finally:
                value = None  # an exception whose traceback holds this frame would be a cycle
                cost = self._charge(account, began)
                if was_queued:
                    self._queue_allowance.charge(self._clock(), cost, _MOST_DEBT_SECONDS)
            try:
                resume, value = work.send, (yield awaited)
            except BaseException as error:
                resume, value = work.throw, error
