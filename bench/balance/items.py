"""Whether items help a weaker driver, and still let a stronger one win."""

from random import Random

from bench.balance.races import CLASSES, all_routes, places, room_setup


def place_among_fair_bots(seed: int, skill: float, items: bool, equal: bool) -> int:
    """Of one driver among five of skill 0.6, from a grid row drawn by lot."""
    chance = Random(seed)
    field, row = ["scout"] * 6 if equal else chance.sample(CLASSES, 6), chance.randrange(6)
    skills = [skill if each == row else 0.6 for each in range(6)]
    route = all_routes()[seed % len(all_routes())]
    return places(room_setup(route, field, skills, seed, items=items))[row]
