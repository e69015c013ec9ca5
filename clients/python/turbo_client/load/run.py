"""Runs a load, measures it second by second, and judges it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from time import perf_counter, process_time

from turbo_client.load.crowd import Crowd
from turbo_client.load.gauges import Reading, ServerFigures, figures_between
from turbo_client.load.tally import Tally

SNAPSHOTS_PER_SECOND = 60
_WARM_UP_SECONDS = 3.5  # the countdown, in which nothing moves
_GENERATOR_FLAT_OUT = 0.9

Gauges = Callable[[], Awaitable[Reading | None]]


@dataclass(frozen=True)
class Thresholds:
    least_delivered: float = 0.95
    longest_gap_ms: float = 50.0


@dataclass(frozen=True)
class Figures:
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

    @property
    def generator_limited(self) -> bool:
        return self.generator_cpu > _GENERATOR_FLAT_OUT

    def missed(self, limits: Thresholds) -> list[str]:
        found = [f"{count} errors: {cause}" for cause, count in self.errors.items()]
        delivered = self.snapshots_per_second / SNAPSHOTS_PER_SECOND
        if delivered < limits.least_delivered:
            found.append(f"{delivered:.1%} of snapshots came, under {limits.least_delivered:.1%}")
        if (self.gap_p99_ms or 0) > limits.longest_gap_ms:
            found.append(
                f"1% of gaps reached {self.gap_p99_ms} ms, over {limits.longest_gap_ms} ms"
            )
        return found


@dataclass
class Load:
    crowd: Crowd
    gauges: Gauges
    each_second: Callable[[Figures], None] = lambda _: None
    history: list[Figures] = field(default_factory=list)

    async def hold(self, rooms: int, seconds: int) -> Figures:
        """Grow to that many rooms, and measure them."""
        await self.crowd.grow_to(rooms)
        await asyncio.sleep(_WARM_UP_SECONDS)
        first = last = await self._mark()
        whole = Tally()
        whole.errors = self.crowd.meter.take().errors
        for second in range(1, seconds + 1):
            await asyncio.sleep(first[0] + second - perf_counter())
            before, last = last, await self._mark()
            tally = self.crowd.meter.take()
            whole.absorb(tally)
            self.history.append(_figures(rooms, tally, before, last))
            self.each_second(self.history[-1])
        return _figures(rooms, whole, first, last)

    async def _mark(self) -> "Mark":
        reading = await self.gauges()
        return perf_counter(), process_time(), reading


Mark = tuple[float, float, Reading | None]


def _figures(rooms: int, tally: Tally, start: Mark, end: Mark) -> Figures:
    seconds = end[0] - start[0]
    driver_seconds = tally.driver_seconds or 1.0
    return Figures(
        rooms=rooms,
        seconds=seconds,
        snapshots_per_second=tally.snapshots / driver_seconds,
        total_snapshots_per_second=(tally.snapshots + tally.spectator_snapshots) / seconds,
        gap_p50_ms=tally.gaps.percentile_ms(0.5),
        gap_p99_ms=tally.gaps.percentile_ms(0.99),
        input_delay_p50_ms=tally.input_delays.percentile_ms(0.5),
        input_delay_p99_ms=tally.input_delays.percentile_ms(0.99),
        bytes_per_second=tally.bytes / driver_seconds,
        errors=dict(tally.errors),
        generator_cpu=(end[1] - start[1]) / seconds,
        server=figures_between(start[2], end[2]) if start[2] and end[2] else None,
    )
