"""Ten ordinary rooms beside hostile visitors, on loopback. Linux only.

All of the server's processes share one core, and the visitors the other.

The server has every default limit, except that it has 2,048 descriptors and small quotas of disk,
so that they fill within the run. It exits non-zero if the ordinary rooms get under 59 snapshots a
second, if an honest visitor fails or is too slow at an errand, or if memory or disk keep growing.
Run with: python -m bench.hostile_soak [MINUTES] [--workers N]
"""

import argparse
import asyncio
import os
import secrets
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from bench.hostile import standing_rooms
from bench.hostile.errand_timer import ErrandTimer
from bench.hostile.honest_visitors import ERRANDS, read_a_board
from bench.hostile.visitor import SERVER_HOST, Visitor
from bench.hostile_visitor import RAMP_SECONDS
from bench.pinned_server import GENERATOR_CORE, SERVER_CORE
from bench.processes import children_of, descendants_of, memory_mb_of
from bench.serving import serving
from turbo_client.load.client_stats import StatsCollector
from turbo_client.load.generator import LoadGenerator
from turbo_client.load.measurement import LoadTest
from turbo_client.load.server_metrics import read_metrics
from turbo_client.load.turbo_room import RoomSize, TurboRoom
from turbo_client.load.verdict.thresholds import Thresholds
from turbo_protocol.layout import SNAPSHOTS_PER_SECOND
from turbo_server.process_tuning import run_fast

ROOMS = 10
MINUTES = 8
SMOOTH = Thresholds(least_delivered=59 / SNAPSHOTS_PER_SECOND, longest_gap_ms=50)
MOST_GROWTH = 1.1  # of the highest reading in the last quarter, over the highest before it

_METRICS_TOKEN = secrets.token_hex()
_SERVE = [
    *("taskset", "-c", str(SERVER_CORE)),
    *("prlimit", "--nofile=2048", sys.executable, "-m", "turbo_server", "serve", "--port", "0"),
    *("--json", "--log-level", "warning", "--max-replay-megabytes", "2"),
    *("--max-upload-megabytes", "20", "--host", SERVER_HOST, "--metrics-token", _METRICS_TOKEN),
]


@dataclass(frozen=True)
class Usage:
    """What the server holds, in megabytes."""

    memory: float
    """Of its nodes, and of their supervisor if it has one."""
    job_memory: float
    """Of the processes that the nodes start for slow work."""
    disk: float


def usage_of(pid: int, workers: int, data_dir: Path) -> Usage:
    serving_pids = {pid, *children_of(pid)} if workers > 1 else {pid}
    job_pids = set(descendants_of(pid)) - serving_pids
    disk = sum(file.stat().st_size for file in data_dir.iterdir()) / 1e6
    return Usage(sum(map(memory_mb_of, serving_pids)), sum(map(memory_mb_of, job_pids)), disk)


async def watch(
    test: LoadTest, port: int, read_usage: Callable[[], Usage], minutes: int
) -> list[str]:
    """Prints the figures of each minute, and returns what went wrong."""
    problems, usages = [], []
    timers, stop = [ErrandTimer(errand, port) for errand in ERRANDS], asyncio.Event()
    await asyncio.sleep(RAMP_SECONDS)
    errands = asyncio.gather(*(timer.run_until(stop) for timer in timers))
    for minute in range(1, minutes + 1):
        figures = await test.measure(ROOMS, 57)
        usages.append(usage := read_usage())
        problems += [f"Minute {minute}: {missed}" for missed in SMOOTH.missed(figures)]
        if minute == minutes:
            stop.set()
            await errands
        print(
            f"Minute {minute}: {figures.snapshots_per_second:.1f} snapshots a second, 99% of gaps "
            f"within {figures.gap_p99_ms} ms; memory {usage.memory:.0f} MB, jobs "
            f"{usage.job_memory:.0f} MB, disk {usage.disk:.1f} MB",
            *(timer.take_summary() for timer in timers),
            sep="\n  ",
            flush=True,
        )
    problems += [problem for timer in timers for problem in timer.problems]
    late = max(minutes // 4, 1)
    for name in vars(usages[0]) if minutes > 1 else ():
        readings = [getattr(usage, name) for usage in usages]
        if max(readings[-late:]) > MOST_GROWTH * max(readings[:-late]):
            problems.append(f"{name} is still growing")
    return problems


async def soak(url: str, read_usage: Callable[[], Usage], minutes: int) -> list[str]:
    port = urlsplit(url).port or 0
    # A board's first reader waits while a worker finds its medals, attack or no attack.
    visitor = Visitor(port, SERVER_HOST, Counter())
    async with visitor.http as http:
        await read_a_board(visitor)
        stats = StatsCollector()
        options = {"table": "breakfast", "laps": 1, "items": False, "moving": False}
        new_room = partial(TurboRoom, http, url, options, stats, RoomSize())
        generator = LoadGenerator(stats, new_room, churn=False)
        async with generator.running():
            await generator.grow_to(ROOMS)
            test = LoadTest(generator, partial(read_metrics, http, url, _METRICS_TOKEN))
            seconds = RAMP_SECONDS + minutes * 61
            attack = [sys.executable, "-m", "bench.hostile_visitor", str(port), str(seconds)]
            with subprocess.Popen(["nice", *attack], stdout=subprocess.PIPE, text=True) as hostile:  # noqa: ASYNC220
                problems = await watch(test, port, read_usage, minutes)
                print((await asyncio.to_thread(hostile.communicate))[0], end="")
    return problems + ["the hostile visitors failed"] * bool(hostile.returncode)


def main(minutes: int, workers: int) -> list[str]:
    with TemporaryDirectory() as folder:
        config, data_dir = Path(folder, "tabletop.toml"), Path(folder, "data")
        config.write_text(standing_rooms.CONFIG)
        command = [*_SERVE, "--config", str(config), "--data-dir", str(data_dir)]
        if workers > 1:
            command += ["--workers", str(workers)]
        with serving(command) as (url, pid):
            return run_fast(soak(url, partial(usage_of, pid, workers, data_dir), minutes))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m bench.hostile_soak",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("minutes", nargs="?", type=int, default=MINUTES, metavar="MINUTES")
    parser.add_argument("--workers", type=int, default=1, metavar="N", help="as for `serve`")
    arguments = parser.parse_args()
    if min(vars(arguments).values()) < 1:
        parser.error("MINUTES and --workers must be at least 1")
    return arguments


if __name__ == "__main__":
    os.sched_setaffinity(0, {GENERATOR_CORE})
    found = main(**vars(parse_arguments()))
    sys.exit("\n".join(found) or None)
