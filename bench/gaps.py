"""Checks the gaps in snapshots against places and results, in every mode that has laps.

Simulated beginners race among bots, so cars stop, fall, are carried and are lapped. Each race's
replay must then give the gaps and the moments that its spectators got.

Run with: python -m bench.gaps [--races 200]. It exits non-zero on a miss.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from bench.balance.beginners import Beginner
from bench.balance.races import CLASSES, Finding, all_routes, room_setup, table_on
from racing_core import Race, Replay, Setup
from racing_core.race.broadcast.moment import Moment
from racing_core.race.broadcast.moment_finder import MomentFinder
from racing_core.race.recording.tape import TICKS_PER_FRAME
from racing_core.replay.broadcast import ReplayBroadcast
from turbo_protocol import decode_snapshot
from turbo_protocol.layout import NO_SEAT
from turbo_protocol.modes import MODES, ModeName
from turbo_protocol.packing import pack_snapshot
from turbo_protocol.snapshot import RacerSnapshot

VARIANTS: dict[str, tuple[ModeName, bool]] = {
    "Race": ("race", False),
    "Catch-up": ("race", True),
    "Time trial": ("time_trial", False),
}
_TIME_LIMIT_SECONDS = 120.0


@dataclass
class GapRace:
    """What one race showed."""

    snapshots: int = 0
    contradictions: int = 0
    """Snapshots in which a gap is missing, or a gap or a count of laps falls down the order."""
    lapped: bool = False
    errors_at_line: list[float] = field(default_factory=list)
    most_replay_error: float = 0.0
    replay_has_same_moments: bool = True


def setup_of(variant: str, seed: int, laps: int) -> Setup:
    """The seed chooses the route, the field and who in it is a person."""
    chance, (name, catch_up) = Random(seed), VARIANTS[variant]
    route, mode = all_routes()[seed % len(all_routes())], MODES[name]
    cars = chance.choice([2, 4, 8, 8] if catch_up or not mode.bots else [2, 4, 8, 8, 8, 8, 32])
    people = chance.sample(range(cars), chance.randint(1, min(cars, 3)) if mode.bots else cars)
    skills = [chance.random() for _ in range(cars)]
    setup = room_setup(route, chance.choices(CLASSES, k=cars), skills, seed, name, True, True)
    return replace(
        setup,
        **mode.setup_keys(cars, catch_up),
        humans=tuple(people),
        laps=1 if table_on(route).route.open else laps,
        finish_clock=not mode.against_clock,
        time_limit=_TIME_LIMIT_SECONDS,
    )


def check_race(variant: str, seed: int, laps: int = 3) -> GapRace:
    race, chance, found = Race(setup_of(variant, seed, laps)), Random(seed), GapRace()
    race.record()
    world, finder = race.world, MomentFinder(race.world.setup, race.gap_timer)
    people = [Beginner(race, n, chance, n % 2 == 1) for n in range(len(world.setup.humans))]
    for seat in range(len(people)):
        race.assist(chance.random() < 0.5, seat)
    gaps_by_frame: dict[int, list[float | None]] = {}
    gaps_at_line: dict[int, float] = {}
    moments: list[Moment] = []
    while not world.finished:
        for person in people if race.tick % TICKS_PER_FRAME == 0 else []:
            person.drive()
        moments += finder.follow(world, race.step())
        if world.racing_ticks and (race.tick % TICKS_PER_FRAME == 0 or world.finished):
            racers = decode_snapshot(pack_snapshot(race, [NO_SEAT] * len(world.racers), [])).racers
            found.snapshots += 1
            found.contradictions += _contradicts(racers)
            found.lapped |= any(racer.laps_down for racer in racers)
            gaps_by_frame[race.tick // TICKS_PER_FRAME] = [racer.gap for racer in racers]
            _note_gaps_at_line(racers, gaps_at_line)
    times = [racer.finish_time for racer in race.state().racers]
    winners_time = next(times[racer.row] for racer in world.racers if racer.place == 1)
    for row, gap in gaps_at_line.items():
        found.errors_at_line.append(abs(gap - ((times[row] or 0.0) - (winners_time or 0.0))))
    replay = Replay.of(race)
    broadcast = ReplayBroadcast(replay.setup, replay.data)
    found.replay_has_same_moments = _outline(moments) == _outline(broadcast.moments)
    found.most_replay_error = max(
        abs(car.gaps[frame] - (gap or 0.0))
        for frame, gaps in list(gaps_by_frame.items())[:-2]
        for car, gap in zip(broadcast.cars, gaps, strict=True)
    )
    return found


def _contradicts(racers: list[RacerSnapshot]) -> bool:
    order = sorted(racers, key=lambda racer: racer.place)
    gaps = [racer.gap for racer in order if racer.gap is not None]
    laps = [racer.laps_down for racer in order if not racer.finished]
    return len(gaps) < len(order) or gaps[0] != 0 or gaps != sorted(gaps) or laps != sorted(laps)


def _note_gaps_at_line(racers: list[RacerSnapshot], gaps: dict[int, float]) -> None:
    """A car's first gap as a finisher, once the leader is one too. A penalty can put that off."""
    if any(racer.place == 1 and racer.finished for racer in racers):
        for row, racer in enumerate(racers):
            if racer.finished and racer.gap is not None:
                gaps.setdefault(row, racer.gap)


def _outline(moments: list[Moment]) -> list[tuple[int, str, list[int]]]:
    return sorted((moment.tick, moment.kind, moment.racers) for moment in moments)


def findings(races: list[GapRace]) -> list[Finding]:
    errors = [error for race in races for error in race.errors_at_line]
    snapshots, lapped = sum(race.snapshots for race in races), sum(race.lapped for race in races)
    wrong = sum(race.contradictions for race in races)
    same = 100 * sum(race.replay_has_same_moments for race in races) / len(races)
    replay_error = max(race.most_replay_error for race in races)
    return [
        Finding(f"Wrong of {snapshots} snapshots ({lapped} races lapped)", wrong, 0, 0, ""),
        Finding(f"Worst error at the line, of {len(errors)}", max(errors), 0, 0.05, " s"),
        # A tape is rounded, and has a frame every fourth tick. That adds up where the front stalls.
        Finding("Worst difference of a replay's gap", replay_error, 0, 0.5, " s"),
        Finding("Replays with the live race's moments", same, 95, 100),
    ]


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=200, help="of each mode")
    seeds, holds = range(parser.parse_args().races), True
    with ProcessPoolExecutor() as pool:
        for variant in VARIANTS:
            print(variant)
            for each in findings(list(pool.map(partial(check_race, variant), seeds))):
                verdict = "" if each.holds else f"   MISS: not from {each.least} to {each.most}"
                print(f"  {each.what:60}{each.value:8.3f}{each.unit}{verdict}", flush=True)
                holds &= each.holds
    return holds


if __name__ == "__main__":
    sys.exit(not main())
