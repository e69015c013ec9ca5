"""One car in a race, with all that the race knows about it."""

from math import floor
from typing import Final

from racing_core.car import Car, Controls, Ground
from racing_core.ledger import Ledger
from racing_core.maths import to_seconds
from racing_core.race.progress import Progress
from racing_core.setup import Entrant
from racing_core.track.track import Track

NO_SURFACE: Final = -1

_OFFROAD_DRAG: Final = 1.2
_GRAVITY: Final = 700.0


class Racer:
    def __init__(self, row: int, entrant: Entrant, track: Track, patience_ticks: int) -> None:
        self.row = row
        self.entrant = entrant
        self.human = entrant.seat is not None
        self.track = track
        self.car = Car(entrant.spec)
        self.controls = Controls()
        self.ground = Ground()
        self.progress = Progress(track, patience_ticks)
        self.place = row + 1
        self.crossings: list[float] = []  # the race time at the end of each lap
        self.finished = False
        self.wants_respawn = False
        self.placings = 0  # how often it has been put down, so that nobody draws it sliding there

        self.surface = NO_SURFACE  # the number of the patch it is on
        self.air_ticks = 0  # still to fly, of flight_ticks in all
        self.flight_ticks = 0
        self.fall_ticks = 0  # since it fell
        self.hold_ticks = 0  # still to wait
        self.carried_ticks = 0  # since the view picked it up
        self.out = False

        # Where this step found it. They mean nothing between steps, and are not saved.
        self.before = 0.0
        self.from_x = 0.0
        self.from_y = 0.0

    def put_down(self, distance: float, lateral: float) -> None:
        """Stand the car on the road, facing the right way."""
        self.move_to(distance, lateral)
        self.placings += 1
        self.air_ticks = self.fall_ticks = self.hold_ticks = self.carried_ticks = 0
        self.out = False

    def move_to(self, distance: float, lateral: float) -> None:
        x, y = self.track.point_at(distance, lateral)
        self.car.place(x, y, self.track.heading(distance))
        self.progress.place(distance, lateral)
        self.wants_respawn = False

    def feel_road(self) -> None:
        share = self.car.offroad if self.progress.off_track() else 1.0
        self.ground.set(share, share, _OFFROAD_DRAG * (1.0 - share))

    def parked(self) -> bool:
        return self.out or self.hold_ticks > 0

    def grounded(self) -> bool:
        return self.air_ticks == 0 and self.fall_ticks == 0 and not self.parked()

    def under_way(self) -> bool:
        return self.fall_ticks == 0 and not self.finished and not self.parked()

    def height(self) -> float:
        """A parabola, for drawing."""
        if self.air_ticks == 0:
            return 0.0
        flown = to_seconds(self.flight_ticks - self.air_ticks)
        return 0.5 * _GRAVITY * flown * to_seconds(self.air_ticks)

    def solid(self) -> bool:
        """A car that is home cannot get in the way of those still racing."""
        return not self.finished and self.grounded()

    def leads(self, other: "Racer") -> bool:
        if self.finished and other.finished:
            return self.crossings[-1] < other.crossings[-1]
        if self.finished or other.finished:
            return self.finished
        return self.progress.distance > other.progress.distance

    def lap_times(self) -> list[float]:
        ends = self.crossings
        return [ends[lap] - (ends[lap - 1] if lap else 0.0) for lap in range(len(ends))]

    def lap_started(self) -> float:
        return self.crossings[-1] if self.crossings else 0.0

    def gate(self) -> int:
        """How many of this lap's checkpoints are behind it."""
        laps = max(self.progress.distance, 0.0) / self.track.length
        return floor((laps - float(floor(laps))) * float(self.track.checkpoints))

    def enter(self, ledger: Ledger) -> None:
        self.car.enter(ledger)
        self.controls.enter(ledger)
        self.progress.enter(ledger)
        self.place = ledger.whole("place", self.place)
        self.crossings = ledger.reals("crossings", self.crossings)
        self.finished = ledger.flag("finished", self.finished)
        self.wants_respawn = ledger.flag("wants_respawn", self.wants_respawn)
        self.placings = ledger.whole("placings", self.placings)

    def enter_mishaps(self, ledger: Ledger) -> None:
        """The state that only a course or a view can change."""
        self.surface = ledger.whole("surface", self.surface)
        self.air_ticks = ledger.whole("air_ticks", self.air_ticks)
        self.flight_ticks = ledger.whole("flight_ticks", self.flight_ticks)
        self.fall_ticks = ledger.whole("fall_ticks", self.fall_ticks)
        self.hold_ticks = ledger.whole("hold_ticks", self.hold_ticks)
        self.carried_ticks = ledger.whole("carried_ticks", self.carried_ticks)
        self.out = ledger.flag("out", self.out)
