"""The job that words and draws a replay's card: the link's moment, or else the podium."""

from bisect import bisect_left
from math import dist
from typing import NamedTuple

from racing_core import TICKS_PER_SECOND, Replay
from racing_core.race.recording.pose_recorder import clocks_of
from racing_core.race.recording.tape import (
    ANGLE_STEPS,
    FLAGS,
    PLACE_STEPS,
    TICKS_PER_FRAME,
    Tape,
)
from racing_core.replay.laps import clean_laps
from racing_core.setup.race import Entrant
from turbo_protocol.api_builders import draw_table
from turbo_protocol.modes import DEFAULT_MODE, MODES
from turbo_server.cards.art.car_art import Car
from turbo_server.cards.art.picture import moment_picture, podium_picture
from turbo_server.cards.card import Card, counted

_TRAIL_FRAMES = 10


class LinkedMoment(NamedTuple):
    """A replay link's `tick`, `at` and `car`, any of which may be out of range."""

    tick: int | None = None
    seconds: float | None = None
    row: int | None = None


def draw_replay_card(replay_file: bytes, moment: LinkedMoment) -> tuple[Card, bytes]:
    replay = Replay.load(replay_file)
    clock = replay.data.clocks[clocks_of(replay.setup).index("racing")]
    if moment.tick is not None:
        frame = moment.tick // TICKS_PER_FRAME
    elif moment.seconds is not None:
        frame = bisect_left(clock, moment.seconds * TICKS_PER_SECOND)
    elif replay.data.finished and not _is_against_the_clock(replay):
        return _podium_card(replay)
    else:  # the file does not say who won
        return _moment_card(replay, len(clock) * 2 // 3, None, moment.row)
    frame = min(max(frame, 0), len(clock) - 1)
    return _moment_card(replay, frame, clock[frame] // TICKS_PER_SECOND, moment.row)


def _podium_card(replay: Replay) -> tuple[Card, bytes]:
    table, entrants = draw_table(replay.setup), replay.setup.entrants()
    rows = sorted(range(len(entrants)), key=lambda row: replay.results[row]["place"])
    winners = [Car(entrants[row].color, entrants[row].name) for row in rows[:3]]
    outcome = f"{'wins' if len(rows) > 1 else 'races'} on {table.title}"
    places = ", ".join(f"{_ordinal(n)} {car.name}" for n, car in enumerate(winners, 1))
    card = Card(
        title=f"{winners[0].name} {outcome}",
        description=f"{places}, of {counted(len(rows), 'car')}. Watch it in Tabletop Turbo.",
        kind="Replay",
        heading=winners[0].name,
        detail=outcome,
        action="Watch the race",
    )
    return card, podium_picture(card, table, winners)


def _moment_card(
    replay: Replay, frame: int, seconds: int | None, row: int | None
) -> tuple[Card, bytes]:
    table, entrants = draw_table(replay.setup), replay.setup.entrants()
    tapes = [tape.cut(max(frame - _TRAIL_FRAMES, 0), frame + 1) for tape in replay.data.tapes]
    places = [tape.column("place")[-1] for tape in tapes]
    if row is None or not 0 <= row < len(tapes):
        row = places.index(min(places))
    cars = [_car(entrant, tape) for entrant, tape in zip(entrants, tapes, strict=True)]
    shown, out = cars[row], 1 << FLAGS.index("out")
    others = [
        car
        for car, tape in zip(cars, tapes, strict=True)
        if car is not shown and not tape.column("flags")[-1] & out
    ]
    others.sort(key=lambda car: dist((car.x, car.y), (shown.x, shown.y)))
    detail = f"{_standing(replay, row, places[row])} on {table.title}"
    when = "" if seconds is None else f" at {seconds // 60}:{seconds % 60:02}"
    card = Card(
        title=f"{shown.name} {detail}",
        description=f"Watch the race{when} in Tabletop Turbo.",
        kind=f"Replay{when}",
        heading=shown.name,
        detail=detail,
        action="Watch it" if when else "Watch the race",
    )
    return card, moment_picture(card, table, [shown, *others])


def _standing(replay: Replay, row: int, place: int) -> str:
    """Against the clock, it gives the car's best lap of those that could set a record."""
    cars = len(replay.results)
    if replay.setup.duel:
        return "duels"
    if cars > 1 and not _is_against_the_clock(replay):
        return "leads" if place == 1 else f"is {_ordinal(place)} of {cars}"
    best = min((lap.time for lap in clean_laps(replay, row)), default=None)
    return "races the clock" if best is None else f"laps in {best:.3f} s"


def _is_against_the_clock(replay: Replay) -> bool:
    """The room then placed its drivers by their best laps, and not as the file does."""
    mode = MODES.get(replay.about.get("mode", DEFAULT_MODE))
    return mode is not None and mode.against_clock


def _car(entrant: Entrant, tape: Tape) -> Car:
    """As it is at the tape's last frame. Its trail stops where it was last put down."""
    placings = tape.column("placings")
    *trail, (x, y) = [
        (x / PLACE_STEPS, y / PLACE_STEPS)
        for x, y, placing in zip(tape.column("x"), tape.column("y"), placings, strict=True)
        if placing == placings[-1]
    ]
    heading, height = tape.column("heading")[-1] / ANGLE_STEPS, tape.column("height")[-1]
    return Car(entrant.color, entrant.name, x, y, heading, height, tuple(reversed(trail)))


def _ordinal(place: int) -> str:
    ending = "th" if place // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"
