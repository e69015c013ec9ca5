"""`replay verify-store` checks a release's store, and leaves it exactly as it was."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import psycopg
import pytest
from sqlalchemy import text

from racing_core import Replay
from tests.release.releases import for_each_release_with
from tests.server.cli.running import run_in_process
from turbo_server.store.error import StoreError
from turbo_server.store.replay_reader import ReplayReader

GENUINE = (Path(__file__).parent / "74fbb79/library/tyres-and-damage.replay").read_bytes()
FIRST_SCHEMA = "CREATE TABLE replays (id text, created double precision, size int, data bytea)"


def check(*flags):
    done = run_in_process("replay", "verify-store", "--json", *flags)
    return done.returncode, json.loads(done.stdout)


def contents_of(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def store_of(folder, files):
    """An open connection, as a running server has, whose rows are still only in the -wal."""
    folder.mkdir(exist_ok=True)
    server = sqlite3.connect(folder / "tabletop.sqlite3", isolation_level=None)
    server.execute("PRAGMA journal_mode=WAL")
    server.execute(FIRST_SCHEMA)
    rows = [(name, -age, data) for age, (name, data) in enumerate(files.items())]
    server.executemany("INSERT INTO replays VALUES (?, ?, 0, ?)", rows)
    return closing(server)


@for_each_release_with("server")
def test_a_releases_replays_verify_and_its_folder_is_untouched(release, tmp_path):
    folder = shutil.copytree(release / "server/data", tmp_path / "an odd name?#%20")
    before = contents_of(folder)
    code, report = check("--data-dir", folder)
    with closing(sqlite3.connect(shutil.copy(folder / "tabletop.sqlite3", tmp_path))) as db:
        (stored,) = db.execute("SELECT count(*) FROM replays WHERE length(data) > 0").fetchone()
    assert (code, report["counts"]["verified"]) == (0, stored)
    assert contents_of(folder) == before


def test_each_kind_is_counted_apart_while_a_server_is_writing(data_dir, tmp_path):
    forged = Replay.load(GENUINE)
    forged.results[0]["finish_time"] = 1.0
    files = {
        "no_file": b"",
        "verified": GENUINE,
        "other_physics": replace(Replay.load(GENUINE), physics=0).save(),
        "damaged": GENUINE[:-50],
        "differs": forged.save(),
        "unreadable": GENUINE[:4] + b"\x07" + GENUINE[5:],
    }
    with store_of(data_dir, files) as server:
        server.execute("BEGIN IMMEDIATE")
        code, report = check("--junit", tmp_path / "junit.xml")
        newest_code, newest = check("--newest", 3)
    assert (code, report["counts"]) == (1, dict.fromkeys(files, 1))
    assert [(each["id"], each["status"]) for each in report["replays"]] == [(k, k) for k in files]
    assert "finish_time is 1.0 in the file" in report["message"]
    suite = ElementTree.parse(tmp_path / "junit.xml").find("*")
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["6", "2", "3"]
    assert (newest_code, [each["id"] for each in newest["replays"]]) == (0, list(files)[:4])


def test_checking_nothing_is_not_a_pass(data_dir):
    code, report = check()
    assert (code, "has no tabletop.sqlite3" in report["message"]) == (2, True)
    assert not data_dir.exists()
    with store_of(data_dir, {"cut": GENUINE[:-50]}):
        code, report = check()
    assert (code, "no replay that this build can check" in report["message"]) == (2, True)


def test_postgresql_is_read_with_no_migration_in_transactions_that_cannot_write(postgres):
    url = postgres.empty()
    assert check("--database-url", url)[0] == 2
    with psycopg.connect(url, autocommit=True) as db:
        db.execute(FIRST_SCHEMA)
        db.execute("INSERT INTO replays VALUES ('one', 0, 0, %s)", [GENUINE])
        code, report = check("--database-url", url)
        tables = db.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        assert (code, report["counts"]["verified"], tables.fetchall()) == (0, 1, [("replays",)])
    with (
        closing(ReplayReader.at_url(url)) as reader,
        pytest.raises(StoreError, match="read-only"),
        reader._database.reading() as connection,
    ):
        connection.execute(text("DELETE FROM replays"))
