"""How far a car has come.

Distance is followed from the last known place, never searched for, so it cannot jump where the
road crosses itself. Beyond the shoulder a car runs up an account, and is put back if it stays out
too long or gains much more distance than it drives.
"""

from typing import Final

from racing_core.car import CAR_LENGTH, Car
from racing_core.ledger import Ledger
from racing_core.maths import DT
from racing_core.track.track import Track

_MOST_UNEARNED: Final = 3.0 * CAR_LENGTH
_WRONG_WAY_TICKS: Final = 180  # longer than the backward half of a turn on the spot
_BACKWARD_STEP: Final = 20.0 * DT


class Progress:
    def __init__(self, track: Track, patience_ticks: int) -> None:
        self._track = track
        self._patience_ticks = patience_ticks
        self.distance = 0.0
        self.lateral = 0.0
        self.rightful = 0.0  # the distance at which it was last within the shoulder
        self._astray_ticks = 0
        self._driven_astray = 0.0
        self._backward_ticks = 0

    def place(self, distance: float, lateral: float) -> None:
        self.distance = distance
        self.lateral = lateral
        self._backward_ticks = 0
        self._clear_account()

    def follow(self, car: Car) -> bool:
        """Catch up with the car. False if it must be put back at `rightful`."""
        before = self.distance
        self.distance, self.lateral = self._track.follow(car.x, car.y, before)
        if self.distance >= before - _BACKWARD_STEP:
            self._backward_ticks = 0
        elif not car.sliding():  # a spinning car is not choosing its direction
            self._backward_ticks += 1
        beyond = abs(self.lateral) > self._track.half_width + self._track.shoulder
        if beyond or self.astray():
            self._astray_ticks += 1
            self._driven_astray += car.speed() * DT
            # Settled before rejoining clears it, or the last step of a hop would come free.
            if self.distance - self.rightful - self._driven_astray > _MOST_UNEARNED:
                return False
        if not beyond:
            self._clear_account()
        return self._astray_ticks < self._patience_ticks

    def off_track(self) -> bool:
        return abs(self.lateral) > self._track.half_width

    def astray(self) -> bool:
        return self._astray_ticks > 0

    def wrong_way(self) -> bool:
        return self._backward_ticks >= _WRONG_WAY_TICKS

    def enter(self, ledger: Ledger) -> None:
        self.distance = ledger.real("distance", self.distance)
        self.lateral = ledger.real("lateral", self.lateral)
        self.rightful = ledger.real("rightful", self.rightful)
        self._astray_ticks = ledger.whole("astray_ticks", self._astray_ticks)
        self._driven_astray = ledger.real("driven_astray", self._driven_astray)
        self._backward_ticks = ledger.whole("backward_ticks", self._backward_ticks)

    def _clear_account(self) -> None:
        self.rightful = self.distance
        self._astray_ticks = 0
        self._driven_astray = 0.0
