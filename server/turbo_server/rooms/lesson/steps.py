"""What each step of the lesson asks for, and where on `tables/lesson_table.json` it is asked."""

from typing import ClassVar

from racing_core import TICKS_PER_SECOND
from racing_core.race.effects import NO_ITEM
from racing_core.race.racer import Racer
from turbo_protocol.lessons import LessonHint, LessonStep

_ROLLING_SPEED = 60.0
_CLEAR_PRESS = 0.2
_LONG_ENOUGH_TICKS = TICKS_PER_SECOND // 6
_GAP_ENDS = 7210.0
_BOXES_END = 8200.0


class Step:
    """One try at one skill. It is shown the car at every tick, and counts what it has seen."""

    name: ClassVar[LessonStep]
    start: ClassVar[float]
    """The distance along the road from which it is tried again."""
    end: ClassVar[float]
    """A car that gets this far has missed it."""

    def __init__(self, counts: list[int] | None = None) -> None:
        self.counts = counts or [0, 0]

    def is_done(self, racer: Racer) -> bool:
        raise NotImplementedError

    def why_missed(self, racer: Racer) -> LessonHint | None:
        return "missed" if racer.progress.distance > self.end else None

    def place_to_resume(self, distance: float) -> float:
        """For a car that has got into trouble at that distance."""
        return distance


class Go(Step):
    """Drive down the first straight."""

    name, start, end = "go", 0.0, 900.0

    def is_done(self, racer: Racer) -> bool:
        return racer.progress.distance > 150.0 and racer.controls.throttle > 0.0


class Steer(Step):
    """Get through a left and a right bend, by steering and not by the barriers alone."""

    name, start, end = "steer", 450.0, 2500.0

    def is_done(self, racer: Racer) -> bool:
        steer = racer.controls.steer
        if abs(steer) > _CLEAR_PRESS and racer.car.forward() > _ROLLING_SPEED:
            self.counts[steer > 0.0] += 1
        return racer.progress.distance > 2050.0 and min(self.counts) >= _LONG_ENOUGH_TICKS


class Brake(Step):
    """Stop on the long straight. Rolling to a halt, or hitting something, does not count."""

    name, start, end = "brake", 2250.0, 3950.0

    def is_done(self, racer: Racer) -> bool:
        is_rolling = racer.car.forward() > _ROLLING_SPEED
        if is_rolling and racer.controls.brake > _CLEAR_PRESS:
            self.counts[0] += 1
        return self.counts[0] >= _LONG_ENOUGH_TICKS and not is_rolling


class Slide(Step):
    """Go sideways on the handbrake, for which the hairpin is the place."""

    name, start, end = "slide", 3400.0, 6000.0

    def is_done(self, racer: Racer) -> bool:
        car = racer.car
        if racer.controls.handbrake and car.sliding() and car.speed() > _ROLLING_SPEED:
            self.counts[0] += 1
        return self.counts[0] >= _LONG_ENOUGH_TICKS


class Jump(Step):
    """Take off from the ramp, and land beyond the gap."""

    name, start, end = "jump", 6250.0, 7900.0

    def is_done(self, racer: Racer) -> bool:
        self.counts[0] += racer.air_ticks > 0
        return self.counts[0] > 0 and racer.grounded() and racer.progress.distance > _GAP_ENDS

    def place_to_resume(self, distance: float) -> float:
        return min(distance, self.start)  # it needs the whole run-up


class Item(Step):
    """Take an item from the row of boxes, and use it."""

    name, start, end = "item", 7450.0, 9900.0

    def is_done(self, racer: Racer) -> bool:
        holds_one = racer.effects.item != NO_ITEM
        self.counts[0] += holds_one
        return self.counts[0] > 0 and not holds_one

    def why_missed(self, racer: Racer) -> LessonHint | None:
        if racer.effects.item == NO_ITEM and racer.progress.distance > _BOXES_END + 300.0:
            return "missed_box"
        return super().why_missed(racer)

    def place_to_resume(self, distance: float) -> float:
        return max(distance, self.start)  # clear of the gap


STEPS: tuple[type[Step], ...] = (Go, Steer, Brake, Slide, Jump, Item)
