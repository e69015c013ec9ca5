"""Tells the kinds of XML apart."""

from collections.abc import Callable
from xml.etree.ElementTree import fromstring

from lxml import etree

from racing_core.setup import SetupError
from racing_core.tables.importing.files.xml_document import local_name, parse_xml
from racing_core.tables.importing.logs.gpx_reader import read_gpx, read_tcx
from racing_core.tables.importing.maps.kml_reader import read_kml
from racing_core.tables.importing.maps.osm_reader import read_osm_xml
from racing_core.tables.importing.outline import Outline
from racing_core.tables.importing.svg_reader import read_svg


def _read_svg(root: etree._Element, name: str) -> list[Outline]:
    return read_svg(fromstring(etree.tostring(root, encoding="unicode")), name)


_READERS: dict[str, Callable[[etree._Element, str], list[Outline]]] = {
    "svg": _read_svg,
    "gpx": read_gpx,
    "trainingcenterdatabase": read_tcx,
    "osm": read_osm_xml,
    **dict.fromkeys(("kml", "document", "folder", "placemark"), read_kml),
}
_NOT_READ = {
    "osmchange": "is a list of edits to OpenStreetMap, and not a map; export the area as .osm",
    "osm-script": "is an Overpass query, and not its answer; run it, and export the data",
    "featurecollection": "is GML; save it as GeoJSON or KML",
    "opendrive": "is an OpenDRIVE road network; save its centreline as CSV",
    "workbook": "is a workbook; save it as CSV",
}


def read_xml(data: bytes, name: str) -> list[Outline]:
    root = parse_xml(data)
    kind = local_name(root)
    if read := _READERS.get(kind.lower()):
        return read(root, name)
    other = f"is XML but not GPX, KML, OSM, SVG or TCX: it begins with {kind[:40]!r}"
    raise SetupError(_NOT_READ.get(kind.lower(), other))
