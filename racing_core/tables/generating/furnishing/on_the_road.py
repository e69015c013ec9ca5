"""What cars meet: the start line, hazards, set pieces, spills, loose things and boxes."""

from typing import Any

from racing_core.maths import PI, nearest
from racing_core.tables.generating.chance import Chance
from racing_core.tables.generating.furnishing.parts import parts_at
from racing_core.tables.generating.furnishing.tabletop import Tabletop
from racing_core.tables.generating.roads.loop import Pose
from racing_core.tables.generating.roads.rules import START_STRAIGHT, is_hairpin, is_sweeper
from racing_core.tables.generating.theme import Feature, Pattern, Theme

_GRID = 580.0  # enough for 32 cars on the narrowest road
_RUN_UP = 250.0
_BRAKING = 400.0  # a car that meets a spill here cannot slow for the loose bend beyond
_BOX_ROW_GAP = 3000.0
_BOX = {"in": "item_boxes", "name": "box", "r": 22}


def choose_start(top: Tabletop) -> float | None:
    """On the shortest straight that will do, which leaves the long ones for jumps."""
    for straight in sorted(top.loop.straights, key=lambda each: each.length):
        for ahead in range(nearest(_GRID), nearest(straight.length - START_STRAIGHT + _GRID), 20):
            if top.road_is_free(straight.start + ahead, _GRID, 250.0):
                top.take_road(straight.start + ahead, _GRID, 250.0)
                return straight.start + ahead
    return None


def add_feature(top: Tabletop, feature: Feature, chance: Chance) -> bool:
    before, after = feature.straight or (0.0, 180.0)
    for along, pose in chance.shuffled(top.road):
        if (
            (feature.straight is None or top.is_straight(along, before, after))
            and top.road_is_free(along, before + _RUN_UP, after)
            and top.add_if_room(parts_at(feature.parts, pose, chance, chance.sign()), along)
        ):
            top.take_road(along, before + _RUN_UP, after)
            return True
    return False


def add_surface(top: Tabletop, theme: Theme, start: float, chance: Chance) -> list[dict[str, Any]]:
    """Gives one big bend another surface, and returns the route's `surfaces`."""
    for bend in chance.shuffled(top.loop.bends):
        is_big = is_hairpin(bend) or is_sweeper(bend)
        if is_big and top.road_is_free(bend.start, _BRAKING, bend.length):
            top.take_road(bend.start, _BRAKING, bend.length)
            first = bend.start - start + (top.loop.length if bend.start < start else 0.0)
            stretch = {"start": nearest(first), "end": nearest(first + bend.length)}
            return [stretch | {"surface": chance.pick(theme.surfaces)}]
    return []


def add_boxes(top: Tabletop, start: float, chance: Chance) -> int:
    """Rows of them, spread round the lap. Returns how many rows found a place."""
    rows, added = nearest(top.loop.length / _BOX_ROW_GAP), 0
    row = [_BOX | {"y": 0.46 * top.half_width * lane} for lane in (-1.5, -0.5, 0.5, 1.5)]
    for number in range(rows):
        wanted = start + (number + 0.4) * top.loop.length / rows
        for along, pose in sorted(top.road, key=lambda each: top.loop.apart(each[0], wanted))[:40]:
            if top.road_is_free(along, 60.0, 60.0) and top.add_if_room(
                parts_at(row, pose, chance), along
            ):
                top.take_road(along, 150.0, 150.0)
                added += 1
                break
    return added


def add_spill(top: Tabletop, spill: Pattern, chance: Chance) -> None:
    """To one side, so that there is a dry line past it."""
    size = chance.between(0.85, 1.2)
    aside = max(0.5 * size * spill["h"] - 15.0, 0.5 * top.half_width)
    sized = {"w": size * spill["w"], "h": size * spill["h"], "angle": chance.between(-0.2, 0.2)}
    pattern = {"in": "patches", "shape": "ellipse", **spill, **sized, "y": aside}
    add_feature(top, Feature(parts=[pattern]), chance)


def add_clutter(top: Tabletop, clutter: Pattern, chance: Chance) -> None:
    aside = top.half_width * chance.between(0.5, 0.75)
    pattern = clutter | {"y": aside, "angle": chance.between(-0.5, 0.5), "on_road": True}
    add_feature(top, Feature(parts=[pattern]), chance)


def add_heap(top: Tabletop, theme: Theme, chance: Chance) -> None:
    """Loose things, strewn down a short stretch from one side to the other."""
    step = 2.0 * theme.loose["r"] + 12.0
    count = chance.whole(max(theme.loose_in_a_heap - 2, 1), theme.loose_in_a_heap)
    free = [along for along, _ in top.road if top.road_is_free(along, 80.0, count * step)]
    if not free:
        return
    along, side = chance.pick(free), chance.sign()
    for number in range(count):
        side = -side
        pose = top.loop.pose_at(along + number * step)
        x, y = pose.point(0.0, side * top.half_width * chance.between(0.2, 0.8))
        turned = Pose.facing(x, y, chance.between(-PI, PI))
        top.add_if_room(parts_at([theme.loose | {"in": "bodies"}], turned, chance), along)
    top.take_road(along, 150.0, count * step + 100.0)
