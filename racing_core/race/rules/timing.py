"""Laps, the finish, and the clocks that end a race."""

from typing import Final

from racing_core.encoding.state_visitor import StateVisitor
from racing_core.maths import DT, LARGEST, clamp, to_seconds
from racing_core.race.events import Event, EventKind
from racing_core.race.racer import Racer
from racing_core.race.rules.extra_time import ExtraTime
from racing_core.setup import Setup

_GRACE_SECONDS: Final = 15.0
_GRACE_SHARE: Final = 0.25
_TIE_BREAK_SECONDS: Final = 1e-6
_FORFEIT_DISTANCE: Final = 1e9  # further than any race goes
USUAL_SPEED: Final = 450.0  # at which a penalty is turned into distance


class Timing:
    """Times laps and sectors, and says when the race is over."""

    def __init__(self, setup: Setup, racers: list[Racer]) -> None:
        self._racers = racers
        self._timelines = racers[0].roads.timelines
        self._laps: int = setup.laps_raced
        self._fair_falls: bool = setup.fair_falls
        self._fair_stand_ins: bool = setup.fair_stand_ins
        self._forfeits: bool = setup.forfeits
        self._finish_clock: bool = setup.finish_clock
        self._time_limit: float = LARGEST if setup.time_limit is None else setup.time_limit
        self._people = [racer for racer in racers if racer.human]
        self._awaited = self._people or racers
        length = float(self._laps) * racers[0].track.length
        patient: bool = setup.finish_clock and setup.patient_clock
        self._extra_time = ExtraTime(self._people, length) if patient else None

    def set_people(self, people: list[Racer]) -> None:
        self._people = people
        self._awaited = people or self._racers
        if self._extra_time is not None:
            self._extra_time.people = people

    def reset_extra_time(self) -> None:
        if self._extra_time is not None:
            self._extra_time.reset()

    def count_wheel_time(self) -> None:
        for racer in self._people:
            if not racer.finished:
                racer.wheel_time.count_step()
            elif self._fair_stand_ins:
                racer.wheel_time.count_step_after_finish()

    def count_lap(self, racer: Racer, now: float, events: list[Event]) -> None:
        """Count a lap if the step that ended at `now` took the racer over its next line."""
        if racer.forfeited:
            return
        if self._fair_falls and racer.hold_ticks > 0 and racer.carried_ticks == 0:
            return  # it has been put further on than it has yet earned
        line = float(len(racer.crossings) + 1) * racer.track.length
        if self._timelines and not racer.finished:
            self._count_sectors(racer, now, events)
        if racer.progress.distance < line or racer.finished:
            return
        crossed = _crossing_time(racer, line, now)
        finishes = len(racer.crossings) + 1 == self._laps
        if finishes:
            crossed = self._break_tie(crossed)
        events.append(Event(EventKind.LAP, racer.row, crossed - racer.lap_started()))
        racer.crossings.append(crossed)
        if finishes:
            racer.finished = True
            events.append(Event(EventKind.FINISH, racer.row, crossed))

    def race_is_over(self, now: float) -> bool:
        for racer in self._awaited:
            if not racer.finished and not racer.out:
                return self.out_of_time(now) or now >= self.closes_at()
        return True

    def out_of_time(self, now: float) -> bool:
        """At the time limit, or once all whom the race waits for have forfeited."""
        if self._forfeits and all(racer.forfeited for racer in self._awaited):
            return True
        return now >= self._time_limit

    def closes_at(self) -> float:
        """When the finish clock runs out, or LARGEST while it is not running."""
        closes = LARGEST
        if self._finish_clock:
            for racer in self._people:
                if racer.finished and not self._was_brought_home(racer):
                    time = racer.crossings[-1] + to_seconds(racer.wheel_time.back_after_ticks)
                    closes = min(closes, time + _GRACE_SECONDS + _GRACE_SHARE * time)
        return closes if self._extra_time is None else closes + self._extra_time.seconds

    def wait_for_stragglers(self, now: float, events: list[Event]) -> None:
        """Add time to a patient finish clock, if that is due."""
        if self._extra_time is not None and self._extra_time.update(self.closes_at() - now):
            events.append(Event(EventKind.EXTRA_TIME, None, self.closes_at()))

    def visit_state(self, visitor: StateVisitor) -> None:
        if self._extra_time is not None:
            self._extra_time.visit_state(visitor.section("extra time"))

    def place_stand_ins_behind(self) -> None:
        for index, racer in enumerate(self.final_order()):
            racer.place = index + 1

    def final_order(self) -> list[Racer]:
        """If it ended now. A car that a stand-in mostly drove drops behind the people who drove."""
        order = sorted(self._racers, key=lambda racer: racer.place)
        stayed = [racer for racer in self._people if not racer.forfeited]
        drove = [racer.place for racer in stayed if not racer.wheel_time.mostly_stand_in()]
        if not (self._fair_stand_ins and drove):
            return order
        last = max(drove)
        ahead = sorted(order[:last], key=lambda racer: racer.wheel_time.mostly_stand_in())
        return ahead + order[last:]

    def _was_brought_home(self, racer: Racer) -> bool:
        """Whether a stand-in drove most of the way, or crossed the line and has the car still."""
        wheel_time = racer.wheel_time
        by_stand_in = wheel_time.stand_in_drove_last or wheel_time.mostly_stand_in()
        return self._fair_stand_ins and by_stand_in

    def _count_sectors(self, racer: Racer, now: float, events: list[Event]) -> None:
        """Only the next timeline counts, so none can be skipped or crossed twice."""
        lap = len(racer.crossings)
        first = lap * len(self._timelines)
        while len(racer.splits) - first < len(self._timelines):
            line = float(lap) * racer.track.length + self._timelines[len(racer.splits) - first]
            if racer.progress.distance < line:
                return
            began = racer.splits[-1] if len(racer.splits) > first else racer.lap_started()
            racer.splits.append(max(_crossing_time(racer, line, now), began))
            events.append(Event(EventKind.SECTOR, racer.row, racer.splits[-1] - began))

    def _break_tie(self, time: float) -> float:
        """A dead heat goes to the earlier grid row, so that times alone give the order."""
        taken = [racer.crossings[-1] for racer in self._racers if racer.finished]
        while time in taken:
            time += _TIE_BREAK_SECONDS
        return time


def _crossing_time(racer: Racer, line: float, now: float) -> float:
    before = racer.previous_distance
    after = racer.progress.distance
    unused = clamp((after - line) / (after - before), 0.0, 1.0) if after > before else 0.0
    return now - unused * DT


def rank(racers: list[Racer]) -> None:
    """Set every racer's place. A tie goes to the earlier grid row."""
    for racer in racers:
        racer.place = 1
    for first in racers:
        for row in range(first.row + 1, len(racers)):
            second = racers[row]
            if second.leads(first):
                first.place += 1
            else:
                second.place += 1


def rank_with_penalties(racers: list[Racer], now: float) -> None:
    """As `rank`, but a car can be behind one that it is ahead of, or that has not finished."""
    for racer in racers:
        racer.place = 1
    for first in racers:
        standing = _standing(first, now)
        for row in range(first.row + 1, len(racers)):
            second = racers[row]
            if _standing(second, now) > standing:
                first.place += 1
            else:
                second.place += 1


def _standing(racer: Racer, now: float) -> float:
    """How far it has come, less its penalty. A finished car counts as having driven on."""
    distance = racer.progress.distance
    if racer.forfeited:
        return distance - _FORFEIT_DISTANCE
    if racer.finished:
        whole = float(len(racer.crossings)) * racer.track.length
        distance = whole + (now - racer.crossings[-1]) * USUAL_SPEED
    return distance - racer.penalty * USUAL_SPEED
