"""What the generator counts."""

from collections import Counter

_BUCKETS_PER_MS = 4
_LONGEST_MS = 2000


class Durations:
    """A histogram fine enough for percentiles, and cheap enough to add to for every snapshot."""

    def __init__(self) -> None:
        self._counts = [0] * (_LONGEST_MS * _BUCKETS_PER_MS + 1)

    def add(self, seconds: float) -> None:
        self._counts[min(int(seconds * 1000 * _BUCKETS_PER_MS), len(self._counts) - 1)] += 1

    def absorb(self, other: "Durations") -> None:
        self._counts = [a + b for a, b in zip(self._counts, other._counts, strict=True)]

    def percentile_ms(self, share: float) -> float | None:
        remaining = share * sum(self._counts)
        for bucket, count in enumerate(self._counts):
            remaining -= count
            if count and remaining <= 0:
                return (bucket + 1) / _BUCKETS_PER_MS
        return None


class Tally:
    """One stretch of a run. Snapshots, gaps and delays are the drivers'."""

    def __init__(self) -> None:
        self.driver_seconds = 0.0
        self.snapshots = 0
        self.spectator_snapshots = 0
        self.bytes = 0
        self.gaps = Durations()
        self.input_delays = Durations()
        self.errors: Counter[str] = Counter()

    def absorb(self, other: "Tally") -> None:
        self.driver_seconds += other.driver_seconds
        self.snapshots += other.snapshots
        self.spectator_snapshots += other.spectator_snapshots
        self.bytes += other.bytes
        self.gaps.absorb(other.gaps)
        self.input_delays.absorb(other.input_delays)
        self.errors += other.errors


class Meter:
    """Holds the tally that is being added to."""

    def __init__(self) -> None:
        self.tally = Tally()

    def take(self) -> Tally:
        tally, self.tally = self.tally, Tally()
        return tally
