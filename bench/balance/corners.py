"""Whether braking pays: the best bot against the best simulated driver that never lifts."""

import math
from dataclasses import astuple, dataclass, replace
from random import Random

from bench.balance.races import finished, room_setup
from racing_core import Race

_TRIES = 240
_LAPS = 2
_TICKS_PER_DECISION = 4


@dataclass(frozen=True)
class Style:
    """How a driver steers at a point ahead, with the throttle held down and no brake."""

    aim_distance: float = 60.0
    aim_seconds: float = 0.3
    gain: float = 4.0
    slide_correction: float = 0.5
    """How far it aims the car's travel, and not its nose."""
    line_share: float = 1.0
    """0 for the middle of the road, and 1 for the best line."""
    handbrake_angle: float = 1.0
    """How far off the aim must be, in radians, for it to pull the handbrake."""


def best_bot_time(route: str) -> float:
    race = finished(replace(room_setup(route, ["scout"], [1.0], 0), laps=_LAPS))
    return race.world.time()


def flat_out_time(route: str, style: Style, most_seconds: float) -> float:
    setup = room_setup(route, ["scout"], [1.0], 0)
    race = Race(replace(setup, laps=_LAPS, humans=(0,), time_limit=most_seconds))
    racer, track, laterals = race.world.racers[0], race.track, race.best_line().laterals
    car, stood_ticks = racer.car, 0
    while not race.world.finished:
        along = racer.progress.distance + style.aim_distance + style.aim_seconds * car.speed()
        lateral = style.line_share * laterals[track.slot(track.index_at(along))]
        x, y = track.point_at(along, lateral)
        slide = math.atan2(car.sideways(), max(car.forward(), 60.0))
        bearing = math.remainder(math.atan2(y - car.y, x - car.x) - car.heading, math.tau)
        steer = style.gain * (bearing - style.slide_correction * slide)
        race.drive(1, 0, steer, abs(bearing) > style.handbrake_angle)
        stood_ticks = stood_ticks + _TICKS_PER_DECISION if car.speed() < 40 else 0
        if stood_ticks > 60 and race.phase == "racing" and race.world.time() > 1:
            race.respawn()
        for _ in range(_TICKS_PER_DECISION):
            race.step()
    return race.world.time()


def best_flat_out_time(route: str, seed: int) -> float:
    """By a random search over styles, which narrows as it goes."""
    chance, best = Random(seed), Style()
    least = flat_out_time(route, best, 300.0)
    for attempt in range(_TRIES):
        spread = 0.7 * (1.05 - attempt / _TRIES)
        style = Style(*(value * chance.lognormvariate(0, spread) for value in astuple(best)))
        if (time := flat_out_time(route, style, least)) < least:
            best, least = style, time
    return least


def percent_slower_flat_out(route: str, seed: int) -> float:
    return 100 * (best_flat_out_time(route, seed) / best_bot_time(route) - 1)
