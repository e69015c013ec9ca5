"""Adds the workers' metrics up into the machine's."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from prometheus_client import ProcessCollector
from prometheus_client.core import CounterMetricFamily, Metric

_ONLY_RISING = ("counter", "histogram")
_NOT_SUMMED: dict[str, Callable[[list[float]], float]] = {
    "tabletop_build_info": max,
    "tabletop_clock_seconds": max,
    "tabletop_strained": max,
    "tabletop_directory_up": min,
    "process_max_fds": min,
    "process_start_time_seconds": min,
}


class MetricTotals:
    """Keeps what a silent or dead worker had counted, as a counter that falls reads as a reset."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._own = ProcessCollector(registry=None)
        self._last_counts: dict[int, list[Metric]] = {}  # by worker
        self._counts_of_the_dead: list[Metric] = []
        self._restarts = 0

    def note_death(self, worker: int) -> None:
        self._restarts += 1
        counts = self._last_counts.pop(worker, [])
        self._counts_of_the_dead = _merged([*self._counts_of_the_dead, *counts])

    def total(self, answers: Mapping[int, list[Metric]]) -> list[Metric]:
        """`answers` are by worker, from those that have just given one."""
        gauges = []
        for worker, answer in sorted(answers.items()):
            self._last_counts[worker] = [each for each in answer if each.type in _ONLY_RISING]
            gauges += [each for each in answer if each.type not in _ONLY_RISING]
        counts = [each for families in self._last_counts.values() for each in families]
        meaning = "Workers that ended and were replaced."
        restarts = CounterMetricFamily("tabletop_worker_restarts", meaning, self._restarts)
        total = _merged([*gauges, *counts, *self._counts_of_the_dead, *self._own.collect()])
        for family in total:
            if family.name == "tabletop_ticks":  # so that 120 a second is still the right rate
                family.samples = [s._replace(value=s.value / self._workers) for s in family.samples]
        return [*total, restarts]


def _merged(families: Iterable[Metric]) -> list[Metric]:
    merged: dict[str, Metric] = {}
    values: defaultdict[tuple[str, str, tuple[tuple[str, str], ...]], list[float]]
    values = defaultdict(list)
    for family in families:
        merged.setdefault(family.name, Metric(family.name, family.documentation, family.type))
        for sample in family.samples:
            values[family.name, sample.name, tuple(sample.labels.items())].append(sample.value)
    for (family_name, name, labels), found in values.items():
        merged[family_name].add_sample(name, dict(labels), _NOT_SUMMED.get(name, sum)(found))
    return list(merged.values())
