"""All the parties of a run, and the beat to which they drive."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count
from time import perf_counter

from turbo_client.load.party import Party
from turbo_client.load.tally import Meter
from turbo_protocol import Refusal

DRIVES_PER_SECOND = 15
_SLOTS = 31  # drivers are spread over these, as people's keys are spread over time
_SECONDS_BETWEEN_CHURNS = 4.0
_SHARE_THAT_DISBAND = 0.15


class Crowd:
    def __init__(self, meter: Meter, new_party: Callable[[], Party], churn: bool) -> None:
        self.meter = meter
        self.parties: list[Party] = []
        self._new_party = new_party
        self._churn = churn
        self._tasks: list[asyncio.Task[None]] = []

    async def grow_to(self, rooms: int) -> None:
        while len(self.parties) < rooms:
            self.parties.append(self._new_party())
            await self.parties[-1].open()
            if self._churn:
                self._tasks.append(asyncio.create_task(self._come_and_go(len(self.parties) - 1)))

    @asynccontextmanager
    async def driving(self) -> AsyncIterator[None]:
        self._tasks.append(asyncio.create_task(self._drive()))
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            for party in self.parties:
                party.close()
            await asyncio.sleep(0.1)  # for the goodbyes to be sent

    async def _drive(self) -> None:
        began = counted = perf_counter()
        racing = []
        for beat in count():
            await asyncio.sleep(
                max(began + beat / (_SLOTS * DRIVES_PER_SECOND) - perf_counter(), 0)
            )
            now = perf_counter()
            if beat % _SLOTS == 0:
                racing = [peer for party in self.parties for peer in party.drivers if peer.racing]
            self.meter.tally.driver_seconds += len(racing) * (now - counted)
            counted = now
            for peer in racing[beat % _SLOTS :: _SLOTS]:
                if peer.racing:
                    peer.drive(now)

    async def _come_and_go(self, index: int) -> None:
        while True:
            await asyncio.sleep(random.expovariate(1 / _SECONDS_BETWEEN_CHURNS))
            try:
                if self.parties[index].drivers and random.random() > _SHARE_THAT_DISBAND:
                    await self.parties[index].churn()
                else:
                    self.parties[index].close()
                    self.parties[index] = self._new_party()
                    await self.parties[index].open()
            except (Refusal, OSError) as error:
                self.meter.tally.errors[str(error) or "timed out"] += 1
