"""What a learning driver measures from its car: its motion, rays, and the road ahead."""

from math import floor
from typing import Final

from racing_core.course.shapes import Shape, ray_through_band, ray_to_unit_circle
from racing_core.maths import clamp, cos, norm, sin
from racing_core.track.samples import Sample
from racing_core.track.track import Track

FULL_SPEED: Final = 1000.0
"""The speed that reads as 1."""

_CELL_SIZE: Final = 128.0
_MOST_CACHED_CELLS: Final = 20_000


class _Ray:
    """One ray: its angle from the nose, and its direction and hits as it was last cast."""

    def __init__(self, angle: float) -> None:
        self.ahead = cos(angle)
        self.aside = sin(angle)
        self.dx = 0.0
        self.dy = 0.0
        self.to_solid = 0.0
        self.to_drop = 0.0


class _Target:
    """A shape that stops rays, with a circle round it that rules most of them out cheaply."""

    def __init__(self, shape: Shape, is_drop: bool) -> None:
        self.shape = shape
        self.is_drop = is_drop
        self.radius = norm(shape.reach_x, shape.reach_y)


class _CrossLine:
    """The line across the road at one sample, from its left edge to its right."""

    def __init__(self, sample: Sample) -> None:
        self.left_x = sample.x + sample.dy * sample.half_width
        self.left_y = sample.y - sample.dx * sample.half_width
        self.right_x = sample.x - sample.dy * sample.half_width
        self.right_y = sample.y + sample.dx * sample.half_width


class Sensors:
    """Measures one road and what stands round it. A reading depends on its arguments alone."""

    def __init__(
        self,
        track: Track,
        solids: list[Shape],
        pits: list[Shape],
        table: tuple[float, float, float, float] | None,
        ray_angles: list[float],
        ray_length: float,
    ) -> None:
        """`table` is its left, top, right and bottom, past which is a drop."""
        self._track = track
        self._cross_lines = [_CrossLine(sample) for sample in track.samples]
        self._targets = [_Target(shape, False) for shape in solids]
        self._targets += [_Target(shape, True) for shape in pits]
        self._targets_by_cell: dict[tuple[int, int], list[_Target]] = {}
        self._table = table
        self._rays = [_Ray(angle) for angle in ray_angles]
        self._ray_length = ray_length

    def motion(
        self, heading: float, vx: float, vy: float, along: float, lateral: float
    ) -> list[float]:
        """Its speed ahead and to the right, the road's direction likewise, and where it is across.

        Each is from -1 to 1. The road's edges are at -0.5 and 0.5.
        """
        nose_x, nose_y = cos(heading), sin(heading)
        road = self._track.sample(self._track.index_at(along))
        return [
            clamp((vx * nose_x + vy * nose_y) / FULL_SPEED, -1.0, 1.0),
            clamp((vy * nose_x - vx * nose_y) / FULL_SPEED, -1.0, 1.0),
            clamp(road.dx * nose_x + road.dy * nose_y, -1.0, 1.0),
            clamp(road.dy * nose_x - road.dx * nose_y, -1.0, 1.0),
            clamp(0.5 * lateral / road.half_width, -1.0, 1.0),
        ]

    def rays(
        self,
        x: float,
        y: float,
        heading: float,
        along: float,
        discs: list[tuple[float, float, float]],
    ) -> list[float]:
        """Each ray's distance to the road's edge, then each one's to a solid, then to a drop.

        They are shares of the ray's length. `discs` are more solids, as x, y and radius.
        """
        nose_x, nose_y, length = cos(heading), sin(heading), self._ray_length
        for ray in self._rays:
            ray.dx = nose_x * ray.ahead - nose_y * ray.aside
            ray.dy = nose_y * ray.ahead + nose_x * ray.aside
            ray.to_solid = length
            ray.to_drop = self._to_table_edge(x, y, ray)
        for target in self._targets_near(x, y):
            self._cast_at_target(x, y, target)
        for disc_x, disc_y, radius in discs:
            self._cast_at_disc(x - disc_x, y - disc_y, radius)
        slot = self._track.slot(self._track.index_at(along))
        on_road = self._is_on_road(x, y, slot)
        shares = [self._to_edge(x, y, ray, slot) / length if on_road else 0.0 for ray in self._rays]
        for ray in self._rays:
            shares.append(ray.to_solid / length)
        for ray in self._rays:
            shares.append(ray.to_drop / length)
        return shares

    def road_ahead(
        self, x: float, y: float, heading: float, along: float, distances: list[float]
    ) -> list[float]:
        """Where the road's middle is at each distance further on: ahead of the car, then right.

        Each is a share of that distance, from -1 to 1.
        """
        nose_x, nose_y = cos(heading), sin(heading)
        shares: list[float] = []
        for distance in distances:
            road_x, road_y = self._track.point_at(along + distance, 0.0)
            to_x, to_y = (road_x - x) / distance, (road_y - y) / distance
            shares.append(clamp(to_x * nose_x + to_y * nose_y, -1.0, 1.0))
            shares.append(clamp(to_y * nose_x - to_x * nose_y, -1.0, 1.0))
        return shares

    def _targets_near(self, x: float, y: float) -> list[_Target]:
        """Those that a ray from anywhere in this point's cell could reach."""
        column, row = floor(x / _CELL_SIZE), floor(y / _CELL_SIZE)
        near = self._targets_by_cell.get((column, row))
        if near is None:
            middle_x, middle_y = (float(column) + 0.5) * _CELL_SIZE, (float(row) + 0.5) * _CELL_SIZE
            reach = self._ray_length + _CELL_SIZE
            near = [each for each in self._targets if each.shape.within(middle_x, middle_y, reach)]
            if len(self._targets_by_cell) == _MOST_CACHED_CELLS:
                self._targets_by_cell.clear()
            self._targets_by_cell[column, row] = near
        return near

    def _cast_at_target(self, x: float, y: float, target: _Target) -> None:
        shape, radius = target.shape, target.radius
        to_x, to_y = shape.x - x, shape.y - y
        for ray in self._rays:
            if abs(_side(ray, to_x, to_y)) > radius:
                continue
            distance = shape.ray_distance(x, y, ray.dx, ray.dy)
            if target.is_drop:
                ray.to_drop = min(ray.to_drop, distance)
            else:
                ray.to_solid = min(ray.to_solid, distance)

    def _cast_at_disc(self, x: float, y: float, radius: float) -> None:
        """From a point measured from the disc's middle."""
        if norm(x, y) - radius < self._ray_length:
            for ray in self._rays:
                radii = ray_to_unit_circle(x / radius, y / radius, ray.dx, ray.dy)
                if radii < ray.to_solid / radius:
                    ray.to_solid = radii * radius

    def _to_table_edge(self, x: float, y: float, ray: _Ray) -> float:
        if self._table is None:
            return self._ray_length
        left, top, right, bottom = self._table
        if not (left <= x <= right and top <= y <= bottom):
            return 0.0
        across = ray_through_band(x, ray.dx, left, right)[1]
        down = ray_through_band(y, ray.dy, top, bottom)[1]
        return min(min(across, down), self._ray_length)

    def _is_on_road(self, x: float, y: float, slot: int) -> bool:
        sample = self._track.samples[slot]
        return abs(sample.aside(x, y)) < sample.half_width

    def _to_edge(self, x: float, y: float, ray: _Ray, slot: int) -> float:
        """Walks the ray from one four-sided piece of road to the next, until it leaves by a side.

        So it follows the car's own stretch, and is not misled where the road crosses itself.
        """
        lines, count, closed = self._cross_lines, len(self._cross_lines), self._track.closed
        for _ in range(count):
            if not closed and not 0 <= slot < count - 1:
                end = lines[max(slot, 0)]
                return self._to_line(
                    ray, end.left_x - x, end.left_y - y, end.right_x - x, end.right_y - y
                )
            back, front = lines[slot % len(lines)], lines[(slot + 1) % len(lines)]
            # Whether each corner is to the ray's right. Going clockwise, the side that the ray
            # leaves by starts at a corner that is not, and ends at one that is.
            back_left = _side(ray, back.left_x - x, back.left_y - y) > 0.0
            front_left = _side(ray, front.left_x - x, front.left_y - y) > 0.0
            front_right = _side(ray, front.right_x - x, front.right_y - y) > 0.0
            back_right = _side(ray, back.right_x - x, back.right_y - y) > 0.0
            if front_right and not front_left:
                slot += 1
            elif back_left and not back_right:
                slot -= 1
            elif front_left and not back_left:
                return self._to_line(
                    ray, back.left_x - x, back.left_y - y, front.left_x - x, front.left_y - y
                )
            elif back_right and not front_right:
                return self._to_line(
                    ray, front.right_x - x, front.right_y - y, back.right_x - x, back.right_y - y
                )
            else:
                return 0.0
            to_left = (back.left_x - x) * ray.dx + (back.left_y - y) * ray.dy
            to_right = (back.right_x - x) * ray.dx + (back.right_y - y) * ray.dy
            if min(to_left, to_right) > self._ray_length + self._track.spacing:
                break
        return self._ray_length

    def _to_line(self, ray: _Ray, x0: float, y0: float, x1: float, y1: float) -> float:
        """To the line through two points, which are measured from the ray's start."""
        across = _side(ray, x1 - x0, y1 - y0)
        if across == 0.0:
            return 0.0
        return clamp((x0 * y1 - y0 * x1) / across, 0.0, self._ray_length)


def _side(ray: _Ray, x: float, y: float) -> float:
    """How far to the right of the ray a point is, measured from the ray's start."""
    return y * ray.dx - x * ray.dy
