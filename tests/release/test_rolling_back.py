"""The copy that is kept before a release's store is migrated, and `store roll-back`."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import closing

import pytest
from sqlalchemy import MetaData, delete, insert, select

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
from tests.server.cli.running import run_in_process
from turbo_server.community import cleaning
from turbo_server.opening import open_database
from turbo_server.restoring.kept_erasures import KeptErasures
from turbo_server.settings import Settings
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.copies import kept
from turbo_server.store.copies.before_migration import migrate_with_copy
from turbo_server.store.database import Database, schema_version
from turbo_server.store.error import StoreError
from turbo_server.store.migrations import VERSIONS

DAY = 24 * 3600


def is_as_released(folder):
    released = RELEASE / "server/data"
    return all(contents(folder / name) == contents(released / name) for name in (STORE, ROOMS))


def test_one_copy_is_kept_and_only_when_there_is_something_to_migrate(data_dir, tmp_path):
    open_database(Settings(data_dir=tmp_path / "new")).close()
    assert not (tmp_path / "new/kept").exists()
    as_released(data_dir)
    run_command("store", "backup", tmp_path / "backup")
    assert contents(tmp_path / "backup") == contents(BACKUP), "a backup migrates nothing"
    for _ in range(2):
        open_database(Settings()).close()
    (copy,) = (data_dir / "kept").iterdir()
    assert is_as_released(copy)


def test_a_store_that_is_up_to_date_opens_while_another_process_writes():
    with closing(open_database(Settings())) as first, first.writing():
        open_database(Settings()).engine.dispose()


def test_rolling_back_gives_the_release_its_files_and_names_what_is_undone(data_dir):
    as_released(data_dir)
    assert "no copy from before a migration" in run_in_process("store", "roll-back").stderr
    with closing(open_database(Settings())) as database:
        ban(database, "Latecomer")
    (data_dir / ROOMS).write_bytes(b"in a format that the release cannot read")
    done = run_in_process("store", "roll-back", "--json")
    assert is_as_released(data_dir)
    report = json.loads(done.stdout)
    assert (report["erasures_carried"], report["bans_lost"]) == (0, 1)
    assert "Latecomer" in str(contents(data_dir / report["kept"] / STORE))


@pytest.mark.parametrize("state", ["rolled back already", "in PostgreSQL"])
def test_only_a_migrated_store_is_rolled_back(data_dir, state):
    as_released(data_dir)
    open_database(Settings()).close()
    if state == "in PostgreSQL":
        (data_dir / STORE).unlink()
    else:
        run_command("store", "roll-back")
    before = files_in(data_dir)
    done = run_in_process("store", "roll-back")
    assert (done.returncode, state in done.stderr) == (1, True)
    assert files_in(data_dir) == before


def test_a_node_with_no_folder_to_write_in_can_be_told_to_keep_no_copy(tmp_path, postgres):
    (tmp_path / "file").touch()
    node = {"database_url": postgres.empty(), "data_dir": tmp_path / "file/data"}
    with closing(Database.at_url(node["database_url"])) as store:
        store.migrate(to="8")
        with pytest.raises(StoreError, match=r"is unchanged.*--no-migration-copy"):
            open_database(Settings(**node))
        open_database(Settings(**node, migration_copy=False)).close()
        open_database(Settings(**node)).close()
        with store.reading() as db:
            assert schema_version(db) == VERSIONS[-1]


def test_only_the_newest_copies_are_kept(data_dir):
    as_released(data_dir)
    for year in (2001, 2002):
        (data_dir / f"kept/{year}0101T000000Z-before-migration").mkdir(parents=True)
    open_database(Settings()).close()
    older, newest = kept.made_before(data_dir, "migration")
    assert older.name.startswith("2002")
    assert is_as_released(newest)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_refuses_the_migration_and_loses_nothing(data_dir):
    as_released(data_dir)
    limited = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10**5, 10**5))"
    program = f"{limited}; from turbo_server.cli import main; main()"
    command = [sys.executable, "-c", program, "records", "list"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "has not been migrated, and is unchanged" in done.stderr
    assert is_as_released(data_dir)
    assert not list(data_dir.glob("kept/*"))


def test_a_disk_that_fills_during_the_migration_is_left_as_it_was(data_dir):
    database = Database.in_folder(as_released(data_dir))
    with database.reading() as db:
        db.exec_driver_sql("PRAGMA max_page_count=1")  # which SQLite raises to its present size
    with closing(database), pytest.raises(StoreError, match="disk is full; it has not been"):
        migrate_with_copy(database, data_dir, data_dir / ROOMS)
    assert is_as_released(data_dir)
    assert not list(data_dir.glob("kept/*"))


async def test_a_running_server_deletes_old_copies_but_not_by_a_wrong_clock(data_dir, monkeypatch):
    def copy_aged(days, name="-before-restore"):
        stamp = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime(time.time() - days * DAY))
        return shutil.copytree(RELEASE / "server/data", data_dir / "kept" / (stamp + name))

    staying = {copy_aged(29), copy_aged(90, "-before-restore-keep-this")}
    copy_aged(31), copy_aged(32, "-before-migration")
    with closing(open_database(Settings())) as database:
        cleaner = cleaning.Cleaner(Settings(), AsyncStore(database))
        await cleaner.delete_old_data()
        assert set((data_dir / "kept").iterdir()) == staying
        next_year = time.time() + 365 * DAY
        monkeypatch.setattr(time, "time", lambda: next_year)
        await cleaner.delete_old_data()
        assert set((data_dir / "kept").iterdir()) == staying


def test_a_store_in_postgresql_is_kept_as_a_file_of_its_own_version(data_dir, tmp_path, postgres):
    url, tables = postgres.empty(), MetaData()
    released = Database.in_folder(as_released(tmp_path / "released"))
    with closing(released), closing(Database.at_url(url)) as old:
        old.migrate(to="8")
        with released.reading() as source, old.writing() as db:
            tables.reflect(source, only=lambda name, _: name != "alembic_version")
            for table in tables.sorted_tables:
                db.execute(delete(table))
                if rows := source.execute(select(table)).mappings().all():
                    db.execute(insert(table), list(map(dict, rows)))
        open_database(Settings(database_url=url)).close()
        (folder,) = (data_dir / "kept").iterdir()
        with closing(Database.in_folder(folder)) as copy, copy.reading() as db:
            assert schema_version(db) == "8"
            with released.reading() as source:
                for query in map(select, tables.sorted_tables):
                    assert set(db.execute(query)) == set(source.execute(query))
        with old.writing() as db:  # its rows were copied with their ids
            db.exec_driver_sql("SELECT setval('admin_log_id_seq', max(id)) FROM admin_log")
        _, name = erase_a_record_holder(old)
        assert name.encode() in (folder / STORE).read_bytes()
        KeptErasures(old, data_dir).bring_up_to_date()
        assert name.encode() not in b"".join(files_in(folder).values())
