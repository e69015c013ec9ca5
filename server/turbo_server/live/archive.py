"""Joins the rooms to the store: replays and records going in, ghosts and boards coming out."""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection

from racing_core import Ghost, Setup
from turbo_protocol import Refusal
from turbo_protocol.api import Board, BoardEntry
from turbo_protocol.outbound import Medals, NewRecord, Saved
from turbo_server.live import chores
from turbo_server.live.memo import Memo
from turbo_server.live.workers import WorkerError, Workers
from turbo_server.rooms.heat import Heat
from turbo_server.rooms.trial import Target
from turbo_server.store import ownerships, records, replays
from turbo_server.store.database import Database
from turbo_server.store.error import StoreError
from turbo_server.store.ownerships import Fence
from turbo_server.store.records import Record
from turbo_server.store.replays import Keepsake

Result = TypeVar("Result")

MOST_UNSAVED = 2000
_RETRY_SECONDS = (0.25, 0.5, 1, 2, 4)
_READ_SECONDS = 5.0
_BOARD_ENTRIES = 20

log = logging.getLogger(__name__)


class Archive:
    def __init__(self, database: Database, most_bytes: int) -> None:
        self.database = database
        self.unsaved: dict[str, asyncio.Task[Keepsake]] = {}
        # Results have a process to themselves, so that nothing a visitor asks for can delay them.
        self._darkroom = Workers(1, MOST_UNSAVED, 120)
        self.workers = Workers(2, 96, 30)
        self._most_bytes = most_bytes
        self._pen = asyncio.Lock()
        self._standards: Memo[Hashable, tuple[str, Medals | None]] = Memo(512)
        self._screenings: Memo[str, bytes] = Memo(8)

    async def start(self) -> None:
        await self._darkroom.run(chores.warm_up)

    async def close(self) -> None:
        await asyncio.gather(self._darkroom.close(), self.workers.close())

    def keep(self, heat: Heat, fence: Fence) -> "asyncio.Task[Saved]":
        """The heat's replay can be fetched from now on. Saving it is tried until it succeeds."""
        assert heat.replay
        if len(self.unsaved) >= MOST_UNSAVED:
            raise StoreError(f"{MOST_UNSAVED} races are waiting to be saved already")
        results = heat.outcome.model_dump_json() if heat.outcome else None
        developing = self._develop(heat.replay, _take(heat), results)
        self.unsaved[heat.replay] = asyncio.create_task(developing)
        return asyncio.create_task(self._save(heat.replay, fence))

    async def replay(self, name: str) -> bytes:
        if developing := self.unsaved.get(name):
            return (await asyncio.shield(developing)).data
        data = await self.read(replays.fetch, name) if name.isprintable() else None
        if data is None:
            raise Refusal("no_replay", "there is no replay at that link; old ones are cleared away")
        return data

    async def screening(self, name: str) -> bytes:
        """Gzipped JSON."""
        data = await self.replay(name)
        return await self._screenings.get(name, partial(self.workers.run, chores.screen, data))

    async def target(self, table: Setup, car: str, player: str) -> Target:
        board, medals = await self._standard(table, car)
        best, record = await self.read(records.ghosts, board, player)
        return Target(
            best=Ghost.load(best.ghost) if best else None,
            record=Ghost.load(record.ghost) if record else None,
            holder=record.name if record else "",
            medals=medals,
        )

    async def board(self, table: Setup, car: str, player: str) -> Board:
        board, medals = await self._standard(table, car)
        rows = await self.read(records.ranked, board, _BOARD_ENTRIES, player)
        entries = [BoardEntry(**r._asdict(), rank=n, mine=r.player == player) for n, r in rows]
        return Board(id=board, medals=medals, entries=entries)

    async def read(self, query: Callable[..., Result], *arguments: Any) -> Result:
        def run() -> Result:
            with self.database.reading() as db:
                return query(db, *arguments)

        try:
            return await asyncio.wait_for(asyncio.to_thread(run), _READ_SECONDS)
        except TimeoutError:
            raise StoreError(f"{self.database.place} did not answer") from None

    async def write(self, change: Callable[..., Result], *arguments: Any) -> Result:
        def run() -> Result:
            with self.database.writing() as db:
                return change(db, *arguments)

        return await asyncio.to_thread(run)

    async def _standard(self, table: Setup, car: str) -> tuple[str, Medals | None]:
        alone = replace(table.alone(), field=(car,))
        work = partial(self.workers.run, chores.set_standard, alone)
        return await self._standards.get(
            (table.table.name, table.route.name, car, bool(alone.tyres)), work
        )

    async def _develop(self, name: str, take: chores.Take, results: str | None) -> Keepsake:
        try:
            data, laps = await self._darkroom.run(chores.develop, take)
        except WorkerError:  # its process may have been killed from outside
            data, laps = await self._darkroom.run(chores.develop, take)
        kept = [Record(**lap, replay=name) for lap in laps]
        return Keepsake(name, take.about["created"], data, results, kept)

    async def _save(self, name: str, fence: Fence) -> Saved:
        try:
            keepsake, delays = await self.unsaved[name], iter(_RETRY_SECONDS)
            async with self._pen:
                while True:
                    try:
                        return await self.write(self._write_down, keepsake, fence)
                    except StoreError as error:
                        log.warning("%d races wait to be saved: %s", len(self.unsaved), error)
                        await asyncio.sleep(next(delays, _RETRY_SECONDS[-1]))
        finally:
            self.unsaved.pop(name, None)

    def _write_down(self, db: Connection, keepsake: Keepsake, fence: Fence) -> Saved:
        if not ownerships.admits(db, fence):
            raise Refusal("moved", "a result was refused, as its room has a newer owner")
        replays.keep(db, keepsake, self._most_bytes)
        return news_of(db, keepsake.id) if keepsake.laps else Saved(replay=keepsake.id, records=[])


def news_of(db: Connection, replay: str) -> Saved:
    entries = records.set_in(db, replay)
    news = [NewRecord(racer=row.racer, time=row.time, rank=rank) for rank, row in entries]
    return Saved(replay=replay, records=news)


def _take(heat: Heat) -> chores.Take:
    race = heat.race
    assert race.recording
    about = {"mode": heat.options.mode, "created": time.time(), "finished": bool(heat.outcome)}
    people = {row: seat.player for row, seat in enumerate(heat.seats) if not seat.member.bot}
    log, footage = race.recording.log.since(), race.recording.footage
    return chores.Take(race.world.setup, log, race.tick, about, people, list(heat.breaks), footage)
