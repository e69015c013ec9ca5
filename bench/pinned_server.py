"""Starts a server pinned to one core, puts a load on it, and measures its CPU. Linux only."""

import os
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter

import httpx

from bench.colyseus_room import ColyseusRoom
from bench.processes import cpu_seconds_of, memory_mb_of
from bench.serving import serve_command, serving
from turbo_client.load.client_stats import StatsCollector
from turbo_client.load.generator import LoadGenerator, SimulatedRoom
from turbo_client.load.measurement import Figures, LoadTest
from turbo_client.load.turbo_room import RoomSize, TurboRoom
from turbo_protocol.layout import SNAPSHOTS_PER_SECOND

TABLE = "breakfast"
SERVER_CORE, GENERATOR_CORE = sorted(os.sched_getaffinity(0))[:2]

_COLYSEUS_SCRIPT = Path(__file__).with_name("colyseus") / "server.js"


NewRoom = Callable[[httpx.AsyncClient, str, StatsCollector], SimulatedRoom]


@contextmanager
def starting_on_server_core() -> Iterator[None]:
    """Processes that start within it inherit that core. This one then goes to the generator's."""
    os.sched_setaffinity(0, {SERVER_CORE})
    try:
        yield
    finally:
        os.sched_setaffinity(0, {GENERATOR_CORE})


@dataclass
class PinnedServer:
    """A running server process, with the load test that is aimed at it."""

    test: LoadTest
    url: str
    pid: int

    def memory_mb(self) -> float:
        return memory_mb_of(self.pid)

    async def measure(self, rooms: int, seconds: int) -> tuple[Figures, float]:
        """The clients' figures, and the share of a core that the server used after warming up."""
        figures, (cpu,) = await self.measure_each(rooms, seconds, [self.pid])
        return figures, cpu

    async def measure_each(
        self, rooms: int, seconds: int, pids: list[int]
    ) -> tuple[Figures, list[float]]:
        """As `measure`, with a share for each of those processes and its descendants."""
        samples: list[tuple[float, list[float]]] = []
        self.test.each_second = lambda _: samples.append(
            (perf_counter(), [cpu_seconds_of(pid) for pid in pids])
        )
        figures = await self.test.measure(rooms, seconds)
        (began, before), (ended, after) = samples[0], samples[-1]
        used = (now - was for was, now in zip(before, after, strict=True))
        return figures, [cpu / (ended - began) for cpu in used]


RunningServer = AbstractAsyncContextManager[PinnedServer]


def turbo_rooms(spectators: int = 0, drivers: int = 8, **room_options: object) -> NewRoom:
    """Every checkout's server gets the same work, whatever its defaults.

    A checkout may send whole snapshots only to a client that joins with `bodies`.
    """
    options = {"table": TABLE, "private": True, "items": False, "moving": False} | room_options
    size = RoomSize(drivers, spectators)
    return lambda http, url, stats: TurboRoom(http, url, options, stats, size, bodies=True)


def turbo_server(
    *flags: str,
    checkout: Path | None = None,
    spectators: int = 0,
    drivers: int = 8,
    snapshots_per_second: int = SNAPSHOTS_PER_SECOND,
    **room_options: object,
) -> RunningServer:
    """This checkout's server, or another's. The load comes from this checkout either way."""
    return _pinned(
        [*serve_command(checkout), *flags],
        turbo_rooms(spectators, drivers, **room_options),
        inherit_python_path=checkout is None,
        snapshots_per_second=snapshots_per_second,
    )


def colyseus_server() -> RunningServer:
    return _pinned(["node", str(_COLYSEUS_SCRIPT)], ColyseusRoom)


@asynccontextmanager
async def _pinned(
    command: list[str],
    new_room: NewRoom,
    inherit_python_path: bool = True,
    snapshots_per_second: int = SNAPSHOTS_PER_SECOND,
) -> AsyncIterator[PinnedServer]:
    on_one_core = ["taskset", "-c", str(SERVER_CORE), *command]
    with serving(on_one_core, inherit_python_path=inherit_python_path) as (url, pid):
        async with loading(url, pid, new_room, snapshots_per_second) as server:
            yield server


@asynccontextmanager
async def loading(
    url: str, pid: int, new_room: NewRoom, snapshots_per_second: int
) -> AsyncIterator[PinnedServer]:
    """Aims a load generator at a server that is running."""
    async with httpx.AsyncClient() as http:
        stats = StatsCollector(snapshots_per_second)
        generator = LoadGenerator(stats, partial(new_room, http, url, stats), churn=False)
        async with generator.running():
            yield PinnedServer(LoadTest(generator, _no_metrics), url, pid)


async def _no_metrics() -> None:
    """Colyseus has no /metrics, and answering ours would be work that only our server did."""
