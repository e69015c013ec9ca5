"""Reads the server's own figures from its /metrics route."""

from dataclasses import dataclass
from time import perf_counter

import httpx
from prometheus_client.parser import text_string_to_metric_families

_LATENESS_METRIC = "tabletop_tick_lateness_seconds_bucket"
_MEMORY_METRIC = "process_resident_memory_bytes"  # only Linux reports it, and the CPU
_BUILD_METRIC = "tabletop_build_info"
_COUNTERS = ("tabletop_ticks_total", "tabletop_dropped_ticks_total", "process_cpu_seconds_total")


@dataclass(frozen=True)
class MetricsSample:
    """The server's metrics at one moment."""

    clock_seconds: float
    values: dict[str, float]
    lateness: dict[float, float]
    """How many ticks were no later than each bound."""
    build: dict[str, str]
    """Its version, and how it was built. An older server does not say."""

    @property
    def has_process_figures(self) -> bool:
        return _MEMORY_METRIC in self.values

    def follows(self, earlier: "MetricsSample") -> bool:
        """False if a counter has gone back, as after a restart, or on another node."""
        counters = [(self.values.get(name, 0), earlier.values.get(name, 0)) for name in _COUNTERS]
        counters += [(count, earlier.lateness.get(le, 0)) for le, count in self.lateness.items()]
        return (
            self.clock_seconds > earlier.clock_seconds
            and self.lateness.keys() == earlier.lateness.keys()
            and all(now >= before for now, before in counters)
        )


@dataclass(frozen=True)
class ServerFigures:
    """What the server did between two samples. The field names are keys of `load --json`."""

    cpu: float | None
    """The share of one core."""
    memory_mb: float | None
    descriptors: float | None
    ticks_per_second: float
    dropped_ticks: float
    tick_lateness_p99_ms: float | None
    """None if it is past the last bound of the server's histogram, which is a second."""


async def read_metrics(
    http: httpx.AsyncClient, site: str, token: str | None
) -> MetricsSample | None:
    """None if the server does not show them to this client."""
    headers = {"authorization": f"Bearer {token}"} if token else {}
    try:
        text = (await http.get(f"{site}metrics", headers=headers)).raise_for_status().text
        samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    except (httpx.HTTPError, ValueError):
        return None
    values = {sample.name: sample.value for sample in samples}
    lateness = {float(s.labels["le"]): s.value for s in samples if s.name == _LATENESS_METRIC}
    build = next((s.labels for s in samples if s.name == _BUILD_METRIC), {})
    clock_seconds = values.get("tabletop_clock_seconds", perf_counter())
    return MetricsSample(clock_seconds, values, lateness, build) if lateness else None


def figures_between(before: MetricsSample, after: MetricsSample) -> ServerFigures:
    def increase(name: str) -> float:
        return after.values[name] - before.values[name]

    counts = {bound: count - before.lateness[bound] for bound, count in after.lateness.items()}
    p99_count = 0.99 * max(counts.values())
    bound = min(bound for bound, count in counts.items() if count >= p99_count)
    seconds = after.clock_seconds - before.clock_seconds
    memory = after.values.get(_MEMORY_METRIC)
    return ServerFigures(
        cpu=increase("process_cpu_seconds_total") / seconds if memory else None,
        memory_mb=memory and memory / 1e6,
        descriptors=after.values.get("process_open_fds"),
        ticks_per_second=increase("tabletop_ticks_total") / seconds,
        dropped_ticks=increase("tabletop_dropped_ticks_total"),
        tick_lateness_p99_ms=None if bound == float("inf") else bound * 1000,
    )
