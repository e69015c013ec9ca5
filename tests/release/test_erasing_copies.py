"""An erasure reaches the kept copies, each of which its own release must still open."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from racing_core import Replay
from tests.release.processes import run_command
from tests.release.releases import for_each_release_with
from tests.release.stores import BACKUP, ROOMS, STORE, as_released, erase_a_record_holder, files_in
from turbo_server.erasing import erase_everywhere
from turbo_server.opening import open_database
from turbo_server.restoring.kept_erasures import KeptErasures
from turbo_server.settings import Settings
from turbo_server.store.community import erasure
from turbo_server.store.copies import kept
from turbo_server.store.error import StoreError

ENTRANT, ENTRANTS_NAME = "a7e4062bcb4911d4368bfcd28cdfaa2c", "Milo Midheat"


def rows(folder, query):
    with closing(sqlite3.connect(folder / STORE)) as db:
        return db.execute(query).fetchall()


def shape(folder):
    columns = "SELECT m.name, c.* FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c"
    return sorted(map(repr, rows(folder, columns))), rows(folder, "SELECT * FROM alembic_version")


def has_name(folder, name):
    """In any file, its free space included, or inside a replay."""
    if any(name.lower().encode() in data.lower() for data in files_in(folder).values()):
        return True
    replays = rows(folder, "SELECT data FROM replays WHERE length(data)")
    return any(name in Replay.load(data).setup.names for (data,) in replays)


@for_each_release_with("server")
@pytest.mark.parametrize("way", ["by the server", "by rolling back"])
def test_the_copy_loses_one_person_and_keeps_its_schema_and_everyone_else(release, data_dir, way):
    shutil.copytree(release / "server/data", data_dir)
    released, records = shape(data_dir), rows(data_dir, "SELECT player, * FROM records")
    with closing(open_database(Settings())) as database:
        player, name = erase_a_record_holder(database)
        (copy,) = kept.every_copy(data_dir)
        assert has_name(copy, name)
        if way == "by the server":
            KeptErasures(database, data_dir).bring_up_to_date()
    if way == "by rolling back":
        assert run_command("store", "roll-back")["erasures_carried"] == 1
        shutil.rmtree(data_dir / "kept")
        copy = data_dir
    assert not has_name(copy, name)
    assert not (copy / ROOMS).exists()
    assert shape(copy) == released
    assert rows(copy, "SELECT player, * FROM records") == [r for r in records if r[0] != player]
    open_database(Settings(data_dir=copy)).close()


def test_the_copy_no_longer_says_who_listed_a_table(data_dir):
    query = "SELECT listed_by FROM uploads WHERE listed_by IS NOT NULL OR listed_at IS NOT NULL"
    ((lister,),) = rows(as_released(data_dir), query)
    with closing(open_database(Settings())) as database:
        with database.writing() as db:
            erase_everywhere(db, lister)
        KeptErasures(database, data_dir).bring_up_to_date()
    assert rows(*kept.every_copy(data_dir), query) == []


def test_a_tournament_keeps_the_fields_that_only_its_release_knows(data_dir):
    query = "SELECT json FROM tournaments ORDER BY id"
    before = rows(as_released(data_dir), query)
    with closing(open_database(Settings())) as database:
        with database.writing() as db:
            erase_everywhere(db, ENTRANT)
        KeptErasures(database, data_dir).bring_up_to_date()
    unnamed = [
        json.loads(text.replace(ENTRANT, "erased 0").replace(ENTRANTS_NAME, "Erased"))
        for (text,) in before
    ]
    assert [json.loads(text) for (text,) in rows(*kept.every_copy(data_dir), query)] == unnamed
    assert ENTRANTS_NAME in str(before)


@pytest.fixture
def restored(data_dir):
    """A store with a copy from before its migration, and one from before a restore."""
    as_released(data_dir)
    open_database(Settings()).close()
    run_command("store", "restore", BACKUP)
    with closing(open_database(Settings())) as database:
        yield database


def test_a_restore_can_be_undone_after_an_erasure_with_nothing_to_repeat(restored, data_dir):
    _, name = erase_a_record_holder(restored)
    KeptErasures(restored, data_dir).bring_up_to_date()
    assert [has_name(copy, name) for copy in kept.every_copy(data_dir)] == [False, False]
    restored.close()
    done = run_command("store", "restore", *kept.made_before(data_dir, "restore"))
    assert (done["erasures_carried"], done["erasures_unknown"]) == (0, 0)


def test_a_kept_copy_says_who_was_erased_when_the_store_is_lost(restored, data_dir):
    _, name = erase_a_record_holder(restored)
    KeptErasures(restored, data_dir).bring_up_to_date()
    restored.close()
    (data_dir / STORE).unlink()
    assert run_command("store", "restore", BACKUP)["erasures_carried"] == 1
    assert not has_name(data_dir, name)


def test_a_copy_keeps_its_rooms_if_it_has_every_erasure(data_dir):
    as_released(data_dir)
    with closing(open_database(Settings())) as database:
        erase_a_record_holder(database)
    run_command("store", "restore", BACKUP)
    with closing(open_database(Settings())) as database:
        KeptErasures(database, data_dir).bring_up_to_date()
    assert [(copy / ROOMS).exists() for copy in kept.every_copy(data_dir)] == [False, True]


def test_a_copy_that_could_not_be_rewritten_is_rewritten_later(restored, data_dir, monkeypatch):
    _, name = erase_a_record_holder(restored)
    rewritten, rewrite = [], erasure.rewrite_sqlite_file

    def fail(_):
        raise StoreError("database or disk is full")

    monkeypatch.setattr(erasure, "rewrite_sqlite_file", fail)
    KeptErasures(restored, data_dir).bring_up_to_date()
    monkeypatch.setattr(erasure, "rewrite_sqlite_file", lambda db: rewritten.append(rewrite(db)))
    for _ in range(2):
        KeptErasures(restored, data_dir).bring_up_to_date()
    assert len(rewritten) == 2, "once for each copy"
    assert not any(has_name(copy, name) for copy in kept.every_copy(data_dir))


def test_a_damaged_copy_is_named_once_and_holds_up_no_other(restored, data_dir, caplog):
    damaged, sound = kept.every_copy(data_dir)
    (damaged / STORE).write_bytes(remains := b"x" * 9000)
    _, name = erase_a_record_holder(restored)
    copies = KeptErasures(restored, data_dir)
    for _ in range(2):
        copies.bring_up_to_date()
    assert caplog.text.count(f"an erased name may still be in {damaged}") == 1
    assert (damaged / STORE).read_bytes() == remains
    assert not has_name(sound, name)
