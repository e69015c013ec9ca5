"""Lays a card's picture out: words on a panel at the left, and the table at the right."""

from collections.abc import Sequence
from io import BytesIO
from math import atan2, cos, dist, pi, sin
from statistics import fmean

from PIL import Image, ImageDraw

from turbo_client.art.car_art import draw_car
from turbo_client.art.pen import CREAM, DARK_NAVY, GOLD, NAVY, PALE_BLUE, SHADOW, Pen, shade
from turbo_client.art.table_art import bounds_of, index_at, paint_table, pose_at
from turbo_protocol.api import TableDrawing
from turbo_protocol.liveries import COLORS
from turbo_server.cards.art.car_art import Car, draw_name_tag, draw_trail, tag_width
from turbo_server.cards.art.lettering import in_lines, width_of, write
from turbo_server.cards.card import HEIGHT, WIDTH, Card

_OVERSAMPLING = 2  # Pillow's shapes have jagged edges, so they are drawn large and then reduced
_TILT = -0.09
_SCENE_X = 835
_SCENE_SIZE = 700, 520
_PANEL_TOP, _PANEL_BOTTOM = 480, 430  # its width at each
_TEXT_X, _TEXT_WIDTH = 44, 372
_CLOSE_UP_SCALE = 1.5
_NEAR = 300  # in the table's units
_MAP_BOX = 1088, 548, 170, 110  # its middle, and the most width and height
_MOST_TAGS = 5
_PARADE_CAR_SCALE = 1.45
_PODIUM = ((0, 150, GOLD), (-200, 118, "#d5dbe8"), (200, 92, "#e09a5a"))  # x, height and colour


def draw_table_card(table_json: bytes, card: Card) -> tuple[Card, bytes]:
    """The whole table, with a few outsize cars on its road. `table_json` is a `TableDrawing`."""
    image, pen = _blank()
    table = TableDrawing.model_validate_json(table_json)
    _draw_parade(_draw_whole_table(image, pen, table), table)
    return card, _finish(image, pen, card)


def podium_picture(card: Card, table: TableDrawing, winners: Sequence[Car]) -> bytes:
    image, pen = _blank()
    _draw_whole_table(image, pen, table)
    deepening = Image.linear_gradient("L").point(lambda level: max(level - 70, 0))
    image.paste(DARK_NAVY, mask=deepening.resize(image.size))  # so that the podium stands out
    for place, (car, (x, height, color)) in enumerate(zip(winners, _PODIUM, strict=False), 1):
        top = pen.at(_SCENE_X + x, HEIGHT - height)
        top.box(0, height / 2 + 20, 200, height + 48, DARK_NAVY, 20)
        top.box(0, height / 2 + 20, 190, height + 38, color, 16)
        top.box(0, 12, 190, 24, shade(color, 0.45), 12)
        write(top.at(0, height / 2 + 12), str(place), 66, DARK_NAVY, 100, centred=True)
        size = 3.3 if place == 1 else 2.6
        draw_car(top.at(0, -20 * size, -pi / 2 + 0.22 - x / 900, size), car.color)
        tag = top.at(0, -43 * size - 28, scale=min(194 / tag_width(car), 1.1))
        draw_name_tag(tag, car, GOLD if place == 1 else CREAM)
    return _finish(image, pen, card)


def moment_picture(card: Card, table: TableDrawing, cars: Sequence[Car]) -> bytes:
    """Close on the first of the cars. Those after it are named in turn, where there is room."""
    image, pen = _blank()
    first = cars[0]
    near = [car for car in cars if dist((car.x, car.y), (first.x, first.y)) < _NEAR]
    x, y = fmean(car.x for car in near), fmean(car.y for car in near)
    x, y = (first.x + 2 * x) / 3, (first.y + y) / 2
    scene = pen.at(_SCENE_X, HEIGHT / 2, _TILT, _CLOSE_UP_SCALE).at(-x, -y)
    paint_table(image, scene, table)
    for car in cars:
        draw_trail(scene, car)
    for car in sorted(cars, key=lambda car: (car.height, car is first)):
        draw_car(scene.at(car.x, car.y, car.heading), car.color, car.height)
    _draw_map(pen, table, cars)
    _draw_tags(pen, scene, cars)
    return _finish(image, pen, card)


def _blank() -> tuple[Image.Image, Pen]:
    image = Image.new("RGB", (WIDTH * _OVERSAMPLING, HEIGHT * _OVERSAMPLING))
    return image, Pen(ImageDraw.Draw(image, "RGBA"), scale=_OVERSAMPLING)


def _draw_whole_table(image: Image.Image, pen: Pen, table: TableDrawing) -> Pen:
    """Returns a pen in the table's own units."""
    left, top, right, bottom = bounds_of(table)
    scale = min(_SCENE_SIZE[0] / (right - left), _SCENE_SIZE[1] / (bottom - top))
    scene = pen.at(_SCENE_X, HEIGHT / 2 - 8, _TILT, scale)
    scene = scene.at(-(left + right) / 2, -(top + bottom) / 2)
    paint_table(image, scene, table)
    return scene


def _draw_parade(scene: Pen, table: TableDrawing) -> None:
    size = _PARADE_CAR_SCALE * _OVERSAMPLING / scene.scale  # whatever the size of the table
    for n, color in enumerate(COLORS[:4]):
        along = (250 - 68 * n) * size
        behind = (pose_at(table, index_at(table, along - 7 * size * step)) for step in range(9))
        aside = (-1) ** n * min(table.half_width / 3, 8 * size)
        poses = [(x - aside * sin(turn), y + aside * cos(turn), turn) for x, y, turn in behind]
        car = Car(color, "", *poses[0], trail=tuple(pose[:2] for pose in poses[1:]))
        draw_trail(scene, car, 20 * size)
        draw_car(scene.at(*poses[0], size), color)


def _draw_map(pen: Pen, table: TableDrawing, cars: Sequence[Car]) -> None:
    x, y, width, height = _MAP_BOX
    xs, ys = zip(*table.centre, strict=True)
    scale = min(width / (max(xs) - min(xs) + 1), height / (max(ys) - min(ys) + 1))
    pen.box(x, y, width + 30, height + 30, f"{DARK_NAVY}d9", 18)
    chart = pen.at(x, y, scale=scale).at(-(min(xs) + max(xs)) / 2, -(min(ys) + max(ys)) / 2)
    chart.line(table.centre if table.open else [*table.centre, table.centre[0]], CREAM, 6 / scale)
    for car in reversed(cars):
        dot, size = chart.at(car.x, car.y, scale=1 / scale), 20 if car is cars[0] else 13
        dot.ellipse(0, 0, size + 4, size + 4, DARK_NAVY)
        dot.ellipse(0, 0, size, size, car.color)


def _draw_tags(pen: Pen, scene: Pen, cars: Sequence[Car]) -> None:
    """Each goes above its car or else below, and covers no other tag or car."""
    places = [pen.point(scene.pixel((car.x, car.y))) for car in cars]
    taken = [(x, y, 50.0) for x, y in places]
    for car, (x, y) in zip(cars[:_MOST_TAGS], places, strict=False):
        width, is_first = tag_width(car), car is cars[0]
        free = [
            level
            for level in (y - 60, y + 60)
            if 24 < level < HEIGHT - 24
            and all(abs(x - at) > (width + w) / 2 or abs(level - on) > 46 for at, on, w in taken)
        ]
        if is_first or (free and _PANEL_TOP + width / 2 + 24 < x < WIDTH - width / 2):
            level = (*free, y - 60)[0]
            taken.append((x, level, width))
            tip = 30 if level < y else -30
            pen.polygon(
                [(x - 14, level + tip / 2), (x + 14, level + tip / 2), (x, level + tip)], DARK_NAVY
            )
            draw_name_tag(pen.at(x, level), car, GOLD if is_first else CREAM)


def _finish(image: Image.Image, pen: Pen, card: Card) -> bytes:
    _draw_panel(pen)
    _draw_logo(image)
    _draw_words(pen, card)
    file = BytesIO()
    image.reduce(_OVERSAMPLING).save(file, "PNG")
    return file.getvalue()


def _draw_panel(pen: Pen) -> None:
    for beyond, color in ((38, SHADOW), (0, NAVY)):
        edge = [(_PANEL_TOP + beyond, 0), (_PANEL_BOTTOM + beyond, HEIGHT)]
        pen.polygon([(0, 0), *edge, (0, HEIGHT)], color)
    slant = atan2(_PANEL_TOP - _PANEL_BOTTOM, HEIGHT)
    pen.at(_PANEL_TOP, 0, slant).at(-2, -15).chequers(2, HEIGHT // 15 + 3, 15)


def _draw_logo(image: Image.Image) -> None:
    logo = Image.new("RGBA", (400 * _OVERSAMPLING, 190 * _OVERSAMPLING), f"{DARK_NAVY}00")
    pen = Pen(ImageDraw.Draw(logo), scale=_OVERSAMPLING)
    write(pen.at(60, 48), "TABLETOP", 40, CREAM, 300, outline=DARK_NAVY)
    write(pen.at(63, 109), "TURBO", 78, DARK_NAVY, 300, outline=DARK_NAVY)
    write(pen.at(59, 103), "TURBO", 78, GOLD, 300, outline=DARK_NAVY)
    leaning = (1, 0.14, 0, 0.07, 1, -14 * _OVERSAMPLING)
    logo = logo.transform(logo.size, Image.Transform.AFFINE, leaning, Image.Resampling.BILINEAR)
    image.paste(logo, mask=logo)


def _draw_words(pen: Pen, card: Card) -> None:
    lines = [(card.kind.upper(), 26, GOLD)]
    lines += [(*line, CREAM) for line in in_lines(card.heading, 68, _TEXT_WIDTH, 124)]
    lines += [(*line, PALE_BLUE) for line in in_lines(card.detail, 32, _TEXT_WIDTH, 72)]
    y = 330 - sum(1.2 * size for _, size, _ in lines) / 2
    for text, size, color in lines:
        write(pen.at(_TEXT_X, y + 0.6 * size), text, size, color, _TEXT_WIDTH)
        y += 1.2 * size
    width = width_of(card.action, 34, 260) + 96
    button = pen.at(_TEXT_X, 546)
    button.box(width / 2, 7, width, 72, "#c98a12", 18)
    button.box(width / 2, 0, width, 72, GOLD, 18)
    button.polygon([(28, -14), (52, 0), (28, 14)], DARK_NAVY)
    write(button.at(66, 0), card.action, 34, DARK_NAVY, 260)
