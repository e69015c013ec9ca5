"""A toy car from above. It points along +x, and is about 42 units long."""

from turbo_client.art.pen import CREAM, SHADOW, Pen, shade

_GLASS = "#1c2b47"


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
