"""Checks a road against its course: the table's edge, blockages, jumps and the grid."""

from collections.abc import Callable, Iterator

from racing_core.ai.road_map import RoadMap
from racing_core.car import Car
from racing_core.course.road_terrain import RoadTerrain
from racing_core.race.rules.placing import grid_slot
from racing_core.race.rules.wide_grid import SMALL_FIELD
from racing_core.setup import Setup
from racing_core.tables.checks.problem import Problem, Severity, flagged_stretches, problem_at
from racing_core.track.track import Track

_LANES = [lane / 8 for lane in range(-8, 9)]
_LONGEST_JUMP = 1500.0


def _across(track: Track, test: Callable[[float, float], bool], out: float = 0) -> list[list[bool]]:
    """The test in each lane of each sample."""
    return [
        [
            test(s.x - s.dy * (s.half_width + out) * n, s.y + s.dx * (s.half_width + out) * n)
            for n in _LANES
        ]
        for s in track.samples
    ]


def _runs_where(
    rows: list[list[bool]], rule: Callable[[list[bool]], bool], track: Track
) -> Iterator[tuple[float, float]]:
    return flagged_stretches([rule(row) for row in rows], track)


def off_the_table(terrain: RoadTerrain) -> Iterator[Problem]:
    track = terrain.track
    rows = _across(track, terrain.layout.off_table)
    wholly = list(_runs_where(rows, all, track))
    for start, end in _runs_where(rows, any, track):
        lost = any(start <= first <= end for first, _ in wholly)
        what = "the road leaves the table" if lost else "the road hangs over the table's edge"
        remedy = "move the road in, or the table's edge out"
        yield problem_at(
            "error" if lost else "warning",
            "off_table",
            track.point((start + end) / 2),
            what,
            remedy,
        )


def blockages(terrain: RoadTerrain, radius: float) -> Iterator[Problem]:
    """A car can leave the road to get round, so only a blocked shoulder too is an error."""
    track, layout = terrain.track, terrain.layout

    def blocked(out: float) -> list[tuple[float, float]]:
        rows = _across(track, lambda x, y: layout.obstacle_at(x, y, radius) is not None, out)
        return list(
            flagged_stretches(
                [all(row) and not terrain.in_flight[n] for n, row in enumerate(rows)], track
            )
        )

    stretches = blocked(0)
    wholly = blocked(track.shoulder) if stretches else []
    for start, end in stretches:
        severity: Severity = "warning"
        if any(start <= last and first <= end for first, last in wholly):
            severity = "error"
        remedy = f"leave a gap at least {2 * radius:.0f} wide"
        yield problem_at(
            severity, "blocked", track.point((start + end) / 2), "the road is blocked", remedy
        )


def jumps(terrain: RoadTerrain, road_map: RoadMap, setup: Setup) -> Iterator[Problem]:
    track, layout = terrain.track, terrain.layout
    rows = _across(track, lambda x, y: layout.drop_at(x, y, 0) and not layout.off_table(x, y))
    gaps = list(_runs_where(rows, all, track))
    speeds = {spec.id: road_map.line().speeds(Car(spec)) for spec in setup.cars} if gaps else {}
    for start, end in gaps:
        place = track.point((start + end) / 2)
        takeoff_point = _ramp_before(terrain, start)
        if takeoff_point is None:
            what, remedy = (
                "a pit spans the road with no ramp",
                "put a ramp just before it, or shrink it",
            )
            yield problem_at("error", "jump", place, what, remedy)
            continue
        along, lift = takeoff_point
        width = end + 2 * track.spacing - along
        takeoff = {car: each[track.slot(track.index_at(along))] for car, each in speeds.items()}
        if short := [car for car, speed in takeoff.items() if speed * speed * lift < width]:
            needed = 1.15 * width / min(takeoff.values()) ** 2
            nobody = len(short) == len(takeoff)
            what = f"the jump cannot be cleared by {'any car' if nobody else ', '.join(short)}"
            remedy = f"raise the ramp's lift to {needed:.4f}, move it closer, or shorten the pit"
            yield problem_at("error" if nobody else "warning", "jump", place, what, remedy)


def _ramp_before(terrain: RoadTerrain, hole_along: float) -> tuple[float, float] | None:
    """Where a car first meets the last ramp before the hole, and its lift."""
    track, found = terrain.track, None
    for steps in range(int(_LONGEST_JUMP / track.spacing)):
        along = hole_along - steps * track.spacing
        ramps = (terrain.ramp_at(along, lane * track.half_width_at(along)) for lane in _LANES)
        if ramp := next(filter(None, ramps), None):
            found = (along, ramp.lift)
        elif found:
            break
    return found


def grid(terrain: RoadTerrain, setup: Setup, radius: float) -> Iterator[Problem]:
    track, layout = terrain.track, terrain.layout
    places = [track.point(*grid_slot(track, setup.route.grid, slot)) for slot in range(SMALL_FIELD)]
    remedy = "clear the road behind the line, or move the road's first point"
    if place := next((p for p in places if layout.drop_at(*p, 0)), None):
        yield problem_at("error", "grid", place, "the grid is in a pit or off the table", remedy)
    elif place := next((p for p in places if layout.obstacle_at(*p, radius)), None):
        yield problem_at("warning", "grid", place, "an obstacle stands on the grid", remedy)
