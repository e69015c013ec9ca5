"""Tells the kinds of XML apart, and reads GPX and KML."""

import re
import warnings
from xml.etree.ElementTree import Element, ParseError

import gpxpy
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from racing_core.setup import SetupError
from racing_core.tables.importing.geojson_reader import read_geojson
from racing_core.tables.importing.outline import Outline, from_degrees
from racing_core.tables.importing.svg_reader import read_svg


def read_xml(text: str, name: str) -> list[Outline]:
    text = re.sub(r"^\s*<\?xml[^>]*>", "", text).strip()  # its encoding has been dealt with
    root = _parse_safely(text)
    namespace, _, kind = root.tag.rpartition("}")
    if kind.lower() == "svg":
        return read_svg(root, name)
    del root  # the libraries below parse the text again, and two trees would double the memory
    try:
        if kind == "gpx":
            return _read_gpx(text, name)
        if kind in ("kml", "Document"):
            return _read_kml(text, namespace and f"{namespace}}}", name)
    except SetupError:
        raise
    except Exception as error:  # both libraries let built-in errors out, besides their own
        raise SetupError(f"cannot be read as {kind.upper()} ({error!s:.120})") from None
    raise SetupError(f"is XML but not SVG, GPX or KML: it begins with {kind[:40]!r}")


def _parse_safely(text: str) -> Element:
    """Illustrator declares entities, and expat limits how far they expand. None may name a file."""
    try:
        root: Element = fromstring(text, forbid_entities=False)
    except DefusedXmlException:
        raise SetupError(
            "has XML entities that name other files; save it as plain SVG, GPX or KML"
        ) from None
    except ParseError as error:
        raise SetupError(f"is not well-formed XML: {error}") from None
    return root


def _read_gpx(text: str, name: str) -> list[Outline]:
    """A track's segments are one line, since a logger starts a new one at each lap or pause."""
    gpx = gpxpy.parse(text)
    lines = [
        (track.name, [(p.longitude, p.latitude) for each in track.segments for p in each.points])
        for track in gpx.tracks
    ]
    lines += [(each.name, [(p.longitude, p.latitude) for p in each.points]) for each in gpx.routes]
    fixed = [(title, [place for place in places if any(place)]) for title, places in lines]
    outlines = [
        Outline(title or gpx.name or name, from_degrees(places), in_metres=True)
        for title, places in fixed
        if len(places) > 2
    ]
    if not outlines:
        raise SetupError("has no track or route of 3 points or more")
    return outlines


def _read_kml(text: str, namespace: str, name: str) -> list[Outline]:
    with warnings.catch_warnings(action="ignore"):  # that it cannot pretty-print without lxml
        import fastkml

    document = fastkml.KML.from_string(text, ns=namespace, name_spaces={"kml": namespace})
    features = [
        {"properties": {"name": mark.name}, "geometry": mark.geometry.__geo_interface__}
        for mark in fastkml.find_all(document, of_type=fastkml.Placemark)
        if isinstance(mark, fastkml.Placemark) and mark.geometry
    ]
    return read_geojson(features, name)
