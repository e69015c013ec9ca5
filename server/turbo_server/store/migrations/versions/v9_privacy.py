"""Laps that only their driver sees, links that name nobody else, and what an erasure needs."""

import json
import re
import secrets
import zlib
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"

_BEFORE_ZLIB_BYTES = 5  # of a replay in format 1
_HEAT_CODE = re.compile(r"[A-Z]{8}R\dH\d\d")
_RACES_AT_ONCE = 1000


def upgrade() -> None:
    _create_private_laps()
    op.create_table(
        "erasures",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("player", sa.String, nullable=False),
        sqlite_autoincrement=True,
    )
    for table, column in (
        ("records", "link"),
        ("races", "owner"),
        ("bans", "player"),
        ("admin_log", "player"),
    ):
        op.add_column(table, sa.Column(column, sa.String))
    op.create_index("records_by_link", "records", ["link"])
    op.create_index("races_by_owner", "races", ["owner", "finished_at"])
    op.execute("UPDATE races SET owner = (SELECT owner FROM replays WHERE id = races.replay)")
    list_forgotten_drivers(op.get_bind())
    _mark_bots_and_heats()
    _link_records()


def _create_private_laps() -> None:
    words = ("board", "player", "name", "color", "table_name", "route", "car")
    op.create_table(
        "private_laps",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.String, nullable=False) for name in words),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("time", "began")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("physics", "racer")),
        sa.Column("replay", sa.String, sa.ForeignKey("replays.id"), nullable=False),
        sa.Column("ghost", sa.LargeBinary, nullable=False),
        sa.Column("link", sa.String),
        sa.UniqueConstraint("board", "player", name="one_private_best_each"),
        sa.Index("private_laps_by_time", "board", "time"),
        sa.Index("private_laps_by_replay", "replay"),
        sa.Index("private_laps_by_player", "player"),
        sqlite_autoincrement=True,
    )


def list_forgotten_drivers(db: sa.Connection) -> None:
    """An erasure finds replays by `drivers`, so each person in each replay needs a row there."""
    listed = sa.text("SELECT racer FROM drivers WHERE replay = :id")
    holders = sa.text("SELECT racer, player FROM records WHERE replay = :id")
    stored = sa.text("SELECT created, data FROM replays WHERE id = :id")
    add = sa.text(
        "INSERT INTO drivers (replay, racer, player, folded_name, created) "
        "VALUES (:replay, :racer, :player, :name, :created)"
    )
    with_no_room = "SELECT id FROM replays EXCEPT SELECT replay FROM races WHERE room != ''"
    for replay in db.scalars(sa.text(with_no_room)).all():
        created, data = db.execute(stored, {"id": replay}).one()
        known = set(db.scalars(listed, {"id": replay}))
        players = {row.racer: row.player for row in db.execute(holders, {"id": replay})}
        for racer, name in _people_in(bytes(data)).items():
            if racer not in known:
                who = {"racer": racer, "player": players.get(racer), "name": name.casefold()}
                db.execute(add, who | {"replay": replay, "created": created})


def _people_in(replay: bytes) -> dict[int, str]:
    """By grid row. A replay that is missing or damaged names nobody."""
    try:
        content = zlib.decompress(replay[_BEFORE_ZLIB_BYTES:])
        setup = json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")])["setup"]
        return {row: setup["names"][row] for row in setup["humans"]}
    except (zlib.error, ValueError, LookupError):
        return {}


def _mark_bots_and_heats() -> None:
    """A result with no seat may be that of a person who had left. A heat's room is private."""
    db, after = op.get_bind(), 0
    some = sa.text(
        "SELECT id, replay, room, private, standings FROM races WHERE id > :after "
        f"ORDER BY id LIMIT {_RACES_AT_ONCE}"
    )
    their_drivers = sa.text(
        "SELECT races.id, racer FROM races JOIN drivers ON drivers.replay = races.replay "
        "WHERE races.id > :after AND races.id <= :last"
    )
    change = sa.text("UPDATE races SET standings = :standings, private = :private WHERE id = :id")
    while races := db.execute(some, {"after": after}).all():
        span = {"after": after, "last": races[-1].id}
        people = {(row.id, row.racer) for row in db.execute(their_drivers, span)}
        db.execute(change, [_marked(race, people) for race in races])
        after = races[-1].id


def _marked(race: Any, people: set[tuple[int, int]]) -> dict[str, object]:
    standings = json.loads(race.standings)
    for each in standings:
        is_person = each["seat"] is not None or (race.id, each["racer"]) in people
        each["bot"] = not (is_person or each.get("stand_in"))
    private = bool(race.private or _HEAT_CODE.fullmatch(race.room))
    return {"id": race.id, "standings": json.dumps(standings), "private": private}


def _link_records() -> None:
    """Only a race that is known to have been public keeps its own id on the board.

    The id of one that is known to have been private has been on a board, where anyone may have
    copied it. So that id becomes the link that names nobody else, and the race gets another.
    """
    db = op.get_bind()
    op.execute(
        "UPDATE records SET link = replay "
        "WHERE replay IN (SELECT replay FROM races WHERE NOT private)"
    )
    change = sa.text("UPDATE records SET link = :link WHERE id = :id")
    known_private = (
        "SELECT replay, min(id) FROM records GROUP BY replay "
        "HAVING replay IN (SELECT replay FROM races WHERE private AND room != '')"
    )
    for shown_to_all, entry in db.execute(sa.text(known_private)).all():
        _give_new_id(shown_to_all)
        db.execute(change, {"id": entry, "link": shown_to_all})
    for entry in db.scalars(sa.text("SELECT id FROM records WHERE link IS NULL")).all():
        db.execute(change, {"id": entry, "link": f"lap{secrets.token_hex(12)}"})


def _give_new_id(replay: str) -> None:
    db, ids = op.get_bind(), {"old": replay, "new": secrets.token_hex(11)}
    room = db.scalar(sa.text("SELECT room FROM races WHERE replay = :old"), ids)
    rest = "created, size, data, results, owner"
    for statement in (
        f"INSERT INTO replays (id, {rest}) SELECT :new, {rest} FROM replays WHERE id = :old",
        *(
            f"UPDATE {table} SET replay = :new WHERE replay = :old"
            for table in ("records", "races", "drivers")
        ),
        "DELETE FROM replays WHERE id = :old",
        "UPDATE tournaments SET json = replace(json, :old, :new) WHERE id = :tournament",
    ):
        db.execute(sa.text(statement), ids | {"tournament": room[:8]})
