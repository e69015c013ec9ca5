"""`simulate`: bots race with no server and no clock."""

from dataclasses import asdict, replace
from typing import Annotated

import typer

from racing_core import COMPILED, Phase, Race, RaceState
from racing_core.tables import load_setup
from racing_core.tables.loading import revise
from turbo_protocol.options import Mode
from turbo_server.cli.output import (
    AsJson,
    Failure,
    TableArgument,
    clock_time,
    console,
    print_json,
    print_table,
)
from turbo_server.rooms.grid import TIME_LIMIT_SECONDS, rules_for

_RACER_KEYS = ("name", "car", "place", "finished", "finish_time", "best_lap", "lap_times")


def simulate(
    table: TableArgument,
    route: Annotated[str | None, typer.Option(help="The route to race.")] = None,
    mode: Annotated[Mode, typer.Option(help="The rules to race by.")] = "race",
    laps: Annotated[int | None, typer.Option(help="Instead of the table's own number.")] = None,
    seed: Annotated[int | None, typer.Option(help="Varies how the bots drive.")] = None,
    as_json: AsJson = False,
) -> None:
    """Race the table's field with a bot in every car."""
    given = {"route": route, "laps": laps, "seed": seed}
    changes = {key: value for key, value in given.items() if value is not None}
    setup = load_setup(table, humans=[], **changes)
    if mode == "duel" and not setup.duel:
        rules = rules_for(mode, len(setup.field))
        setup = revise(setup, {key: asdict(value) for key, value in rules.items()})
    elif mode == "time_trial":
        setup = revise(setup, rules_for(mode, len(setup.field)))
    limit = setup.time_limit or TIME_LIMIT_SECONDS * max(setup.laps / 10, 1)
    race = Race(replace(setup, time_limit=limit))
    while race.phase is not Phase.FINISHED:
        race.step()
    state = race.state()
    finished = state.duel is not None or all(racer.finished for racer in state.racers)
    if as_json:
        racers = [{key: getattr(racer, key) for key in _RACER_KEYS} for racer in state.racers]
        outcome = {"finished": finished, "ticks": state.tick, "digest": race.digest()}
        print_json(
            outcome | {"compiled": COMPILED, "racers": racers, "duel": asdict(state)["duel"]}
        )
    else:
        _print_standings(state)
        console.print(f"{state.tick} ticks, digest {race.digest()}")
    if not finished:
        raise Failure(f"not every bot was home after {limit:g} s of racing")


def _print_standings(state: RaceState) -> None:
    if state.duel:
        scores = zip(state.racers, state.duel.points, strict=True)
        print_table(["Place", "Car", "Rounds"], sorted((r.place, r.name, n) for r, n in scores))
        return
    rows = [
        (r.place, r.name, r.lap, clock_time(r.finish_time), clock_time(r.best_lap))
        for r in state.racers
    ]
    print_table(["Place", "Car", "Laps", "Time", "Best lap"], sorted(rows))
