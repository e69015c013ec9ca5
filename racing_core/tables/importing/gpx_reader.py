"""Reads the tracks of GPX, and of Garmin's TCX.

Only names and places are looked at. gpxpy builds every field of every point as well, and refuses
a file over any of them.
"""

from collections.abc import Iterable

from lxml.etree import _Element

from racing_core.setup import SetupError
from racing_core.tables.importing.outline import Outline, Point, from_degrees
from racing_core.tables.importing.xml_document import child_text


def read_gpx(root: _Element, name: str) -> list[Outline]:
    """A track's segments are one line, since a logger starts a new one at each lap or pause."""
    name = child_text(root, "name") or child_text(root, "metadata/{*}name") or name
    lines = [
        (
            child_text(line, "name") or name,
            [_place(each, each.get("lon"), each.get("lat")) for each in line.iter(point)],
        )
        for kind, point in (("{*}trk", "{*}trkpt"), ("{*}rte", "{*}rtept"))
        for line in root.iter(kind)
    ]
    only_waypoints = not lines and root.find("{*}wpt") is not None
    return _outlines(lines, ", only waypoints, which have no order" if only_waypoints else "")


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


def _outlines(lines: Iterable[tuple[str, list[Point | None]]], if_none: str) -> list[Outline]:
    fixed = ((title, [place for place in places if place]) for title, places in lines)
    outlines = [
        Outline(title, from_degrees(places), in_metres=True)
        for title, places in fixed
        if len(places) > 2
    ]
    if not outlines:
        raise SetupError(f"has no track or route of 3 points or more{if_none}")
    return outlines
