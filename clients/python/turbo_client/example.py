import math

from racing_core import Drive
from turbo_client import Sight


def bot(sight: Sight) -> Drive:
    """Aim up the middle of the road, and slow for the bend ahead."""
    me, track = sight.me, sight.track
    x, y = track.point(sight.along + 70 + 0.25 * me.speed)
    bearing = math.remainder(math.atan2(y - me.y, x - me.x) - me.heading, math.tau)
    bend = abs(track.sharpest_bend(sight.along, within=100 + 0.4 * me.speed))
    safe_speed = math.sqrt(850 / max(bend, 1e-6))
    if me.speed < 60 and sight.snapshot.time % 4 > 3:  # stuck: back out now and then
        return Drive(brake=1, steer=1)
    return Drive(
        throttle=1 if me.speed < safe_speed else 0,
        brake=1 if me.speed > safe_speed + 40 else 0,
        steer=2.5 * bearing,
    )
