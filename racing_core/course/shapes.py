"""The parts of a course as geometry, and what each does to a car that meets it."""

from math import sqrt
from typing import Final

from racing_core.car import Car
from racing_core.disc import Disc
from racing_core.maths import LARGEST, clamp, cos, norm, sin
from racing_core.picklable import Picklable
from racing_core.setup import Area, Obstacle, Patch, Ramp
from racing_core.track.roads import Roads

_ELLIPSE_ITERATIONS: Final = 8
_DISTANCE_SLACK: Final = 1.0  # far more than the error of those iterations
_RAMP_COSINE: Final = 0.42  # about 65 degrees


class Shape(Picklable):
    """A rectangle or an ellipse: how far a point is from it, and which way is out."""

    def __init__(self, area: Area) -> None:
        half_w, half_h = area.half_sizes
        self.x: float = area.x
        self.y: float = area.y
        self._half_w: float = half_w
        self._half_h: float = half_h
        self._cos = cos(area.angle)
        self._sin = sin(area.angle)
        self._rectangular: bool = area.shape == "rect"
        self.reach_x: float = abs(self._cos) * half_w + abs(self._sin) * half_h
        self.reach_y: float = abs(self._sin) * half_w + abs(self._cos) * half_h

    def contains(self, x: float, y: float) -> bool:
        u, v = self._local(x, y)
        u /= self._half_w
        v /= self._half_h
        return (abs(u) <= 1.0 and abs(v) <= 1.0) if self._rectangular else u * u + v * v <= 1.0

    def within(self, x: float, y: float, margin: float) -> bool:
        if abs(x - self.x) > self.reach_x + margin or abs(y - self.y) > self.reach_y + margin:
            return False
        if self._half_w != self._half_h and not self._rectangular:
            # The distance to an ellipse is slow to find, and is only needed near its outline.
            u, v = self._local(x, y)
            reach = margin + _DISTANCE_SLACK
            if abs(u) > self._half_w + reach or abs(v) > self._half_h + reach:
                return False
            u /= self._half_w
            v /= self._half_h
            scale = 1.0 + reach / min(self._half_w, self._half_h)
            if u * u + v * v > scale * scale:
                return False
            if u * u + v * v < 0.99:
                return True
        return self.distance_and_normal(x, y)[0] < margin

    def distance_and_normal(self, x: float, y: float) -> tuple[float, float, float]:
        """The distance to the outline, negative inside, and the unit direction away from it."""
        u, v = self._local(x, y)
        if self._rectangular:
            gap, out_u, out_v = self._from_rectangle(abs(u), abs(v))
        else:
            gap, out_u, out_v = self._from_ellipse(abs(u), abs(v))
        out_u = -out_u if u < 0.0 else out_u
        out_v = -out_v if v < 0.0 else out_v
        return gap, out_u * self._cos - out_v * self._sin, out_u * self._sin + out_v * self._cos

    def ray_distance(self, x: float, y: float, dx: float, dy: float) -> float:
        """How far a ray with that unit direction goes to meet it: 0 from inside, or LARGEST."""
        # Scaled so that the shape is the unit square or circle.
        u, v = self._local(x, y)
        u /= self._half_w
        v /= self._half_h
        du = (dx * self._cos + dy * self._sin) / self._half_w
        dv = (dy * self._cos - dx * self._sin) / self._half_h
        if not self._rectangular:
            return ray_to_unit_circle(u, v, du, dv)
        enter_u, leave_u = ray_through_band(u, du, -1.0, 1.0)
        enter_v, leave_v = ray_through_band(v, dv, -1.0, 1.0)
        enter = max(max(enter_u, enter_v), 0.0)
        return enter if enter <= min(leave_u, leave_v) else LARGEST

    def _local(self, x: float, y: float) -> tuple[float, float]:
        x -= self.x
        y -= self.y
        return x * self._cos + y * self._sin, y * self._cos - x * self._sin

    def _from_rectangle(self, u: float, v: float) -> tuple[float, float, float]:
        u -= self._half_w
        v -= self._half_h
        if u > 0.0 and v > 0.0:
            gap = norm(u, v)
            return gap, u / gap, v / gap
        return (u, 1.0, 0.0) if u > v else (v, 0.0, 1.0)

    def _from_ellipse(self, u: float, v: float) -> tuple[float, float, float]:
        a = self._half_w
        b = self._half_h
        if a == b:
            away = norm(u, v)
            return (away - a, u / away, v / away) if away > 0.0 else (-a, 1.0, 0.0)
        # Each iteration replaces the ellipse by its circle of curvature at the current guess,
        # and takes the nearest point on that circle as the next guess.
        c = s = 0.7071067811865476
        for _ in range(_ELLIPSE_ITERATIONS):
            centre_u = (a * a - b * b) * c * c * c / a
            centre_v = (b * b - a * a) * s * s * s / b
            scale = norm(a * c - centre_u, b * s - centre_v) / max(
                norm(u - centre_u, v - centre_v), 1e-9
            )
            c = clamp((centre_u + (u - centre_u) * scale) / a, 1e-9, 1.0)
            s = clamp((centre_v + (v - centre_v) * scale) / b, 1e-9, 1.0)
            size = norm(c, s)
            c /= size
            s /= size
        size = norm(c * b, s * a)
        out_u = c * b / size
        out_v = s * a / size
        return (u - a * c) * out_u + (v - b * s) * out_v, out_u, out_v


class PatchShape(Shape):
    """A patch, which changes the grip, engine and drag of a car on it."""

    def __init__(self, patch: Patch, number: int) -> None:
        super().__init__(patch)
        self.number = number
        self.grip: float = patch.grip
        self.engine: float = patch.engine
        self.drag: float = patch.drag


class ObstacleShape(Shape):
    """An obstacle, which cars bounce off."""

    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self._bounce: float = obstacle.bounce

    def repel(self, disc: Disc) -> float:
        """Push the disc out by the shortest way. Returns how fast it was going in."""
        gap, out_x, out_y = self.distance_and_normal(disc.x, disc.y)
        disc.x += out_x * (disc.radius - gap)
        disc.y += out_y * (disc.radius - gap)
        into = max(-disc.vx * out_x - disc.vy * out_y, 0.0)
        disc.vx += out_x * into * (1.0 + self._bounce)
        disc.vy += out_y * into * (1.0 + self._bounce)
        return into


class RampShape(Shape):
    """A ramp, which launches a car that crosses it fast enough in the right direction."""

    def __init__(self, ramp: Ramp, roads: Roads) -> None:
        super().__init__(ramp)
        heading = ramp.heading
        if heading is None:
            way, along, _ = roads.nearest(ramp.x, ramp.y)
            heading = way.track.heading(along)
        self.lift: float = ramp.lift
        self._min_speed: float = ramp.min_speed
        self._launch_x = cos(heading)
        self._launch_y = sin(heading)

    def faces(self, x: float, y: float, size: float) -> bool:
        """Whether a direction of length `size` is near enough the ramp's own."""
        return x * self._launch_x + y * self._launch_y >= _RAMP_COSINE * size

    def launches(self, car: Car) -> bool:
        if not self.contains(car.x, car.y):
            return False
        speed = car.speed()
        return speed > self._min_speed and self.faces(car.vx, car.vy, speed)


def ray_to_unit_circle(x: float, y: float, dx: float, dy: float) -> float:
    """In lengths of (dx, dy): 0 from inside, and LARGEST for a miss."""
    outside = x * x + y * y - 1.0
    if outside <= 0.0:
        return 0.0
    closing = -(x * dx + y * dy)
    discriminant = closing * closing - (dx * dx + dy * dy) * outside
    if closing <= 0.0 or discriminant < 0.0:
        return LARGEST
    return outside / (closing + sqrt(discriminant))


def ray_through_band(start: float, rate: float, low: float, high: float) -> tuple[float, float]:
    """When a coordinate that changes at `rate` enters the band from `low` to `high`, and leaves."""
    if rate == 0.0:
        return (-LARGEST, LARGEST) if low <= start <= high else (LARGEST, -LARGEST)
    at_low = (low - start) / rate
    at_high = (high - start) / rate
    return min(at_low, at_high), max(at_low, at_high)
