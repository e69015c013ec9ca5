"""Migrates a store, having first kept a copy that the release which wrote it can open."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection

from turbo_server.store.copies import kept
from turbo_server.store.copies.backup import copy_postgres, copy_sqlite
from turbo_server.store.database import FILE_NAME, Database
from turbo_server.store.error import StoreError

MOST_COPIES = 2

log = logging.getLogger(__name__)


def migrate_with_copy(database: Database, data_dir: Path, rooms_file: Path) -> None:
    """If no copy can be made, raises StoreError and leaves the store as it was."""

    copy: Path | None = None

    def keep_copy(db: Connection, version: str) -> None:
        nonlocal copy
        try:
            copy = _copy(database, db, version, data_dir, rooms_file)
        except (sqlite3.Error, OSError, StoreError) as error:
            raise StoreError(
                f"{database.place} has not been migrated, and is unchanged, as a copy of it could "
                f"not be kept in {data_dir} ({error}); give a --data-dir that is writable and "
                "has room for the whole store, or back it up yourself and serve with "
                "--no-migration-copy"
            ) from None
        log.warning("migrating the store; a copy is kept for %d days in %s", kept.KEPT_DAYS, copy)

    try:
        database.migrate(before=keep_copy)
    except StoreError as error:
        if not (copy and database.is_sqlite):  # PostgreSQL may commit, and its answer be lost
            raise
        kept.delete(copy)  # or the next try would need room for two
        raise StoreError(f"{error}; it has not been migrated, and is unchanged") from None


def _copy(
    database: Database, db: Connection, version: str, data_dir: Path, rooms_file: Path
) -> Path:
    # A migration that fails at every start must not fill the disk, so this is done first.
    for old in kept.made_before(data_dir, "migration")[::-1][MOST_COPIES - 1 :]:
        kept.delete(old)
    with kept.workspace(data_dir) as folder:
        if database.is_sqlite:
            copy_sqlite(database.file, folder / FILE_NAME)
        else:
            # This connection is idle while the file is made, and must outlast that.
            db.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")
            with closing(Database.in_folder(folder)) as copy:
                copy.migrate(to=version)
                copy_postgres(db, copy)
        _copy_rooms(rooms_file, folder / rooms_file.name)
        return kept.keep(folder, data_dir, "migration")


def _copy_rooms(rooms_file: Path, to: Path) -> None:
    """An earlier release may not read the checkpoints that this one is about to write."""
    try:
        if rooms_file.exists():
            copy_sqlite(rooms_file, to)
    except sqlite3.Error as error:  # a server starts without its rooms, too
        to.unlink(missing_ok=True)
        log.warning("the copy of the store lacks the open rooms: %s: %s", rooms_file, error)
