"""A release's store and its backup, and ways to look into SQLite files without changing them."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from turbo_server.erasing import erase_everywhere
from turbo_server.store import schema
from turbo_server.store.community import admin_log, bans
from turbo_server.store.community.bans import StoredBan

RELEASE = Path(__file__).with_name("74fbb79")
BACKUP = RELEASE / "backup/store.backup"
STORE, ROOMS = "tabletop.sqlite3", "rooms.sqlite3"


def as_released(data_dir):
    return shutil.copytree(RELEASE / "server/data", data_dir)


def contents(file):
    """Every statement that would make it again, with whatever is in its -wal."""
    with tempfile.TemporaryDirectory() as folder:
        for each in file.parent.glob(f"{file.name}*"):
            shutil.copy(each, folder)
        with closing(sqlite3.connect(Path(folder, file.name))) as db:
            return list(db.iterdump())


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(folder): path.read_bytes() for path in found}


def erase_a_record_holder(database):
    """Returns their player id and name."""
    with database.writing() as db:
        holder = db.execute(select(schema.records).order_by(schema.records.c.id.desc())).first()
        erase_everywhere(db, holder.player)
        admin_log.add(db, 2e9, "erase", "a player")
    return holder.player, holder.name


def ban(database, name):
    with database.writing() as db:
        bans.add(db, StoredBan(name, None, "203.0.113.77", "ramming", 2e9, None))
