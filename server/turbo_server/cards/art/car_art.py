"""A toy car from above. It points along +x, and is about 42 units long."""

from dataclasses import dataclass
from itertools import pairwise
from math import atan2, cos, sin

from turbo_server.cards.art.lettering import width_of, write
from turbo_server.cards.art.pen import CREAM, DARK_NAVY, SHADOW, Pen, Point, shade

_GLASS = "#1c2b47"
_TAG_SIZE = 26
_WIDEST_NAME = 190


@dataclass(frozen=True)
class Car:
    """One car in a picture."""

    color: str
    name: str = ""
    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0
    height: float = 0.0
    trail: tuple[Point, ...] = ()
    """Where it has just been, the latest first."""


def draw_car(pen: Pen, color: str, height: float = 0.0) -> None:
    pen.nudged(2 + height / 3, 3 + height / 2).box(0, 0, 46, 27, SHADOW, 10)
    pen = pen.at(0, 0, scale=1 + min(height, 100) / 200)
    for x in (-12, 12):
        pen.box(x, 0, 10, 27, "#22232e", 2)
    pen.box(0, 0, 45, 23.4, shade(color, -0.68), 8.6)
    pen.box(0, 0, 42.6, 21, shade(color, -0.15), 7.6)
    pen.box(0, 0, 42, 15, shade(color, 0.1), 6)
    pen.box(0, 0, 42, 4.4, CREAM)
    pen.box(-1, 0, 20, 16, _GLASS, 5)
    pen.line([(7.2, -4.5), (5.6, 0.5)], "#7fb4e6", 1.4)
    pen.box(-2.4, 0, 10.5, 13.4, shade(color, 0.25), 2.5)
    for side in (-1, 1):
        pen.ellipse(18, side * 6, 3.2, 4.6, "#fffbd1")
        pen.box(-19.4, side * 5.6, 1.8, 3.6, "#7d1520")


def draw_trail(pen: Pen, car: Car, width: float = 24.0) -> None:
    """A streak in the car's colour, which thins towards its far end."""
    left, right = [], []
    for n, ((x, y), (next_x, next_y)) in enumerate(pairwise([(car.x, car.y), *car.trail])):
        heading, half = atan2(next_y - y, next_x - x), width / 2 * (1 - n / len(car.trail))
        left.append((x + half * sin(heading), y - half * cos(heading)))
        right.append((x - half * sin(heading), y + half * cos(heading)))
    if car.trail:
        pen.polygon([*left, car.trail[-1], *reversed(right)], shade(car.color, 0.1) + "80")


def draw_name_tag(pen: Pen, car: Car, color: str = CREAM) -> None:
    """In the card's own units, with its middle at the origin."""
    width = tag_width(car)
    pen.box(0, 0, width, 40, f"{DARK_NAVY}e6", 20)
    pen.ellipse(20 - width / 2, 0, 18, 18, car.color)
    write(pen.at(36 - width / 2, 0), car.name, _TAG_SIZE, color, _WIDEST_NAME)


def tag_width(car: Car) -> float:
    return width_of(car.name, _TAG_SIZE, _WIDEST_NAME) + 52
