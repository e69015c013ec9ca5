"""The real store, directory and replay jobs, behind links that can fail or hang."""

import asyncio
import sqlite3
from functools import cache
from math import inf, nan
from unittest.mock import Mock

from sqlalchemy import StaticPool, create_engine

from turbo_server.directory.interface import DirectoryError
from turbo_server.directory.sqlite_directory import SqliteDirectory
from turbo_server.jobs.pool import JobError
from turbo_server.results import replay_jobs, stored_races
from turbo_server.store import fencing_tokens, replays
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.database import Database
from turbo_server.store.error import StoreError

LEASE_SECONDS = 3
FAULTS = ("fails", "hangs", "loses its answers")


def now():
    return asyncio.get_running_loop().time()


class Link:
    """One node's way to one part."""

    def __init__(self, error):
        self.fault = None
        self.sound_since = -inf
        self._error = error

    def set_fault(self, fault):
        if fault or self.fault:
            self.fault, self.sound_since = fault, inf if fault else now()

    async def call(self, work):
        await asyncio.sleep(0.002)
        while self.fault == "hangs":  # noqa: ASYNC110 (time is virtual)
            await asyncio.sleep(0.1)
        if self.fault == "fails":
            raise self._error()
        if self.fault == "has a bug":
            raise KeyError("nobody expects this")
        result = await work()
        if self.fault == "loses its answers":
            raise self._error()
        return result


class SharedDirectory(SqliteDirectory):
    """In memory. With `shared`, its leases lapse, as they do in Redis."""

    def __init__(self, shared):
        super().__init__(None)
        self.shared, self.networked, self.lasting = shared, shared, True
        self._renewed_at = {}

    async def renew_lease(self, node, info):
        self._renewed_at[node] = now()
        return await super().renew_lease(node, info)

    def expire_leases(self, seconds=LEASE_SECONDS):
        for node in [name for name in self._nodes if now() - self._renewed_at[name] >= seconds]:
            del self._nodes[node]


class LinkedDirectory:
    """A node's view of the directory."""

    def __init__(self, directory):
        self.link = Link(lambda: DirectoryError("simulated"))
        self.shared, self.networked, self.lasting = directory.shared, directory.networked, True
        self._directory = directory

    async def close(self):
        """Other nodes go on using it."""

    def __getattr__(self, name):
        def work(*arguments):
            if self.shared:
                self._directory.expire_leases()
            return getattr(self._directory, name)(*arguments)

        return lambda *arguments: self.link.call(lambda: work(*arguments))


class LinkedStore:
    """A node's view of the store. It notes in `writes` each take-over and each new result."""

    def __init__(self, database, writes):
        self.link = Link(lambda: StoreError("simulated"))
        self.database = Mock(is_sqlite=False)  # which a stopping node may close
        self._store, self._writes = AsyncStore(database), writes

    async def read(self, query, *arguments):
        try:
            async with asyncio.timeout(5):
                return await self.link.call(lambda: self._store.read(query, *arguments))
        except TimeoutError:
            raise StoreError("simulated") from None

    async def write(self, change, *arguments):
        return await self.link.call(lambda: self._write(change, *arguments))

    async def _write(self, change, *arguments):
        if change in (fencing_tokens.issue, fencing_tokens.register):
            result = await self._store.write(change, *arguments)
            self._writes.append(("take-over", arguments[0]))
            return result
        if change is not stored_races.add:
            return await self._store.write(change, *arguments)
        race = arguments[0]
        is_new = not await self._store.read(replays.has, race.replay_id)
        result = await self._store.write(change, *arguments)
        if is_new and race.results:
            self._writes.append(("result", stored_races.fence_of(race)))
        return result


class LinkedJobs:
    """Runs jobs in this process. Now and then a replay gets a lap that no database accepts."""

    def __init__(self, chance):
        self.link = Link(lambda: JobError("busy", "the job process was killed"))
        self._chance = chance

    async def run(self, job, *arguments):
        async def work():
            if job is not replay_jobs.build_replay:
                return job(*arguments)
            built = job(*arguments)
            built.best_laps.extend([_UNSAVABLE_LAP] * (self._chance.random() < 0.1))
            return built

        return await self.link.call(work)

    async def run_shared(self, key, function, *arguments):
        return await self.run(function, *arguments)

    async def close(self):
        pass


_UNSAVABLE_LAP = {
    **dict.fromkeys(("board", "player", "name", "color", "table_name", "route", "car"), "x"),
    **{"time": nan, "physics": 1, "racer": 0, "began": 0.0, "ghost": b""},
}


def empty_database():
    connection = _connect()
    _migrated().backup(connection)
    return _database_on(connection)


def _connect():
    return sqlite3.connect(":memory:", isolation_level=None)


def _database_on(connection):
    engine = create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)
    return Database(engine, "the simulated store")


@cache
def _migrated():
    connection = _connect()
    _database_on(connection).migrate()
    return connection
