"""What a viewer needs of a race: from its reel, or from running it again."""

from typing import Any

from racing_core.race.recording import DIGEST_TICKS, Drives, Playback
from racing_core.race.reel import Footage, Reel, unwind
from racing_core.race.tape import Tape
from racing_core.race.world import World
from racing_core.setup import Setup


class Film:
    def __init__(self) -> None:
        self.digests: list[str] = []  # every DIGEST_TICKS from tick 0, and then at the end
        self.tapes: list[Tape] = []
        self.clocks: list[list[int]] = []
        self.events: list[list[Any]] = []  # tick, kind, racer, value
        self.rounds: list[list[Any]] = []  # tick, and the duel's state
        self.results: list[dict[str, Any]] = []  # by grid row
        self.finished = False
        self.ticks = 0


def film_of(footage: Footage, digests: list[str]) -> Film:
    film = Film()
    film.digests = [*digests, footage["digest"]]
    film.tapes, film.clocks = unwind(footage["frames"], len(footage["results"]))
    film.events, film.rounds = footage["events"], footage["rounds"]
    film.results, film.finished = footage["results"], footage["finished"]
    film.ticks = footage["ticks"]
    return film


def shoot(setup: Setup, drives: list[Drives], ticks: int) -> Film:
    world = World(setup)
    playbacks = [Playback(drives[racer.row], racer) for racer in world.racers]
    reel = Reel(world)
    digests: list[str] = []
    while world.tick < ticks and not world.finished:
        for playback in playbacks:
            playback.apply(world.tick)
        if world.tick % DIGEST_TICKS == 0:
            digests.append(world.digest())
        reel.before_step()
        reel.after_step(world.step())
    return film_of(reel.footage(), digests)
