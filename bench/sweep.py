"""Bots on every table: every class at three skills, and duels of two to eight equal cars.

Run with: python -m bench.sweep [TABLE ...]. It exits non-zero if any check fails.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass

from racing_core import Race
from racing_core.tables import load_setup, shipped_tables

SKILLS = (0.2, 0.6, 1.0)
LAP_SECONDS = (18, 35)
SAME_PLACE = 300.0
TIME_LIMIT = 1200


@dataclass
class Run:
    race: Race
    falls: int
    repeated_falls: int


def run(table: str, **changes: object) -> Run:
    race = Race(load_setup(table, time_limit=TIME_LIMIT, **changes))
    last_fall: dict[int, float] = {}
    falls = repeated = 0
    while race.phase != "finished":
        for event in race.step():
            if event.kind == "fall" and event.racer is not None:
                distance = race.state().racers[event.racer].distance
                falls += 1
                repeated += abs(distance - last_fall.get(event.racer, -1e9)) < SAME_PLACE
                last_fall[event.racer] = distance
            elif event.kind == "round":
                last_fall.clear()  # the next one starts behind
    return Run(race, falls, repeated)


def class_problems(table: str, car: str) -> Iterator[str]:
    runs = [run(table, field=[car], skills=[skill]) for skill in SKILLS]
    racers = [each.race.state().racers[0] for each in runs]
    times = [racer.finish_time or TIME_LIMIT for racer in racers]
    laps = [racer.best_lap or TIME_LIMIT for racer in racers]
    print(f"  {car:8}", *(f"{lap:6.2f}" for lap in laps), f" falls {sum(r.falls for r in runs)}")
    if not all(racer.finished for racer in racers):
        yield f"{table}: {car} did not finish"
    if times != sorted(times, reverse=True):
        yield f"{table}: {car} is not faster with better skill"
    if not all(LAP_SECONDS[0] <= lap <= LAP_SECONDS[1] for lap in laps):
        yield f"{table}: {car} laps outside {LAP_SECONDS} s"
    if any(each.repeated_falls for each in runs):
        yield f"{table}: {car} fell twice running at one place"


def field_problems(table: str, seed: int) -> Iterator[str]:
    field = [*load_setup(table).field, "scout", "brute"]
    skills = [SKILLS[(row + seed) % len(SKILLS)] for row in range(len(field))]
    crowd = run(table, field=field, skills=skills, seed=seed)
    if crowd.repeated_falls or not all(racer.finished for racer in crowd.race.state().racers):
        yield f"{table}: in a full field with seed {seed}, a bot fell twice or did not finish"


def duel_problems(table: str, cars: int) -> Iterator[str]:
    rules = {"abreast": True, "target": 8 if cars == 2 else 4}
    state = run(table, field=["scout"] * cars, duel=rules).race.state()
    if state.duel is None or state.duel.champion is None or state.time >= TIME_LIMIT:
        yield f"{table}: a duel of {cars} had no champion within the time limit"


def problems(table: str) -> Iterator[str]:
    print(f"{table}: best laps at skill {', '.join(map(str, SKILLS))}")
    for spec in load_setup(table).cars:
        yield from class_problems(table, spec.id)
    for seed in range(10):
        yield from field_problems(table, seed)
    for cars in range(2, 9):
        yield from duel_problems(table, cars)


if __name__ == "__main__":
    found = [each for table in sys.argv[1:] or shipped_tables() for each in problems(table)]
    print("\n".join(found) or "Every check held.")
    sys.exit(bool(found))
