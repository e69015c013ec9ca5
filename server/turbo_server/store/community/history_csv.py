"""The history as CSV, with a row for each car in each race."""

import csv
import json
from datetime import UTC, datetime
from io import StringIO

from sqlalchemy import Connection

from turbo_server.plain_text import spreadsheet_cell
from turbo_server.store.community import race_search
from turbo_server.store.community.race_search import RaceFilter

_OF_RACE = ("replay", "table", "route", "mode", "room", "room_name", "private")
_OF_CAR = ("place", "name", "car", "laps", "finish_time", "best_lap", "points")
# A stored result may lack these, and then has these values.
_ADDED = {"stand_in": 0.0, "penalty": 0.0, "assisted": False, "team": None}
_RACES_PER_PART = 25  # the tick shares the GIL with this work: 2 ms for races of eight

# Without a byte order mark, Excel garbles every accent.
HEADER = "\ufeff" + ",".join(("race", "finished_at", *_OF_RACE, *_OF_CAR, "bot", *_ADDED)) + "\r\n"


def next_part(
    db: Connection, wanted: RaceFilter, before: tuple[float, int] | None
) -> tuple[str, tuple[float, int] | None]:
    """Some rows, and the `before` for the rest. That is None at the end."""
    text, races = StringIO(), race_search.page(db, wanted, before, _RACES_PER_PART)
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for race in races:
        when = datetime.fromtimestamp(race.finished_at, UTC).isoformat(timespec="seconds")
        facts = race._asdict() | {"table": race.table_name}
        of_race = [race.id, when, *(spreadsheet_cell(facts[key]) for key in _OF_RACE)]
        for car in json.loads(race.standings):
            of_car = [*(car[key] for key in _OF_CAR), car["bot"]]
            of_car += (car.get(key, usual) for key, usual in _ADDED.items())
            writer.writerow([*of_race, *map(spreadsheet_cell, of_car)])
    return text.getvalue(), (races[-1].finished_at, races[-1].id) if races else None
