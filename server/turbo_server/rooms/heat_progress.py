"""How a heat stands in its room, for those who follow its tournament without joining the room."""

from dataclasses import dataclass
from math import inf

from racing_core import Race
from racing_core.race.broadcast.standing import NO_GAP
from racing_core.race.rules.duel_rounds import Duel
from turbo_protocol.modes import MODES
from turbo_protocol.outbound import ERASED_NAME
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.rooms.racing.score_messages import trial_order
from turbo_server.rooms.room import Room

_SECONDS_TO_FIND_PACE = 3.0


@dataclass(frozen=True, kw_only=True)
class CarProgress:
    """A person's car in a race."""

    row: int
    place: int
    player: str | None
    """As in a finished race, a program has none, and nor has anyone erased."""
    name: str
    color: str
    finished: bool
    stand_in: bool
    """Whether it is placed behind the people who drove."""
    gap: float | None
    """Seconds behind the leader, where that decides the order."""
    seconds_to_finish: float
    """At its pace so far. In a duel it is 0 at match point, and otherwise infinite."""


@dataclass(frozen=True, kw_only=True)
class RaceProgress:
    """A heat's race, from its grid to its result."""

    over: bool
    lap: int | None
    cars: list[CarProgress]
    """In the order in which they would be placed if it ended now."""


@dataclass(frozen=True, kw_only=True)
class HeatProgress:
    """Who has come to a heat, and its race once that has begun."""

    present: list[str]
    """Player ids."""
    starts_in: int | None
    race: RaceProgress | None


def progress_of(room: Room) -> HeatProgress:
    room_race = room.current_race
    counts = room_race is not None and (room.phase == "racing" or room_race.awaits_store)
    return HeatProgress(
        present=[seat.person.player for seat in room.roster.seated() if seat.member.connected],
        starts_in=room.countdown.seconds_left,
        race=_race_progress(room_race) if room_race and counts else None,
    )


def _race_progress(room_race: RoomRace) -> RaceProgress:
    race, mode = room_race.race, MODES[room_race.options.mode]
    racers, standings, cars = race.world.racers, race.standings(), []
    cars_on_grid = race.world.setup.entrants()
    for place, row in enumerate(_order_now(room_race), 1):
        if seat := room_race.seat_at_row.get(row):
            person, racer, gap = seat.person, racers[row], standings[row].gap
            cars.append(
                CarProgress(
                    row=row,
                    place=place,
                    player=None if seat.member.bot or person.name == ERASED_NAME else person.player,
                    name=person.name,
                    color=cars_on_grid[row].color,
                    finished=racer.finished,
                    stand_in=racer.wheel_time.mostly_stand_in(),
                    gap=None if gap == NO_GAP or mode.against_clock else gap,
                    seconds_to_finish=_seconds_to_finish(race, row),
                )
            )
    lap = min(max(len(racer.crossings) for racer in racers) + 1, race.world.setup.laps_raced)
    return RaceProgress(
        over=room_race.results is not None, lap=lap if mode.laps else None, cars=cars
    )


def _order_now(room_race: RoomRace) -> list[int]:
    """Grid rows."""
    race = room_race.race
    if room_race.results:
        return [each.racer for each in room_race.results.standings]
    if room_race.time_trial:
        return [row for row, _ in trial_order(race, room_race.time_trial)]
    return [racer.row for racer in race.world.timing.final_order()]


def _seconds_to_finish(race: Race, row: int) -> float:
    world = race.world
    if world.duel and world.setup.duel:
        after_win = Duel(world.setup.duel, len(world.racers))
        after_win.points, after_win.round = list(world.duel.points), world.duel.round
        after_win.award(row, 0.0)
        return 0.0 if after_win.champion == row else inf
    racer, seconds = world.racers[row], world.time()
    done = racer.progress.distance
    if seconds < _SECONDS_TO_FIND_PACE or done <= 0.0:
        return inf
    left = world.setup.laps_raced * racer.track.length - done
    return min(left * seconds / done, world.timing.closes_at() - seconds)
