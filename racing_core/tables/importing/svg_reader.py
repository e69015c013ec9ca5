"""Reads circuits from the paths and shapes of an SVG."""

import io
import re
from collections.abc import Iterator
from itertools import product
from math import ceil, dist
from typing import Any
from xml.etree.ElementTree import Element, tostring

from svgelements import SVG, Close, Line, Move, Shape

from racing_core.setup import SetupError
from racing_core.tables.importing.outline import (
    MAX_SOURCE_POINTS,
    Outline,
    Point,
    join_pieces,
    length_of,
    spaced,
)

_MAX_ELEMENTS = 20_000
_MAX_DEPTH = 60
_POINTS_PER_CURVE = 32
_SMALLEST_SHARE = 0.25  # of the longest line; anything less is a mark or a label
_CELLS_ALONG_LONGEST = 400
_COVERED_SHARE = 0.97
_NEVER_DRAWN = ("mask", "clipPath", "marker", "pattern", "font", "metadata", "text", "image")
_FIXED_SIZE = re.compile(r"\s*[\d.]*[1-9][\d.]*\s*(px|pt|pc|mm|cm|in)?\s*")
_RELATIVE_SIZE = re.compile(r"(?<=\d)r?e[mx]\b")
_LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"


def read_svg(root: Element, name: str) -> list[Outline]:
    _check_size(root)
    _keep_what_is_drawn(root)
    try:
        drawing = SVG.parse(io.BytesIO(tostring(root)), reify=False, on_error="raise")
        shapes = [e for e in drawing.elements() if isinstance(e, Shape) and _is_visible(e)]
        traced = [(_label(shape) or name, list(_pieces(shape))) for shape in _roads_among(shapes)]
        traced = [each for each in traced if not _is_upright_box(each[1])] or traced
    except Exception:  # svgelements has no exception class of its own
        raise SetupError(
            "has a path or a transform that cannot be read; save it as plain SVG"
        ) from None
    outlines = [
        Outline(label, chain, has_start=False, title=name)
        for label, pieces in traced
        for chain in join_pieces(pieces)
    ]
    return _distinct(_join_sectors(outlines, name))


def _check_size(root: Element) -> None:
    """svgelements expands `use` without limit."""
    by_id = {f"#{element.get('id')}": element for element in root.iter()}
    waiting: list[tuple[Element, int]] = [(root, 0)]
    for _ in range(_MAX_ELEMENTS):
        if not waiting:
            return
        element, depth = waiting.pop()
        if depth > _MAX_DEPTH:
            raise SetupError(f"is nested more than {_MAX_DEPTH} deep")
        used = [by_id[to] for key, to in element.items() if key.endswith("href") and to in by_id]
        waiting += [(child, depth + 1) for child in (*element, *used)]
    raise SetupError(f"has over {_MAX_ELEMENTS} elements; keep only the circuit")


def _keep_what_is_drawn(root: Element) -> None:
    """Takes out what svgelements would draw though a browser does not, or would stumble on."""
    for parent in list(root.iter()):
        for index, child in reversed(list(enumerate(parent))):
            namespace, brace, kind = child.tag.rpartition("}")
            if kind in _NEVER_DRAWN or (kind == "path" and not child.get("d", "").strip()):
                del parent[index]
            elif kind == "symbol":  # drawn only where it is used
                child.tag, parent[index] = (
                    f"{namespace}{brace}g",
                    Element(f"{namespace}{brace}defs"),
                )
                parent[index].append(child)
    for element in root.iter():
        sizes = [element.get(key, "1") for key in ("width", "height")]
        if element.tag.endswith("svg") and not all(map(_FIXED_SIZE.fullmatch, sizes)):
            element.attrib = {k: v for k, v in element.items() if k not in ("width", "height")}
        for key in element.attrib.keys() & {"stroke-width", "style"}:
            element.set(key, _RELATIVE_SIZE.sub("", element.attrib[key]))


def _is_visible(shape: Any) -> bool:
    values = {key: str(shape.values.get(key)).strip() for key in ("visibility", "opacity")}
    return values["visibility"] not in ("hidden", "collapse") and values["opacity"] not in (
        "0",
        "0.0",
    )


def _label(shape: Any) -> str | None:
    label: str | None = shape.values.get("attributes", {}).get(_LABEL) or shape.id
    return label


def _roads_among(shapes: list[Any]) -> list[Any]:
    """A rectangle is a background, unless there is nothing else."""
    return [shape for shape in shapes if type(shape).__name__ != "Rect"] or shapes


def _is_upright_box(pieces: list[list[Point]]) -> bool:
    """Some programs draw the background as a path."""
    points = {(round(x, 3), round(y, 3)) for piece in pieces for x, y in piece}
    return len(points) == 4 and all(len(set(axis)) == 2 for axis in zip(*points, strict=True))


def _pieces(shape: Any) -> Iterator[list[Point]]:
    """The points are transformed, and not the curves, as svgelements cannot skew an arc."""
    segments = list(shape.segments(transformed=False))
    per_curve = min(_POINTS_PER_CURVE, ceil(MAX_SOURCE_POINTS / 2 / max(len(segments), 1)))
    piece: list[Point] = []
    for segment in segments:
        if isinstance(segment, Move):
            yield piece
            piece = []
        if segment.end is None:
            continue
        steps = 1 if isinstance(segment, Move | Line | Close) else per_curve
        ends = [segment.point(n / steps) for n in range(1, steps)] + [segment.end]
        placed = map(shape.transform.point_in_matrix_space, ends)
        piece += [(float(end.x), float(end.y)) for end in placed]
    yield piece


def _join_sectors(outlines: list[Outline], name: str) -> list[Outline]:
    """A circuit may be drawn as one path for each sector."""
    large = [outline.points for outline in _distinct(outlines)]
    if any(dist(line[0], line[-1]) < length_of(line) / 25 for line in large):
        return outlines
    pieces = [outline.points for outline in _distinct(outlines, 0)]
    return [Outline(name, chain, has_start=False) for chain in join_pieces(pieces)]


def _distinct(outlines: list[Outline], share: float = _SMALLEST_SHARE) -> list[Outline]:
    """Without small marks, or a line that lies on another, such as a border or a sector."""
    if not outlines:
        raise SetupError("has no path or shape to race round")
    if len(outlines) > 500:
        raise SetupError(f"has {len(outlines)} lines; keep only the circuit")
    lengths = [length_of(outline.points) for outline in outlines]
    cell, covers = max(lengths) / _CELLS_ALONG_LONGEST, dict[int, set[Point]]()
    for index in sorted(range(len(outlines)), key=lambda n: -round(lengths[n] / cell)):
        if lengths[index] < share * max(lengths):
            break
        cells = {(x // cell, y // cell) for _, _, (x, y) in spaced(outlines[index].points, cell)}
        is_piece = lengths[index] < 8 * cell  # a short one lies near its neighbour, but not on it
        if is_piece or all(len(cells & c) < _COVERED_SHARE * len(cells) for c in covers.values()):
            near = product(cells, product((-1, 0, 1), repeat=2))
            covers[index] = {(x + across, y + down) for (x, y), (across, down) in near}
    return [outlines[index] for index in sorted(covers)]
