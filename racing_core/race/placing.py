"""Where cars are put down: on the grid, and back on the road."""

from typing import Final

from racing_core.car import CAR_LENGTH
from racing_core.maths import norm
from racing_core.race.racer import Racer

_GRID_GAP: Final = 0.9 * CAR_LENGTH
_GRID_SPREAD: Final = 0.4
_WIDEST_GRID: Final = 60.0
_LANES: Final = [0.0, 0.35, -0.35, 0.7, -0.7]  # mypyc takes a constant tuple of floats for unset
_ELBOW_ROOM: Final = 4.0


def form_grid(racers: list[Racer]) -> None:
    """Two staggered columns behind the line, row 0 in front."""
    for racer in racers:
        side = min(_GRID_SPREAD * racer.track.half_width, _WIDEST_GRID)
        racer.put_down(-_GRID_GAP * float(racer.row + 1), side if racer.row % 2 else -side)


def put_back(racer: Racer, distance: float, racers: list[Racer]) -> None:
    """As near the middle of the road as there is room."""
    for lane in _LANES:
        lateral = lane * racer.track.half_width
        if _has_room(racer, distance, lateral, racers):
            racer.put_down(distance, lateral)
            return
    racer.put_down(distance, 0.0)


def _has_room(racer: Racer, distance: float, lateral: float, racers: list[Racer]) -> bool:
    x, y = racer.track.point_at(distance, lateral)
    for other in racers:
        room = racer.car.radius + other.car.radius + _ELBOW_ROOM
        if other is not racer and other.solid() and norm(other.car.x - x, other.car.y - y) < room:
            return False
    return True
