"""What runs right across a table: the gap between two desks, or a toy railway."""

from typing import NamedTuple

from racing_core.tables.generating.chance import Chance
from racing_core.tables.generating.furnishing.parts import parts_at
from racing_core.tables.generating.furnishing.tabletop import Tabletop
from racing_core.tables.generating.roads.loop import Pose
from racing_core.tables.generating.theme import Pattern

_STEP = 40
_SQUARE = 0.998  # the cosine of the most that a road may slant, to cross on a ruler
_NEARLY_SQUARE = 0.92
_GAP = 170
_RULER = 150
_OVERHANG = 70
_JUMP_ROOM = 400.0
_RULER_ROOM = 230.0

GAP_BLURBS = (
    "Two desks and a long drop, with a leap each way.",
    "Two desks and a long drop: one way is a ruler, and the other a leap.",
    "Two desks and a long drop, with only a ruler each way.",
)
"""By how many of the two ways across are rulers."""
RAILWAY_BLURB = "Two level crossings, and the trains stop for nobody."


class _Meeting(NamedTuple):
    """Where the road meets a line, in that line's own terms."""

    along: float
    across: float
    way: float
    """The cosine of the road's angle to the line's forward direction."""


class _Line(NamedTuple):
    """From one edge of the table to the other. It runs to the right of `origin`."""

    origin: Pose
    length: int
    meetings: list[_Meeting]


def add_gap(top: Tabletop, chance: Chance) -> str | None:
    """The blurb for it, or None if the road leaves no place for one."""
    line = _find_line(top, chance, room=_JUMP_ROOM, room_if_square=_RULER_ROOM)
    if line is None:
        return None
    cramped = [m for m in line.meetings if not top.is_straight(m.along, _JUMP_ROOM, _JUMP_ROOM)]
    bridges = cramped or [each for each in line.meetings if abs(each.way) > _SQUARE][:1]
    ends = [-_OVERHANG, *(m.across + side * _RULER / 2 for m in bridges for side in (-1, 1))]
    ends.append(line.length + _OVERHANG)
    patterns: list[Pattern] = [
        {"in": "pits", "name": "gap", "y": (first + last) / 2, "w": _GAP, "h": last - first}
        for first, last in zip(ends[::2], ends[1::2], strict=True)
    ]
    for meeting in line.meetings:
        if meeting in bridges:
            ruler = {"in": "patches", "name": "ruler", "w": 2 * _RULER_ROOM + 80, "h": _RULER}
            patterns.append(ruler | {"y": meeting.across})
        else:
            patterns.append(_binder(top, line, meeting))
        top.take_road(meeting.along, 750.0, 480.0)
    top.parts += parts_at(patterns, line.origin, chance)
    return GAP_BLURBS[len(bridges)]


def _binder(top: Tabletop, line: _Line, meeting: _Meeting) -> Pattern:
    pose = top.loop.pose_at(meeting.along - (_GAP / 2 + 57) / abs(meeting.way))
    x, y = line.origin.relative(pose.x, pose.y)
    return {
        **{"in": "ramps", "name": "binder", "x": x, "y": y, "w": 112, "h": 330},
        **{"angle": 0.0 if meeting.way > 0.0 else 3.1416, "lift": 0.0018},
        "color": ["#e5484d", "#35b866", "#3e8ef7"],
    }


def add_rails(top: Tabletop, chance: Chance) -> str | None:
    """The blurb for them, or None if the road leaves no place for any."""
    line = _find_line(top, chance, room=130.0, room_if_square=130.0)
    if line is None:
        return None
    rails = {"in": "decals", "name": "rails", "w": line.length - 40, "h": 96, "angle": 1.5708}
    patterns: list[Pattern] = [rails | {"y": line.length / 2}]
    train = {"in": "set_pieces", "name": "train", "r": 52, "period": 9, "seconds": 1.8}
    first, last = (meeting.across for meeting in line.meetings)
    reach = min(400.0, 0.5 * (last - first) - 60.0)
    patterns += [
        train | {"y": first - 260, "to": [0, first + reach], "delay": 2, "color": "#e5484d"},
        train | {"y": last + 260, "to": [0, last - reach], "delay": 6, "color": "#3e8ef7"},
    ]
    for meeting in line.meetings:
        top.take_road(meeting.along, 250.0, 250.0)
    top.parts += parts_at(patterns, line.origin, chance)
    return RAILWAY_BLURB


def _find_line(top: Tabletop, chance: Chance, room: float, room_if_square: float) -> _Line | None:
    """One that the road crosses just twice, with that much straight road on each side."""
    origins = [(Pose(x, 0.0, 1.0, 0.0), top.height) for x in range(900, top.width - 900, _STEP)]
    origins += [
        (Pose(top.width, y, 0.0, 1.0), top.width) for y in range(900, top.height - 900, _STEP)
    ]
    for origin, length in chance.shuffled(origins):
        meetings = _meetings(top, origin, room, room_if_square)
        if len(meetings) == 2 and all(
            abs(origin.relative(pose.x, pose.y)[0]) > top.half_width + _GAP
            or any(top.loop.apart(along, each.along) < 420.0 for each in meetings)
            for along, pose in top.road
        ):
            return _Line(origin, length, meetings)
    return None


def _meetings(top: Tabletop, origin: Pose, room: float, room_if_square: float) -> list[_Meeting]:
    found = []
    for straight in top.loop.straights:
        way = straight.pose.dx * origin.dx + straight.pose.dy * origin.dy
        if abs(way) >= _NEARLY_SQUARE:
            ahead = -origin.relative(straight.pose.x, straight.pose.y)[0] / way
            along = straight.start + ahead
            needed = room_if_square if abs(way) > _SQUARE else room
            if needed <= ahead <= straight.length - needed and top.road_is_free(along, room, room):
                found.append(
                    _Meeting(along, origin.relative(*straight.pose.point(ahead, 0))[1], way)
                )
    return sorted(found, key=lambda meeting: meeting.across)
