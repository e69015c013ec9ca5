"""`store restore`, of a backup that a release made, over a store that has gone on since."""

import gzip
import json
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
from sqlalchemy import func, select

from tests.release.processes import run_command
from tests.release.stores import (
    BACKUP,
    RELEASE,
    ROOMS,
    STORE,
    as_released,
    ban,
    contents,
    erase_a_record_holder,
    files_in,
)
from tests.server.cli.running import run, run_in_process
from tests.server.store.stored_races import add_race
from turbo_server.opening import open_database
from turbo_server.restoring import replacing
from turbo_server.settings import Settings
from turbo_server.store import schema
from turbo_server.store.community import bans
from turbo_server.store.copies.backup import back_up
from turbo_server.store.folder_lock import FolderLock


def garble_schema(data):
    return data.replace(b"CREATE TABLE bans", b"CREATE TA\xffLE bans")


REMAINS = {
    "overwritten": lambda _: b"x" * 9000,
    "cut short": lambda data: data[:50_000],
    "garbled": garble_schema,
}


@pytest.fixture
def database(data_dir):
    """Today's store, with a ban that the backup lacks. Its folder has rooms, and no copies."""
    as_released(data_dir)
    database = open_database(Settings())
    ban(database, "Latecomer")
    database.close()
    shutil.rmtree(data_dir / "kept")
    yield database
    database.engine.dispose()


def leave_in_wal(database, data_dir):
    """Adds a race, and leaves the files as a crash would."""
    with database.writing() as db:
        add_race(db, room_name="Only in the wal")
    crashed = files_in(data_dir)
    database.engine.dispose()
    for name, data in crashed.items():
        (data_dir / name).write_bytes(data)


def test_what_is_replaced_is_kept_with_its_wal_and_rooms_and_can_be_put_back(database, data_dir):
    leave_in_wal(database, data_dir)
    before, backup = files_in(data_dir), files_in(BACKUP.parent)
    done = run_command("store", "restore", BACKUP)
    assert (done["rooms_set_aside"], done["results_set_aside"]) == (9, 2)
    assert not list(data_dir.glob("rooms*"))
    assert "Only in the wal" not in str(contents(data_dir / STORE))
    del before[Path(f"{STORE}-shm")]
    assert files_in(Path(done["kept"])) == before

    run_command("store", "restore", done["kept"])
    assert "Only in the wal" in str(contents(data_dir / STORE))
    assert contents(data_dir / ROOMS) == contents(RELEASE / "server/data" / ROOMS)
    assert (files_in(Path(done["kept"])), files_in(BACKUP.parent)) == (before, backup)


def test_erasures_and_bans_since_the_backup_hold_however_often_it_is_restored(database, data_dir):
    _, name = erase_a_record_holder(database)
    database.close()
    assert name.encode() in BACKUP.read_bytes()
    for _ in range(2):
        done = run_command("store", "restore", BACKUP)
        counts = done["erasures_carried"], done["bans_carried"], done["erasures_unknown"]
        assert counts == (1, 1, 0)
        assert name.lower().encode() not in (data_dir / STORE).read_bytes().lower()
    with database.reading() as db:
        assert [each.name for each in bans.in_force(db, 0).values()].count("Latecomer") == 1


def test_an_erasure_from_before_the_backup_is_not_repeated(database, tmp_path):
    """They may have played again since."""
    erase_a_record_holder(database)
    back_up(database, tmp_path / "later")
    database.close()
    done = run_command("store", "restore", tmp_path / "later")
    assert (done["erasures_carried"], done["bans_carried"]) == (0, 0)


def test_an_erasure_that_cannot_be_carried_over_is_warned_of(data_dir):
    with closing(sqlite3.connect(as_released(data_dir) / STORE)) as db, db:
        db.execute("INSERT INTO admin_log (at, act, detail) VALUES (2e9, 'erase', 'a player')")
    for _ in range(2):
        done = run_in_process("store", "restore", BACKUP, "--json")
        assert json.loads(done.stdout)["erasures_unknown"] == 1
        assert "repeat the erasures" in done.stderr


@pytest.mark.parametrize("state", ["missing", "new", *REMAINS])
def test_a_lost_store_is_replaced_with_a_warning_and_its_remains_are_kept(data_dir, state):
    if state == "new":
        open_database(Settings()).close()
    elif state != "missing":
        (as_released(data_dir) / STORE).write_bytes(REMAINS[state](BACKUP.read_bytes()))
        (data_dir / f"{STORE}-wal").write_bytes(b"y" * 9000)
    before = files_in(data_dir)
    done = run_in_process("store", "restore", BACKUP, "--json")
    assert "repeat any such erasure or ban" in done.stderr
    copy = json.loads(done.stdout)["kept"]
    assert (files_in(Path(copy)) if copy else {}) == before
    assert run_command("records", "list")


def test_a_race_never_gets_the_id_of_one_that_the_restore_took_away(database):
    def next_id():
        with database.writing() as db:
            add_race(db)
            return db.scalar(select(func.max(schema.races.c.id)))

    published = next_id()
    database.close()
    run_command("store", "restore", BACKUP)
    assert next_id() == published + 1


def changed_by(statement):
    def change(file):
        with closing(sqlite3.connect(file)) as db, db:
            db.execute(statement)

    return change


def rewritten(change):
    return lambda file: file.write_bytes(change(file.read_bytes()))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "there is no file"),
        (rewritten(lambda _: b""), "is empty"),
        (rewritten(gzip.compress), "unpack it"),
        (rewritten(lambda _: b"--\n-- PostgreSQL database dump\n"), "pg_dump"),
        (rewritten(lambda _: b"name,time\n"), "is not a store"),
        (rewritten(lambda data: data[:-8192]), "malformed"),
        (rewritten(lambda data: data[:-100]), "cut short"),
        (rewritten(lambda data: data[:8192] + b"\xff" * 4096 + data[12288:]), "damaged|malformed"),
        (lambda file: shutil.copy(RELEASE / "server/data" / ROOMS, file), "is not a store"),
        (changed_by("UPDATE alembic_version SET version_num = '99'"), "later release"),
        (changed_by("UPDATE alembic_version SET version_num = '3f2a9c'"), "is not a store"),
        (changed_by("DROP TABLE bans"), "no such table"),
        (changed_by("DROP TABLE totals"), "lacks totals"),
        (changed_by("UPDATE races SET standings = 'x'"), "no release wrote"),
        (rewritten(garble_schema), "no release wrote"),
    ],
)
def test_a_bad_backup_is_refused_by_name_and_nothing_changes(data_dir, tmp_path, spoil, cause):
    before = files_in(as_released(data_dir))
    spoil(file := Path(shutil.copy(BACKUP, tmp_path / "monday")))
    done = run_in_process("store", "restore", file)
    assert done.returncode == 1
    assert any(each in done.stderr for each in cause.split("|")), done.stderr
    assert str(file) in done.stderr
    assert files_in(data_dir) == before


@pytest.mark.parametrize("user", ["a server", "a program that does not lock the folder"])
def test_a_folder_that_is_in_use_is_refused(database, data_dir, user):
    before = contents(data_dir / STORE)
    with closing(FolderLock(data_dir)) if user == "a server" else database.reading():
        # In another process, since closing any copy of a file frees a process's locks on it.
        done = run("store", "restore", BACKUP)
    assert "stop it first" in done.stderr
    assert contents(data_dir / STORE) == before
    assert not list(data_dir.glob("kept/*"))


def test_the_store_itself_or_one_in_postgresql_is_not_replaced(database, data_dir, monkeypatch):
    assert "is the store itself" in run_in_process("store", "restore", data_dir).stderr
    monkeypatch.setenv("TABLETOP_DATABASE_URL", "postgresql://127.0.0.1/unused")
    assert "in PostgreSQL" in run_in_process("store", "restore", BACKUP).stderr


def test_the_store_is_found_by_the_servers_settings_file(data_dir, tmp_path, monkeypatch):
    monkeypatch.delenv("TABLETOP_DATA_DIR")
    (config := tmp_path / "club.toml").write_text('data_dir = "data"')
    run_command("store", "restore", BACKUP, "--config", config)
    monkeypatch.setenv("TABLETOP_CONFIG", str(config))
    run_command("store", "backup", tmp_path / "again")
    assert contents(tmp_path / "again") == contents(data_dir / STORE)


@pytest.mark.skipif(sys.platform == "win32", reason="needs modes of files")
def test_no_copy_is_open_to_more_users_than_the_store(database, data_dir, tmp_path):
    (data_dir / STORE).chmod(0o600)
    back_up(database, tmp_path / "monday")
    database.close()
    copy = Path(run_command("store", "restore", tmp_path / "monday")["kept"])
    run_command("store", "restore", copy)
    for path in (tmp_path / "monday", copy, data_dir / STORE, data_dir / ROOMS):
        assert not path.stat().st_mode & 0o077, path


def restore_until_step(data_dir, last_step):
    """In a child that dies just before that change to the folder's files. True if it finished."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, 9)
        return status == 0
    steps = count(1)

    def die_at_last_step(event, arguments):
        path = str(arguments[0]) if arguments else ""
        is_live = event in ("os.remove", "sqlite3.connect") and Path(path).parent == data_dir
        if (is_live or event == "os.rename") and next(steps) == last_step:
            os._exit(9)

    try:
        sys.addaudithook(die_at_last_step)
        replacing.restore(BACKUP, data_dir)
        os._exit(0)
    finally:
        os._exit(1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_any_step_leaves_one_whole_store_and_loses_nothing(database, data_dir, tmp_path):
    leave_in_wal(database, data_dir)
    old, rooms = contents(data_dir / STORE), contents(data_dir / ROOMS)
    for step in count(1):
        folder = shutil.copytree(data_dir, tmp_path / str(step))
        finished = restore_until_step(folder, step)
        now = contents(folder / STORE)
        if now != old:
            assert all(words in str(now) for words in ("from a backup", "Latecomer"))
            assert not (folder / ROOMS).exists()
        homes = [
            each for each in (folder, *folder.glob("kept/*restore")) if (each / ROOMS).exists()
        ]
        assert (old, rooms) in [(contents(each / STORE), contents(each / ROOMS)) for each in homes]
        if finished:
            break
    assert step > 10
    assert list((tmp_path / "1").glob("kept/*.partial"))
    replacing.restore(BACKUP, tmp_path / "1")
    assert not list((tmp_path / "1").glob("kept/*.partial"))
