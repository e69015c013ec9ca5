"""A car as a card shows it, with its trail and its name tag."""

from dataclasses import dataclass
from itertools import pairwise
from math import atan2, cos, sin

from turbo_client.art.pen import CREAM, DARK_NAVY, Pen, Point, shade
from turbo_server.cards.art.lettering import width_of, write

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
