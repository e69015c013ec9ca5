"""Compares a run with an earlier one of the same load."""

from dataclasses import asdict, dataclass, replace
from math import isclose
from pathlib import Path

from racing_core import SetupError
from turbo_client.load.measurement import Figures
from turbo_client.load.scenario import Scenario
from turbo_client.load.verdict.checks import Check, Step, check
from turbo_client.load.verdict.measures import (
    CAPACITY,
    CPU,
    GAP_P99,
    INPUT_P50,
    INPUT_P99,
    MEMORY,
    OF_SERVER,
    STALE,
    TICK_LATENESS,
    Measure,
)
from turbo_client.load.verdict.saved_run import SavedRun, read_saved_run

# On a shared machine, an unchanged server has used 28% more CPU in one run than in another.
DEFAULT_TOLERANCE_PERCENT = 35.0
# A figure may always rise by this much. A small one varies by more than any share of itself.
FLOORS = {
    CPU: 0.01,
    MEMORY: 20.0,
    TICK_LATENESS: 12.0,
    GAP_P99: 15.0,
    STALE: 0.005,
    INPUT_P50: 5.0,
    INPUT_P99: 20.0,
}
# One pause of a shared machine can move a short run's percentile. It touches two seconds at most.
FEWEST_BAD_SECONDS = 3
_COSTS = (CPU, MEMORY)


@dataclass(frozen=True)
class Baseline:
    """An earlier run, and how much worse than it a figure may be."""

    file: Path
    run: SavedRun
    tolerance_percent: float

    @classmethod
    def read(cls, file: Path, scenario: Scenario, tolerance_percent: float) -> "Baseline":
        """Raises SetupError if it cannot be read, or cannot be compared with that load."""
        try:
            run = read_saved_run(file)
            _require_figures(run, scenario)
            if differences := _differences(run, scenario):
                raise SetupError(
                    f"is of a different load: {'; '.join(differences)}. "
                    "Give the same flags, or record a new baseline"
                )
            rooms = run.capacity if scenario.ramp else scenario.rooms
            if rooms not in [step.rooms for step in run.steps]:  # or nothing would be compared
                raise SetupError(f"has no figures for {rooms} rooms; record another")
        except SetupError as error:
            raise SetupError(f"the baseline {file}: {error}") from None
        return cls(file, run, tolerance_percent)

    @property
    def server_measures(self) -> list[Measure]:
        """Those that it has, and for which this run therefore needs the server's metrics."""
        return [each for each in OF_SERVER if each.read(self.run.steps[0]) is not None]

    def figures_at(self, rooms: int) -> Figures | None:
        return next((step for step in self.run.steps if step.rooms == rooms), None)

    def checks(self, step: Step) -> list[Check]:
        return self._compare(step, list(FLOORS))

    def ramp_checks(self, passed: list[Step], last: Step, ramp: int) -> list[Check]:
        """Timings are erratic near the top of a ramp, so its capacity stands for them."""
        before, now = self.run.capacity, passed[-1].figures.rooms if passed else 0
        least = max(min(before - ramp, int(before / (1 + self.tolerance_percent / 100))), 0)
        capacity = replace(check(last, CAPACITY, now, least, before), first_second=None)
        shared = [step for step in passed if step.figures.rooms <= before]
        return [*(self._compare(shared[-1], list(_COSTS)) if shared else []), capacity]

    def _compare(self, step: Step, measures: list[Measure]) -> list[Check]:
        earlier = self.figures_at(step.figures.rooms)
        return [
            self._check(step, measure, before)
            for measure in measures
            if earlier and (before := measure.read(earlier)) is not None
        ]

    def _check(self, step: Step, measure: Measure, before: float) -> Check:
        limit = before + max(before * self.tolerance_percent / 100, FLOORS[measure])
        found = check(step, measure, measure.read(step.figures), limit, before)
        if found.status == "passed" or found.value is None or measure in _COSTS:
            return found
        bad_seconds = len(step.seconds_past(measure, limit))
        if bad_seconds >= min(FEWEST_BAD_SECONDS, len(step.seconds)):
            return found
        message = f"{found.message}, but only in {bad_seconds} of {len(step.seconds)} seconds"
        return replace(found, status="passed", message=message, first_second=None)


def _require_figures(run: SavedRun, scenario: Scenario) -> None:
    if not run.steps or (scenario.ramp and not run.capacity):
        raise SetupError("is of a run that carried no rooms; record another")
    if not scenario.ramp and len(run.steps) == 1 and run.steps[0].generator_limited:
        raise SetupError(
            "is of a run whose generator was the limit; record another with more --processes"
        )


def _differences(run: SavedRun, scenario: Scenario) -> list[str]:
    if run.scenario is None:
        return _differences_in_traffic(run.steps[0], scenario)
    before, now = asdict(run.scenario), asdict(scenario)
    if run.scenario.name != scenario.name:
        keys = ["name"]
    elif scenario.name == "steady":  # it is the same in every second, and only churn is by chance
        keys = [key for key in now if key != "seconds" and (key != "seed" or scenario.churn)]
    else:
        keys = list(now)
    flags = {key: "--scenario" if key == "name" else f"--{key.replace('_', '-')}" for key in keys}
    return [
        f"{flag} was {_as_typed(before[key])}, and is now {_as_typed(now[key])}"
        for key, flag in flags.items()
        if before[key] != now[key]
    ]


def _as_typed(value: object) -> str:
    return (
        "not given" if value is None or value is False else "given" if value is True else f"{value}"
    )


def _differences_in_traffic(before: Figures, scenario: Scenario) -> list[str]:
    """For a file that does not name its load, whose figures show some of it."""
    if scenario.name != "steady" or scenario.ramp:
        return ["it does not name its load, so it serves only for a steady one with no --ramp"]
    if before.rooms != scenario.rooms:
        return [f"--rooms was {before.rooms}, and is now {scenario.rooms}"]
    rate = before.snapshots_asked_per_second
    if rate != scenario.rate_served:
        return [f"--snapshots-per-second was {rate:g}, and is now {scenario.rate_served:g}"]
    clients = before.total_snapshots_per_second / (before.snapshots_per_second or rate)
    now = scenario.rooms * ((scenario.drivers or 0) + (scenario.spectators or 0))
    if not isclose(clients, now, rel_tol=0.1):
        return [f"it had about {clients:.0f} drivers and spectators, and there are now {now}"]
    return []
