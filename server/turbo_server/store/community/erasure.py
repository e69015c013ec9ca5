"""Takes one player out of all that the store holds, and out of races that have yet to reach it."""

import json
from collections.abc import Callable, Collection

from sqlalchemy import Connection, delete, insert, select, union, update

from racing_core.replay.replay import with_names
from turbo_protocol.outbound import ERASED_NAME
from turbo_server.store import replays
from turbo_server.store.error import StoreError
from turbo_server.store.saved_tables import authors
from turbo_server.store.schema import (
    admin_log,
    bans,
    challenges,
    daily_drives,
    drivers,
    erasures,
    kept_cups,
    private_laps,
    races,
    records,
)

MOST_REMEMBERED = 10_000

_UNNAMED_LINE = {"detail": "someone who has been erased", "player": None}


def newest(db: Connection) -> list[tuple[int, str]]:
    """The number and player id of each erasure that is remembered, the oldest first."""
    return [(row.id, row.player) for row in db.execute(select(erasures).order_by(erasures.c.id))]


def erase_player(
    db: Connection, player: str, other_names: Collection[str], player_of: Callable[[str], str]
) -> tuple[int, int]:
    """Returns how many best laps and races they had. `player_of` takes a hashed device.

    A replay holds everyone's names and driving, so each that they were in goes. The other drivers
    keep their results, records and ghosts.
    """
    names = {name.casefold() for name in other_names} | _erase_bans(db, player, player_of)
    names.update(db.scalars(select(drivers.c.folded_name).where(drivers.c.player == player)))
    seats = union(
        *(
            select(each.c.replay, each.c.racer).where(each.c.player == player)
            for each in (drivers, records, private_laps)
        )
    )
    raced = set()
    for replay, racer in db.execute(seats).all():
        replays.blank(db, replay)
        if _unname_in_history(db, replay, racer):
            raced.add(replay)
    laps = 0
    for each in (records, private_laps):
        gone = db.scalars(delete(each).where(each.c.player == player).returning(each.c.name)).all()
        laps += len(gone)
        names.update(name.casefold() for name in gone)
    for each in (drivers, challenges, kept_cups, daily_drives):
        db.execute(delete(each).where(each.c.player == player))
    authors.erase(db, player)
    db.execute(update(admin_log).where(admin_log.c.player == player).values(_UNNAMED_LINE))
    _erase_where_no_id_is_known(db, names)
    number = db.execute(insert(erasures).returning(erasures.c.id), {"player": player}).scalar_one()
    db.execute(delete(erasures).where(erasures.c.id <= number - MOST_REMEMBERED))
    return laps, len(raced)


def erased_since(db: Connection, number: int) -> set[str]:
    """The players of the erasures after that one."""
    return set(db.scalars(select(erasures.c.player).where(erasures.c.id > number)))


def rewrite_sqlite_file(db: Connection) -> None:
    """SQLite leaves deleted text in its file and its -wal until the space is used again."""
    db.exec_driver_sql("VACUUM")
    if db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
        raise StoreError("its -wal file is being read, and could not be emptied")


def _unname_in_history(db: Connection, replay: str, racer: int) -> bool:
    race = races.c.replay == replay
    if stored := db.scalar(select(races.c.standings).where(race)):
        standings = [
            each | {"name": ERASED_NAME} if each["racer"] == racer else each
            for each in json.loads(stored)
        ]
        db.execute(update(races).where(race).values(standings=json.dumps(standings)))
    return bool(stored)


def _erase_bans(db: Connection, player: str, player_of: Callable[[str], str]) -> set[str]:
    """They stay in force, with no name or reason. Returns the names that they had, folded."""
    own = [
        ban
        for ban in db.execute(select(bans))
        if ban.player == player or (ban.device and player_of(ban.device) == player)
    ]
    _unname_bans(db, [ban.id for ban in own])
    return {ban.name.casefold() for ban in own if ban.name}


def _unname_bans(db: Connection, ids: list[int]) -> None:
    db.execute(update(bans).where(bans.c.id.in_(ids)).values(name=ERASED_NAME, reason=""))


def _erase_where_no_id_is_known(db: Connection, names: set[str]) -> None:
    """Old rows have only a name. It may be a namesake's, so nothing but the name is taken."""
    with_a_room = select(races.c.id).where(races.c.replay == drivers.c.replay, races.c.room != "")
    unknown = drivers.c.player.is_(None), drivers.c.folded_name.in_(names), ~with_a_room.exists()
    for replay, racer in db.execute(
        select(drivers.c.replay, drivers.c.racer).where(*unknown)
    ).all():
        _unname_in_history(db, replay, racer)
        if file := replays.fetch(db, replay):
            results = replays.results_of(db, replay)
            renamed = with_names(file, {racer: ERASED_NAME})
            replays.rewrite(db, replay, renamed, results and results.with_erased([racer]))
    db.execute(delete(drivers).where(*unknown))

    by_address = db.execute(select(bans).where(bans.c.player.is_(None), bans.c.device.is_(None)))
    _unname_bans(db, [ban.id for ban in by_address if ban.name.casefold() in names])

    about_people = admin_log.c.act.in_(("remove", "ban")), admin_log.c.player.is_(None)
    openings = tuple(name + rest for name in names for rest in (" from room ", " ("))
    lines = [
        line.id
        for line in db.execute(select(admin_log).where(*about_people))
        if line.detail.casefold() in names or line.detail.casefold().startswith(openings)
    ]
    db.execute(update(admin_log).where(admin_log.c.id.in_(lines)).values(_UNNAMED_LINE))
