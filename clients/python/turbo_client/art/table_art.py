"""A table from above: its surface, its roads and the things on it."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import atan2, cos, floor, hypot, sin

from PIL import Image, ImageDraw

from turbo_client.art.palettes import (
    FILLINGS,
    PROP_COLORS,
    ROAD_SURFACES,
    Palette,
    palette_of,
)
from turbo_client.art.pen import CREAM, DARK_NAVY, SHADOW, Pen, Point, shade
from turbo_protocol.api import Part, RoadDrawing, TableDrawing

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_KERB_WIDTH = 24
_KERB_LENGTH = 56
_THICKNESS = 34
_MARGIN = 220  # round the road of a table that has no edge
_PATTERN_SIDES = {"gingham": 120, "planks": 200, "tiles": 180, "chequers": 300, "dots": 130}
_MOST_PATTERN_CELLS = 8000
_MOST_PARTS_OF_A_KIND = 120  # each could cover the whole picture


def bounds_of(table: TableDrawing) -> Box:
    if table.edge:
        return table.edge
    xs, ys = zip(
        *(point for road in (table, *table.branches) for point in road.centre), strict=True
    )
    margin = table.half_width + _MARGIN
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def pose_at(road: RoadDrawing, index: int) -> tuple[float, float, float]:
    """The x, y and heading of one of the road's points."""
    points, last = road.centre, len(road.centre) - 1
    before, after = (max(index - 1, 0), min(index + 1, last))
    if not road.open:
        before, after = index - 1, (index + 1) % len(points)
    (x0, y0), (x1, y1) = points[before], points[after]
    return *points[index], atan2(y1 - y0, x1 - x0)


def index_at(road: RoadDrawing, along: float) -> int:
    index = round((along - road.first) / road.spacing)
    return min(max(index, 0), len(road.centre) - 1) if road.open else index % len(road.centre)


def paint_table(image: Image.Image, pen: Pen, table: TableDrawing) -> None:
    """It covers the whole image, with the floor wherever the table is not."""
    palette, roads = palette_of(table.theme), [*table.branches, table]
    _draw_top(image, pen, bounds_of(table), palette)
    for road in roads:
        _draw_band(pen, road, _KERB_WIDTH, palette.kerbs)
    for road in roads:
        _draw_band(pen, road, 0, (palette.road,))
        for band in road.surfaces:
            stretch = range(index_at(road, band.start), index_at(road, band.end - road.spacing))
            _draw_band(pen, road, 0, (ROAD_SURFACES.get(band.surface, palette.road),), stretch)
        for along in road.lines:
            index = index_at(road, along)
            half = road.half_widths[index]
            pen.at(*pose_at(road, index)).at(0, -half).chequers(3, 10, half / 5)
    for part in _in_view(image, pen, table.decals):
        if color := part.color or PROP_COLORS.get(part.name):
            _draw_shape(pen, part, color)
    for part in _in_view(image, pen, table.patches):
        _draw_thing(pen, part, PROP_COLORS.get(part.name, "#7cc4f0"))
    for part in _in_view(image, pen, table.pits):
        _draw_shape(pen, part, PROP_COLORS.get(part.name, shade(palette.floor, -0.5)))
    for part in _in_view(image, pen, [*table.ramps, *table.obstacles]):
        drop = min(part.w, part.h, 130) / 7
        _draw_shape(pen.nudged(drop, 1.4 * drop), part, SHADOW)
        _draw_thing(pen, part, PROP_COLORS.get(part.name, "#c3cad6"))
    for barrier in table.barriers:
        pen.line(barrier, DARK_NAVY, table.barrier_thickness + 6)
        pen.line(barrier, CREAM, table.barrier_thickness)


def _draw_top(image: Image.Image, pen: Pen, bounds: Box, palette: Palette) -> None:
    left, top, right, bottom = bounds
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    pen.draw.rectangle((0, 0, *image.size), palette.floor)
    pen.nudged(2 * _THICKNESS, 3 * _THICKNESS).polygon(corners, SHADOW)
    pen.nudged(_THICKNESS / 3, _THICKNESS).polygon(corners, palette.side)
    surface, outline = Image.new("RGB", image.size, palette.surface), Image.new("L", image.size)
    on_surface = Pen(ImageDraw.Draw(surface, "RGBA"), pen.x, pen.y, pen.angle, pen.scale)
    _draw_pattern(on_surface, _visible_box(image, pen), palette)
    ImageDraw.Draw(outline).polygon([pen.pixel(corner) for corner in corners], 255)
    image.paste(surface, mask=outline)


def _draw_pattern(pen: Pen, box: Box, palette: Palette) -> None:
    if not (side := _PATTERN_SIDES.get(palette.pattern)):
        return
    left, top, right, bottom = (floor(each / side) for each in box)
    columns, rows = range(left, right + 2), range(top, bottom + 2)
    if len(columns) * len(rows) > _MOST_PATTERN_CELLS:
        return
    for column, row in product(columns, rows):
        x, y, color = column * side, row * side, palette.surface
        if palette.pattern == "gingham":
            pen.box(x, y, side, side, (color, "#f1aba1", "#eb817a")[column % 2 + row % 2])
        elif palette.pattern == "planks":
            pen.box(x, y, side + 2, side, shade(color, -0.25))
            pen.box(x, y, side + 4, side - 6, shade(color, (row * 7 % 5 - 2) / 40))
        elif palette.pattern == "tiles":
            pen.box(x, y, side, side, "#e6efee")
            pen.box(x, y, side - 10, side - 10, shade(color, (column * 3 + row * 5) % 4 / 30), 12)
        elif palette.pattern == "chequers" and (column + row) % 2:
            pen.box(x, y, side, side, shade(color, 0.08))
        elif palette.pattern == "dots":
            pen.ellipse(x + row % 2 * side / 2, y, 54, 54, shade(color, 0.15))


def _draw_band(
    pen: Pen, road: RoadDrawing, wider_by: float, colors: tuple[str, ...], only: range | None = None
) -> None:
    """The road's area, in stripes of the colours."""
    count = len(road.centre)
    indexes = range(count if road.open else count + 1) if only is None else only
    edges = (_edges_at(road, index % count, wider_by) for index in indexes)
    per_stripe = max(round(_KERB_LENGTH / road.spacing), 1)
    for n, (here, there) in enumerate(pairwise(edges)):
        pen.polygon([*here, *reversed(there)], colors[n // per_stripe % len(colors)])


def _edges_at(road: RoadDrawing, index: int, wider_by: float) -> list[Point]:
    (x, y, heading), half = pose_at(road, index), road.half_widths[index] + wider_by
    return [(x - side * sin(heading), y + side * cos(heading)) for side in (-half, half)]


def _draw_thing(pen: Pen, part: Part, usual_color: str) -> None:
    color, least = part.color or usual_color, min(part.w, part.h)
    _draw_shape(pen, part, shade(color, -0.3))
    _draw_shape(pen, part, color, min(least / 6, 16))
    if filling := FILLINGS.get(part.name):
        _draw_shape(pen, part, shade(color, 0.4), least / 5)
        _draw_shape(pen, part, filling, least * (0.7 if color == PROP_COLORS["plate"] else 0.3))
    elif part.shape == "rect":
        _draw_shape(pen, part, shade(color, 0.22), least * 0.45)
    else:
        shine = pen.at(part.x, part.y).nudged(-least / 7, -least / 6)
        shine.ellipse(0, 0, least / 3.5, least / 4.5, shade(color, 0.5))


def _draw_shape(pen: Pen, part: Part, color: str, smaller_by: float = 0.0) -> None:
    pen, w, h = pen.at(part.x, part.y, part.angle), part.w - smaller_by, part.h - smaller_by
    if part.shape == "rect":
        pen.box(0, 0, w, h, color, min(w, h, 100) / 6)
    else:
        pen.ellipse(0, 0, w, h, color)


def _in_view(image: Image.Image, pen: Pen, parts: list[Part]) -> Iterator[Part]:
    left, top, right, bottom = _visible_box(image, pen)
    for part in parts[:_MOST_PARTS_OF_A_KIND]:
        reach = hypot(part.w, part.h)
        if left - reach < part.x < right + reach and top - reach < part.y < bottom + reach:
            yield part


def _visible_box(image: Image.Image, pen: Pen) -> Box:
    corners = (pen.point(pixel) for pixel in product((0, image.width), (0, image.height)))
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
