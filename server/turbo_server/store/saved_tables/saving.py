"""Saves a version of a table, in one transaction that is harmless to repeat.

A version's name is a hash of its content and its table's id, so two tables with the same content
share no link, board or fate. A file that comes with no id is named by its content alone.
"""

import hashlib
import secrets
from dataclasses import dataclass, replace

from sqlalchemy import Connection, func, insert, select, update

from turbo_protocol import Refusal
from turbo_protocol.options import UPLOAD_PREFIX
from turbo_protocol.saved_tables import SAVED_PREFIX, TableVersion
from turbo_server.store.saved_tables import authors, finding, upload_quota
from turbo_server.store.saved_tables.finding import StoredTable
from turbo_server.store.saved_tables.uploads import Upload
from turbo_server.store.schema import saved_tables, table_versions

MOST_VERSIONS = 1000
MOST_TABLES_OF_AN_AUTHOR = 500

_HASH_DIGITS = 24
_TABLE, _VERSION = saved_tables.c, table_versions.c


@dataclass(frozen=True)
class Content:
    """A checked table file, and the space that there is for such files."""

    digest: str
    title: str
    data: bytes
    owner: str
    now: float
    max_total_bytes: int


@dataclass(frozen=True)
class Save:
    """Who saves, and to which table."""

    table_id: str
    player: str | None
    base: str | None = None
    """The version that their draft was last saved as, or opened from."""
    author_name: str | None = None


@dataclass(frozen=True)
class Saved:
    """As the protocol's `SaveResult`."""

    table: StoredTable
    version: TableVersion
    overtaken: TableVersion | None


def save(db: Connection, content: Content, wanted: Save, may_list_title: bool = True) -> Saved:
    """Raises Refusal, and the caller's transaction must then be rolled back."""
    wanted, table = _own_table(db, wanted)
    if table and table.listed_at is not None and not may_list_title:
        raise Refusal("bad_name", "a listed table cannot have that title; change it, or unlist it")
    if table is None or table.deleted:
        _require_room_for_table(db, wanted.player)
    same = _VERSION.table_id == wanted.table_id, _VERSION.digest == content.digest
    name = db.scalar(select(_VERSION.name).where(*same))
    if table is None or name is None:
        name = UPLOAD_PREFIX + _hash_of(wanted.table_id, content.digest)
        _add_version(db, name, content, wanted)
    else:
        _store_file(db, name, content)
        # A late repeat, or a browser that is behind, must not undo a newer save.
        if name != table.newest.name == wanted.base:
            again = {"number": table.newest.number + 1, "saved_at": content.now, "overtook": None}
            db.execute(update(table_versions).where(_VERSION.name == name).values(again))
            db.execute(update(saved_tables).where(_TABLE.id == table.id).values(newest=name))
    db.execute(update(saved_tables).where(_TABLE.id == wanted.table_id).values(deleted=False))
    if wanted.player and wanted.author_name:
        authors.set_name(db, wanted.player, wanted.author_name)
    return _outcome(db, name, wanted.base)


def save_without_id(db: Connection, content: Content, player: str | None) -> str:
    """Returns the version's name. With a player, it is of a table whose author they are."""
    name = UPLOAD_PREFIX + content.digest
    if finding.find(db, name):
        _store_file(db, name, content)
    else:
        _require_room_for_table(db, player)
        new_id = SAVED_PREFIX + secrets.token_hex(_HASH_DIGITS // 2)
        _add_version(db, name, content, Save(new_id, player))
    if player is None:
        return name
    table = authors.claim(db, [name], player, content.owner)[name].table
    return save(db, content, Save(table.id, player, name)).version.name


def _own_table(db: Connection, wanted: Save) -> tuple[Save, StoredTable | None]:
    """A save to someone else's table goes to a copy, whose id is the same at every repeat."""
    others = select(_TABLE.newest).where(_TABLE.author.is_distinct_from(wanted.player))
    while (newest := db.scalar(others.where(_TABLE.id == wanted.table_id))) is not None:
        copy_id = SAVED_PREFIX + _hash_of(wanted.player or "", wanted.table_id)
        wanted = replace(wanted, table_id=copy_id, base=wanted.base or newest)
    found = finding.find(db, wanted.table_id)
    return wanted, found.table if found else None


def _add_version(db: Connection, name: str, content: Content, wanted: Save) -> None:
    own = _VERSION.table_id == wanted.table_id
    if db.execute(select(func.count()).where(own)).scalar_one() >= MOST_VERSIONS:
        cause = f"a table may have {MOST_VERSIONS} versions"
        raise Refusal("not_available", f"{cause}; download this one, and open it as a new table")
    _store_file(db, name, content)
    number, overtook = 1, None
    if found := finding.find(db, wanted.table_id):
        number = found.version.number + 1
        overtook = None if found.version.name == wanted.base else found.version.name
        db.execute(update(saved_tables).where(_TABLE.id == wanted.table_id).values(newest=name))
    else:
        table = {"id": wanted.table_id, "newest": name, "author": wanted.player}
        credit = _credit_for(db, wanted)
        db.execute(insert(saved_tables).values(**table, **credit, barred=False, deleted=False))
    version = {"name": name, "table_id": wanted.table_id, "digest": content.digest}
    db.execute(
        insert(table_versions).values(
            **version, number=number, saved_at=content.now, overtook=overtook
        )
    )


def _store_file(db: Connection, name: str, content: Content) -> None:
    """If it is stored already, that counts as a use."""
    upload = Upload(name, content.title, content.data, content.owner)
    upload_quota.save_table(db, upload, content.now, content.max_total_bytes)


def _credit_for(db: Connection, wanted: Save) -> dict[str, str | None]:
    """A copy of one's own table credits whomever that did."""
    original = finding.find(db, wanted.base) if wanted.base else None
    if original is None:
        return {}
    if original.table.author == wanted.player:
        return {"copied_from": original.table.copied_from, "credited": original.table.credited}
    return {"copied_from": original.version.name, "credited": original.table.author}


def _require_room_for_table(db: Connection, player: str | None) -> None:
    own = select(func.count()).where(_TABLE.author == player, ~_TABLE.deleted)
    if player and db.execute(own).scalar_one() >= MOST_TABLES_OF_AN_AUTHOR:
        cause = f"one person may have {MOST_TABLES_OF_AN_AUTHOR} saved tables"
        raise Refusal("not_available", f"{cause}; delete one first")


def _outcome(db: Connection, name: str, base: str | None) -> Saved:
    found = finding.require(db, name)
    overtook = db.scalar(select(_VERSION.overtook).where(_VERSION.name == name))
    is_news = overtook and base != name == found.table.newest.name
    overtaken = finding.find(db, overtook) if is_news else None
    if overtaken is None or overtaken.version == found.version:  # removed, or pruned
        return Saved(found.table, found.version, None)
    return Saved(found.table, found.version, overtaken.version)


def _hash_of(first: str, second: str) -> str:
    return hashlib.sha256(f"{first}\n{second}".encode()).hexdigest()[:_HASH_DIGITS]
