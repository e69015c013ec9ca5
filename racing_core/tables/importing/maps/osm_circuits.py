"""Finds the circuits among all that an OpenStreetMap file holds, or says why there is none."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice

from racing_core.setup import SetupError
from racing_core.tables.importing.maps.map_features import (
    Feature,
    flattened,
    is_raceway,
    is_same,
    laps_among,
    open_roads,
)
from racing_core.tables.importing.maps.osm_map import OsmMap, OsmRelation, OsmWay
from racing_core.tables.importing.outline import MAX_SOURCE_POINTS, Outline, length_of

MAX_LAYOUTS = 30
_MOST_OTHER_WAYS = 500
_LEAST_SHARE = 1 / 3  # of the ways' length; a smaller lap is a roundabout or a pit lane's loop
_MOTOR_SPORTS = {"motor", "karting", "motocross"}
_DIRECTIONS = {"forward": "yes", "backward": "-1"}
_NOT_IN_THE_LAP = ("pit", "joker", "penalty", "inner")
_WHOLE_CIRCUIT = "export a box that holds the whole circuit"


@dataclass(frozen=True)
class _Road:
    """Ways that may make a circuit together: a relation's members, or all the raceways."""

    name: str
    lines: list[Feature]
    gap: str
    """Why some of it may be missing from the file."""
    is_relation: bool = False

    @property
    def least_length(self) -> float:
        main = [each for each in self.lines if not each.is_side_road]
        return _LEAST_SHARE * sum(length_of(each.pieces[0]) for each in main)


def circuits_in(osm: OsmMap, file_name: str) -> list[Outline]:
    _check_has_lines(osm)
    name = _venue(osm) or file_name
    roads = _circuits(osm, name)
    found = _outlines(roads) if roads else _without_raceways(osm, name)
    if not found:
        raise SetupError("has a raceway with no length; " + _WHOLE_CIRCUIT)
    return [replace(each, in_metres=True) for each in found]


def _check_has_lines(osm: OsmMap) -> None:
    if any(map(osm.pieces_of, osm.ways.values())):
        return
    if osm.ways or osm.relations:
        raise SetupError(
            "lists ways or relations without the places of their nodes; "
            "end the Overpass query with `out geom;`, or add /full to the object's address"
        )
    if osm.nodes:
        raise SetupError("has only nodes, and no way that joins them; ask for the circuit's ways")
    raise SetupError("is OpenStreetMap data with nothing in it; check the query's area and tags")


def _venue(osm: OsmMap) -> str:
    """The name of the grounds, as raceways are mostly named for their corners."""
    names = {
        tags["name"]
        for tags in (each.tags for group in (osm.ways, osm.relations) for each in group.values())
        if "name" in tags and tags.keys() & {"leisure", "landuse"} and _is_for_motors(tags)
    }
    return names.pop() if len(names) == 1 else ""


def _is_for_motors(tags: dict[str, str]) -> bool:
    return not _MOTOR_SPORTS.isdisjoint(tags.get("sport", "").split(";"))


def _is_layout(relation: OsmRelation) -> bool:
    tags = relation.tags
    if tags.get("type") == "route":
        return "raceway" in (tags.get("route"), tags.get("highway")) or _is_for_motors(tags)
    return tags.get("type") == "circuit" and "power" not in tags


def _circuits(osm: OsmMap, name: str) -> list[_Road]:
    """Relations come first: they have the names, and a street circuit's streets."""
    layouts = list(filter(_is_layout, osm.relations.values()))
    if len(layouts) > MAX_LAYOUTS:
        raise SetupError(
            f"has {len(layouts)} circuits, and the most is {MAX_LAYOUTS}; export only one place"
        )
    roads = [_layout(osm, each, name) for each in layouts]
    aside = _ways_aside(layouts)
    raceways = [
        replace(way, tags=way.tags | {"role": "pit_lane"}) if key in aside else way
        for key, way in osm.ways.items()
        if is_raceway(way.tags)
    ]
    roads.append(_road(osm, name, raceways))
    if not any(road.lines for road in roads) and (gap := next((r.gap for r in roads if r.gap), "")):
        raise SetupError(gap)
    return [road for road in roads if road.lines]


def _ways_aside(relations: list[OsmRelation]) -> set[str]:
    """Those that are a pit lane or the like to every relation that has them."""
    members = [member for each in relations for member in each.members]
    in_a_lap = {each.way for each in members if not each.role.startswith(_NOT_IN_THE_LAP)}
    return {each.way for each in members} - in_a_lap


def _layout(osm: OsmMap, relation: OsmRelation, name: str) -> _Road:
    roles = {m.way: m.role for m in relation.members if not m.role.startswith(_NOT_IN_THE_LAP)}
    ways = [_as_member(osm.ways[key], role) for key, role in roles.items() if key in osm.ways]
    road = _road(osm, relation.tags.get("name", name), ways)
    missing = len(roles) - len(ways)
    gap = f"lacks {missing} of the {len(roles)} ways of {road.name[:64]!r}; {_WHOLE_CIRCUIT}"
    return replace(road, gap=gap if missing else road.gap, is_relation=True)


def _as_member(way: OsmWay, role: str) -> OsmWay:
    """A street's own tags are for everyday traffic, which a race does not obey."""
    tags = way.tags if is_raceway(way.tags) else {}
    direction = {"oneway": _DIRECTIONS[role]} if role in _DIRECTIONS else {}
    return replace(way, tags=tags | direction)


def _road(osm: OsmMap, name: str, ways: list[OsmWay]) -> _Road:
    if sum(max(len(way.nodes), len(way.places)) for way in ways) > MAX_SOURCE_POINTS:
        raise SetupError(f"has over {MAX_SOURCE_POINTS:,} points of road; export only the circuit")
    lines = [Feature(name, [piece], way.tags) for way in ways for piece in osm.pieces_of(way)]
    lacking = sum(osm.places_of(way).count(None) for way in ways)
    if lacking:
        gap = f"lacks the places of {lacking} of the circuit's nodes; {_WHOLE_CIRCUIT}"
        return _Road(name, lines, gap)
    # An export has each way that enters its box, whole, and none of the ways that go on from it.
    uses = Counter(point for each in lines for point in each.pieces[0])
    ends = (each.pieces[0][end] for each in lines if not each.is_side_road for end in (0, -1))
    is_cut = any(uses[end] == 1 and osm.is_outside(end) for end in ends)
    gap = f"has a circuit that runs off the edge of the export; {_WHOLE_CIRCUIT}"
    return _Road(name, lines, gap if is_cut else "")


def _on_one_plane(roads: list[_Road]) -> list[_Road]:
    lines = iter(flattened([line for road in roads for line in road.lines], in_degrees=True))
    return [replace(road, lines=list(islice(lines, len(road.lines)))) for road in roads]


def _outlines(roads: list[_Road]) -> list[Outline]:
    """The laps, and any road with two ends that is longer than they are."""
    laps: list[Outline] = []
    unclosed: list[tuple[Outline, str]] = []
    for road in _on_one_plane(roads):
        found = laps_among(road.lines, road.name)
        if road.is_relation:
            # With ways missing, a lap among the rest is not the one that the relation names.
            name = f"Part of {road.name}" if road.gap else road.name
            found = [replace(o, name=name) for o in found if o.length >= road.least_length]
        laps += [lap for lap in found if not any(is_same(lap, known) for known in laps)]
        if not (found and road.is_relation):
            unclosed += [(line, road.gap) for line in open_roads(road.lines, road.name, found)]
    longest = max((lap.length for lap in laps), default=0.0)
    unclosed = [(line, gap) for line, gap in unclosed if line.length > longest]
    gap = next((road.gap for road in roads if road.gap), "")
    if gap and not laps:
        raise SetupError(gap)
    outlines = [replace(lap, notes=[f"The file also {gap}."]) for lap in laps] if gap else laps
    for line, its_gap in unclosed:
        if not any(is_same(line, known) for known in outlines):
            part = replace(line, name=f"Part of {line.name}", notes=[f"The file {its_gap}."])
            outlines.append(part if its_gap else line)
    return outlines


def _without_raceways(osm: OsmMap, name: str) -> list[Outline]:
    """A track of another kind, or else roads that someone picked out to make a circuit."""
    aside = _ways_aside(list(osm.relations.values()))
    ways = {key: way for key, way in osm.ways.items() if key not in aside}
    outer = {m.way for r in osm.relations.values() if _is_track(r.tags) for m in r.members}
    tracks = [way for key, way in ways.items() if _is_track(way.tags) or key in outer]
    streets = [way for way in ways.values() if "highway" in way.tags or not way.tags]
    if 0 < len(tracks) <= _MOST_OTHER_WAYS:
        note = "It has no raceway drawn as a line, so this follows a track, or a track's edge."
        found = _outlines([_road(osm, name, tracks)])
        return [replace(each, notes=[*each.notes, note]) for each in found]
    chosen = list(ways.values()) if len(ways) == 1 else streets
    if len(chosen) == len(ways) <= _MOST_OTHER_WAYS:
        road = _road(osm, name, chosen)
        least = _on_one_plane([road])[0].least_length
        if found := [each for each in _outlines([road]) if each.length >= least]:
            return found
    raise SetupError(
        f"has no way tagged highway=raceway and no circuit relation among its {len(osm.ways):,} "
        "ways; export a box that holds a circuit, or only the streets that make your lap"
    )


def _is_track(tags: dict[str, str]) -> bool:
    """A running track, a raceway that is drawn as an area, or one that is no longer used."""
    kinds = (value for key, value in tags.items() if key.rpartition(":")[2] == "highway")
    return tags.get("leisure") == "track" or "raceway" in kinds
