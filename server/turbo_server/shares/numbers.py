"""Where the limits on addresses keep what they have counted."""

from collections.abc import Mapping
from typing import Protocol

from cachetools import LRUCache

_MOST_REMEMBERED = 20_000


class Numbers(Protocol):
    """Numbers by key, in bounded memory. So a key may be forgotten."""

    def get(self, key: str, default: float, /) -> float: ...

    def __setitem__(self, key: str, value: float, /) -> None: ...


def own_numbers() -> Numbers:
    """For one process."""
    return LRUCache[str, float](_MOST_REMEMBERED)


class WorkerCounts:
    """How many of something each of a machine's workers has open, by key."""

    def __init__(
        self, own: Numbers | None = None, others: Mapping[int, Numbers] | None = None
    ) -> None:
        self._own = own
        self._others = others or {}  # by worker

    def publish(self, key: str, count: int) -> None:
        if self._own is not None:
            self._own[key] = count

    def on_other_workers(self, key: str) -> int:
        return int(sum(other.get(key, 0) for other in self._others.values()))

    def other_workers_with(self, key: str) -> list[int]:
        """A worker that hangs is among them until it has been killed."""
        return [worker for worker, other in self._others.items() if other.get(key, 0)]
