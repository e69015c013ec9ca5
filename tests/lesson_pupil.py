"""A simulated pupil, who does as the lesson says with on-or-off controls, as on a keyboard."""

from math import atan2, hypot, remainder, tau

from racing_core import Race
from turbo_server.tables.lesson_table import lesson_setup

_CORNERING_SPEED = 300.0
_AIM_AHEAD_UNITS = 210.0


class Pupil:
    """Chooses which controls to hold, from where the car is and which step is on."""

    def __init__(self, track=None):
        self._track = track or Race(lesson_setup()).track

    def actions(self, step, x, y, heading, speed, holds_item):
        track = self._track
        along = track.locate(x, y)[0]
        aim_x, aim_y = track.point_at(along + _AIM_AHEAD_UNITS, 0.0)
        error = remainder(atan2(aim_y - y, aim_x - x) - heading, tau)
        stops = step == "brake" and speed > 40 and along > 2900
        wanted = {
            "throttle": not stops and (speed < _CORNERING_SPEED or step in ("jump", "go")),
            "brake": stops,
            "left": error < -0.12,
            "right": error > 0.12,
            "handbrake": step == "slide" and along > 3950,
            "item": holds_item,
        }
        return {action for action, is_on in wanted.items() if is_on}

    def actions_for(self, step, racer):
        """For a car of a `Race`."""
        car = racer.car
        speed = hypot(car.vx, car.vy)
        return self.actions(step, car.x, car.y, car.heading, speed, bool(racer.effects.item))
