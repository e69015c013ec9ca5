"""Everything about a table and a route that is worked out once, and shared by their races."""

from dataclasses import replace
from typing import Final

from racing_core.ai.road_map import RoadMap
from racing_core.course.road_terrain import RoadTerrain
from racing_core.course.spatial_grid import Layout
from racing_core.picklable import Picklable
from racing_core.setup import Course, Route, Setup
from racing_core.sized_cache import SizedCache
from racing_core.track.roads import MOST_CACHED_SAMPLES, roads_of


class Venue(Picklable):
    """A route on its table: the roads, the course's layout, and what bots know of both."""

    def __init__(self, course: Course | None, route: Route, radius: float) -> None:
        """`radius` is that of the widest car, for which drivers leave room."""
        roads = roads_of(route)
        layout = Layout(course or Course(), roads) if course or roads.barriers else None
        self.roads = roads
        self.layout = layout
        self.fixed_layout = layout  # without the obstacles that are loose when things move
        if course and any(obstacle.loose for obstacle in course.obstacles):
            fixed = tuple([obstacle for obstacle in course.obstacles if not obstacle.loose])
            self.fixed_layout = Layout(replace(course, obstacles=fixed), roads)
        self.terrains = [RoadTerrain(layout, way.track) if layout else None for way in roads.ways]
        self._radius = radius
        self._road_maps: list[RoadMap] = []

    def road_maps(self) -> list[RoadMap]:
        """One for each way. Made only when bots need them, since a replay has no bots."""
        if not self._road_maps:
            ways = self.roads.ways
            self._road_maps = [
                RoadMap(way, self.terrains[way.number], self._radius) for way in ways
            ]
        return self._road_maps

    def with_road_maps(self) -> "Venue":
        """Work out now whatever is otherwise left until it is needed, and return the venue."""
        for road_map in self.road_maps():
            road_map.line()
        return self


def _venue_size(venue: Venue) -> int:
    """In samples of road, which is roughly in proportion to its memory."""
    layouts = 1 if venue.fixed_layout is venue.layout else 2
    return venue.roads.sample_count() + (venue.layout.size if venue.layout else 0) * layouts


_cached_venues: Final = SizedCache[Venue](MOST_CACHED_SAMPLES, _venue_size)


def venue_key(setup: Setup) -> tuple[Course | None, Route, float]:
    """Setups with equal keys have the same venue."""
    radius: float = max([spec.radius for spec in setup.cars])
    return setup.table.course, setup.route, radius


def venue_of(setup: Setup, known: Venue | None = None) -> Venue:
    """`known` is the setup's venue if the caller has it, which saves working it out."""
    key = venue_key(setup)
    return _cached_venues.get(key, lambda: known or Venue(key[0], key[1], key[2]))
