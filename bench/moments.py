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
from turbo_server.process_tuning import run_fast
from turbo_server.results.replay_jobs import highlights_json

MOST_SHARE = 0.02
_ROOMS = 25
_SECONDS = 30
_RACES = 10
_TRIES = 5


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


def finders_share_of_a_core(seed: int) -> tuple[float, float]:
    """For one race: live, and to answer the first request for its replay's highlights."""
    tries = [[_seconds_to_run(_race(seed), each) for each in (True, False)] for _ in range(_TRIES)]
    with_finder, without = map(min, zip(*tries, strict=True))
    race = _race(seed)
    race.record()
    _seconds_to_run(race, False)
    replay_file, began = Replay.of(race).save(), process_time()
    highlights_json(replay_file)
    seconds = race.tick / TICKS_PER_SECOND
    return (with_finder - without) / seconds, (process_time() - began) / seconds


async def main() -> bool:
    if not COMPILED:
        sys.exit("The core is not compiled, so its cost would mean little. Run `make core`.")
    os.sched_setaffinity(0, {GENERATOR_CORE})
    rate = PAGE_SNAPSHOTS_PER_SECOND
    async with turbo_server(snapshots_per_second=rate, items=True, moving=True) as server:
        room = (await server.measure(_ROOMS, _SECONDS))[1] / _ROOMS
    shares = await asyncio.to_thread(lambda: [*map(finders_share_of_a_core, range(_RACES))])
    live, stored = (sum(each) / _RACES for each in zip(*shares, strict=True))
    print("µs of CPU for each second of a race")
    print(f"  {'the server':44}{1e6 * room:7.0f}")
    print(f"  {'finding its moments':44}{1e6 * live:7.0f}{live / room:7.1%}")
    print(
        f"  {'highlights from its replay, if asked for':44}{1e6 * stored:7.0f}{stored / room:7.1%}"
    )
    return live / room <= MOST_SHARE


if __name__ == "__main__":
    sys.exit(not run_fast(main()))
