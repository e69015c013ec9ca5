"""How long duels last, and how their rounds end."""

from dataclasses import dataclass
from random import Random

from bench.balance.races import CLASSES, loops, room_setup
from racing_core import TICKS_PER_SECOND, Race
from turbo_client.headless import run_to_finish


@dataclass(frozen=True)
class Match:
    """One duel's length with its countdowns, and its rounds."""

    seconds: float
    round_seconds: list[float]
    timed_out: int


def duel(seed: int, cars: int, equal: bool) -> Match:
    """Equal cars are scouts. All the bots of a match have one skill, as in a room."""
    chance = Random(seed)
    field = ["scout"] * cars if equal else chance.sample(CLASSES * 2, cars)
    skills = [chance.choice([0.6, 1.0])] * cars
    race = Race(room_setup(loops()[seed % len(loops())], field, skills, seed, "duel"))
    rounds = run_to_finish(race)
    seconds = [each["seconds"] for each in rounds]
    return Match(race.tick / TICKS_PER_SECOND, seconds, sum(each["timed_out"] for each in rounds))
