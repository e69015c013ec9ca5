"""Uploaded table files. A name is made from the content, so one name always means one table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from turbo_server.store.schema import challenges, private_laps, records, uploads
from turbo_server.store.size_totals import add_to_total

_LISTED = [uploads.c[name] for name in ("name", "title", "created", "size")]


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


def list_all(db: Connection) -> Sequence[Row[Any]]:
    """Every upload without its content, oldest first."""
    return db.execute(select(*_LISTED).order_by(uploads.c.created)).all()


def remove(db: Connection, name: str) -> bool:
    """Deletes a table, with its records and challenges. False if there is no such table."""
    size = db.scalar(select(uploads.c.size).where(uploads.c.name == name))
    if size is not None:
        db.execute(delete(uploads).where(uploads.c.name == name))
        for laps in (records, private_laps, challenges):
            db.execute(delete(laps).where(laps.c.table_name == name))
        add_to_total(db, "uploads", -size)
    return size is not None
