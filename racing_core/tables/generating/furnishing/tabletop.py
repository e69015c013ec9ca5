"""A table that is being furnished: what is on it so far, and where there is still room."""

from typing import Any

from racing_core.maths import norm
from racing_core.tables.generating.furnishing.parts import Footprint, Part
from racing_core.tables.generating.roads.framing import Framed
from racing_core.tables.generating.roads.rules import SHOULDER, crossings

_LISTS = ("patches", "ramps", "pits", "obstacles", "bodies", "set_pieces", "item_boxes", "decals")
_ROAD_SPACING = 50.0
_CLEAR_OF_CROSSING = 330.0
_GAP_BETWEEN_PARTS = 28.0
_GAP_AT_EDGE = 20.0


class Tabletop:
    """Keeps parts apart, and gives each stretch of road to one thing only."""

    def __init__(self, framed: Framed, half_width: int) -> None:
        self.loop, self.width, self.height = framed
        self.half_width = half_width
        self.parts: list[Part] = []
        self.road = self.loop.samples(_ROAD_SPACING)
        self._taken: list[tuple[float, float]] = []  # the middle of each stretch, and its reach
        for crossing in crossings(self.loop):
            for along in crossing.distances:
                self.take_road(along, _CLEAR_OF_CROSSING, _CLEAR_OF_CROSSING)

    def take_road(self, along: float, before: float, after: float) -> None:
        self._taken.append((along + 0.5 * (after - before), 0.5 * (before + after)))

    def road_is_free(self, along: float, before: float, after: float) -> bool:
        middle, reach = along + 0.5 * (after - before), 0.5 * (before + after)
        return all(self.loop.apart(middle, at) >= reach + own for at, own in self._taken)

    def is_straight(self, along: float, before: float, after: float) -> bool:
        return any(
            each.start + before <= along <= each.start + each.length - after
            for each in self.loop.straights
        )

    def add_if_room(self, parts: list[Part], along: float | None = None) -> bool:
        """All of them or none. `along` is the place on the road that they belong to, if any."""
        fits = all(self._has_room(part, along) for part in parts)
        if fits:
            self.parts += parts
        return fits

    def course(self) -> dict[str, Any]:
        lists = {kind: [part.keys for part in self.parts if part.kind == kind] for kind in _LISTS}
        return {kind: parts for kind, parts in lists.items() if parts}

    def _has_room(self, part: Part, along: float | None) -> bool:
        footprint = part.footprint
        edge = footprint.corner + _GAP_AT_EDGE
        return (
            all(
                edge <= x <= self.width - edge and edge <= y <= self.height - edge
                for x, y in footprint.probes
            )
            and not any(footprint.is_within(_GAP_BETWEEN_PARTS, o.footprint) for o in self.parts)
            and self._spares_the_road(part, along)
        )

    def _spares_the_road(self, part: Part, along: float | None) -> bool:
        if part.kind in ("patches", "ramps", "bodies", "item_boxes") or part.on_road:
            # These are meant to be met, but only by cars on their own stretch.
            return along is None or self._clears(part.footprint, 20.0, along)
        return self._clears(part.footprint, 20.0 if part.kind == "decals" else SHOULDER + 5.0, None)

    def _clears(self, footprint: Footprint, gap: float, but_near: float | None) -> bool:
        least = self.half_width + gap
        x, y, reach = footprint.pose.x, footprint.pose.y, footprint.reach + least
        own_stretch = 0.0
        if but_near is not None:
            own_stretch = abs(self.loop.pose_at(but_near).relative(x, y)[0]) + reach
        return not any(
            abs(pose.x - x) < reach
            and norm(pose.x - x, pose.y - y) < reach
            and footprint.distance(pose.x, pose.y) < least
            and (but_near is None or self.loop.apart(along, but_near) > own_stretch)
            for along, pose in self.road
        )
