"""Builds the API's descriptions of tables and replays from the race core's objects."""

from dataclasses import asdict
from itertools import groupby
from math import cos, pi
from typing import Any

from racing_core import TICKS_PER_SECOND, Replay, Setup, Track
from racing_core.race.bodies.body import NO_OWNER, PHASES
from racing_core.race.broadcast import moment as found
from racing_core.race.recording.pose_recorder import clocks_of
from racing_core.race.recording.tape import COLUMNS
from racing_core.race.rules.tightening import view_share
from racing_core.race.venue import venue_of
from racing_core.race.world import World
from racing_core.replay.broadcast import ReplayBroadcast
from racing_core.replay.laps import carried_laps_of
from racing_core.setup import Area, CarSpec, Course, Ramp, TyreSet, ViewRules
from racing_core.track.roads import BARRIER_THICKNESS, Roads, roads_of
from racing_core.track.samples import HARD, SURFACES
from racing_core.track.ways import Fork
from racing_core.tyres import car_of
from turbo_protocol import api
from turbo_protocol.modes import mode_of_setup
from turbo_protocol.outbound import BodyInfo, Moment, RaceInfo, RacerInfo, RacerLaps, Round
from turbo_protocol.packing import gap_steps

_SAMPLES_PER_DASH = 3
_BRANCH_OVERLAP_SAMPLES = 4  # how far a branch is drawn over the main road at each end
_TICKS_BEFORE_PEAK = 5 * TICKS_PER_SECOND // 2
_TICKS_AFTER_PEAK = 3 * TICKS_PER_SECOND // 2


def draw_table(setup: Setup) -> api.TableDrawing:
    """The shapes that a client needs to draw the setup's table and route."""
    roads = venue_of(setup).roads
    track = roads.track
    course = setup.table.course or Course()
    return api.TableDrawing(
        **_road_fields(roads, track, 0),
        lines=[0.0] if track.closed else [0.0, track.length],
        name=setup.table.name,
        title=setup.table.title or setup.table.name,
        route=setup.route.name,
        half_width=track.half_width,
        shoulder=track.shoulder,
        verge=track.verge,
        checkpoints=track.checkpoints,
        timelines=roads.timelines,
        branches=[_draw_branch(roads, fork) for fork in roads.forks],
        barriers=[[(round(x, 1), round(y, 1)) for x, y in line] for line in roads.barriers],
        barrier_thickness=BARRIER_THICKNESS,
        theme=setup.table.theme,
        edge=course.table,
        patches=[_draw_part(area) for area in course.patches],
        obstacles=[_draw_part(area) for area in course.obstacles],
        ramps=[_draw_ramp(ramp, roads) for ramp in course.ramps],
        pits=[_draw_part(area) for area in course.pits],
        decals=[_draw_part(area) for area in course.decals],
        bodies=[_draw_part(area) for area in course.bodies],
        set_pieces=[_draw_part(area) for area in course.set_pieces],
        item_boxes=[_draw_part(area) for area in course.item_boxes],
    )


def summarise(name: str, setup: Setup) -> api.TableSummary:
    """A table's title and routes, for a menu."""
    routes = [
        api.RouteSummary(
            name=route.name,
            title=route.title or route.name.replace("-", " ").capitalize(),
            open=route.open,
            length=roads_of(route).track.length,
        )
        for route in setup.all_routes
    ]
    title = setup.table.title or name
    cars = [api.CarClass.model_validate(car, from_attributes=True) for car in setup.cars]
    return api.TableSummary(
        name=name, title=title, blurb=setup.table.blurb, routes=routes, cars=cars
    )


def _road_fields(roads: Roads, track: Track, trimmed_samples: int) -> dict[str, Any]:
    """The fields of a `RoadDrawing`, leaving out `trimmed_samples` at each end of the track."""
    samples = track.samples[trimmed_samples : len(track.samples) - trimmed_samples]
    first = (trimmed_samples - track.lead) * track.spacing

    def stretches(values: list[int]) -> list[tuple[int, dict[str, float]]]:
        """Each run of equal values, with the distances at which it starts and ends."""
        found, start = [], first
        for value, run in groupby(values):
            end = start + len(list(run)) * track.spacing
            found.append((value, {"start": start, "end": end}))
            start = end
        return found

    return {
        "centre": [(round(sample.x, 2), round(sample.y, 2)) for sample in samples],
        "half_widths": [round(sample.half_width, 1) for sample in samples],
        "banks": [round(sample.bank, 2) for sample in samples],
        "first": first,
        "spacing": track.spacing,
        "length": track.length,
        "open": not track.closed,
        "surfaces": [
            api.Band(surface=SURFACES[surface], **ends)
            for surface, ends in stretches([sample.surface for sample in samples])
            if surface != HARD
        ],
        "zones": [
            api.ZoneDrawing.model_validate(vars(zone) | ends)
            for number, zone in enumerate(roads.zones)
            for inside, ends in stretches([sample.zones >> number & 1 for sample in samples])
            if inside
        ],
    }


def _draw_branch(roads: Roads, fork: Fork) -> api.BranchDrawing:
    lap = roads.track.length
    return api.BranchDrawing(
        **_road_fields(roads, fork.track, max(fork.track.lead - _BRANCH_OVERLAP_SAMPLES, 0)),
        lines=[fork.along_at(lap)] if fork.covers(lap) else [],
        name=fork.name,
    )


def draw_guide(setup: Setup, spec: CarSpec, tyres: TyreSet | None) -> api.Guide:
    """The best line for one car, with where it speeds up and brakes."""
    line, car = venue_of(setup).road_maps()[0].line(), car_of(spec, tyres)
    speeds, steps = line.speeds(car), line.steps()
    dashes = []
    for slot, (x, y) in list(enumerate(line.points()))[:-1:_SAMPLES_PER_DASH]:
        force = (speeds[slot + 1] ** 2 - speeds[slot] ** 2) / (2 * max(steps[slot], 1e-6))
        dashes.append((round(x, 1), round(y, 1), round(force / car.brake, 2)))
    return api.Guide(dashes=dashes, speeds=[round(v, 1) for v in speeds[:-1:_SAMPLES_PER_DASH]])


def _draw_ramp(ramp: Ramp, roads: Roads) -> api.Part:
    """Turned by half a circle if it would otherwise point against the way that it launches."""
    way, along, _ = roads.nearest(ramp.x, ramp.y)
    launch_heading = way.track.heading(along) if ramp.heading is None else ramp.heading
    backwards = cos(launch_heading - ramp.angle) < 0
    return _draw_part(ramp).model_copy(update={"angle": ramp.angle + pi * backwards})


def racers_of(setup: Setup) -> list[RacerInfo]:
    """The cars on the grid, in order."""
    return [
        RacerInfo(name=e.name, car=e.spec.id, art=e.spec.art, color=e.color, seat=e.seat)
        for e in setup.entrants()
    ]


def bodies_of(world: World) -> list[BodyInfo]:
    return [
        BodyInfo(
            kind=body.part.name,
            x=body.home_x,
            y=body.home_y,
            radius=body.radius,
            angle=body.part.angle,
            color=body.part.color,
            label=body.part.label,
            phase=PHASES[body.first_phase],
            owner=None if body.owner == NO_OWNER else body.owner,
            warns_to=(body.warning_x, body.warning_y),
        )
        for body in (world.bodies.all if world.bodies else [])
    ]


def moment_message(moment: found.Moment, last_tick: int | None = None) -> Moment:
    """`last_tick` is the race's, if it has ended."""
    to_tick = moment.tick + _TICKS_AFTER_PEAK
    return Moment(
        kind=moment.kind,
        tick=moment.tick,
        from_tick=max(moment.tick - _TICKS_BEFORE_PEAK, 0),
        to_tick=min(to_tick, last_tick or to_tick),
        racers=moment.racers,
        value=round(moment.value, 4),
        item=moment.item,
    )


def viewer_data(replay: Replay) -> api.Screening:
    """Built from the replay's recorded poses alone, so it holds even if the physics changes."""
    setup, data = replay.setup, replay.data
    view = setup.view or (ViewRules() if setup.duel else None)
    broadcast = ReplayBroadcast(setup, data)
    racers = racers_of(setup)
    for row, team in enumerate(replay.about.get("teams", [])):
        racers[row] = RacerInfo(**racers[row].model_dump() | {"team": team})
    race = RaceInfo(
        number=0,
        tick=replay.ticks,
        table=setup.table.name,
        route=setup.route.name,
        mode=replay.about.get("mode", mode_of_setup(setup)),
        laps=setup.laps_raced,
        racers=racers,
        setup={
            "duel": asdict(setup.duel) if setup.duel else None,
            "view": asdict(view) if view else None,
            "moving": setup.moving,
            "items": setup.items,
        },
        bodies=bodies_of(World(setup)) if setup.has_effects else [],
    )
    clocks = dict(zip(clocks_of(setup), data.clocks, strict=True))
    tightens = setup.duel and setup.duel.tighten
    shares = [round(view_share(ticks), 3) for ticks in clocks["round"]] if tightens else []
    if view and view.widens:
        shares = [round(half_w / view.half_w, 3) for half_w in clocks.pop("view_half_w")]
    last_out = {row: tick for tick, kind, row, _ in data.events if kind == "out"}
    return api.Screening(
        table=draw_table(setup),
        race=race,
        view=(view.half_w, view.half_h) if view else None,
        round_limit=setup.duel.round_limit if setup.duel else None,
        tapes=[
            api.CarTape(
                **{name: tape.column(name) for name in COLUMNS},
                gap=[gap_steps(gap) for gap in car.gaps],
                laps_down=car.laps_down,
            )
            for tape, car in zip(data.tapes, broadcast.cars, strict=True)
        ],
        clocks=api.Clocks(**clocks, view_share=shares),
        events=[tuple(event) for event in data.events],
        rounds=[(tick, Round(**state)) for tick, state in data.rounds],
        laps=[
            RacerLaps.model_validate(result | {"carried_laps": carried})
            for result, carried in zip(data.results, carried_laps_of(replay), strict=True)
        ],
        places=[result["place"] for result in data.results],
        penalties=broadcast.penalties,
        forfeits=[
            (tick, row) for row, tick in last_out.items() if "forfeited" in data.results[row]
        ],
        moments=[moment_message(moment, replay.ticks) for moment in broadcast.moments],
        body_changes=data.body_changes,
    )


def _draw_part(area: Area) -> api.Part:
    half_w, half_h = area.half_sizes
    return api.Part.model_validate(vars(area) | {"w": 2 * half_w, "h": 2 * half_h})
