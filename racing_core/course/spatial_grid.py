"""A course sorted into square cells, so that a car looks only at the parts beside it."""

from math import floor
from typing import Final

from racing_core.car import Car
from racing_core.course.shapes import ObstacleShape, PatchShape, RampShape, Shape
from racing_core.disc import Disc
from racing_core.maths import LARGEST, atan2, norm, to_ticks
from racing_core.picklable import Picklable
from racing_core.setup import Course, Obstacle
from racing_core.track.roads import BARRIER_THICKNESS, Roads

_BARRIER_BOUNCE: Final = 0.2
_SMALLEST_CELL: Final = 128.0
_MOST_CELLS_ACROSS: Final = 48.0
_WIDEST_MARGIN: Final = 90.0  # more than any car's or loose thing's radius, with room to spare


class Cell(Picklable):
    """The parts that a car in one square of the layout could touch."""

    def __init__(self) -> None:
        self.patches: list[PatchShape] = []
        self.obstacles: list[ObstacleShape] = []
        self.ramps: list[RampShape] = []
        self.holes: list[Shape] = []

    def part_count(self) -> int:
        return len(self.patches) + len(self.obstacles) + len(self.ramps) + len(self.holes)


class Layout(Picklable):
    """Answers what is at a point of the table, and stops cars at obstacles."""

    def __init__(self, course: Course, roads: Roads) -> None:
        patches = [PatchShape(patch, number) for number, patch in enumerate(course.patches)]
        obstacles = [ObstacleShape(obstacle) for obstacle in course.obstacles]
        obstacles += [
            ObstacleShape(piece) for line in roads.barriers for piece in barrier_obstacles(line)
        ]
        ramps = [RampShape(ramp, roads) for ramp in course.ramps]
        holes = [Shape(hole) for hole in course.pits]
        left, top, right, bottom = _extent([*patches, *obstacles, *ramps, *holes])
        size = max(_SMALLEST_CELL, max(right - left, bottom - top) / _MOST_CELLS_ACROSS)
        columns = floor((right - left) / size) + 1
        rows = floor((bottom - top) / size) + 1
        x0, y0, x1, y1 = course.table or (-LARGEST, -LARGEST, LARGEST, LARGEST)
        self.ramps = ramps
        self.fall_ticks = max(to_ticks(course.fall), 1)
        self._x0: float = x0
        self._y0: float = y0
        self._x1: float = x1
        self._y1: float = y1
        self._left = left
        self._top = top
        self._size = size
        self._columns = columns
        self._rows = rows
        self._cells = [Cell() for _ in range(columns * rows)]
        self._empty_cell = Cell()
        for patch in patches:
            for cell in self._cells_near(patch):
                cell.patches.insert(0, patch)  # the last to be listed lies on top
        for obstacle in obstacles:
            for cell in self._cells_near(obstacle):
                cell.obstacles.append(obstacle)
        for ramp in ramps:
            for cell in self._cells_near(ramp):
                cell.ramps.append(ramp)
        for hole in holes:
            for cell in self._cells_near(hole):
                cell.holes.append(hole)
        self._cells = [self._share_empty_lists(cell) for cell in self._cells]
        shapes = len(patches) + len(obstacles) + len(ramps) + len(holes)
        mentions = 0
        for cell in self._cells:
            mentions += cell.part_count()
        # For caches. A shape takes about as much memory as twenty mentions of it in cells.
        self.size: int = shapes + mentions // 20

    def cell(self, x: float, y: float) -> Cell:
        column = (x - self._left) / self._size
        row = (y - self._top) / self._size
        if 0.0 <= column < float(self._columns) and 0.0 <= row < float(self._rows):
            return self._cells[int(row) * self._columns + int(column)]
        return self._empty_cell

    def most_crowded(self) -> tuple[int, float, float]:
        """The most parts that a car can have to look at in one place, and where that is."""
        counts = [cell.part_count() for cell in self._cells]
        row = floor((float(counts.index(max(counts))) + 0.5) / float(self._columns))
        column = counts.index(max(counts)) - row * self._columns
        x = self._left + (float(column) + 0.5) * self._size
        return max(counts), x, self._top + (float(row) + 0.5) * self._size

    def off_table(self, x: float, y: float) -> bool:
        return not (self._x0 <= x <= self._x1 and self._y0 <= y <= self._y1)

    def patch_at(self, x: float, y: float) -> PatchShape | None:
        for patch in self.cell(x, y).patches:
            if patch.contains(x, y):
                return patch
        return None

    def obstacle_at(self, x: float, y: float, margin: float) -> ObstacleShape | None:
        for obstacle in self.cell(x, y).obstacles:
            if obstacle.within(x, y, margin):
                return obstacle
        return None

    def drop_at(self, x: float, y: float, margin: float) -> bool:
        """Whether a hole or the table's edge is within `margin`."""
        if min(x - self._x0, self._x1 - x) < margin or min(y - self._y0, self._y1 - y) < margin:
            return True
        for hole in self.cell(x, y).holes:  # noqa: SIM110 (a plain loop, so that it stays native)
            if hole.within(x, y, margin):
                return True
        return False

    def ramp_launching(self, car: Car) -> RampShape | None:
        for ramp in self.cell(car.x, car.y).ramps:
            if ramp.launches(car):
                return ramp
        return None

    def collide(self, disc: Disc, from_x: float, from_y: float) -> float:
        """Stop a disc that has come from there at the first obstacle. Returns the hardest hit.

        The move is checked in pieces shorter than the disc, so nothing is too thin to stop it.
        """
        moved_x = disc.x - from_x
        moved_y = disc.y - from_y
        pieces = floor(norm(moved_x, moved_y) / (0.5 * disc.radius)) + 1
        for piece in range(1, pieces + 1):
            share = float(piece) / float(pieces)
            x = from_x + moved_x * share
            y = from_y + moved_y * share
            if self.obstacle_at(x, y, disc.radius) is not None:
                disc.x = x
                disc.y = y
                return self._repel(disc)
        return 0.0

    def _repel(self, disc: Disc) -> float:
        hardest = 0.0
        for obstacle in self.cell(disc.x, disc.y).obstacles:
            if obstacle.within(disc.x, disc.y, disc.radius):
                hardest = max(hardest, obstacle.repel(disc))
        return hardest

    def _share_empty_lists(self, cell: Cell) -> Cell:
        """Most lists are empty, and one that they all share is always in the CPU's cache."""
        empty = self._empty_cell
        if not (cell.patches or cell.obstacles or cell.ramps or cell.holes):
            return empty
        cell.patches = cell.patches or empty.patches
        cell.obstacles = cell.obstacles or empty.obstacles
        cell.ramps = cell.ramps or empty.ramps
        cell.holes = cell.holes or empty.holes
        return cell

    def _cells_near(self, shape: Shape) -> list[Cell]:
        reach_x = shape.reach_x + _WIDEST_MARGIN
        reach_y = shape.reach_y + _WIDEST_MARGIN
        columns = self._span(shape.x - self._left, reach_x, self._columns)
        rows = self._span(shape.y - self._top, reach_y, self._rows)
        return [self._cells[row * self._columns + column] for row in rows for column in columns]

    def _span(self, middle: float, reach: float, count: int) -> list[int]:
        first = max(floor((middle - reach) / self._size), 0)
        return list(range(first, min(floor((middle + reach) / self._size) + 1, count)))


def barrier_obstacles(line: list[tuple[float, float]]) -> list[Obstacle]:
    """A barrier is obstacles end to end, so whatever stops a car or guides a driver works on it."""
    pieces: list[Obstacle] = []
    for index in range(len(line) - 1):
        x, y = line[index]
        run = line[index + 1][0] - x
        rise = line[index + 1][1] - y
        pieces.append(
            Obstacle(
                shape="rect",
                x=x + 0.5 * run,
                y=y + 0.5 * rise,
                w=max(norm(run, rise), 1.0),
                h=BARRIER_THICKNESS,
                angle=atan2(rise, run),
                bounce=_BARRIER_BOUNCE,
            )
        )
    return pieces


def _extent(shapes: list[Shape]) -> tuple[float, float, float, float]:
    if not shapes:
        return 0.0, 0.0, 0.0, 0.0
    return (
        min([shape.x - shape.reach_x for shape in shapes]) - _WIDEST_MARGIN,
        min([shape.y - shape.reach_y for shape in shapes]) - _WIDEST_MARGIN,
        max([shape.x + shape.reach_x for shape in shapes]) + _WIDEST_MARGIN,
        max([shape.y + shape.reach_y for shape in shapes]) + _WIDEST_MARGIN,
    )
