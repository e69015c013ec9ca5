"""What a driver who is out of a duel's round can do: aim a pea, and drop it on the road."""

from typing import Final

from racing_core.encoding.state_visitor import StateVisitor
from racing_core.maths import DT, clamp
from racing_core.race.bodies.body import HIDDEN, RESTING, WARNING, Body, owned_part, spin_out
from racing_core.race.events import Event, EventKind
from racing_core.race.racer import Racer
from racing_core.race.rules.view_rules import View

_RADIUS: Final = 15.0
_AHEAD: Final = 330.0  # of the leader, which leaves a driver time to steer round it
_AIM_SPEED: Final = 260.0
_LYING_TICKS: Final = 144
_RELOAD_TICKS: Final = 180
_SPIN_TICKS: Final = 36  # a wobble: the round is still for the drivers to decide
_BOT_AIM_TICKS: Final = 240


class Pea(Body):
    """Shows as a warning while it is aimed by its owner's steering. `ticks` is its phase's age."""

    def __init__(self, owner: Racer, view: View) -> None:
        super().__init__(owned_part("pea", _RADIUS, owner), 1.0, HIDDEN)
        self.owner = owner.row
        self.awake = True
        self._view = view
        self._lateral = 0.0

    def step(self, racers: list[Racer]) -> None:
        owner = racers[self.owner]
        if not owner.out or owner.forfeited:
            if self.phase != HIDDEN:
                self.put_at(self.home_x, self.home_y, HIDDEN)
            self.ticks = _RELOAD_TICKS // 2
            return
        self.ticks += 1
        if self.phase == WARNING:
            self._aim(racers[self._view.followed], owner.controls.steer)
        elif self.phase == HIDDEN and self.ticks >= _RELOAD_TICKS:
            self.put_at(self.x, self.y, WARNING)
            self._aim(racers[self._view.followed], 0.0)
        elif self.phase == RESTING and self.ticks >= _LYING_TICKS:
            self.put_at(self.home_x, self.home_y, HIDDEN)

    def drop(self, events: list[Event]) -> None:
        if self.phase == WARNING:
            self.put_at(self.x, self.y, RESTING)
            events.append(Event(EventKind.ITEM, self.owner))

    def touch(self, racer: Racer, events: list[Event]) -> None:
        spin_out(racer, _SPIN_TICKS, events)
        self.put_at(self.home_x, self.home_y, HIDDEN)

    def bot_steer(self, racers: list[Racer]) -> float:
        return clamp(
            (racers[self._view.followed].progress.lateral - self._lateral) / 40.0, -1.0, 1.0
        )

    def bot_would_drop(self) -> bool:
        return self.phase == WARNING and self.ticks >= _BOT_AIM_TICKS

    def visit_state(self, visitor: StateVisitor) -> None:
        super().visit_state(visitor)
        self._lateral = visitor.real("lateral", self._lateral)

    def _aim(self, leader: Racer, steer: float) -> None:
        track, along = leader.progress.way.track, leader.progress.along + _AHEAD
        room = track.sample(track.index_at(along)).half_width
        self._lateral = clamp(self._lateral + steer * _AIM_SPEED * DT, -room, room)
        self.x, self.y = track.point_at(along, self._lateral)
        self.vx = leader.car.vx
        self.vy = leader.car.vy
