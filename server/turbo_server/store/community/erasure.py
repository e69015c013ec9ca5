"""Takes one player out of the boards, the history and the replays."""

import json

from sqlalchemy import Connection, delete, select, union, update

from turbo_server.store import listed_tables, replays
from turbo_server.store.schema import drivers, races, records

ERASED_NAME = "Erased"


def erase_player(db: Connection, player: str) -> tuple[int, int]:
    """Returns how many records and races they had.

    A replay holds everyone's names and driving, so each that they were in goes. The other drivers
    keep their results, records and ghosts.
    """
    in_tables = (
        select(t.c.replay, t.c.racer).where(t.c.player == player) for t in (drivers, records)
    )
    seats = db.execute(union(*in_tables)).all()
    for replay, racer in seats:
        replays.blank(db, replay)
        race = races.c.replay == replay
        if stored := db.scalar(select(races.c.standings).where(race)):
            standings = [
                each | {"name": ERASED_NAME} if each["racer"] == racer else each
                for each in json.loads(stored)
            ]
            db.execute(update(races).where(race).values(standings=json.dumps(standings)))
    listed_tables.withdraw(db, player)
    db.execute(delete(drivers).where(drivers.c.player == player))
    return db.execute(delete(records).where(records.c.player == player)).rowcount, len(seats)
