"""The base class of the modes."""

from racing_core.encoding.state_visitor import StateVisitor
from racing_core.race.events import Event
from racing_core.race.racer import Racer
from racing_core.race.rules.duel_rounds import Duel
from racing_core.race.rules.view_rules import ViewEnforcer


class Mode:
    """The rules that differ between ways to play. A subclass lines the cars up and defines `score`.

    Make the view's enforcer after lining up, because the view starts on the car that it follows.
    """

    def __init__(self, view_enforcer: ViewEnforcer | None, duel: Duel | None = None) -> None:
        self._view_enforcer = view_enforcer
        self.view = view_enforcer.view if view_enforcer else None
        self.duel = duel

    def set_people(self, people: list[Racer]) -> None:
        if self._view_enforcer is not None:
            self._view_enforcer.set_people(people)

    def update_progress(self, racer: Racer, tick: int) -> bool:
        """Find where the car now is on the route. False if it must be put back on the road."""
        return racer.progress.follow(racer.car)

    def move_view(self, snap: bool) -> None:
        """Move the shared view, if there is one. With `snap`, it jumps straight to its car."""
        if self._view_enforcer is not None:
            self._view_enforcer.move_view(snap)

    def score(self, now: float, events: list[Event]) -> bool:
        """Count the step that ended at race time `now`. True if it ended the race."""
        raise NotImplementedError

    def countdown_ticks_due(self) -> int:
        """The length of the countdown that the step just scored calls for, or 0 to race on."""
        return 0

    def warns(self, racer: Racer) -> bool:
        """Whether the shared view is about to leave the car behind."""
        return self._view_enforcer is not None and self._view_enforcer.warns(racer)

    def visit_state(self, visitor: StateVisitor) -> None:
        if self._view_enforcer is not None:
            self._view_enforcer.visit_state(visitor.section("view"))
        if self.duel is not None:
            self.duel.visit_state(visitor.section("duel"))
