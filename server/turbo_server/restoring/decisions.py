"""The operator's erasures and bans, which putting back an older store must not undo."""

import time
from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, insert, inspect

from turbo_server.erasing import erase_everywhere
from turbo_server.restoring import old_schema
from turbo_server.store import schema
from turbo_server.store.community import admin_log, erasure
from turbo_server.store.community.bans import StoredBan
from turbo_server.store.database import Database, schema_version
from turbo_server.store.error import StoreError
from turbo_server.store.migrations import VERSIONS

Row = dict[str, Any]

_BAN = TypeAdapter(StoredBan)
# Links, scripts and webhooks have seen these ids, so none may come to mean something else.
_PUBLISHED_IDS = ("races", "records")


@dataclass
class Decisions:
    """What one store holds, of any version of the schema, or what it holds and another does not."""

    erased: list[str] = field(default_factory=list)
    """Player ids, once for each erasure. Someone may play again, and be erased again."""
    erasure_times: list[float] = field(default_factory=list)
    """From the log. Before version 9 of the schema, that is all that an erasure leaves."""
    bans: list[Row] = field(default_factory=list)
    last_ids: dict[str, int] = field(default_factory=dict)
    is_whole: bool = True
    """False if there may be more, which could not be read or which a lost store held."""

    @property
    def unknown_erasures(self) -> int:
        """How many are in the log, with nothing to say whose they were."""
        return max(len(self.erasure_times) - len(self.erased), 0)

    def add_erasures_of(self, other: "Decisions") -> None:
        lacking = other.missing_from(self)
        self.erased += lacking.erased
        self.erasure_times += lacking.erasure_times

    def missing_from(self, other: "Decisions") -> "Decisions":
        known_bans = set(map(_identity_of, other.bans))
        is_older = self.last_ids.get("races", 0) < other.last_ids.get("races", 0)
        return Decisions(
            list((Counter(self.erased) - Counter(other.erased)).elements()),
            list((Counter(self.erasure_times) - Counter(other.erasure_times)).elements()),
            [ban for ban in self.bans if _identity_of(ban) not in known_bans],
            self.last_ids,
            self.is_whole and not is_older,
        )


def read(database: Database) -> Decisions:
    """As much as can be read. Damage to one table seldom reaches another."""
    found = Decisions()

    def rows_of(table: str, columns: str) -> list[Row]:
        try:
            with database.reading() as db:
                if inspect(db).has_table(table):
                    rows = db.exec_driver_sql(f"SELECT {columns} FROM {table}").mappings()
                    return list(map(dict, rows))
        except (StoreError, UnicodeDecodeError):  # SQLite's message may quote the damage
            found.is_whole = False
        return []

    found.erased = [row["player"] for row in rows_of("erasures", "player")]
    log = rows_of("admin_log", "at, act")
    found.erasure_times = [row["at"] for row in log if row["act"] == "erase"]
    for row in rows_of("bans", "*"):
        try:
            found.bans.append(asdict(_BAN.validate_python(row)))
        except ValidationError:
            found.is_whole = False
    found.last_ids = {row["name"]: row["seq"] for row in rows_of("sqlite_sequence", "name, seq")}
    return found


def carry_over(missing: Decisions, database: Database) -> None:
    """All of them, into a store with today's schema."""
    with database.writing() as db:
        for ban in missing.bans:
            db.execute(insert(schema.bans), ban)
        for table in _PUBLISHED_IDS:
            _skip_ids(db, table, missing.last_ids.get(table, 0))
    carry_erasures(missing, database)
    with database.writing() as db:
        admin_log.add(db, time.time(), "restore", "the store, from a backup")


def carry_erasures(missing: Decisions, database: Database) -> None:
    """Into a SQLite store with today's schema or an earlier one, which it keeps."""
    if not (missing.erased or missing.erasure_times):
        return
    with database.writing() as db, old_schema.with_todays_columns(db):
        erase = erase_everywhere if schema_version(db) == VERSIONS[-1] else old_schema.erase
        for player in missing.erased:
            erase(db, player)
        for at in missing.erasure_times:
            admin_log.add(db, at, "erase", "a player")
    if missing.erased:
        with database.reading() as db:
            erasure.rewrite_sqlite_file(db)


def _identity_of(ban: Row) -> tuple[object, ...]:
    """Not its id, which two stores may both have given out, nor its name, which may be erased."""
    return ban["created"], ban["address"], ban["device"], ban["player"]


def _skip_ids(db: Connection, table: str, last_id: int) -> None:
    own = db.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq", (table,))
    last_id = max([last_id, *own.scalars()])
    db.exec_driver_sql("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last_id))
