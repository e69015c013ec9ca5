"""The fixed limits that a load must meet."""

from dataclasses import dataclass, replace

from turbo_client.load.measurement import Figures
from turbo_client.load.verdict.checks import Check, Step, check
from turbo_client.load.verdict.measures import (
    CPU,
    DELIVERED,
    ERRORS,
    GAP_P99,
    INPUT_P99,
    MEMORY,
    TICK_LATENESS,
    Measure,
)
from turbo_protocol.layout import SNAPSHOTS_PER_SECOND


@dataclass(frozen=True)
class Thresholds:
    """One that is None is not checked. The field names are flags, and keys of `load --json`."""

    least_delivered: float = 0.95
    longest_gap_ms: float = 50.0
    """For 60 snapshots a second. A lower rate is allowed its longer period on top."""
    longest_input_delay_ms: float | None = None
    longest_tick_lateness_ms: float | None = None
    most_cpu_cores: float | None = None
    most_memory_mb: float | None = None

    @property
    def on_the_server(self) -> dict[Measure, float]:
        """Those that need its metrics."""
        limits = {
            CPU: self.most_cpu_cores,
            MEMORY: self.most_memory_mb,
            TICK_LATENESS: self.longest_tick_lateness_ms,
        }
        return {measure: limit for measure, limit in limits.items() if limit is not None}

    def checks(self, step: Step) -> list[Check]:
        figures = step.figures
        checks = [
            check(step, measure, _reading(step, measure), limit)
            for measure, limit in self.on_the_server.items()
        ]
        checks.append(check(step, DELIVERED, DELIVERED.read(figures) or 0, self.least_delivered))
        longer_period_ms = 1000 / figures.snapshots_asked_per_second - 1000 / SNAPSHOTS_PER_SECOND
        longest_gap_ms = round(self.longest_gap_ms + longer_period_ms, 2)
        checks.append(check(step, GAP_P99, figures.gap_p99_ms or 0, longest_gap_ms))
        if self.longest_input_delay_ms is not None:
            delay_ms = figures.input_delay_p99_ms
            checks.append(check(step, INPUT_P99, delay_ms, self.longest_input_delay_ms))
        causes = "; ".join(
            f"{count} error{'s' * (count > 1)}: {cause}" for cause, count in figures.errors.items()
        )
        errors = check(step, ERRORS, ERRORS.read(figures), 0)
        return [*checks, replace(errors, message=causes or "No errors")]

    def missed(self, figures: Figures) -> list[str]:
        """A phrase for each that was not met."""
        return [each.message for each in self.checks(Step(figures)) if each.status != "passed"]


def _reading(step: Step, measure: Measure) -> float | None:
    """Memory is held to its peak, as a container's limit would hold it."""
    overall = measure.read(step.figures)
    if measure is MEMORY and overall is not None:
        return max(filter(None, [overall, *map(MEMORY.read, step.seconds)]))
    return overall
