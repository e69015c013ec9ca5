"""The jobs that job processes do for a room that goes on from a replay."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from racing_core import Race, Replay
from racing_core.race.racer import Racer
from racing_core.replay.laps import best_laps_of
from racing_core.replay.takeover_point import TakeoverPoint, require_row
from turbo_protocol.modes import MODES, ModeName, mode_of_setup
from turbo_protocol.outbound import Results
from turbo_protocol.takeover import RecordedCar, TakeoverInfo
from turbo_server.tables.catalogue import PreparedTable
from turbo_server.tables.table_jobs import prepare_setup


class FoundMoment(NamedTuple):
    """The parts of a `TakeoverPlan` that come from the replay's file."""

    point: TakeoverPoint
    info: TakeoverInfo
    mode: ModeName
    rows_for_friends: tuple[int, ...]


def find_moment(
    replay_id: str,
    replay_file: bytes,
    results: Results | None,
    tick: int,
    row: int,
    state: bytes | None,
) -> FoundMoment:
    """Raises ReplayError for the file, and ValueError for the tick or the row."""
    replay = Replay.load(replay_file)
    require_row(replay, row)
    point = TakeoverPoint.of(replay, tick, state)
    race = Race(point.setup)
    point.load_into(race)
    mode: ModeName = replay.about.get("mode", mode_of_setup(replay.setup))
    cars = _recorded_cars(replay, results, MODES[mode].against_clock)
    info = TakeoverInfo(
        replay=replay_id, tick=tick, time=race.world.time(), row=row, cars=cars, seats=[]
    )
    return FoundMoment(point, info, mode, _rows_for_friends(race.world.racers, row))


def prepare_table(name: str, replay_file: bytes) -> PreparedTable:
    setup = Replay.load(replay_file).setup
    title = setup.table.title or setup.table.name
    return prepare_setup(name, replace(setup, table=replace(setup.table, title=title)))


def _recorded_cars(replay: Replay, told: Results | None, against_clock: bool) -> list[RecordedCar]:
    """As the room was told, for only that says which laps of a time trial counted.

    A race that was stopped has no results, and goes by its file. The names always do.
    """
    places, best_laps = [result["place"] for result in replay.results], best_laps_of(replay)
    if told and told.standings:
        for result in told.standings:
            places[result.racer], best_laps[result.racer] = result.place, result.best_lap
    elif against_clock:
        order = sorted(range(len(places)), key=lambda row: best_laps[row] or inf)
        places = [order.index(row) + 1 for row in range(len(order))]
    return [
        RecordedCar(
            name=entrant.name,
            color=entrant.color,
            bot=entrant.seat is None,
            place=places[row],
            finish_time=replay.results[row]["finish_time"],
            best_lap=best_laps[row],
            points=replay.results[row]["points"],
        )
        for row, entrant in enumerate(replay.setup.entrants())
    ]


def _rows_for_friends(racers: list[Racer], founders_row: int) -> tuple[int, ...]:
    """Those that are still racing come first, and of those, the nearest to the founder's."""
    distance = racers[founders_row].progress.distance
    others = sorted(
        (racer for racer in racers if racer.row != founders_row),
        key=lambda racer: (racer.finished, abs(racer.progress.distance - distance)),
    )
    return tuple(racer.row for racer in others)
