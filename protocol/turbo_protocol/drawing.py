"""Tables and replays as a client draws them."""

from dataclasses import asdict

from racing_core import Replay, Setup, Track
from racing_core.race.tape import COLUMNS
from racing_core.replay.film import CLOCKS
from racing_core.setup import Area, Course, ViewRules
from racing_core.track.track import track_of
from turbo_protocol.api import CarTape, Clocks, Part, Screening, TableDrawing
from turbo_protocol.outbound import RaceInfo, RacerInfo, RacerLaps, Round


def draw_table(setup: Setup) -> TableDrawing:
    track = track_of(setup.route)
    course = setup.table.course or Course()
    return TableDrawing(
        name=setup.table.name,
        title=setup.table.title or setup.table.name,
        centre=centre_of(track),
        length=track.length,
        half_width=track.half_width,
        shoulder=track.shoulder,
        checkpoints=track.checkpoints,
        theme=setup.table.theme,
        edge=course.table,
        patches=[_part(area) for area in course.patches],
        obstacles=[_part(area) for area in course.obstacles],
        ramps=[_part(area) for area in course.ramps],
        pits=[_part(area) for area in course.pits],
        decals=[_part(area) for area in course.decals],
    )


def centre_of(track: Track) -> list[tuple[float, float]]:
    return [(round(x, 2), round(y, 2)) for x, y in track.centre]


def racers_of(setup: Setup) -> list[RacerInfo]:
    return [
        RacerInfo(name=e.name, car=e.spec.id, art=e.spec.art, color=e.color, seat=e.seat)
        for e in setup.entrants()
    ]


def screen_replay(replay: Replay) -> Screening:
    """From the tape alone, so it is true whatever has become of the physics."""
    setup, film = replay.setup, replay.film
    view = setup.view or (ViewRules() if setup.duel else None)
    race = RaceInfo(
        number=0,
        tick=replay.ticks,
        table=setup.table.name,
        mode=replay.about.get("mode", "duel" if setup.duel else "race"),
        laps=setup.laps,
        racers=racers_of(setup),
        setup={"duel": asdict(setup.duel) if setup.duel else None},
    )
    return Screening(
        table=draw_table(setup),
        race=race,
        view=(view.half_w, view.half_h) if view else None,
        round_limit=setup.duel.round_limit if setup.duel else None,
        tapes=[CarTape(**dict(zip(COLUMNS, tape.columns, strict=True))) for tape in film.tapes],
        clocks=Clocks(**dict(zip(CLOCKS, film.clocks, strict=True))),
        events=[tuple(event) for event in film.events],
        rounds=[(tick, Round(**state)) for tick, state in film.rounds],
        laps=[RacerLaps(**result) for result in film.results],
    )


def _part(area: Area) -> Part:
    half_w, half_h = area.half_sizes
    return Part.model_validate(vars(area) | {"w": 2 * half_w, "h": 2 * half_h})
