from datetime import UTC, date, datetime, timedelta

import pytest
from sqlalchemy import select, update

from tests.server.store.test_store import database as database
from tests.server.store.test_store import save_race
from turbo_protocol.generated_tables import daily_name, label_of
from turbo_server.store import daily_drives, generated_tables, schema
from turbo_server.store.daily_drives import GRACE_SECONDS
from turbo_server.store.generated_tables import GeneratedFile

FIRST = date(2027, 12, 30)
MIDNIGHT = datetime(2027, 12, 30, tzinfo=UTC).timestamp()
DAY = 24 * 3600


@pytest.fixture
def db(database):
    with database.writing() as connection:
        yield connection


def drive(db, table_day, began, seconds=60, players=("ada",), owner=""):
    """Both count from the start of the first day."""
    table = daily_name(FIRST + timedelta(table_day))
    daily_drives.note(db, table, players, MIDNIGHT + began, MIDNIGHT + began + seconds, owner)


def streaks(db, days, player="ada"):
    return [daily_drives.streak(db, player, FIRST + timedelta(day)) for day in range(days)]


def keep(db, name, now, owner="", data=b"{}"):
    return generated_tables.keep(db, GeneratedFile(name, "A title", 1, data, owner), now)


def test_a_streak_stands_for_a_day_and_a_later_lap_on_an_old_day_neither_makes_nor_breaks_it(db):
    for day in (0, 1, 1, 2, 4):
        drive(db, day, day * DAY + 3600)
    assert streaks(db, 7) == [1, 2, 3, 3, 1, 1, 0]
    for old_day in (1, 3):
        drive(db, old_day, 4 * DAY + 3600)
    drive(db, 5, 4 * DAY + 3600)  # which a clock that was ahead had opened
    assert streaks(db, 7) == [1, 2, 3, 3, 1, 1, 0]
    assert streaks(db, 2, "bo") == [0, 0]


def test_a_race_that_runs_past_midnight_counts_for_its_tables_day_alone(db):
    drive(db, 0, DAY - 1, seconds=3600)
    drive(db, 0, DAY + GRACE_SECONDS - 1, players=["just-after"])
    drive(db, 0, DAY + GRACE_SECONDS, players=["late"])
    assert streaks(db, 3) == streaks(db, 3, "just-after") == [1, 1, 0]
    assert streaks(db, 3, "late") == [0, 0, 0]


def test_a_day_notes_only_so_many_drivers(db, monkeypatch):
    monkeypatch.setattr(daily_drives, "MOST_DRIVERS_A_DAY", 2)
    for players in ("a", "abc", "d"):
        drive(db, 0, 0, players=players)
    assert [streaks(db, 1, player) for player in "abcd"] == [[1], [1], [0], [0]]


def test_one_address_cannot_fill_a_day(db, monkeypatch):
    monkeypatch.setattr(daily_drives, "MOST_DRIVERS_A_DAY", 3)
    monkeypatch.setattr(daily_drives, "MOST_DRIVERS_EACH", 2)
    drive(db, 0, 0, players="abc", owner="flood")
    drive(db, 0, 0, players="d", owner="another")
    assert [streaks(db, 1, player) for player in "abcd"] == [[1], [1], [0], [1]]


def test_of_two_nodes_tables_for_one_name_the_first_stays(db):
    assert keep(db, "daily-2027-12-30", 0, data=b"first") == b"first"
    assert keep(db, "daily-2027-12-30", 1, data=b"second") == b"first"


def test_surprises_make_way_the_askers_own_and_the_undriven_first_and_days_never(
    database, monkeypatch
):
    monkeypatch.setattr(generated_tables, "MOST_SURPRISES", 4)
    monkeypatch.setattr(generated_tables, "MOST_SURPRISES_EACH", 2)
    save_race(database, "a", ("ada", 10.0))
    with database.writing() as db:

        def numbers_kept():
            names = db.scalars(select(schema.generated_tables.c.name))
            return sorted(name.partition("-")[2] for name in names)

        db.execute(update(schema.records).values(table_name="surprise-1"))
        keep(db, "daily-2027-12-30", 0, "flood")
        for number, owner in enumerate(["ada", "bo", *["flood"] * 4], 1):
            keep(db, f"surprise-{number}", number, owner)
        assert numbers_kept() == ["1", "2", "2027-12-30", "5", "6"]
        generated_tables.note_use(db, "surprise-2", 7)
        keep(db, "surprise-8", 8, "cy")
        assert numbers_kept() == ["1", "2", "2027-12-30", "6", "8"]


def test_a_generated_tables_name_is_put_in_words_and_no_other_is():
    names = "daily-2027-12-30", "surprise-41", "desk", "daily-bread"
    assert [label_of(name) for name in names] == [
        *("Table of the day, 2027-12-30", "Surprise table 41", "desk", "daily-bread")
    ]
