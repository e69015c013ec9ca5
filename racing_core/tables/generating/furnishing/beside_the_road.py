"""The props that make a table look lived on. None is in a car's way on the road or its shoulder."""

from dataclasses import replace

from racing_core.maths import HALF_PI, PI, norm
from racing_core.tables.generating.chance import Chance
from racing_core.tables.generating.furnishing.parts import Part, parts_at
from racing_core.tables.generating.furnishing.tabletop import Tabletop
from racing_core.tables.generating.roads.loop import Pose
from racing_core.tables.generating.roads.rules import SHOULDER
from racing_core.tables.generating.theme import Prop, Theme

_SPOT_SPACING = 80
_SMALLEST, _LARGEST = 0.72, 1.15  # of a centrepiece, against its usual size
_TRIES = 40


def add_props(top: Tabletop, theme: Theme, chance: Chance) -> None:
    """The biggest go first, and each goes where there is most room."""
    spots = _OpenSpots(top)
    # A theme's first prop is its largest, and smaller ones would leave it no room.
    props = [theme.props[0], *theme.centrepieces, *theme.props[1:]]
    firsts = [chance.whole(0, 59) for _ in props]
    for copy in range(max(prop.most for prop in props)):
        for kind, first in zip(props, firsts, strict=True):
            if copy >= kind.most:
                continue
            prop = _variant(kind, first + copy)
            if prop.lie == "along_edge":
                _add_along_edge(top, prop, chance)
            elif not (kind in theme.centrepieces and _add_in_bend(top, prop, chance)):
                _add_in_the_open(top, prop, spots, chance)
    for prop in theme.litter:
        for _ in range(chance.whole((prop.most + 1) // 2, prop.most)):
            _scatter(top, prop, chance)


def _variant(prop: Prop, number: int) -> Prop:
    """Colours and labels go by turns, so that two of a kind on one table differ."""
    parts = [
        {key: it[number % len(it)] if isinstance(it, list) else it for key, it in part.items()}
        for part in prop.parts
    ]
    return replace(prop, parts=parts)


class _OpenSpots:
    """A lattice of places, each with its distance to the nearest road, edge or part."""

    def __init__(self, top: Tabletop) -> None:
        self._top = top
        self._parts_seen = 0
        self._spots = []
        road, verge = [pose for _, pose in top.road[::3]], top.half_width + SHOULDER
        for x in range(_SPOT_SPACING, top.width, _SPOT_SPACING):
            for y in range(_SPOT_SPACING, top.height, _SPOT_SPACING):
                to_road = min([norm(pose.x - x, pose.y - y) for pose in road]) - verge
                self._spots.append((min(to_road, x, y, top.width - x, top.height - y), x, y))

    def roomiest(self, count: int) -> list[tuple[float, int, int]]:
        for part in self._top.parts[self._parts_seen :]:
            distance = part.footprint.distance
            self._spots = [
                (min(room, distance(x, y)), x, y) for room, x, y in self._spots if room > 50.0
            ]
        self._parts_seen = len(self._top.parts)
        return sorted(self._spots, reverse=True)[:count]


def _add_in_bend(top: Tabletop, prop: Prop, chance: Chance) -> bool:
    for bend in chance.shuffled([each for each in top.loop.bends if abs(each.turn) > 1.5]):
        x, y, radius = bend.peg
        scale = (abs(radius) - top.half_width - SHOULDER - 8.0) / prop.parts[0]["r"]
        if _SMALLEST <= scale <= 1.5 * _LARGEST and top.add_if_room(
            _parts(prop, x, y, chance, min(scale, _LARGEST))
        ):
            return True
    return False


def _add_in_the_open(top: Tabletop, prop: Prop, spots: _OpenSpots, chance: Chance) -> None:
    for tried, (_, x, y) in enumerate(spots.roomiest(_TRIES)):
        scale = chance.between(0.92, 1.1) - 0.25 * tried / _TRIES
        moved_x, moved_y = x + chance.between(-45.0, 45.0), y + chance.between(-45.0, 45.0)
        if top.add_if_room(_parts(prop, moved_x, moved_y, chance, scale)):
            return


def _add_along_edge(top: Tabletop, prop: Prop, chance: Chance) -> None:
    for _ in range(_TRIES):
        inset, heading = chance.between(70.0, 150.0), chance.pick((0.0, PI))
        x, y = chance.between(0.0, top.width), chance.pick((inset, top.height - inset))
        if chance.happens(0.4):
            x, y = chance.pick((inset, top.width - inset)), chance.between(0.0, top.height)
            heading += HALF_PI
        pose = Pose.facing(x, y, heading + chance.between(-0.07, 0.07))
        if top.add_if_room(parts_at(prop.parts, pose, chance)):
            return


def _scatter(top: Tabletop, prop: Prop, chance: Chance) -> None:
    for _ in range(_TRIES):
        x, y = chance.between(0.0, top.width), chance.between(0.0, top.height)
        if top.add_if_room(_parts(prop, x, y, chance, chance.between(0.92, 1.08))):
            return


def _parts(prop: Prop, x: float, y: float, chance: Chance, scale: float) -> list[Part]:
    most = 0.5 if prop.lie == "upright" else PI
    return parts_at(prop.parts, Pose.facing(x, y, chance.between(-most, most)), chance, scale=scale)
