"""What the simulated clients count: snapshots, the gaps between them, input delays and errors."""

from collections import Counter, defaultdict

from turbo_protocol.layout import SNAPSHOTS_PER_SECOND

_OVERDUE_SECONDS = 0.04  # a snapshot this late has waited for a lost packet, or for the server
_BUCKETS_PER_MS = 4


class DurationHistogram:
    """A histogram fine enough for percentiles, and cheap enough to add to for every snapshot."""

    def __init__(self) -> None:
        self._counts: defaultdict[int, int] = defaultdict(int)

    def add(self, seconds: float) -> None:
        self._counts[int(seconds * 1000 * _BUCKETS_PER_MS)] += 1

    def merge(self, other: "DurationHistogram") -> None:
        for bucket, count in other._counts.items():
            self._counts[bucket] += count

    def percentile_ms(self, share: float) -> float | None:
        remaining = share * sum(self._counts.values())
        for bucket, count in sorted(self._counts.items()):
            remaining -= count
            if remaining <= 0:
                return (bucket + 1) / _BUCKETS_PER_MS
        return None


class ClientStats:
    """The counts for one period. `snapshots`, `bytes`, gaps and delays are the drivers' alone."""

    def __init__(self) -> None:
        self.driver_seconds = 0.0
        self.snapshots = 0
        self.spectator_snapshots = 0
        self.bytes = 0
        self.stalls = 0
        self.stale_seconds = 0.0
        self.moves = 0
        self.searching = 0
        """Clients that were looking for their room when the period ended."""
        self.races_finished = 0
        self.races_saved = 0
        self.gaps = DurationHistogram()
        self.input_delays = DurationHistogram()
        self.generator_lateness = DurationHistogram()
        self.errors: Counter[str] = Counter()

    def merge(self, other: "ClientStats") -> None:
        self.driver_seconds += other.driver_seconds
        self.snapshots += other.snapshots
        self.spectator_snapshots += other.spectator_snapshots
        self.bytes += other.bytes
        self.stalls += other.stalls
        self.stale_seconds += other.stale_seconds
        self.moves += other.moves
        self.searching += other.searching
        self.races_finished += other.races_finished
        self.races_saved += other.races_saved
        self.gaps.merge(other.gaps)
        self.input_delays.merge(other.input_delays)
        self.generator_lateness.merge(other.generator_lateness)
        self.errors += other.errors


class StatsCollector:
    """Shared by all clients, which add to `current`."""

    def __init__(self, snapshots_per_second: int = SNAPSHOTS_PER_SECOND) -> None:
        """A rate is rounded up as the server rounds it."""
        self.snapshots_per_second = SNAPSHOTS_PER_SECOND / (
            SNAPSHOTS_PER_SECOND // snapshots_per_second
        )
        self.stalled_gap_seconds = 1 / self.snapshots_per_second + _OVERDUE_SECONDS
        self.current = ClientStats()
        self.searching = 0

    def take(self) -> ClientStats:
        """Returns the counts so far, and starts a new period."""
        taken, self.current = self.current, ClientStats()
        taken.searching = self.searching
        return taken
