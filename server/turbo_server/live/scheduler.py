"""The one clock of every room."""

import asyncio
from math import floor

from racing_core import TICKS_PER_SECOND
from turbo_server.live.node import Node

MOST_CATCH_UP_TICKS = 12
_SHORTEST_SLEEP = 0.001  # uvloop's timers count milliseconds, and spin on anything less


class Scheduler:
    """Ticks fall on absolute deadlines, so a late or early timer never adds up to drift."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._began = node.clock()
        self.ticks = 0
        self.dropped_ticks = 0

    def run_due(self) -> float:
        """Run the ticks that are owed, and return the seconds until the next."""
        passed = self.ticks + self.dropped_ticks
        owed = floor((self._node.clock() - self._began) * TICKS_PER_SECOND) - passed
        if owed > 0:
            # After a stall the races lose the time; racing to make it up would be unplayable.
            steps = min(owed, MOST_CATCH_UP_TICKS)
            self.ticks += steps
            self.dropped_ticks += owed - steps
            self._node.advance(steps)
            passed += owed
            if passed % TICKS_PER_SECOND < owed:
                self._node.sweep()
        return self._began + (passed + 1) / TICKS_PER_SECOND - self._node.clock()

    async def run(self) -> None:
        while True:
            wait = self.run_due()
            await asyncio.sleep(max(wait, _SHORTEST_SLEEP) if wait > 0 else 0)
