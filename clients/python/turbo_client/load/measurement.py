"""Measures a load second by second."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import perf_counter, process_time

from turbo_client.load.client_stats import ClientStats
from turbo_client.load.generator import LoadGenerator
from turbo_client.load.processes import GeneratorProcess
from turbo_client.load.server_metrics import MetricsSample, ServerFigures, figures_between

BUSY_CPU = 0.9  # of a core: a process that uses more has none to spare
_LATE_GENERATOR_MS = 50
_WARM_UP_SECONDS = 3.5  # long enough for the countdown, in which nothing moves
_METRICS_SECONDS = 0.8  # a stalled server must not hold up the count of the next second
_SEARCH_POLL_SECONDS = 0.25

MetricsReader = Callable[[], Awaitable[MetricsSample | None]]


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
    """The share of a core that its busiest process used."""
    server: ServerFigures | None
    snapshots_asked_per_second: float
    stalls_per_minute: float
    """For each driver: the times that the next snapshot was over 40 ms overdue."""
    stale_share: float
    """Of a driver's time, that spent in those stalls after the 40 ms."""
    moves: int
    """Clients that followed their room to another node, or through a restart."""
    drivers_racing: float
    races_finished: int
    races_saved: int
    generator_lateness_p99_ms: float | None
    """How late it sent its drives. It reads the snapshots as late."""

    @property
    def generator_limited(self) -> bool:
        """It ran out of CPU, or its machine kept it waiting, so its timings are partly its own."""
        late = (self.generator_lateness_p99_ms or 0) > _LATE_GENERATOR_MS
        return late or self.generator_cpu > BUSY_CPU


@dataclass(frozen=True)
class _Clocks:
    """The generator's clocks at one moment."""

    wall_seconds: float
    cpu_seconds: list[float]
    """Of each process."""


@dataclass
class LoadTest:
    """Measures a generator's load, and keeps the figures of every second in `history`."""

    generator: LoadGenerator
    read_metrics: MetricsReader
    each_second: Callable[[Figures], None] = lambda _: None
    history: list[Figures] = field(default_factory=list)
    other_processes: Sequence[GeneratorProcess] = ()

    async def measure(self, rooms: int, seconds: int) -> Figures:
        """Grows to that many rooms, waits for their races to start, and measures them."""
        await self._grow_to(rooms)
        await asyncio.sleep(_WARM_UP_SECONDS)
        metrics = await self.read_metrics()
        warm_up, first = await self._take()
        total, stats, last, server = ClientStats(), warm_up, first, _ServerWatch(metrics)
        for second in range(1, seconds + 1):
            await asyncio.sleep(first.wall_seconds + second - perf_counter())
            before, (stats, last) = last, await self._take()
            if second == 1:
                stats.errors += warm_up.errors
                stats.races_finished += warm_up.races_finished
                stats.races_saved += warm_up.races_saved
            total.merge(stats)
            metrics = None
            with suppress(TimeoutError):
                async with asyncio.timeout(_METRICS_SECONDS if second < seconds else None):
                    metrics = await self.read_metrics()
            self.history.append(self._figures(rooms, stats, before, last, server.add(metrics)))
            self.each_second(self.history[-1])
        # A server that stops cleanly sends its clients away with no error, to look for their rooms.
        while stats.searching and not total.errors:
            await asyncio.sleep(_SEARCH_POLL_SECONDS)
            stats, _ = await self._take()
            total.errors += stats.errors
            total.moves += stats.moves
        return self._figures(rooms, total, first, last, server.overall())

    async def _grow_to(self, rooms: int) -> None:
        generators: list[LoadGenerator | GeneratorProcess] = [self.generator, *self.other_processes]
        growing = (
            each.grow_to(len(range(index, rooms, len(generators))))
            for index, each in enumerate(generators)
        )
        for result in await asyncio.gather(*growing, return_exceptions=True):
            if result:
                raise result

    async def _take(self) -> tuple[ClientStats, _Clocks]:
        """The processes' histograms are added up, as their percentiles could not be."""
        stats, clocks = self.generator.take_stats(), _Clocks(perf_counter(), [process_time()])
        for theirs, cpu_seconds in await asyncio.gather(*(p.take() for p in self.other_processes)):
            stats.merge(theirs)
            clocks.cpu_seconds.append(cpu_seconds)
        return stats, clocks

    def _figures(
        self,
        rooms: int,
        stats: ClientStats,
        start: _Clocks,
        end: _Clocks,
        server: ServerFigures | None,
    ) -> Figures:
        seconds = end.wall_seconds - start.wall_seconds
        cpu_seconds = max(b - a for a, b in zip(start.cpu_seconds, end.cpu_seconds, strict=True))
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
            generator_cpu=cpu_seconds / seconds,
            server=server,
            snapshots_asked_per_second=self.generator.stats.snapshots_per_second,
            stalls_per_minute=60 * stats.stalls / driver_seconds,
            stale_share=stats.stale_seconds / driver_seconds,
            moves=stats.moves,
            drivers_racing=stats.driver_seconds / seconds,
            races_finished=stats.races_finished,
            races_saved=stats.races_saved,
            generator_lateness_p99_ms=stats.generator_lateness.percentile_ms(0.99),
        )


class _ServerWatch:
    """Turns samples of the server's metrics, some of which may not have come, into figures."""

    def __init__(self, first: MetricsSample | None) -> None:
        self._first = self._last = first
        self._unbroken = True

    def add(self, sample: MetricsSample | None) -> ServerFigures | None:
        """The figures since the last sample that came."""
        if sample is None:
            return None
        before, self._last, self._first = self._last, sample, self._first or sample
        if before is None:
            return None
        if not sample.follows(before):
            self._unbroken = False
            return None
        return figures_between(before, sample)

    def overall(self) -> ServerFigures | None:
        if self._first and self._last and self._unbroken and self._last is not self._first:
            return figures_between(self._first, self._last)
        return None
