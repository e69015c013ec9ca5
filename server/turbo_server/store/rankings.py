"""Reads across boards: a player's own laps, the records, and people ranked by their best lap.

Each query reads only the boards that it is given, and a board holds `MAX_BOARD_ENTRIES` laps.
"""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import (
    Connection,
    Row,
    Select,
    String,
    Table,
    and_,
    bindparam,
    column,
    func,
    literal,
    or_,
    select,
    union_all,
    values,
)

from turbo_server.store.records import dated
from turbo_server.store.schema import LARGEST_ID, private_laps, records

_ON_BOARDS = records.c.board.in_(bindparam("boards", expanding=True))


def _own_laps_in(laps: Table) -> Select[Any]:
    wanted = (laps.c[name] for name in ("id", "board", "table_name", "route", "time"))
    return select(*wanted, literal(laps is records).label("public")).where(
        laps.c.player == bindparam("player"),
        # Joined to "" so that the index of players is used, and never that of a busy table.
        laps.c.table_name.concat("").in_(bindparam("tables", expanding=True)),
    )


_OWN_LAPS = union_all(_own_laps_in(records), _own_laps_in(private_laps))
_PEOPLE_AHEAD = select(func.count(records.c.player.distinct())).where(
    _ON_BOARDS,
    records.c.player != bindparam("player"),
    records.c.time <= bindparam("time"),
    or_(records.c.time < bindparam("time"), records.c.id < bindparam("id")),
)


def own_laps(db: Connection, player: str, tables: Sequence[str]) -> list[Row[Any]]:
    """Public and private, the fastest last. Of two that are equal, the public one is last."""
    laps = db.execute(_OWN_LAPS, {"player": player, "tables": tables})
    return sorted(laps, key=lambda lap: (-lap.time, lap.public))


def rank_of(db: Connection, boards: Sequence[str], player: str, lap: Row[Any]) -> int:
    """Among people, by the best lap of each. For a private lap, the place that it would take."""
    tie_break = lap.id if lap.public else LARGEST_ID
    asked = {"boards": boards, "player": player, "time": lap.time, "id": tie_break}
    ahead: int = db.execute(_PEOPLE_AHEAD, asked).scalar_one()
    return ahead + 1


def fastest_on_each(db: Connection, boards: Collection[str]) -> dict[str, Row[Any]]:
    """By board, with one look into the index for each."""
    if not boards:
        return {}
    asked = values(column("board", String), name="asked").data([(b,) for b in boards]).cte()
    laps = records.alias()
    first = select(laps.c.id).where(laps.c.board == asked.c.board).order_by(laps.c.time, laps.c.id)
    firsts = select(first.limit(1).scalar_subquery()).select_from(asked)
    wanted = (records.c[name] for name in ("id", "board", "player", "name", "car", "time"))
    return {row.board: row for row in db.execute(select(*wanted).where(records.c.id.in_(firsts)))}


def people_ranked(
    db: Connection, boards: Sequence[str], top: int, near: range, player: str
) -> tuple[int, list[tuple[int, Row[Any]]]]:
    """How many there are, and with their ranks: the first `top`, those `near`, and the player."""
    fastest_first = records.c.time, records.c.id
    nth = func.row_number().over(partition_by=records.c.player, order_by=fastest_first).label("nth")
    laps = select(records.c.id, records.c.player, records.c.time, nth).where(_ON_BOARDS).subquery()
    place = func.row_number().over(order_by=(laps.c.time, laps.c.id)).label("place")
    bests = select(laps.c.id, laps.c.player, place, func.count().over().label("people"))
    people = bests.where(laps.c.nth == 1).subquery()
    is_near = and_(people.c.place >= near.start, people.c.place < near.stop)
    shown = select(people).where(or_(people.c.place <= top, is_near, people.c.player == player))
    places = db.execute(shown.order_by(people.c.place), {"boards": boards}).all()
    rows = whole_laps(db, records, [each.id for each in places])
    # On PostgreSQL, a lap may be replaced between the two queries.
    ranked = [(each.place, rows[each.id]) for each in places if each.id in rows]
    return places[0].people if places else 0, ranked


def whole_laps(db: Connection, laps: Table, ids: Sequence[int]) -> dict[int, Row[Any]]:
    has_ghost = (func.length(laps.c.ghost) > 0).label("has_ghost")
    rows = db.execute(dated(laps).add_columns(has_ghost).where(laps.c.id.in_(ids)))
    return {row.id: row for row in rows}


def private_lap(db: Connection, lap_id: int) -> Row[Any] | None:
    return whole_laps(db, private_laps, [lap_id]).get(lap_id)
