"""How each car stands, in a form that a live race and a replay's tape can both fill in."""

from typing import Final

from racing_core.race.racer import Racer

NOT_FINISHED: Final = -1.0
NO_GAP: Final = -1.0


class Standing:
    """One car's place in the race at one moment."""

    def __init__(self, row: int) -> None:
        self.row = row
        self.x = 0.0
        self.y = 0.0
        self.distance = 0.0
        self.place = row + 1
        self.crossed = NOT_FINISHED  # the race time at which it finished, without its penalty
        self.penalty = 0.0
        # A GapTimer works these out from the rest.
        self.gap = NO_GAP
        self.laps_down = 0

    def finished(self) -> bool:
        return self.crossed != NOT_FINISHED

    def read(self, racer: Racer) -> None:
        self.x = racer.car.x
        self.y = racer.car.y
        self.distance = racer.progress.distance
        self.place = racer.place
        self.crossed = racer.crossings[-1] if racer.finished else NOT_FINISHED
        self.penalty = racer.penalty
