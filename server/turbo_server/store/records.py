"""The boards: each player's best lap in one car on one route."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    and_,
    delete,
    func,
    insert,
    or_,
    select,
    update,
)

from turbo_protocol.history import OwnBest
from turbo_protocol.options import UPLOAD_PREFIX
from turbo_server.store.schema import records, replays

MAX_BOARD_ENTRIES = 1000
MOST_OTHER_BOARDS = 8
_FASTEST_FIRST = (records.c.time, records.c.id)


@dataclass(frozen=True, kw_only=True)
class Record:
    """One lap on a board. `replay`, `racer` and `began` say where it is in a stored replay."""

    board: str
    player: str
    time: float
    name: str
    color: str
    table_name: str
    route: str
    car: str
    physics: int
    replay: str
    racer: int
    began: float
    ghost: bytes


_ALL_BUT_GHOST = [records.c.id, *(records.c[f.name] for f in fields(Record) if f.name != "ghost")]
_DATED: Select[Any] = select(*_ALL_BUT_GHOST, replays.c.created.label("set_at")).join_from(
    records, replays
)


def board_key(board_id: str, table_name: str) -> str:
    """A board as it is stored. Each upload has its own, whatever road it shares with others.

    Its author chooses the other cars, which can push a lap faster. Also, its entries are deleted
    with it, so they must not replace anyone's entries from another table.
    """
    return f"{board_id}@{table_name}" if table_name.startswith(UPLOAD_PREFIX) else board_id


def board_id_of(key: str) -> str:
    return key.partition("@")[0]


def is_personal_best(db: Connection, record: Record) -> bool:
    """A lap that was saved while its race was on counts again, to point at the whole replay."""
    entry = select(records.c.time, records.c.replay).where(_entry_of(record.board, record.player))
    best = db.execute(entry).first()
    if best is None or record.time < best.time:
        return True
    return bool(record.time == best.time and best.replay.startswith(f"{record.replay}-"))


def add_if_best(db: Connection, record: Record) -> None:
    """Replaces the player's entry if this lap is faster. A full board drops its slowest."""
    if not is_personal_best(db, record):
        return
    db.execute(delete(records).where(_entry_of(record.board, record.player)))
    db.execute(insert(records).values({k: without_nul(v) for k, v in asdict(record).items()}))
    board = select(records.c.id).where(records.c.board == record.board).order_by(*_FASTEST_FIRST)
    db.execute(delete(records).where(records.c.id.in_(board.offset(MAX_BOARD_ENTRIES))))


def set_in(db: Connection, replay: str) -> list[tuple[int, Row[Any]]]:
    """The entries that were set in a replay's race and still stand, each with its rank."""
    rows = db.execute(select(*_ALL_BUT_GHOST).where(records.c.replay == replay)).all()
    return [(_rank(db, row), row) for row in rows]


def ranked(db: Connection, board: str, count: int, player: str) -> list[tuple[int, Row[Any]]]:
    """The first `count` entries with their ranks, and the player's own if it is further down."""
    top = _DATED.where(records.c.board == board).order_by(*_FASTEST_FIRST).limit(count)
    rows = list(enumerate(db.execute(top), 1))
    own = db.execute(_DATED.where(_entry_of(board, player))).first()
    if own and all(row.id != own.id for _, row in rows):
        rows.append((_rank(db, own), own))
    return rows


def other_boards(db: Connection, board: str, table: str, route: str, car: str) -> list[str]:
    """The keys of the other boards for that car on that route, the latest to be used first."""
    same = and_(records.c.table_name == table, records.c.route == route, records.c.car == car)
    boards = select(records.c.board).where(same, records.c.board != board).group_by(records.c.board)
    return list(db.scalars(boards.order_by(func.max(records.c.id).desc()).limit(MOST_OTHER_BOARDS)))


def ghosts(db: Connection, board: str, player: str) -> tuple[Any, Any]:
    """The player's best, and the record: each None, or a row with a name and a ghost."""
    laps = select(records.c.name, records.c.ghost)
    record = laps.where(records.c.board == board).order_by(*_FASTEST_FIRST).limit(1)
    own = laps.where(_entry_of(board, player))
    return db.execute(own).first(), db.execute(record).first()


def list_all(db: Connection, table: str | None) -> Sequence[Row[Any]]:
    """The entries of every board, or only of one table's boards."""
    order = (records.c.table_name, records.c.route, records.c.car, records.c.board, *_FASTEST_FIRST)
    query = select(*_ALL_BUT_GHOST).order_by(*order)
    return db.execute(query.where(records.c.table_name == table) if table else query).all()


def bests_of(db: Connection, player: str, count: int) -> list[OwnBest]:
    """The newest first."""
    own = _DATED.where(records.c.player == player).order_by(records.c.id.desc()).limit(count)
    rows = db.execute(own).all()
    return [OwnBest(**row._asdict(), table=row.table_name, rank=_rank(db, row)) for row in rows]


def best_laps(db: Connection, table: str, route: str, players: Sequence[str]) -> dict[str, float]:
    """By player, in any car."""
    there = and_(records.c.table_name == table, records.c.route == route)
    bests = select(records.c.player, func.min(records.c.time)).where(
        there, records.c.player.in_(players)
    )
    return {row[0]: row[1] for row in db.execute(bests.group_by(records.c.player))}


def search(db: Connection, text: str, count: int) -> Sequence[Row[Any]]:
    """The newest entries whose name or table holds that text."""
    columns = (records.c.name, records.c.table_name)
    matches = or_(*(column.icontains(text, autoescape=True) for column in columns))
    query = select(*_ALL_BUT_GHOST).where(matches).order_by(records.c.id.desc()).limit(count)
    return db.execute(query).all()


def rename(db: Connection, entry: int, name: str) -> bool:
    """False if there is no entry with that id."""
    return db.execute(update(records).where(records.c.id == entry).values(name=name)).rowcount > 0


def remove(db: Connection, entry: int) -> bool:
    """False if there is no entry with that id."""
    return db.execute(delete(records).where(records.c.id == entry)).rowcount > 0


def without_nul(value: object) -> object:
    """PostgreSQL cannot store a NUL in text, and a table's author may have put one in a name."""
    return value.replace("\0", "\ufffd") if isinstance(value, str) else value


def _entry_of(board: str, player: str) -> ColumnElement[bool]:
    return and_(records.c.board == board, records.c.player == player)


def _rank(db: Connection, row: Row[Any]) -> int:
    tied = and_(records.c.time == row.time, records.c.id < row.id)
    ahead = select(func.count()).where(
        records.c.board == row.board, or_(records.c.time < row.time, tied)
    )
    return db.execute(ahead).scalar_one() + 1
