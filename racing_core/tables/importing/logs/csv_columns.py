"""Works out which column of a CSV holds what."""

import re
from itertools import pairwise
from math import dist, radians
from statistics import median
from typing import Literal

from racing_core.setup import SetupError
from racing_core.tables.importing.outline import Point, turn_between

Order = Literal["lat,lon", "lon,lat", "x,y"]

Y_IS_HEIGHT = "Its y is the height, so the road was read from x and z, with z up the map."

_GPS = "(gps|gnss|pos|position|location|vehicle|car|wgs){0,2}"
_DEGREES = "(deg|degrees|dd|decimal|wgs)?"
_NAMES = {
    "x": "x|xpos|posx|xcoord|xcoordinate|xcentre|xcenter|centrex|centerx|cx|east|easting",
    "y": "y|ypos|posy|ycoord|ycoordinate|ycentre|ycenter|centrey|centery|cy|north|northing",
    "z": "z|zpos|posz|zcoord|zcoordinate|zcentre|zcenter|centrez|centerz|cz",
    "longitude": f"{_GPS}(lon|long|lng|longitude|longitud|longitudine|lnge|lngengrad){_DEGREES}",
    "latitude": f"{_GPS}(lat|latitude|latitud|latitudine|breite|breitengrad){_DEGREES}",
    "right": "(w|width)?(tr|track)?right(w|width)?|wr",
    "left": "(w|width)?(tr|track)?left(w|width)?|wl",
    "width": "(track|road)?width|w",
    "half_width": "halfwidth",
    "circuit": "circuit|track|(circuit|track)name",
}
_GAME_AXIS = re.compile(r"m?(world|car|vehicle|player){0,2}(pos|position|coords?|location)?([xyz])")
_UNIT = re.compile(r"[(\[].*|[_ ](m|km|ft|metres|meters|deg|degrees)$")
_ACCELERATION = re.compile(r"[(\[](g|m/s)")
_WIDEST_SPREAD = 12
_STEEPEST_ROAD = 0.6
_SLIVER = 8  # a circuit is at least this many times as wide as it is high
_FEWEST_POINTS_OF_A_SLIVER = 20
_REVERSAL = radians(120)
_WIDEST_DEGREES = 0.5  # about 50 km
_LEAST_OFFSET = 10  # a circuit in degrees is far from (0, 0), as a multiple of its size


def roles_from_header(header: list[str]) -> dict[str, int]:
    """Each role's column. Empty unless the header names both coordinates of a point."""
    found: dict[str, list[int]] = {}
    words = [re.sub("[^a-z]", "", _UNIT.sub("", cell.lower().strip())) for cell in header]
    for index, word in enumerate(words):
        for role in (role for role, names in _NAMES.items() if re.fullmatch(names, word)):
            if not _ACCELERATION.search(header[index].lower()):
                found.setdefault(role, []).append(index)
    if not {"x", "y"} <= found.keys():  # as a racing game's telemetry names them
        for index, word in enumerate(words):
            if (axis := _GAME_AXIS.fullmatch(word)) and len(word) > 1:
                found.setdefault(axis[3], [index])
    if {"longitude", "latitude"} <= found.keys():
        # In a logger's file, X, Y, Lat and Long may be accelerations.
        for role in ("longitude", "latitude"):
            found[role] = [n for n in found[role] if role in words[n]][:1] or found[role]
        found = {role: indexes for role, indexes in found.items() if role not in ("x", "y", "z")}
    for role, indexes in found.items():
        if len(indexes) > 1 and role not in ("z", "circuit"):
            first, second = (header[index] for index in indexes[:2])
            raise SetupError(f"two columns are {role}: {first!r} and {second!r}; keep one")
    roles = {role: indexes[0] for role, indexes in found.items()}
    if {"x", "y"} <= roles.keys():
        return {role: index for role, index in roles.items() if not role.endswith("itude")}
    return roles if {"longitude", "latitude"} <= roles.keys() else {}


def possible_orders(xs: list[float], ys: list[float], has_header: bool) -> list[Order]:
    """What two columns that are not called latitude and longitude could be."""
    spans = [max(column) - min(column) for column in (xs, ys)]
    x, y = (max(map(abs, column)) for column in (xs, ys))
    if max(spans) > _WIDEST_DEGREES or not _LEAST_OFFSET * max(spans) < max(x, y) <= 180:
        return ["x,y"]
    orders: list[Order] = []
    if y <= 90:
        orders.append("lon,lat")
    if x <= 90 and not (has_header and orders):  # a map program's X is the longitude
        orders.insert(0, "lat,lon")
    return orders or ["x,y"]


def roles_from_values(columns: dict[int, list[float]]) -> tuple[dict[str, int], list[str]]:
    """Each role's column in a file with no header, and notes for the user.

    Columns that only count up are skipped. Then come x and y, and then the widths. Two
    columns that look like degrees are taken wherever they are.
    """
    order = list(columns)
    if len(order) > 2 and len(degrees := [n for n in order if _like_degrees(columns[n])]) == 2:
        return dict(zip("xy", degrees, strict=True)), []
    while len(order) > 2 and _counts_up(columns[order[0]]) and _span(columns[order[1]]):
        order.pop(0)
    if len(order) < 2:
        raise SetupError("has one column of numbers; it needs x and y")
    if len(order) > 2 and _like_x_height_z(*(columns[index] for index in order[:3])):
        return {"x": order[0], "y": order[2]}, [Y_IS_HEIGHT]
    roles, rest = dict(zip("xy", order, strict=False)), order[2:]
    if len(rest) >= 2 and all(_like_widths(columns[index]) for index in rest[:2]):
        return roles | {"right": rest[0], "left": rest[1]}, []
    if (
        rest
        and all(value.is_integer() for column in columns.values() for value in column)
        and len(rest) > 1
    ):
        raise SetupError(
            "has several columns of whole numbers and no header, as if commas marked both columns "
            "and decimals; add a header such as x,y, or save it with semicolons"
        )
    return roles, ["With no header, only x and y were read."] * bool(rest)


def is_height(xs: list[float], ys: list[float], zs: list[float]) -> bool:
    """Whether y is the height, as in most games and 3D programs: it varies least, and gently."""
    rises = [abs(b - a) for a, b in pairwise(ys)]
    runs = [dist(a, b) for a, b in pairwise(zip(xs, zs, strict=True))]
    steep = sum(
        rise for rise, run in zip(rises, runs, strict=True) if rise > _STEEPEST_ROAD * run > 0
    )
    return _span(ys) < _span(zs) and steep <= sum(rises) / 2


def refuse_side_view(xs: list[float], ys: list[float]) -> None:
    """Raises SetupError if one column is a height, so that the lap is seen from the side.

    That is a sliver with two pointed ends. A long thin circuit needs room to turn at its ends.
    """
    heights, along = sorted((xs, ys), key=_span)
    rise, run = _span(heights), _span(along)
    comes_back = sum(abs(b - a) for a, b in pairwise(along)) > 1.5 * run
    if len(xs) < _FEWEST_POINTS_OF_A_SLIVER or _SLIVER * rise >= run or not comes_back:
        return
    ends = (
        [height for height, at in zip(heights, along, strict=True) if abs(at - tip) <= rise / 8]
        for tip in (min(along), max(along))
    )
    if all(_span(end) <= rise / 2 for end in ends):
        raise SetupError(
            f"is a sliver, {run:,.0f} long and {rise:,.0f} across, as if one column were the "
            "height; export x, y and z with a number in every row, or give --order x,y if it "
            "really is so thin"
        )


def _like_x_height_z(xs: list[float], ys: list[float], zs: list[float]) -> bool:
    """With no header, the third column may as well be a time, a speed or a width."""
    if not _span(ys):
        return _span(zs) > 0
    plan, side = (list(zip(xs, other, strict=True)) for other in (zs, ys))
    return (
        _span(ys) < min(_span(xs), _span(zs)) / 2
        and is_height(xs, ys, zs)
        and _reversals(plan) < _reversals(side) + (not _counts_up(zs))
    )


def _reversals(points: list[Point]) -> int:
    """A road seen from the side turns straight back at each end. From above, it seldom does."""
    corners = zip(points, points[1:], points[2:], strict=False)
    return sum(a != b != c and turn_between(a, b, b, c) > _REVERSAL for a, b, c in corners)


def _span(values: list[float]) -> float:
    return max(values) - min(values)


def _counts_up(values: list[float]) -> bool:
    return all(a < b for a, b in pairwise(values))


def _like_degrees(values: list[float]) -> bool:
    span, size = max(values) - min(values), max(map(abs, values))
    is_fine = any(round(value, 4) != value for value in values)
    return is_fine and 0 < span < _WIDEST_DEGREES / 5 and _LEAST_OFFSET * span < size <= 180


def _like_widths(values: list[float]) -> bool:
    return min(values) > 0 and max(values) < _WIDEST_SPREAD * min(median(values), min(values) * 2)
