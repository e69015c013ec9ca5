"""The history of races, filled from the stored replays, and the tables for running a community."""

import json
import zlib
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"

_BEFORE_ZLIB_BYTES = 5  # of a replay in format 1


def upgrade() -> None:
    op.create_index("records_by_player", "records", ["player"])
    _fill_history(*_create_history())
    op.create_table(
        "bans",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(sa.String, "name"),
        sa.Column("device", sa.String),
        sa.Column("address", sa.String),
        *_required(sa.String, "reason"),
        *_required(sa.Double, "created"),
        sa.Column("until", sa.Double),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "admin_log",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(sa.Double, "at"),
        *_required(sa.String, "act", "detail"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "named_values",
        sa.Column("name", sa.String, primary_key=True),
        *_required(sa.String, "json"),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String, primary_key=True),
        *_required(sa.String, "owner"),
        *_required(sa.Double, "changed"),
        *_required(sa.String, "json"),
    )


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _create_history() -> tuple[sa.Table, sa.Table]:
    races = op.create_table(
        "races",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("replay", sa.String, nullable=False, unique=True),
        *_required(sa.String, "table_name", "route", "mode", "room", "room_name"),
        *_required(sa.Boolean, "private"),
        *_required(sa.Double, "finished_at"),
        *_required(sa.String, "standings"),
        sa.Column("webhook_due", sa.Double, index=True),
        *_required(sa.Integer, "webhook_tries"),
        sa.Index("races_by_age", "finished_at", "id"),
        sa.Index("races_by_table", "table_name", "finished_at", "id"),
        sa.Index("races_by_mode", "mode", "finished_at", "id"),
        sa.Index("races_by_room", "room", "finished_at", "id"),
        sqlite_autoincrement=True,
    )
    drivers = op.create_table(
        "drivers",
        sa.Column("replay", sa.String, primary_key=True),
        sa.Column("racer", sa.Integer, primary_key=True),
        sa.Column("player", sa.String),
        *_required(sa.String, "folded_name"),
        sa.Column("created", sa.Double, nullable=False, index=True),
        sa.Index("drivers_by_player", "player", "created"),
        sa.Index("drivers_by_name", "folded_name", "created"),
    )
    return races, drivers


def _fill_history(races: sa.Table, drivers: sa.Table) -> None:
    """A replay does not say whether its room was private, so each is taken to have been."""
    db = op.get_bind()
    finished = "SELECT id FROM replays WHERE results IS NOT NULL ORDER BY created"
    stored = sa.text("SELECT created, data, results FROM replays WHERE id = :id")
    record_holders = sa.text("SELECT racer, player FROM records WHERE replay = :id")
    for replay in db.scalars(sa.text(finished)).all():
        created, data, results = db.execute(stored, {"id": replay}).one()
        standings = json.loads(results)["standings"]
        players = {row.racer: row.player for row in db.execute(record_holders, {"id": replay})}
        race = {"replay": replay, "finished_at": created, "standings": json.dumps(standings)}
        unknown = {"room": "", "room_name": "", "private": True, "webhook_tries": 0}
        db.execute(races.insert(), race | unknown | _table_route_and_mode(bytes(data)))
        for each in (each for each in standings if each["seat"] is not None):
            who = {"player": players.get(each["racer"]), "folded_name": each["name"].casefold()}
            db.execute(
                drivers.insert(),
                who | {"replay": replay, "racer": each["racer"], "created": created},
            )


def _table_route_and_mode(replay: bytes) -> dict[str, str]:
    """Blank for a replay that is missing or damaged. Its result is kept all the same."""
    try:
        content = zlib.decompress(replay[_BEFORE_ZLIB_BYTES:])
        header = json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")])
        table, route = (header["setup"][key]["name"] for key in ("table", "route"))
        mode = header["about"]["mode"]
        return {"table_name": table, "route": route.replace("\0", "\ufffd"), "mode": mode}
    except (zlib.error, ValueError, LookupError):
        return {"table_name": "", "route": "", "mode": ""}
