"""Old data goes in the end, and never because the clock is wrong."""

from types import SimpleNamespace

import pytest
from sqlalchemy import func, insert, select

from tests.server.store.stored_races import add_race
from turbo_protocol import Refusal
from turbo_server.community import cleaning
from turbo_server.settings import Settings
from turbo_server.store import data_age, schema
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.database import Database
from turbo_server.store.saved_tables import upload_quota
from turbo_server.store.saved_tables.uploads import Upload

HOUR, DAY = 3600, 24 * 3600
KINDS = ("bans", "races", "tournaments")
DOUBT_HOURS = 6


class Machine:
    """A store, and a clock that the test sets. History is kept for 30 days."""

    def __init__(self, database):
        self.database, self.now, self.uptime = database, 1.8e9, 0.0

    def store_one_of_each(self):
        ban = {"name": "", "reason": "", "created": self.now, "until": self.now + 30 * DAY}
        cup = {"id": str(self.now), "owner": "", "changed": self.now, "json": "{}"}
        with self.database.writing() as db:
            add_race(db, self.now)
            db.execute(insert(schema.bans), ban)
            db.execute(insert(schema.tournaments), cup)

    def counts(self):
        with self.database.reading() as db:
            tables = (getattr(schema, kind) for kind in KINDS)
            return [db.scalar(select(func.count()).select_from(table)) for table in tables]

    def start(self):
        return cleaning.Cleaner(Settings(history_days=30), AsyncStore(self.database))

    async def run(self, hours, *servers):
        servers = servers or [self.start()]
        for turn in range(1 + round(hours * HOUR / cleaning.CLEANING_SECONDS)):
            self.now += bool(turn) * cleaning.CLEANING_SECONDS
            self.uptime += bool(turn) * cleaning.CLEANING_SECONDS
            for server in servers:
                await server.delete_old_data()


@pytest.fixture
def machine(data_dir, monkeypatch):
    machine = Machine(Database.in_folder(data_dir))
    machine.database.migrate()
    clocks = SimpleNamespace(time=lambda: machine.now, monotonic=lambda: machine.uptime)
    monkeypatch.setattr(cleaning, "time", clocks)
    monkeypatch.setattr(cleaning, "CLEANING_SECONDS", HOUR / 2)
    monkeypatch.setattr(data_age, "DOUBT_HOURS", DOUBT_HOURS)
    yield machine
    machine.database.close()


@pytest.mark.parametrize("has_run_before", [True, False])
async def test_starts_with_the_clock_ahead_delete_nothing(machine, has_run_before):
    machine.store_one_of_each()
    if has_run_before:
        await machine.run(1)
    for _ in range(3):
        machine.now += 400 * DAY
        await machine.run(1)
    machine.now -= 1200 * DAY
    await machine.run(2 * DOUBT_HOURS)
    assert machine.counts() == [1, 1, 1]


async def test_a_leap_is_believed_only_once_it_has_lasted_however_many_nodes_see_it(machine):
    machine.store_one_of_each()
    nodes = [machine.start() for _ in range(3)]
    await machine.run(1, *nodes)
    machine.now += 100 * DAY
    await machine.run(DOUBT_HOURS, *nodes)
    assert machine.counts() == [1, 1, 1]
    await machine.run(1, *nodes)
    assert machine.counts() == [0, 0, 0]


async def test_what_was_stored_while_the_clock_was_behind_is_kept_for_its_whole_time(machine):
    await machine.run(1)
    machine.now -= 400 * DAY
    machine.store_one_of_each()
    await machine.run(1)
    machine.now += 400 * DAY
    await machine.run(2 * DOUBT_HOURS)
    assert machine.counts()[1:] == [1, 1]
    machine.now += 100 * DAY
    await machine.run(2 * DOUBT_HOURS)
    assert machine.counts() == [0, 0, 0]


async def test_a_server_that_runs_one_evening_a_week_clears_old_data_a_little_late(machine):
    machine.store_one_of_each()
    counts = []
    for _ in range(18):
        await machine.run(3)
        counts.append(machine.counts())
        machine.now += 7 * DAY - 3 * HOUR
    assert [counts[week] for week in (4, 8, 12, 17)] == [[1, 1, 1], [0, 0, 1], [0, 0, 1], [0, 0, 0]]


async def test_a_server_that_never_stops_clears_on_time(machine):
    machine.now -= 30 * DAY - 2 * HOUR
    machine.store_one_of_each()
    machine.now += 30 * DAY - 2 * HOUR
    machine.store_one_of_each()
    server = machine.start()
    await machine.run(1.5, server)
    assert machine.counts() == [2, 2, 2]
    await machine.run(1, server)
    assert machine.counts() == [1, 1, 2]


async def test_a_clock_that_is_ahead_makes_no_table_unused(machine):
    def save(name):
        with machine.database.writing() as db:
            upload_quota.save_table(db, Upload(name, "", bytes(600), name), machine.now, 1000)

    save("upload-old")
    await machine.run(0)
    machine.now += 100 * DAY
    with pytest.raises(Refusal, match="is full"):
        save("upload-new")
    await machine.run(DOUBT_HOURS + 1)
    save("upload-new")
