"""The `records`, `uploads` and `store` commands, with which a host looks after the database.

All but `store move`, `restore` and `roll-back` work while the server runs.
"""

import atexit
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from turbo_server.cli.config_file import ConfigFile
from turbo_server.cli.output import (
    AsJson,
    Failure,
    format_race_time,
    print_json,
    print_table,
    say,
    warn,
)
from turbo_server.cli.serve import settings_from
from turbo_server.plain_text import escaped
from turbo_server.settings import Settings

if TYPE_CHECKING:  # SQLAlchemy is slow to load, so only these commands import it
    from turbo_server.restoring.replacing import Replaced
    from turbo_server.store.database import Database

DataDir = Annotated[Path | None, typer.Option(help="As for serve. (TABLETOP_DATA_DIR)")]

records_app = typer.Typer(no_args_is_help=True, help="List and remove entries on the boards.")
uploads_app = typer.Typer(no_args_is_help=True, help="List and remove uploaded tables.")
store_app = typer.Typer(no_args_is_help=True, help="Look after the database.")


@records_app.command("list")
def list_records(
    table: Annotated[str | None, typer.Option(help="Only this table's.")] = None,
    data_dir: DataDir = None,
    config: ConfigFile = None,
    as_json: AsJson = False,
) -> None:
    """List every entry, with the number that `remove` takes."""
    from turbo_server.store import records

    with _open_existing(_settings(data_dir, config)).reading() as db:
        rows = records.list_all(db, table)
    if as_json:
        entries = [row._asdict() | {"board": records.board_id_of(row.board)} for row in rows]
        print_json([{k: v for k, v in entry.items() if k != "player"} for entry in entries])
    else:
        cells = (
            (r.id, r.table_name, r.route, r.car, r.name, format_race_time(r.time)) for r in rows
        )
        print_table(["Entry", "Table", "Route", "Car", "Driver", "Lap"], cells)


@records_app.command("remove")
def remove_record(
    entry: Annotated[int, typer.Argument(min=0, max=2**31 - 1, help="From `records list`.")],
    data_dir: DataDir = None,
    config: ConfigFile = None,
    as_json: AsJson = False,
) -> None:
    """Take one entry off its board."""
    from turbo_server.store import records

    with _open_existing(_settings(data_dir, config)).writing() as db:
        if not records.remove(db, entry):
            raise Failure(f"there is no entry {entry}; `records list` gives their numbers")
    _report({"removed": entry}, f"Removed entry {entry}.", as_json)


@uploads_app.command("list")
def list_uploads(
    data_dir: DataDir = None, config: ConfigFile = None, as_json: AsJson = False
) -> None:
    """List every version of every table, oldest first."""
    from turbo_server.store.saved_tables import uploads

    with _open_existing(_settings(data_dir, config)).reading() as db:
        rows = uploads.list_all(db)
    if as_json:
        print_json([row.model_dump(exclude={"player"}) for row in rows])
    else:
        cells = ((r.name, r.title, r.size, r.table or "", r.number, r.author or "") for r in rows)
        print_table(["Name", "Title", "Bytes", "Table", "Version", "Author"], cells)


@uploads_app.command("remove")
def remove_upload(
    name: Annotated[str, typer.Argument(help="From `uploads list`, or the end of its link.")],
    data_dir: DataDir = None,
    config: ConfigFile = None,
    as_json: AsJson = False,
) -> None:
    """Delete one version by its name, or a whole table by its id, with their records."""
    from turbo_server.store.saved_tables import uploads

    with _open_existing(_settings(data_dir, config)).writing() as db:
        if not uploads.remove_version_or_table(db, name):
            raise Failure(f"there is no upload {name!r}; `uploads list` gives their names")
    _report({"removed": name}, f"Removed {name}.", as_json)


@store_app.command()
def backup(
    to: Annotated[Path, typer.Argument(help="A file that does not exist yet.")],
    data_dir: DataDir = None,
    config: ConfigFile = None,
    as_json: AsJson = False,
) -> None:
    """Copy the database, whole and consistent."""
    from turbo_server.store.copies.backup import back_up

    if to.exists() or not to.parent.is_dir():
        raise Failure(f"{to} must be a new file in a folder that exists")
    with _cleaning_up_if_terminated():
        back_up(_open_existing(_settings(data_dir, config), as_it_is=True), to)
    _report({"backup": str(to)}, f"Wrote {to}.", as_json)


@store_app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="From `store backup`, or a folder in `kept`.")],
    data_dir: DataDir = None,
    config: ConfigFile = None,
    as_json: AsJson = False,
) -> None:
    """Check a backup, and put it in place of the store, which is kept."""
    from turbo_server.restoring import replacing

    with _cleaning_up_if_terminated():
        done = replacing.restore(file, _folder_with_store(_settings(data_dir, config)))
    erased, bans = len(set(done.since.erased)), len(done.since.bans)
    lines = [f"Restored {file} as {done.store}."]
    if erased or bans:
        lines.append(f"Carried over: erasures {erased}, bans {bans}.")
    _report_replacement(done, {"erasures_carried": erased, "bans_carried": bans}, lines, as_json)


@store_app.command()
def roll_back(data_dir: DataDir = None, config: ConfigFile = None, as_json: AsJson = False) -> None:
    """Put back the store from before its last migration, for the earlier release."""
    from turbo_server.restoring import replacing

    with _cleaning_up_if_terminated():
        done = replacing.roll_back(_folder_with_store(_settings(data_dir, config)))
    erased, bans = len(set(done.since.erased)), len(done.since.bans)
    lines = [f"Put back {done.source}."]
    if erased:
        lines.append(f"Carried over: erasures {erased}.")
    lines.append("Now install the earlier release, and start that.")
    _report_replacement(done, {"erasures_carried": erased, "bans_lost": bans}, lines, as_json)
    if bans:
        warn(f"bans made since the migration are no longer in force: {bans}")


@store_app.command()
def move(
    to: Annotated[str, typer.Argument(help="The URL of an empty PostgreSQL database.")],
    data_dir: DataDir = None,
    config: ConfigFile = None,
    as_json: AsJson = False,
) -> None:
    """Copy the store in the data folder into PostgreSQL."""
    from turbo_server.store import move_store
    from turbo_server.store.database import Database
    from turbo_server.store.folder_lock import FolderLock

    settings = _settings(data_dir, config).model_copy(update={"database_url": None})
    source, target = _open_existing(settings), Database.at_url(to)
    # A running server would go on storing races that the copy lacks.
    with closing(FolderLock(settings.data_dir.expanduser())):
        target.migrate()
        counts = move_store.move(source, target)
    copied = ", ".join(f"{counts[name]} {name}" for name in ("replays", "records", "uploads"))
    _report(counts, f"Copied {copied}. Now serve with --database-url.", as_json)


def _report(value: object, sentence: str, as_json: bool) -> None:
    if as_json:
        print_json(value)
    else:
        say(sentence)


def _report_replacement(
    done: "Replaced", more: dict[str, object], lines: list[str], as_json: bool
) -> None:
    from turbo_server.store.copies.kept import KEPT_DAYS

    unknown = done.since.unknown_erasures if done.since.is_whole else None
    if as_json:
        place = {"restored": str(done.source), "kept": done.kept and str(done.kept)}
        aside = {"rooms_set_aside": done.rooms, "results_set_aside": done.waiting_results}
        print_json(place | aside | more | {"erasures_unknown": unknown})
    else:
        if done.kept:
            lines.insert(1, f"What it replaced is kept for {KEPT_DAYS} days in {done.kept}")
        if done.rooms or done.waiting_results:
            counts = f"open rooms {done.rooms}, unsaved results {done.waiting_results}"
            lines.insert(2, f"Set aside with it: {counts}.")
        print("\n".join(map(escaped, lines)))  # unwrapped, so that a path can be copied
    if unknown is None:
        warn(
            "the replaced store is missing, damaged or older than this copy, so it cannot say who "
            "has been erased or banned since; repeat any such erasure or ban"
        )
    elif unknown:
        warn(f"repeat the erasures made since by a release that did not note whose: {unknown}")


def _settings(data_dir: Path | None, config: Path | None) -> Settings:
    return settings_from({"data_dir": data_dir}, config)


def _folder_with_store(settings: Settings) -> Path:
    if settings.database_url:
        raise Failure(
            "the setting database_url puts the store in PostgreSQL, and this replaces only a data "
            "folder's; unset it, and afterwards `store move` the store into an empty database"
        )
    return settings.data_dir.expanduser()


@contextmanager
def _cleaning_up_if_terminated() -> Iterator[None]:
    """SIGTERM usually ends Python on the spot, which would leave an unfinished copy behind."""
    usual = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)


def _open_existing(settings: Settings, as_it_is: bool = False) -> "Database":
    """Fails if the data folder has no database, so that a mistyped folder does not get one."""
    from turbo_server.opening import find_database, open_database
    from turbo_server.store.database import FILE_NAME

    if not settings.database_url and not (settings.data_dir.expanduser() / FILE_NAME).exists():
        raise Failure(f"{settings.data_dir} has no {FILE_NAME}; give the server's --data-dir")
    database = find_database(settings) if as_it_is else open_database(settings)
    atexit.register(database.engine.dispose)  # the last connection to close empties the -wal
    return database
