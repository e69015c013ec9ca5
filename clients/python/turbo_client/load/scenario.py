"""Describes a load, and makes the generator that puts it on a server."""

from dataclasses import dataclass
from itertools import count
from typing import Literal

import httpx

from turbo_client.load import evening
from turbo_client.load.client_stats import StatsCollector
from turbo_client.load.generator import LoadGenerator, SimulatedRoom
from turbo_client.load.turbo_room import RoomSize, TurboRoom
from turbo_protocol.layout import SNAPSHOTS_PER_SECOND
from turbo_protocol.wire import snapshot_rate

ScenarioName = Literal["steady", "evening"]


@dataclass(frozen=True)
class Scenario:
    """All that decides a load's traffic. The field names are flags, and keys of `load --json`."""

    name: ScenarioName
    table: str | None
    """None for an evening on many tables."""
    rooms: int
    ramp: int
    seconds: int
    seed: int
    snapshots_per_second: int
    drivers: int | None = None
    """This and the rest are None for an evening, whose rooms differ."""
    spectators: int | None = None
    slow_readers: int | None = None
    extra_sockets: int | None = None
    churn: bool | None = None

    @classmethod
    def steady(
        cls,
        table: str | None = None,
        rooms: int = 10,
        ramp: int = 0,
        seconds: int | None = None,
        seed: int = 1,
        snapshots_per_second: int = SNAPSHOTS_PER_SECOND,
        *,
        drivers: int = 8,
        spectators: int = 0,
        slow_readers: int = 0,
        extra_sockets: int = 0,
        churn: bool = False,
    ) -> "Scenario":
        """Equal rooms in one long race."""
        rate = snapshot_rate(snapshots_per_second, drivers)
        each_room = drivers, spectators, slow_readers, extra_sockets, churn
        return cls(
            "steady", table or "breakfast", rooms, ramp, seconds or 10, seed, rate, *each_room
        )

    @classmethod
    def evening(
        cls,
        table: str | None = None,
        rooms: int = 10,
        ramp: int = 0,
        seconds: int | None = None,
        seed: int = 1,
        snapshots_per_second: int = SNAPSHOTS_PER_SECOND,
    ) -> "Scenario":
        """Every client asks for the rate that the largest room can have, which is the page's."""
        rate = snapshot_rate(snapshots_per_second, evening.MOST_CARS)
        return cls("evening", table, rooms, ramp, seconds or 120, seed, rate)

    @property
    def tables(self) -> tuple[str, ...]:
        return (self.table,) if self.table else evening.TABLES

    @property
    def rate_served(self) -> float:
        """The snapshots a second that the server sends for the rate asked."""
        return StatsCollector(self.snapshots_per_second).snapshots_per_second

    @property
    def room_counts(self) -> list[int]:
        return [*range(self.ramp, self.rooms, self.ramp), self.rooms] if self.ramp else [self.rooms]

    def generator(
        self, http: httpx.AsyncClient, site: str, process: int, processes: int
    ) -> LoadGenerator:
        """For one process's share. The rooms are dealt out in turn."""
        stats, places = StatsCollector(self.snapshots_per_second), count(process, processes)

        def new_room() -> SimulatedRoom:
            if self.name == "evening":
                return evening.EveningRoom(http, site, stats, self.tables, self.seed, next(places))
            counts = self.drivers, self.spectators, self.slow_readers, self.extra_sockets
            size = RoomSize(*(each or 0 for each in counts))
            return TurboRoom(http, site, {"table": self.table}, stats, size)

        return LoadGenerator(stats, new_room, bool(self.churn), f"{self.seed} {process}")
