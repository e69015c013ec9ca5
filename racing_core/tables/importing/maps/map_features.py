"""Picks the circuits out of a map's lines, whichever kind of file they came in."""

import re
from dataclasses import dataclass, field, replace
from math import isclose

from racing_core.setup import SetupError
from racing_core.tables.importing.maps.way_network import Way, laps_of
from racing_core.tables.importing.outline import (
    MAX_SOURCE_POINTS,
    Outline,
    Point,
    from_degrees,
    is_loop,
    join_pieces,
    length_of,
)

_MOST_FEATURES = 20_000
_PIT_LANE = re.compile(
    r"(?i)\bpit[ _-]?(lane|road|entry|entrance|exit|in|out)\b|^pits?$|paddock(?! (hill|bend))"
    r"|service|escape"
    r"|boxen(gasse|ein|aus)|(voie|entr.e|sortie) des stands|(corsia|ingresso|uscita) (dei )?box"
    r"|calle de boxes|pitstraat|ピット(レーン|ロード)"
)
_LONGEST_JOIN_SHARE = 0.04
_LEAST_SHARE_WITH_SIDE_ROADS = 0.4  # of the main road; less is the pit lane and the straight by it


@dataclass(frozen=True)
class Feature:
    """One line of a map, which may be in pieces, with its OpenStreetMap tags if it has any."""

    name: str
    pieces: list[list[Point]]
    tags: dict[str, str] = field(default_factory=dict)

    @property
    def is_side_road(self) -> bool:
        words = (self.tags.get(key, "") for key in ("name", "raceway", "role", "description"))
        return "service" in self.tags or any(map(_PIT_LANE.search, words))


def circuits_among(features: list[Feature], file_name: str, in_degrees: bool) -> list[Outline]:
    features = flattened(_raceways_among(features), in_degrees)
    ways = [each for each in features if _is_part_of_a_lap(each)]
    whole = [each for each in features if not _is_part_of_a_lap(each)]
    outlines = [line for each in whole for line in _lines_of(each)]
    if len(ways) > 1 and (laps := _joined(ways, file_name)):
        # A relation repeats the lap that its ways make, and has the better name.
        named = [next((o for o in outlines if is_same(o, lap)), lap) for lap in laps]
        outlines = named + [each for each in outlines if each not in named]
    else:
        outlines = [line for each in features for line in _lines_of(each)]
    if not outlines:
        raise SetupError("has no LineString, MultiLineString or Polygon to race round")
    return [replace(each, in_metres=in_degrees) for each in outlines]


def is_same(one: Outline, other: Outline) -> bool:
    return isclose(one.length, other.length, rel_tol=1e-3) and other.points[0] in one.points


def is_raceway(tags: dict[str, str]) -> bool:
    return tags.get("highway") == "raceway" and tags.get("area") != "yes"


def _raceways_among(features: list[Feature]) -> list[Feature]:
    """Where some are tagged as a circuit, the rest are its buildings, car parks and paths."""
    raceways = [f for f in features if is_raceway(f.tags) or f.tags.get("type") == "circuit"]
    return raceways or features


def flattened(features: list[Feature], in_degrees: bool) -> list[Feature]:
    """With y down the screen, and in metres if they were in degrees."""
    if len(features) > _MOST_FEATURES:
        raise SetupError(f"has {len(features)} lines; the most is {_MOST_FEATURES}")
    flat = [point for each in features for piece in each.pieces for point in piece]
    if len(flat) > MAX_SOURCE_POINTS:
        raise SetupError(f"has {len(flat)} points; the most is {MAX_SOURCE_POINTS}")
    points = iter(from_degrees(flat) if in_degrees else [(x, -y) for x, y in flat])
    return [
        replace(each, pieces=[[next(points) for _ in piece] for piece in each.pieces if piece])
        for each in features
    ]


def _is_part_of_a_lap(feature: Feature) -> bool:
    pieces = feature.pieces
    return len(pieces) == 1 and ("highway" in feature.tags or not is_loop(pieces[0]))


def _joined(features: list[Feature], file_name: str) -> list[Outline]:
    """Their laps, and any longer road with two ends. Nothing, if no two of them join."""
    laps = laps_among(features, file_name)
    roads = open_roads(features, file_name, laps)
    return laps + roads if laps or len(roads) < len(features) else []


def laps_among(lines: list[Feature], name: str) -> list[Outline]:
    """The likeliest first. Side roads are used only if there is no lap without them."""
    main = _main_roads(lines)
    laps = laps_of(list(map(_as_way, main)))
    if not laps and len(main) < len(lines):
        least = _LEAST_SHARE_WITH_SIDE_ROADS * sum(length_of(each.pieces[0]) for each in main)
        laps = [lap for lap in laps_of(list(map(_as_way, lines))) if length_of(lap.points) > least]
    return [Outline(lap.name or name, lap.points, has_start=False) for lap in laps]


def open_roads(lines: list[Feature], name: str, laps: list[Outline]) -> list[Outline]:
    """The lines joined as far as they go. Beside laps, only a separate road that is longer.

    Otherwise a circuit with a gap in it would lose, unseen, to the kart track in its car park.
    """
    on_a_lap = {point for lap in laps for point in lap.points}
    longest = max((lap.length for lap in laps), default=0.0)
    apart = [each for each in _main_roads(lines) if on_a_lap.isdisjoint(each.pieces[0])]
    pieces = [_as_way(each).points for each in apart]
    if sum(map(length_of, pieces)) <= longest:
        return []
    notes = ["Its lines make no closed lap, so they were joined end to end."] * (len(pieces) > 1)
    chains = [chain for chain in join_pieces(pieces) if length_of(chain) > longest]
    return [Outline(name, chain, notes=notes) for chain in chains]


def _main_roads(lines: list[Feature]) -> list[Feature]:
    return [each for each in lines if not each.is_side_road] or lines


def _as_way(feature: Feature) -> Way:
    (points,), one_way = feature.pieces, feature.tags.get("oneway")
    name = feature.tags.get("name", "")
    return Way(points[::-1] if one_way == "-1" else points, name, one_way in ("yes", "-1"))


def _lines_of(feature: Feature) -> list[Outline]:
    """A line in pieces is one road, unless it forks, as a circuit with its pit lane does."""
    laps = laps_of([Way(piece) for piece in feature.pieces]) if len(feature.pieces) > 2 else []
    spare = sum(map(length_of, feature.pieces)) / length_of(laps[0].points) - 1 if laps else 0
    if _LONGEST_JOIN_SHARE < spare < 1:
        return [Outline(feature.name, lap.points, has_start=False) for lap in laps]
    return [Outline(feature.name, chain) for chain in join_pieces(feature.pieces)]
