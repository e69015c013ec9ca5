"""The order in which a table is furnished: whatever is hardest to find a place for goes first."""

from dataclasses import dataclass
from typing import Any

from racing_core.tables.generating.chance import Chance
from racing_core.tables.generating.furnishing import on_the_road
from racing_core.tables.generating.furnishing.beside_the_road import add_props
from racing_core.tables.generating.furnishing.dividers import add_gap, add_rails
from racing_core.tables.generating.furnishing.parts import parts_at
from racing_core.tables.generating.furnishing.rims import rim_of
from racing_core.tables.generating.furnishing.tabletop import Tabletop
from racing_core.tables.generating.roads.loop import Pose
from racing_core.tables.generating.theme import Feature, Theme

_FEWEST_BOX_ROWS = 3
_DIVIDERS = {"gap": add_gap, "rails": add_rails}


@dataclass(frozen=True)
class Furnished:
    """What furnishing decided."""

    start: float
    """Where on the loop the start line is."""
    course: dict[str, Any]
    surfaces: list[dict[str, Any]]
    blurb: str
    """A sentence about the chief hazard."""


def furnish(top: Tabletop, theme: Theme, with_divider: bool, chance: Chance) -> Furnished | None:
    """None if the road has no room for something that the table must have."""
    rim, rim_parts = rim_of(theme, top.width, top.height)
    top.parts += parts_at(rim_parts, Pose(0.0, 0.0, 1.0, 0.0), chance)
    divided = _DIVIDERS[theme.divider](top, chance) if with_divider else None
    start = on_the_road.choose_start(top)
    if start is None or (with_divider and not divided):
        return None
    blurbs = [divided] if divided else []
    # A theme lists its best hazard first, which gets more than its share of turns.
    hazards = theme.hazards if chance.happens(0.35) else chance.shuffled(theme.hazards)
    blurbs += _add_some(top, hazards, 1 if divided else 2, chance)
    if not any(part.kind == "set_pieces" for part in top.parts):
        _add_some(top, chance.shuffled(theme.set_pieces * 2), chance.whole(1, 2), chance)
    if on_the_road.add_boxes(top, start, chance) < _FEWEST_BOX_ROWS:
        return None
    surfaces = on_the_road.add_surface(top, theme, start, chance) if chance.happens(0.3) else []
    _add_small_things(top, theme, chance)
    kinds = [part.kind for part in top.parts]
    if not (blurbs and all(kind in kinds for kind in ("set_pieces", "patches", "bodies"))):
        return None
    add_props(top, theme, chance)
    edges = [-rim, -rim, top.width + rim, top.height + rim]
    return Furnished(start, {"table": edges, **top.course()}, surfaces, blurbs[0])


def _add_some(top: Tabletop, features: list[Feature], most: int, chance: Chance) -> list[str]:
    """The blurbs of the first few that fit."""
    blurbs: list[str] = []
    for feature in features:
        if len(blurbs) < most and on_the_road.add_feature(top, feature, chance):
            blurbs.append(feature.blurb)
    return blurbs


def _add_small_things(top: Tabletop, theme: Theme, chance: Chance) -> None:
    """By turns, so that a short road still gets some of each."""
    spills = chance.shuffled(theme.spills * 2)[: chance.whole(2, 3)]
    for turn in range(4):
        on_the_road.add_heap(top, theme, chance)
        if turn < len(spills):
            on_the_road.add_spill(top, spills[turn], chance)
        if theme.clutter and chance.happens(0.7):
            on_the_road.add_clutter(top, chance.pick(theme.clutter), chance)
