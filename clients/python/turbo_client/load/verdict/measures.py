"""Names each figure of a load test once, for the checks, the tables and the plots."""

from collections.abc import Callable
from dataclasses import dataclass

from turbo_client.load.measurement import Figures
from turbo_client.load.server_metrics import ServerFigures

_PAST_THE_HISTOGRAM_MS = 1000.0


@dataclass(frozen=True)
class Measure:
    """One figure. Its `key` names it in the JSON's `checks` and `history`."""

    key: str
    label: str
    read: Callable[[Figures], float | None]
    unit: str = ""
    scale: float = 1
    """From the JSON's value to one in `unit`."""

    def show(self, value: float | None) -> str:
        return "unknown" if value is None else format_number(value * self.scale) + self.unit


def format_number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{round(value, 2):g}"


def count_rooms(rooms: int) -> str:
    return "1 room" if rooms == 1 else f"{rooms} rooms"


def _of_server(read: Callable[[ServerFigures], float | None]) -> Callable[[Figures], float | None]:
    return lambda figures: read(figures.server) if figures.server else None


def _delivered(figures: Figures) -> float | None:
    if not figures.drivers_racing:
        return None
    return figures.snapshots_per_second / figures.snapshots_asked_per_second


ROOMS = Measure("rooms", "Rooms", lambda f: f.rooms)
DRIVERS = Measure("drivers_racing", "Drivers racing", lambda f: f.drivers_racing)
DELIVERED = Measure("delivered", "Snapshots delivered", _delivered, "%", 100)
GAP_P99 = Measure(
    "gap_p99_ms", "Gap between snapshots, 99th percentile", lambda f: f.gap_p99_ms, " ms"
)
STALE = Measure("stale_share", "Time with a stale snapshot", lambda f: f.stale_share, "%", 100)
INPUT_P50 = Measure(
    "input_delay_p50_ms", "Input delay, median", lambda f: f.input_delay_p50_ms, " ms"
)
INPUT_P99 = Measure(
    "input_delay_p99_ms", "Input delay, 99th percentile", lambda f: f.input_delay_p99_ms, " ms"
)
TICK_LATENESS = Measure(
    "tick_lateness_p99_ms",
    "Tick lateness, 99th percentile",
    _of_server(lambda s: s.tick_lateness_p99_ms or _PAST_THE_HISTOGRAM_MS),
    " ms",
)
CPU = Measure("server_cpu", "Server CPU", _of_server(lambda s: s.cpu), "% of a core", 100)
MEMORY = Measure("server_memory_mb", "Server memory", _of_server(lambda s: s.memory_mb), " MB")
RACES_SAVED = Measure("races_saved", "Races saved", lambda f: f.races_saved)
GENERATOR_CPU = Measure(
    "generator_cpu", "Generator CPU, busiest process", lambda f: f.generator_cpu, "% of a core", 100
)
GENERATOR_LATENESS = Measure(
    "generator_lateness_p99_ms",
    "Generator lateness, 99th percentile",
    lambda f: f.generator_lateness_p99_ms,
    " ms",
)
ERRORS = Measure("errors", "Errors", lambda f: sum(f.errors.values()))
CAPACITY = Measure("capacity", "Capacity", lambda f: f.rooms, " rooms")

OF_SERVER = (CPU, MEMORY, TICK_LATENESS)
MEASURES = (
    ROOMS,
    DRIVERS,
    DELIVERED,
    Measure(
        "snapshots_per_second", "Snapshots a second, each driver", lambda f: f.snapshots_per_second
    ),
    Measure(
        "total_snapshots_per_second",
        "Snapshots a second, in all",
        lambda f: f.total_snapshots_per_second,
    ),
    Measure("gap_p50_ms", "Gap between snapshots, median", lambda f: f.gap_p50_ms, " ms"),
    GAP_P99,
    Measure("stalls_per_minute", "Stalls a minute, each driver", lambda f: f.stalls_per_minute),
    STALE,
    INPUT_P50,
    INPUT_P99,
    Measure("bytes_per_second", "Data to each driver", lambda f: f.bytes_per_second, " kB/s", 1e-3),
    Measure("races_finished", "Races finished", lambda f: f.races_finished),
    RACES_SAVED,
    TICK_LATENESS,
    Measure("ticks_per_second", "Ticks a second", _of_server(lambda s: s.ticks_per_second)),
    CPU,
    MEMORY,
    Measure("server_descriptors", "Server descriptors", _of_server(lambda s: s.descriptors)),
    GENERATOR_CPU,
    GENERATOR_LATENESS,
    Measure("moves", "Clients that followed a moved room", lambda f: f.moves),
    ERRORS,
)
