"""Checks the bots on every route: each class at three skills, each tyre set, each size of duel.

Run with: python -m bench.check_bots [TABLE ...]. It exits non-zero if any check fails.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from racing_core import Race, Setup
from racing_core.tables import load_setup, shipped_tables
from turbo_protocol.modes import MODES
from turbo_server.rooms.racing.race_setup import rule_keys

SKILLS = (0.2, 0.6, 1.0)
LAP_SECONDS = (18, 35)
SAME_PLACE_DISTANCE = 300.0
TIME_LIMIT_SECONDS = 1200


@dataclass
class BotRace:
    """A finished race, its falls, and how many of those were where the same car fell last."""

    race: Race
    falls: int
    repeated_falls: int


def setup_of(table: str, **changes: object) -> Setup:
    """`table` may end in a slash and a route. Bots drive as they do in rooms."""
    name, _, route = table.partition("/")
    room_rules = rule_keys(MODES["race"], False, False) | {"time_limit": TIME_LIMIT_SECONDS}
    return load_setup(name, **room_rules | {"route": route or "main"} | changes)


def every_route(names: Sequence[str] = ()) -> list[str]:
    """Each as `table/route`, for the tables named or else for all that ship."""
    tables = names or shipped_tables()
    return [f"{name}/{route.name}" for name in tables for route in load_setup(name).all_routes]


def run(table: str, **changes: object) -> BotRace:
    """Races bots to the end, and counts their falls."""
    race = Race(setup_of(table, **changes))
    last_fall: dict[int, float] = {}
    falls = repeated = 0
    while race.phase != "finished":
        for event in race.step():
            if event.kind == "fall" and event.racer is not None:
                distance = race.state().racers[event.racer].distance
                falls += 1
                repeated += abs(distance - last_fall.get(event.racer, -1e9)) < SAME_PLACE_DISTANCE
                last_fall[event.racer] = distance
            elif event.kind == "round":
                last_fall.clear()  # a duel's next round starts further back, before the same place
    return BotRace(race, falls, repeated)


def class_problems(table: str, car: str) -> Iterator[str]:
    runs = [run(table, field=[car], skills=[skill]) for skill in SKILLS]
    racers = [each.race.state().racers[0] for each in runs]
    times = [racer.finish_time or TIME_LIMIT_SECONDS for racer in racers]
    laps = [racer.best_lap or TIME_LIMIT_SECONDS for racer in racers]
    print(f"  {car:8}", *(f"{lap:6.2f}" for lap in laps), f" falls {sum(r.falls for r in runs)}")
    if not all(racer.finished for racer in racers):
        yield f"{table}: {car} did not finish"
    if times != sorted(times, reverse=True):
        yield f"{table}: {car} is not faster with better skill"
    typical_laps = [*laps[:-1], best_lap(table, car, best_line=False)]
    shortest, longest = LAP_SECONDS
    if table.endswith("main") and not all(shortest <= lap <= longest for lap in typical_laps):
        yield f"{table}: {car} laps outside {LAP_SECONDS} s"
    if any(each.repeated_falls for each in runs):
        yield f"{table}: {car} fell twice running at one place"


def field_problems(table: str, seed: int) -> Iterator[str]:
    field = [*setup_of(table).field, "scout", "brute"]
    skills = [SKILLS[(row + seed) % len(SKILLS)] for row in range(len(field))]
    raced = run(table, field=field, skills=skills, seed=seed)
    if raced.repeated_falls or not all(racer.finished for racer in raced.race.state().racers):
        yield f"{table}: in a full field with seed {seed}, a bot fell twice or did not finish"


def best_lap(table: str, car: str = "scout", **changes: object) -> float:
    state = run(table, field=[car], skills=[1], **changes).race.state()
    return state.lap_record or TIME_LIMIT_SECONDS


def line_problems(table: str) -> Iterator[str]:
    """Checks that the best line is faster than the middle of the road."""
    on_line, in_the_middle = best_lap(table), best_lap(table, best_line=False)
    print(f"  the best bot: {on_line:.2f} on the best line, {in_the_middle:.2f} down the middle")
    if on_line >= in_the_middle:
        yield f"{table}: the best line is no faster than the middle"


def tyre_problems(table: str) -> Iterator[str]:
    for tyres in ("road", "slick", "rally"):
        raced = run(table, tyres=tyres, damage=True)
        state = raced.race.state()
        print(f"  {tyres} tyres: {state.lap_record or 0:.2f}, falls {raced.falls}")
        if not all(racer.finished for racer in state.racers):
            yield f"{table}: on {tyres} tyres a bot did not finish"


def duel_problems(table: str, cars: int) -> Iterator[str]:
    rules = {"abreast": True, "target": 8 if cars == 2 else 4}
    state = run(table, field=["scout"] * cars, duel=rules).race.state()
    if state.duel is None or state.duel.champion is None or state.time >= TIME_LIMIT_SECONDS:
        yield f"{table}: a duel of {cars} had no champion within the time limit"


def problems(table: str) -> Iterator[str]:
    print(f"{table}: best laps at skill {', '.join(map(str, SKILLS))}")
    for spec in setup_of(table).cars:
        yield from class_problems(table, spec.id)
    for seed in range(10):
        yield from field_problems(table, seed)
    yield from line_problems(table)
    yield from tyre_problems(table)
    for cars in () if setup_of(table).route.open else range(2, 9):
        yield from duel_problems(table, cars)


if __name__ == "__main__":
    found = [each for table in every_route(sys.argv[1:]) for each in problems(table)]
    print("\n".join(found) or "Every check held.")
    sys.exit(bool(found))
