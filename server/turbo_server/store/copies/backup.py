"""Copies a store that is in use into one SQLite file."""

import sqlite3
import stat
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection, MetaData, delete, insert, select

from turbo_server.store.copies.scratch import put_in_place, scratch_folder
from turbo_server.store.database import FILE_NAME, Database
from turbo_server.store.error import StoreError

_ROWS_PER_BATCH = 20


def back_up(database: Database, to: Path) -> None:
    """A whole and consistent copy, even while a server is writing."""
    if not database.is_sqlite:
        raise StoreError("the store is in PostgreSQL; back it up with pg_dump")
    with database.reading() as db:
        if (finding := db.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
            raise StoreError(f"{database.place} is damaged: {str(finding).splitlines()[-1]}")
    try:
        with scratch_folder(to.parent) as scratch:
            copy_sqlite(database.file, scratch / FILE_NAME)
            _make_no_more_open(scratch / FILE_NAME, than=database.file)
            put_in_place(scratch / FILE_NAME, to)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"the backup could not be written to {to}: {error}") from None


def _make_no_more_open(copy: Path, than: Path) -> None:
    with suppress(OSError):  # as on a memory stick, whose files have no modes
        copy.chmod(copy.stat().st_mode & (than.stat().st_mode | stat.S_IRWXU))


def copy_sqlite(source: Path, to: Path) -> None:
    """Raises sqlite3.Error, at once if the source is locked against readers."""
    with closing(sqlite3.connect(source, timeout=1)) as db, closing(sqlite3.connect(to)) as copy:
        db.execute("BEGIN")
        db.execute("PRAGMA schema_version")  # `backup` would wait for ever for this read lock
        db.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # so that the copy is one file


def copy_postgres(source: Connection, copy: Database) -> None:
    """`copy` is an empty SQLite store with the source's version of the schema."""
    with copy.writing() as db:
        ours = MetaData()  # not today's, and without other programs' tables
        ours.reflect(db, only=lambda name, _: name != "alembic_version")
        for table in ours.sorted_tables:
            db.execute(delete(table))
            query = select(table).execution_options(yield_per=_ROWS_PER_BATCH)
            for rows in source.execute(query).mappings().partitions():
                db.execute(insert(table), [dict(row) for row in rows])
