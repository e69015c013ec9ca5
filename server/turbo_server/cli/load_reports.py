"""Hands a load test's outcome to the terminal, and to the files that were asked for."""

import json
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from turbo_client.load.measurement import Figures
from turbo_client.load.verdict.html_report import html_report
from turbo_client.load.verdict.measures import CPU, GAP_P99, MEASURES
from turbo_client.load.verdict.outcome import Outcome
from turbo_server.cli.junit import Case, write_junit
from turbo_server.cli.output import CouldNotRun, print_table, say

_JUNIT_OUTCOMES: dict[str, Literal["passed", "failure", "error"]] = {
    "passed": "passed",
    "missed": "failure",
    "error": "error",
}


@dataclass(frozen=True)
class ReportFiles:
    """Where the reports go. None is written over the baseline."""

    html: Path | None
    json_file: Path | None
    junit: Path | None
    baseline: Path | None

    def require_writable(self) -> None:
        """So that a long run is not made for nothing. It makes their folders."""
        used = {self.baseline.resolve(): "--baseline"} if self.baseline else {}
        for flag, file, _ in self._wanted():
            if (other := used.setdefault(file.resolve(), flag)) != flag:
                raise CouldNotRun(f"{flag} and {other} are both {file}; give each its own file")
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(b"")  # or a run that is killed would leave the last run's verdict
            except OSError as error:
                raise CouldNotRun(f"cannot write {file}: {error.strerror}") from None

    def write(self, outcome: Outcome) -> None:
        """A report that cannot be written is a problem of the run, which the others then tell."""
        known_problem = outcome.problem
        for _, file, write in self._wanted():
            if self.baseline and file.resolve() == self.baseline.resolve():
                continue
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
                write(file, outcome)
            except OSError as error:
                outcome.problem = outcome.problem or f"cannot write {file}: {error.strerror}"
            except CouldNotRun as error:
                outcome.problem = outcome.problem or str(error)
        if outcome.problem != known_problem:
            self.write(outcome)

    def _wanted(self) -> list[tuple[str, Path, Callable[[Path, Outcome], None]]]:
        every = (
            ("--html", self.html, _write_html),
            ("--json-file", self.json_file, _write_json),
            ("--junit", self.junit, _write_junit),
        )
        return [(flag, file, write) for flag, file, write in every if file]


def print_progress(second: Figures) -> None:
    line = f"{second.rooms} rooms: {second.snapshots_per_second:.1f} snapshots a second, "
    line += f"gaps up to {GAP_P99.show(second.gap_p99_ms)}"
    if (cpu := CPU.read(second)) is not None:
        line += f", server CPU {cpu:.0%}"
    print(line.ljust(78), end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr)


def print_outcome(outcome: Outcome) -> None:
    if (shown := outcome.shown_step) is None:
        return
    columns = {"Value": shown.figures}
    if outcome.baseline and (before := outcome.baseline.figures_at(shown.figures.rooms)):
        columns["Baseline"] = before
    rows = ([m.label, *(m.show(m.read(each)) for each in columns.values())] for m in MEASURES)
    print_table(["Measure", *columns], rows)
    lines = []
    if outcome.status != "error":
        lines = [outcome.summary(), *(f"Missed: {each}." for each in outcome.missed)]
        if first := outcome.first_to_give_way():
            lines.append(f"What gave way first: {first}")
    say("\n".join([*lines, *outcome.notes()]))


def _write_html(file: Path, outcome: Outcome) -> None:
    file.write_text(html_report(outcome), "utf-8", errors="backslashreplace")


def _write_json(file: Path, outcome: Outcome) -> None:
    file.write_text(json.dumps(outcome.as_json()) + "\n", "utf-8")


def _write_junit(file: Path, outcome: Outcome) -> None:
    """The first case is the run itself, and each check is another."""
    name, seconds = "The load was put on the server", len(outcome.history)
    if outcome.problem:
        run = Case(name, "error", outcome.problem, seconds)
    elif outcome.breakdown or not outcome.steps:
        run = Case(name, "failure", outcome.breakdown or outcome.refusal or "", seconds)
    else:
        lines = [outcome.summary(), outcome.first_to_give_way(), *outcome.notes()]
        run = Case(name, "passed", "\n".join(filter(None, lines)), seconds)
    checks = [Case(c.name, _JUNIT_OUTCOMES[c.status], c.message) for c in outcome.checks]
    groups = {
        "generator": outcome.versions.generator.model_dump(),
        "server": outcome.versions.server.model_dump(),
        "scenario": asdict(outcome.scenario),
        "thresholds": asdict(outcome.thresholds),
    }
    properties: dict[str, object] = {"url": outcome.site, "capacity": outcome.capacity}
    for group, values in groups.items():
        properties |= {f"{group}.{k}": v for k, v in values.items() if v is not None}
    if outcome.baseline:
        properties["baseline.file"] = outcome.baseline.file
        properties["baseline.tolerance_percent"] = outcome.baseline.tolerance_percent
    write_junit(file, "load", [run, *checks], properties)
