"""Reads the tracks of GPX, and of Garmin's TCX.

Only names and places are looked at. gpxpy converts every field of every point, has no lenient mode,
and so refuses a whole log over `<fix>3D</fix>`, `<sat>7.0</sat>` or a blank `<ele>`.
"""

import re
from collections.abc import Iterable
from math import dist

from lxml.etree import _Element

from racing_core.setup import SetupError
from racing_core.tables.importing.files.xml_document import child_text
from racing_core.tables.importing.maps.map_features import Feature, circuits_among, is_raceway
from racing_core.tables.importing.outline import (
    MAX_PIECES,
    MAX_SOURCE_POINTS,
    Outline,
    Point,
    from_degrees,
    is_loop,
    join_pieces,
    length_of,
)
from racing_core.tables.importing.tracing import notes_on_doubling

_LEAST_SECTOR_GAP_SHARE = 0.03  # of its length; a track whose ends are closer is a lap by itself

_Line = tuple[str, list[Point | None]]
"""A track's name and its places, with None where it had no fix."""


def read_gpx(root: _Element, name: str) -> list[Outline]:
    """A track's segments are one line, since a logger starts a new one at each lap or pause."""
    name = child_text(root, "name") or child_text(root, "metadata/{*}name") or name
    if ways := _raceways(root, name):
        return circuits_among(ways, name, in_degrees=True)
    lines = [
        (child_text(line, "name") or name, _places(line, point))
        for kind, point in (("{*}trk", "{*}trkpt"), ("{*}rte", "{*}rtept"))
        for line in root.iter(kind)
    ]
    lines = _with_sectors_joined(lines, name)
    only_waypoints = not lines and root.find("{*}wpt") is not None
    return _outlines(lines, ", only waypoints, which have no order" if only_waypoints else "")


def _with_sectors_joined(lines: list[_Line], name: str) -> list[_Line]:
    """Tracks that together make a lap become one. Two runs up the same hill make none."""
    fixed = [[place for place in places if place] for _, places in lines]
    sectors = {
        n: places
        for n, places in enumerate(fixed)
        if places and dist(places[0], places[-1]) > _LEAST_SECTOR_GAP_SHARE * length_of(places)
    }
    if not 1 < len(sectors) <= MAX_PIECES or sum(map(len, sectors.values())) > MAX_SOURCE_POINTS:
        return lines
    laps: list[_Line] = []
    used: set[int] = set()
    for chain in filter(is_loop, join_pieces(list(sectors.values()))):
        on_chain = set(chain)
        parts = [n for n, places in sectors.items() if on_chain.issuperset(places)]
        if len(parts) > 1 and not _doubles_back(chain):
            start = chain.index(sectors[parts[0]][0])
            laps.append((name, [*chain[start:], *chain[:start]]))
            used.update(parts)
    return laps + [line for n, line in enumerate(lines) if n not in used]


def _doubles_back(places: list[Point]) -> bool:
    try:
        return bool(notes_on_doubling(Outline("", from_degrees(places), in_metres=True)))
    except SetupError:  # it runs beside itself
        return True


def _raceways(root: _Element, name: str) -> list[Feature]:
    """Overpass Turbo writes a track for each way, with its tags as lines of the description."""
    ways = []
    for track in root.iter("{*}trk"):
        tags = dict(re.findall(r"(?m)^([\w:]+)=(.*)", child_text(track, "desc")))
        if is_raceway(tags) and len(places := list(filter(None, _places(track, "{*}trkpt")))) > 1:
            ways.append(Feature(tags.get("name", name), [places], tags))
    return ways


def _places(line: _Element, point_tag: str) -> list[Point | None]:
    return [_place(each, each.get("lon"), each.get("lat")) for each in line.iter(point_tag)]


def read_tcx(root: _Element, name: str) -> list[Outline]:
    lines = [
        (child_text(line, "Name") or name, list(map(_tcx_place, line.iter("{*}Trackpoint"))))
        for line in root.iter("{*}Activity", "{*}Course")
    ]
    return _outlines(lines, "; was it recorded with GPS on?")


def _tcx_place(point: _Element) -> Point | None:
    east, north = (
        child_text(point, f"Position/{{*}}{axis}Degrees") for axis in ("Longitude", "Latitude")
    )
    return _place(point, east, north)


def _place(point: _Element, longitude: str | None, latitude: str | None) -> Point | None:
    """A logger with no fix writes nothing, zeros or NaN."""
    texts = [(each or "").strip() for each in (longitude, latitude)]
    if all(each.lower() in ("", "nan") for each in texts):
        return None
    try:
        east, north = (float(each.replace(",", ".")) for each in texts)
    except ValueError:
        raise SetupError(
            f"line {point.sourceline}: a point has latitude {texts[1][:30]!r} and longitude "
            f"{texts[0][:30]!r}; both must be numbers of degrees"
        ) from None
    return (east, north) if east or north else None


def _outlines(lines: Iterable[_Line], if_none: str) -> list[Outline]:
    fixed = ((title, [place for place in places if place]) for title, places in lines)
    outlines = [
        Outline(title, from_degrees(places), in_metres=True)
        for title, places in fixed
        if len(places) > 2
    ]
    if not outlines:
        raise SetupError(f"has no track or route of 3 points or more{if_none}")
    return outlines
