"""Chooses when a node makes a full garbage collection, in place of Python.

One visits every live object, which holds up a busy node's tick for a third of a second. It finds
little, because rooms, races and sockets have no reference cycles, and so are freed as they end.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Callable

QUIET_SECONDS = 5 * 60.0
MOST_SECONDS = 24 * 3600.0
MOST_GROWTH = 4  # times the heap after the last one; a full node's rooms take less

_TURN_SECONDS = 10.0
_NEVER = 2**31 - 1


class FullCollector:
    """Waits for a time with no race on, unless none has come for a day or the heap has swollen."""

    def __init__(
        self,
        is_racing: Callable[[], bool],
        clock: Callable[[], float] = time.monotonic,
        heap_size: Callable[[], int] = sys.getallocatedblocks,
    ) -> None:
        self._is_racing = is_racing
        self._clock = clock
        self._heap_size = heap_size
        self._last_at, self._last_size = clock(), heap_size()

    def start(self) -> None:
        """For the rest of the running event loop's life. Python still collects young objects."""
        young, middle, _ = gc.get_threshold()
        gc.set_threshold(young, middle, _NEVER)
        self._take_turn()

    def collect_if_due(self) -> None:
        wait_seconds = MOST_SECONDS if self._is_racing() else QUIET_SECONDS
        is_swollen = self._heap_size() > MOST_GROWTH * self._last_size
        if is_swollen or self._clock() - self._last_at >= wait_seconds:
            gc.collect()
            self._last_at, self._last_size = self._clock(), self._heap_size()

    def _take_turn(self) -> None:
        asyncio.get_running_loop().call_later(_TURN_SECONDS, self._take_turn)
        self.collect_if_due()
