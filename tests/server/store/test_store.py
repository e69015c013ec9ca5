"""The store, on SQLite, on PostgreSQL, and behind PgBouncer."""

import shutil
import sqlite3
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from racing_core import Ghost, Replay, verify
from turbo_protocol.outbound import Results
from turbo_server.opening import open_database
from turbo_server.settings import Settings
from turbo_server.store import fencing_tokens, history, move_store, records, replays, schema
from turbo_server.store.copies.backup import back_up
from turbo_server.store.database import FILE_NAME, Database
from turbo_server.store.error import RejectedError, StoreError
from turbo_server.store.fencing_tokens import Fence
from turbo_server.store.records import Record
from turbo_server.store.replays import StoredReplay

FIXTURES = Path(__file__).parents[2] / "fixtures"
TEXT_FIELDS = dict.fromkeys(["board", "name", "color", "table_name", "route", "car"], "x")
NO_CARS = Results(tick=0, digest="", standings=[])


@pytest.fixture(params=["sqlite", "postgres", "pgbouncer"])
def database(request):
    url = None if request.param == "sqlite" else request.getfixturevalue(request.param).empty()
    database = open_database(Settings(database_url=url))
    yield database
    database.engine.dispose()


def save_race(
    database, name, *laps, size=100, results=NO_CARS, max_total_bytes=10_000, owner="", public=True
):
    """Saves a replay with its (player, time) laps. Later letters are newer replays."""
    numbers = {"physics": 1, "racer": 0, "began": 0.0, "ghost": name.encode()}
    entries = [
        Record(**TEXT_FIELDS, **numbers, replay=name, link=name, player=p, time=t, public=public)
        for p, t in laps
    ]
    data = bytes(size - len(NO_CARS.model_dump_json()))
    stored = StoredReplay(name, float(ord(name[0])), data, results, entries, owner)
    with database.writing() as db:
        replays.add(db, stored, max_total_bytes)
    return stored


def still_stored(database, names):
    """Those of the one-letter replay names that can be fetched."""
    with database.reading() as db:
        return "".join(name for name in names if replays.fetch(db, name))


def board(database, count=10, player=""):
    with database.reading() as db:
        return [(n, r.player, r.time) for n, r in records.ranked(db, "x", count, player)]


def test_a_private_lap_keeps_its_link_when_its_whole_replay_comes(database):
    lap = Record(
        **TEXT_FIELDS,
        physics=1,
        racer=0,
        began=0.0,
        ghost=b"",
        player="ada",
        time=9.0,
        replay="a-500",
        link="first",
    )
    with database.writing() as db:
        for each in (lap, replace(lap, replay="a", link="second")):
            replays.add(db, StoredReplay(each.replay, 0.0, b"file", None, [each]), 10_000)
        assert records.behind_link(db, "first").replay == "a"


def test_the_migrations_make_the_schema(database):
    with database.reading() as db:
        own = {} if database.is_sqlite else {"version_table": "tabletop_version"}
        assert compare_metadata(MigrationContext.configure(db, opts=own), schema.metadata) == []


def test_a_board_holds_each_players_best_and_a_tie_goes_to_the_first(database):
    save_race(database, "a", ("ada", 21.0), ("bo", 20.0))
    save_race(database, "b", ("ada", 20.0), ("bo", 22.0), ("cy", 25.0))
    assert board(database) == [(1, "bo", 20.0), (2, "ada", 20.0), (3, "cy", 25.0)]
    assert board(database, 1, "cy") == [(1, "bo", 20.0), (3, "cy", 25.0)]
    with database.reading() as db:
        assert [lap.ghost for lap in records.ghosts(db, "x", "ada")] == [b"b", b"a"]


def test_a_private_lap_is_its_drivers_alone_until_they_publish_it(database):
    save_race(database, "a", ("ada", 21.0), ("bo", 20.5))
    save_race(database, "b", ("ada", 20.0), ("bo", 22.0), ("cy", 19.0), public=False)
    assert board(database, player="cy") == [(1, "bo", 20.5), (2, "ada", 21.0)]
    with database.writing() as db:
        assert [lap.ghost for lap in records.ghosts(db, "x", "ada")] == [b"b", b"a"]
        bests = [records.bests_of(db, player, 9) for player in ("ada", "bo")]
        assert [(b.time, b.rank, b.public) for (b,) in bests] == [(20.0, 1, False), (20.5, 1, True)]
        assert records.best_laps(db, "x", "x", ["ada", "bo"]) == {"ada": 20.0, "bo": 20.5}
        records.publish(db, "cy", is_blocked=lambda _: True)
        records.publish(db, "ada", is_blocked=lambda _: False)
        assert records.private_best(db, "x", "ada") is None
    assert board(database) == [(1, "ada", 20.0), (2, "bo", 20.5)]


def test_a_slower_public_lap_goes_on_the_board_and_the_private_best_stays(database):
    save_race(database, "a", ("ada", 20.0), public=False)
    save_race(database, "b", ("ada", 21.0))
    with database.reading() as db:
        assert records.private_best(db, "x", "ada").time == 20.0
    assert board(database) == [(1, "ada", 21.0)]


def test_a_full_boards_slowest_is_kept_for_its_driver_alone(database, monkeypatch):
    monkeypatch.setattr(records, "MAX_BOARD_ENTRIES", 2)
    save_race(database, "a", ("ada", 21.0), ("bo", 23.0), ("cy", 22.0))
    assert [player for _, player, _ in board(database)] == ["ada", "cy"]
    save_race(database, "b", ("ada", 20.5), public=False)
    save_race(database, "c", ("di", 19.0), ("ed", 20.0), ("bo", 24.0))
    assert [player for _, player, _ in board(database)] == ["di", "ed"]
    with database.reading() as db:
        kept = [records.private_best(db, "x", player) for player in ("ada", "bo", "cy")]
        assert [(lap.time, lap.rank) for lap in kept] == [(20.5, 3), (23.0, 3), (22.0, 3)]
        assert records.ghosts(db, "x", "cy")[0].ghost == b"a"


def test_a_players_trials_do_not_push_their_other_races_out_of_their_history(database):
    with database.writing() as db:
        for when, mode in enumerate(["race", *["time_trial"] * 3]):
            race = history.NewRace("x", "x", mode, "ROOM", "", False, "")
            history.add_race(db, str(when), when, race, [])
            history.add_drivers(db, str(when), when, [history.Driver(0, "ada", "Ada")])
        assert [own.race.replay for own in history.races_of(db, "ada", 2)] == ["3", "2", "0"]


def test_the_oldest_replays_are_pruned_before_any_that_holds_a_record(database):
    save_race(database, "a", ("ada", 20.0), max_total_bytes=320)
    for name in "bcde":
        save_race(database, name, max_total_bytes=320)
    assert still_stored(database, "abcde") == "ade"
    save_race(database, "f", ("ada", 19.0), max_total_bytes=320)
    assert still_stored(database, "abcdef") == "def"


def test_an_abandoned_race_is_kept_only_for_a_best(database):
    save_race(database, "a", ("ada", 20.0), results=None)
    save_race(database, "b", ("ada", 21.0), results=None)
    assert still_stored(database, "ab") == "a"


def test_a_race_kept_twice_counts_once(database):
    stored = save_race(database, "a", ("ada", 20.0))
    with database.writing() as db:
        replays.add(db, replace(stored, data=b"other"), 10_000)
        assert replays.fetch(db, "a") == stored.data
    assert board(database) == [(1, "ada", 20.0)]


def test_a_full_disk_is_named_and_leaves_nothing_half_written(data_dir):
    database = Database.in_folder(data_dir)
    database.migrate()
    with database.reading() as db:
        db.exec_driver_sql("PRAGMA max_page_count=40")
    with pytest.raises(StoreError, match="disk is full"):
        save_race(database, "a", ("ada", 20.0), size=1_000_000)
    assert (still_stored(database, "a"), board(database)) == ("", [])


def test_a_database_from_a_later_release_or_none_at_all_is_left_alone(data_dir):
    Database.in_folder(data_dir).migrate()
    with sqlite3.connect(data_dir / FILE_NAME) as db:
        db.execute("UPDATE alembic_version SET version_num = '99'")
    with pytest.raises(StoreError, match="from a later release"):
        Database.in_folder(data_dir).migrate()
    (data_dir / "other").mkdir()
    (data_dir / "other" / FILE_NAME).write_text("notes, not a database" * 50)
    with pytest.raises(StoreError, match="not a database"):
        Database.in_folder(data_dir / "other").migrate()


@pytest.mark.parametrize(("query", "seconds"), [("", "3"), ("?connect_timeout=17", "17")])
def test_a_urls_own_time_limit_is_kept(postgres, query, seconds):
    database = Database.at_url(postgres.empty() + query)
    with database.reading() as db:
        assert db.connection.driver_connection.info.get_parameters()["connect_timeout"] == seconds
    database.close()


def test_a_query_can_be_repeated_past_the_point_where_a_driver_would_prepare_it(database):
    save_race(database, "a")
    for _ in range(12):
        with database.writing() as db:
            assert replays.fetch(db, "a")


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_new_store_is_not_made_in_a_database_that_cannot_hold_every_name(postgres, encoding):
    with pytest.raises(StoreError, match=f"encoding is {encoding}, and must be UTF8"):
        open_database(Settings(database_url=postgres.empty(encoding)))


@pytest.mark.parametrize("ours", [False, True])
def test_alembics_usual_table_is_used_only_by_a_store_that_already_has_it(postgres, ours):
    database = Database.at_url(postgres.empty())
    if ours:
        database.migrate()
    with database.writing() as db:
        db.exec_driver_sql(
            "ALTER TABLE tabletop_version RENAME TO alembic_version"
            if ours
            else "CREATE TABLE alembic_version AS SELECT 'another_app' AS version_num"
        )
        before = db.exec_driver_sql("SELECT * FROM alembic_version").all()
    for _ in range(2):
        database.migrate()
    save_race(database, "a")
    with database.reading() as db:
        assert db.exec_driver_sql("SELECT * FROM alembic_version").all() == before
    database.close()


def test_the_version_1_database_still_opens_whole(data_dir):
    data_dir.mkdir()
    shutil.copy(FIXTURES / "store-1.sqlite3", data_dir / FILE_NAME)
    database = Database.in_folder(data_dir)
    database.migrate()
    with database.reading() as db:
        (entry,) = records.list_all(db, None)
        replay = Replay.load(replays.fetch(db, entry.replay))
        ghost = Ghost.load(records.ghosts(db, entry.board, entry.player)[0].ghost)
    assert verify(replay).ok
    assert entry.name == "Ada"
    assert entry.time == ghost.lap_time == min(replay.results[0]["lap_times"])


def test_a_new_owner_shuts_out_the_old_one_from_its_races_only(database):
    with database.writing() as db:
        assert fencing_tokens.admits(db, Fence("room", 0, 3))
        assert [fencing_tokens.issue(db, Fence("room", 1, 3), 0.0) for _ in range(2)] == [1, 2]
        assert fencing_tokens.issue(db, Fence("room", 1, 3), 0.0) == 1, (
            "a late request gets no new epoch"
        )
        fences = [("room", 2, 3), ("room", 1, 3), ("room", 0, 4), ("room", 0, 2), ("other", 0, 3)]
        admitted = [fencing_tokens.admits(db, Fence(*fence)) for fence in fences]
    assert admitted == [True, False, False, True, True]


def test_a_first_owner_stays_shut_out_after_a_third_takes_over(database):
    with database.writing() as db:
        for epoch, first_race in ((1, 2), (1, 2), (2, 5)):
            fencing_tokens.register(db, Fence("room", epoch, first_race), 0.0)
        fences = [(0, 1), (0, 3), (1, 3), (1, 5), (2, 5)]
        admitted = [fencing_tokens.admits(db, Fence("room", *fence)) for fence in fences]
    assert admitted == [True, False, True, False, True]


def test_values_that_the_database_refuses_are_told_from_an_outage(database):
    with pytest.raises(RejectedError):
        save_race(database, "a", (None, 20.0))


def test_a_backup_onto_a_full_disk_names_its_target_and_leaves_no_file(data_dir, tmp_path):
    database = open_database(Settings())
    save_race(database, "a", size=2_000_000, max_total_bytes=10**7)
    database.close()
    (folder := tmp_path / "backups").mkdir()
    limited = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6))"
    backing_up = f"{limited}; from turbo_server.cli import main; main()"
    command = [sys.executable, "-c", backing_up, "store", "backup", folder / "copy"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert f"could not be written to {folder / 'copy'}" in done.stderr
    assert list(folder.iterdir()) == []


def test_a_damaged_store_is_not_backed_up_as_if_it_were_sound(data_dir, tmp_path):
    database = open_database(Settings())
    save_race(database, "a")
    with database.reading() as db:
        page = db.exec_driver_sql(
            "SELECT rootpage FROM sqlite_master WHERE name = 'replays'"
        ).scalar()
    database.close()
    with (data_dir / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(StoreError, match=FILE_NAME):
        back_up(database, tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


def test_a_store_moves_into_postgresql_whole_and_takes_more(data_dir, postgres):
    source = open_database(Settings())
    target = open_database(Settings(database_url=postgres.empty()))
    save_race(source, "a", ("ada", 21.0), ("bo", 20.0))
    assert move_store.move(source, target)["records"] == 2
    save_race(target, "b", ("cy", 19.0))
    assert still_stored(target, "ab") == "ab"
    assert [row[1] for row in board(target)] == ["cy", "bo", "ada"]
    with pytest.raises(StoreError, match="give an empty database"):
        move_store.move(source, target)
