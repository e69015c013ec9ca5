"""The `determinism` command: checks that this machine computes the same races as every other."""

import math
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated

import typer

from racing_core import COMPILED, PHYSICS
from racing_core.pins.check import Check, check_scenario
from racing_core.pins.comparison import Divergence, FieldDifference, bits_of
from racing_core.pins.dump import DumpError, DumpReader, reading_dump, writing_dump
from racing_core.pins.scenarios import CHECKPOINT_TICKS, SCENARIOS, Scenario
from turbo_server.cli.check_report import could_not_run_on, this_machine
from turbo_server.cli.junit import Case, JunitFile, write_junit
from turbo_server.cli.output import (
    AsJson,
    CouldNotRun,
    Failure,
    print_json,
    print_table,
    say,
    warn,
)
from turbo_server.plain_text import escaped

_SUITE = "determinism"
_MOST_LINES = 12  # of differing fields, and of the setup's values; the JSON has them all


@dataclass
class _Run:
    """The checks that were made."""

    here: Mapping[str, str] = field(default_factory=this_machine)
    there: Mapping[str, str] | None = None
    checks: list[Check] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)

    @property
    def faulty(self) -> list[Check]:
        return [check for check in self.checks if check.differs or check.error]


def determinism(
    names: Annotated[
        list[str] | None,
        typer.Option("--scenario", metavar="NAME", help="Run only this one. May be repeated."),
    ] = None,
    dump: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the state at every tick, for another machine."),
    ] = None,
    against: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            readable=False,  # so that the JSON and the JUnit file report it
            help="Compare with another machine's dump, and name the first value that differs.",
        ),
    ] = None,
    junit: JunitFile = None,
    as_json: AsJson = False,
) -> None:
    """Run the pinned races, and check every step against the digests that shipped.

    Exits with 0 if all are the same, 1 if any differs, and 2 if the check could not be made.
    """
    _require_separate([file for file in (dump, against, junit) if file])
    with could_not_run_on((DumpError, CouldNotRun), _SUITE, junit, as_json):
        run = _run_checks(names or [], dump, against)
        if junit:
            theirs = {f"against.{key}": value for key, value in (run.there or {}).items()}
            cases = [_as_case(check, run.seconds[check.name]) for check in run.checks]
            write_junit(junit, _SUITE, cases, {**run.here, **theirs})
    if as_json:
        print_json(_as_json(run))
    else:
        _print_summary(run, dump)
    if run.faulty:
        differs = any(check.differs for check in run.checks)
        raise (Failure if differs else CouldNotRun)(_explanation(run.faulty))


def _require_separate(files: Sequence[Path]) -> None:
    if len({file.resolve() for file in files}) < len(files):
        raise CouldNotRun("--dump, --against and --junit must each name a different file")


def _run_checks(names: Sequence[str], dump: Path | None, against: Path | None) -> _Run:
    scenarios, run = _scenarios_named(names), _Run()
    with ExitStack() as files:
        reader = files.enter_context(reading_dump(against)) if against else None
        if reader:
            _require_in_dump(names, reader)
            run.there = reader.machine
        writer = files.enter_context(writing_dump(dump, run.here)) if dump else None
        for scenario in scenarios:
            started = time.perf_counter()
            run.checks.append(check_scenario(scenario, writer, reader))
            run.seconds[scenario.name] = time.perf_counter() - started
    return run


def _scenarios_named(names: Sequence[str]) -> list[Scenario]:
    known = [scenario.name for scenario in SCENARIOS]
    for name in names:
        if name not in known:
            raise CouldNotRun(f"there is no scenario {name!r}; give one of: {', '.join(known)}")
    return [scenario for scenario in SCENARIOS if not names or scenario.name in names]


def _require_in_dump(names: Sequence[str], dump: DumpReader) -> None:
    """Unless some are named, any one will do: the rest are checked against their pins alone."""
    known = [scenario.name for scenario in SCENARIOS]
    shared = [name for name in dump.scenarios if name in known]
    if not shared:
        raise CouldNotRun(f"{dump.file} has none of this release's scenarios")
    for name in names:
        if name not in shared:
            raise CouldNotRun(f"{dump.file} does not have {name}; it has: {', '.join(shared)}")
    if not names and (unknown := len(dump.scenarios) - len(shared)):
        warn(f"this release does not know {unknown} of the scenarios in {dump.file}")


def _as_json(run: _Run) -> dict[str, object]:
    checks = run.checks
    differs = any(check.differs for check in checks)
    against = {
        "system": run.there,
        "compared": [check.name for check in checks if check.compared],
        "differences": {c.name: _divergence_json(c.divergence) for c in checks if c.divergence},
    }
    return {
        "ok": not run.faulty,
        "status": "differs" if differs else "error" if run.faulty else "same",
        "message": _explanation(run.faulty),
        "compiled": COMPILED,
        "physics": PHYSICS,
        "machine": _python_on_processor(run.here),
        "system": run.here,
        "scenarios": {check.name: check.digest for check in checks},
        "differences": {check.name: check.checkpoint for check in checks if check.checkpoint},
        "errors": {check.name: check.error for check in checks if check.error},
        "against": None if run.there is None else against,
    }


def _divergence_json(divergence: Divergence) -> dict[str, object]:
    fields = [_field_json(each) for each in divergence.fields]
    setup = {path: {"here": a, "there": b} for path, (a, b) in divergence.setup.items()}
    return {"tick": divergence.tick, **fields[0], "fields": fields, "setup": setup}


def _field_json(difference: FieldDifference) -> dict[str, object]:
    entry = asdict(difference)
    for side, value in (("here", difference.here), ("there", difference.there)):
        entry[f"{side}_bits"] = bits_of(value)
        if value is not None and not math.isfinite(value):  # JSON has no number for it
            entry[side] = repr(value)
    return entry


def _as_case(check: Check, seconds: float) -> Case:
    if not (check.differs or check.error):
        return Case(check.name, "passed", check.digest or "", seconds)
    return Case(check.name, "failure" if check.differs else "error", _explanation([check]), seconds)


def _print_summary(run: _Run, dump: Path | None) -> None:
    headings = ["Scenario", "Digest", "Against the pin"]
    if run.there is not None:
        headings = ["Scenario", "Against the pin", "Against the dump"]
    rows = []
    for check in run.checks:
        pin = "DIFFERS" if check.checkpoint else "same" if check.digest else "ERROR"
        if run.there is None:
            rows.append([check.name, check.digest or "-", pin])
        else:
            rows.append([check.name, pin, _against_the_dump(check)])
    print_table(headings, rows)
    say(f"Physics {PHYSICS}, {run.here['core']}, {_python_on_processor(run.here)}")
    if run.there is not None:
        say("The dump is from", ", ".join(f"{key} {value}" for key, value in run.there.items()))
    if dump:
        print(f"Wrote {escaped(str(dump))}, for `determinism --against` on another machine.")


def _against_the_dump(check: Check) -> str:
    if check.divergence:
        return f"DIFFERS from tick {check.divergence.tick}"
    return "ERROR" if check.error else "same" if check.compared else "not in it"


def _python_on_processor(machine: Mapping[str, str]) -> str:
    return f"Python {machine['python']} on {machine['processor']}"


def _explanation(faulty: Sequence[Check]) -> str:
    """A line for each scenario, then more of the one that parts soonest, or what to do next."""
    lines = [line for check in faulty for line in _findings(check)]
    divergences = {check.name: check.divergence for check in faulty if check.divergence}
    if divergences:
        name = min(divergences, key=lambda each: divergences[each].tick)
        lines += _details(name, divergences[name])
    elif differing := [check for check in faulty if check.differs]:
        lines += _next_steps(differing[0])
    return "\n".join(lines)


def _findings(check: Check) -> list[str]:
    findings = []
    if check.divergence:
        tick, fields = check.divergence.tick, check.divergence.fields
        _, *others = dict.fromkeys(each.subject for each in fields)
        also = f"; also at that tick: {', '.join(others[:3])}" if others else ""
        also += f" and {len(others) - 3} more" if len(others) > 3 else ""
        findings.append(f"{check.name} first differs at tick {tick}: {_describe(fields[0])}{also}")
    elif check.checkpoint:
        span = f"tick {check.checkpoint - CHECKPOINT_TICKS + 1} and tick {check.checkpoint}"
        findings.append(f"{check.name} first differs from its pin between {span}")
    if check.error:
        findings.append(f"{check.name}: {check.error}")
    return findings


def _details(name: str, divergence: Divergence) -> list[str]:
    lines = []
    if len(divergence.fields) > 1:
        lines += ["", f"All that differs at tick {divergence.tick} of {name}:"]
        lines += _indented([_describe(each) for each in divergence.fields])
    if changes := divergence.setup.items():
        lines += ["", f"The setup of {name} differs too, which is the likely cause:"]
        lines += _indented([f"{path} is {a} here, and {b} in the dump" for path, (a, b) in changes])
    return lines


def _next_steps(check: Check) -> list[str]:
    command = f"tabletop-turbo determinism --scenario {check.name}"
    same_fault = ["The dump's machine differs from the pin in the very same way."]
    return [
        "",
        *(same_fault if check.compared else []),
        "To find the tick, the car and the field, run this on a machine that passes:",
        f"  {command} --dump good.dump",
        "and then this here:",
        f"  {command} --against good.dump",
    ]


def _describe(difference: FieldDifference) -> str:
    """A float's repr is the shortest text that tells it from every other, bar a NaN."""
    here, there = (
        "absent" if value is None else f"nan ({bits_of(value)})" if math.isnan(value) else value
        for value in (difference.here, difference.there)
    )
    return f"{difference.subject}, {difference.field} is {here} here, and {there} in the dump"


def _indented(lines: Sequence[str]) -> list[str]:
    more = [f"and {len(lines) - _MOST_LINES} more"] if len(lines) > _MOST_LINES else []
    return [f"  {line}" for line in (*lines[:_MOST_LINES], *more)]
