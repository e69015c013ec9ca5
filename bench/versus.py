"""Compares this server with Colyseus, with its own options off, and with another checkout.

Servers run on one core and the load generator on another, so it needs Linux. But for the
part `crowd`, every room has 8 clients, and each gets 60 snapshots and sends 15 inputs a second.

Run with: python -m bench.versus [PART ...] [--against CHECKOUT]
"""

import argparse
import asyncio
import os
import shutil
import statistics
import subprocess
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from bench.pinned_server import (
    GENERATOR_CORE,
    PinnedServer,
    RunningServer,
    colyseus_server,
    turbo_server,
)
from bench.serving import python_of
from racing_core.setup import MAX_CARS
from turbo_client.load.measurement import Figures
from turbo_client.load.verdict.thresholds import Thresholds
from turbo_protocol import Refusal
from turbo_protocol.layout import SNAPSHOTS_PER_SECOND
from turbo_server.process_tuning import run_fast

ROOM_COUNTS = (25, 50)
PAGE_SNAPSHOTS_PER_SECOND = 30  # what a driver's page asks for
AS_PAGE_ASKS = "turbo, as the page asks"
RUNS = 5
CLIMBS = 3
MAX_TRIES = 15
MEASURE_SECONDS = 8
SIDE_BY_SIDE_ROOMS = 20
SIDE_BY_SIDE_SECONDS = 15
AGAINST_PAIRS = 6  # even, so that each checkout starts first equally often
CROWD_PLAYERS = 128
CROWD_SECONDS = 25
CROWD_TABLES = ("breakfast", "party")
RICHEST_ROUTES = (("party", "main"), ("sandpit", "rally"))
SMOOTH = Thresholds(least_delivered=0.99, longest_gap_ms=1000 / SNAPSHOTS_PER_SECOND + 8)

PARTS = (
    *("cost", "capacity", "audience", "crowd", "growth"),
    *("recording", "extras", "richest", "against"),
)
PARTS_WITH_COLYSEUS = {"cost", "capacity"}

StartServer = Callable[[], RunningServer]

SERVERS: dict[str, StartServer] = {"turbo": turbo_server, "colyseus": colyseus_server}

# Two servers on one core make each other's ticks late, and a late server refuses new rooms.
core_sharing_server = partial(turbo_server, "--no-lateness-limit")


def median_and_range(values: list[float], places: int) -> str:
    if not values:
        return "no run counted"
    low, middle, high = (f"{each(values):.{places}f}" for each in (min, statistics.median, max))
    return f"{middle} ({low} to {high}, {len(values)} runs)"


async def cost(checkout: Path | None) -> None:
    """CPU for each snapshot, over the first RUNS runs in which every server kept up."""
    servers = dict(SERVERS)
    if checkout:
        servers["other"] = partial(turbo_server, checkout=checkout)
        print(f"The other checkout is {checkout}", flush=True)
    order = list(servers)
    runs: dict[int, list[dict[str, float]]] = {rooms: [] for rooms in ROOM_COUNTS}
    tries = 0
    while tries < MAX_TRIES and any(len(counted) < RUNS for counted in runs.values()):
        costs = {name: await microseconds_per_snapshot(servers[name]) for name in order}
        for rooms, counted in runs.items():
            if all(rooms in costs[name] for name in servers):
                counted.append({name: costs[name][rooms] for name in servers})
        order.append(order.pop(0))  # so that no server always has the same place in a run
        tries += 1
    for rooms, counted in runs.items():
        print(f"{rooms} rooms, µs of CPU a snapshot. {len(counted)} of {tries} runs kept up.")
        print_costs(list(servers), counted[:RUNS])


async def microseconds_per_snapshot(start: StartServer) -> dict[int, float]:
    """By the number of rooms, leaving out any at which the server fell behind."""
    costs = {}
    with suppress(Refusal):
        async with start() as server:
            for rooms in ROOM_COUNTS:
                figures, cpu = await server.measure(rooms, MEASURE_SECONDS)
                kept_up = figures.snapshots_per_second >= 0.99 * SNAPSHOTS_PER_SECOND
                if kept_up and not figures.errors:
                    costs[rooms] = cpu / figures.total_snapshots_per_second * 1e6
    return costs


def print_costs(names: list[str], runs: list[dict[str, float]]) -> None:
    """Ratios are taken within each run, because the machine's speed drifts between runs."""

    def ratio(over: str, under: str, places: int) -> str:
        return median_and_range([run[over] / run[under] for run in runs], places)

    rows = {name: median_and_range([run[name] for run in runs], 1) for name in names}
    if "other" in names:
        rows["turbo / colyseus"] = ratio("turbo", "colyseus", 2)
        rows["other / colyseus"] = ratio("other", "colyseus", 2)
        rows["turbo / other"] = ratio("turbo", "other", 3)
    else:
        rows["ratio"] = ratio("turbo", "colyseus", 2)
    width = max(map(len, rows))
    for label, value in rows.items():
        print(f"  {label:{width}} {value}", flush=True)


async def capacity(checkout: Path | None) -> None:
    """The most rooms that each server runs smoothly, from 40 up in steps of ten."""
    servers: dict[str, StartServer] = {
        AS_PAGE_ASKS: partial(turbo_server, snapshots_per_second=PAGE_SNAPSHOTS_PER_SECOND)
    }
    if checkout:
        servers["other"] = partial(turbo_server, checkout=checkout)
    servers |= SERVERS
    runs = [{name: await climb(name, servers[name]) for name in servers} for _ in range(CLIMBS)]
    for name in servers:
        print(f"{name}: {median_and_range([run[name] for run in runs], 0)} rooms")
    if checkout:
        ratios = [run[AS_PAGE_ASKS] / run["other"] for run in runs if run["other"]]
        print(f"{AS_PAGE_ASKS} / other: {median_and_range(ratios, 2)}", flush=True)


async def climb(name: str, start: StartServer) -> int:
    held = 0
    async with start() as server:
        while not (failure := await failure_at(server, held + 10 if held else 40)):
            held = len(server.test.generator.rooms)
    print(f"{name} holds {held or 'under 40'} rooms; with ten more, {failure}", flush=True)
    return held


async def failure_at(server: PinnedServer, rooms: int) -> str | None:
    """Why the server cannot run that many rooms smoothly, or None if it can."""
    for _ in range(2):  # a second try, so that one pause of the machine does not decide it
        try:
            figures, cpu = await server.measure(rooms, 4)
        except Refusal as refusal:
            failure = refusal.message
            server.test.generator.rooms.pop().close()
            await asyncio.sleep(2)  # the server judges its strain anew each second
            continue
        if not (missed := SMOOTH.missed(figures)):
            return None
        failure = f"{missed[0]} (server {cpu:.0%}, generator {figures.generator_cpu:.0%})"
    return failure


async def audience() -> None:
    """The cost of one room with many spectators."""
    async with turbo_server(spectators=500) as server:
        figures, cpu = await server.measure(1, MEASURE_SECONDS)
    print(
        f"One room with 500 spectators: {cpu:.0%} of a core, drivers' gaps up to "
        f"{figures.gap_p99_ms} ms, {figures.total_snapshots_per_second:.0f} snapshots a second"
    )


async def crowd() -> None:
    """The same number of players in rooms of 32 and in rooms of eight, side by side on one core.

    They have a room's default options, and ask for snapshots as the page does.
    """
    for table in CROWD_TABLES:
        runs = [await crowd_run(table, sizes) for sizes in ((MAX_CARS, 8), (8, MAX_CARS))]
        ratio = median_and_range([run[MAX_CARS][1] / run[8][1] for run in runs], 2)
        large = [run[MAX_CARS][0] for run in runs]
        print(
            f"On {table}, CPU for each player in rooms of {MAX_CARS}, over rooms of 8: {ratio}\n"
            f"  A driver gets {max(each.bytes_per_second for each in large) / 1000:.1f} KB and "
            f"{min(each.snapshots_per_second for each in large):.1f} snapshots a second",
            flush=True,
        )


async def crowd_run(table: str, sizes: tuple[int, int]) -> dict[int, tuple[Figures, float]]:
    """By the size of room, the figures and the share of a core. The servers start in that order."""
    start = partial(
        core_sharing_server,
        table=table,
        items=True,
        moving=True,
        snapshots_per_second=PAGE_SNAPSHOTS_PER_SECOND,
    )
    async with start(drivers=sizes[0]) as first, start(drivers=sizes[1]) as second:
        await asyncio.sleep(4)  # for their workers to start
        pair = await asyncio.gather(
            first.measure(CROWD_PLAYERS // sizes[0], CROWD_SECONDS),
            second.measure(CROWD_PLAYERS // sizes[1], CROWD_SECONDS),
        )
    return dict(zip(sizes, pair, strict=True))


async def growth() -> None:
    """How CPU and memory grow with the number of rooms."""
    async with turbo_server() as server:
        _, cpu_at_5 = await server.measure(5, MEASURE_SECONDS)
        mb_at_5 = server.memory_mb()
        _, cpu_at_50 = await server.measure(50, MEASURE_SECONDS)
        mb_at_50 = server.memory_mb()
    print(
        f"From 5 rooms to 50: {cpu_at_50 / cpu_at_5:.1f} times the CPU, "
        f"{(mb_at_50 - mb_at_5) / 45:.2f} MB a room"
    )


async def cpu_ratio(start_first: StartServer, start_second: StartServer, seconds: int) -> float:
    """The first server's CPU for each snapshot, over the second's.

    They run on one core at the same time, so the machine's noise falls on both alike.
    """
    async with start_first() as first, start_second() as second:
        await asyncio.sleep(4)  # for their workers to start
        pair = await asyncio.gather(
            first.measure(SIDE_BY_SIDE_ROOMS, seconds), second.measure(SIDE_BY_SIDE_ROOMS, seconds)
        )
    first_cost, second_cost = (cpu / figures.total_snapshots_per_second for figures, cpu in pair)
    return first_cost / second_cost


async def side_by_side(first: StartServer, second: StartServer, seconds: int) -> str:
    """Several `cpu_ratio`s, as the server that ticks first gains or loses a few per cent by it."""
    return median_and_range([await cpu_ratio(first, second, seconds) for _ in range(RUNS)], 3)


async def recording() -> None:
    """The cost of recording, in races of one lap, so that each room saves two while measured."""
    one_lap = partial(core_sharing_server, laps=1)
    ratio = await side_by_side(one_lap, partial(one_lap, "--no-recording"), 66)
    print(f"CPU with recording on, over off: {ratio}", flush=True)


async def extras() -> None:
    """The cost of checkpoints."""
    no_checkpoints = partial(core_sharing_server, "--no-checkpoints")
    ratio = await side_by_side(core_sharing_server, no_checkpoints, SIDE_BY_SIDE_SECONDS)
    print(f"CPU with checkpoints on, over off: {ratio}", flush=True)


async def richest() -> None:
    """The cost of every option at once, on the tables that give the physics most to do."""
    plain = partial(core_sharing_server, table="slip-circuit")
    everything = partial(core_sharing_server, tyres=True, damage=True, items=True, moving=True)
    for table, route in RICHEST_ROUTES:
        rich = partial(everything, table=table, route=route)
        ratio = await side_by_side(rich, plain, SIDE_BY_SIDE_SECONDS)
        print(f"CPU on {table} with everything on, over the plain circuit: {ratio}", flush=True)


async def against(checkout: Path) -> None:
    """This checkout's CPU over another's, side by side, with each starting first in turn.

    The rooms have items and moving things, as they do by default.
    """
    ours = partial(core_sharing_server, items=True, moving=True)
    other = partial(ours, checkout=checkout)
    ratios = []
    for pair in range(AGAINST_PAIRS):
        if pair % 2 == 0:
            ratios.append(await cpu_ratio(ours, other, SIDE_BY_SIDE_SECONDS))
        else:
            ratios.append(1 / await cpu_ratio(other, ours, SIDE_BY_SIDE_SECONDS))
    print(f"CPU for each snapshot, over {checkout}'s: {median_and_range(ratios, 3)}", flush=True)


async def run_parts(arguments: argparse.Namespace) -> None:
    parts: dict[str, Callable[[], Awaitable[None]]] = {
        "cost": partial(cost, arguments.against),
        "capacity": partial(capacity, arguments.against),
        "audience": audience,
        "crowd": crowd,
        "growth": growth,
        "recording": recording,
        "extras": extras,
        "richest": richest,
        "against": partial(against, arguments.against),
    }
    for name in arguments.parts:
        await parts[name]()


def node_major_version() -> int:
    """0 if Node is not installed."""
    if not shutil.which("node"):
        return 0
    return int(subprocess.check_output(["node", "-v"], text=True).removeprefix("v").split(".")[0])


def parse_arguments() -> argparse.Namespace:
    """Exits at once if a part could not run, since the parts before it may take many minutes."""
    parser = argparse.ArgumentParser(
        prog="python -m bench.versus",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default"
    )
    parser.add_argument(
        "--against",
        type=lambda path: Path(path).resolve(),
        metavar="CHECKOUT",
        help="another built checkout, for the parts cost, capacity and against",
    )
    arguments = parser.parse_intermixed_args()
    checkout = arguments.against
    arguments.parts = arguments.parts or [part for part in PARTS if checkout or part != "against"]
    # Checked here because in Python 3.11 `choices` refuses an empty list of parts.
    if unknown := [part for part in arguments.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}; choose from {', '.join(PARTS)}")
    if "against" in arguments.parts and not checkout:
        parser.error("the part against needs --against CHECKOUT")
    if checkout and not python_of(checkout).exists():
        parser.error(f"there is no {python_of(checkout)}; run `make build` in {checkout}")
    if PARTS_WITH_COLYSEUS.intersection(arguments.parts) and node_major_version() < 22:
        parser.error("Colyseus needs Node 22 or later on PATH")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    os.sched_setaffinity(0, {GENERATOR_CORE})
    run_fast(run_parts(arguments))


if __name__ == "__main__":
    main()
