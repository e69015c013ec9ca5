"""Saves finished races, and reads their replays back."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception_type,
    stop_after_attempt,
    wait_exponential,
)

from racing_core import PHYSICS
from turbo_protocol import Refusal
from turbo_protocol.outbound import ResultFate, Saved
from turbo_protocol.refusal_wording import say
from turbo_server.background_tasks import BackgroundTasks
from turbo_server.jobs.pool import JobError, JobPool
from turbo_server.machine.channel import NoAnswer
from turbo_server.machine.machine import Machine
from turbo_server.results import replay_jobs, stored_races
from turbo_server.results.listeners import Listeners
from turbo_server.results.replay_jobs import BuiltReplay
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.shares.payer import own_task
from turbo_server.store.async_store import AsyncStore, until_it_answers
from turbo_server.store.error import RejectedError, StoreError

MOST_UNSAVED = 2000

_MOST_BUILDS = 20  # over about a quarter of an hour
# Made once, because each is a reference cycle.
_IF_JOB_FAILED = retry_if_exception_type((JobError, OSError))
_REPLAY_WAIT_SECONDS = 30.0
_SECONDS_BETWEEN_WARNINGS = 10.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class UnsavedRace:
    """A race in this node's memory, from its finish until the store has it or has refused it."""

    race: FinishedRace
    since: float
    building: "asyncio.Task[BuiltReplay]"


@dataclass(eq=False, repr=False)
class ResultStore:
    """A job process builds each race's replay, which is then written. Each is retried by itself."""

    _store: AsyncStore
    _pool: JobPool
    _most_replay_bytes: int
    _listeners: Listeners
    _tasks: BackgroundTasks
    _machine: Machine
    _clock: Callable[[], float]

    def __post_init__(self) -> None:
        self.unsaved: dict[str, UnsavedRace] = {}  # by replay id
        self.lost = 0
        self._warned_at = -inf
        self._writing: dict[str, asyncio.Task[Saved | None]] = {}  # by replay id
        self._write_lock = asyncio.Lock()
        self._unsaved_replays = self._machine.counts("unsaved replays")
        self._waiting_rooms = self._machine.counts("rooms with unsaved results")
        self._machine.handlers["unsaved_file"] = self._unsaved_file

    def save(self, race: FinishedRace) -> "asyncio.Future[Saved | None]":
        """The replay can be fetched from now on. Gives None if the race cannot be stored."""
        replay_id = race.replay_id
        earlier = self.unsaved.get(replay_id)
        if earlier and earlier.race.epoch < race.epoch:
            # This node lost the room, got it back, and has driven the end of the race again.
            earlier.building.cancel()
            self._writing[replay_id].cancel()
            del self.unsaved[replay_id]
        if replay_id not in self.unsaved and len(self.unsaved) >= MOST_UNSAVED:
            self.report_lost(race, f"{MOST_UNSAVED} races are waiting to be saved already")
            return asyncio.create_task(asyncio.sleep(0))
        if replay_id not in self.unsaved:
            building = own_task(self._build(race))
            self.unsaved[replay_id] = UnsavedRace(race, self._clock(), building)
            self._writing[replay_id] = own_task(self._write_until_done(replay_id))
            self._tell_other_workers(race)
        return asyncio.shield(self._writing[replay_id])

    def has_waiting_result(self, room_code: str) -> bool:
        """On any of this machine's workers."""
        return self._waits_here(room_code) or self._waiting_rooms.on_other_workers(room_code) > 0

    async def fate_of(self, replay_id: str, digest: str) -> ResultFate:
        """Ask the node that has the race's room, which took over its waiting results with it."""
        results = self.unsaved[replay_id].race.results if replay_id in self.unsaved else None
        is_here = results is not None and results.digest == digest
        fate = ResultFate(replay=replay_id, digest=digest, fate="waiting")
        try:
            if await self._store.read(stored_races.has_result, replay_id, digest):
                return fate.model_copy(update={"fate": "stored"})
        except StoreError:
            return fate
        return fate if is_here else fate.model_copy(update={"fate": "lost"})

    def report_lost(self, race: FinishedRace, cause: str) -> None:
        self.lost += 1
        log.error("%s is lost: %s", race.describe(), cause, extra={"room": race.room_code})

    async def wait(self, seconds: float) -> None:
        """Until every race is saved, or the time is up."""
        if self._writing:
            await asyncio.wait(self._writing.values(), timeout=seconds)

    async def close(self) -> None:
        """Stops trying. What was not saved stays in `unsaved`."""
        tasks = [*self._writing.values(), *(each.building for each in self.unsaved.values())]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def replay_file(self, replay_id: str) -> bytes:
        """By a race's own id, or by a board's link to a lap of a private race."""
        data = await self._unsaved_file(replay_id)
        for worker in self._unsaved_replays.other_workers_with(replay_id):
            with suppress(NoAnswer):  # its room's next owner may have stored the race by now
                data = data or await self._machine.ask(
                    worker, "unsaved_file", replay_id, seconds=_REPLAY_WAIT_SECONDS + 1
                )
        if data is None and replay_id.isprintable():
            data, holder = await self._store.read(stored_races.file_and_holder, replay_id)
            if data and holder:
                data = await asyncio.to_thread(replay_jobs.naming_only, data, *holder)
        if not data:
            raise Refusal("no_replay", say("no_replay"))
        return data

    async def _unsaved_file(self, replay_id: str) -> bytes | None:
        """None unless the race waits on this node."""
        if (unsaved := self.unsaved.get(replay_id)) is None:
            return None
        if not (await asyncio.wait([unsaved.building], timeout=_REPLAY_WAIT_SECONDS))[0]:
            raise Refusal("busy", say("replay_unready"))
        return unsaved.building.result().file

    def _waits_here(self, room_code: str) -> bool:
        waiting = (each.race for each in self.unsaved.values())
        return any(each.room_code == room_code and each.results for each in waiting)

    def _tell_other_workers(self, race: FinishedRace) -> None:
        self._unsaved_replays.publish(race.replay_id, race.replay_id in self.unsaved)
        self._waiting_rooms.publish(race.room_code, self._waits_here(race.room_code))

    async def _build(self, race: FinishedRace) -> BuiltReplay:
        """If no replay can be made, the race's results are stored without one."""
        retrying = AsyncRetrying(
            retry=_IF_JOB_FAILED,
            wait=wait_exponential(0.25, max=60),
            stop=stop_after_attempt(_MOST_BUILDS),
            before_sleep=self._warn_of_waiting,
            reraise=True,
        )
        try:
            if race.physics != PHYSICS:
                raise ValueError(f"it is from physics {race.physics}, and this is {PHYSICS}")
            built: BuiltReplay = await retrying(self._pool.run, replay_jobs.build_replay, race)
        except Exception:
            log.exception("%s has no replay, and sets no record", race.describe())
            return BuiltReplay(b"", [], [])
        return built

    async def _write_until_done(self, replay_id: str) -> Saved | None:
        unsaved, saved = self.unsaved[replay_id], None
        try:
            saved = await self._write_what_is_accepted(unsaved.race, await unsaved.building)
        except (Refusal, RejectedError) as error:
            self.report_lost(unsaved.race, str(error))
        except Exception as error:
            log.exception("a result could not be written")
            self.report_lost(unsaved.race, type(error).__name__)
        del self.unsaved[replay_id], self._writing[replay_id]
        self._tell_other_workers(unsaved.race)
        return saved

    async def _write_what_is_accepted(self, race: FinishedRace, replay: BuiltReplay) -> Saved:
        retrying = until_it_answers(self._warn_of_waiting)
        try:
            saved: Saved = await retrying(self._write, race, replay)
        except RejectedError as error:
            log.error("%s is being saved without its records: %s", race.describe(), error)
            saved = await retrying(self._write, race, replay._replace(best_laps=[]))
        return saved

    async def _write(self, race: FinishedRace, replay: BuiltReplay) -> Saved:
        async with self._write_lock:  # or a store that hangs would take every thread
            stored, saved = await self._store.write(
                stored_races.add, race, replay, self._listeners, self._most_replay_bytes
            )
        for listener in self._listeners.once_stored if stored.results else ():
            self._tasks.run(listener(stored))
        return saved

    def _warn_of_waiting(self, attempt: RetryCallState) -> None:
        if attempt.outcome and self._clock() - self._warned_at >= _SECONDS_BETWEEN_WARNINGS:
            self._warned_at, cause = self._clock(), attempt.outcome.exception()
            log.warning("%d races wait to be saved: %s", len(self.unsaved), cause)
