"""The boards: each player's best lap in one car on one route."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, and_, delete, func, insert, or_, select

from turbo_server.store.schema import records

MOST_ON_A_BOARD = 1000
_ORDER = (records.c.time, records.c.id)


@dataclass(frozen=True, kw_only=True)
class Record:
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


_LISTED = [records.c.id, *(records.c[f.name] for f in fields(Record) if f.name != "ghost")]


def is_best(db: Connection, record: Record) -> bool:
    held = db.scalar(select(records.c.time).where(_of(record.board, record.player)))
    return held is None or record.time < held


def enter(db: Connection, record: Record) -> None:
    if not is_best(db, record):
        return
    db.execute(delete(records).where(_of(record.board, record.player)))
    db.execute(insert(records).values(asdict(record)))
    board = select(records.c.id).where(records.c.board == record.board).order_by(*_ORDER)
    db.execute(delete(records).where(records.c.id.in_(board.offset(MOST_ON_A_BOARD))))


def set_in(db: Connection, replay: str) -> list[tuple[int, Row[Any]]]:
    """The entries that a replay holds, with their ranks."""
    rows = db.execute(select(*_LISTED).where(records.c.replay == replay)).all()
    return [(_rank(db, row), row) for row in rows]


def ranked(db: Connection, board: str, count: int, player: str) -> list[tuple[int, Row[Any]]]:
    """The first `count`, and the player's own if it is further down."""
    top = select(*_LISTED).where(records.c.board == board).order_by(*_ORDER).limit(count)
    rows = list(enumerate(db.execute(top), 1))
    own = db.execute(select(*_LISTED).where(_of(board, player))).first()
    if own and all(row.id != own.id for _, row in rows):
        rows.append((_rank(db, own), own))
    return rows


def ghosts(db: Connection, board: str, player: str) -> tuple[Any, Any]:
    """The player's best, and the record: each None, or a row with a name and a ghost."""
    laps = select(records.c.name, records.c.ghost)
    record = laps.where(records.c.board == board).order_by(*_ORDER).limit(1)
    return db.execute(laps.where(_of(board, player))).first(), db.execute(record).first()


def listed(db: Connection, table: str | None) -> Sequence[Row[Any]]:
    order = (records.c.table_name, records.c.route, records.c.car, records.c.board, *_ORDER)
    query = select(*_LISTED).order_by(*order)
    return db.execute(query.where(records.c.table_name == table) if table else query).all()


def remove(db: Connection, entry: int) -> bool:
    return db.execute(delete(records).where(records.c.id == entry)).rowcount > 0


def _of(board: str, player: str) -> ColumnElement[bool]:
    return and_(records.c.board == board, records.c.player == player)


def _rank(db: Connection, row: Row[Any]) -> int:
    tied = and_(records.c.time == row.time, records.c.id < row.id)
    ahead = select(func.count()).where(
        records.c.board == row.board, or_(records.c.time < row.time, tied)
    )
    return db.execute(ahead).scalar_one() + 1
