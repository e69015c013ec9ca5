"""A replay's laps: each car's best, those that could stand as records, and their boards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from racing_core.maths import DT, to_seconds, to_ticks
from racing_core.race.effects import LOOKS
from racing_core.race.ghosts.ghost import Ghost, LapStart
from racing_core.race.recording.input_log import ASSIST, AUTO
from racing_core.race.recording.tape import FLAGS, LOOKS_SHIFT, TICKS_PER_FRAME
from racing_core.race.saving import PHYSICS
from racing_core.replay.replay import Replay
from racing_core.setup import Setup
from racing_core.setup.canonical_form import board_form, fingerprint
from racing_core.track.roads import roads_of

LapFault = Literal["stand_in", "carried", "interrupted", "helped", "assisted"]
"""A bot drove some of the lap, the shared view carried the car, the race stood still, a
slipstream, an item or a body had a part in it, or steering help was on."""

_HELD = 1 << FLAGS.index("held")
_HELPED = 1 << LOOKS_SHIFT + LOOKS.index("helped")


def board_of(setup: Setup, row: int, physics: int = PHYSICS) -> str:
    """The same for two cars exactly when their lap times can be compared."""
    return fingerprint(board_form(setup, row, physics))


@dataclass(frozen=True)
class Lap:
    """One lap of one car in a replay."""

    row: int
    number: int
    """From 0."""
    time: float
    began: float
    """In race time."""
    first_tick: int
    last_tick: int
    fault: LapFault | None = None
    """Why it can set no record."""


def laps_of(replay: Replay, row: int, breaks: Sequence[int] = ()) -> Iterator[Lap]:
    """Every lap that the car ended. `breaks` are the ticks at which the race stood still."""
    events = [(tick, kind) for tick, kind, racer, _ in replay.data.events if racer == row]
    green_tick = max(to_ticks(replay.setup.countdown), 1)
    line_ticks = [green_tick, *(tick for tick, kind in events if kind == "lap")]
    carried_ticks = [tick for tick, kind in events if kind == "catch_up"]
    flags, result = replay.data.tapes[row].column("flags"), replay.results[row]
    began = 0.0
    for number, (first, last) in enumerate(pairwise(line_ticks)):
        held_at_line = flags[(first - 1) // TICKS_PER_FRAME] & _HELD
        if "lap_starts" in result and result["lap_starts"][number] > began + DT:  # restarted
            began = result["lap_starts"][number]
            first, held_at_line = green_tick + to_ticks(began), 0
        ticks = range(first - TICKS_PER_FRAME, last + 1)
        frames = slice(first // TICKS_PER_FRAME, last // TICKS_PER_FRAME + 2)
        fault: LapFault | None = None
        if replay.drives[row].was_on(AUTO, first - (number > 0), last - 1):
            fault = "stand_in"
        elif replay.drives[row].was_on(ASSIST, first - (number > 0), last - 1):
            fault = "assisted"
        elif held_at_line or any(tick in ticks for tick in carried_ticks):
            fault = "carried"
        elif any(tick in ticks for tick in breaks):
            fault = "interrupted"
        elif any(bits & _HELPED for bits in flags[frames]):
            fault = "helped"
        time = result["lap_times"][number]
        yield Lap(row, number, time, began, first, last, fault)
        began += time


def clean_laps(replay: Replay, row: int, breaks: Sequence[int] = ()) -> Iterator[Lap]:
    """The laps that could set a record."""
    return (lap for lap in laps_of(replay, row, breaks) if lap.fault is None)


def carried_laps_of(replay: Replay) -> list[list[int]]:
    """By grid row, the laps that earned a penalty for being carried, counted from 0."""
    view = replay.setup.view
    carried: list[list[int]] = [[] for _ in replay.results]
    laps_ended = [0 for _ in replay.results]
    for _, kind, row, _ in replay.data.events if view and view.carry_penalty > 0.0 else []:
        if kind == "lap":
            laps_ended[row] += 1
        elif kind == "catch_up" and laps_ended[row] not in carried[row]:
            carried[row].append(laps_ended[row])
    return carried


def best_laps_of(replay: Replay) -> list[float | None]:
    """By grid row. As in the race's results, a lap that earned a penalty is left out."""
    return [
        min((time for lap, time in enumerate(each["lap_times"]) if lap not in left), default=None)
        for each, left in zip(replay.results, carried_laps_of(replay), strict=True)
    ]


def ghost_of(replay: Replay, lap: Lap) -> Ghost:
    first = lap.first_tick // TICKS_PER_FRAME
    tape = replay.data.tapes[lap.row].cut(first, lap.last_tick // TICKS_PER_FRAME + 2)
    time = to_seconds(replay.data.clocks[1][first]) - lap.began
    line = float(lap.number) * roads_of(replay.setup.route).track.length
    return Ghost(lap.time, LapStart(time, line), tape)
