"""What a policy sees and does. The environment and a policy's bot share this, so they agree."""

from collections.abc import Sequence
from math import radians
from typing import Any, Literal, Protocol

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import ArrayLike, NDArray

from racing_core import Track
from racing_core.ai.sensors import Sensors
from racing_core.course.shapes import Shape
from racing_core.course.spatial_grid import barrier_obstacles
from racing_core.race.bodies.item_boxes import BOX_RADIUS
from racing_core.setup import Area
from turbo_protocol.api import Part, TableDrawing

Observation = NDArray[np.float32]
Disc = tuple[float, float, float]
"""The x, y and radius of another car or of a body."""

# Trained policies depend on these, so a change to them needs a new version of the environment.
_MOTION_SIZE = 5
_ROAD_DISTANCES = [80.0, 160.0, 260.0, 400.0, 600.0, 850.0]
_RAY_ANGLES = [radians(degrees) for degrees in (-90, -50, -25, -10, 0, 10, 25, 50, 90)]
_RAY_LENGTH = 500.0


class Motion(Protocol):
    """A car of a race, or of a snapshot."""

    x: float
    y: float
    heading: float
    vx: float
    vy: float


def observation_space() -> Space[Any]:
    signed = _MOTION_SIZE + 2 * len(_ROAD_DISTANCES)
    low = np.array([-1] * signed + [0] * 3 * len(_RAY_ANGLES), np.float32)
    return Box(low, np.ones_like(low))


def action_space() -> Space[Any]:
    return Box(-1.0, 1.0, (2,), np.float32)


def controls_of(action: ArrayLike) -> tuple[float, float, float]:
    """Throttle, brake and steer."""
    numbers = np.asarray(action)
    if numbers.shape != (2,):
        raise ValueError(f"the action's shape is {numbers.shape}; it must be (2,): steer and pedal")
    steer, pedal = numbers.tolist()
    return (0.0, -pedal, steer) if pedal < 0 else (pedal, 0.0, steer)


def stops_rays(kind: str, radius: float) -> bool:
    """Of a body that cars can touch. An item box is the only one that is in nobody's way."""
    return kind != "box" or radius != BOX_RADIUS


class Observer:
    """Makes observations on one route, from no more than a client is told about it."""

    def __init__(self, track: Track, course: TableDrawing, fixed_obstacles: Sequence[Part]) -> None:
        self._arguments = track, course, fixed_obstacles
        solids = [_shape_of(part) for part in fixed_obstacles]
        solids += [Shape(piece) for line in course.barriers for piece in barrier_obstacles(line)]
        pits = [_shape_of(part) for part in course.pits]
        self._sensors = Sensors(track, solids, pits, course.edge, _RAY_ANGLES, _RAY_LENGTH)

    def observe(self, car: Motion, along: float, lateral: float, discs: list[Disc]) -> Observation:
        sensors, x, y, heading = self._sensors, car.x, car.y, car.heading
        readings = sensors.motion(heading, car.vx, car.vy, along, lateral)
        readings += sensors.road_ahead(x, y, heading, along, _ROAD_DISTANCES)
        readings += sensors.rays(x, y, heading, along, discs)
        return np.fromiter(readings, np.float32, len(readings))

    def __reduce__(self) -> tuple[object, ...]:
        """Compiled sensors cannot be pickled, so they are made again."""
        return Observer, self._arguments

    def __deepcopy__(self, memo: object) -> "Observer":
        """It holds nothing of any one race, so copies of an environment share it."""
        return self


def _shape_of(part: Part) -> Shape:
    shape: Literal["rect", "ellipse"] = "rect" if part.shape == "rect" else "ellipse"
    return Shape(Area(shape=shape, x=part.x, y=part.y, w=part.w, h=part.h, angle=part.angle))
