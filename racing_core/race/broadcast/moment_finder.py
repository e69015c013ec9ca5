"""Finds a race's moments as it runs.

It uses only what a replay keeps, so a stored race gives the moments that its spectators were told.
"""

from typing import Final

from racing_core.maths import TICKS_PER_SECOND, nearest, to_ticks
from racing_core.race.bodies.items.odds import ITEMS
from racing_core.race.broadcast.gaps import GapTimer
from racing_core.race.broadcast.moment import Moment
from racing_core.race.broadcast.passes import ComebackWatch, ItemOutcome, LeadWatch
from racing_core.race.broadcast.stunts import HARD_BUMP_SPEED, JumpWatch, PileUpWatch
from racing_core.race.events import Event, EventKind
from racing_core.race.world import World
from racing_core.setup import Setup

TICKS_PER_LOOK: Final = 12  # a whole number of a tape's frames

_START_SECONDS: Final = 3.0  # in which the grid sorts itself out, and a pass is no news
_PHOTO_FINISH_SECONDS: Final = 0.15
# A crowd has these kinds all the time, so each is reported no more often than this.
_COMMON_KINDS: Final = ("item", "pile_up", "comeback")
_TICKS_BETWEEN_COMMON: Final = 4 * TICKS_PER_SECOND


class MomentFinder:
    """Is told each event, and looks at the standings every TICKS_PER_LOOK and at the end."""

    def __init__(self, setup: Setup, timer: GapTimer) -> None:
        standings = timer.standings
        self._timer = timer
        self._standings = standings
        # A duel is placed by its score, and a time trial by its best laps.
        self._is_for_places: bool = not (setup.duel or setup.free_roam or setup.lap_restarts)
        self._places = [car.place for car in standings]  # at the last look
        self._jumps = JumpWatch(len(standings))
        self._pile_ups = PileUpWatch(standings)
        self._lead: LeadWatch | None = None
        self._comebacks: list[ComebackWatch] = []
        self._item_outcomes: list[ItemOutcome] = []
        self._finish_is_open = False
        self._found: list[Moment] = []
        self._next_common_ticks: dict[str, int] = {}

    def follow(self, world: World, events: list[Event]) -> list[Moment]:
        """For a live race: call after each step, with its events, until the race has finished."""
        for event in events:
            self.note(world.tick, event)
        if world.tick % TICKS_PER_LOOK != 0 and not world.finished:
            return []
        self._timer.measure_racers(world.racers, world.time())
        return self.look(world.tick, world.time(), world.finished)

    def note(self, tick: int, event: Event) -> None:
        row, kind = event.racer, event.kind
        if row is None:
            return
        value = nearest(event.value)
        if kind is EventKind.BUMP and float(value) >= HARD_BUMP_SPEED:
            self._pile_ups.bump(row)
        elif kind is EventKind.JUMP:
            self._jumps.take_off(tick, row)
        elif kind is EventKind.LAND:
            self._jumps.land(tick, row)
        elif kind is EventKind.FALL:
            self._jumps.fall(row)
        elif kind is EventKind.ROUND:
            self._found.append(Moment("round", tick, [row], 50.0 + float(value)))
        elif self._lead is None:  # so far there is no order to compare with, as after a restore
            return
        elif kind is EventKind.SPIN:
            self._item_outcomes.append(ItemOutcome(tick, row, 0, self._standings, self._places))
        elif kind is EventKind.ITEM and _is_boost(value):
            self._item_outcomes.append(ItemOutcome(tick, row, value, self._standings, self._places))

    def look(self, tick: int, now: float, is_over: bool) -> list[Moment]:
        """The moments that are now certain. Bring the standings and their gaps up to date first."""
        found = self._found
        if is_over:
            self._settle(found)
        else:
            self._jumps.look(tick, found)
            self._pile_ups.look(tick, found)
            if self._is_for_places:
                self._look_at_order(tick, now, found)
        if self._finish_is_open:
            self._look_at_finish(tick, now, is_over, found)
        moments = [moment for moment in found if self._is_due(moment, tick)]
        found.clear()
        return moments

    def _look_at_order(self, tick: int, now: float, found: list[Moment]) -> None:
        standings, outcomes = self._standings, self._item_outcomes
        for car in standings:
            self._places[car.row] = car.place
        for index in range(len(outcomes) - 1, -1, -1):
            if tick >= outcomes[index].due_tick:
                outcomes.pop(index).settle(found)
        if self._lead is not None:
            self._lead.look(tick, found)
            for comeback in self._comebacks:
                comeback.look(tick, found)
        elif now >= _START_SECONDS:
            self._lead = LeadWatch(standings)
            self._comebacks = [ComebackWatch(car, len(standings)) for car in standings]
            # A race that is restored after its winner's finish has told of that already.
            self._finish_is_open = len(standings) > 1 and not any(c.finished() for c in standings)

    def _settle(self, found: list[Moment]) -> None:
        self._jumps.settle(found)
        self._pile_ups.settle(found)
        while self._item_outcomes:
            self._item_outcomes.pop().settle(found)
        if self._lead is not None:
            self._lead.settle(found)
        for comeback in self._comebacks:
            comeback.settle(found)

    def _look_at_finish(self, tick: int, now: float, is_over: bool, found: list[Moment]) -> None:
        """A race ends with its last person's finish, so the second car may not quite be home."""
        winner = second = self._standings[0]
        for car in self._standings:
            if car.place == 1:
                winner = car
            elif car.place == 2:
                second = car
        if not winner.finished() or not (is_over or second.finished()):
            return
        self._finish_is_open = False
        seen_to_be_close = second.penalty == winner.penalty and second.gap > 0.0
        if seen_to_be_close and second.gap < _PHOTO_FINISH_SECONDS:
            peak = tick - to_ticks(now - winner.crossed)
            found.append(Moment("photo_finish", peak, [winner.row, second.row], 100.0, second.gap))

    def _is_due(self, moment: Moment, tick: int) -> bool:
        if moment.kind not in _COMMON_KINDS:
            return True
        if tick < self._next_common_ticks.get(moment.kind, 0):
            return False
        self._next_common_ticks[moment.kind] = tick + _TICKS_BETWEEN_COMMON
        return True


def _is_boost(item: int) -> bool:
    return 0 < item <= len(ITEMS) and ITEMS[item - 1].boost_ticks() > 0
