"""The `simulate` command: races bots with no server, as fast as the machine goes."""

import sys
from collections.abc import Container
from contextlib import closing
from dataclasses import asdict, fields, is_dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from racing_core import COMPILED, Race, RacerState, RaceState, Replay, Setup
from racing_core.setup import MAX_CARS, TyreSet
from racing_core.tables import load_setup
from racing_core.tables.loading import read_form, revise
from turbo_client.bot_files.bot_file import Forfeit, fingerprint_of
from turbo_client.bot_files.file_race import FileRace, Outcome, run_race
from turbo_client.bot_files.limits import Limits
from turbo_client.bot_files.race_host import RaceHost
from turbo_client.headless import run_to_finish
from turbo_protocol.modes import MODES, mode_of_setup
from turbo_protocol.options import RaceOptions
from turbo_protocol.wire import refusal_for
from turbo_server.cli.flags import flags_from
from turbo_server.cli.output import (
    AsJson,
    Failure,
    TableArgument,
    format_race_time,
    print_json,
    print_table,
    say,
    warn,
)
from turbo_server.plain_text import escaped
from turbo_server.rooms.racing.race_setup import TIME_LIMIT_SECONDS, rule_keys

_RACER_JSON_KEYS = (
    "name",
    "car",
    "place",
    "finished",
    "finish_time",
    "best_lap",
    "lap_times",
    "sector_times",
)
_ROAM_SECONDS = 60.0
# An option that has the name of a setup's key sets that key, so a new one needs no line here.
_SETUP_OPTIONS = RaceOptions.model_fields.keys() & {key.name for key in fields(Setup)} - {"tyres"}
_ROOM_ONLY = RaceOptions.model_fields.keys() - _SETUP_OPTIONS - {"mode", "catch_up", "skill"}


@flags_from(RaceOptions, without=_ROOM_ONLY)
def simulate(
    table: TableArgument,
    route: Annotated[str | None, typer.Option(help="The route to race.")] = None,
    seed: Annotated[
        int | None, typer.Option(help="Varies how the bots drive, and the files' grid.")
    ] = None,
    tyres: Annotated[TyreSet | None, typer.Option(help="Use the tyre model, on this set.")] = None,
    field: Annotated[
        str | None, typer.Option(help="Classes in grid order, as in scout,dart,brute.")
    ] = None,
    cars: Annotated[
        int | None, typer.Option(min=1, max=MAX_CARS, help="Repeat or cut the field to this many.")
    ] = None,
    file: Annotated[
        list[Path] | None,
        typer.Option(
            exists=True,
            dir_okay=False,
            help=f"A Python file with a function `bot`. Give it up to {MAX_CARS} times.",
        ),
    ] = None,
    think_seconds: Annotated[
        float,
        typer.Option(
            min=0.001, max=3600, help="For each decision of a file's bot, or it forfeits."
        ),
    ] = 2.0,
    memory_gib: Annotated[
        int, typer.Option(min=1, max=1024, help="For each file's bot, or it forfeits.")
    ] = Limits.memory_gib,
    replay: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write the replay to this file.")
    ] = None,
    as_json: AsJson = False,
    **flags: Any,
) -> None:
    """Race the table's field by a room's rules, with a bot in every car, and score each.

    A table's own laps, skills and the like come before the defaults, and a flag before both.
    """
    options = _options_from(flags)
    classes = None if field is None else [name.strip() for name in field.split(",")]
    given = {"route": route, "seed": seed, "tyres": tyres, "field": classes}
    changes = {key: value for key, value in given.items() if value is not None}
    files = file or []
    setup = load_setup(table, humans=[], **changes)
    if cars:
        setup = replace(setup, field=tuple(islice(cycle(setup.field), cars)))
    setup, files = _with_seats(setup, files, same_car=field is None)
    setup = _with_rules(setup, options, table_keys=read_form(table))
    limits = Limits(think_seconds, memory_gib)
    plan = FileRace(setup, files, limits, wants_replay=replay is not None)
    outcome = _run_with_files(plan) if files else _run_without_files(plan)
    if replay:
        _write_replay(outcome.replay, replay)
    race, rounds, state = outcome.race, outcome.rounds, outcome.race.state()
    forfeits = {row: each for row, each in enumerate(outcome.forfeits) if each}
    # With --file, only the user's bots have to finish.
    must_finish = state.racers[: len(files) or None]
    finished = bool(setup.duel or setup.free_roam) or all(racer.finished for racer in must_finish)
    scores = [
        racer.best_lap and race.best_line(row).lap_time / racer.best_lap
        for row, racer in enumerate(state.racers)
    ]
    if as_json:
        racers = [
            {key: getattr(racer, key) for key in _RACER_JSON_KEYS}
            | {"score": scores[row], "file": str(files[row]) if row < len(files) else None}
            | _forfeit_keys(forfeits.get(row), files[row : row + 1])
            for row, racer in enumerate(state.racers)
        ]
        facts = {"finished": finished, "ticks": state.tick, "digest": race.digest()}
        duel = state.duel and asdict(state.duel) | {"rounds": rounds}
        print_json(facts | {"compiled": COMPILED, "racers": racers, "duel": duel, "rounds": rounds})
    else:
        _print_standings(state, scores)
        say(f"{state.tick} ticks, digest {race.digest()}")
    if files and len(forfeits) == len(files):
        raise Failure("no file's bot was left in the race")
    if not finished and len(files) < 2:
        raise Failure(f"not every bot was home after {state.time:g} s of racing")


def _options_from(flags: dict[str, Any]) -> RaceOptions:
    try:
        options = RaceOptions(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        raise Failure(refusal_for(error.errors()).message) from None
    if (flags["items"] or flags["moving"]) and not MODES[options.mode].extras:
        warn(f"the mode {options.mode} has no items or moving things")
    return options


def _with_seats(setup: Setup, files: list[Path], same_car: bool) -> tuple[Setup, list[Path]]:
    """The files take the first rows, in an order drawn from what they hold, and from the seed.

    Each keeps the class that `--field` gave it. Several race under their own names.
    """
    if len(files) > (most := MAX_CARS if same_car else len(setup.field)):
        raise Failure(f"there are {len(files)} files, and only {most} cars for them")
    setup = replace(setup, humans=tuple(range(len(files))))
    if len(files) < 2:
        return setup, files
    classes = setup.field[:1] * len(files) if same_car else setup.field
    try:
        drawn = sorted(
            (fingerprint_of(file, setup.seed), car, file)
            for file, car in zip(files, classes, strict=False)
        )
    except OSError as error:
        raise Failure(f"{error.filename} cannot be read: {error.strerror}") from None
    files = [file for _, _, file in drawn]
    field = tuple(car for _, car, _ in drawn) + setup.field[len(files) :]
    tyres = (setup.tyres + setup.tyres[-1:] * MAX_CARS)[: len(field)]
    shared = len({file.stem for file in files}) < len(files)
    names = tuple(
        escaped(f"{file.resolve().parent.name}/{file.stem}" if shared else file.stem)[:32]
        for file in files
    )
    return replace(setup, field=field, tyres=tyres, names=names), files


def _run_with_files(plan: FileRace) -> Outcome:
    with closing(RaceHost()) as host:
        outcome = host.call(run_race, plan)
    for file, printed, forfeit in zip(plan.files, outcome.printed, outcome.forfeits, strict=True):
        for line in printed.splitlines():
            prefix = f"{file.stem}: " if len(plan.files) > 1 else ""
            print(escaped(prefix + line.expandtabs()), file=sys.stderr)
        if forfeit:
            warn(f"{file.stem} forfeits: {forfeit.describe(file)}")
    return outcome


def _run_without_files(plan: FileRace) -> Outcome:
    race = Race(plan.setup)
    if plan.wants_replay:
        race.record()
    rounds = run_to_finish(race)
    return Outcome(race, rounds, replay=Replay.of(race).save() if plan.wants_replay else b"")


def _write_replay(replay: bytes, path: Path) -> None:
    try:
        path.write_bytes(replay)
    except OSError as error:
        raise Failure(f"the replay could not be written to {path}: {error.strerror}") from None


def _with_rules(setup: Setup, options: RaceOptions, table_keys: Container[str]) -> Setup:
    """With a room's rules and a time limit. In the table's own mode, its duel or view stays."""
    mode, typed = MODES[options.mode], options.model_fields_set
    values: dict[str, Any] = options.model_dump() | {"rubber_band": float(options.rubber_band)}
    rules = {key: values[key] for key in _SETUP_OPTIONS if key in typed or key not in table_keys}
    if "skill" in typed or "skills" not in table_keys:
        rules["skills"] = [options.skill] * MAX_CARS
    rules |= rule_keys(mode, options.moving, options.items)
    if options.catch_up or ("mode" in typed and options.mode != mode_of_setup(setup)):
        rules |= mode.setup_keys(len(setup.field), options.catch_up)
    setup = revise(setup, {k: asdict(v) if is_dataclass(type(v)) else v for k, v in rules.items()})
    limit = _ROAM_SECONDS if setup.free_roam else TIME_LIMIT_SECONDS * max(setup.laps / 10, 1)
    return replace(setup, time_limit=setup.time_limit or limit)


def _forfeit_keys(forfeit: Forfeit | None, files: list[Path]) -> dict[str, str | None]:
    return {
        "forfeit": forfeit.cause if forfeit else None,
        "forfeit_at": forfeit.place(files[0]) if forfeit else None,
    }


def _display_name(racer: RacerState) -> str:
    return (
        f"{racer.name} ({'forfeit' if racer.forfeited else 'your bot'})"
        if racer.human
        else racer.name
    )


def _print_standings(state: RaceState, scores: list[float | None]) -> None:
    if state.duel:
        points = zip(state.racers, state.duel.points, strict=True)
        rounds = sorted((racer.place, _display_name(racer), won) for racer, won in points)
        print_table(["Place", "Car", "Rounds"], rounds)
        return
    rows = [
        (
            racer.place,
            _display_name(racer),
            racer.lap,
            *map(format_race_time, (racer.finish_time, racer.best_lap)),
            f"{score:.1%}" if score else "-",
        )
        for racer, score in zip(state.racers, scores, strict=True)
    ]
    print_table(["Place", "Car", "Laps", "Time", "Best lap", "Of the best line"], sorted(rows))
