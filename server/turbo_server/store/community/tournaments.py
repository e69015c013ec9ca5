"""Tournaments, each as one JSON value."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select, update

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import say, untranslated
from turbo_server.shares.owners import NOBODY
from turbo_server.store.schema import tournaments

MOST_TOURNAMENTS = 2000
MOST_PER_OWNER = 20
MOST_RACING_PER_OWNER = 2  # each may have 16 rooms open
KEPT_SECONDS = 90 * 24 * 3600


def add(db: Connection, tournament_id: str, owner: str, now: float, json: str) -> None:
    owners = db.scalars(select(tournaments.c.owner)).all()
    if len(owners) >= MOST_TOURNAMENTS:
        raise Refusal(
            "busy",
            untranslated(f"this server keeps {MOST_TOURNAMENTS} tournaments, and has no more room"),
        )
    if owner != NOBODY and owners.count(owner) >= MOST_PER_OWNER:
        raise Refusal("too_fast", say("own_tournaments", count=MOST_PER_OWNER))
    db.execute(
        insert(tournaments), {"id": tournament_id, "owner": owner, "changed": now, "json": json}
    )


def require_share_to_start(db: Connection, tournament_id: str) -> None:
    owner = db.scalar(select(tournaments.c.owner).where(tournaments.c.id == tournament_id))
    racing = tournaments.c.json.contains('"phase":"racing"')
    others = db.scalars(select(tournaments.c.id).where(tournaments.c.owner == owner, racing)).all()
    if owner != NOBODY and len(others) >= MOST_RACING_PER_OWNER:
        ids = ", ".join(others)
        raise Refusal("too_fast", say("running_tournaments", codes=ids))


def read(db: Connection, tournament_id: str) -> str | None:
    json: str | None = db.scalar(
        select(tournaments.c.json).where(tournaments.c.id == tournament_id)
    )
    return json


def write(db: Connection, tournament_id: str, now: float, json: str) -> None:
    db.execute(
        update(tournaments).where(tournaments.c.id == tournament_id).values(changed=now, json=json)
    )


def ids_with_player(db: Connection, player: str) -> Sequence[str]:
    entered = tournaments.c.json.contains(f'"player":"{player}"', autoescape=True)
    return db.scalars(select(tournaments.c.id).where(entered)).all()


def remove(db: Connection, tournament_id: str) -> bool:
    return db.execute(delete(tournaments).where(tournaments.c.id == tournament_id)).rowcount > 0


def delete_old(db: Connection, now: float) -> None:
    db.execute(delete(tournaments).where(tournaments.c.changed < now - KEPT_SECONDS))
