"""How many seconds each car is behind the leader.

The front of the race leaves a mark every few car lengths, with the time that it took to get there.
The gap between two cars is the time that the front took to drive from the one to the other. Time
in which the front stood still is left out, so a gap closes as a car nears a leader who has stopped.
From the line on, the finish times take over, so the last gap is the result's.

The marks are in no save. A restored race fills them in at the front's average pace.
"""

from math import floor
from typing import Final

from racing_core.encoding.state_visitor import StateVisitor
from racing_core.maths import LARGEST
from racing_core.race.broadcast.standing import Standing
from racing_core.race.racer import Racer
from racing_core.race.rules.timing import USUAL_SPEED
from racing_core.setup import Setup
from racing_core.track.track import Track

_MARK_SPACING: Final = 64.0
_CRAWLING_SPEED: Final = 60.0  # a front that is slower than this is taken to be stuck


class GapTimer:
    """Follows the front of a race, and gives each of its `standings` a gap on request."""

    def __init__(self, setup: Setup, track: Track, cars: int, pole_distance: float) -> None:
        self.standings = [Standing(row) for row in range(cars)]
        self._by_place = list(self.standings)
        self._has_laps: bool = not (setup.duel or setup.free_roam)
        self._lap_length = track.length if track.closed else LARGEST
        self._race_length = float(setup.laps_raced) * track.length
        self._first_mark = pole_distance
        self._seconds_at_marks = [0.0]
        self._front = pole_distance
        self._seconds_at_front = 0.0
        self._followed_at = 0.0

    def follow(self, front: float, now: float) -> None:
        """Call often, with the greatest distance of any car and the race time."""
        elapsed, self._followed_at = now - self._followed_at, now
        if front <= self._front or not self._has_laps:
            return
        elapsed = min(elapsed, (front - self._front) / _CRAWLING_SPEED)
        pace = elapsed / (front - self._front)
        marks = self._seconds_at_marks
        while self._distance_of_mark(len(marks)) <= front:
            ahead = self._distance_of_mark(len(marks)) - self._front
            marks.append(self._seconds_at_front + ahead * pace)
        self._front = front
        self._seconds_at_front += elapsed

    def measure_racers(self, racers: list[Racer], now: float) -> list[Standing]:
        """The standings of a live race, by grid row. The next call changes them."""
        for racer in racers:
            self.standings[racer.row].read(racer)
        self.follow(front_of(racers), now)
        self.measure(now)
        return self.standings

    def measure(self, now: float) -> None:
        """Sets the gaps, which never fall down the order."""
        if now <= 0.0 or not self._has_laps:
            return
        order = self._by_place
        for car in self.standings:
            order[car.place - 1] = car
        leader = order[0]
        leaders_seconds = self._seconds_of(leader, now)
        # Places weigh a penalty as a distance, and so may differ a little from an order by time.
        # The gap of a car that has finished is exact, so it is those ahead of it that give way.
        most = LARGEST
        for index in range(len(order) - 1, -1, -1):
            car = order[index]
            car.gap = leaders_seconds - self._seconds_of(car, now)
            if not car.finished():
                car.gap = min(car.gap, most)
            elif car.penalty > 0.0:
                most = car.gap
        leaders_distance = self._distance_of(leader)
        gap, laps = 0.0, 0
        for car in order:
            gap = max(gap, car.gap)
            behind = leaders_distance - self._distance_of(car)
            if behind >= self._lap_length:
                laps = max(laps, floor(behind / self._lap_length))
            car.gap = gap
            car.laps_down = 0 if car.finished() else laps

    def visit_state(self, visitor: StateVisitor) -> None:
        self._seconds_at_marks = visitor.reals("seconds_at_marks", self._seconds_at_marks)
        self._front = visitor.real("front", self._front)
        self._seconds_at_front = visitor.real("seconds_at_front", self._seconds_at_front)
        self._followed_at = visitor.real("followed_at", self._followed_at)

    def _distance_of(self, car: Standing) -> float:
        return self._race_length if car.finished() else min(car.distance, self._race_length)

    def _seconds_of(self, car: Standing, now: float) -> float:
        """How far it has come, in the front's seconds. A finished car counts as driving on."""
        since_finish = now - car.crossed if car.finished() else 0.0
        return self._seconds_at(self._distance_of(car)) + since_finish - car.penalty

    def _seconds_at(self, distance: float) -> float:
        if distance >= self._front:
            return self._seconds_at_front
        if distance < self._first_mark:
            return (distance - self._first_mark) / USUAL_SPEED
        marks = self._seconds_at_marks
        mark = min(int((distance - self._first_mark) / _MARK_SPACING), len(marks) - 1)
        start, seconds = self._distance_of_mark(mark), marks[mark]
        end, end_seconds = self._front, self._seconds_at_front
        if mark + 1 < len(marks):
            end, end_seconds = start + _MARK_SPACING, marks[mark + 1]
        if end <= start:
            return seconds
        return seconds + (end_seconds - seconds) * (distance - start) / (end - start)

    def _distance_of_mark(self, mark: int) -> float:
        return self._first_mark + float(mark) * _MARK_SPACING


def front_of(racers: list[Racer]) -> float:
    front = -LARGEST
    for racer in racers:
        front = max(front, racer.progress.distance)
    return front
