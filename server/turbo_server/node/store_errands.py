"""Carries out what rooms ask of the store, in the background, so that no room waits for it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from turbo_protocol.outbound import Saved
from turbo_server.background_tasks import BackgroundTasks
from turbo_server.results.result_store import ResultStore
from turbo_server.results.trial_ghosts import TrialGhosts
from turbo_server.rooms import store_answers
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.rooms.racing.store_requests import FateWanted
from turbo_server.rooms.racing.time_trial import LapTargets, TargetsWanted
from turbo_server.rooms.room import Room
from turbo_server.shares.request_queue import Account, RequestQueue
from turbo_server.store.error import StoreError

Answer = Callable[[Callable[[Room], object]], None]
"""Does something to the room that asked."""

_SECONDS_BETWEEN_LOOKUPS = 0.5  # for one room
_MOST_TRIES = 5  # over about eight seconds
# Made once, because it is a reference cycle.
_IF_BUSY = retry_if_exception_type(StoreError)


@dataclass(eq=False, repr=False)
class StoreErrands:
    """A task for each `StoreRequest`, which ends by giving the room its answer."""

    _results: ResultStore
    _ghosts: TrialGhosts
    _requests: RequestQueue
    _tasks: BackgroundTasks

    def __post_init__(self) -> None:
        self._wanted: dict[str, TargetsWanted] = {}  # the newest, by room id

    def save(self, race: FinishedRace, answer: Answer) -> None:
        async def report(saving: Awaitable[Saved | None]) -> None:
            if saved := await saving:
                answer(partial(store_answers.race_saved, race.number, saved))
            else:
                answer(partial(store_answers.race_lost, race))

        self._tasks.run(report(self._results.save(race)))

    def find_fate(self, wanted: FateWanted, answer: Answer) -> None:
        async def find() -> None:
            fate = await self._results.fate_of(wanted.replay, wanted.digest)
            answer(partial(store_answers.fate_found, wanted.member, fate))

        asker = self._requests.account_of(wanted.address or None)
        self._tasks.run(self._requests.timed(asker, find()))

    def find_targets(
        self, room_id: str, wanted: TargetsWanted, payer: Account, answer: Answer
    ) -> None:
        """A room has one look-up at a time. Of those that wait for it, only the newest is made."""
        looking_already = room_id in self._wanted
        self._wanted[room_id] = wanted
        if not looking_already:
            self._tasks.run(self._requests.timed(payer, self._find_targets(room_id, payer, answer)))

    async def _find_targets(self, room_id: str, payer: Account, answer: Answer) -> None:
        try:
            while True:
                wanted = self._wanted[room_id]
                for row, player in enumerate(wanted.players):
                    await self._requests.wait_for_turn(payer)
                    targets = await self._targets(wanted, row, player)
                    answer(partial(store_answers.targets_found, wanted.race_number, row, targets))
                if self._wanted[room_id] is wanted:
                    return
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKUPS)
        finally:
            del self._wanted[room_id]

    async def _targets(self, wanted: TargetsWanted, row: int, player: str) -> LapTargets:
        """A moment's trouble in the store must not leave a whole trial with no ghost."""
        retrying = AsyncRetrying(
            retry=_IF_BUSY,
            wait=wait_exponential(0.5),
            stop=stop_after_attempt(_MOST_TRIES),
            reraise=True,
        )
        asked = wanted.setup, wanted.setup.field[row], player, wanted.choice
        targets: LapTargets = await retrying(self._ghosts.targets, *asked)
        return targets
