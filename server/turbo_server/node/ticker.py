"""Steps and sweeps every room, and closes any that would starve the rest."""

import logging
import time
from collections import deque
from collections.abc import Callable

from turbo_protocol.refusal_wording import say
from turbo_server.node.health import NodeHealth
from turbo_server.node.live_room import LiveRoom
from turbo_server.node.step_shares import rooms_over_share
from turbo_server.shares.request_queue import RequestQueue

_NO_ROOMS_SECONDS = 60.0  # for a visitor over their share, or they would only open more
_LEAST_SWEPT_PER_TICK = 8  # rooms; more if a round would otherwise take over _SWEEP_TICKS
_SWEEP_TICKS = 100
_TOO_COSTLY = say("room_costly")

log = logging.getLogger(__name__)


class Ticker:
    """Does a tick's work. A fault in one room ends that room alone."""

    def __init__(
        self,
        rooms: dict[str, LiveRoom],
        health: NodeHealth,
        requests: RequestQueue,
        clock: Callable[[], float],
    ) -> None:
        self._rooms = rooms
        self._health = health
        self._requests = requests
        self._clock = clock
        self._tick = 0
        self._unswept: deque[LiveRoom] = deque()
        self._timing_by_cpu = False

    def advance(self, ticks: int) -> None:
        """Every room ticks before any sends, which keeps each kind of work in the CPU's cache."""
        self._tick += ticks
        moved: list[LiveRoom] = []
        # When ticks are late, the wall clock may blame a room for other programs' work. The CPU's
        # clock does not, but is ten times slower to read.
        stopwatch = time.thread_time if self._timing_by_cpu else self._clock
        for live in list(self._rooms.values()):
            if live.advance(ticks, self._tick, stopwatch):
                if live.step_cost.keeps_overrunning():
                    self._close_for_cost(live)
                else:
                    moved.append(live)
        for live in moved:
            live.broadcast()
        if self._requests.waiting_accounts:
            self._requests.run_waiting()
        if self._unswept:
            self._sweep_some(ticks)

    def sweep(self) -> None:
        """Call each second. Rooms are swept a few a tick, as all at once would make a tick late."""
        self._limit_step_time_per_visitor()
        self._health.racing_sockets = sum(
            len(live.outlets) for live in self._rooms.values() if live.room.phase == "racing"
        )
        if not self._unswept:
            self._unswept.extend(self._rooms.values())
        self._sweep_some(1)

    def note_lost_ticks(self, ticks: int) -> None:
        """Every race has just stood still for that long."""
        for live in list(self._rooms.values()):
            live.change(lambda room: room.note_lost_ticks(ticks))

    def _sweep_some(self, ticks: int) -> None:
        now = self._clock()
        share = max(_LEAST_SWEPT_PER_TICK, len(self._rooms) // _SWEEP_TICKS) * ticks
        for _ in range(min(share, len(self._unswept))):
            self._unswept.popleft().change(lambda room: room.sweep(now))

    def _limit_step_time_per_visitor(self) -> None:
        """Many rooms that are each within their limit can still starve the rest together."""
        costs = [(live.step_cost.take_recent_seconds(), live) for live in self._rooms.values()]
        timed_by_cpu, self._timing_by_cpu = self._timing_by_cpu, self._health.running_late
        for live in rooms_over_share(costs) if timed_by_cpu else []:
            live.payer.no_rooms_until = self._clock() + _NO_ROOMS_SECONDS
            self._close_for_cost(live)

    def _close_for_cost(self, live: LiveRoom) -> None:
        self._health.overruns += 1
        code, table = live.room.code, live.room.options.table
        log.warning("room %s on %s was too slow to step", code, table, extra={"room": code})
        live.close(_TOO_COSTLY)
