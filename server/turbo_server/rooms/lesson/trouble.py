"""Notices a beginner's car that is getting nowhere."""

from racing_core import TICKS_PER_SECOND
from racing_core.race.racer import Racer
from turbo_protocol.lessons import LessonHint

_CRAWLING_SPEED = 45.0
_MOST_BACKWARD_UNITS = 260.0  # more than backing away from a barrier takes
_STUCK_TICKS = TICKS_PER_SECOND * 3 // 2
_OFF_ROAD_TICKS = TICKS_PER_SECOND
_STANDING_TICKS = 4 * TICKS_PER_SECOND
_FALLING_TICKS = TICKS_PER_SECOND * 3 // 4  # just before the race would put it beyond the hole


class TroubleWatch:
    """Begin a new one whenever the car is put down."""

    def __init__(self, distance: float) -> None:
        self.furthest = distance
        self._stuck_ticks = 0
        self._off_road_ticks = 0
        self._standing_ticks = 0

    def look(self, racer: Racer) -> LessonHint | None:
        """Call it at every tick."""
        if racer.fall_ticks > 0:
            return "fell" if racer.fall_ticks > _FALLING_TICKS else None
        progress, controls = racer.progress, racer.controls
        is_off_road = progress.beyond_shoulder()
        is_still = racer.car.speed() < _CRAWLING_SPEED
        is_trying = controls.throttle > 0.0 and controls.brake == 0.0
        self._off_road_ticks = self._off_road_ticks + 1 if is_off_road else 0
        self._stuck_ticks = self._stuck_ticks + is_trying if is_still else 0
        self._standing_ticks = self._standing_ticks + 1 if is_still else 0
        if not is_off_road:
            self.furthest = max(self.furthest, progress.distance)
        if self._off_road_ticks > _OFF_ROAD_TICKS:
            return "off_road"
        if progress.distance < self.furthest - _MOST_BACKWARD_UNITS:
            return "wrong_way"
        if self._stuck_ticks > _STUCK_TICKS:
            return "stuck"
        return "standing" if self._standing_ticks > _STANDING_TICKS else None
