"""Finds what is worth seeing whatever it does to the order: a long jump, and a pile-up."""

from typing import Final

from racing_core.car import CAR_LENGTH
from racing_core.maths import LARGEST, TICKS_PER_SECOND, norm, to_seconds
from racing_core.race.broadcast.moment import Moment
from racing_core.race.broadcast.standing import Standing

_NOT_YET: Final = -1
_SHORTEST_JUMP_SECONDS: Final = 0.25
_LONGER_BY: Final = 1.15
_SAFE_LANDING_TICKS: Final = TICKS_PER_SECOND // 4

HARD_BUMP_SPEED: Final = 150.0
_PILE_UP_REACH: Final = 3.0 * CAR_LENGTH
_QUIET_TICKS: Final = 3 * TICKS_PER_SECOND // 4
_LONGEST_PILE_UP_TICKS: Final = 3 * TICKS_PER_SECOND // 2


class JumpWatch:
    """Reports a jump that is clearly the race's longest so far, unless the car then falls.

    Every car takes a ramp on every lap, so the others are no news.
    """

    def __init__(self, cars: int) -> None:
        self._take_off_ticks = [_NOT_YET] * cars
        self._seconds_to_beat = _SHORTEST_JUMP_SECONDS
        self._landed: Moment | None = None
        self._safe_at_tick = 0

    def take_off(self, tick: int, row: int) -> None:
        self._take_off_ticks[row] = tick

    def land(self, tick: int, row: int) -> None:
        took_off = self._take_off_ticks[row]
        seconds = to_seconds(tick - took_off)
        if took_off != _NOT_YET and seconds >= self._seconds_to_beat and self._landed is None:
            weight = 25.0 + min(10.0 * seconds, 20.0)
            self._landed = Moment("jump", (took_off + tick) // 2, [row], weight, seconds)
            self._safe_at_tick = tick + _SAFE_LANDING_TICKS

    def fall(self, row: int) -> None:
        if self._landed is not None and self._landed.racers[0] == row:
            self._landed = None

    def look(self, tick: int, found: list[Moment]) -> None:
        if tick >= self._safe_at_tick:
            self.settle(found)

    def settle(self, found: list[Moment]) -> None:
        if self._landed is not None:
            found.append(self._landed)
            self._seconds_to_beat, self._landed = _LONGER_BY * self._landed.value, None


class Crash:
    """Hard bumps that follow one another in one place."""

    def __init__(self, tick: int) -> None:
        self.first_tick = self.last_tick = tick
        self.cars: list[Standing] = []

    def is_over(self, tick: int) -> bool:
        too_long = tick - self.first_tick >= _LONGEST_PILE_UP_TICKS
        return too_long or tick - self.last_tick >= _QUIET_TICKS

    def reaches(self, car: Standing) -> bool:
        return any(_distance_between(car, other) <= _PILE_UP_REACH for other in self.cars)


class PileUpWatch:
    """Reports a crash of three cars or, in a crowd, of more."""

    def __init__(self, standings: list[Standing]) -> None:
        self._standings = standings
        self._fewest_cars = 3 + len(standings) // 12
        self._bumped_rows: list[int] = []
        self._crashes: list[Crash] = []

    def bump(self, row: int) -> None:
        self._bumped_rows.append(row)

    def look(self, tick: int, found: list[Moment]) -> None:
        while self._bumped_rows:
            self._add_to_crash(tick, self._standings[self._bumped_rows.pop(0)])
        for index in range(len(self._crashes) - 1, -1, -1):
            if self._crashes[index].is_over(tick):
                self._report(self._crashes.pop(index), found)

    def settle(self, found: list[Moment]) -> None:
        while self._crashes:
            self._report(self._crashes.pop(), found)

    def _add_to_crash(self, tick: int, car: Standing) -> None:
        crash = next((each for each in self._crashes if each.reaches(car)), None)
        if crash is None:
            crash = Crash(tick)
            self._crashes.append(crash)
        crash.last_tick = tick
        for each in (car, self._bumped_by(car)):
            if each not in crash.cars:
                crash.cars.append(each)

    def _bumped_by(self, car: Standing) -> Standing:
        """A replay names only one car of a bump, the one that is earlier on the grid."""
        nearest, least = car, LARGEST
        for other in self._standings[car.row + 1 :]:
            distance = _distance_between(car, other)
            if distance < least:
                nearest, least = other, distance
        return nearest

    def _report(self, crash: Crash, found: list[Moment]) -> None:
        if len(crash.cars) >= self._fewest_cars:
            rows = [car.row for car in crash.cars]
            weight = 35.0 + min(5.0 * float(len(rows) - self._fewest_cars), 25.0)
            found.append(Moment("pile_up", (crash.first_tick + crash.last_tick) // 2, rows, weight))


def _distance_between(first: Standing, second: Standing) -> float:
    return norm(first.x - second.x, first.y - second.y)
