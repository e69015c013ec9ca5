"""The `track` commands: list, query, check, plot, import and generate tables."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from racing_core import SetupError
from racing_core.tables import Problem, Report, check_source, load_setup, shipped_tables
from racing_core.tables.checks import check
from racing_core.tables.folder import scan
from racing_core.tables.generating import EDITION, MAX_SEED, generate_table, table_digest
from racing_core.tables.plot import plot as plot_svg
from racing_core.tables.schema import table_schema
from racing_core.tables.text_files import read_bytes
from racing_core.tables.writing import table_text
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

app = typer.Typer(no_args_is_help=True, help="List, check, plot, import and generate tables.")

RouteOption = Annotated[str, typer.Option(help="Which of its routes.")]


@app.command("list")
def list_tables(
    tables: Annotated[
        Path | None, typer.Option(envvar="TABLETOP_TABLES", help="A folder of your own as well.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the tables that a server would offer."""
    own, broken = scan(tables, shipped_tables()) if tables else ({}, [])
    for line in broken:
        warn(line)
    listed: list[dict[str, Any]] = [
        {"name": name, "title": setup.table.title, "routes": [r.name for r in setup.all_routes]}
        for name, setup in ({name: load_setup(name) for name in shipped_tables()} | own).items()
    ]
    if as_json:
        print_json(listed)
    else:
        rows = ([t["name"], t["title"], ", ".join(t["routes"])] for t in listed)
        print_table(["Name", "Title", "Routes"], rows)


@app.command()
def query(table: TableArgument, route: RouteOption = "main", as_json: AsJson = False) -> None:
    """Give each route's length, difficulty and bot lap."""
    setup = load_setup(table, route=route)
    report = check(setup)
    chosen = next(facts for facts in report.routes if facts.name == setup.route.name)
    if as_json:
        about = {"name": setup.table.name, "title": setup.table.title, "route": chosen.name}
        print_json(asdict(chosen) | about | {"routes": [asdict(each) for each in report.routes]})
    else:
        _print_routes(report)


@app.command("check")
def check_table(table: TableArgument, as_json: AsJson = False) -> None:
    """Name each problem with its place and remedy. Only an error makes it fail."""
    report = check_source(table)
    if as_json:
        print_json(_report_json(report))
    else:
        _print_problems(problem for problem in report.problems if problem.severity != "error")
        if report.ok:
            _print_routes(report)
    if not report.ok:
        errors = [problem.message for problem in report.problems if problem.severity == "error"]
        raise Failure("\nerror: ".join(errors))


@app.command()
def plot(
    table: TableArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="The SVG file to write.")],
    route: RouteOption = "main",
    as_json: AsJson = False,
) -> None:
    """Draw a route, with distances along it and its problems marked."""
    if output.suffix.lower() != ".svg":
        raise Failure(f"{output} must end in .svg; any browser can show it")
    setup = load_setup(table, route=route)
    problems = [each for each in check(setup).problems if each.route == setup.route.name]
    _write_file(output, plot_svg(setup, problems))
    if as_json:
        print_json({"output": str(output), "problems": [asdict(each) for each in problems]})
    else:
        say(f"Wrote {output}, with its problems marked ({len(problems)}).")


@app.command("import")
def import_file(
    file: Annotated[
        Path,
        typer.Argument(
            help="A map (OSM, Overpass JSON, GeoJSON, KML, KMZ), a log (GPX, TCX, NMEA, VBO, CSV) "
            "or a drawing (SVG)."
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The table file to write.")],
    circuit: Annotated[str | None, typer.Option(help="Which, if the file holds several.")] = None,
    order: Annotated[
        Literal["lat,lon", "lon,lat", "x,y"] | None,
        typer.Option(
            help="What a CSV's two columns of coordinates are, if its header leaves doubt."
        ),
    ] = None,
    faithful: Annotated[
        bool, typer.Option("--faithful", help="Keep the real proportions.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Make a table from a real or drawn circuit."""
    from racing_core.tables.importing import MAX_SOURCE_BYTES, SeveralCircuits, import_table

    if output.exists() and file.exists() and output.samefile(file):
        raise Failure(f"{output} is the file being read; give -o another name")
    try:
        data = read_bytes(file, MAX_SOURCE_BYTES)
        imported = import_table(data, file.stem, circuit, faithful, order)
    except SetupError as error:
        hint = ""
        if isinstance(error, SeveralCircuits):
            hint = " (or give --order lat,lon or lon,lat)" if error.doubt else " (with --circuit)"
        raise Failure(f"{file.name}: {error}{hint}") from None
    _write_file(output, table_text(imported.table))
    report = check_source(imported.table)
    if as_json:
        facts = {key: value for key, value in vars(imported).items() if key != "table"}
        print_json(facts | {"ok": report.ok, "problems": [asdict(p) for p in report.problems]})
    else:
        say(f"Wrote {output}. The source is {imported.source_length:.1f} long.", *imported.notes)
        _print_problems(report.problems)
        _print_routes(report)


@app.command()
def generate(
    seed: Annotated[
        int, typer.Option(min=0, max=MAX_SEED, help="A day's seed is its date, as in 20270309.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The table file to write.")],
    as_json: AsJson = False,
) -> None:
    """Make a whole table from a number. It is the same on every machine."""
    table = generate_table(seed)
    _write_file(output, table_text(table))
    report = check_source(table)
    if as_json:
        print_json(
            {"output": str(output), "seed": seed, "edition": EDITION, "digest": table_digest(table)}
            | {key: table[key] for key in ("title", "blurb", "theme")}
            | _report_json(report)
        )
    else:
        say(f"Wrote {output}: {table['title']}.")
        say(table["blurb"])
        _print_problems(report.problems)
        _print_routes(report)


@app.command()
def schema(_: AsJson = False) -> None:
    """Print the JSON Schema of a table file."""
    print(table_text(table_schema()), end="")


def _write_file(path: Path, text: str) -> None:
    try:
        path.write_text(text, "utf-8", newline="\n")  # the same bytes on Windows
    except OSError as error:
        raise Failure(f"{path} cannot be written: {error.strerror}") from None


def _report_json(report: Report) -> dict[str, Any]:
    problems, routes = map(asdict, report.problems), map(asdict, report.routes)
    return {"ok": report.ok, "problems": list(problems), "routes": list(routes)}


def _print_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        say(f"{problem.severity}: {problem.message}")


def _print_routes(report: Report) -> None:
    rows = (
        [r.name, f"{r.length:.0f}", r.difficulty, format_race_time(r.bot_lap), str(r.cars)]
        for r in report.routes
    )
    print_table(["Route", "Length", "Difficulty", "Bot lap", "Cars"], rows)
