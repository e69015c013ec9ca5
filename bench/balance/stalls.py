"""The longest that a bot goes without getting further: in races, and after taking over a car."""

from dataclasses import replace
from random import Random

from bench.balance.races import CLASSES, all_routes, room_setup
from racing_core import Race, Setup
from racing_core.setup import TyreSet
from racing_core.tables.checks.stall_timer import StallTimer

_LOOK_SECONDS = 0.25
_WATCHED_SECONDS = 30.0


def _random_setup(seed: int, cars: int) -> Setup:
    chance = Random(seed)
    field = chance.choices(CLASSES, k=cars)
    skills = chance.choices([0.0, 0.2, 0.2, 0.6, 1.0], k=cars)
    route, extras = all_routes()[seed % len(all_routes())], chance.random() < 0.5
    setup = room_setup(route, field, skills, seed, moving=extras, items=extras)
    rough = chance.random() < 0.2
    road: tuple[TyreSet, ...] = ("road",)
    tyres = road * cars if rough else ()
    return replace(setup, damage=rough, tyres=tyres)


def _longest_stall(race: Race, seconds: float) -> float:
    world = race.world
    end, stalls = world.time() + seconds, StallTimer(world)
    while not world.finished and world.time() < end:
        race.advance(_LOOK_SECONDS)
        stalls.look()
    return stalls.longest_seconds


def stall_in_race(seed: int) -> float:
    return _longest_stall(Race(_random_setup(seed, 8)), 600.0)


def stall_after_hand_over(seed: int) -> float:
    """A bot drives to somewhere on the lap, and random driving then leaves the car anywhere."""
    chance = Random(seed)
    race = Race(replace(_random_setup(seed, 1), humans=(0,)))
    race.auto(True)
    race.advance(chance.uniform(3, 30))
    race.auto(False)
    for _ in range(chance.randint(2, 16)):
        forward = chance.random() < 0.75
        race.drive(forward, not forward, chance.uniform(-1, 1), chance.random() < 0.15)
        race.advance(chance.uniform(0.1, 0.9))
    race.auto(True)
    return _longest_stall(race, _WATCHED_SECONDS)
