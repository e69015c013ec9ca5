"""How a simulated driver gets round. It takes little time, since one process runs hundreds."""

import struct
from math import atan2, dist, remainder, tau

from turbo_protocol import layout

_MOTION = struct.Struct("<iiHhh")  # how a racer's record begins
_AIM_DASHES = 4
_LOST = 400.0
_SLOW_SPEED = 40.0
_STUCK_DRIVES = 60

Dashes = list[tuple[float, float, float]]


class Steering:
    """Follows the table's best line, and lifts where that brakes."""

    def __init__(self, dashes: Dashes) -> None:
        self._dashes = dashes
        self._points = [(x, y) for x, y, _ in dashes]
        self._at = 0
        self._slow_drives = 0

    def controls(self, record: bytes) -> tuple[int, int]:
        """An even throttle, and the steering, in the wire's steps."""
        x, y, heading, vx, vy = _MOTION.unpack_from(record)
        here = (x / layout.POSITION_STEPS, y / layout.POSITION_STEPS)
        self._catch_up(here)
        aim_x, aim_y, force = self._dashes[(self._at + _AIM_DASHES) % len(self._dashes)]
        bearing = atan2(aim_y - here[1], aim_x - here[0]) - heading / layout.HEADING_STEPS
        steer = max(-1.0, min(2.2 * remainder(bearing, tau), 1.0))
        slow = abs(vx) + abs(vy) < _SLOW_SPEED * layout.VELOCITY_STEPS
        self._slow_drives = self._slow_drives + 1 if slow else 0
        return 254 if slow else 60 if force < -0.03 else 200, round(steer * 127)

    def gives_up(self) -> bool:
        """True once in a while, for as long as the car is stuck."""
        return self._slow_drives % _STUCK_DRIVES == _STUCK_DRIVES - 1

    def _catch_up(self, here: tuple[float, float]) -> None:
        points = self._points
        gap = dist(points[self._at], here)
        while (onward := dist(points[(self._at + 1) % len(points)], here)) < gap:
            self._at, gap = (self._at + 1) % len(points), onward
        if gap > _LOST:
            self._at = min(range(len(points)), key=lambda index: dist(points[index], here))
