"""Plans a league's races, and runs them on several cores."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from queue import SimpleQueue
from random import Random
from typing import TypeVar

from racing_core import Setup, SetupError
from racing_core.race.rules.placing import cars_that_fit
from racing_core.tables.loading import revise
from racing_core.track.roads import roads_of
from turbo_client.bot_files.file_race import FileRace
from turbo_client.bot_files.race_host import RaceHost
from turbo_protocol.liveries import COLORS
from turbo_protocol.modes import MODES
from turbo_server.league import schedule
from turbo_server.league.entrants import Entrant
from turbo_server.rooms.racing.race_setup import TIME_LIMIT_SECONDS, rule_keys

_Result = TypeVar("_Result")

_SLOWEST_SPEED = 100.0  # a fifth of a good bot's; a race ends when a car this slow would be home
_LONGEST_NAME = 32


@dataclass(frozen=True)
class Heat:
    """One race of a league. `grid` is in the order of the setup's rows."""

    number: int
    round: int
    """From 0, as an index into the league's tables."""
    setup: Setup
    grid: list[Entrant]


def league_setup(table: Setup, car: str, laps: int, items: bool) -> Setup:
    """With one car, and a room's rules in place of the table's own."""
    if car not in (classes := [spec.id for spec in table.cars]):
        raise SetupError(f"--car is {car!r}; it must be one of {', '.join(classes)}")
    setup = revise(
        replace(table, skills=(), colors=(), names=(), tyres=(), view=None, duel=None),
        rule_keys(MODES["race"], moving=True, items=items)
        | dict.fromkeys(("solo", "ghosts", "free_roam", "no_contact", "patient_clock"), False)
        | {"field": [car], "humans": [0], "laps": laps, "finish_clock": True, "countdown": 1},
    )
    seconds = roads_of(setup.route).track.length * setup.laps_raced / _SLOWEST_SPEED
    return replace(setup, time_limit=min(max(seconds, 30.0), TIME_LIMIT_SECONDS))


def plan_heats(
    entrants: Sequence[Entrant], tables: Sequence[Setup], most_cars: int, seed: int
) -> list[Heat]:
    """A round on each table. Those who cannot start are left out, and so change nobody's grid."""
    fit = [entrant for entrant in entrants if not entrant.unfit]
    sizes = [min(most_cars, cars_that_fit(table)) for table in tables]
    chance = Random(seed)
    heats: list[Heat] = []
    for number, grids in enumerate(schedule.rounds(len(fit), sizes, seed)):
        for grid in grids:
            setup = replace(
                tables[number],
                field=tables[number].field * len(grid),
                humans=tuple(range(len(grid))),
                names=tuple(fit[bot].name[:_LONGEST_NAME] for bot in grid),
                colors=COLORS[: len(grid)],
                seed=chance.getrandbits(32),
            )
            heats.append(Heat(len(heats) + 1, number, setup, [fit[bot] for bot in grid]))
    return heats


class HostPool:
    """A `RaceHost` for each core. Closing it ends every process at once."""

    def __init__(self, size: int) -> None:
        self._hosts = [RaceHost() for _ in range(size)]
        self._idle: SimpleQueue[RaceHost] = SimpleQueue()
        for host in self._hosts:
            self._idle.put(host)
        self._threads = ThreadPoolExecutor(size)

    def run(
        self, function: Callable[[FileRace], _Result], plans: Sequence[FileRace]
    ) -> Iterator[tuple[int, _Result]]:
        """Each plan's index and result, as they come."""
        futures = {
            self._threads.submit(self._call, function, plan): index
            for index, plan in enumerate(plans)
        }
        for future in as_completed(futures):
            yield futures.pop(future), future.result()  # popped, so that its replay is freed

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for host in self._hosts:
            host.close()

    def _call(self, function: Callable[[FileRace], _Result], plan: FileRace) -> _Result:
        host = self._idle.get()
        try:
            return host.call(function, plan)
        finally:
            self._idle.put(host)
