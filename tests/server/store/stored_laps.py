"""Puts best laps straight into the store, for tests that need no racing."""

import secrets

from sqlalchemy import insert

from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.store import schema

_LAP = {"color": "#fff", "physics": 1, "racer": 0, "began": 0.0, "ghost": b"ghost"}


def add_laps(db, place, times, public=True):
    """`place` has a board, table_name, route and car. `times` are by name, which is the device too.

    They are all from one private race, whose id is returned.
    """
    race = f"private{secrets.token_hex(8)}"
    db.execute(insert(schema.replays), {"id": race, "created": 1.7e9, "size": 1, "data": b"x"})
    rows = [
        {"player": player_of_device(name), "name": name, "time": time, "link": secrets.token_hex(8)}
        for name, time in times.items()
    ]
    laps = schema.records if public else schema.private_laps
    db.execute(insert(laps), [_LAP | place | row | {"replay": race} for row in rows])
    return race
