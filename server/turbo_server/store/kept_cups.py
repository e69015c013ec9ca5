"""Each player's progress in each cup against bots, and their best finish in it."""

import secrets
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, tuple_, update

from turbo_protocol.cups import CupFinish
from turbo_server.store.schema import kept_cups

MOST_KEPT = 200_000

_MOST_DELETED_AT_ONCE = 2000
_COLUMNS = kept_cups.c


class CountedRace(BaseModel):
    """One race that counts toward a cup."""

    replay: str
    order: list[str]
    """Who finished where. It has the bots' names, and never the person's."""


class Progress(BaseModel):
    """What is stored as JSON."""

    format: Literal[1] = 1
    races: list[CountedRace] = []
    car: str | None = None


@dataclass(frozen=True)
class KeptCup:
    """By default, a cup that the player has never raced in."""

    latest: str = ""
    """The last race's replay id, or what a start over has put in its place."""
    progress: Progress = field(default_factory=Progress)
    trophy: CupFinish | None = None


def of_player(db: Connection, player: str) -> dict[str, KeptCup]:
    """By the cup's name."""
    return {
        row.cup: KeptCup(
            row.latest,
            Progress.model_validate_json(row.progress),
            CupFinish(place=row.best_place, points=row.best_points) if row.best_place else None,
        )
        for row in db.execute(select(kept_cups).where(_COLUMNS.player == player))
    }


def read(db: Connection, player: str, cup: str) -> KeptCup:
    return of_player(db, player).get(cup, KeptCup())


def write(db: Connection, player: str, cup: str, kept: KeptCup, owner: str, now: float) -> None:
    row = {
        "latest": kept.latest,
        "progress": kept.progress.model_dump_json(),
        "best_place": kept.trophy.place if kept.trophy else None,
        "best_points": kept.trophy.points if kept.trophy else None,
        "owner": owner,
        "changed": now,
    }
    if not db.execute(update(kept_cups).where(_row_of(player, cup)).values(row)).rowcount:
        db.execute(insert(kept_cups), row | {"player": player, "cup": cup})


def start_over(db: Connection, player: str, cup: str) -> None:
    """The trophy stays. A race that some room has under way will not count."""
    progress = Progress(car=read(db, player, cup).progress.car).model_dump_json()
    changes = {"latest": secrets.token_hex(8), "progress": progress}
    db.execute(update(kept_cups).where(_row_of(player, cup)).values(changes))


def delete_excess(db: Connection) -> bool:
    """The address that has most loses those that were raced longest ago. True if it deleted any."""
    by_owner = db.execute(select(func.count(), _COLUMNS.owner).group_by(_COLUMNS.owner)).all()
    excess = min(sum(count for count, _ in by_owner) - MOST_KEPT, _MOST_DELETED_AT_ONCE)
    if excess <= 0:
        return False
    keys = _COLUMNS.player, _COLUMNS.cup
    count, owner = max(by_owner)
    oldest = select(*keys).where(_COLUMNS.owner == owner).order_by(_COLUMNS.changed)
    chosen = oldest.limit(min(excess, max(count // 2, 1)))
    db.execute(delete(kept_cups).where(tuple_(*keys).in_(chosen)))
    return True


def _row_of(player: str, cup: str) -> ColumnElement[bool]:
    return (_COLUMNS.player == player) & (_COLUMNS.cup == cup)
