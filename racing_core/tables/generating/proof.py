"""Whether a table is good enough to keep: its check is clean, and bots race it without trouble."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from racing_core.race.race import Race
from racing_core.setup import MAX_CARS, Setup
from racing_core.tables.checks import check
from racing_core.tables.checks.stall_timer import StallTimer
from racing_core.tables.loading import load_setup

# A copy, so that retuning the game's cars does not change which tables are kept.
CARS: dict[str, Any] = json.loads(Path(__file__).with_name("cars.json").read_text("utf-8"))

_TIME_LIMIT_SECONDS = 60.0
_TICKS_PER_LOOK = 30


def faults(table: dict[str, Any]) -> Iterator[str]:
    """The cheapest tests come first, so a caller that needs only one fault should take only one."""
    setup = proof_setup(table)
    report = check(setup)
    yield from (problem.message for problem in report.problems)
    if not report.ok:
        return
    if report.routes[0].cars < MAX_CARS:
        yield f"the grid holds only {report.routes[0].cars} cars"
    for race in proof_races(setup):
        yield from race_faults(race)


def proof_setup(table: dict[str, Any]) -> Setup:
    setup = load_setup(table, tables={"cars": CARS})
    return replace(setup, cars=tuple(spec for spec in setup.cars if spec.id in CARS))


def proof_races(setup: Setup) -> list[Race]:
    """A lap by every class: at its best and undisturbed, and then in a pack with everything on."""
    lap = replace(setup, laps=1, countdown=0.0, time_limit=_TIME_LIMIT_SECONDS, best_line=True)
    pack = replace(lap, overtake=True, shunts=True, slipstream=True, moving=True, items=True)
    return [
        Race(replace(lap, skills=(1.0,) * len(lap.field), no_contact=True)),
        Race(replace(pack, skills=(0.2, 0.2, 0.6, 0.6, 1.0, 1.0))),
    ]


def race_faults(race: Race, longest_stall_seconds: float = 4.0) -> Iterator[str]:
    """Runs it to its end. A car may be knocked off the table, but must not drive off by itself."""
    world, stalls = race.world, StallTimer(race.world)
    while not world.finished:
        for event in race.step():
            if event.kind in ("fall", "respawn") and world.setup.no_contact:
                yield f"a bot on its own had a {event.kind} after {world.time():.0f} s"
        if race.tick % _TICKS_PER_LOOK == 0:
            stalls.look()
    if stalls.longest_seconds > longest_stall_seconds:
        yield f"a bot got no further for {stalls.longest_seconds:.1f} s"
    if not all(racer.finished for racer in world.racers):
        yield "a bot did not finish"
