"""Keeps a number of simulated rooms open, and times their drivers' inputs."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count
from random import Random
from time import perf_counter
from typing import Protocol

from turbo_client.load.client_stats import ClientStats, StatsCollector
from turbo_client.load.simulated_client import SimulatedClient
from turbo_protocol import Refusal

DRIVES_PER_SECOND = 15
# Drivers take turns in this many slots, because real players do not all send at the same instant.
_SLOTS_PER_PERIOD = 31
_MEAN_SECONDS_BETWEEN_CHURNS = 4.0
_SHARE_THAT_CLOSE_THE_ROOM = 0.15


class SimulatedRoom(Protocol):
    """One room of simulated clients. Each kind of server has its own implementation."""

    drivers: list[SimulatedClient]

    async def open(self) -> None:
        """Creates the room, connects its clients and starts its race."""

    async def churn(self, chance: Random) -> None:
        """Disconnects one client, and connects it again."""

    def close(self) -> None: ...


class LoadGenerator:
    """All the rooms of a load test. With `churn`, drivers reconnect and rooms are replaced."""

    def __init__(
        self,
        stats: StatsCollector,
        new_room: Callable[[], SimulatedRoom],
        churn: bool,
        seed: str = "",
    ) -> None:
        self.stats = stats
        self.rooms: list[SimulatedRoom] = []
        self._new_room = new_room
        self._churn = churn
        self._seed = seed
        self._tasks: list[asyncio.Task[None]] = []

    async def grow_to(self, room_count: int) -> None:
        while len(self.rooms) < room_count:
            self.rooms.append(self._new_room())
            await self.rooms[-1].open()
            if self._churn:
                self._tasks.append(asyncio.create_task(self._churn_room(len(self.rooms) - 1)))

    def take_stats(self) -> ClientStats:
        """The counts since the last call. Raises a task's fault, or the server would be blamed."""
        for task in self._tasks:
            if task.done():
                task.result()
        now = perf_counter()
        for room in self.rooms:
            for driver in room.drivers:
                driver.count_silence(now)
        return self.stats.take()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Sends drives until the block ends, and then closes every room."""
        self._tasks.append(asyncio.create_task(self._send_drives()))
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            for room in self.rooms:
                room.close()
            await asyncio.sleep(0.1)  # so that the `leave` messages are sent

    async def _send_drives(self) -> None:
        began = counted_until = perf_counter()
        racing = []
        for slot in count():
            due = began + slot / (_SLOTS_PER_PERIOD * DRIVES_PER_SECOND)
            await asyncio.sleep(max(due - perf_counter(), 0))
            now = perf_counter()
            self.stats.current.generator_lateness.add(max(now - due, 0))
            if slot % _SLOTS_PER_PERIOD == 0:
                racing = [driver for room in self.rooms for driver in room.drivers if driver.racing]
            self.stats.current.driver_seconds += len(racing) * (now - counted_until)
            counted_until = now
            for driver in racing[slot % _SLOTS_PER_PERIOD :: _SLOTS_PER_PERIOD]:
                if driver.racing:
                    driver.drive(now)

    async def _churn_room(self, index: int) -> None:
        chance = Random(f"{self._seed} churn {index}")
        while True:
            await asyncio.sleep(chance.expovariate(1 / _MEAN_SECONDS_BETWEEN_CHURNS))
            try:
                if self.rooms[index].drivers and chance.random() > _SHARE_THAT_CLOSE_THE_ROOM:
                    await self.rooms[index].churn(chance)
                else:
                    self.rooms[index].close()
                    self.rooms[index] = self._new_room()
                    await self.rooms[index].open()
            except (Refusal, OSError) as error:
                self.stats.current.errors[str(error) or "timed out"] += 1
