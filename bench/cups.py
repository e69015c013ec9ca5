"""How hard each cup against bots is: where simulated drivers finish in it.

python -m bench.cups [CUPS_EACH]
"""

import sys
from dataclasses import replace
from random import Random
from statistics import fmean

from bench.balance.beginners import Beginner
from racing_core import TICKS_PER_SECOND, Race
from turbo_server.rooms.people.person import Person
from turbo_server.rooms.policies.bot_cup import plan_cup
from turbo_server.rooms.racing.bot_cups import CUPS, THE_PERSON, CupRules, points_after
from turbo_server.rooms.racing.grid import Entrant, bots_for, grid_order
from turbo_server.rooms.racing.pacing import TICKS_PER_PACING
from turbo_server.rooms.racing.race_setup import race_setup_keys
from turbo_server.tables.catalogue import TableCatalogue

_TICKS_PER_LOOK = 4
_MOST_SECONDS = 180.0
# A bot's skill, or for a beginner, whether it has steering help.
_DRIVERS: dict[str, float | bool] = {
    "beginner": False,
    "with help": True,
    "bronze bot": 0.2,
    "silver bot": 0.6,
    "gold bot": 1.0,
}


def place_in_cup(tables: TableCatalogue, cup: CupRules, driver: float | bool, seed: int) -> int:
    chance, person = Random(seed), Person(0, "", name="Simulated", color="#ffffff")
    orders: list[list[str]] = []
    for _ in cup.races:
        options = plan_cup(cup, orders, "", None).options
        table = tables.table(options.table).ready_to_race(options.route)
        entrants: list[Entrant] = [person, *bots_for(table, options.bots, named=cup.rivals)]
        grid = grid_order(entrants, [name or person.id for name in points_after(orders)], chance)
        keys = race_setup_keys(table, options, grid, [person], chance.getrandbits(31))
        keys.update(advise=float(driver), time_limit=_MOST_SECONDS)
        race = Race(replace(table, **keys))
        _drive(race, cup, driver, chance)
        racers = race.state().racers
        placed = sorted(racers, key=lambda racer: racer.place)
        orders.append([THE_PERSON if racer.human else racer.name for racer in placed])
    return list(points_after(orders)).index(THE_PERSON) + 1


def _drive(race: Race, cup: CupRules, driver: float | bool, chance: Random) -> None:
    """A bot is followed by way of the coach, so that the race treats it as a person."""
    beginner = Beginner(race, 0, chance, timid=chance.random() < 0.5)
    race.assist(driver is True)
    while not race.world.finished:
        if isinstance(driver, bool):
            beginner.drive()
        else:
            advice = race.drivers.seats[0].driver.controls
            race.drive_seat(0, advice.throttle, advice.brake, advice.steer, advice.handbrake)
        if cup.paces_alongside and race.tick % TICKS_PER_PACING < _TICKS_PER_LOOK:
            cup.pace_rivals(race)
        race.advance(_TICKS_PER_LOOK / TICKS_PER_SECOND)


def main() -> None:
    tables, count = TableCatalogue.shipped(), int(sys.argv[1]) if sys.argv[1:] else 10
    print(f"Mean place, and cups won of {count}")
    print(f"{'':14}" + "".join(f"{name:>12}" for name in _DRIVERS))
    for cup in CUPS:
        print(f"{cup.title:14}", end="")
        for driver in _DRIVERS.values():
            places = [place_in_cup(tables, cup, driver, seed) for seed in range(count)]
            print(f"{fmean(places):9.1f}{places.count(1):3}", end="", flush=True)
        print()


if __name__ == "__main__":
    main()
