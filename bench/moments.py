"""What finding a race's moments costs, as a share of the CPU that a real server spends on the race.

The server's rooms have eight simulated drivers, with items and moving things. The finder runs
inside compiled code there, so it is timed beside the server, on bots' races of the same kind.

Run with: python -m bench.moments. It exits non-zero if the share is too great.
"""

import asyncio
import os
import sys
from dataclasses import replace
from time import process_time

from bench.balance.races import CLASSES, room_setup
from bench.pinned_server import GENERATOR_CORE, TABLE, turbo_server
from bench.versus import PAGE_SNAPSHOTS_PER_SECOND
from racing_core import COMPILED, TICKS_PER_SECOND, Race, Replay
from racing_core.race.broadcast.moment_finder import MomentFinder
from racing_core.replay.broadcast import ReplayBroadcast
from turbo_server.process_tuning import run_fast

MOST_SHARE = 0.02
_ROOMS = 25
_SECONDS = 30
_RACES = 10
_TRIES = 5
_PARTS = ("finding its moments, live", "finding them in its replay", "reading that replay's file")


def _race(seed: int) -> Race:
    field = (CLASSES * 2)[:8]
    setup = room_setup(f"{TABLE}/main", field, [0.6] * 8, seed, moving=True, items=True)
    return Race(replace(setup, laps=3))


def _seconds_to_run(race: Race, finding: bool) -> float:
    world = race.world
    finder = MomentFinder(world.setup, race.gap_timer)
    began = process_time()
    while not world.finished:
        events = race.step()
        if finding:
            finder.follow(world, events)
    return process_time() - began


def finders_share_of_a_core(seed: int) -> list[float]:
    """For one race, a figure for each of _PARTS."""
    tries = [[_seconds_to_run(_race(seed), each) for each in (True, False)] for _ in range(_TRIES)]
    with_finder, without = map(min, zip(*tries, strict=True))
    race = _race(seed)
    race.record()
    _seconds_to_run(race, False)
    replay_file, began = Replay.of(race).save(), process_time()
    replay, loaded = Replay.load(replay_file), process_time()
    ReplayBroadcast(replay.setup, replay.data)
    costs = (with_finder - without, process_time() - loaded, loaded - began)
    return [cost * TICKS_PER_SECOND / race.tick for cost in costs]


async def main() -> bool:
    if not COMPILED:
        sys.exit("The core is not compiled, so its cost would mean little. Run `make core`.")
    os.sched_setaffinity(0, {GENERATOR_CORE})
    rate = PAGE_SNAPSHOTS_PER_SECOND
    async with turbo_server(snapshots_per_second=rate, items=True, moving=True) as server:
        room = (await server.measure(_ROOMS, _SECONDS))[1] / _ROOMS
    shares = await asyncio.to_thread(lambda: [*map(finders_share_of_a_core, range(_RACES))])
    costs = [sum(each) / _RACES for each in zip(*shares, strict=True)]
    print(f"µs of CPU for each second of a race\n  {'the server':30}{1e6 * room:7.0f}")
    for part, cost in zip(_PARTS, costs, strict=True):
        print(f"  {part:30}{1e6 * cost:7.0f}{cost / room:7.1%}")
    return costs[0] / room <= MOST_SHARE


if __name__ == "__main__":
    sys.exit(not run_fast(main()))
