"""A driver that aims at a point ahead on its own line and brakes for the bend to come.

It is in one of two states: racing, or backing out of wherever it got stuck.
"""

from math import floor, sqrt
from typing import Final

from racing_core.ai.hazards import Hazards
from racing_core.ai.lookout import Lookout
from racing_core.car import Car, Controls
from racing_core.ledger import Ledger
from racing_core.maths import LARGEST, TAU, Dice, atan2, clamp, norm, sin
from racing_core.track.track import Track

TICKS_PER_DECISION: Final = 4

_STUCK_SPEED: Final = 25.0
_STUCK_DECISIONS: Final = 18
_BACKING_DECISIONS: Final = 32
_BACKING_LOCK: Final = 0.8  # gentle, so that it backs away and not round in a circle
_DETOUR_WIDTH: Final = 80.0
_DETOUR_LENGTH: Final = 240.0

_AIM_NEAREST: Final = 60.0
_AIM_SECONDS: Final = 0.26
_BEND_STRIDE: Final = 3
_WANDER_WAVELENGTH: Final = 2600.0
_SHARP_TURN: Final = 0.9  # radians off the aim, past which it slows to turn round
_TURNING_SPEED: Final = 150.0
_LEAST_GRIP: Final = 0.45  # a patch is short, so it is not worth crawling for


class Driver:
    def __init__(
        self, track: Track, hazards: Hazards | None, car: Car, skill: float, line: float, dice: Dice
    ) -> None:
        self.controls = Controls()
        self._track = track
        self._lookout = Lookout(track, hazards, skill) if hazards else None
        self._car = car
        self._line = line * track.half_width
        self._wander = (0.3 - 0.2 * skill) * track.half_width
        self._wander_phase = dice.roll() * TAU
        self._pace = car.top_speed * (0.68 + 0.34 * skill) * (0.99 + 0.02 * dice.roll())
        self._nerve = 0.55 + 0.5 * skill  # the share of the grip it dares to use
        self._stuck_for = 0
        self._backing_for = 0
        self._detour = 0.0
        self._detour_until = -LARGEST

    def decide(self, along: float, lateral: float) -> None:
        """Set `controls` for a car at that place on the track."""
        ahead, line, target = self._plan(along, lateral)
        bearing, reach = self._aim(along + ahead, line)
        if self._backing_for > 0:
            self._backing_for -= 1
            self.controls.set(0.0, 1.0, -_BACKING_LOCK * bearing, False)
            return
        self._notice_being_stuck(along, lateral)
        if abs(bearing) > _SHARP_TURN:
            target = _TURNING_SPEED
        self._work_controls(target, self._steer(bearing, reach))

    def wait(self) -> None:
        """The car is held or off the ground, which is not being stuck."""
        self._stuck_for = 0
        self._backing_for = 0
        self.controls.set(1.0, 0.0, 0.0, False)

    def enter(self, ledger: Ledger) -> None:
        self.controls.enter(ledger)
        self._stuck_for = ledger.whole("stuck_for", self._stuck_for)
        self._backing_for = ledger.whole("backing_for", self._backing_for)
        self._detour = ledger.real("detour", self._detour)
        self._detour_until = ledger.real("detour_until", self._detour_until)

    def _plan(self, along: float, lateral: float) -> tuple[float, float, float]:
        """How far ahead to aim, at what lateral, and at what speed."""
        car = self._car
        ahead = _AIM_NEAREST + _AIM_SECONDS * car.speed()
        line = self._own_line(along + ahead)
        lookout = self._lookout
        if lookout is None:
            return ahead, line, self._safe_speed(along, self._pace, 1.0)
        lookout.look(along, lateral, car.speed(), line)
        # Nobody creeps up to a jump.
        pace = car.top_speed if lookout.run_up else self._pace * (0.7 + 0.3 * lookout.grip)
        target = self._safe_speed(along, pace, max(lookout.grip, _LEAST_GRIP))
        if lookout.mouth < ahead:
            # A straight line to a far aim would cut through what it is steering round.
            ahead = max(lookout.mouth, _AIM_NEAREST)
            if not lookout.run_up:
                swerve_seconds = sqrt(2.0 * abs(lookout.lateral - lateral) / car.grip)
                target = min(target, max(ahead / max(swerve_seconds, 0.01), _TURNING_SPEED))
        return ahead, lookout.lateral, target

    def _aim(self, along: float, lateral: float) -> tuple[float, float]:
        """A point's angle off the nose, and how far away it is."""
        car = self._car
        x, y = self._track.point_at(along, lateral)
        x -= car.x
        y -= car.y
        bearing = atan2(y * car.nose_x - x * car.nose_y, x * car.nose_x + y * car.nose_y)
        return bearing, max(norm(x, y), 1.0)

    def _own_line(self, along: float) -> float:
        wander = self._wander * sin(self._wander_phase + along * (TAU / _WANDER_WAVELENGTH))
        room = max(self._track.half_width - 2.0 * self._car.radius, 0.0)
        return clamp(
            self._detour if along < self._detour_until else self._line + wander, -room, room
        )

    def _steer(self, bearing: float, reach: float) -> float:
        """The lock that would carry the car through the aim on one arc."""
        if abs(bearing) > _SHARP_TURN:
            return bearing * 2.0
        car = self._car
        return 2.4 * bearing * max(car.speed(), car.steer_speed) / (reach * car.steer_rate)

    def _safe_speed(self, along: float, pace: float, grip: float) -> float:
        """The speed from which it can still slow for every bend within braking distance."""
        car = self._car
        track = self._track
        slowing = 0.6 * car.brake
        safe_squared = pace * pace
        first = track.index_at(along) + 1
        count = min(floor(safe_squared / (2.0 * slowing * track.spacing)) + 1, len(track.samples))
        for offset in range(0, count, _BEND_STRIDE):
            radius = 1.0 / max(abs(track.sample(first + offset).curvature), 1e-9)
            by_steering = car.steer_rate * radius
            corner = min(self._nerve * grip * car.grip * radius, by_steering * by_steering)
            safe_squared = min(safe_squared, corner + 2.0 * slowing * float(offset) * track.spacing)
        return sqrt(safe_squared)

    def _work_controls(self, target: float, steer: float) -> None:
        car = self._car
        spare = target - car.forward()
        cruise = (car.roll + car.air * target * target) / car.engine
        self.controls.set(cruise + spare / 30.0, (-spare - 25.0) / 50.0, steer, False)

    def _notice_being_stuck(self, along: float, lateral: float) -> None:
        self._stuck_for = self._stuck_for + 1 if self._car.speed() < _STUCK_SPEED else 0
        if self._stuck_for >= _STUCK_DECISIONS:
            self._stuck_for = 0
            self._backing_for = _BACKING_DECISIONS
            # The same line would end in the same place.
            self._detour = lateral + (_DETOUR_WIDTH if lateral < 0.0 else -_DETOUR_WIDTH)
            self._detour_until = along + _DETOUR_LENGTH
