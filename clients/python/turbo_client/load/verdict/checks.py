"""A step of a load test, and the result of holding one of its figures to a limit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from turbo_client.load.measurement import Figures
from turbo_client.load.verdict.measures import CAPACITY, CPU, DELIVERED, MEMORY, Measure

Status = Literal["passed", "missed", "error"]
Against = Literal["threshold", "baseline"]

HIGHER_IS_BETTER = (DELIVERED, CAPACITY)
_NOT_TIMINGS = (CPU, MEMORY)  # a generator that is behind cannot make these worse


@dataclass(frozen=True)
class Step:
    """The figures at one number of rooms. A run with no ramp has one step."""

    figures: Figures
    seconds: Sequence[Figures] = ()
    starts_at: int = 0
    """How many seconds the steps before it measured."""

    def seconds_past(self, measure: Measure, limit: float) -> list[int]:
        """Counted from 1, at the start of the run."""
        readings = enumerate(map(measure.read, self.seconds), self.starts_at + 1)
        return [n for n, value in readings if value is not None and is_past(measure, value, limit)]


@dataclass(frozen=True)
class Check:
    """One figure against one limit. With the status `error`, it says nothing of the server."""

    measure: Measure
    against: Against
    limit: float
    value: float | None
    status: Status
    message: str
    baseline: float | None = None
    first_second: int | None = None
    """The first that was past the limit, if the check did not pass."""

    @property
    def name(self) -> str:
        return self.measure.label + ", against the baseline" * (self.against == "baseline")


def is_past(measure: Measure, value: float, limit: float) -> bool:
    return value < limit if measure in HIGHER_IS_BETTER else value > limit


def check(
    step: Step, measure: Measure, value: float | None, limit: float, baseline: float | None = None
) -> Check:
    against: Against = "threshold" if baseline is None else "baseline"
    if value is None:
        message = f"{measure.label} could not be measured"
        return Check(measure, against, limit, None, "error", message, baseline)
    missed = is_past(measure, value, limit)
    past, within = ("under", "at least") if measure in HIGHER_IS_BETTER else ("over", "within")
    message = f"{measure.label}: {measure.show(value)}, {past if missed else within} "
    message += measure.show(limit)
    if baseline is not None:
        message += f" (the baseline had {measure.show(baseline)})"
    if not missed:
        return Check(measure, against, limit, value, "passed", message, baseline)
    in_doubt = step.figures.generator_limited and measure not in _NOT_TIMINGS
    first = min(step.seconds_past(measure, limit), default=None)
    status: Status = "error" if in_doubt else "missed"
    return Check(measure, against, limit, value, status, message, baseline, first)
