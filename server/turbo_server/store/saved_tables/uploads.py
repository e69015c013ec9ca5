"""Uploaded table files. A name is a hash of the content, so it always means the same file."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select, update

from turbo_protocol.admin import StoredUpload
from turbo_server.store.saved_tables.authors import drop_name_if_unused
from turbo_server.store.schema import (
    authors,
    challenges,
    private_laps,
    records,
    saved_tables,
    table_versions,
    uploads,
)
from turbo_server.store.size_totals import add_to_total

_TABLE, _VERSION = saved_tables.c, table_versions.c
_IS_NEWEST = _TABLE.newest == uploads.c.name
_EVERY_UPLOAD = select(
    *(uploads.c[name] for name in ("name", "title", "created", "size")),
    (_IS_NEWEST & _TABLE.listed_at.is_not(None)).label("listed"),
    _TABLE.id.label("table"),
    _VERSION.number,
    _IS_NEWEST.label("newest"),
    authors.c.name.label("author"),
    _TABLE.author.label("player"),
    _TABLE.barred,
).select_from(
    uploads.outerjoin(table_versions, _VERSION.name == uploads.c.name)
    .outerjoin(saved_tables, _TABLE.id == _VERSION.table_id)
    .outerjoin(authors, authors.c.player == _TABLE.author)
)


@dataclass(frozen=True)
class Upload:
    """A table file on its way into the store."""

    name: str
    title: str
    data: bytes
    owner: str


def add(db: Connection, upload: Upload, now: float) -> None:
    size = len(upload.data)
    db.execute(insert(uploads).values(**vars(upload), created=now, used=now, size=size))
    add_to_total(db, "uploads", size)


def note_use(db: Connection, name: str, now: float) -> bool:
    """False if there is no such table."""
    return db.execute(update(uploads).where(uploads.c.name == name).values(used=now)).rowcount > 0


def last_used(db: Connection, name: str) -> float | None:
    """None if there is no such table."""
    row = db.execute(select(uploads.c.used).where(uploads.c.name == name)).first()
    return (row.used or 0.0) if row else None


def fetch(db: Connection, name: str) -> bytes | None:
    data: bytes | None = db.scalar(select(uploads.c.data).where(uploads.c.name == name))
    return data


def list_all(db: Connection) -> list[StoredUpload]:
    """Every upload without its content, oldest first."""
    rows = db.execute(_EVERY_UPLOAD.order_by(uploads.c.created)).mappings()
    return [StoredUpload(**{k: v for k, v in row.items() if v is not None}) for row in rows]


def remove_version_or_table(db: Connection, name: str) -> bool:
    """As `remove`, and a table's id stands for all its versions."""
    versions = db.scalars(select(_VERSION.name).where(_VERSION.table_id == name)).all()
    for version in versions:
        remove(db, version)
    return bool(versions) or remove(db, name)


def remove(db: Connection, name: str) -> bool:
    """Deletes an upload, with its link, records and challenges. False if there is none."""
    had_file = prune(db, name)
    for laps in (records, private_laps, challenges) if had_file else ():
        db.execute(delete(laps).where(laps.c.table_name == name))
    was_version = db.execute(delete(table_versions).where(_VERSION.name == name)).rowcount > 0
    _replace_if_newest(db, name)
    return had_file or was_version


def prune(db: Connection, name: str) -> bool:
    """Deletes only the file, so that the version's link can still find its table."""
    size = db.scalar(delete(uploads).where(uploads.c.name == name).returning(uploads.c.size))
    if size is not None:
        add_to_total(db, "uploads", -size)
    return size is not None


def _replace_if_newest(db: Connection, name: str) -> None:
    """A table that loses its newest version falls back to the one before, and is unlisted."""
    if (table := db.execute(select(saved_tables).where(_TABLE.newest == name)).first()) is None:
        return
    own = _VERSION.table_id == table.id
    others = select(_VERSION.name).where(own, _VERSION.name == uploads.c.name)
    if newest := db.scalar(others.order_by(_VERSION.number.desc()).limit(1)):
        fallen_back = {"newest": newest, "listed_at": None}
        db.execute(update(saved_tables).where(_TABLE.id == table.id).values(fallen_back))
    else:
        db.execute(delete(table_versions).where(own))
        # The id stays taken, or anyone could put a table of their own behind its link.
        emptied = dict.fromkeys(("author", "copied_from", "credited", "listed_at"))
        taken = update(saved_tables).where(_TABLE.id == table.id)
        db.execute(taken.values(**emptied, newest="", deleted=True))
        for player in filter(None, (table.author, table.credited)):
            drop_name_if_unused(db, player)
