"""Reads OpenStreetMap's XML and JSON, as its Export button, JOSM and Overpass write them.

The parsing is lxml's and json's. Of the OpenStreetMap libraries, osmium reads no Overpass JSON,
and a way whose nodes are not all in the file is an error to overpy and is dropped by osm2geojson.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from lxml.etree import _Element

from racing_core.setup import SetupError
from racing_core.tables.importing.maps.osm_circuits import circuits_in
from racing_core.tables.importing.maps.osm_map import Member, OsmMap, OsmRelation, OsmWay
from racing_core.tables.importing.outline import Outline, Point

_Object = Mapping[str, Any]


def is_osm_json(document: Any) -> bool:
    return (
        isinstance(document, dict)
        and isinstance(document.get("elements"), list)
        and "type" not in document
    )


def read_osm_json(document: _Object, name: str) -> list[Outline]:
    _check_remark(document.get("remark"))
    osm = OsmMap(box=_box(document.get("bounds")))
    for each in _objects(document["elements"]):
        kind, key = str(each.get("type")).strip().lower(), str(each.get("id"))
        if kind == "node":
            osm.add_node(key, _place(each))
        elif kind == "way":
            nodes = [str(node) for node in _listed(each.get("nodes"))]
            osm.add_way(key, OsmWay(_json_tags(each), nodes, _json_places(each)))
        elif kind == "relation":
            members = [
                _member(member, _json_places(member))
                for member in _objects(each.get("members"))
                if member.get("type") == "way"
            ]
            osm.add_relation(key, OsmRelation(_json_tags(each), members))
        elif _listed(each.get("nodes") or each.get("geometry")):  # not an area or a count
            raise SetupError(f"has a line whose type is {kind[:40]!r}; it must be 'way'")
    return circuits_in(osm, name)


def read_osm_xml(root: _Element, name: str) -> list[Outline]:
    for remark in root.iterfind("{*}remark"):
        _check_remark(remark.text)
    # JOSM writes a box for each download, and the data then has no one edge.
    boxes = [dict(each.items()) for each in root.iterfind("{*}bounds")]
    osm = OsmMap(box=_box(boxes[0]) if len(boxes) == 1 else None)
    for key, node in _present(root, "node"):
        osm.add_node(key, _place(node))
    for key, way in _present(root, "way"):
        nodes = [each.get("ref", "") for each in way.iterfind("{*}nd")]
        osm.add_way(key, OsmWay(_xml_tags(way), nodes, _xml_places(way)))
    for key, relation in _present(root, "relation"):
        members = [
            _member(member, _xml_places(member))
            for member in relation.iterfind("{*}member")
            if member.get("type") == "way"
        ]
        osm.add_relation(key, OsmRelation(_xml_tags(relation), members))
    return circuits_in(osm, name)


def _check_remark(remark: object) -> None:
    """Overpass answers a query that failed with what it had so far, and says so in a remark."""
    if isinstance(remark, str) and "error" in remark.lower():
        raise SetupError(
            f"is incomplete, as Overpass stopped with {remark.strip()[:160]!r}; "
            "run the query again, on a smaller area or with a longer timeout"
        )


def _present(root: _Element, kind: str) -> Iterator[tuple[str, _Element]]:
    """JOSM keeps what was deleted in the file, until the change is uploaded."""
    for each in root.iterfind(f"{{*}}{kind}"):
        if each.get("action") != "delete" and each.get("visible") != "false":
            yield each.get("id", ""), each


def _xml_tags(element: _Element) -> dict[str, str]:
    return {tag.get("k", ""): tag.get("v", "") for tag in element.iterfind("{*}tag")}


def _xml_places(element: _Element) -> list[Point | None]:
    return [_place(each) for each in element.iterfind("{*}nd")]


def _json_tags(element: _Object) -> dict[str, str]:
    tags = element.get("tags")
    return {key: str(value) for key, value in tags.items()} if isinstance(tags, dict) else {}


def _json_places(element: _Object) -> list[Point | None]:
    """`out geom` with a box writes null for each node outside it."""
    geometry = _listed(element.get("geometry"))
    return [_place(each) if isinstance(each, dict) else None for each in geometry]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _objects(value: Any) -> list[_Object]:
    return [each for each in _listed(value) if isinstance(each, dict)]


def _member(member: _Object | _Element, places: list[Point | None]) -> Member:
    return Member(str(member.get("ref")), str(member.get("role") or ""), places)


def _place(node: _Object | _Element, prefix: str = "") -> Point | None:
    """None where there is none to read, which matters only if the circuit passes that node."""
    try:
        return float(node.get(f"{prefix}lon", "")), float(node.get(f"{prefix}lat", ""))
    except (TypeError, ValueError, OverflowError):
        return None


def _box(bounds: object) -> tuple[Point, Point] | None:
    if not isinstance(bounds, dict):
        return None
    least, most = _place(bounds, "min"), _place(bounds, "max")
    return (least, most) if least and most else None
