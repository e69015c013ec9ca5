"""Finds the changes of order that matter: a new leader, a comeback, and what an item did."""

from typing import Final

from racing_core.maths import TICKS_PER_SECOND
from racing_core.race.bodies.items.odds import ITEMS
from racing_core.race.broadcast.moment import Moment
from racing_core.race.broadcast.standing import Standing
from racing_core.race.rules.wide_grid import SMALL_FIELD

HOLD_TICKS: Final = TICKS_PER_SECOND  # for which a place must be kept, to count as taken

_NOT_YET: Final = -1
_FEWEST_PLACES_REGAINED: Final = 4
_FEWEST_SECONDS_REGAINED: Final = 1.5  # or it has only been shuffled about in a pack
_FAR_BEHIND_SECONDS: Final = 3.0
_SPIN_OUTCOME_TICKS: Final = 2 * TICKS_PER_SECOND
_BOOST_COAST_TICKS: Final = TICKS_PER_SECOND // 2  # for which a boost's speed outlasts it
_PODIUM: Final = 3


class LeadWatch:
    """Reports a car that takes the lead and keeps it."""

    def __init__(self, standings: list[Standing]) -> None:
        self._standings = standings
        self._leader = self._in_front = _first_of(standings)
        self._since_tick = 0

    def look(self, tick: int, found: list[Moment]) -> None:
        in_front = _first_of(self._standings)
        if in_front is not self._in_front:
            self._in_front, self._since_tick = in_front, tick
        if tick - self._since_tick >= HOLD_TICKS:
            self.settle(found)

    def settle(self, found: list[Moment]) -> None:
        car = self._in_front
        if car is not self._leader and car.place == 1:
            # Of two passes the later is the better, as it is nearer to deciding the race.
            weight = 70.0 + 20.0 * float(self._since_tick) / float(self._since_tick + 7200)
            found.append(
                Moment("lead_change", self._since_tick, [car.row, self._leader.row], weight)
            )
            self._leader = car


class ComebackWatch:
    """Reports one car when it has regained half the field, or the lead from far behind."""

    def __init__(self, car: Standing, cars: int) -> None:
        self._car = car
        self._places_needed = max(min(_FEWEST_PLACES_REGAINED, cars - 1), cars // 2, 2)
        self._worst_place = car.place
        self._worst_gap = car.gap
        self._since_tick = _NOT_YET

    def look(self, tick: int, found: list[Moment]) -> None:
        car = self._car
        self._worst_place = max(self._worst_place, car.place)
        self._worst_gap = max(self._worst_gap, car.gap)
        if not self._is_back():
            self._since_tick = _NOT_YET
        elif self._since_tick == _NOT_YET:
            self._since_tick = tick
        elif tick - self._since_tick >= HOLD_TICKS:
            self.settle(found)

    def settle(self, found: list[Moment]) -> None:
        car = self._car
        if self._since_tick != _NOT_YET and self._is_back():
            regained = float(self._worst_place - car.place)
            weight = 50.0 + 20.0 / float(car.place)
            found.append(Moment("comeback", self._since_tick, [car.row], weight, regained))
            self._worst_place, self._worst_gap, self._since_tick = car.place, car.gap, _NOT_YET

    def _is_back(self) -> bool:
        place, seconds = self._car.place, self._worst_gap - self._car.gap
        if place == 1 and seconds >= _FAR_BEHIND_SECONDS:
            return True
        places = self._worst_place - place
        return places >= self._places_needed and seconds >= _FEWEST_SECONDS_REGAINED


class ItemOutcome:
    """A boost or a spin, which is a moment if it turns out to have changed the order enough."""

    def __init__(
        self, tick: int, row: int, item: int, standings: list[Standing], places: list[int]
    ) -> None:
        """`item` is the number of the boost that the car used, or 0 if it was spun."""
        ticks = ITEMS[item - 1].boost_ticks() + _BOOST_COAST_TICKS if item else _SPIN_OUTCOME_TICKS
        self.due_tick = tick + ticks
        self._tick = tick
        self._car = standings[row]
        self._item = ITEMS[item - 1].name if item else None
        self._standings = standings
        self._places_before = list(places)

    def settle(self, found: list[Moment]) -> None:
        car, before = self._car, self._places_before[self._car.row]
        gained = before - car.place
        if gained == 0 or (gained > 0) != (self._item is not None):
            return
        best = min(before, car.place)
        if best > _PODIUM and abs(gained) <= max(len(self._standings), SMALL_FIELD) // 6:
            return
        swapped = [
            other.row
            for other in self._standings
            if (before - self._places_before[other.row]) * gained > 0
            and (other.place - car.place) * gained > 0
        ]
        weight = 30.0 + 15.0 / float(best) + 20.0 * float(abs(gained)) / float(len(self._standings))
        racers = [car.row, *swapped]
        found.append(Moment("item", self._tick, racers, weight, float(gained), self._item))


def _first_of(standings: list[Standing]) -> Standing:
    for car in standings:
        if car.place == 1:
            return car
    return standings[0]
