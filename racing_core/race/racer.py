"""One car in a race, with all that the race knows about it."""

from math import floor
from typing import Final

from racing_core.car import Car, Controls, Ground
from racing_core.ledger import Ledger
from racing_core.race.progress import Progress
from racing_core.setup import Entrant
from racing_core.track.track import Track

_OFFROAD_DRAG: Final = 1.2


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

    def put_down(self, distance: float, lateral: float) -> None:
        """Stand the car on the road, facing the right way."""
        x, y = self.track.point_at(distance, lateral)
        self.car.place(x, y, self.track.heading(distance))
        self.progress.place(distance, lateral)
        self.wants_respawn = False
        self.placings += 1

    def drive(self) -> None:
        share = self.car.offroad if self.progress.off_track() else 1.0
        self.ground.set(share, share, _OFFROAD_DRAG * (1.0 - share))
        self.car.step(self.controls, self.ground)

    def solid(self) -> bool:
        """A car that is home cannot get in the way of those still racing."""
        return not self.finished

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
        gates = self.track.checkpoints
        share = self.progress.distance / self.track.length - float(len(self.crossings))
        return max(0, min(floor(share * float(gates)), gates - 1))

    def enter(self, ledger: Ledger) -> None:
        self.car.enter(ledger)
        self.controls.enter(ledger)
        self.progress.enter(ledger)
        self.place = ledger.whole("place", self.place)
        self.crossings = ledger.reals("crossings", self.crossings)
        self.finished = ledger.flag("finished", self.finished)
        self.wants_respawn = ledger.flag("wants_respawn", self.wants_respawn)
        self.placings = ledger.whole("placings", self.placings)
