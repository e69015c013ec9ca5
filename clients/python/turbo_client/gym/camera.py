"""The environment's picture: the table from above, with the learner's car in the middle."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from racing_core import BodyState, RaceState
from turbo_client.art.car_art import draw_car
from turbo_client.art.palettes import PROP_COLORS
from turbo_client.art.pen import CREAM, GOLD, SHADOW, Pen, shade
from turbo_client.art.table_art import paint_table
from turbo_protocol.api import TableDrawing

# In units of the table. Pillow does not smooth edges, so a unit is drawn as a pixel, and the
# picture is then halved.
_WIDTH, _HEIGHT = 1280, 960
_REDUCTION = 2
_ITEM_COLORS = {"box": GOLD, "jam": "#b3204d", "marble": "#3ec7f0", "pea": "#5fd68b"}


class Camera:
    """Painting the table is slow, so it keeps a backdrop four times the size of the picture."""

    def __init__(self, table: TableDrawing) -> None:
        self._table = table
        self._corner: tuple[int, int] | None = None
        self._backdrop = Image.Image()

    def picture(self, state: RaceState, row: int) -> NDArray[np.uint8]:
        me = state.racers[row]
        left, top = round(me.x) - _WIDTH // 2, round(me.y) - _HEIGHT // 2
        image = self._table_from(left, top)
        pen = Pen(ImageDraw.Draw(image, "RGBA"), -left, -top)
        for body in state.bodies:
            if body.phase in ("resting", "moving"):
                _draw_body(pen.at(body.x, body.y), body)
        for car in sorted(state.racers, key=lambda car: car.height):
            if not car.out:
                draw_car(pen.at(car.x, car.y, car.heading, 1 - car.falling), car.color, car.height)
        return np.array(image.reduce(_REDUCTION))

    def _table_from(self, left: int, top: int) -> Image.Image:
        x, y = left % _WIDTH, top % _HEIGHT
        if self._corner != (left - x, top - y):
            self._corner = left - x, top - y
            self._backdrop = Image.new("RGB", (2 * _WIDTH, 2 * _HEIGHT))
            pen = Pen(ImageDraw.Draw(self._backdrop, "RGBA"), x - left, y - top)
            paint_table(self._backdrop, pen, self._table)
        return self._backdrop.crop((x, y, x + _WIDTH, y + _HEIGHT))

    def __reduce__(self) -> tuple[object, ...]:
        """The backdrop is 15 MB, so a copy paints its own if it needs one."""
        return Camera, (self._table,)

    def __deepcopy__(self, memo: object) -> "Camera":
        return Camera(self._table)


def _draw_body(pen: Pen, body: BodyState) -> None:
    color = _ITEM_COLORS.get(body.kind) or PROP_COLORS.get(body.kind, CREAM)
    size = 2 * body.radius
    corner = size / 6 if body.kind == "box" else body.radius
    pen.nudged(3, 4).box(0, 0, size, size, SHADOW, corner)
    pen.box(0, 0, size, size, shade(color, -0.35), corner)
    pen.box(0, 0, size - 6, size - 6, color, corner)
