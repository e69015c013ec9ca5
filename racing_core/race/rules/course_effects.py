"""What the course does to the cars: patches, hits, jumps and falls."""

from typing import Final

from racing_core.course.spatial_grid import Layout
from racing_core.maths import DT, to_seconds, to_ticks
from racing_core.race.events import Event, EventKind
from racing_core.race.racer import NO_SURFACE, Racer
from racing_core.race.rules.placing import Placer

_HIT_SPEED: Final = 120.0
_FALL_DRAG: Final = 5.0


class CourseEffects:
    """Drives cars over a course. Without a course, the world drives them itself."""

    def __init__(self, layout: Layout, placer: Placer) -> None:
        self._layout = layout
        self._placer = placer

    def drive(self, racer: Racer, events: list[Event]) -> None:
        car = racer.car
        racer.previous_x = car.x
        racer.previous_y = car.y
        racer.surface = NO_SURFACE
        if racer.fall_ticks > 0:
            car.vx -= car.vx * _FALL_DRAG * DT
            car.vy -= car.vy * _FALL_DRAG * DT
            car.coast()
        elif racer.air_ticks > 0:
            self._fly(racer, events)
        elif not racer.parked():
            racer.read_ground()
            patch = self._layout.patch_at(car.x, car.y)
            if patch is not None:
                racer.surface = patch.number
                ground, spared = racer.ground, car.wading
                ground.set(
                    ground.grip * (patch.grip + (1.0 - patch.grip) * spared),
                    ground.engine * (patch.engine + (1.0 - patch.engine) * spared),
                    ground.drag + patch.drag * (1.0 - spared),
                )
            car.step(racer.controls, racer.ground)

    def collide(self, racer: Racer, events: list[Event]) -> None:
        """Whatever the car has run into or onto, now that it has moved."""
        if not racer.grounded():
            return
        car = racer.car
        impact = self._layout.collide(car, racer.previous_x, racer.previous_y)
        if impact > _HIT_SPEED:
            events.append(Event(EventKind.HIT, racer.row, impact))
        ramp = self._layout.ramp_launching(car)
        if ramp is not None:
            seconds = car.speed() * ramp.lift
            if racer.affected and car.speed() > car.top_speed:
                # A boost must not throw it past the landing that the jump was built with.
                seconds = ramp.lift * car.top_speed * car.top_speed / car.speed()
            racer.air_ticks = racer.flight_ticks = max(to_ticks(seconds), 1)
            events.append(Event(EventKind.JUMP, racer.row, car.speed()))
        elif self._layout.drop_at(car.x, car.y, 0.0):
            racer.fall_ticks = 1
            events.append(Event(EventKind.FALL, racer.row, car.speed()))

    def continue_fall(self, racer: Racer, events: list[Event]) -> None:
        """Count a tick of a fall. When it is over, stand the car past where it fell.

        If it were put back before a ramp that it had jumped short from, it would only fall again.
        """
        if racer.fall_ticks <= self._layout.fall_ticks or not self._placer.can_search():
            racer.fall_ticks += 1
            return
        fell_at = racer.progress.valid_distance
        self._placer.put_forward(racer, fell_at)
        # Hold it for as long as driving there would have taken, so that falling is no shortcut.
        driving_seconds = (racer.progress.distance - fell_at) / racer.car.top_speed
        racer.hold_ticks = max(to_ticks(driving_seconds - to_seconds(self._layout.fall_ticks)), 0)
        events.append(Event(EventKind.RESPAWN, racer.row))

    def _fly(self, racer: Racer, events: list[Event]) -> None:
        racer.car.coast()
        racer.air_ticks -= 1
        if racer.air_ticks == 0:
            events.append(Event(EventKind.LAND, racer.row, racer.car.speed()))
