"""Reads saved tables and their versions."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, select

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import say
from turbo_protocol.saved_tables import TableVersion
from turbo_server.store.schema import authors, saved_tables, table_versions, uploads

NO_TABLE = say("no_table")

_TABLE, _VERSION = saved_tables.c, table_versions.c
_VERSION_FACTS = (_VERSION.name, uploads.c.title, _VERSION.number, _VERSION.saved_at)
_WITH_UPLOAD = table_versions.join(uploads, uploads.c.name == _VERSION.name)
_original, _credited = uploads.alias("original"), authors.alias("credited_author")
_TABLES = select(
    saved_tables,
    *_VERSION_FACTS,
    uploads.c.owner,
    authors.c.name.label("author_name"),
    _credited.c.name.label("credited_name"),
    _original.c.title.label("original_title"),
).select_from(
    _WITH_UPLOAD.join(saved_tables, _TABLE.newest == _VERSION.name)
    .outerjoin(authors, authors.c.player == _TABLE.author)
    .outerjoin(_credited, _credited.c.player == _TABLE.credited)
    .outerjoin(_original, _original.c.name == _TABLE.copied_from)
)


@dataclass(frozen=True)
class StoredTable:
    """A row of `saved_tables`, with the names and titles that it refers to."""

    id: str
    newest: TableVersion
    owner: str | None
    """The address that saved the newest version, as `shares.owners` gives it."""
    author: str | None
    author_name: str | None
    listed_at: float | None
    barred: bool
    deleted: bool
    copied_from: str | None
    original_title: str | None
    credited: str | None
    credited_name: str | None


@dataclass(frozen=True)
class Found:
    """A table, and the version of it that was asked for."""

    table: StoredTable
    version: TableVersion


def find_all(db: Connection, names: Collection[str]) -> dict[str, Found]:
    """Each name is a version's, or a table's id for its newest. Unknown ones are left out.

    A version whose file was pruned for space leads to the newest too.
    """
    named = select(*_VERSION_FACTS, _VERSION.table_id).select_from(
        table_versions.outerjoin(uploads, uploads.c.name == _VERSION.name)
    )
    rows = db.execute(named.where(_VERSION.name.in_(names))).all()
    ids = {*names, *(row.table_id for row in rows)}
    tables = {table.id: table for table in _tables(db, _TABLE.id.in_(ids))}
    found = {table.id: Found(table, table.newest) for table in tables.values()}
    for row in rows:
        if table := tables.get(row.table_id):  # it can be removed between the two queries
            found[row.name] = Found(table, table.newest if row.title is None else _version(row))
    return {name: found[name] for name in names if name in found}


def find(db: Connection, name: str) -> Found | None:
    return find_all(db, [name]).get(name)


def require(db: Connection, name: str) -> Found:
    """As `find`, but raises Refusal."""
    if (found := find(db, name)) is None:
        raise Refusal("no_table", NO_TABLE)
    return found


def by_author(db: Connection, player: str) -> list[StoredTable]:
    """Those that are not deleted, the last saved first."""
    tables = _tables(db, _TABLE.author == player, ~_TABLE.deleted)
    return sorted(tables, key=lambda table: -table.newest.saved_at)


def listed(db: Connection) -> list[StoredTable]:
    """The last listed first."""
    tables = _tables(db, _TABLE.listed_at.is_not(None))
    return sorted(tables, key=lambda table: -(table.listed_at or 0.0))


def versions_of(db: Connection, name: str) -> list[TableVersion]:
    """Of the table that `name` leads to, the newest first. Raises Refusal."""
    own = _VERSION.table_id == require(db, name).table.id
    versions = select(*_VERSION_FACTS).select_from(_WITH_UPLOAD).where(own)
    return [_version(row) for row in db.execute(versions.order_by(_VERSION.number.desc()))]


def _tables(db: Connection, *which: ColumnElement[bool]) -> Sequence[StoredTable]:
    copied = [name for name in StoredTable.__annotations__ if name != "newest"]
    return [
        StoredTable(newest=_version(row), **{name: getattr(row, name) for name in copied})
        for row in db.execute(_TABLES.where(*which))
    ]


def _version(row: Row[*tuple[Any, ...]]) -> TableVersion:
    return TableVersion(name=row.name, title=row.title, number=row.number, saved_at=row.saved_at)
