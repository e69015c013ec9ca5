"""Races 32 bots by a room's rules, many times over, on every route.

Run with: python -m bench.crowds [--races 1000] [--first-seed 0]. It exits non-zero on a miss.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from random import Random
from statistics import mean

from bench.balance.races import CLASSES, Finding, all_routes, room_setup
from racing_core import Race, Setup
from racing_core.maths import TICKS_PER_SECOND
from racing_core.setup import MAX_CARS
from racing_core.tables.checks.stall_timer import StallTimer
from turbo_protocol.layout import NO_SEAT, SNAPSHOTS_PER_SECOND
from turbo_protocol.packing import pack_event, pack_snapshot
from turbo_protocol.wire import snapshot_rate

_SKILLS = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)
_SNAPSHOT_RATE = snapshot_rate(SNAPSHOTS_PER_SECOND, MAX_CARS)
_FRAME_HEADER_BYTES = 4  # a WebSocket's
_QUARTER = MAX_CARS // 4


@dataclass(frozen=True)
class CrowdRace:
    """What one race showed. The lists are by grid row."""

    seed: int
    longest_stall_seconds: float
    places: list[int]
    pickups: list[int]
    spins: list[int]
    snapshot_bytes_a_second: float


def crowd_setup(seed: int, cars: int = MAX_CARS) -> Setup:
    """One lap with items and moving things. The seed chooses the route, classes and skills."""
    chance = Random(seed)
    route = all_routes()[seed % len(all_routes())]
    field, skills = chance.choices(CLASSES, k=cars), chance.choices(_SKILLS, k=cars)
    return replace(room_setup(route, field, skills, seed, moving=True, items=True), laps=1)


def race_crowd(seed: int) -> CrowdRace:
    race = Race(crowd_setup(seed))
    world = race.world
    events: Counter[tuple[str, int | None]] = Counter()
    stalls, sizes = StallTimer(world), []
    race.advance(world.countdown_ticks / TICKS_PER_SECOND)
    while not world.finished:
        latest = race.advance(1 / _SNAPSHOT_RATE)
        events.update((event.kind, event.racer) for event in latest)
        packed = [pack_event(event.kind, event.racer, event.value) for event in latest]
        sizes.append(len(pack_snapshot(race, [NO_SEAT] * MAX_CARS, packed)) + _FRAME_HEADER_BYTES)
        stalls.look()
    return CrowdRace(
        seed=seed,
        longest_stall_seconds=stalls.longest_seconds,
        places=[racer.place for racer in world.racers],
        pickups=[events["pickup", row] for row in range(MAX_CARS)],
        spins=[events["spin", row] for row in range(MAX_CARS)],
        snapshot_bytes_a_second=mean(sizes) * _SNAPSHOT_RATE,
    )


def findings(races: list[CrowdRace]) -> list[Finding]:
    worst = max(races, key=lambda race: race.longest_stall_seconds)
    from_back = 100 * mean(1 in race.places[-_QUARTER:] for race in races)
    front = sum(sum(race.pickups[:_QUARTER]) for race in races)
    back = sum(sum(race.pickups[-_QUARTER:]) for race in races)
    spins = mean(mean(race.spins) for race in races)
    kilobytes = max(race.snapshot_bytes_a_second for race in races) / 1000
    return [
        Finding(f"Longest stall (seed {worst.seed})", worst.longest_stall_seconds, 0, 9.99, " s"),
        Finding("Wins from the last eight on the grid", from_back, 2, 25),
        Finding("Items of the last eight, beside the first eight's", 100 * back / front, 85, 125),
        Finding("Spins a car a lap", spins, 0.2, 0.7, ""),
        Finding("Snapshots a second, in the busiest race", kilobytes, 0, 45, " KB"),
    ]


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--processes", type=int, help="one for each core, if left out")
    given = parser.parse_args()
    with ProcessPoolExecutor(given.processes) as pool:
        seeds = range(given.first_seed, given.first_seed + given.races)
        found = findings(list(pool.map(race_crowd, seeds, chunksize=8)))
    for each in found:
        verdict = "" if each.holds else f"   MISS: it must be from {each.least} to {each.most}"
        print(f"{each.what:52}{each.value:7.2f}{each.unit}{verdict}")
    return all(each.holds for each in found)


if __name__ == "__main__":
    sys.exit(not main())
