"""Rooms as a real evening has them: parties of all sizes, who race a few times and go home."""

import asyncio
from dataclasses import dataclass
from random import Random

import httpx

from turbo_client.load.client_stats import StatsCollector
from turbo_client.load.simulated_client import SimulatedClient
from turbo_client.load.turbo_room import RoomSize, TurboRoom
from turbo_protocol import Refusal

# Named here, and not asked of the server, so that a new table does not change the load.
TABLES = ("breakfast", "bathroom", "desk", "games", "party", "pool", "sandpit", "workshop")
# The drivers, bots and spectators of each room in ten. No seed changes the amount of traffic.
_SIZES = (
    *((4, 2, 1), (24, 0, 12), (2, 4, 0), (8, 0, 3), (1, 5, 0)),
    *((6, 2, 1), (3, 0, 0), (12, 4, 4), (2, 0, 0), (5, 3, 2)),
)
MOST_CARS = max(drivers + bots for drivers, bots, _ in _SIZES)

_MEAN_SECONDS_BETWEEN_DROPS = 90  # for each client
_SAVE_SECONDS = 20
_REOPEN_SECONDS = 1


@dataclass(frozen=True)
class PartyPlan:
    """What one party will do."""

    table: str
    laps: int
    bots: int
    size: RoomSize
    rests_seconds: tuple[float, ...]
    """The time spent on the results after each race."""


def plan_party(seed: int, place: int, party: int, tables: tuple[str, ...]) -> PartyPlan:
    """For the `party`th to use the `place`th of the load's rooms."""
    chance = Random(f"{seed} party {place} {party}")
    drivers, bots, spectators = _SIZES[place % len(_SIZES)]
    return PartyPlan(
        table=chance.choice(tables),
        laps=chance.choice((1, 1, 2)),
        bots=bots,
        size=RoomSize(drivers, spectators),
        rests_seconds=tuple(chance.uniform(2, 6) for _ in range(chance.randint(1, 3))),
    )


class _Party(TurboRoom):
    """A room that runs its plan's races, while its guests drop out and come back."""

    def __init__(
        self, http: httpx.AsyncClient, site: str, stats: StatsCollector, plan: PartyPlan
    ) -> None:
        options = {"table": plan.table, "laps": plan.laps, "bots": plan.bots}
        super().__init__(http, site, options | {"items": True, "moving": True}, stats, plan.size)
        self._plan = plan
        self._race_over, self._settled = asyncio.Event(), asyncio.Event()

    async def play(self, chance: Random) -> None:
        """Returns after the last race. `open` has started the first."""
        for race, rest_seconds in enumerate(self._plan.rests_seconds):
            if race:
                self._race_over.clear()
                self._settled.clear()
                self.start_race()
            mean_seconds = _MEAN_SECONDS_BETWEEN_DROPS / len(self._clients)
            while not await _happens(self._race_over, chance.expovariate(1 / mean_seconds)):
                await self.churn(chance)
            if not await _happens(self._settled, _SAVE_SECONDS):
                self._stats.current.errors[f"a race was not saved in {_SAVE_SECONDS} s"] += 1
            await asyncio.sleep(rest_seconds)

    async def churn(self, chance: Random) -> None:
        """The host stays, or the room would pass to a client that starts no races."""
        if guests := self._clients[1:]:
            await self._reconnect(chance.choice(guests), chance.uniform(0.3, 4))

    def _on_results(self, will_be_saved: bool) -> None:
        self._race_over.set()
        if not will_be_saved:
            self._settled.set()

    def _on_saved(self) -> None:
        self._settled.set()


class EveningRoom:
    """A `SimulatedRoom` in which each party that goes home is followed by a new one."""

    def __init__(
        self,
        http: httpx.AsyncClient,
        site: str,
        stats: StatsCollector,
        tables: tuple[str, ...],
        seed: int,
        place: int,
    ) -> None:
        self.drivers: list[SimulatedClient] = []
        self._http, self._site, self._stats = http, site, stats
        self._tables, self._seed, self._place = tables, seed, place
        self._parties = 0
        self._party: _Party | None = None
        self._task: asyncio.Task[None] | None = None

    async def open(self) -> None:
        self._task = asyncio.create_task(self._keep_playing(await self._open_party()))

    async def churn(self, chance: Random) -> None:
        if self._party:
            await self._party.churn(chance)

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        if self._party:
            self._party.close()

    async def _open_party(self) -> _Party:
        plan = plan_party(self._seed, self._place, self._parties, self._tables)
        self._parties += 1
        self._party = party = _Party(self._http, self._site, self._stats, plan)
        await party.open()
        self.drivers = party.drivers
        return party

    async def _keep_playing(self, party: _Party | None) -> None:
        while True:
            try:
                party = party or await self._open_party()
                await party.play(Random(f"{self._seed} drops {self._place} {self._parties}"))
            except (Refusal, OSError) as error:
                self._stats.current.errors[str(error) or "timed out"] += 1
            except Exception as error:  # or the run would pass with this room left empty
                self._stats.current.errors[f"a room ended in {type(error).__name__}"] += 1
            if self._party:
                self._party.close()
            party = self._party = None
            await asyncio.sleep(_REOPEN_SECONDS)


async def _happens(event: asyncio.Event, within_seconds: float) -> bool:
    try:
        return await asyncio.wait_for(event.wait(), within_seconds)
    except TimeoutError:
        return False
