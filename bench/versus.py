"""This server against Colyseus, each on one core, under one generator on another. Linux only.

Every room has 8 clients, and each gets 60 snapshots and sends 15 inputs a second.
Run with: python -m bench.versus [cost] [capacity] [audience] [growth] [recording] [extras]
"""

import asyncio
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter

import httpx

from bench.rival import ColyseusParty
from bench.serving import OURS, serving
from turbo_client.load.crowd import Crowd
from turbo_client.load.party import TurboParty
from turbo_client.load.run import Figures, Load, Thresholds
from turbo_client.load.tally import Meter
from turbo_protocol import Refusal
from turbo_server.process import run_fast

TABLE = "breakfast"
ROOMS = (25, 50)
RUNS = 5
MOST_TRIES = 15
SECONDS = 8
PAIRED = 20
SMOOTH = Thresholds(least_delivered=0.99, longest_gap_ms=1000 / 60 + 8)
SERVERS = {
    "turbo": OURS,
    "colyseus": ("node", str(Path(__file__).with_name("colyseus") / "server.js")),
}
SERVER_CORE, GENERATOR_CORE = sorted(os.sched_getaffinity(0))[:2]


@dataclass
class Bench:
    load: Load
    url: str
    pid: int

    def cpu_seconds(self) -> float:
        """Of every thread of the server, and of its worker processes."""
        children = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
        threads = [t for pid in (self.pid, *children) for t in Path(f"/proc/{pid}/task").iterdir()]
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    async def hold(self, rooms: int, seconds: int = SECONDS) -> tuple[Figures, float]:
        """The figures, and the share of a core that the server took once warm."""
        marks: list[tuple[float, float]] = []
        self.load.each_second = lambda _: marks.append((perf_counter(), self.cpu_seconds()))
        figures = await self.load.hold(rooms, seconds)
        return figures, (marks[-1][1] - marks[0][1]) / (marks[-1][0] - marks[0][0])


Rig = Callable[[], AbstractAsyncContextManager[Bench]]


async def no_gauges() -> None:
    """Colyseus has none, and reading ours would be work that only ours did."""


@asynccontextmanager
async def bench(
    server: str, *flags: str, spectators: int = 0, **options: object
) -> AsyncIterator[Bench]:
    with serving(["taskset", "-c", str(SERVER_CORE), *SERVERS[server], *flags]) as (url, pid):
        async with httpx.AsyncClient() as http:
            meter = Meter()
            ours = partial(
                TurboParty, http, url, {"table": TABLE} | options, meter, (8, spectators, 0)
            )
            theirs = partial(ColyseusParty, http, url, meter)
            crowd = Crowd(meter, ours if server == "turbo" else theirs, churn=False)
            async with crowd.driving():
                yield Bench(Load(crowd, no_gauges), url, pid)


def spread(values: list[float], places: int) -> str:
    if not values:
        return "no run counted"
    low, middle, high = (f"{each(values):.{places}f}" for each in (min, statistics.median, max))
    return f"{middle} ({low} to {high}, {len(values)} runs)"


async def costs_of(server: str) -> dict[int, float]:
    """By the number of rooms, leaving out any at which the server fell behind."""
    costs = {}
    with suppress(Refusal):
        async with bench(server) as running:
            for rooms in ROOMS:
                figures, cpu = await running.hold(rooms)
                if figures.snapshots_per_second >= 0.99 * 60 and not figures.errors:
                    costs[rooms] = cpu / figures.total_snapshots_per_second * 1e6
    return costs


async def cost() -> None:
    """The first five runs in which both servers kept up."""
    pairs: dict[int, list[tuple[float, float]]] = {rooms: [] for rooms in ROOMS}
    tries = 0
    while tries < MOST_TRIES and any(len(counted) < RUNS for counted in pairs.values()):
        costs = {name: await costs_of(name) for name in sorted(SERVERS, reverse=tries % 2 == 0)}
        for rooms in costs["turbo"].keys() & costs["colyseus"].keys():
            pairs[rooms].append((costs["turbo"][rooms], costs["colyseus"][rooms]))
        tries += 1
    for rooms, counted in pairs.items():
        runs = counted[:RUNS]
        print(f"{rooms} rooms, µs of CPU a snapshot. {len(counted)} of {tries} runs kept up.")
        print("  turbo   ", spread([ours for ours, _ in runs], 1))
        print("  colyseus", spread([theirs for _, theirs in runs], 1))
        print("  ratio   ", spread([ours / theirs for ours, theirs in runs], 2), flush=True)


async def capacity() -> None:
    for server in SERVERS:
        held = 0
        async with bench(server) as running:
            while not (trouble := await trouble_at(running, held + 10 if held else 40)):
                held = len(running.load.crowd.parties)
        print(f"{server} holds {held or 'under 40'} rooms; with ten more, {trouble}", flush=True)


async def trouble_at(running: Bench, rooms: int) -> str | None:
    try:
        for _ in range(2):  # lest one hiccup end the climb
            figures, cpu = await running.hold(rooms, 4)
            if not (missed := figures.missed(SMOOTH)):
                return None
    except Refusal as refusal:
        return refusal.message
    return f"{missed[0]} (server {cpu:.0%}, generator {figures.generator_cpu:.0%})"


async def audience() -> None:
    async with bench("turbo", spectators=500) as running:
        figures, cpu = await running.hold(1)
    print(
        f"One room with 500 spectators: {cpu:.0%} of a core, drivers' gaps up to "
        f"{figures.gap_p99_ms} ms, {figures.total_snapshots_per_second:.0f} snapshots a second"
    )


async def growth() -> None:
    async with bench("turbo") as running:
        (_, few), small = await running.hold(5), running.megabytes()
        (_, many), large = await running.hold(50), running.megabytes()
    print(
        f"From 5 rooms to 50: {many / few:.1f} times the CPU, {(large - small) / 45:.2f} MB a room"
    )


# On a shared core each makes the other late, which would have it refuse rooms.
sharing = partial(bench, "turbo", "--no-lateness-limit")


async def side_by_side(ours: Rig, other: Rig, seconds: int) -> str:
    """The ratio of two servers' CPU. They share a core and a minute, and so the machine's noise.

    Whichever ticks first on that core gains or loses a few per cent by it, hence several pairs.
    """
    ratios = []
    for _ in range(RUNS):
        async with ours() as first, other() as second:
            await asyncio.sleep(4)  # for their workers to start
            pair = await asyncio.gather(first.hold(PAIRED, seconds), second.hold(PAIRED, seconds))
        first_cost, second_cost = (cpu / each.total_snapshots_per_second for each, cpu in pair)
        ratios.append(first_cost / second_cost)
    return spread(ratios, 3)


async def recording() -> None:
    """Races of one lap, so that in the time measured each room ends two and has them saved."""
    racing = partial(sharing, laps=1)
    ratio = await side_by_side(racing, partial(racing, "--no-recording"), 66)
    print(f"CPU with recording on, over off: {ratio}", flush=True)


async def extras() -> None:
    ratio = await side_by_side(sharing, partial(sharing, "--no-checkpoints"), 15)
    print(f"CPU with checkpoints on, over off: {ratio}", flush=True)
    rich = partial(sharing, table="sandpit", route="rally", tyres=True, damage=True)
    ratio = await side_by_side(rich, partial(sharing, table="slip-circuit"), 15)
    print(f"CPU on the richest table, over the plain circuit: {ratio}", flush=True)


async def main(names: list[str]) -> None:
    parts = {part.__name__: part for part in (cost, capacity, audience, growth, recording, extras)}
    for name in names or parts:
        await parts[name]()


if __name__ == "__main__":
    version = subprocess.check_output(["node", "-v"], text=True) if shutil.which("node") else "v0"
    if int(version[1:].split(".")[0]) < 22:
        sys.exit("Colyseus needs Node 22 or later on PATH.")
    os.sched_setaffinity(0, {GENERATOR_CORE})
    run_fast(main(sys.argv[1:]))
