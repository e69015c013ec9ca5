"""The directory of one machine: a SQLite file, which one process holds locked."""

import asyncio
import logging
import sqlite3
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from turbo_server.directory.interface import (
    Checkpoint,
    DirectoryError,
    NodeInfo,
    Outcome,
    Ownership,
    ResultLabel,
)

Result = TypeVar("Result")

FILE_NAME = "rooms.sqlite3"
_FORMAT = 1
_LOCK_WAIT_SECONDS = 5.0  # a server that is stopping frees its port before this file
# The column `deed` holds a room's ownership. Existing files have that name, so it must not change.
_SCHEMA = f"""
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS rooms (
        code TEXT PRIMARY KEY, deed TEXT, listing TEXT, written_at REAL, log_end INTEGER, state BLOB
    );
    CREATE TABLE IF NOT EXISTS logs (code TEXT, start INTEGER, data BLOB, PRIMARY KEY (code, start))
        WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS results (replay TEXT PRIMARY KEY, label TEXT, data BLOB);
    PRAGMA user_version = {_FORMAT};
    COMMIT;
"""
# An upsert changes the row in place. REPLACE would delete and insert it, which writes more pages.
_UPSERT = """
    INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (code) DO UPDATE
    SET deed = excluded.deed, listing = excluded.listing, written_at = excluded.written_at,
        log_end = excluded.log_end, state = excluded.state
"""

log = logging.getLogger(__name__)


class _Listed(NamedTuple):
    """A room's listing. One that was read from the file may be public, for all that is known."""

    listing: str
    public: bool = True
    quick_match_rank: int = 0


class SqliteDirectory:
    """Leases are kept in memory, and last until they are released or the process ends.

    A lone node has it to itself. A machine's workers reach it through their main process.
    """

    shared = False
    networked = False

    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing outlives the process."""
        self._db = _open_or_fall_back(folder / FILE_NAME) if folder else _connect(":memory:")
        _, _, file_name = self._db.execute("PRAGMA database_list").fetchone()
        self.lasting = bool(file_name)  # a database in memory has none
        self._thread = ThreadPoolExecutor(1, "directory")
        self._nodes: dict[str, NodeInfo] = {}
        self._handed: dict[str, Ownership] = {}  # by room code
        # Held from looking at a room's ownership until the file has the change that it allowed.
        self._changing = asyncio.Lock()
        # Nobody else can change the file, so all but the checkpoints is read once.
        rows = self._db.execute("SELECT code, deed, listing, log_end FROM rooms").fetchall()
        self._ownerships = {code: Ownership.parse(ownership) for code, ownership, _, _ in rows}
        self._listed = {code: _Listed(listing) for code, _, listing, _ in rows}
        self._log_ends: dict[str, int] = {code: end for code, _, _, end in rows}
        labels = self._db.execute("SELECT replay, label FROM results")
        self._labels = {replay_id: ResultLabel.parse(label) for replay_id, label in labels}

    async def renew_lease(self, node: str, info: NodeInfo) -> bool:
        had_lease = node in self._nodes
        self._nodes[node] = info
        return had_lease

    async def release_lease(self, node: str) -> None:
        self._nodes.pop(node, None)

    async def nodes(self) -> dict[str, NodeInfo]:
        owned = Counter(ownership.node for ownership in self._ownerships.values())
        return {name: replace(info, rooms=owned[name]) for name, info in self._nodes.items()}

    async def ownerships(self) -> dict[str, Ownership]:
        return dict(self._ownerships)

    async def some_ownerships(
        self, codes: Collection[str], nodes: Collection[str]
    ) -> dict[str, Ownership]:
        codes = set(codes)
        self._handed = {c: was for c, was in self._handed.items() if self._ownerships.get(c) == was}
        return self._handed | {
            code: ownership
            for code, ownership in self._ownerships.items()
            if code in codes or ownership.node in nodes
        }

    async def public_listings(self, after: str, most: int) -> list[tuple[Ownership, str]]:
        codes = (code for code, each in self._listed.items() if each.public and code > after)
        return [self._found(code) for code in sorted(codes)[:most]]

    async def quick_match_listings(self, most: int) -> list[tuple[Ownership, str]]:
        ranks = {code: r for code, each in self._listed.items() if (r := each.quick_match_rank)}
        return [self._found(code) for code in sorted(ranks, key=lambda code: -ranks[code])[:most]]

    async def find(self, code: str) -> tuple[Ownership, str] | None:
        return self._found(code) if code in self._ownerships else None

    async def write(self, node: str, checkpoints: Sequence[Checkpoint]) -> list[Outcome]:
        async with self._changing:
            outcomes = [self._outcome_of(node, each) for each in checkpoints]
            accepted = [
                each
                for each, outcome in zip(checkpoints, outcomes, strict=True)
                if outcome == "written"
            ]
            await self._in_transaction(lambda: self._write(accepted))
            for each in accepted:
                self._ownerships[each.code] = each.ownership
                if each.ownership.node != node:
                    self._handed[each.code] = each.ownership
                self._listed[each.code] = _Listed(each.listing, each.public, each.quick_match_rank)
                self._log_ends[each.code] = each.log_from + len(each.log)
        return outcomes

    async def claim(self, node: str, code: str, ownership: Ownership) -> Checkpoint | None:
        async with self._changing:
            leased_to_another = ownership.node != node and ownership.node in self._nodes
            if self._ownerships.get(code) != ownership or leased_to_another:
                return None
            claimed = self._ownerships[code] = ownership.claimed_by(node)
            return await self._in_transaction(lambda: self._claim(code, claimed))

    async def forget(self, node: str, code: str) -> None:
        def delete() -> None:
            for table in ("rooms", "logs"):
                self._db.execute(f"DELETE FROM {table} WHERE code = ?", [code])

        async with self._changing:
            if code in self._ownerships and self._ownerships[code].node == node:
                await self._in_transaction(delete)
                del self._ownerships[code], self._listed[code], self._log_ends[code]

    async def keep_result(self, replay_id: str, code: str, label: ResultLabel, data: bytes) -> bool:
        async with self._changing:
            stored = self._ownerships.get(code)
            if stored and stored.room == label.room and stored.epoch > label.epoch:
                return False
            statement, row = "REPLACE INTO results VALUES (?, ?, ?)", (replay_id, str(label), data)
            await self._in_transaction(lambda: self._db.execute(statement, row))
            self._labels[replay_id] = label
        return True

    async def result_labels(self) -> dict[str, ResultLabel]:
        return dict(self._labels)

    async def read_result(self, replay_id: str) -> bytes | None:
        query = "SELECT data FROM results WHERE replay = ?"
        row = await self._in_transaction(lambda: self._db.execute(query, [replay_id]).fetchone())
        return row[0] if row else None

    async def forget_result(self, replay_id: str) -> None:
        statement = "DELETE FROM results WHERE replay = ?"
        await self._in_transaction(lambda: self._db.execute(statement, [replay_id]))
        self._labels.pop(replay_id, None)

    async def drop_deleted_bytes(self) -> None:
        rewrite = "VACUUM; PRAGMA wal_checkpoint(TRUNCATE);"
        await self._in_transaction(lambda: self._db.executescript(rewrite))

    async def close(self) -> None:
        self._thread.shutdown()
        self._db.close()

    async def _in_transaction(self, work: Callable[[], Result]) -> Result:
        """Runs `work` on the database's own thread, so that the event loop never waits for it."""

        def transact() -> Result:
            try:
                with self._db:
                    return work()
            except sqlite3.Error as error:
                raise DirectoryError(f"{FILE_NAME}: {error}") from None

        return await asyncio.get_running_loop().run_in_executor(self._thread, transact)

    def _found(self, code: str) -> tuple[Ownership, str]:
        return self._ownerships[code], self._listed[code].listing

    def _outcome_of(self, node: str, checkpoint: Checkpoint) -> Outcome:
        stored, ownership = self._ownerships.get(checkpoint.code), checkpoint.ownership
        if stored and (
            stored.room != ownership.room
            or stored.epoch > ownership.epoch
            or (stored.epoch == ownership.epoch and stored.node != node)
        ):
            return "lost"
        if checkpoint.log_from > self._log_ends.get(checkpoint.code, 0):
            return "log_missing"
        return "written"

    def _write(self, checkpoints: list[Checkpoint]) -> None:
        rooms = [
            (c.code, str(c.ownership), c.listing, c.written_at, c.log_from + len(c.log), c.state)
            for c in checkpoints
        ]
        starts = [(c.code, c.log_from) for c in checkpoints]
        logs = [(c.code, c.log_from, c.log) for c in checkpoints if c.log]
        self._db.executemany("DELETE FROM logs WHERE code = ? AND start >= ?", starts)
        self._db.executemany("INSERT INTO logs VALUES (?, ?, ?)", logs)
        self._db.executemany(_UPSERT, rooms)

    def _claim(self, code: str, ownership: Ownership) -> Checkpoint:
        self._db.execute("UPDATE rooms SET deed = ? WHERE code = ?", [str(ownership), code])
        room = self._db.execute(
            "SELECT listing, written_at, state FROM rooms WHERE code = ?", [code]
        )
        listing, written_at, state = room.fetchone()
        parts = self._db.execute("SELECT data FROM logs WHERE code = ? ORDER BY start", [code])
        return Checkpoint(
            code, ownership, listing, written_at, state, b"".join(row[0] for row in parts)
        )


def _connect(path: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, check_same_thread=False)
    try:
        if (found := db.execute("PRAGMA user_version").fetchone()[0]) > _FORMAT:
            raise sqlite3.OperationalError(f"it is in format {found}, from a later release")
        db.executescript(_SCHEMA)
        if (finding := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(finding.splitlines()[-1])
        for (label,) in db.execute("SELECT label FROM results").fetchall():
            ResultLabel.parse(label)
        for (ownership,) in db.execute("SELECT deed FROM rooms").fetchall():
            Ownership.parse(ownership)  # raises ValueError if the file is damaged
    except (sqlite3.Error, ValueError):
        db.close()
        raise
    return db


def _open_or_fall_back(path: Path) -> sqlite3.Connection:
    """Replaces a damaged file, and uses memory for an unusable one, so the server starts."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return _connect(path)
    except (sqlite3.OperationalError, OSError) as error:
        log.warning("rooms will not outlive this server, as %s cannot be used: %s", path, error)
        return _connect(":memory:")
    except (sqlite3.DatabaseError, ValueError) as error:
        log.warning(
            "%s is damaged, and has been set aside with its rooms and any waiting results: %s",
            path,
            error,
        )
        path.replace(path.with_suffix(".damaged"))
        path.with_name(f"{path.name}-wal").unlink(missing_ok=True)
        return _connect(path)
