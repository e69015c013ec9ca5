"""Picks a driver's way through the hazards ahead."""

from math import floor
from typing import Final

from racing_core.ai.hazards import ALL_LANES, LANES, Hazards
from racing_core.maths import LARGEST, clamp
from racing_core.track.track import Track

_SEES_PATCHES_FROM: Final = 0.35
_WINDOW_NEAREST: Final = 130.0
_WINDOW_SECONDS: Final = 0.7


class Lookout:
    """After `look`, its fields say where to drive. It remembers nothing between looks."""

    def __init__(self, track: Track, hazards: Hazards, skill: float) -> None:
        self._track = track
        self._hazards = hazards
        self._sees_patches = skill >= _SEES_PATCHES_FROM
        self.lateral = 0.0
        self.mouth = LARGEST  # how far off the gap begins, if the car is not lined up with it
        self.grip = 1.0  # of a patch that it cannot avoid
        self.run_up = False

    def look(self, along: float, lateral: float, speed: float, own_line: float) -> None:
        hazards = self._hazards
        first = self._track.index_at(along)
        count = floor((_WINDOW_NEAREST + _WINDOW_SECONDS * speed) / self._track.spacing)
        free = ALL_LANES
        good = ALL_LANES
        self.grip = 1.0
        self.run_up = hazards.at(first).run_up
        for index in range(first, first + count):
            ahead = hazards.at(index)
            if not free & ~ahead.shut:
                count = index - first  # that one is for after this one
                break
            free &= ~ahead.shut
            if self._sees_patches:
                good &= ~ahead.poor
                self.grip = min(self.grip, ahead.grip)
        if free & good:
            free &= good
            self.grip = 1.0
        self.lateral = own_line
        self.mouth = LARGEST
        if free != ALL_LANES:
            self.lateral = self._through_best_gap(free, lateral, own_line)
            self._find_mouth(first, count, hazards.lane(lateral))

    def _through_best_gap(self, free: int, lateral: float, own_line: float) -> float:
        """Where the car is counts for more than its line, or it would dither between two gaps."""
        hazards = self._hazards
        best = own_line
        least = LARGEST
        start = 0
        for lane in range(LANES + 1):
            if free >> lane & 1:
                continue
            if lane > start:
                low = hazards.lateral(start)
                high = hazards.lateral(lane - 1)
                spare = min(1.5 * hazards.lane_width, 0.5 * (high - low))
                line = clamp(own_line, low + spare, high - spare)
                cost = abs(clamp(lateral, low, high) - lateral) + 0.3 * abs(line - own_line) - spare
                if cost < least:
                    best = line
                    least = cost
            start = lane + 1
        return best

    def _find_mouth(self, first: int, count: int, lane: int) -> None:
        for offset in range(count):
            if self._hazards.at(first + offset).shut >> lane & 1:
                self.mouth = float(offset) * self._track.spacing
                return
