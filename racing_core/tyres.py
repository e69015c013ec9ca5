"""The tyre model: grip that peaks and falls away, shared between cornering and the pedals."""

from typing import Final

from racing_core.car import ROAD_TYRES, Car, Controls, Ground
from racing_core.encoding.state_visitor import StateVisitor
from racing_core.maths import DT, norm
from racing_core.setup import CarSpec

# A name's position is its number in the lists below, and the order in which a pit stop fits them.
TYRE_SETS: Final = ("road", "slick", "rally")
_PEAK_SLIP: Final = [0.14, 0.1, 0.2]
_SLIDE_LOSS: Final = [0.22, 0.3, 0.1]  # the share of the peak that a full slide loses
_TRACTION: Final = [
    ROAD_TYRES,
    [1.16, 1.0, 0.5, 0.48, 0.42, 0.8, 1.16],
    [0.86, 0.84, 0.74, 0.92, 0.88, 1.3, 0.86],
]

_FRICTION_CIRCLE: Final = 1.2  # as a share of the class's grip, which is for cornering alone
_DEPENDABLE_SHARE: Final = 0.9
_LEAST_SLIP_SPEED: Final = (
    40.0  # slip is measured against at least this speed, or a crawl would be a slide
)


def grip_at_slip(tyres: int, slip: float) -> float:
    """The share of its best that a tyre gives when that much of its speed is sideways."""
    past = slip / _PEAK_SLIP[tyres] - 1.0
    if past <= 0.0:
        return 1.0 - past * past
    return 1.0 - _SLIDE_LOSS[tyres] * past * past / (2.0 + past * past)


class TyreCar(Car):
    """A car on one of TYRE_SETS, whose forces are all limited by one friction circle."""

    def __init__(self, spec: CarSpec, tyres: int) -> None:
        super().__init__(spec)
        self.tyres = tyres

    def step(self, controls: Controls, ground: Ground) -> None:
        self.turn(controls, ground)
        lateral = self._lateral_force(self.traction(controls, ground))
        share = self._within_circle(lateral, controls, ground)
        forward = self.apply_pedals(self.forward(), controls, ground, share)
        sideways = self.sideways() * (1.0 - ground.drag * DT)
        self.grip_and_move(forward, sideways, lateral * share * DT)

    def rates(
        self, controls: Controls, ground: Ground
    ) -> tuple[float, float, float, float, float, float]:
        turn, _, _, push, brake, drag = super().rates(controls, ground)
        # Short of its peak a tyre has more to give, and a client that extrapolates must know.
        grip = max(
            self._lateral_force(ground.grip), 0.7 * _FRICTION_CIRCLE * self.grip * ground.grip
        )
        share = self._within_circle(
            self._lateral_force(self.traction(controls, ground)), controls, ground
        )
        grip *= share
        return turn, grip, grip * self.handbrake_share(ground), push * share, brake * share, drag

    def traction_on(self, surface: int) -> float:
        return self.sparing(surface, _TRACTION[self.tyres][surface])

    def cornering(self, surface: int) -> float:
        return _DEPENDABLE_SHARE * self.grip * self.traction_on(surface)

    def visit_state(self, visitor: StateVisitor) -> None:
        super().visit_state(visitor)
        self.tyres = visitor.whole("tyres", self.tyres) % len(TYRE_SETS)

    def _lateral_force(self, traction: float) -> float:
        slip = abs(self.sideways()) / max(self.speed(), _LEAST_SLIP_SPEED)
        return _FRICTION_CIRCLE * self.grip * traction * grip_at_slip(self.tyres, slip)

    def _within_circle(self, lateral: float, controls: Controls, ground: Ground) -> float:
        """The share of what is asked of the tyres that they can give."""
        pedals = controls.throttle * self.engine * ground.engine - controls.brake * self.brake
        asked = norm(lateral, pedals)
        limit = _FRICTION_CIRCLE * self.grip * ground.grip
        return limit / asked if asked > limit else 1.0


def car_of(spec: CarSpec, tyres: str | None) -> Car:
    return Car(spec) if tyres is None else TyreCar(spec, TYRE_SETS.index(tyres))
