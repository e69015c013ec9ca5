"""Measures a load second by second, and compares the figures with thresholds."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from time import perf_counter, process_time

from turbo_client.load.client_stats import ClientStats
from turbo_client.load.generator import LoadGenerator
from turbo_client.load.server_metrics import MetricsSample, ServerFigures, figures_between
from turbo_protocol.layout import SNAPSHOTS_PER_SECOND

_WARM_UP_SECONDS = 3.5  # long enough for the countdown, in which nothing moves
_GENERATOR_CPU_LIMIT = 0.9  # of a core; above it, the generator may be what limits the figures

MetricsReader = Callable[[], Awaitable[MetricsSample | None]]


@dataclass(frozen=True)
class Thresholds:
    """What a load must meet: the share of snapshots delivered, and the 99th percentile gap.

    The gap is for 60 snapshots a second. A lower rate is allowed its longer period on top.
    """

    least_delivered: float = 0.95
    longest_gap_ms: float = 50.0


@dataclass(frozen=True)
class Figures:
    """What was measured over one period. The field names are keys of `load --json`."""

    rooms: int
    seconds: float
    snapshots_per_second: float
    """For each driver."""
    total_snapshots_per_second: float
    gap_p50_ms: float | None
    gap_p99_ms: float | None
    input_delay_p50_ms: float | None
    input_delay_p99_ms: float | None
    bytes_per_second: float
    """For each driver."""
    errors: dict[str, int]
    generator_cpu: float
    server: ServerFigures | None
    snapshots_asked_per_second: float
    stalls_per_minute: float
    """For each driver: the times that the next snapshot was over 40 ms overdue."""
    stale_share: float
    """Of a driver's time, that spent in those stalls after the 40 ms."""
    moves: int
    """Clients that followed their room to another node, or through a restart."""

    @property
    def generator_limited(self) -> bool:
        return self.generator_cpu > _GENERATOR_CPU_LIMIT

    def missed(self, thresholds: Thresholds) -> list[str]:
        """A phrase for each kind of error, and for each threshold that was not met."""
        found = [f"{count} errors: {cause}" for cause, count in self.errors.items()]
        delivered = self.snapshots_per_second / self.snapshots_asked_per_second
        if delivered < thresholds.least_delivered:
            found.append(
                f"{delivered:.1%} of snapshots came, under {thresholds.least_delivered:.1%}"
            )
        longer_period_ms = 1000 / self.snapshots_asked_per_second - 1000 / SNAPSHOTS_PER_SECOND
        longest_gap_ms = round(thresholds.longest_gap_ms + longer_period_ms, 2)
        if (self.gap_p99_ms or 0) > longest_gap_ms:
            found.append(f"1% of gaps reached {self.gap_p99_ms} ms, over {longest_gap_ms} ms")
        return found


@dataclass(frozen=True)
class _Sample:
    """The generator's clocks and the server's metrics at one moment."""

    wall_seconds: float
    cpu_seconds: float
    metrics: MetricsSample | None


@dataclass
class LoadTest:
    """Measures a generator's load, and keeps the figures of every second in `history`."""

    generator: LoadGenerator
    read_metrics: MetricsReader
    each_second: Callable[[Figures], None] = lambda _: None
    history: list[Figures] = field(default_factory=list)

    async def measure(self, rooms: int, seconds: int) -> Figures:
        """Grows to that many rooms, waits for their races to start, and measures them."""
        await self.generator.grow_to(rooms)
        await asyncio.sleep(_WARM_UP_SECONDS)
        first = last = await self._sample()
        total, asked = ClientStats(), self.generator.stats.snapshots_per_second
        total.errors = self.generator.stats.take().errors
        for second in range(1, seconds + 1):
            await asyncio.sleep(first.wall_seconds + second - perf_counter())
            before, last = last, await self._sample()
            stats = self.generator.stats.take()
            total.merge(stats)
            self.history.append(_figures(rooms, asked, stats, before, last))
            self.each_second(self.history[-1])
        return _figures(rooms, asked, total, first, last)

    async def _sample(self) -> _Sample:
        metrics = await self.read_metrics()
        return _Sample(perf_counter(), process_time(), metrics)


def _figures(rooms: int, asked: float, stats: ClientStats, start: _Sample, end: _Sample) -> Figures:
    seconds = end.wall_seconds - start.wall_seconds
    server = figures_between(start.metrics, end.metrics) if start.metrics and end.metrics else None
    driver_seconds = stats.driver_seconds or 1.0
    return Figures(
        rooms=rooms,
        seconds=seconds,
        snapshots_per_second=stats.snapshots / driver_seconds,
        total_snapshots_per_second=(stats.snapshots + stats.spectator_snapshots) / seconds,
        gap_p50_ms=stats.gaps.percentile_ms(0.5),
        gap_p99_ms=stats.gaps.percentile_ms(0.99),
        input_delay_p50_ms=stats.input_delays.percentile_ms(0.5),
        input_delay_p99_ms=stats.input_delays.percentile_ms(0.99),
        bytes_per_second=stats.bytes / driver_seconds,
        errors=dict(stats.errors),
        generator_cpu=(end.cpu_seconds - start.cpu_seconds) / seconds,
        server=server,
        snapshots_asked_per_second=asked,
        stalls_per_minute=60 * stats.stalls / driver_seconds,
        stale_share=stats.stale_seconds / driver_seconds,
        moves=stats.moves,
    )
