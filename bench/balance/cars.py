"""Whether every class of car can win, and whether pole position decides a race."""

from random import Random

from bench.balance.races import CLASSES, all_routes, finished, places, room_setup


def winning_class(seed: int, skill: float, extras: bool) -> str:
    """Of a race of all six, shuffled. Seeds take the routes in turn."""
    route, field = all_routes()[seed % len(all_routes())], Random(seed).sample(CLASSES, 6)
    setup = room_setup(route, field, [skill] * 6, seed, moving=extras, items=extras)
    return field[places(setup).index(1)]


def fastest_alone(route: str, seed: int) -> str:
    """By the best bot's whole race."""
    races = {car: finished(room_setup(route, [car], [1.0], seed)) for car in CLASSES}
    return min(races, key=lambda car: races[car].world.time())


def winning_grid_row(seed: int, cars: int) -> int:
    """Among equal best bots."""
    route = all_routes()[seed % len(all_routes())]
    return places(room_setup(route, ["scout"] * cars, [1.0] * cars, seed)).index(1)
