"""The `league` command: races every bot in a folder, and writes the table of points."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from racing_core import Setup
from racing_core.setup import MAX_CARS, MAX_LAPS
from racing_core.tables import load_setup
from turbo_client.bot_files.file_race import FileRace, run_race, try_loading
from turbo_client.bot_files.limits import Limits
from turbo_server.cli.output import AsJson, Failure, print_json, table_text, warn
from turbo_server.league.entrants import Entrant, LeagueError, entrants_in, name_of
from turbo_server.league.racing import Heat, HostPool, league_setup, plan_heats
from turbo_server.league.results_folder import PAGE, PLAYER, ResultsFolder
from turbo_server.league.standings import Results, Start, starts_in
from turbo_server.plain_text import escaped

_Item = TypeVar("_Item")

_TABLES = ("breakfast", "desk", "pool")
_MOST_TABLES = 32
_PRINTED_BYTES = 20_000  # by one bot in one race


def league(
    folder: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Each .py file in it is a bot.")
    ],
    table: Annotated[
        list[str] | None,
        typer.Option(
            help="A shipped table's name, or a table file. Give it once for each round.",
            show_default=", ".join(_TABLES),
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="The folder to write.", show_default="FOLDER-results"),
    ] = None,
    laps: Annotated[int, typer.Option(min=1, max=MAX_LAPS, help="In each race.")] = 2,
    cars: Annotated[int, typer.Option(min=1, max=MAX_CARS, help="The most in a race.")] = 6,
    car: Annotated[str, typer.Option(help="The class that every bot drives.")] = "scout",
    items: Annotated[bool, typer.Option(help="Whether there are item boxes.")] = True,
    seed: Annotated[int, typer.Option(min=0, help="Varies the grids, items and `random`.")] = 0,
    think_seconds: Annotated[
        float, typer.Option(min=0.001, max=3600, help="For one decision, or the bot forfeits.")
    ] = 2.0,
    load_seconds: Annotated[
        float, typer.Option(min=0.1, max=3600, help="For loading a bot's file.")
    ] = 10.0,
    memory_gib: Annotated[
        int, typer.Option(min=1, max=1024, help="For each file's bot, or it forfeits.")
    ] = 1,
    processes: Annotated[
        int | None,
        typer.Option(min=1, max=256, help="Races at a time.", show_default="one for each core"),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Race every bot in a folder on several tables, and write the points and the replays.

    On each table, every bot starts once from each place on the grid. The files' names change
    nothing. A bot's file runs with all of your rights, so read it first.
    """
    from loky import cpu_count  # unlike Python's own, it heeds a container's quota

    if len(names := table or _TABLES) > _MOST_TABLES:
        raise Failure(f"there are {len(names)} tables; a league has at most {_MOST_TABLES}")
    setups = [league_setup(load_setup(name), car, laps, items) for name in names]
    titles = [
        escaped(setup.table.title or Path(name).stem)
        for setup, name in zip(setups, names, strict=True)
    ]
    limits = Limits(
        think_seconds,
        memory_gib,
        load_seconds,
        real_time=True,
        printed_bytes=_PRINTED_BYTES,
        may_shadow_modules=False,  # or one pupil's statistics.py would break another's bot
    )
    title = folder.resolve().name
    out = out or Path(f"{title}-results")
    try:
        entrants = entrants_in(folder, seed)
        size = min(processes or cpu_count(), len(entrants) * len(setups))
        with closing(ResultsFolder(out)) as written, closing(HostPool(size)) as pool:
            _load_each(entrants, setups[0], limits, pool)
            races = _race(plan_heats(entrants, setups, cars, seed), limits, pool, written)
            results = Results(entrants, titles, races)
            text = _text_of(results)
            written.finish(escaped(title), results, text)
    except LeagueError as error:
        raise Failure(str(error)) from None
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise Failure(f"the league could not go on: {where}{error.strerror}") from None
    if not PLAYER.is_dir():
        warn("the browser client has not been built, so the page cannot play the replays")
    page = (out / PAGE).resolve()
    if as_json:
        print_json(results.as_json() | {"page": str(page)})
    else:
        print(f"{text}\nThe results and replays are at {page.as_uri()}")
    if not races:
        raise Failure("no bot could be loaded, so there were no races")


def _load_each(entrants: list[Entrant], setup: Setup, limits: Limits, pool: HostPool) -> None:
    """Marks as unfit those that do not load."""
    readable = [entrant for entrant in entrants if not entrant.unfit]
    plans = [FileRace(setup, entrant.files[:1], limits) for entrant in readable]
    for index, [(forfeit, printed)] in _shown(pool.run(try_loading, plans), "Loading", len(plans)):
        if forfeit:
            readable[index].unfit, readable[index].printed = forfeit, printed


def _race(
    heats: list[Heat], limits: Limits, pool: HostPool, written: ResultsFolder
) -> list[list[Start]]:
    plans = [
        FileRace(
            heat.setup,
            [entrant.files[0] for entrant in heat.grid],
            limits,
            wants_replay=True,
            wants_screening=True,
            repeatable=True,
        )
        for heat in heats
    ]
    races = []
    for index, outcome in _shown(pool.run(run_race, plans), "Racing", len(plans)):
        written.add_race(heats[index], outcome)
        races.append(starts_in(heats[index], outcome))
    return races


def _shown(items: Iterable[_Item], task: str, total: int) -> Iterator[_Item]:
    """With a progress bar, if someone is at a terminal to see it."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        yield from bar.track(items, total, description=task)


def _text_of(results: Results) -> str:
    lines = [line for _, line in results.lines]
    rows = [(s.place, s.name, s.points, s.races, s.wins, s.forfeits) for s in lines]
    notes = [
        f"{line.name} "
        + (f"forfeited {line.forfeits} of {line.races}" if line.races else "did not start")
        + f": {line.problems[0]}"
        + (f" (and {len(line.problems) - 1} more on the page)" if line.problems[1:] else "")
        for line in lines
        if line.problems
    ]
    notes += [
        f"{', '.join([line.name, *line.same_as])} hold the same code, and raced as one"
        for entrant, line in results.lines
        if line.same_as and line.name == name_of(entrant.files[0])
    ]
    headings = ["Place", "Bot", "Points", "Races", "Wins", "Forfeits"]
    return table_text(headings, rows) + "".join(f"{note}\n" for note in notes)
