"""Reads circuits from GeoJSON."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from racing_core.setup import SetupError
from racing_core.tables.importing.maps.map_features import Feature, circuits_among
from racing_core.tables.importing.outline import Outline, Point

_NAME_KEYS = ("name", "title", "circuit", "location", "id")
_MAX_DEPTH = 8


def read_geojson(document: Any, name: str) -> list[Outline]:
    if isinstance(document, dict) and document.get("type") == "Topology":
        raise SetupError("is TopoJSON; save it as GeoJSON")
    if isinstance(document, dict) and "geometryType" in document:
        raise SetupError("is Esri's JSON; ask for it with f=geojson, or save it as GeoJSON")
    crs = str(_members(document).get("crs") or "CRS84") if isinstance(document, dict) else "CRS84"
    features = list(_features(document, name, {}, 0))
    if not features:
        raise SetupError("is JSON with no LineString, MultiLineString or Polygon to race round")
    if re.search(r"CRS:?(84|83|27)|\b4326\b", crs):
        return circuits_among(features, name, in_degrees=True)
    code = re.search(r"(?i)epsg\W.*?(\d{4,6})\b", crs[:500])
    converted = _in_degrees(features, int(code[1])) if code else None
    return circuits_among(converted or features, name, in_degrees=converted is not None)


def _in_degrees(features: list[Feature], epsg_code: int) -> list[Feature] | None:
    """None for a system that is not known, whose numbers are then taken as flat."""
    try:
        import pyproj  # slow to load, and installed only where it has a wheel
    except ImportError:
        raise SetupError(
            f"is in the projection EPSG:{epsg_code}, which needs the package pyproj; save it as "
            "longitude and latitude (EPSG:4326), or `pip install pyproj` beside the game"
        ) from None

    try:
        crs = pyproj.CRS.from_epsg(epsg_code)
        # Only shape and size matter, so the system's own datum is kept and no grid is needed.
        # Its own angles may be in another unit, such as grads.
        if crs.geodetic_crs is None:
            return None
        degrees = pyproj.crs.GeographicCRS(datum=crs.geodetic_crs.datum)
        convert = pyproj.Transformer.from_crs(crs, degrees, always_xy=True).transform
    except pyproj.exceptions.ProjError:
        return None
    return [
        replace(each, pieces=[[convert(x, y) for x, y in piece] for piece in each.pieces])
        for each in features
    ]


def _members(node: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in node.items()}


def _features(node: Any, name: str, tags: dict[str, str], depth: int) -> Iterator[Feature]:
    if depth > _MAX_DEPTH:
        raise SetupError(f"is nested more than {_MAX_DEPTH} deep")
    if isinstance(node, list | tuple):
        for each in node:
            yield from _features(each, name, tags, depth + 1)
    if not isinstance(node, dict):
        return
    members = _members(node)
    tags = _tags(members.get("properties")) or tags
    name = next((tags[key] for key in _NAME_KEYS if key in tags), name)
    kind, coordinates = str(members.get("type")).strip().lower(), members.get("coordinates")
    if coordinates is None:  # how some exporters write a feature with no shape
        kind = ""
    if kind == "linestring":
        yield Feature(name, [_positions(coordinates)], tags)
    elif kind == "multilinestring":
        yield Feature(name, [_positions(line) for line in _listed(coordinates)], tags)
    elif kind in ("polygon", "multipolygon"):
        for polygon in _listed(coordinates) if kind == "multipolygon" else [coordinates]:
            yield Feature(name, [_positions(ring) for ring in _listed(polygon)[:1]], tags)
    for key in ("features", "geometry", "geometries"):
        yield from _features(members.get(key), name, tags, depth + 1)


def _tags(properties: Any) -> dict[str, str]:
    """Some exporters put OpenStreetMap's tags under `tags`, and GDAL some under `other_tags`."""
    members = _members(properties) if isinstance(properties, dict) else {}
    if isinstance(members.get("tags"), dict):
        members |= _members(members.pop("tags"))
    members |= re.findall(r'"([^"]*)"=>"([^"]*)"', str(members.get("other_tags"))[:5000])
    return {key: str(value) for key, value in members.items() if value}


def _listed(value: Any) -> list[Any] | tuple[Any, ...]:
    if not isinstance(value, list | tuple):
        raise SetupError(f"coordinates holds {str(value)[:40]}; it must be lists of positions")
    return value


def _positions(line: Any) -> list[Point]:
    points = []
    for position in map(_listed, _listed(line)):
        try:
            points.append((float(position[0]), float(position[1])))
        except (TypeError, ValueError, IndexError, OverflowError):
            raise SetupError(f"{str(position)[:60]} is not [longitude, latitude]") from None
    return points
