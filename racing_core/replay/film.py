"""Runs a race again from its drives, and takes down what a viewer needs."""

from dataclasses import asdict
from typing import Any, Final

from racing_core.maths import nearest
from racing_core.race.events import Event, EventKind
from racing_core.race.recording import DIGEST_TICKS, Drives, Playback
from racing_core.race.state import duel_state
from racing_core.race.tape import PLACE_STEPS, TICKS_PER_FRAME, Tape
from racing_core.race.world import World
from racing_core.setup import Setup

# The columns that belong to the whole race.
CLOCKS: Final = ("countdown", "racing", "round", "view_x", "view_y", "followed")


class Film:
    def __init__(self) -> None:
        self.digests: list[str] = []  # every DIGEST_TICKS from tick 0, and then at the end
        self.tapes: list[Tape] = []
        self.clocks: list[list[int]] = [[] for _ in CLOCKS]
        self.events: list[list[Any]] = []  # tick, kind, racer, value
        self.rounds: list[list[Any]] = []  # tick, and the duel's state
        self.results: list[dict[str, Any]] = []  # by grid row
        self.finished = False
        self.ticks = 0


def shoot(setup: Setup, drives: list[Drives], ticks: int) -> Film:
    world = World(setup)
    playbacks = [Playback(drives[racer.row], racer) for racer in world.racers]
    film = Film()
    film.tapes = [Tape() for _ in world.racers]
    _note_round(film, world)
    while world.tick < ticks and not world.finished:
        for playback in playbacks:
            playback.apply(world.tick)
        if world.tick % DIGEST_TICKS == 0:
            film.digests.append(world.digest())
        if world.tick % TICKS_PER_FRAME == 0:
            _note_frame(film, world)
        for event in world.step():
            _note_event(film, world, event)
    film.digests.append(world.digest())
    film.results = _results(world)
    film.finished = world.finished
    film.ticks = world.tick
    return film


def _note_frame(film: Film, world: World) -> None:
    for racer in world.racers:
        film.tapes[racer.row].note(world, racer)
    screen = world.screen
    clocks = film.clocks
    clocks[0].append(world.countdown_ticks)
    clocks[1].append(world.racing_ticks)
    clocks[2].append(world.match.duel.round_ticks if world.match else 0)
    clocks[3].append(nearest(screen.view.x * PLACE_STEPS) if screen else 0)
    clocks[4].append(nearest(screen.view.y * PLACE_STEPS) if screen else 0)
    clocks[5].append(screen.view.followed if screen else 0)


def _note_event(film: Film, world: World, event: Event) -> None:
    film.events.append([world.tick, str(event.kind), event.racer, nearest(event.value)])
    if event.kind in (EventKind.LIGHT, EventKind.ROUND, EventKind.MATCH):
        _note_round(film, world)


def _note_round(film: Film, world: World) -> None:
    if world.match:
        film.rounds.append([world.tick, asdict(duel_state(world.match.duel))])


def _results(world: World) -> list[dict[str, Any]]:
    return [
        {
            "name": racer.entrant.name,
            "car": racer.entrant.spec.id,
            "place": racer.place,
            "lap_times": racer.lap_times(),
            "sector_times": racer.sector_times(),
            "finish_time": racer.finish_time(),
            "points": world.match.duel.points[racer.row] if world.match else None,
        }
        for racer in world.racers
    ]
