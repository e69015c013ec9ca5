"""One car in a race, with all that the race knows about it."""

from math import floor
from typing import Final

from racing_core.car import Controls, Ground
from racing_core.encoding.state_visitor import StateVisitor
from racing_core.maths import DT, clamp, to_seconds
from racing_core.race.effects import Effects
from racing_core.race.progress import Progress
from racing_core.race.wheel_time import WheelTime
from racing_core.setup import Entrant
from racing_core.track.roads import Roads
from racing_core.track.samples import GRAVITY, ROUGH, WAX
from racing_core.track.ways import Way
from racing_core.tyres import car_of

NO_SURFACE: Final = -1
NO_LIMIT: Final = 0.0

_OFFROAD_DRAG: Final = 1.2
_SURFACE_DRAG: Final = [0.0, 0.0, 0.0, 0.08, 0.15, 0.0, 0.0]
_LIMITER_DRAG: Final = 3.5
_LIMITER_BAND: Final = 10.0
_WRECKED_ENGINE: Final = 0.55


class Racer:
    """A car with its controls, its progress, its times and whatever is happening to it."""

    def __init__(
        self, row: int, entrant: Entrant, roads: Roads, patience_ticks: int, affected: bool
    ) -> None:
        """`affected` is whether the race has any rule that uses `effects`."""
        self.row = row
        self.entrant = entrant
        self.human = entrant.seat is not None
        self.roads = roads
        self.track = roads.track
        self.car = car_of(entrant.spec, entrant.tyres)
        self.controls = Controls()
        self.ground = Ground()
        self.progress = Progress(roads, patience_ticks)
        self.effects = Effects()
        self.wheel_time = WheelTime()
        self.affected = affected
        self.place = row + 1
        self.crossings: list[float] = []  # the race time at the end of each lap
        self.finished = False
        self.wants_respawn = False
        self.wants_restart = False
        self.wants_forfeit = False
        self.forfeited = False  # and so `out` for the rest of the race
        self.restart_times: list[float] = []  # by lap, when it was last begun again, or 0
        self.placings = 0  # times put down; a change tells clients to jump it there, not slide it

        self.surface = NO_SURFACE  # the number of the patch it is on
        self.air_ticks = 0  # still to fly, of flight_ticks in all
        self.flight_ticks = 0
        self.fall_ticks = 0  # since it fell
        self.hold_ticks = 0  # still to wait
        self.carried_ticks = 0  # since the view picked it up
        self.out = False
        self.penalty = 0.0  # seconds, for being carried
        self.carried_laps: list[float] = []  # the numbers of the laps on which it earned any

        self.splits: list[float] = []  # the race time at each timeline
        self.damage = 0.0
        self.zones = 0  # a bit for each zone that it is in
        self.speed_limit = NO_LIMIT
        self.pit_stop_ticks = 0  # how long it has stood still in a pit lane

        # Where it was when this step began. These mean nothing between steps, and are not saved.
        self.previous_distance = 0.0
        self.previous_x = 0.0
        self.previous_y = 0.0

    def put_down(self, distance: float, lateral: float, way: Way | None = None) -> None:
        """Stand the car on that way, or the main road, facing forward."""
        self.move_to(distance, lateral, way or self.roads.ways[0])
        self.placings += 1
        self.air_ticks = self.fall_ticks = self.hold_ticks = self.carried_ticks = 0
        self.out = self.forfeited
        self.effects.calm()

    def forfeit(self) -> None:
        """It stays where it is, and nothing can touch it."""
        self.forfeited = self.out = True
        self.air_ticks = self.fall_ticks = self.hold_ticks = self.carried_ticks = 0
        self.car.stop()
        self.effects.calm()

    def move_to(self, distance: float, lateral: float, way: Way) -> None:
        along = way.along_at(distance)
        x, y = way.track.point_at(along, lateral)
        self.car.place(x, y, way.track.heading(along))
        self.progress.place(way, distance, lateral)
        self.wants_respawn = False

    def read_ground(self) -> None:
        """Set `ground` from the road, and let a bank pull the car downhill."""
        car = self.car
        here = self.progress.here
        off = self.progress.off_track()
        share = car.offroad if off else 1.0
        surface = ROUGH if off else here.surface
        engine = share * (1.0 - (1.0 - _WRECKED_ENGINE) * self.damage)
        drag = _OFFROAD_DRAG * (1.0 - share) + _SURFACE_DRAG[surface] * (1.0 - car.spared[surface])
        if off:
            drag += self.track.verge
        if self.speed_limit != NO_LIMIT:
            spare = self.speed_limit - car.speed()
            engine *= clamp(spare / _LIMITER_BAND, 0.0, 1.0)
            drag += _LIMITER_DRAG if spare < 0.0 else 0.0
        self.ground.set(share * car.traction_on(surface), engine, drag)
        self.ground.waxed = surface == WAX
        if self.affected:
            self.effects.apply(self.ground)
        if here.pull != 0.0 and not off:
            car.vx -= here.dy * here.pull * DT
            car.vy += here.dx * here.pull * DT

    def parked(self) -> bool:
        """Out of the race, or being held still."""
        return self.out or self.hold_ticks > 0

    def grounded(self) -> bool:
        return self.air_ticks == 0 and self.fall_ticks == 0 and not self.parked()

    def under_way(self) -> bool:
        return self.fall_ticks == 0 and not self.finished and not self.parked()

    def height(self) -> float:
        """Above the table during a jump. It is only for drawing."""
        if self.air_ticks == 0:
            return 0.0
        in_flight = to_seconds(self.flight_ticks - self.air_ticks)
        return 0.5 * GRAVITY * in_flight * to_seconds(self.air_ticks)

    def solid(self) -> bool:
        """Whether other cars can hit it. One that has finished is not in their way."""
        return not self.finished and self.grounded()

    def leads(self, other: "Racer") -> bool:
        if self.forfeited != other.forfeited:
            return other.forfeited
        if self.finished and other.finished:
            return self.crossings[-1] < other.crossings[-1]
        if self.finished or other.finished:
            return self.finished
        return self.progress.distance > other.progress.distance

    def lap_times(self) -> list[float]:
        return [end - self.start_of_lap(lap) for lap, end in enumerate(self.crossings)]

    def best_lap(self) -> float | None:
        """Of those that earned no penalty."""
        laps = enumerate(self.lap_times())
        fair = [time for lap, time in laps if float(lap) not in self.carried_laps]
        return min(fair) if fair else None

    def lap_starts(self) -> list[float]:
        """For each lap that it has ended, and for the next."""
        return [self.start_of_lap(lap) for lap in range(len(self.crossings) + 1)]

    def start_of_lap(self, lap: int) -> float:
        crossed = self.crossings[lap - 1] if lap else 0.0
        return max(crossed, self.restart_times[lap]) if lap < len(self.restart_times) else crossed

    def restart_lap(self, time: float) -> None:
        """Forget what it has done of this lap, whose clock now runs from `time`."""
        lap = len(self.crossings)
        self.restart_times = (self.restart_times + [0.0] * (lap + 1))[: lap + 1]
        self.restart_times[lap] = time
        self.splits = self.splits[: lap * len(self.roads.timelines)]
        self.damage = 0.0

    def finish_time(self) -> float | None:
        return self.crossings[-1] + self.penalty if self.finished else None

    def sector_times(self) -> list[list[float]]:
        """For each lap begun, its sectors so far. Empty on a route with no timelines."""
        count = len(self.roads.timelines)
        laps: list[list[float]] = []
        for lap in range(len(self.crossings) + (0 if self.finished else 1) if count else 0):
            marks = [self.start_of_lap(lap)]
            marks += self.splits[lap * count : (lap + 1) * count] + self.crossings[lap : lap + 1]
            laps.append([marks[n + 1] - marks[n] for n in range(len(marks) - 1)])
        return laps

    def lap_started(self) -> float:
        return self.start_of_lap(len(self.crossings))

    def gate(self) -> int:
        """How many of this lap's checkpoints are behind it."""
        laps = max(self.progress.distance, 0.0) / self.track.length
        laps = laps if self.track.closed else min(laps, 1.0)
        return floor((laps - float(floor(laps))) * float(self.track.checkpoints))

    def visit_state(self, visitor: StateVisitor) -> None:
        self.car.visit_state(visitor)
        self.controls.visit_state(visitor)
        self.progress.visit_state(visitor)
        self.place = visitor.whole("place", self.place)
        self.crossings = visitor.reals("crossings", self.crossings)
        self.finished = visitor.flag("finished", self.finished)
        self.wants_respawn = visitor.flag("wants_respawn", self.wants_respawn)
        self.placings = visitor.whole("placings", self.placings)
        if self.roads.timelines:
            self.splits = visitor.reals("splits", self.splits)
        if self.roads.zones:
            self.zones = visitor.whole("zones", self.zones)
            self.speed_limit = visitor.real("speed_limit", self.speed_limit)
            self.pit_stop_ticks = visitor.whole("pit_ticks", self.pit_stop_ticks)

    def visit_restarts(self, visitor: StateVisitor) -> None:
        self.wants_restart = visitor.flag("wants_restart", self.wants_restart)
        self.restart_times = visitor.reals("restart_times", self.restart_times)
        self.hold_ticks = visitor.whole("hold_ticks", self.hold_ticks)

    def visit_forfeit(self, visitor: StateVisitor) -> None:
        self.wants_forfeit = visitor.flag("wants_forfeit", self.wants_forfeit)
        self.forfeited = visitor.flag("forfeited", self.forfeited)
        self.out = visitor.flag("out", self.out)

    def visit_penalty(self, visitor: StateVisitor) -> None:
        self.penalty = visitor.real("penalty", self.penalty)
        self.carried_laps = visitor.reals("carried_laps", self.carried_laps)

    def visit_course_and_view_state(self, visitor: StateVisitor) -> None:
        """The state that only a course or a view can change."""
        self.surface = visitor.whole("surface", self.surface)
        self.air_ticks = visitor.whole("air_ticks", self.air_ticks)
        self.flight_ticks = visitor.whole("flight_ticks", self.flight_ticks)
        self.fall_ticks = visitor.whole("fall_ticks", self.fall_ticks)
        self.hold_ticks = visitor.whole("hold_ticks", self.hold_ticks)
        self.carried_ticks = visitor.whole("carried_ticks", self.carried_ticks)
        self.out = visitor.flag("out", self.out)
