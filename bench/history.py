"""Times pages of a history of 100,000 races, and exports it all beside ten races.

Run with: python -m bench.history. It needs Linux.
"""

import asyncio
import json
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import httpx
from sqlalchemy import insert

from bench.pinned_server import PinnedServer, turbo_server
from racing_core.tables import shipped_tables
from turbo_protocol.outbound import Result
from turbo_server.process_tuning import run_fast
from turbo_server.store import schema
from turbo_server.store.database import Database

RACES = 100_000
PAGES: dict[str, dict[str, str | int]] = {
    "the newest": {},
    "far back": {"before": 500},
    "one table": {"table": "desk"},
    "one driver": {"name": "driver 7"},
    "one room": {"room": "ROOM7"},
    "no match": {"table": "desk", "mode": "duel"},
}


def fill(folder: Path) -> None:
    """Races of eight, among 200 drivers."""
    database, chance, now = Database.in_folder(folder), Random(1), time.time()
    database.migrate()
    tables = list(shipped_tables())
    car = Result(
        name="",
        car="scout",
        art="coupe",
        color="#e5484d",
        seat=0,
        racer=0,
        place=1,
        laps=3,
        finish_time=61.234567,
        best_lap=20.123456,
        points=None,
    )
    with database.writing() as db:
        for first in range(0, RACES, 1000):
            races, drivers = [], []
            for number in range(first, first + 1000):
                replay, when = f"replay{number:016}", now - 60 * (RACES - number)
                names = [f"driver {n}" for n in chance.sample(range(200), 8)]
                standings = [
                    vars(car) | {"name": name, "racer": n, "place": n + 1}
                    for n, name in enumerate(names)
                ]
                where = {
                    "table_name": chance.choice(tables),
                    "route": "main",
                    "room": f"ROOM{number % 999}",
                    "room_name": "",
                }
                how = {
                    "mode": "race",
                    "private": False,
                    "webhook_tries": 0,
                    "standings": json.dumps(standings),
                }
                races.append({"replay": replay, "finished_at": when} | where | how)
                drivers += [
                    {
                        "replay": replay,
                        "racer": n,
                        "player": name,
                        "folded_name": name,
                        "created": when,
                    }
                    for n, name in enumerate(names)
                ]
            db.execute(insert(schema.races), races)
            db.execute(insert(schema.drivers), drivers)
    database.close()


async def time_pages(http: httpx.AsyncClient) -> None:
    for what, query in PAGES.items():
        answers = [await http.get("races", params=query) for _ in range(9)]
        times = [1000 * answer.raise_for_status().elapsed.total_seconds() for answer in answers]
        print(
            f"  {what:12}{len(answers[0].json()):3} races: "
            f"median {median(times):.1f} ms, most {max(times):.1f} ms"
        )


async def export(http: httpx.AsyncClient, server: PinnedServer) -> str:
    began, lines, memory = time.perf_counter(), 0, [server.memory_mb()]
    async with http.stream("GET", "races.csv") as answer:
        async for part in answer.aiter_bytes(2**20):
            lines += part.count(b"\n")
            memory.append(server.memory_mb())
    seconds = time.perf_counter() - began
    return (
        f"{lines:,} lines in {seconds:.0f} s, memory from {min(memory):.0f} to {max(memory):.0f} MB"
    )


async def main(folder: Path) -> None:
    async with (
        turbo_server("--data-dir", str(folder), "--admin-token", "T") as server,
        httpx.AsyncClient(
            base_url=f"{server.url}api/admin/", headers={"authorization": "Bearer T"}
        ) as http,
    ):
        print(f"A page of a history of {RACES:,} races:")
        await time_pages(http)
        before, _ = await server.measure(10, 6)
        exported, (during, _) = await asyncio.gather(export(http, server), server.measure(10, 8))
    print(f"The export: {exported}")
    for when, figures in (("Before it", before), ("During it", during)):
        print(
            f"  {when}: {figures.snapshots_per_second:.1f} snapshots a second, "
            f"99% of gaps within {figures.gap_p99_ms} ms"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data_dir:
        fill(Path(data_dir))
        run_fast(main(Path(data_dir)))
