"""Ten ordinary rooms beside hostile visitors, on loopback. Linux only.

The server and its workers share one core, and the visitors the other.

The server has every default limit, except that it has 1,024 descriptors and small quotas of disk,
so that they fill within the run. It exits non-zero if the ordinary rooms or a newcomer suffer, or
if memory or disk keep growing. Run with: python -m bench.hostile_soak [MINUTES]
"""

import asyncio
import os
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import urlsplit

import httpx

from bench.costly_tables import Recipe
from bench.hostile_visitor import Visitor
from bench.pinned_server import GENERATOR_CORE, SERVER_CORE
from bench.serving import serving
from turbo_client.load.client_stats import StatsCollector
from turbo_client.load.generator import LoadGenerator
from turbo_client.load.measurement import LoadTest, Thresholds
from turbo_client.load.server_metrics import read_metrics
from turbo_client.load.turbo_room import RoomSize, TurboRoom
from turbo_protocol import Refusal
from turbo_protocol.layout import SNAPSHOTS_PER_SECOND
from turbo_server.process_tuning import run_fast

ROOMS = 10
MINUTES = 8
SMOOTH = Thresholds(least_delivered=59 / SNAPSHOTS_PER_SECOND, longest_gap_ms=50)
MOST_GROWTH = 1.1  # of the highest reading in the last quarter, over the highest before it

_SERVE = [
    *("taskset", "-c", str(SERVER_CORE)),
    *("prlimit", "--nofile=1024", sys.executable, "-m", "turbo_server", "serve", "--port", "0"),
    *("--json", "--log-level", "warning", "--max-replay-megabytes", "2"),
    *("--max-upload-megabytes", "20"),
]


@dataclass(frozen=True)
class Usage:
    """What the server holds, in megabytes."""

    memory: float
    workers_memory: float
    disk: float


def usage_of(pid: int, data_dir: Path) -> Usage:
    def resident(process: int | str) -> float:
        return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * 4096 / 1e6

    workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    disk = sum(file.stat().st_size for file in data_dir.iterdir()) / 1e6
    return Usage(resident(pid), sum(map(resident, workers)), disk)


async def newcomer_seconds(port: int, minute: int) -> float:
    """From an address not seen before: upload a table, open a room on it, and start a race."""
    began, visitor = perf_counter(), Visitor(port, f"127.0.2.{minute}", Counter())
    table = Recipe(radius=17, half_width=120, shoulder=50, parts=0, patience=3).table()
    async with visitor.http, asyncio.timeout(50):
        upload = await visitor.post("/api/uploads", table | {"title": f"Newcomer {minute}"})
        room = await visitor.post("/api/rooms", {"table": upload["name"]})
        async with visitor.seated(room) as socket:
            await socket.recv()
    return perf_counter() - began


async def watch(test: LoadTest, port: int, pid: int, data_dir: Path, minutes: int) -> list[str]:
    """Prints a line a minute, and returns what went wrong."""
    problems, usages = [], []
    for minute in range(1, minutes + 1):
        measuring = asyncio.create_task(test.measure(ROOMS, 57))
        await asyncio.sleep(10)
        try:
            newcomer = f"a newcomer took {await newcomer_seconds(port, minute):.1f} s"
        except (Refusal, OSError, httpx.HTTPError) as error:
            problems.append(newcomer := f"a newcomer was stopped: {error!r}")
        figures = await measuring
        usages.append(usage := usage_of(pid, data_dir))
        problems += figures.missed(SMOOTH)
        print(
            f"Minute {minute}: {figures.snapshots_per_second:.1f} snapshots a second, 99% of gaps "
            f"within {figures.gap_p99_ms} ms; {newcomer}; memory {usage.memory:.0f} MB, workers "
            f"{usage.workers_memory:.0f} MB, disk {usage.disk:.1f} MB",
            flush=True,
        )
    late = max(minutes // 4, 1)
    for name in vars(usages[0]) if minutes > 1 else ():
        readings = [getattr(usage, name) for usage in usages]
        if max(readings[-late:]) > MOST_GROWTH * max(readings[:-late]):
            problems.append(f"{name} is still growing")
    return problems


async def main(minutes: int) -> list[str]:
    with TemporaryDirectory() as folder, serving([*_SERVE, "--data-dir", folder]) as (url, pid):
        port = urlsplit(url).port or 0
        async with httpx.AsyncClient() as http:
            stats = StatsCollector()
            options: dict[str, object] = {"table": "breakfast", "laps": 1}
            new_room = partial(TurboRoom, http, url, options, stats, RoomSize())
            generator = LoadGenerator(stats, new_room, churn=False)
            async with generator.running():
                await generator.grow_to(ROOMS)
                test = LoadTest(generator, partial(read_metrics, http, url, None))
                attack = ["-m", "bench.hostile_visitor", str(port), str(minutes * 61)]
                with subprocess.Popen(["nice", sys.executable, *attack]) as hostile:  # noqa: ASYNC220
                    problems = await watch(test, port, pid, Path(folder), minutes)
                    if await asyncio.to_thread(hostile.wait):
                        problems.append("the hostile visitors failed")
    return problems


if __name__ == "__main__":
    os.sched_setaffinity(0, {GENERATOR_CORE})
    found = run_fast(main(int(sys.argv[1]) if sys.argv[1:] else MINUTES))
    sys.exit("\n".join(found) or None)
