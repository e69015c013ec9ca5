"""The `load` command: measures a running server, and judges it for CI."""

import traceback
from math import isfinite
from pathlib import Path
from typing import Annotated, Any

import typer

from racing_core import SetupError
from racing_core.setup import MAX_CARS
from turbo_client.client import without_password
from turbo_client.load.run import LoadRun, this_generator
from turbo_client.load.scenario import Scenario, ScenarioName
from turbo_client.load.verdict.baseline import DEFAULT_TOLERANCE_PERCENT, Baseline
from turbo_client.load.verdict.outcome import Outcome
from turbo_client.load.verdict.saved_run import Versions
from turbo_client.load.verdict.thresholds import Thresholds
from turbo_protocol.layout import SNAPSHOTS_PER_SECOND
from turbo_protocol.wire import MOST_EXTRA_SOCKETS
from turbo_server.cli.junit import JunitFile
from turbo_server.cli.load_reports import ReportFiles, print_outcome, print_progress
from turbo_server.cli.output import AsJson, CouldNotRun, Failure, print_json, warn
from turbo_server.process_tuning import run_fast

_DEFAULTS = Thresholds()


def _finite(value: float | None) -> float | None:
    """Nothing is over `nan` or `inf`, so such a limit could never be missed."""
    if value is not None and not isfinite(value):
        raise typer.BadParameter("it must be a number")
    return value


def _limit(meaning: str, most: float | None = None) -> Any:
    return typer.Option(min=0, max=most, callback=_finite, help=meaning)


def _threshold(meaning: str, most: float | None = None) -> Any:
    return _limit(f"Threshold: {meaning}", most)


def _steady(meaning: str, **keys: Any) -> Any:
    return typer.Option(help=f"{meaning} Not for an evening.", **keys)


def _file(meaning: str) -> Any:
    return typer.Option(metavar="FILE", help=meaning, readable=False)


def load(
    url: Annotated[str, typer.Argument(help="The address of a server of your own.")],
    scenario: Annotated[
        ScenarioName, typer.Option(help="Equal rooms in one long race, or a mix of real ones.")
    ] = "steady",
    rooms: Annotated[int, typer.Option(min=1, max=2000, help="With --ramp, the most to try.")] = 10,
    seconds: Annotated[
        int | None,
        typer.Option(
            min=1, max=86_400, help="How long to measure.", show_default="10, or 120 for an evening"
        ),
    ] = None,
    table: Annotated[
        str | None,
        typer.Option(help="The table to race on.", show_default="breakfast, or many in an evening"),
    ] = None,
    ramp: Annotated[
        int, typer.Option(min=0, help="Add this many rooms at a time until a threshold is missed.")
    ] = 0,
    seed: Annotated[int, typer.Option(help="Chooses an evening's races, and any churn.")] = 1,
    snapshots_per_second: Annotated[
        int, typer.Option(min=1, max=SNAPSHOTS_PER_SECOND, help="To ask for. The page asks for 30.")
    ] = SNAPSHOTS_PER_SECOND,
    processes: Annotated[int, typer.Option(min=1, max=64, help="To share the rooms among.")] = 1,
    wait_seconds: Annotated[
        int, typer.Option(min=0, help="How long to wait for the server to be healthy.")
    ] = 10,
    metrics_token: Annotated[
        str | None,
        typer.Option(envvar="TABLETOP_METRICS_TOKEN", help="The server's, to read its figures."),
    ] = None,
    drivers: Annotated[
        int | None, _steady("In each room.", min=1, max=MAX_CARS, show_default="8")
    ] = None,
    spectators: Annotated[int, _steady("In each room.", min=0, max=5000)] = 0,
    slow_readers: Annotated[int, _steady("In each room.", min=0, max=100)] = 0,
    extra_sockets: Annotated[
        int, _steady("For each driver, on a lossy link.", min=0, max=MOST_EXTRA_SOCKETS)
    ] = 0,
    churn: Annotated[bool, _steady("Have drivers and rooms come and go.")] = False,
    least_delivered: Annotated[
        float, _threshold("the share of snapshots that must come.", most=1)
    ] = _DEFAULTS.least_delivered,
    longest_gap_ms: Annotated[
        float, _threshold("the 99th percentile of gaps between snapshots.")
    ] = _DEFAULTS.longest_gap_ms,
    longest_input_delay_ms: Annotated[
        float | None, _threshold("the 99th percentile of the time until a snapshot shows an input.")
    ] = None,
    longest_tick_lateness_ms: Annotated[
        float | None,
        _threshold("the 99th percentile of how late the server's ticks end.", most=999),
    ] = None,
    most_cpu_cores: Annotated[
        float | None, _threshold("the server's mean CPU, such as 0.5.")
    ] = None,
    most_memory_mb: Annotated[float | None, _threshold("the server's peak memory.")] = None,
    baseline: Annotated[Path | None, _file("An earlier run's JSON, to compare with.")] = None,
    tolerance_percent: Annotated[
        float, _limit("How much worse than the baseline a figure may be.")
    ] = DEFAULT_TOLERANCE_PERCENT,
    html: Annotated[Path | None, _file("Also write a report with plots.")] = None,
    json_file: Annotated[Path | None, _file("Also write what --json prints.")] = None,
    junit: JunitFile = None,
    as_json: AsJson = False,
) -> None:
    """Fill rooms with simulated drivers on real sockets, and measure the server.

    Exits with 0 for a pass, 1 for a miss, and 2 for a run that could not be made.
    """
    each_room: dict[str, Any] = {
        "drivers": drivers,
        "spectators": spectators,
        "slow_readers": slow_readers,
        "extra_sockets": extra_sockets,
        "churn": churn,
    }
    given = {name: value for name, value in each_room.items() if value}
    shared = table, rooms, ramp, seconds, seed, snapshots_per_second
    plan = Scenario.steady(*shared, **given) if scenario == "steady" else Scenario.evening(*shared)
    thresholds = Thresholds(
        least_delivered,
        longest_gap_ms,
        longest_input_delay_ms,
        longest_tick_lateness_ms,
        most_cpu_cores,
        most_memory_mb,
    )
    processes = min(processes, rooms)
    versions = Versions(generator=this_generator(processes))
    outcome = Outcome(without_password(url), plan, thresholds, versions)
    files = ReportFiles(html, json_file, junit, baseline)
    try:
        files.require_writable()
        if given and scenario == "evening":
            flag = next(iter(given)).replace("_", "-")
            raise CouldNotRun(f"--{flag} is for --scenario steady; an evening has its own rooms")
        if baseline:
            outcome.baseline = Baseline.read(baseline, plan, tolerance_percent)
        run = LoadRun(
            outcome, url, metrics_token, wait_seconds, processes, run_fast, print_progress, warn
        )
        run_fast(run.make())
    except (CouldNotRun, SetupError) as error:
        outcome.problem = str(error)
    except Exception as error:  # left to itself, Python would exit with 1, which means a miss
        traceback.print_exc()
        outcome.problem = f"the generator failed: {error!r}"
    files.write(outcome)
    if as_json:
        print_json(outcome.as_json())
    else:
        print_outcome(outcome)
    if outcome.status == "error":
        raise CouldNotRun(outcome.error)
    if outcome.status == "missed":
        raise Failure("; ".join(outcome.missed))
