"""Reads a centreline from CSV, however it was saved."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

from racing_core.setup import SetupError
from racing_core.tables.importing.logs.csv_columns import (
    Y_IS_HEIGHT,
    Order,
    is_height,
    possible_orders,
    refuse_side_view,
    roles_from_header,
    roles_from_values,
)
from racing_core.tables.importing.logs.csv_numbers import (
    decimal_mark,
    is_number,
    tidy_cell,
    value_of,
)
from racing_core.tables.importing.outline import Outline, from_degrees

_DELIMITERS = ("\t", ";", "|", ",", " ")  # a comma is tried late, as it may be the decimal mark
_SPACED_DECIMAL_COMMAS = re.compile(r"(?m)^ *-?\d+,\d+( +-?\d+,\d+)+ *\r?$")
_COMMENT = re.compile(r"//|```|#(?![A-Z/0]+[!?]?$|#+$)|#$")  # but not a cell like #DIV/0!
_VECTOR = re.compile(r"(?m)^\(([-+\d.eE]+(?:, [-+\d.eE]+){1,2})\),?(?=\r?$)")  # as Unity prints one
_SAMPLE_CHARACTERS = 60_000
_CONE = re.compile(r"(?i)(cone[_ ]?)?(blue|yellow)([_ ]?cone)?")
_NO_FIX = re.compile(r"(?i)|0+([.,]0*)?|nan|n/?a|null|-")
_READINGS = {"lat,lon": "Latitude first", "lon,lat": "Longitude first"}
_ORDER_IN_DOUBT = "is in degrees, and no header says which column is the latitude"


@dataclass
class _Row:
    """One line of the file, split into cells."""

    line: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def numbers(self) -> int:
        return sum(map(is_number, self.cells))


def read_csv(text: str, name: str, order: Order | None = None) -> list[Outline]:
    if re.search(r"(LINESTRING|POLYGON) ?Z?M? ?\(", text[:_SAMPLE_CHARACTERS]):
        raise SetupError("holds its lines as WKT; export them as GeoJSON instead")
    text = _VECTOR.sub(r"\1", text)
    rows = _rows(text, _delimiter(text))
    header = next((row for row in rows if row.numbers < 2 and roles_from_header(row.cells)), None)
    roles = roles_from_header(header.cells) if header else {}
    rows = [row for row in rows if row.line > (header.line if header else 0)]
    rows = [row for row in rows if not _COMMENT.match(row.cells[0])]
    if header:
        rows = [row for row in rows if row.cells != header.cells]
    _refuse_cones(rows)
    if "latitude" in roles:
        rows = _with_a_fix(rows, roles["latitude"], roles["longitude"])
        if any("." in row.cell(roles.get("circuit", len(row.cells))) for row in rows[-1:]):
            del roles["circuit"]  # in a log, a column called track is the heading
    z_column = roles.pop("z", None)
    roles, guesses = (roles, []) if roles else _guessed_roles(rows)
    wanted = sorted(index for role, index in roles.items() if role != "circuit")
    rows, notes = _points_among(rows, wanted, header)
    notes += guesses
    columns, mark = _values(rows, wanted)
    zs = [] if z_column is None else _filled_column(rows, z_column, mark)
    if zs and is_height(columns[roles["x"]], columns[roles["y"]], zs):
        columns[roles["y"]] = zs
        notes.append(Y_IS_HEIGHT)
    names = [row.cell(roles["circuit"]) if "circuit" in roles else name for row in rows]
    outlines = []
    for each in _distinct_names(names):
        own = {
            role: [value for value, n in zip(columns[i], names, strict=True) if n == each]
            for role, i in roles.items()
            if i in columns
        }
        if "latitude" in own:
            own["x"], own["y"] = own["longitude"], own["latitude"]
            outlines.append(_outline(each, own, "lon,lat", notes))
            continue
        orders = [order] if order else possible_orders(own["x"], own["y"], header is not None)
        if not order and orders == ["x,y"] and len(own) == 2:  # widths vouch for a map
            refuse_side_view(own["x"], own["y"])
        readings = [_outline(each, own, one, notes) for one in orders]
        if len(readings) > 1:
            readings = [
                replace(reading, name=_READINGS[one], title=each, doubt=_ORDER_IN_DOUBT)
                for one, reading in zip(orders, readings, strict=True)
            ]
        outlines += readings
    return outlines


def _guessed_roles(rows: list[_Row]) -> tuple[dict[str, int], list[str]]:
    """From the rows with no gap, since a gap matters only in a column that turns out to be used."""
    numeric = _numeric_columns(rows)
    whole = [row for row in rows if all(is_number(row.cell(index)) for index in numeric)]
    points, _ = _points_among(whole if len(whole) > len(rows) / 2 else rows, numeric, None)
    roles, notes = roles_from_values(_values(points, numeric)[0])
    if notes and len(numeric) > 4:
        raise SetupError(
            f"has {len(numeric)} columns of numbers, and no header that says which are the "
            "place; call them x and y, or latitude and longitude"
        )
    return roles, notes


def _values(rows: list[_Row], wanted: list[int]) -> tuple[dict[int, list[float]], str]:
    """The numbers of each wanted column, and their decimal mark."""
    mark = decimal_mark((row.line, row.cell(index)) for row in rows for index in wanted)
    return {n: [value_of(row.cell(n), mark, row.line) for row in rows] for n in wanted}, mark


def _filled_column(rows: list[_Row], index: int, mark: str) -> list[float]:
    """Its numbers, or none if it has a gap. It may not be needed, so a gap is no error."""
    cells = [(row.cell(index), row.line) for row in rows]
    with suppress(SetupError):
        return [value_of(cell, mark, line) for cell, line in cells]
    return []


def _refuse_cones(rows: list[_Row]) -> None:
    words = {cell for row in rows[:5000] for cell in row.cells if _CONE.fullmatch(cell)}
    if len(words) > 1:
        raise SetupError(
            "lists the cones along a road's two edges; give one line along the middle instead"
        )


def _with_a_fix(rows: list[_Row], latitude: int, longitude: int) -> list[_Row]:
    """A logger writes rows before it has found itself, and may be switched off in mid-row."""
    if len(rows) > 1 and len(rows[-1].cells) < len(rows[-2].cells):
        rows = rows[:-1]
    return [
        row
        for row in rows
        if not (_NO_FIX.fullmatch(row.cell(latitude)) and _NO_FIX.fullmatch(row.cell(longitude)))
    ]


def _distinct_names(names: list[str]) -> list[str]:
    distinct = list(dict.fromkeys(names))
    if len(distinct) > 200:
        raise SetupError(f"names {len(distinct)} circuits; the most in one file is 200")
    return distinct


def _rows(text: str, delimiter: str) -> list[_Row]:
    lines = (line.strip(" \n") + "\n" for line in io.StringIO(text, newline=None))
    if text.count('"') % 2:  # a quotation mark that is never closed would swallow the rows after it
        lines = (line.replace('"', "") if line.count('"') % 2 else line for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [_Row(reader.line_num, [tidy_cell(cell) for cell in cells]) for cells in reader]
    except csv.Error:
        raise SetupError(
            f"line {reader.line_num} has a cell of over {csv.field_size_limit():,} letters; "
            "it must be CSV with a point on each line"
        ) from None
    for row in rows:
        if delimiter == " " and row.cells[:1] == ["#"] and roles_from_header(row.cells[1:]):
            del row.cells[0]
    return [row for row in rows if any(row.cells)]


def _delimiter(text: str) -> str:
    def points(delimiter: str) -> int:
        return sum(row.numbers >= 2 for row in _rows(text[:_SAMPLE_CHARACTERS], delimiter))

    if _SPACED_DECIMAL_COMMAS.search(text[:_SAMPLE_CHARACTERS]):
        return " "
    counts = {delimiter: points(delimiter) for delimiter in _DELIMITERS}
    if not any(counts.values()):
        raise SetupError(
            "has no row with two numbers; "
            "it must be CSV, GeoJSON, GPX, KML, KMZ, NMEA, OSM, SVG, TCX or VBO"
        )
    return next(each for each in _DELIMITERS if counts[each] >= 0.6 * max(counts.values()))


def _numeric_columns(rows: list[_Row]) -> list[int]:
    points = [row for row in rows if row.numbers >= 2]
    counts = Counter(n for row in points for n, cell in enumerate(row.cells) if is_number(cell))
    return sorted(index for index, count in counts.items() if count > len(points) / 2)


def _points_among(
    rows: list[_Row], wanted: list[int], header: _Row | None
) -> tuple[list[_Row], list[str]]:
    """The rows that are points, and notes. Text above or below them is skipped.

    Text among them is an error.
    """
    numeric = [n for n, row in enumerate(rows) if any(is_number(row.cell(i)) for i in wanted)]
    first = (
        numeric[0] if header and numeric else next((n for n in numeric if rows[n].numbers > 1), 0)
    )
    points = rows[first : numeric[-1] + 1] if numeric else []
    if points and re.match("(?i)total|sum|average", points[-1].cells[0]):
        points.pop()
    for row in points:
        if header and any(row.cells[len(header.cells) :]) and row.numbers > len(header.cells):
            raise SetupError(
                f"line {row.line} has more columns than the header, as if commas marked both "
                "columns and decimals; save it with semicolons or decimal points"
            )
        if bad := [index for index in wanted if not is_number(row.cell(index))]:
            found = repr(row.cell(bad[0])[:40]) if row.cell(bad[0]) else "empty"
            raise SetupError(
                f"line {row.line}, column {bad[0] + 1} is {found}; it must be a number"
            )
    if len(points) < 3:
        raise SetupError(f"has {len(points)} rows of numbers; a circuit needs at least 3")
    after = [row.line for row in rows if row.line > points[-1].line]
    return points, [f"From line {line} on there are no points." for line in after[:1]]


def _outline(name: str, columns: dict[str, list[float]], order: Order, notes: list[str]) -> Outline:
    pairs = list(zip(columns["x"], columns["y"], strict=True))
    if order == "x,y":
        points = [(x, -y) for x, y in pairs]
    else:
        points = from_degrees(pairs if order == "lon,lat" else [(y, x) for x, y in pairs])
    halves = columns.get("half_width") or [width / 2 for width in columns.get("width", [])]
    both = {"right", "left"} <= columns.keys()
    sides = (
        list(zip(columns["right"], columns["left"], strict=True))
        if both
        else [(h, h) for h in halves]
    )
    if any(not 0 < right + left < 1e12 for right, left in sides):
        raise SetupError("has a width that is not above 0; mend it, or remove the widths")
    return Outline(name, points, sides, notes=notes, in_metres=order != "x,y")
