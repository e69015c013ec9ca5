"""Scripted drives. Frozen: any change here moves every pin."""

from racing_core.maths import SeededRandom, atan2
from racing_core.race.race import Race

_TICKS_PER_DRIVE = 6
_TICKS_PER_CHOICE = 90


class ScriptedDriver:
    """Follows the road with every car, and misbehaves for a share `roughness` of the time."""

    def __init__(self, seed: int, roughness: float) -> None:
        self._rng = SeededRandom(seed)
        self._roughness = roughness
        self._choices: dict[int, tuple[float, float]] = {}

    def drive(self, race: Race) -> None:
        if race.tick % _TICKS_PER_DRIVE:
            return
        for seat in range(len(race.world.racers)):
            if race.tick % _TICKS_PER_CHOICE == 0:
                self._choices[seat] = (self._rng.next_float(), self._rng.next_float() * 2.0 - 1.0)
            self._drive_seat(race, seat)

    def _drive_seat(self, race: Race, seat: int) -> None:
        chance, side = self._choices[seat]
        steer = _steer_to(race, seat, side * 60.0)
        if side > 0.0:
            race.use_item(seat)
        if chance >= self._roughness:
            race.drive_seat(seat, 1.0 - 0.5 * min(abs(steer), 1.0), 0.0, steer)
        elif chance < 0.05 * self._roughness:
            race.respawn(seat)
        elif chance < 0.25 * self._roughness:
            race.drive_seat(seat, 0.0, 1.0, side)
        else:
            race.drive_seat(seat, 1.0, 0.0, side, chance < 0.5 * self._roughness)


def _steer_to(race: Race, seat: int, lateral: float) -> float:
    racer = race.world.racers[seat]
    car = racer.car
    x, y = race.track.point(racer.progress.distance + 190.0, lateral)
    x -= car.x
    y -= car.y
    return 2.5 * atan2(y * car.nose_x - x * car.nose_y, x * car.nose_x + y * car.nose_y)
