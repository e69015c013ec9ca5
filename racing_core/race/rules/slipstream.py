"""A car that follows another closely gains speed, and keeps it long enough to pull out and pass."""

from typing import Final

from racing_core.maths import DT, clamp
from racing_core.race.racer import Racer

_TICKS_PER_LOOK: Final = 4
_LENGTH: Final = 420.0
_HALF_WIDTH: Final = 48.0
_LEAST_SPEED: Final = 280.0
_BUILDING_SECONDS: Final = 0.8
_FADING_SECONDS: Final = 2.4
_LEAST_WAKE: Final = 0.3  # crossing behind a car gives nothing, and so spoils no record


def update_slipstreams(racers: list[Racer], tick: int) -> None:
    """The cars take turns, so that each step does the same share of the work."""
    seconds = float(_TICKS_PER_LOOK) * DT
    row = tick % _TICKS_PER_LOOK
    while row < len(racers):
        racer = racers[row]
        row += _TICKS_PER_LOOK
        effects = racer.effects
        following = racer.solid() and _follows_a_car(racer, racers)
        change = seconds / _BUILDING_SECONDS if following else -seconds / _FADING_SECONDS
        effects.wake = clamp(effects.wake + change, 0.0, 1.0)
        effects.tow = max(effects.wake - _LEAST_WAKE, 0.0) / (1.0 - _LEAST_WAKE)


def _follows_a_car(racer: Racer, racers: list[Racer]) -> bool:
    """It is judged on the road and not in a straight line, so that it holds round a bend."""
    progress = racer.progress
    if racer.car.forward() < _LEAST_SPEED:
        return False
    for other in racers:
        ahead = other.progress.distance - progress.distance
        if racer.car.radius < ahead < _LENGTH and other.progress.way is progress.way:
            in_line = abs(other.progress.lateral - progress.lateral) < _HALF_WIDTH
            if in_line and other.solid() and other.car.forward() > _LEAST_SPEED:
                return True
    return False
