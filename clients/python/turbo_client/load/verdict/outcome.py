"""All that is known at the end of a load test: its verdict, its notes and its JSON."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

from turbo_client.load.measurement import BUSY_CPU, Figures
from turbo_client.load.scenario import Scenario
from turbo_client.load.verdict.baseline import FEWEST_BAD_SECONDS, FLOORS, Baseline
from turbo_client.load.verdict.checks import HIGHER_IS_BETTER, Check, Status, Step
from turbo_client.load.verdict.measures import (
    CPU,
    ERRORS,
    GENERATOR_CPU,
    GENERATOR_LATENESS,
    MEASURES,
    OF_SERVER,
    Measure,
    count_rooms,
)
from turbo_client.load.verdict.saved_run import FORMAT, Versions
from turbo_client.load.verdict.thresholds import Thresholds

NO_METRICS = (
    "The server's CPU, memory and ticks are left out: "
    "give both `serve` and `load` the same --metrics-token."
)
_BROKEN_METRICS = (
    "The server's CPU, memory and ticks are left out, because its metrics stopped or their "
    "counters went back. It was restarted, or the address leads to several machines."
)


@dataclass
class Outcome:
    """Filled in as a run goes, so that there is a report however the run ends."""

    site: str
    scenario: Scenario
    thresholds: Thresholds
    versions: Versions = field(default_factory=Versions)
    started_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    baseline: Baseline | None = None
    has_metrics: bool = False
    history: list[Figures] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    refusal: str | None = None
    """Why the server would carry no more rooms."""
    breakdown: str | None = None
    """How the server was found after the run, if it had not recovered."""
    problem: str | None = None
    """Why the run could not be made, or could not be finished."""

    def holds(self, step: Step) -> bool:
        return all(each.status == "passed" for each in self.thresholds.checks(step))

    @property
    def passed_steps(self) -> list[Step]:
        return [step for step in self.steps if self.holds(step)]

    @property
    def capacity(self) -> int:
        return max((step.figures.rooms for step in self.passed_steps), default=0)

    @property
    def shown_step(self) -> Step | None:
        """The largest that met the thresholds or, if none did, the one that was tried."""
        return (self.passed_steps or self.steps)[-1] if self.steps else None

    @property
    def checks(self) -> list[Check]:
        """Those that decide the verdict. A ramp is meant to end in a miss, so that one does not."""
        if (shown := self.shown_step) is None:
            return []
        checks = self.thresholds.checks(shown)
        if self.baseline and (ramp := self.scenario.ramp):
            checks += self.baseline.ramp_checks(self.passed_steps, self.steps[-1], ramp)
        elif self.baseline:
            checks += self.baseline.checks(shown)
        return checks

    @property
    def gave_way(self) -> list[Check]:
        """Every check that did not pass, with those that ended a ramp, the earliest first.

        Within a second, the server's own figures come before the drivers', which they explain.
        """
        checks = self.checks
        if self.steps and self.steps[-1] is not self.shown_step:
            checks += self.thresholds.checks(self.steps[-1])
        failed = [each for each in checks if each.status != "passed"]
        never = len(self.history) + 1
        return sorted(failed, key=lambda c: (c.first_second or never, c.measure not in OF_SERVER))

    @property
    def status(self) -> Status:
        statuses = {each.status for each in self.checks}
        if self.problem:
            return "error"
        if "missed" in statuses or self.breakdown or not self.steps:
            return "missed"
        return "error" if "error" in statuses else "passed"

    @property
    def missed(self) -> list[str]:
        messages = [*(each.message for each in self.gave_way), self.refusal, self.breakdown]
        return list(filter(None, messages))

    @property
    def error(self) -> str | None:
        """Why there is no verdict on the server, if there is none."""
        if self.problem or self.status != "error":
            return self.problem
        unjudged = [each for each in self.checks if each.status == "error"]
        messages = "; ".join(each.message for each in unjudged)
        if any(each.value is not None for each in unjudged):
            return f"{messages}. But {self._generator_trouble()}"
        return messages

    def summary(self) -> str:
        if error := self.error:
            return f"{error[0].upper()}{error[1:]}."
        if not self.steps:
            return "The server did not take the load."
        text = ""
        if self.scenario.ramp and self.capacity:
            more = " or more" * (self.capacity == self.scenario.rooms)
            text = f"Capacity: {count_rooms(self.capacity)}{more}. "
        if self.breakdown:
            return f"{text}The server went down during the run, and did not come back."
        if self.status == "missed":
            missed = sum(each.status == "missed" for each in self.checks)
            return f"{text}The server missed {missed} of {len(self.checks)} checks."
        text += "Every threshold held" + " up to there" * bool(self.missed)
        return (
            text + ", and the run is within tolerance of its baseline" * bool(self.baseline) + "."
        )

    def first_to_give_way(self) -> str | None:
        """A sentence or two, with what the server's CPU was doing then."""
        first = next((each for each in self.gave_way if each.first_second), None)
        if first is None or first.first_second is None:
            return None
        measure, then = first.measure, self.history[first.first_second - 1]
        text = f"{measure.label}, in second {first.first_second}, with {count_rooms(then.rooms)}. "
        if measure is ERRORS:
            text += f"The first was: {next(iter(then.errors))}."
        else:
            side = "under" if measure in HIGHER_IS_BETTER else "over"
            text += f"It was {measure.show(measure.read(then))}, "
            text += f"{side} the limit of {measure.show(first.limit)}."
        if (cpu := CPU.read(then)) is not None and measure is not CPU:
            is_busy = cpu > BUSY_CPU * (self.versions.server.processes or 1)
            text += f" The server was using {CPU.show(cpu)}{', and had none to spare' * is_busy}."
        return text

    def notes(self) -> list[str]:
        """What a reader should know before trusting the figures."""
        if (shown := self.shown_step) is None:
            return []
        notes = []
        if self.steps[-1].figures.generator_limited and not (self.error or self.breakdown):
            notes.append(f"The server may do better than this: {self._generator_trouble()}.")
        if shown.figures.server is None:
            notes.append(_BROKEN_METRICS if self.has_metrics else NO_METRICS)
        if self.scenario.name == "evening" and not any(s.races_saved for s in self.history):
            notes.append(
                "No race was saved, so the store had no load. The first end after about "
                "30 seconds, and a server with --no-recording saves none."
            )
        return notes + (self._notes_on(self.baseline) if self.baseline else [])

    def series(self, measure: Measure) -> list[float | None]:
        return [measure.read(second) for second in self.history]

    def as_json(self) -> dict[str, Any]:
        shown = self.shown_step
        return {
            "format": FORMAT,
            "ok": self.status == "passed",
            "status": self.status,
            "error": self.error,
            "missed": self.missed,
            "gave_way_first": self.first_to_give_way(),
            "notes": self.notes(),
            "capacity": self.capacity,
            "generator_limited": bool(self.steps) and self.steps[-1].figures.generator_limited,
            **(asdict(shown.figures) if shown else {}),
            "url": self.site,
            "started_at": self.started_at.isoformat(timespec="seconds"),
            "versions": self.versions.model_dump(),
            "table": self.scenario.table,
            "tables": self.scenario.tables,
            "scenario": asdict(self.scenario),
            "thresholds": asdict(self.thresholds),
            "baseline": self.baseline and _baseline_json(self.baseline),
            "checks": [vars(each) | {"measure": each.measure.key} for each in self.checks],
            "steps": [asdict(step.figures) for step in self.steps],
            "history": {
                measure.key: [value and round(value, 4) for value in self.series(measure)]
                for measure in MEASURES
            },
        }

    def _generator_trouble(self) -> str:
        figures = self.steps[-1].figures
        if figures.generator_cpu > BUSY_CPU:
            used = GENERATOR_CPU.show(figures.generator_cpu)
            return f"the generator itself was the limit, at {used}; give it more --processes"
        late = GENERATOR_LATENESS.show(figures.generator_lateness_p99_ms)
        return f"the generator itself ran up to {late} late; run it on a machine that is less busy"

    def _notes_on(self, baseline: Baseline) -> list[str]:
        notes, run = [], baseline.run
        if run.scenario is None:
            notes.append("The baseline does not name its table, so check that it was this one.")
        if not run.ok:
            notes.append("The baseline is of a run that did not pass.")
        if CPU not in baseline.server_measures:
            notes.append(
                "The baseline lacks the server's CPU and memory, so they are not compared."
            )
        before, now = run.versions.server.processes, self.versions.server.processes
        if before and now and before != now:
            notes.append(f"The server's --workers was {before} in the baseline, and is now {now}.")
        return notes


def _baseline_json(baseline: Baseline) -> dict[str, Any]:
    return {
        "file": str(baseline.file),
        "started_at": baseline.run.started_at,
        "versions": baseline.run.versions.model_dump(),
        "tolerance_percent": baseline.tolerance_percent,
        "floors": {measure.key: floor for measure, floor in FLOORS.items()},
        "fewest_bad_seconds": FEWEST_BAD_SECONDS,
    }
