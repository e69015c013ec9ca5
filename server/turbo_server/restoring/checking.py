"""Tells whether a file is a whole store that this release can open."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from turbo_server.store import schema
from turbo_server.store.database import schema_version
from turbo_server.store.error import StoreError
from turbo_server.store.migrations import VERSIONS

_SQLITE_START = b"SQLite format 3\0"
_PACKED_STARTS = (b"\x1f\x8b", b"PK\x03\x04", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh")
_NOT_OURS = "is not a store of Tabletop Turbo; give a file that `store backup` wrote"


def require_sqlite_file(path: Path) -> None:
    """SQLite takes an empty file for a database, and cannot say what another kind of file is."""
    if not path.is_file():
        raise StoreError(f"there is no file {path}")
    with path.open("rb") as file:
        start = file.read(100)
    if start.startswith(_SQLITE_START):
        page_bytes = int.from_bytes(start[16:18], "big")
        if not page_bytes or path.stat().st_size % page_bytes:  # SQLite would read zeros there
            raise StoreError(f"{path} is damaged: it has been cut short, or changed as text")
        return
    if not start:
        raise StoreError(f"{path} is empty")
    if start.startswith(_PACKED_STARTS):
        raise StoreError(f"{path} is compressed; unpack it first")
    if start.startswith(b"PGDMP") or b"PostgreSQL database dump" in start:
        raise StoreError(f"{path} is from pg_dump; restore it with PostgreSQL's own tools")
    raise StoreError(f"{path} {_NOT_OURS}")


def require_sound_store(db: Connection, name: Path) -> None:
    """Reads every page and index, which takes longer than the check that a backup makes."""
    if (finding := db.exec_driver_sql("PRAGMA integrity_check(1)").scalar()) != "ok":
        raise StoreError(f"{name} is damaged: {str(finding).splitlines()[-1]}")
    version = schema_version(db)
    if version is None or not version.isdecimal():
        raise StoreError(f"{name} {_NOT_OURS}")
    if version not in VERSIONS:
        raise StoreError(f"{name} is from a later release; restore it with that one")


def require_every_column(db: Connection, name: Path) -> None:
    """For a store that has been migrated."""
    found = inspect(db).get_multi_columns()
    for table in schema.metadata.sorted_tables:
        columns = {each["name"] for each in found.get((None, table.name), ())}
        if missing := set(table.columns.keys()) - columns:
            raise StoreError(f"{name} is damaged: it lacks {table.name}.{min(missing)}")
