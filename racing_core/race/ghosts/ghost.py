"""A lap that can be raced against.

It is stored in one of two ways. As inputs, it is the car, its state at the line and its drives: a
few hundred bytes, from which the lap is simulated again. As recorded poses, it still plays after a
change to the physics, the car or the table, and it can include a collision, which inputs cannot.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from racing_core.encoding.columns import ColumnReader
from racing_core.encoding.envelope import Envelope, ReplayError
from racing_core.encoding.state_visitor import FlatReader
from racing_core.maths import DT, clamp, finite
from racing_core.race.ghosts.pose_curve import PoseCurve
from racing_core.race.racer import Racer
from racing_core.race.recording.input_log import DriveHistory, DrivePlayback
from racing_core.race.recording.tape import ANGLE_STEPS, PLACE_STEPS, TICKS_PER_FRAME, Tape
from racing_core.race.saving import PHYSICS
from racing_core.race.world import World
from racing_core.setup import CarSpec, Setup
from racing_core.setup.canonical_form import canonical_form, car_from_form

LONGEST_LAP_TICKS = 20 * 60 * 120

_POSES_FILE = Envelope("ghost", b"TTGP", 1)
_INPUTS_FILE = Envelope("ghost", b"TTGI", 1)
_DAMAGE_ERRORS = (ValueError, TypeError, LookupError, ArithmeticError)


@dataclass(frozen=True)
class LapStart:
    """Where a tape or a run of drives begins, which is within a few ticks of the line."""

    time: float
    """Seconds into the lap."""
    line: float
    """The race distance at which the lap's own begins."""


@dataclass(frozen=True)
class GhostPose:
    """Where a ghost is at one moment."""

    x: float
    y: float
    heading: float
    speed: float


class Ghost:
    """A recorded lap, which can be asked where it was at any time or distance."""

    def __init__(self, lap_time: float, start: LapStart, tape: Tape) -> None:
        self.lap_time = lap_time
        self.inputs: bytes | None = None
        """The lap as input, if input reproduces it."""
        self._start = start
        self._tape = tape

    @cached_property
    def _curve(self) -> PoseCurve:
        curve = PoseCurve(self._start.time, TICKS_PER_FRAME * DT)
        names = ("x", "y", "heading", "distance", "placings")
        for x, y, heading, distance, placings in zip(*map(self._tape.column, names), strict=True):
            along = distance / PLACE_STEPS - self._start.line
            curve.add(x / PLACE_STEPS, y / PLACE_STEPS, heading / ANGLE_STEPS, along, placings)
        return curve

    def pose(self, time: float) -> GhostPose:
        """Where it is that many seconds into the lap."""
        return GhostPose(*self._curve.pose(clamp(finite(time, "time"), 0.0, self.lap_time)))

    def time_at(self, along: float) -> float:
        """When it first got that far from the line."""
        return clamp(self._curve.time_at(finite(along, "along")), 0.0, self.lap_time)

    def speed_at(self, along: float) -> float:
        return self.pose(self.time_at(along)).speed

    def save(self) -> bytes:
        """The lap as poses."""
        header = {"lap_time": self.lap_time, "start": [self._start.time, self._start.line]}
        return _POSES_FILE.seal(header, self._tape.pack())

    @staticmethod
    def load(data: bytes) -> "Ghost":
        """What `save` gave. Raises ReplayError for anything else."""
        header, body = _POSES_FILE.open(data)
        try:
            return Ghost(
                *_read_timing(header), Tape.unpack(ColumnReader(body), 2, LONGEST_LAP_TICKS)
            )
        except _DAMAGE_ERRORS as error:
            raise _POSES_FILE.damaged(error) from None

    @staticmethod
    def from_inputs(inputs: bytes, setup: Setup) -> "Ghost":
        """Drive the lap again on the setup's table and route, in the car as it was then."""
        header, body = _INPUTS_FILE.open(inputs)
        if header.get("physics") != PHYSICS:
            raise ReplayError(
                f"the ghost's inputs are from physics {header.get('physics')!r}, and this is "
                f"{PHYSICS}; only its poses, from Ghost.save, can be played"
            )
        try:
            ghost, end = Ghost._resimulate(header, ColumnReader(body), setup)
        except _DAMAGE_ERRORS as error:
            raise _INPUTS_FILE.damaged(error) from None
        if end != header.get("end"):
            raise ReplayError("the ghost's inputs end elsewhere on this table, so it has changed")
        ghost.inputs = inputs
        return ghost

    def with_inputs(
        self, world: World, racer: Racer, state: list[float], drives: DriveHistory
    ) -> "Ghost":
        """The exact ghost of the lap that the racer has just ended, or else this one."""
        header = {
            "physics": PHYSICS,
            "lap_time": self.lap_time,
            "start": [self._start.time, self._start.line],
            "car": canonical_form(racer.entrant.spec),
            "tyres": racer.entrant.tyres,
            "state": [int(value) if value.is_integer() and value else value for value in state],
            "ticks": drives.ticks[-1],
            "end": [racer.car.x, racer.car.y],
        }
        try:
            return Ghost.from_inputs(_INPUTS_FILE.seal(header, drives.pack()), world.setup)
        except ReplayError:
            return self  # another car affected the lap, so its input alone does not repeat it

    @staticmethod
    def _resimulate(
        header: dict[str, Any], body: ColumnReader, setup: Setup
    ) -> tuple["Ghost", list[float]]:
        lap_time, start = _read_timing(header)
        world = _solo_world(
            replace(setup.alone(), tyres=(header["tyres"],)), car_from_form(header["car"])
        )
        racer, car = world.racers[0], world.racers[0].car
        world.visit_racer(racer, FlatReader(header["state"]))
        playback = DrivePlayback(DriveHistory.unpack(body, LONGEST_LAP_TICKS), racer)
        tape, exact = Tape(), PoseCurve(start.time, DT)
        for tick in range(min(header["ticks"], LONGEST_LAP_TICKS) + 1):
            if tick:
                world.step()
            playback.apply(tick)
            along = racer.progress.distance - start.line
            exact.add(car.x, car.y, car.heading, along, racer.placings)
            if tick % TICKS_PER_FRAME == 0:
                tape.record(world, racer)
        if tape.frames() < 2:
            raise ValueError("it is too short to be a lap")
        ghost = Ghost(lap_time, start, tape)
        ghost._curve = exact
        return ghost, [car.x, car.y]


def _read_timing(header: dict[str, Any]) -> tuple[float, LapStart]:
    start = LapStart(*(finite(value, "start") for value in header["start"]))
    return finite(header["lap_time"], "lap_time"), start


def _solo_world(setup: Setup, car: CarSpec) -> World:
    cars = (*setup.cars, car)  # the last of a name is the one raced
    still = replace(setup, view=None, time_limit=None, moving=False, items=False)
    world = World(replace(still, cars=cars, field=(car.id,)))
    world.countdown_ticks = 0
    return world
