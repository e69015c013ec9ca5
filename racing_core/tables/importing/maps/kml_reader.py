"""Reads the lines of a KML file.

Only names, coordinates and tags are looked at. Even with `strict=False`, fastkml refuses a file
over a `Schema` with no id, and silently drops a track with no times or a line of 2D and 3D points.
"""

import re
from collections.abc import Iterable, Iterator
from math import dist

from lxml.etree import _Element

from racing_core.setup import SetupError
from racing_core.tables.importing.files.xml_document import child_text, local_name
from racing_core.tables.importing.maps.map_features import Feature, circuits_among
from racing_core.tables.importing.outline import MAX_SOURCE_POINTS, Outline, Point, length_of

_MOST_NUMBERS = 3 * MAX_SOURCE_POINTS
_MOST_DRAWN_LINES = 500
_LONGEST_STEP_DEGREES = 0.5
_SEPARATORS = "write longitude,latitude with a comma and a decimal point, and a space after each"


def read_kml(root: _Element, name: str) -> list[Outline]:
    return read_kml_files([root], name)


def read_kml_files(roots: Iterable[_Element], name: str) -> list[Outline]:
    """A KMZ's main file may only link to the others, so they are all read as one map."""
    features: list[Feature] = []
    has_links = has_pins = False
    for root in roots:
        features += (each for mark in root.iter("{*}Placemark") for each in _features(mark, name))
        has_links |= root.find(".//{*}NetworkLink") is not None
        has_pins |= root.find(".//{*}Point") is not None
    if len(features) > _MOST_DRAWN_LINES and not any("highway" in f.tags for f in features):
        features = _chained(features, name)
    if features:
        return circuits_among(features, name, in_degrees=True)
    if has_links:
        raise SetupError(
            "holds only a link to a map that is kept elsewhere; "
            "export it again with the data itself, and not as a network link"
        )
    what = "only pins, and no" if has_pins else "no"
    raise SetupError(f"has {what} path, track or polygon to race round; draw the circuit as a path")


def _chained(features: list[Feature], file_name: str) -> list[Feature]:
    """A log coloured by speed has a line for each step, which starts where the last ends."""
    chains: list[Feature] = []
    for each in features:
        for piece in each.pieces:
            if chains and chains[-1].pieces[0][-1] == piece[0]:
                chains[-1].pieces[0].extend(piece[1:])
                chains[-1] = Feature(file_name, chains[-1].pieces)
            else:
                chains.append(Feature(each.name, [piece], each.tags))
    return chains


def _features(mark: _Element, file_name: str) -> Iterator[Feature]:
    own_name = child_text(mark, "name")
    tags = _tags(mark) | ({"name": own_name} if own_name else {})
    # A logger starts a new track at each pause, so a placemark's tracks are one line.
    track = [_fix(each) for each in mark.iter("{*}coord") if (each.text or "").strip()]
    track = [place for place in track if any(place)]  # zeros, while it has no fix
    lines = [track, *map(_line, mark.iter("{*}LineString"))]
    rings = [[_line(ring)] for ring in mark.iter("{*}LinearRing") if not _is_hole(ring)]
    for pieces in (lines, *rings):
        if drawn := [piece for piece in pieces if len(piece) > 1]:
            yield Feature(own_name or file_name, drawn, tags)


def _tags(mark: _Element) -> dict[str, str]:
    """Overpass Turbo and GDAL put OpenStreetMap's tags here."""
    tags = {each.get("name", ""): child_text(each, "value") for each in mark.iter("{*}Data")}
    tags |= {each.get("name", ""): each.text or "" for each in mark.iter("{*}SimpleData")}
    return {key: value for key, value in tags.items() if value}


def _is_hole(ring: _Element) -> bool:
    parent = ring.getparent()
    return parent is not None and local_name(parent) == "innerBoundaryIs"


def _fix(coord: _Element) -> Point:
    return _point((coord.text or "").replace(",", " ").split(maxsplit=2), coord)


def _line(geometry: _Element) -> list[Point]:
    element = geometry.find("{*}coordinates")
    if element is None:
        return []
    words = (element.text or "").split(maxsplit=2 * _MOST_NUMBERS)
    text = " ".join(words).replace(" ,", ",").replace(", ", ",")
    if text.count(",") + text.count(" ") >= _MOST_NUMBERS:
        raise SetupError(f"has a line of over {MAX_SOURCE_POINTS:,} points; keep only the circuit")
    tuples = [each.strip(",").split(",") for each in text.split()]
    # Some programs add a measure after the height. Four whole numbers are decimal commas.
    most = 4 if len(tuples) > 1 and "." in text else 3
    if all(2 <= len(each) <= most for each in tuples):
        return [_point(each, element) for each in tuples]
    return _regrouped(re.findall(r"[^, ]+", text), element)


def _regrouped(numbers: list[str], element: _Element) -> list[Point]:
    """For numbers with one separator throughout. A wrong grouping leaps about the globe."""
    readings = [
        [_point(numbers[n : n + 2], element) for n in range(0, len(numbers), size)]
        for size in (2, 3)
        if len(numbers) % size == 0
    ]
    points = min(readings, key=length_of, default=[])
    if not points or max(map(dist, points, points[1:]), default=0) > _LONGEST_STEP_DEGREES:
        raise SetupError(
            f"line {element.sourceline}: the commas and spaces in <coordinates> do not mark out "
            f"points; {_SEPARATORS}"
        )
    return points


def _point(numbers: list[str], element: _Element) -> Point:
    try:
        return float(numbers[0]), float(numbers[1])
    except (ValueError, IndexError):
        raise SetupError(
            f"line {element.sourceline}: {','.join(numbers)[:60]!r} is not a point; {_SEPARATORS}"
        ) from None
