"""Brings a room back from its checkpoint, as far as that can be trusted."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from turbo_protocol import Refusal
from turbo_protocol.outbound import Results, Saved
from turbo_server.background_tasks import BackgroundTasks
from turbo_server.cluster.waiting_results import WaitingResults
from turbo_server.directory.interface import KEPT_SECONDS, Checkpoint, ResultLabel
from turbo_server.node.live_room import LiveRoom
from turbo_server.node.registry import RoomRegistry
from turbo_server.results.replayed_races import ReplayedRaces
from turbo_server.results.stored_races import saved_ending
from turbo_server.rooms.checkpoints.restoring import (
    CheckpointError,
    SavedRoom,
    restore_race,
    restore_room,
    resume_race,
    skip_race_numbers,
)
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.rooms.room import Room
from turbo_server.rooms.store_answers import race_saved
from turbo_server.store import fencing_tokens
from turbo_server.store.async_store import AsyncStore, until_it_answers
from turbo_server.store.error import StoreError
from turbo_server.store.fencing_tokens import Fence
from turbo_server.tables.uploaded_tables import UploadedTables

RACE_KEPT_SECONDS = 15 * 60
MOST_CRASHES_IN_A_RACE = 3
MOST_CRASHES = 5
_STORE_SECONDS = 1.0
_BRIEF_REFUSALS = ("busy", "too_fast")

log = logging.getLogger(__name__)


@dataclass(eq=False, repr=False)
class Restorer:
    """The last owner may have finished the race after its checkpoint, so this looks for that."""

    _registry: RoomRegistry
    _tables: UploadedTables
    _replayed: ReplayedRaces
    _store: AsyncStore
    _waiting_results: WaitingResults
    _tasks: BackgroundTasks
    _clock: Callable[[], float]

    async def restore(self, checkpoint: Checkpoint, labels: Mapping[str, ResultLabel]) -> LiveRoom:
        """Raises CheckpointError if even the lobby is lost, and StoreError if it is worth retrying.

        `labels` are those of the results that wait in the directory, read after the room's claim.
        """
        if time.time() - checkpoint.written_at > KEPT_SECONDS:
            raise CheckpointError("it is over an hour old")
        if checkpoint.ownership.crashes > MOST_CRASHES:
            raise CheckpointError(f"{checkpoint.ownership.crashes} servers have died holding it")
        saved = SavedRoom.read(checkpoint.state)
        live = await self._new_room(checkpoint.code, saved)
        live.id, live.epoch = checkpoint.ownership.room, checkpoint.ownership.epoch
        restore_room(live.room, saved, self._clock())
        room_race = _usable_race(live.room, saved, checkpoint) if saved.had_race else None
        own_labels = {replay: each for replay, each in labels.items() if each.room == live.id}
        await self._go_on(live, saved, room_race, own_labels)
        return live

    async def _new_room(self, code: str, saved: SavedRoom) -> LiveRoom:
        if saved.takeover is None:
            for table in saved.tables:
                await self._fetch_table(table)
            return self._registry.create_blank(code)
        try:
            plan = await self._replayed.plan(**saved.takeover)
        except Refusal as refusal:
            is_brief = refusal.code in _BRIEF_REFUSALS
            raise (StoreError if is_brief else CheckpointError)(refusal.message) from None
        live = self._registry.create_blank(code)
        live.room.take_over(plan)
        return live

    async def _go_on(
        self,
        live: LiveRoom,
        saved: SavedRoom,
        room_race: RoomRace | None,
        labels: Mapping[str, ResultLabel],
    ) -> None:
        room = live.room
        waiting = {replay: await self._waiting_results.take_over(replay) for replay in labels}
        last_waiting = max((each.race for each in labels.values()), default=0)
        if room_race and last_waiting > room_race.number:
            room_race = None
        skip_race_numbers(room, last_waiting)
        finished = waiting.get(room_race.replay_id or "") if room_race else None
        running = room_race if room_race and not (room_race.results or finished) else None
        first_race = running.number if running else room.races_started + 1
        stored: tuple[Results | None, Saved] | None = None
        if await self._register_owner(live, first_race) and running and running.replay_id:
            with suppress(StoreError, TimeoutError):
                async with asyncio.timeout(_STORE_SECONDS):
                    stored = await self._store.read(saved_ending, running.replay_id)
        results = finished.results if finished else stored[0] if stored else None
        if room_race and results:
            resume_race(room, saved, room_race, results)
            if stored:
                race_saved(room_race.number, stored[1], room)
            elif finished:
                live.save(finished)
        elif room_race and not (finished or stored):  # one that was stopped early leaves the lobby
            resume_race(room, saved, room_race)

    async def _register_owner(self, live: LiveRoom, first_race: int) -> bool:
        """Racing does not wait for the store. If that is down, this is done once it is back."""
        write, fence = self._store.write, Fence(live.id, live.epoch, first_race)
        try:
            async with asyncio.timeout(_STORE_SECONDS):
                live.epoch = await write(fencing_tokens.issue, fence, time.time())
        except (StoreError, TimeoutError):
            self._tasks.run(until_it_answers()(write, fencing_tokens.register, fence, time.time()))
            return False
        return True

    async def _fetch_table(self, name: str) -> None:
        """A table that is gone costs the room its race. A store that is only down must not."""
        try:
            await self._tables.fetch(name)
        except Refusal as refusal:
            if refusal.code in _BRIEF_REFUSALS:
                raise StoreError(refusal.message) from None


def _usable_race(room: Room, saved: SavedRoom, checkpoint: Checkpoint) -> RoomRace | None:
    try:
        if time.time() - checkpoint.written_at > RACE_KEPT_SECONDS:
            raise CheckpointError("it is too old to go on with")
        if checkpoint.ownership.crashes > MOST_CRASHES_IN_A_RACE:
            raise CheckpointError(f"{checkpoint.ownership.crashes} servers have died running it")
        return restore_race(room, saved, checkpoint.log)
    except CheckpointError as error:
        log.warning(
            "room %s is back without its race: %s", room.code, error, extra={"room": room.code}
        )
        return None
