"""The handling model: engine, brakes, drag and rolling resistance, under one grip limit.

Steering turns the nose, not the velocity. The tyres then pull the velocity round after it, but
only so hard, and whatever they cannot take away is a slide.
"""

from typing import Final

from racing_core.disc import Disc
from racing_core.drive import Drive
from racing_core.encoding.state_visitor import StateVisitor
from racing_core.maths import DT, atan2, clamp, cos, nearest, norm, sin, toward_zero, wrap_angle
from racing_core.setup import CarSpec

CAR_LENGTH: Final = 40.0
NO_TYRES: Final = -1
PEDAL_STEPS: Final = 255.0
STEER_STEPS: Final = 127.0
# The share of grip on each of SURFACES.
ROAD_TYRES: Final = [1.0, 0.92, 0.68, 0.66, 0.6, 1.0, 1.0]
_CONTROL_BITS: Final = (1 << 25) - 1
_SLIDING_SPEED: Final = 25.0
_REVERSE_GEAR: Final = 0.6
# Sliding tyres resist being turned further. Without this a drift would swing, not settle.
_SELF_ALIGNING: Final = 0.7
_DRIFT_CORNERING: Final = 0.3  # a car that keeps its speed in a slide can afford one
_WAX_GRIP_LOSS: Final = 0.8  # at full throttle
_WAX_HANDBRAKE_TURN: Final = 1.35
_WAX_HANDBRAKE_GRIP: Final = 1.45
_WAX_HANDBRAKE_DRAG: Final = 0.3


class Controls:
    """The drive in force, rounded to the wire's steps so that local and online races agree."""

    def __init__(self) -> None:
        self.throttle = 0.0
        self.brake = 0.0
        self.steer = 0.0
        self.handbrake = False
        self.word = 0  # all four in one number: a byte each for the first three, then a bit

    def set(self, throttle: float, brake: float, steer: float, handbrake: bool) -> None:
        throttle_steps = nearest(clamp(throttle, 0.0, 1.0) * PEDAL_STEPS)
        brake_steps = nearest(clamp(brake, 0.0, 1.0) * PEDAL_STEPS)
        steer_steps = nearest(clamp(steer, -1.0, 1.0) * STEER_STEPS)
        self.set_steps(throttle_steps, brake_steps, steer_steps, handbrake)

    def set_steps(self, throttle: int, brake: int, steer: int, handbrake: bool) -> None:
        self.set_word(throttle | brake << 8 | (steer & 255) << 16 | handbrake << 24)

    def set_word(self, word: int) -> None:
        self.word = word & _CONTROL_BITS
        self.throttle = float(word & 255) / PEDAL_STEPS
        self.brake = float(word >> 8 & 255) / PEDAL_STEPS
        self.steer = float(max((word >> 16 & 255 ^ 128) - 128, -127)) / STEER_STEPS
        self.handbrake = word >> 24 & 1 == 1

    def is_word(self, word: int) -> bool:
        """Whether `set_word` would change nothing."""
        return self.word == word & _CONTROL_BITS

    def release(self) -> None:
        self.set_word(0)

    def as_drive(self) -> Drive:
        return Drive(self.throttle, self.brake, self.steer, self.handbrake)

    def visit_state(self, visitor: StateVisitor) -> None:
        self.set(
            visitor.real("throttle", self.throttle),
            visitor.real("brake", self.brake),
            visitor.real("steer", self.steer),
            visitor.flag("handbrake", self.handbrake),
        )


class Ground:
    """What is under a car: shares of its grip and engine, and a share of speed lost a second."""

    def __init__(self) -> None:
        self.grip = 1.0
        self.engine = 1.0
        self.drag = 0.0
        self.waxed = False  # the wheels then spin under power, and locked ones dig in

    def grip_under(self, controls: Controls) -> float:
        return self.grip * (1.0 - _WAX_GRIP_LOSS * controls.throttle) if self.waxed else self.grip

    def set(self, grip: float, engine: float, drag: float) -> None:
        self.grip = grip
        self.engine = engine
        self.drag = drag


class Car(Disc):
    """A disc with a heading. It knows nothing of roads or laps.

    Another handling model overrides `step`, `rates`, `traction_on` and `cornering`.
    """

    def __init__(self, spec: CarSpec) -> None:
        super().__init__(spec.radius, spec.mass)
        # Copied out because compiled code reads its own fields many times faster than a dataclass.
        self.engine: float = spec.engine
        self.brake: float = spec.brake
        self.reverse: float = spec.reverse
        self.top_speed: float = spec.top_speed
        self.roll: float = spec.roll
        self.steer_rate: float = spec.steer_rate
        self.steer_speed: float = spec.steer_speed
        self.grip: float = spec.grip
        self.handbrake_grip: float = spec.handbrake_grip
        self.offroad: float = spec.offroad
        self.wading: float = spec.wading
        self.drift: float = spec.drift
        # By surface, the share of its effects that the car is spared.
        self.spared: list[float] = [0.0, 0.0, spec.wading, spec.dirt, spec.dirt, 0.0, 0.0]
        # Air drag grows with the square of the speed, and balances the engine at top speed.
        self.air_drag: float = (spec.engine - spec.roll) / (spec.top_speed * spec.top_speed)

        self.tyres = NO_TYRES
        self.heading = 0.0
        self.nose_x = 1.0
        self.nose_y = 0.0

    def place(self, x: float, y: float, heading: float) -> None:
        """Put the car down, standing."""
        self.x = x
        self.y = y
        self.stop()
        self._set_heading(heading)

    def stop(self) -> None:
        self.vx = 0.0
        self.vy = 0.0

    def step(self, controls: Controls, ground: Ground) -> None:
        self.turn(controls, ground)
        forward = self.apply_pedals(self.forward(), controls, ground, 1.0)
        sideways = self.sideways() * (1.0 - ground.drag * DT)
        self.grip_and_move(forward, sideways, self.grip * self.traction(controls, ground) * DT)

    def turn(self, controls: Controls, ground: Ground) -> None:
        self._set_heading(self.heading + controls.steer * self.turn_rate(controls, ground) * DT)

    def grip_and_move(self, forward: float, slide: float, most_gripped: float) -> None:
        """The tyres take that much of the slide away, at most."""
        sideways = toward_zero(slide, most_gripped)
        if self.drift > 0.0 and forward > 0.0:
            lost = norm(forward, slide) - norm(forward, sideways)
            forward += self.drift * lost
        self.vx = forward * self.nose_x - sideways * self.nose_y
        self.vy = forward * self.nose_y + sideways * self.nose_x
        self.coast()

    def coast(self) -> None:
        self.x += self.vx * DT
        self.y += self.vy * DT

    def turn_rate(self, controls: Controls, ground: Ground) -> float:
        """Radians a second at full lock, now: none standing, and the other way in reverse."""
        rolling = clamp(self.forward() / self.steer_speed, -1.0, 1.0)
        slide = abs(self.sideways()) / max(self.speed(), 1.0)
        resistance = _SELF_ALIGNING * slide * min(self.traction(controls, ground), 1.0)
        rate = self.steer_rate * rolling * (1.0 - resistance)
        return rate * _WAX_HANDBRAKE_TURN if ground.waxed and controls.handbrake else rate

    def rates(
        self, controls: Controls, ground: Ground
    ) -> tuple[float, float, float, float, float, float]:
        """Turn, grip, handbrake grip, push, brake and drag, as they stand at this moment.

        They let a client extrapolate the car a little way forward without knowing this model.
        """
        forward = self.forward()
        grip = self.grip * ground.grip_under(controls)
        push = self.engine * ground.engine
        backing = _REVERSE_GEAR * push if forward > -self.reverse else 0.0
        drag = self.air_drag * abs(forward) + ground.drag + self.roll / max(abs(forward), 1.0)
        return (
            self.turn_rate(controls, ground),
            grip,
            grip * self.handbrake_share(ground),
            push,
            self.brake if forward > 0.0 else backing,
            drag,
        )

    def traction_on(self, surface: int) -> float:
        """The share of its grip that a surface leaves it."""
        return self.sparing(surface, ROAD_TYRES[surface])

    def sparing(self, surface: int, share: float) -> float:
        return share + (1.0 - share) * self.spared[surface]

    def cornering(self, surface: int) -> float:
        """The sideways force that a driver can count on."""
        return self.grip * self.traction_on(surface) * (1.0 + _DRIFT_CORNERING * self.drift)

    def revs(self, controls: Controls, free: bool) -> float:
        """Engine speed from 0 to 1, for the sound. It follows the wheels unless they are free."""
        rolling = abs(self.forward()) / self.top_speed
        spin = 1.0 if free else 0.25 if self.sliding() else 0.0
        return clamp(
            max(rolling + 0.2 * spin * controls.throttle, 0.8 * spin * controls.throttle), 0.0, 1.0
        )

    def forward(self) -> float:
        return self.vx * self.nose_x + self.vy * self.nose_y

    def sideways(self) -> float:
        return self.vy * self.nose_x - self.vx * self.nose_y

    def speed(self) -> float:
        return norm(self.vx, self.vy)

    def slip(self) -> float:
        """The angle between the car's length and its travel, from 0 to a quarter turn."""
        return atan2(abs(self.sideways()), abs(self.forward()))

    def sliding(self) -> bool:
        return abs(self.sideways()) > _SLIDING_SPEED

    def visit_state(self, visitor: StateVisitor) -> None:
        self.x = visitor.real("x", self.x)
        self.y = visitor.real("y", self.y)
        self.vx = visitor.real("vx", self.vx)
        self.vy = visitor.real("vy", self.vy)
        self._set_heading(visitor.real("heading", self.heading))

    def _set_heading(self, heading: float) -> None:
        self.heading = wrap_angle(heading)
        self.nose_x = cos(self.heading)
        self.nose_y = sin(self.heading)

    def apply_pedals(
        self, forward: float, controls: Controls, ground: Ground, share: float
    ) -> float:
        """The speed after a step in which the tyres pass on that share of the pedals."""
        if forward > 0.0:
            forward = toward_zero(forward, controls.brake * self.brake * DT * share)
        elif forward > -self.reverse:
            forward -= controls.brake * _REVERSE_GEAR * self.engine * ground.engine * DT * share
        forward -= forward * min((self.air_drag * abs(forward) + ground.drag) * DT, 1.0)
        if ground.waxed and controls.handbrake:
            forward -= forward * _WAX_HANDBRAKE_DRAG * DT
        forward += controls.throttle * self.engine * ground.engine * DT * share
        return toward_zero(forward, self.roll * DT)

    def traction(self, controls: Controls, ground: Ground) -> float:
        """The share of its grip that the car has now."""
        grip = ground.grip_under(controls)
        return grip * self.handbrake_share(ground) if controls.handbrake else grip

    def handbrake_share(self, ground: Ground) -> float:
        return _WAX_HANDBRAKE_GRIP if ground.waxed else self.handbrake_grip
