"""A driver that aims at a point ahead on its own line and brakes for the bend to come.

It is in one of two states: racing, or backing out of wherever it got stuck.
"""

from math import floor, sqrt
from typing import Final

from racing_core.ai.best_line import BestLinePath, corner_speed_squared
from racing_core.ai.hazard_avoidance import HazardAvoider
from racing_core.ai.road_map import RoadMap
from racing_core.car import Car, Controls
from racing_core.encoding.state_visitor import StateVisitor
from racing_core.maths import LARGEST, TAU, SeededRandom, atan2, clamp, norm, sin
from racing_core.track.samples import WAX
from racing_core.track.ways import APPROACH, Fork

TICKS_PER_DECISION: Final = 4
BEST_SKILL: Final = 0.9

_STUCK_SPEED: Final = 25.0
_STUCK_DECISIONS: Final = 18
_BACKING_DECISIONS: Final = 32
_BACKING_STEER: Final = 0.8  # gentle, so that it backs away and not round in a circle
_DETOUR_WIDTH: Final = 80.0
_DETOUR_LENGTH: Final = 240.0

# On a road with a verge, the better bots drive closer to the limit. These are for the best.
_FLAIR_FROM_SKILL: Final = 0.5
_FLAIR_GRIP: Final = 2.0
_FLAIR_BRAKING: Final = 0.9
_FLAIR_AIM_SECONDS: Final = 0.28
_FLAIR_GAIN: Final = 5.5
_FLAIR_SLIDE_CORRECTION: Final = 0.18
_FLAIR_HANDBRAKE_RADIANS: Final = 0.05  # of slide, on wax

# On wax every bot eases the throttle as the car slides: shut at this sideways speed, full at that.
_LIFTED_SLIDE: Final = 22.0
_FULL_THROTTLE_SLIDE: Final = 9.0

_BRAKING_SHARE: Final = 0.6
_LEAST_AIM_DISTANCE: Final = 60.0
_AIM_SECONDS: Final = 0.26
_BEND_STRIDE: Final = 3
_MOST_SAMPLES_AHEAD: Final = 600  # a car with no brakes would look at the whole road each time
_WANDER_WAVELENGTH: Final = 2600.0
_SHARP_TURN_RADIANS: Final = 0.9  # any further off the aim point, it slows to turn round
_TURNING_SPEED: Final = 150.0
_PASSING_ROOM: Final = 16.0
_WIDEST_CAR: Final = 60.0
_LEAST_GRIP: Final = 0.45  # a patch is short, so it is not worth crawling for


class Sighting:
    """A circle ahead to steer round, or to aim at. With a radius of 0 there is none."""

    def __init__(self) -> None:
        self.x = 0.0
        self.y = 0.0
        self.radius = 0.0
        self.avoid = False

    def set(self, x: float, y: float, radius: float, avoid: bool) -> None:
        self.x, self.y, self.radius, self.avoid = x, y, radius, avoid

    def clear(self) -> None:
        self.radius = 0.0


class Driver:
    """One bot. Before `decide`, the race may set the fields that have no underscore."""

    def __init__(
        self,
        road_maps: list[RoadMap],
        car: Car,
        skill: float,
        line: float,
        best_line: bool,
        rng: SeededRandom,
    ) -> None:
        ways = [road_map.way for road_map in road_maps]
        self.controls = Controls()
        self.skill = skill
        self.sighting = Sighting()
        self.extra_speed = 1.0  # this and the next are from a boost or a slipstream
        self.extra_grip = 1.0
        self.car_ahead: Car | None = None  # the car it is catching
        self.pace_scale = 1.0  # from the rubber band
        self._road_maps = road_maps
        self._forks = [way for way in ways if isinstance(way, Fork) and skill >= way.skill]
        self._avoiders = [
            HazardAvoider(each.track, each.hazards, skill) if each.hazards else None
            for each in road_maps
        ]
        self._best_lines = [
            each.line() if best_line and skill >= BEST_SKILL else None for each in road_maps
        ]
        self._car = car
        self._preferred_side = line
        self._wander = 0.3 - 0.2 * skill
        self._wander_phase = rng.next_float() * TAU
        self._pace = car.top_speed * (0.68 + 0.34 * skill) * (0.99 + 0.02 * rng.next_float())
        self._grip_share = 0.55 + 0.5 * skill  # the share of the grip it dares to use
        flair = max(skill - _FLAIR_FROM_SKILL, 0.0) / (1.0 - _FLAIR_FROM_SKILL)
        self._flair = flair if road_maps[0].track.verge > 0.0 else 0.0
        self._grip_share *= self._with_flair(1.0, _FLAIR_GRIP)
        self._stuck_decisions = 0
        self._backing_decisions = 0
        self._detour_lateral = 0.0
        self._detour_until = -LARGEST
        # Of the way that it is following in this decision:
        self._track = road_maps[0].track
        self._avoider = self._avoiders[0]
        self._best_line: BestLinePath | None = self._best_lines[0]
        self._along_to_distance = 0.0

    def decide(self, distance: float, way: int, along: float, lateral: float) -> None:
        """Set `controls` for a car that far into the race, at that place on that way."""
        along, lateral = self._choose_way(distance, way, along, lateral)
        main = self._road_maps[0].track
        if not main.closed and distance > main.length:  # past a sprint's finish, so stop
            self.controls.set(0.0, 1.0 if self._car.forward() > _STUCK_SPEED else 0.0, 0.0, False)
            return
        ahead, line, target = self._plan(along, lateral)
        bearing, reach = self._aim(along + ahead, line)
        if self._backing_decisions > 0:
            self._backing_decisions -= 1
            self.controls.set(0.0, 1.0, -_BACKING_STEER * bearing, False)
            return
        self._notice_being_stuck(distance, lateral)
        if abs(bearing) > _SHARP_TURN_RADIANS + self._flair:
            target = _TURNING_SPEED
        steer, handbrake = self._steer(bearing, reach), False
        if self._flair > 0.0:
            slide = atan2(self._car.sideways(), max(self._car.forward(), _TURNING_SPEED))
            sliding_steer = _FLAIR_GAIN * (bearing - _FLAIR_SLIDE_CORRECTION * slide)
            steer = self._with_flair(steer, sliding_steer)
            handbrake = self._flair * abs(slide) > _FLAIR_HANDBRAKE_RADIANS
        on_wax = self._track.sample(self._track.index_at(along)).surface == WAX
        target = min(target, self._following_speed())
        self._set_controls(target, steer, handbrake and on_wax, on_wax)

    def wait(self) -> None:
        """For a car that is held or off the ground, so that this does not count as being stuck."""
        self._stuck_decisions = 0
        self._backing_decisions = 0
        self.controls.set(1.0, 0.0, 0.0, False)

    def is_stuck_on_verge(self, lateral: float) -> bool:
        """Grit is so slow to back out of that being put back is always quicker."""
        track = self._track
        return self._backing_decisions > 0 and track.verge > 0.0 and abs(lateral) > track.half_width

    def try_another_line(self, distance: float, lateral: float) -> None:
        """For a while, or it would get stuck in the same place again."""
        self._detour_lateral = lateral + (_DETOUR_WIDTH if lateral < 0.0 else -_DETOUR_WIDTH)
        self._detour_until = distance + _DETOUR_LENGTH

    def visit_state(self, visitor: StateVisitor) -> None:
        self.controls.visit_state(visitor)
        self._stuck_decisions = visitor.whole("stuck_for", self._stuck_decisions)
        self._backing_decisions = visitor.whole("backing_for", self._backing_decisions)
        self._detour_lateral = visitor.real("detour", self._detour_lateral)
        self._detour_until = visitor.real("detour_until", self._detour_until)

    def _with_flair(self, usual: float, best: float) -> float:
        return usual + (best - usual) * self._flair

    def _choose_way(
        self, distance: float, way: int, along: float, lateral: float
    ) -> tuple[float, float]:
        """Follow a wanted branch from before its fork, unless it has been missed.

        Returns the car's along and lateral on the way that was chosen.
        """
        if len(self._road_maps) == 1:
            return along, lateral
        for fork in self._forks:
            if (
                way == 0
                and -0.8 * APPROACH < fork.past_fork(distance) < fork.shared_length + 0.2 * APPROACH
            ):
                own, aside = fork.track.follow(self._car.x, self._car.y, fork.along_at(distance))
                if own < 0.0 or abs(aside) < 2.0 * fork.track.half_width:
                    way, along, lateral = fork.number, own, aside
        self._track = self._road_maps[way].track
        self._avoider = self._avoiders[way]
        self._best_line = self._best_lines[way]
        self._along_to_distance = distance - along
        return along, lateral

    def _plan(self, along: float, lateral: float) -> tuple[float, float, float]:
        """How far ahead to aim, at what lateral, and at what speed."""
        car = self._car
        ahead = (
            _LEAST_AIM_DISTANCE + self._with_flair(_AIM_SECONDS, _FLAIR_AIM_SECONDS) * car.speed()
        )
        line = self._line_past_car_ahead(along, lateral, self._own_line(along + ahead))
        line = self._line_by_sighting(along, lateral, line)
        own_pace = self._pace * self.pace_scale * self.extra_speed
        avoider = self._avoider
        if avoider is None:
            return ahead, line, self._safe_speed(along, own_pace, 1.0)
        avoider.choose_gap(along, lateral, car.speed(), line)
        # Even a slow bot takes a run-up flat out, or it would fall short.
        grip = avoider.grip + (1.0 - avoider.grip) * car.wading
        pace = car.top_speed * self.extra_speed if avoider.run_up else own_pace * (0.7 + 0.3 * grip)
        target = self._safe_speed(along, pace, max(grip, _LEAST_GRIP))
        if avoider.gap_distance < ahead:
            # A straight line to a far aim would cut through what it is steering round.
            ahead = max(avoider.gap_distance, _LEAST_AIM_DISTANCE)
            if not avoider.run_up:
                swerve_seconds = sqrt(2.0 * abs(avoider.lateral - lateral) / car.grip)
                target = min(target, max(ahead / max(swerve_seconds, 0.01), _TURNING_SPEED))
        return ahead, avoider.lateral, target

    def _aim(self, along: float, lateral: float) -> tuple[float, float]:
        """A point's angle off the nose, and how far away it is."""
        car = self._car
        x, y = self._track.point_at(along, lateral)
        x -= car.x
        y -= car.y
        bearing = atan2(y * car.nose_x - x * car.nose_y, x * car.nose_x + y * car.nose_y)
        return bearing, max(norm(x, y), 1.0)

    def _own_line(self, along: float) -> float:
        half_width = self._half_width(along)
        room = max(half_width - 2.0 * self._car.radius, 0.0)
        if along + self._along_to_distance < self._detour_until:
            return clamp(self._detour_lateral, -room, room)
        if self._best_line is not None:
            return self._best_line.lateral_at(along)
        wave = sin(self._wander_phase + along * (TAU / _WANDER_WAVELENGTH))
        return clamp(
            self._preferred_side * half_width + self._wander * half_width * wave, -room, room
        )

    def _half_width(self, along: float) -> float:
        return self._track.sample(self._track.index_at(along)).half_width

    def _line_past_car_ahead(self, along: float, lateral: float, line: float) -> float:
        other = self.car_ahead
        if other is None:
            return line
        return self._line_past(other.x, other.y, other.radius, along, lateral, line)

    def _line_by_sighting(self, along: float, lateral: float, line: float) -> float:
        seen = self.sighting
        if seen.radius == 0.0:
            return line
        if seen.avoid:
            return self._line_past(seen.x, seen.y, seen.radius, along, lateral, line)
        aside = self._track.follow(seen.x, seen.y, along)[1]
        return clamp(line, aside - seen.radius, aside + seen.radius)

    def _line_past(
        self, x: float, y: float, radius: float, along: float, lateral: float, line: float
    ) -> float:
        """Its line, moved aside of that circle: to its own side of it, if there is road there."""
        there, aside = self._track.follow(x, y, along)
        clearance = self._car.radius + radius + _PASSING_ROOM
        side = 1.0 if lateral > aside else -1.0
        if side * (line - aside) >= clearance:
            return line
        room = self._half_width(there) - 0.5 * self._car.radius
        if side * aside + clearance > room:
            side = -side
            if radius > _WIDEST_CAR and side * aside + clearance > room:
                return line  # it spans the road
        return aside + side * clearance

    def _following_speed(self) -> float:
        """No faster than lets it tuck in behind a car that it would otherwise hit."""
        car = self._car
        other = self.car_ahead
        if other is None:
            return LARGEST
        x = other.x - car.x
        y = other.y - car.y
        reach = car.radius + other.radius
        if abs(y * car.nose_x - x * car.nose_y) > reach:
            return LARGEST
        gap = max(x * car.nose_x + y * car.nose_y - reach - _PASSING_ROOM, 0.0)
        theirs = max(other.vx * car.nose_x + other.vy * car.nose_y, 0.0)
        return max(theirs + sqrt(0.7 * car.brake * gap), 0.5 * _TURNING_SPEED)

    def _steer(self, bearing: float, reach: float) -> float:
        """The steering that would carry the car through the aim point on one arc."""
        if abs(bearing) > _SHARP_TURN_RADIANS:
            return bearing * 2.0
        car = self._car
        return 2.4 * bearing * max(car.speed(), car.steer_speed) / (reach * car.steer_rate)

    def _safe_speed(self, along: float, pace: float, grip: float) -> float:
        """The speed from which it can still slow for every bend within braking distance."""
        car = self._car
        track = self._track
        best = self._best_line
        grip_share = self._grip_share * grip * self.pace_scale * self.extra_grip
        slowing = self._with_flair(_BRAKING_SHARE, _FLAIR_BRAKING) * car.brake
        safe_squared = pace * pace
        first = track.index_at(along) + 1
        count = min(floor(safe_squared / (2.0 * slowing * track.spacing)) + 1, len(track.samples))
        for offset in range(0, min(count, _MOST_SAMPLES_AHEAD), _BEND_STRIDE):
            slot = track.slot(first + offset)
            bend = best.curvatures[slot] if best is not None else track.samples[slot].curvature
            corner = corner_speed_squared(car, track, slot, bend, grip_share)
            safe_squared = min(safe_squared, corner + 2.0 * slowing * float(offset) * track.spacing)
        return sqrt(safe_squared)

    def _set_controls(self, target: float, steer: float, handbrake: bool, on_wax: bool) -> None:
        car = self._car
        spare = target - car.forward()
        push = car.engine * self.extra_speed * self.extra_speed
        cruise = (car.roll + car.air_drag * target * target) / push
        throttle = min(cruise + spare / 30.0, 1.0)
        if on_wax and car.forward() > _TURNING_SPEED:  # power would take away its grip
            spare_slide = _LIFTED_SLIDE - abs(car.sideways())
            throttle = min(throttle, spare_slide / (_LIFTED_SLIDE - _FULL_THROTTLE_SLIDE))
        self.controls.set(throttle, (-spare - 25.0) / 50.0, steer, handbrake)

    def _notice_being_stuck(self, distance: float, lateral: float) -> None:
        self._stuck_decisions = self._stuck_decisions + 1 if self._car.speed() < _STUCK_SPEED else 0
        if self._stuck_decisions >= _STUCK_DECISIONS:
            self._stuck_decisions = 0
            self._backing_decisions = _BACKING_DECISIONS
            self.try_another_line(distance, lateral)
