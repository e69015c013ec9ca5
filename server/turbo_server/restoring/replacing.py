"""Replaces a data folder's store, in such an order that a kill leaves one store or the other whole.

Open rooms and waiting results go with their own store. They hold its epochs, its count of
erasures and its tournaments' heats, all of which would be wrong beside another.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from turbo_server.directory.sqlite_directory import FILE_NAME as ROOMS_FILE
from turbo_server.restoring import checking, decisions
from turbo_server.restoring.decisions import Decisions
from turbo_server.restoring.kept_erasures import drop_rooms
from turbo_server.store.copies import kept
from turbo_server.store.copies.scratch import put_in_place
from turbo_server.store.database import FILE_NAME, Database, schema_version
from turbo_server.store.error import StoreError
from turbo_server.store.folder_lock import FolderLock
from turbo_server.store.migrations import VERSIONS

_JOURNALS = ("-wal", "-journal")


@dataclass(frozen=True)
class Replaced:
    """What was done, for the operator."""

    source: Path
    store: Path
    kept: Path | None
    """Where the files that were replaced are, if there were any."""
    since: Decisions
    """What the replaced store or its kept copies had, and the source did not."""
    rooms: int
    waiting_results: int


def restore(source: Path, data_dir: Path) -> Replaced:
    """`source` is a backup, or a data folder such as a kept copy. It is only read."""
    return _replace(source, data_dir, "restore")


def roll_back(data_dir: Path) -> Replaced:
    """Puts back the copy from before the last migration. Bans do not fit its old schema."""
    if not (copies := kept.made_before(data_dir, "migration")):
        raise StoreError(
            f"{data_dir} has no copy from before a migration; each is kept for "
            f"{kept.KEPT_DAYS} days. Check --data-dir, or use a backup from the earlier release"
        )
    store = data_dir / FILE_NAME
    # A second roll-back would take away what the earlier release has stored since the first.
    if not store.exists() or _version_of(store) in VERSIONS[:-1]:
        raise StoreError(
            f"{data_dir} has no store that this release has migrated. It has been rolled back "
            "already, or the store is in PostgreSQL, for which docs/backups.md gives the steps"
        )
    return _replace(copies[-1], data_dir, "roll-back")


def _replace(source: Path, data_dir: Path, occasion: kept.Occasion) -> Replaced:
    file, store = source / FILE_NAME if source.is_dir() else source, data_dir / FILE_NAME
    with _leaving_the_store_unchanged():
        checking.require_sqlite_file(file)
        if store.exists() and store.samefile(file):
            raise StoreError(f"{source} is the store itself; give a backup of it")
        data_dir.mkdir(parents=True, exist_ok=True)
    with closing(FolderLock(data_dir)), ExitStack() as stack:
        with _leaving_the_store_unchanged():
            staged = stack.enter_context(kept.workspace(data_dir))
            _copy_with_journals(file, staged / FILE_NAME)
            if source.is_dir():
                _copy_with_journals(source / ROOMS_FILE, staged / ROOMS_FILE)
                _settle(staged / ROOMS_FILE)
            with _opened(staged, file) as incoming:
                _check(incoming, file, migrate=occasion == "restore")
                others = [each for each in kept.every_copy(data_dir) if not each.samefile(source)]
                copy = _keep_present_files(data_dir, occasion)
                made = _decisions_in(data_dir)
                for other in others:  # they know who was erased, even if the store is lost
                    made.add_erasures_of(decisions.read(Database.read_only(other / FILE_NAME)))
                since = made.missing_from(decisions.read(incoming))
                if occasion == "restore":
                    decisions.carry_over(since, incoming)
                elif since.erased:
                    drop_rooms(staged)
                    decisions.carry_erasures(since, incoming)
        rooms, results = (_count(data_dir / ROOMS_FILE, table) for table in ("rooms", "results"))
        _swap(staged, data_dir)
    return Replaced(source, store, copy, since, rooms, results)


@contextmanager
def _leaving_the_store_unchanged() -> Iterator[None]:
    try:
        yield
    except (StoreError, OSError) as error:
        raise StoreError(f"{error}. Nothing was replaced.") from None


@contextmanager
def _opened(folder: Path, name: Path) -> Iterator[Database]:
    """Its errors name the user's file, and not our copy of it. It ends as one file."""
    database = Database(Database.in_folder(folder).engine, str(name))
    try:
        yield database
        database.close()
    finally:
        database.engine.dispose()


def _check(incoming: Database, name: Path, migrate: bool) -> None:
    try:
        with incoming.reading() as db:
            checking.require_sound_store(db, name)
        if migrate:
            incoming.migrate()
            with incoming.reading() as db:
                checking.require_every_column(db, name)
    except (ValueError, LookupError, TypeError):
        raise StoreError(f"{name} is damaged: it holds text that no release wrote") from None


def _keep_present_files(data_dir: Path, occasion: kept.Occasion) -> Path | None:
    """Byte for byte, and before SQLite has touched them, as they may be damaged."""
    with kept.workspace(data_dir) as folder:
        for name in (FILE_NAME, ROOMS_FILE):
            _copy_with_journals(data_dir / name, folder / name)
        if not any(folder.iterdir()):
            return None
        copy = kept.keep(folder, data_dir, occasion)
    if not all(_settle(data_dir / name) for name in (FILE_NAME, ROOMS_FILE)):
        kept.delete(copy)
        raise StoreError(f"another program has a database in {data_dir} open; stop it first")
    return copy


def _copy_with_journals(database: Path, to: Path) -> None:
    for ending in ("", *_JOURNALS):
        if (file := Path(f"{database}{ending}")).exists():
            shutil.copyfile(file, f"{to}{ending}")


def _settle(database: Path) -> bool:
    """Moves its -wal into it, if it is sound. False if another process has it open.

    That may be a command, or a server of a release that does not lock its folder.
    """
    if not database.exists():
        return True
    try:
        with closing(sqlite3.connect(database, timeout=1)) as db:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR_WRITE")):
            raise StoreError(f"{database}: {error}") from None
        return not error.sqlite_errorname.startswith("SQLITE_BUSY")
    except UnicodeDecodeError:  # SQLite's message quotes the damaged schema
        pass
    return True


def _decisions_in(data_dir: Path) -> Decisions:
    store = data_dir / FILE_NAME
    if not (store.exists() and store.stat().st_size):
        return Decisions(is_whole=False)
    database = Database.in_folder(data_dir)
    try:
        return decisions.read(database)
    finally:
        database.engine.dispose()


def _count(rooms_file: Path, table: str) -> int:
    if rooms_file.exists():
        with (
            suppress(sqlite3.Error, UnicodeDecodeError),
            closing(sqlite3.connect(rooms_file)) as db,
        ):
            return int(db.execute(f"SELECT count(*) FROM {table}").fetchone()[0])
    return 0


def _version_of(store: Path) -> str | None:
    """None if it is damaged."""
    with suppress(StoreError, UnicodeDecodeError), Database.read_only(store).reading() as db:
        return schema_version(db)
    return None


def _swap(staged: Path, data_dir: Path) -> None:
    """No store ever lies beside another's rooms or -wal."""
    try:
        kept.give_to_owner(data_dir, *staged.iterdir(), *data_dir.glob("*.lock"))
        if (data_dir / FILE_NAME).exists():
            for file in staged.iterdir():
                shutil.copymode(data_dir / FILE_NAME, file)
        (data_dir / ROOMS_FILE).unlink(missing_ok=True)
        for name in (ROOMS_FILE, FILE_NAME):
            for ending in (*_JOURNALS, "-shm"):
                (data_dir / f"{name}{ending}").unlink(missing_ok=True)
        put_in_place(staged / FILE_NAME, data_dir / FILE_NAME)
        if (staged / ROOMS_FILE).exists():
            put_in_place(staged / ROOMS_FILE, data_dir / ROOMS_FILE)
    except OSError as error:
        raise StoreError(f"the store could not be put in place: {error}; try again") from None
