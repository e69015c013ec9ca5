"""Every finished race, and who drove in it."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    delete,
    exists,
    func,
    insert,
    select,
    true,
)

from turbo_protocol.history import OwnRace, PastRace
from turbo_protocol.outbound import Result
from turbo_server.store.records import without_nul
from turbo_server.store.schema import HAS_FILE, drivers, races, replays

MOST_RACES = 500_000

_SHARES = 10
_MOST_DELETED_AT_ONCE = 2000


@dataclass(frozen=True)
class NewRace:
    """A row of `races`, without what its replay already says."""

    table_name: str
    route: str
    mode: str
    room: str
    room_name: str
    private: bool
    owner: str


@dataclass(frozen=True)
class Driver:
    """Who had one seat of a race."""

    racer: int
    player: str | None
    name: str


def add_race(
    db: Connection, replay: str, finished_at: float, race: NewRace, standings: Sequence[Result]
) -> None:
    row = {key: without_nul(value) for key, value in asdict(race).items()}
    row["standings"] = json.dumps([vars(result) for result in standings])
    db.execute(
        insert(races), row | {"replay": replay, "finished_at": finished_at, "webhook_tries": 0}
    )


def add_drivers(db: Connection, replay: str, created: float, seated: Sequence[Driver]) -> None:
    for driver in seated:
        who = {
            "racer": driver.racer,
            "player": driver.player,
            "folded_name": driver.name.casefold(),
        }
        db.execute(insert(drivers), who | {"replay": replay, "created": created})


def has_race(db: Connection, replay: str) -> bool:
    return db.scalar(select(races.c.id).where(races.c.replay == replay)) is not None


def players_of(db: Connection, replay: str) -> list[str]:
    """One for each of its drivers whose id is known."""
    known = drivers.c.replay == replay, drivers.c.player.is_not(None)
    return list(db.scalars(select(drivers.c.player).where(*known)))


def find(db: Connection, replay: str) -> PastRace | None:
    row = db.execute(select(races).where(races.c.replay == replay)).first()
    return past_race(row) if row else None


def races_of(db: Connection, player: str, count: int) -> list[OwnRace]:
    """Their latest `count` time trials and as many other races, so that neither hides the other."""
    has_replay = exists().where(replays.c.id == races.c.replay, HAS_FILE).label("has_replay")
    own = select(races, drivers.c.racer, has_replay).join(
        drivers, drivers.c.replay == races.c.replay
    )
    newest = own.where(drivers.c.player == player).order_by(drivers.c.created.desc()).limit(count)
    is_trial = races.c.mode == "time_trial"
    rows = [row for kind in (is_trial, ~is_trial) for row in db.execute(newest.where(kind))]
    return [
        OwnRace(race=past_race(row), racer=row.racer, has_replay=row.has_replay)
        for row in sorted(rows, key=lambda row: (-row.finished_at, -row.id))
    ]


def delete_old(db: Connection, before: float) -> bool:
    """Deletes some of the races that are too old or too many. True if there may be more."""
    if _delete_oldest(db, races.c.finished_at <= before, _MOST_DELETED_AT_ONCE):
        return True
    by_owner = db.execute(select(func.count(), races.c.owner).group_by(races.c.owner)).all()
    excess = min(sum(count for count, _ in by_owner) - MOST_RACES, _MOST_DELETED_AT_ONCE)
    if excess <= 0:
        return False
    count, owner = max(by_owner, key=lambda row: row[0] if row.owner else 0)
    if owner and (over_share := count - MOST_RACES // _SHARES) > 0:
        return _delete_oldest(db, races.c.owner == owner, min(excess, over_share))
    return _delete_oldest(db, true(), excess)


def forget_drivers(db: Connection, ids: Sequence[str]) -> None:
    """Deletes the drivers of races that are in neither the replays nor the history."""
    in_history = exists().where(races.c.replay == drivers.c.replay)
    in_replays = exists().where(replays.c.id == drivers.c.replay)
    db.execute(delete(drivers).where(drivers.c.replay.in_(ids), ~in_history, ~in_replays))


def _delete_oldest(db: Connection, which: ColumnElement[bool], most: int) -> bool:
    oldest = select(races.c.replay).where(which).order_by(races.c.finished_at).limit(most)
    if ids := db.scalars(oldest).all():
        db.execute(delete(races).where(races.c.replay.in_(ids)))
        forget_drivers(db, ids)
    return bool(ids)


def past_race(row: Row[Any]) -> PastRace:
    facts = {key: getattr(row, key) for key in PastRace.model_fields if key != "table"}
    standings = [Result(**each) for each in json.loads(row.standings)]
    return PastRace.model_validate(facts | {"table": row.table_name, "standings": standings})
