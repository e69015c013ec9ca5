"""The jobs that job processes do for replays and records."""

import gzip
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from racing_core import PHYSICS, Replay, Setup
from racing_core.replay.broadcast import ReplayBroadcast
from racing_core.replay.laps import board_of, ghost_of, laps_of
from racing_core.replay.replay import people_in, with_names
from racing_core.tables.car_classes import as_once_tuned
from turbo_protocol.api_builders import moment_message, viewer_data
from turbo_protocol.outbound import Highlight, Medals, UncountedLap
from turbo_server.results.medal_laps import medal_times
from turbo_server.rooms.racing.finished_race import FinishedRace

_HIGHLIGHTS = TypeAdapter(list[Highlight])


class BoardIds(NamedTuple):
    """A car's board, and its boards, past and present, under the other handling model."""

    current: str
    of_other_handling: list[str]


class BuiltReplay(NamedTuple):
    """A race's replay, and the laps that were found in it."""

    file: bytes
    best_laps: list[dict[str, Any]]
    """A `Record`'s fields, for each player's best lap that counts."""
    uncounted: list[UncountedLap]


def warm_up() -> None:
    """Does nothing. Sending it to a job process makes the job process import this module."""


def build_replay(race: FinishedRace) -> BuiltReplay:
    setup = race.setup
    replay = Replay.from_log(setup, race.input_log, race.ticks, race.poses)
    replay.about = {"mode": race.mode, "created": race.finished_at, "finished": bool(race.results)}
    if race.results and race.results.teams:
        by_row = sorted(race.results.standings, key=lambda result: result.racer)
        replay.about["teams"] = [result.team for result in by_row]
    entrants, best_laps, uncounted = setup.entrants(), [], []
    board_of_car: dict[str, str] = {}
    for row, player in race.players.items():
        laps = sorted(laps_of(replay, row, race.interruptions), key=lambda lap: lap.time)
        if laps and laps[0].fault:
            uncounted.append(UncountedLap(racer=row, fault=laps[0].fault))
        if lap := next((lap for lap in laps if lap.fault is None), None):
            entrant, car = entrants[row], entrants[row].spec.id
            if car not in board_of_car:
                board_of_car[car] = board_of(setup, row)
            best_laps.append(
                {
                    "board": board_of_car[car],
                    "player": player,
                    "physics": PHYSICS,
                    "name": entrant.name,
                    "color": entrant.color,
                    "car": car,
                    "table_name": setup.table.name,
                    "route": setup.route.name,
                    "racer": row,
                    "time": lap.time,
                    "began": lap.began,
                    "ghost": ghost_of(replay, lap).save(),
                }
            )
    return BuiltReplay(replay.save(), best_laps, uncounted)


def naming_only(replay_file: bytes, row: int, name: str) -> bytes:
    """The replay with no person's name but that one."""
    unnamed = {each: f"Driver {each + 1}" for each in people_in(replay_file)}
    return with_names(replay_file, unnamed | {row: name})


def viewer_json(replay_file: bytes) -> bytes:
    """What the browser's replay viewer plays."""
    return viewer_data(Replay.load(replay_file)).model_dump_json().encode()


def highlights_json(replay_file: bytes) -> bytes:
    """The replay's highlights, the best first."""
    replay = Replay.load(replay_file)
    moments = ReplayBroadcast(replay.setup, replay.data).moments
    return _HIGHLIGHTS.dump_json([moment_message(moment, replay.ticks) for moment in moments])


def gzipped(job: Callable[[bytes], bytes], replay_file: bytes) -> bytes:
    """A job's answer, compressed here so that the server need not."""
    return gzip.compress(job(replay_file), compresslevel=4)


def board_id_and_medals(setup: Setup) -> tuple[BoardIds, Medals | None]:
    """For the setup's one car. The medals are the best laps of three bots in that car."""
    times = medal_times(setup)
    medals = Medals(gold=times[0], silver=times[1], bronze=times[2]) if times else None
    other = replace(setup, tyres=() if setup.tyres else ("road",))
    tunings = [setup.cars, *as_once_tuned(setup.cars)]
    other_ids = [board_of(replace(other, cars=cars), 0) for cars in tunings]
    return BoardIds(board_of(setup, 0), other_ids), medals
