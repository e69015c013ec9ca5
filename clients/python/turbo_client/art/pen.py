"""Draws shapes on a picture, in a frame that can be moved, turned and scaled."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import cos, pi, sin, tau

from PIL import ImageColor, ImageDraw

Point = tuple[float, float]

DARK_NAVY = "#1d2140"
NAVY = "#2b3060"
PALE_BLUE = "#bfc5ee"
CREAM = "#fff6e3"
GOLD = "#ffd23f"
SHADOW = "#00000040"

_ELLIPSE_POINTS = 48
_CORNER_POINTS = 6


def shade(color: str, amount: float) -> str:
    """Mixed with that share of white or, if it is negative, of black."""
    toward = 255 if amount > 0 else 0
    parts = ImageColor.getrgb(color)[:3]
    return "#" + bytes(round(part + (toward - part) * abs(amount)) for part in parts).hex()


@dataclass(frozen=True)
class Pen:
    """Its frame's origin is at the pixel (`x`, `y`), and one unit is `scale` pixels long."""

    draw: ImageDraw.ImageDraw
    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    scale: float = 1.0

    def at(self, x: float, y: float, angle: float = 0.0, scale: float = 1.0) -> "Pen":
        """A pen whose origin is that point of this one's frame."""
        x, y = self.pixel((x, y))
        return replace(self, x=x, y=y, angle=self.angle + angle, scale=self.scale * scale)

    def nudged(self, right: float, down: float) -> "Pen":
        """Moved across the picture however the frame is turned, so that shadows all fall alike."""
        return replace(self, x=self.x + right * self.scale, y=self.y + down * self.scale)

    def pixel(self, point: Point) -> Point:
        along, across = self.scale * cos(self.angle), self.scale * sin(self.angle)
        x, y = point
        return self.x + x * along - y * across, self.y + x * across + y * along

    def point(self, pixel: Point) -> Point:
        x, y = (pixel[0] - self.x) / self.scale, (pixel[1] - self.y) / self.scale
        return x * cos(self.angle) + y * sin(self.angle), y * cos(self.angle) - x * sin(self.angle)

    def polygon(self, points: Iterable[Point], color: str) -> None:
        self.draw.polygon([self.pixel(point) for point in points], color)

    def line(self, points: Iterable[Point], color: str, width: float) -> None:
        pixels = [self.pixel(point) for point in points]
        self.draw.line(pixels, color, max(round(width * self.scale), 1), "curve")

    def ellipse(self, x: float, y: float, w: float, h: float, color: str) -> None:
        turns = (n * tau / _ELLIPSE_POINTS for n in range(_ELLIPSE_POINTS))
        self.polygon(((x + w / 2 * cos(turn), y + h / 2 * sin(turn)) for turn in turns), color)

    def box(self, x: float, y: float, w: float, h: float, color: str, radius: float = 0.0) -> None:
        """Like an ellipse, it is placed by its middle."""
        radius, points = min(radius, w / 2, h / 2), []
        for corner, (right, down) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
            middle = x + right * (w / 2 - radius), y + down * (h / 2 - radius)
            for n in range(_CORNER_POINTS + 1 if radius else 1):
                turn = (corner + n / _CORNER_POINTS) * pi / 2
                points.append((middle[0] + radius * cos(turn), middle[1] + radius * sin(turn)))
        self.polygon(points, color)

    def chequers(self, columns: int, rows: int, side: float) -> None:
        """From the origin, to the right and down."""
        for column in range(columns):
            for row in range(rows):
                color = CREAM if (column + row) % 2 else DARK_NAVY
                self.box((column + 0.5) * side, (row + 0.5) * side, side, side, color)
