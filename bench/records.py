"""Times the Medals and Records pages' requests, with every board full and the asker last on each.

Run with: python -m bench.records [DATABASE_URL]. That must be empty; the default is SQLite.
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random
from statistics import median

from sqlalchemy import Connection, insert, text

from turbo_server.assembly import build_node
from turbo_server.results.route_rankings import RankingWanted
from turbo_server.results.route_ratings import read_shipped
from turbo_server.settings import Settings
from turbo_server.store import schema
from turbo_server.store.records import MAX_BOARD_ENTRIES
from turbo_server.tables.catalogue import TableCatalogue

PEOPLE = 3000
ASKER = "asker"
_LAP = {"name": "Driver", "color": "#fff", "physics": 1, "racer": 0, "began": 0.0, "link": "race"}


def fill(db: Connection) -> None:
    chance = Random(1)
    db.execute(insert(schema.replays), {"id": "race", "created": 0.0, "size": 0, "data": b""})
    for key, rating in read_shipped().items():
        table, route, _ = key.split("/")
        for car, board in rating.current_boards(tyres=False).items():
            others = chance.sample(range(PEOPLE), MAX_BOARD_ENTRIES - 1)
            times = {f"{n:032}": chance.uniform(20, 40) for n in others} | {ASKER: 50.0}
            lap = _LAP | {"board": board, "table_name": table, "route": route, "car": car}
            lap |= {"replay": "race", "ghost": bytes(500)}
            rows = [
                lap | {"player": player, "time": lap_time} for player, lap_time in times.items()
            ]
            db.execute(insert(schema.records), rows)
    if db.dialect.name == "postgresql":  # as its own vacuuming soon would
        db.execute(text("ANALYZE"))


async def measure(settings: Settings) -> None:
    catalogue = TableCatalogue.shipped()
    node = build_node(settings, catalogue, time.monotonic)
    node.store.database.migrate()
    await node.store.write(fill)
    tables, desk = catalogue.listed.values(), catalogue.table("desk")
    requests: dict[str, Callable[[], Awaitable[object]]] = {
        "the medal grid": lambda: node.medals.grid(tables, ASKER),
        "all routes, for a newcomer": lambda: node.rankings.at_a_glance(tables, False, ""),
        "all routes": lambda: node.rankings.at_a_glance(tables, False, ASKER),
        "one route, in any car": lambda: node.rankings.ranking(
            desk, RankingWanted("main", None, False, 10), ASKER
        ),
    }
    for name, request in requests.items():
        seconds = []
        for _ in range(7):
            began = time.perf_counter()
            await request()
            seconds.append(time.perf_counter() - began)
        print(f"{name:28} {median(seconds) * 1000:6.1f} ms")
    node.store.database.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        url = sys.argv[1] if sys.argv[1:] else None
        asyncio.run(measure(Settings(data_dir=Path(folder), database_url=url)))
