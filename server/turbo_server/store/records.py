"""Each player's best lap in one car on one route: on a public board, or for themselves alone."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    Table,
    and_,
    delete,
    func,
    insert,
    literal,
    or_,
    select,
    tuple_,
    update,
)

from turbo_protocol.history import OwnBest
from turbo_protocol.options import UPLOAD_PREFIX
from turbo_protocol.outbound import NewRecord
from turbo_server.store.schema import HAS_FILE, challenges, private_laps, records, replays

MAX_BOARD_ENTRIES = 1000
MOST_PRIVATE_LAPS = 10_000  # for one board
MOST_OTHER_BOARDS = 8

_BOTH = (records, private_laps)
_FASTEST_FIRST = (records.c.time, records.c.id)


@dataclass(frozen=True, kw_only=True)
class Record:
    """One best lap. `replay`, `racer` and `began` say where it is in a stored replay."""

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
    link: str
    """The id on a board: `replay` if the race was public, and otherwise one of its own."""
    public: bool = True
    """Whether it may go on the board."""


_STORED = [field.name for field in fields(Record) if field.name != "public"]


def _all_but_ghost(laps: Table) -> Select[Any]:
    return select(laps.c.id, *(laps.c[name] for name in _STORED if name != "ghost"))


def dated(laps: Table) -> Select[Any]:
    extras = replays.c.created.label("set_at"), HAS_FILE.label("has_replay")
    is_public = literal(laps is records).label("public")
    return _all_but_ghost(laps).add_columns(*extras, is_public).join_from(laps, replays)


_DATED = {laps: dated(laps) for laps in _BOTH}


def board_key(board_id: str, table_name: str) -> str:
    """A board as it is stored. Each upload has its own, whatever road it shares with others.

    Its author chooses the other cars, which can push a lap faster. Also, its entries are deleted
    with it, so they must not replace anyone's entries from another table.
    """
    return f"{board_id}@{table_name}" if table_name.startswith(UPLOAD_PREFIX) else board_id


def board_id_of(key: str) -> str:
    return key.partition("@")[0]


def is_personal_best(db: Connection, record: Record) -> bool:
    return _home_of(db, record) is not None


def add_if_best(db: Connection, record: Record) -> None:
    """Replaces the player's entry if this lap is faster. A full board's slowest turns private."""
    if (laps := _home_of(db, record)) is None:
        return
    row = asdict(record)
    same_lap = _entry_of(laps, record.board, record.player), laps.c.time == record.time
    # The same lap keeps its id and its link, which may have been shared.
    same = db.execute(select(laps.c.id, laps.c.link).where(*same_lap)).first()
    if same and record.link != record.replay:
        row["link"] = same.link or record.link
    for each in {laps, private_laps}:
        outdone = each.c.time >= record.time
        db.execute(delete(each).where(_entry_of(each, record.board, record.player), outdone))
    values = {key: without_nul(row[key]) for key in _STORED}
    db.execute(insert(laps).values(values | ({"id": same.id} if same else {})))
    if laps is private_laps or _make_surplus_private(db, record.board):
        surplus = _slower_than_first(MOST_PRIVATE_LAPS, private_laps, record.board)
        db.execute(delete(private_laps).where(surplus))


def publish(db: Connection, player: str, is_blocked: Callable[[str], bool], name: str = "") -> None:
    """Moves each of the player's private bests to its board, if it fits and its name is allowed.

    `name` takes the place of the names that they were driven under.
    """
    for row in db.execute(select(private_laps).where(private_laps.c.player == player)).all():
        lap = replace(Record(**{key: getattr(row, key) for key in _STORED}), name=name or row.name)
        if _rank(db, row, is_public=False) <= MAX_BOARD_ENTRIES and not is_blocked(lap.name):
            add_if_best(db, lap)


def set_in(db: Connection, replay: str) -> list[NewRecord]:
    """The bests that were set in a replay's race and still stand."""
    rows = [r for laps in _BOTH for r in db.execute(_DATED[laps].where(laps.c.replay == replay))]
    return [
        NewRecord(racer=r.racer, time=r.time, rank=_rank(db, r, r.public), public=r.public)
        for r in rows
    ]


def ranked(db: Connection, board: str, count: int, player: str) -> list[tuple[int, Row[Any]]]:
    """The first `count` entries with their ranks, and the player's own if it is further down."""
    top = _DATED[records].where(records.c.board == board).order_by(*_FASTEST_FIRST).limit(count)
    rows = list(enumerate(db.execute(top), 1))
    own = db.execute(_DATED[records].where(_entry_of(records, board, player))).first()
    if own and all(row.id != own.id for _, row in rows):
        rows.append((_rank(db, own, is_public=True), own))
    return rows


def private_best(db: Connection, board: str, player: str) -> OwnBest | None:
    row = db.execute(_DATED[private_laps].where(_entry_of(private_laps, board, player))).first()
    return _own_best(db, row) if row else None


def behind_link(db: Connection, link: str) -> Row[Any] | None:
    """The entry whose race is private, and is shown to strangers under that id."""
    which = records.c.link == link, records.c.replay != link
    return db.execute(_all_but_ghost(records).where(*which)).first()


def other_boards(db: Connection, board: str, table: str, route: str, car: str) -> list[str]:
    """The keys of the other boards for that car on that route, the latest to be used first."""
    same = and_(records.c.table_name == table, records.c.route == route, records.c.car == car)
    boards = select(records.c.board).where(same, records.c.board != board).group_by(records.c.board)
    return list(db.scalars(boards.order_by(func.max(records.c.id).desc()).limit(MOST_OTHER_BOARDS)))


def ghosts(db: Connection, board: str, player: str) -> tuple[Any, Any]:
    """The player's best, and the record: each None, or a row with a name and a ghost."""

    def fastest(laps: Table, which: ColumnElement[bool]) -> Row[Any, Any] | None:
        found = select(laps.c.name, laps.c.ghost).where(which).order_by(laps.c.time, laps.c.id)
        row = db.execute(found.limit(1)).first()
        return row if row and row.ghost else None

    private, public = (fastest(each, _entry_of(each, board, player)) for each in _BOTH[::-1])
    return private or public, fastest(records, records.c.board == board)


def best_time(db: Connection, board: str, player: str) -> float | None:
    """Public or private, and whether or not its ghost has been cleared away."""
    times = (db.scalar(select(laps.c.time).where(_entry_of(laps, board, player))) for laps in _BOTH)
    return min((time for time in times if time is not None), default=None)


def list_all(db: Connection, table: str | None) -> Sequence[Row[Any]]:
    """The entries of every board, or only of one table's boards."""
    order = (records.c.table_name, records.c.route, records.c.car, records.c.board, *_FASTEST_FIRST)
    query = _all_but_ghost(records).order_by(*order)
    return db.execute(query.where(records.c.table_name == table) if table else query).all()


def bests_of(db: Connection, player: str, count: int) -> list[OwnBest]:
    """One for each board, the newest first."""
    by_board: dict[str, Row[Any]] = {}
    for laps in _BOTH:  # a private best is kept only while it beats the public one
        own = _DATED[laps].where(laps.c.player == player).order_by(laps.c.id.desc()).limit(count)
        by_board |= {row.board: row for row in db.execute(own)}
    newest = sorted(by_board.values(), key=lambda row: -row.set_at)[:count]
    return [_own_best(db, row) for row in newest]


def best_laps(db: Connection, table: str, route: str, players: Sequence[str]) -> dict[str, float]:
    """By player, in any car."""
    found: list[Row[Any, Any]] = []
    for laps in _BOTH:
        there = laps.c.table_name == table, laps.c.route == route, laps.c.player.in_(players)
        found += db.execute(select(laps.c.player, laps.c.time).where(*there)).all()
    return {row.player: row.time for row in sorted(found, key=lambda row: -row.time)}


def search(db: Connection, text: str, count: int) -> Sequence[Row[Any]]:
    """The newest entries whose name or table holds that text."""
    columns = (records.c.name, records.c.table_name)
    matches = or_(*(column.icontains(text, autoescape=True) for column in columns))
    query = _all_but_ghost(records).where(matches).order_by(records.c.id.desc()).limit(count)
    return db.execute(query).all()


def rename(db: Connection, entry: int, name: str) -> bool:
    """With its driver's challenges on that board. False if there is no entry with that id."""
    db.execute(update(challenges).where(_challenges_beside(entry)).values(name=name))
    return db.execute(update(records).where(records.c.id == entry).values(name=name)).rowcount > 0


def remove(db: Connection, entry: int) -> bool:
    """With its driver's challenges on that board. False if there is no entry with that id."""
    db.execute(delete(challenges).where(_challenges_beside(entry)))
    return db.execute(delete(records).where(records.c.id == entry)).rowcount > 0


def without_nul(value: object) -> object:
    """PostgreSQL cannot store a NUL in text, and a table's author may have put one in a name."""
    return value.replace("\0", "\ufffd") if isinstance(value, str) else value


def _home_of(db: Connection, record: Record) -> Table | None:
    """Where the lap belongs. None if the player has one as fast that is seen as widely."""
    for laps in (records,) if record.public else _BOTH:
        entry = _entry_of(laps, record.board, record.player)
        best = db.execute(select(laps.c.time, laps.c.replay).where(entry)).first()
        if best and best.time <= record.time:
            # A lap that was saved while its race was on counts again, to point at the whole replay.
            is_same = best.time == record.time and best.replay.startswith(f"{record.replay}-")
            return laps if is_same else None
    return records if record.public else private_laps


def _slower_than_first(count: int, laps: Table, board: str) -> ColumnElement[bool]:
    in_order = select(laps.c.id).where(laps.c.board == board).order_by(laps.c.time, laps.c.id)
    return laps.c.id.in_(in_order.offset(count))


def _make_surplus_private(db: Connection, board: str) -> bool:
    """A lap that is too slow for its board still has a medal and a ghost. True if there was one."""
    surplus = delete(records).where(_slower_than_first(MAX_BOARD_ENTRIES, records, board))
    dropped = db.execute(surplus.returning(*(records.c[key] for key in _STORED))).all()
    for lap in dropped:
        faster = select(private_laps.c.id).where(_entry_of(private_laps, board, lap.player))
        if db.scalar(faster) is None:
            db.execute(insert(private_laps), lap._asdict())
    return bool(dropped)


def _entry_of(laps: Table, board: str, player: str) -> ColumnElement[bool]:
    return and_(laps.c.board == board, laps.c.player == player)


def _challenges_beside(entry: int) -> ColumnElement[bool]:
    holder = select(records.c.player, records.c.board).where(records.c.id == entry)
    return tuple_(challenges.c.player, challenges.c.board).in_(holder)


def _own_best(db: Connection, row: Row[Any]) -> OwnBest:
    stored: dict[str, Any] = row._asdict() | {"board": board_id_of(row.board)}
    return OwnBest(**stored, table=row.table_name, rank=_rank(db, row, row.public))


def _rank(db: Connection, row: Row[Any], is_public: bool) -> int:
    """For a private lap, the place that it would take."""
    tied = [records.c.time == row.time, *([records.c.id < row.id] if is_public else [])]
    ahead = select(func.count()).where(
        records.c.board == row.board, or_(records.c.time < row.time, and_(*tied))
    )
    return db.execute(ahead).scalar_one() + 1
