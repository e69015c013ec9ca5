"""Where a replay parts from the race that its drives give, as closely as its file can show.

A digest sees every bit, but comes only every five seconds and names nothing. A tape names the car
and the quantity thirty times a second, but is rounded, so a small difference shows there late.
"""

import re
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Literal, TypeVar

from racing_core.maths import nearest
from racing_core.race.bodies.body import Body
from racing_core.race.recording.body_tape import BODY_PLACE_STEPS, NUMBERS_PER_CHANGE
from racing_core.race.recording.input_log import DIGEST_TICKS
from racing_core.race.recording.pose_recorder import clocks_of
from racing_core.race.recording.tape import (
    ANGLE_STEPS,
    COLUMNS,
    FLAGS,
    ITEM_SHIFT,
    LOCK_STEPS,
    LOOKS_SHIFT,
    PLACE_STEPS,
    SHARE_STEPS,
    TICKS_PER_FRAME,
)
from racing_core.race.world import World
from racing_core.replay.replay_data import ReplayData
from racing_core.replay.subjects import body_labels, car_labels
from racing_core.setup import Setup

Part = Literal["digests", "tape", "events", "rounds", "length", "results"]

_REQUIRED_RESULT_KEYS = ("name", "car", "place", "lap_times", "finish_time", "points")
_PLAIN_NAME = re.compile(r"[\w \[\]]{1,40}")  # a file may have any key in a result
_STEPS = dict.fromkeys(("x", "y", "distance", "view_x", "view_y"), PLACE_STEPS) | {
    "heading": ANGLE_STEPS,
    "falling": SHARE_STEPS,
    "steer": LOCK_STEPS,
}

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Clue:
    """The first place at which one part of the file is not as simulated."""

    part: Part
    tick: int
    message: str
    field: str | None = None
    stored: object = None
    simulated: object = None
    car: int | None = None
    body: int | None = None


def clues_to(setup: Setup, stored: ReplayData, simulated: ReplayData) -> list[Clue]:
    """Soonest first."""
    return _ClueFinder(setup, stored, simulated).find()


def differing_result_keys(stored: Mapping[str, Any], simulated: Mapping[str, Any]) -> list[str]:
    """Beyond those that every release wrote, only the keys that the file has are compared."""
    keys = dict.fromkeys((*_REQUIRED_RESULT_KEYS, *stored))
    return [key for key in keys if stored.get(key, ...) != simulated.get(key)]


class _ClueFinder:
    """Compares a replay's parts, one by one."""

    def __init__(self, setup: Setup, stored: ReplayData, simulated: ReplayData) -> None:
        world = World(setup)
        self._setup = setup
        self._stored = stored
        self._simulated = simulated
        self._bodies = world.bodies.all if world.bodies else []
        self._car_labels = car_labels(world)
        self._body_labels = body_labels(world)

    def find(self) -> list[Clue]:
        tapes = [*self._car_tapes(), *self._body_tapes(), *self._clocks()]
        # Whatever differs later on the tapes follows from what differs first.
        first_tick = min((clue.tick for clue in tapes), default=0)
        first_tapes = [clue for clue in tapes if clue.tick == first_tick]
        clues = [*self._digests(), *first_tapes, *self._events(), *self._rounds()]
        clues += [*self._length(), *self._results()]
        return sorted(clues, key=lambda clue: clue.tick)

    def _digests(self) -> Iterator[Clue]:
        stored, simulated = self._stored.digests, self._simulated.digests
        for index, theirs, ours in _first_unequal(stored, simulated, longest=True):
            tick = min(index * DIGEST_TICKS, self._simulated.ticks)
            if theirs is None or ours is None:
                text = f"the file has {len(stored)} digests, and the race gives {len(simulated)}"
            elif index == 0:
                text = "the state differs on the grid, at tick 0, so the setup or its use differs"
            else:
                since = (index - 1) * DIGEST_TICKS + 1
                text = f"the state first differs between tick {since} and tick {tick}"
            yield Clue("digests", tick, f"digests: {text}", None, theirs, ours)

    def _car_tapes(self) -> Iterator[Clue]:
        tapes = zip(self._stored.tapes, self._simulated.tapes, strict=False)
        for row, (stored, simulated) in enumerate(tapes):
            for name in COLUMNS:
                for frame, a, b in _first_unequal(stored.column(name), simulated.column(name)):
                    theirs, ours = _quantities(name, a), _quantities(name, b)
                    yield from self._in_frame(frame, theirs, ours, car=row)

    def _clocks(self) -> Iterator[Clue]:
        columns = (clocks_of(self._setup), self._stored.clocks, self._simulated.clocks)
        for name, stored, simulated in zip(*columns, strict=False):
            for frame, a, b in _first_unequal(stored, simulated):
                yield from self._in_frame(frame, _quantities(name, a), _quantities(name, b))

    def _body_tapes(self) -> Iterator[Clue]:
        stored = _changes_by_frame_and_body(self._stored.body_changes)
        simulated = _changes_by_frame_and_body(self._simulated.body_changes)
        differing = (key for key in stored | simulated if stored.get(key) != simulated.get(key))
        if (first := min(differing, default=None)) is None:
            return
        frame, index = first
        if 0 <= index < len(self._bodies):
            body = self._bodies[index]
            theirs, ours = (_body_at(body, index, frame, each) for each in (stored, simulated))
            yield from self._in_frame(frame, theirs, ours, body=index)
        else:
            yield self._clue("tape", frame * TICKS_PER_FRAME, f"body {index}", "moved", None)

    def _events(self) -> Iterator[Clue]:
        for _, a, b in _first_unequal(self._stored.events, self._simulated.events, longest=True):
            tick, _, row, _ = min(filter(None, (a, b)), key=lambda event: event[0])
            text = f"the file has {self._event(a)}, and the race gives {self._event(b)}"
            yield Clue("events", tick, f"events: {text}", None, a, b, row)

    def _event(self, event: list[Any] | None) -> str:
        if event is None:
            return "no more"
        tick, kind, row, value = event
        # A file whose setup says solo may still tell of other cars.
        labels = dict(enumerate(self._car_labels))
        whose = "" if row is None else f" of {labels.get(row, f'car {row}')}"
        return f"{reprlib.repr(kind)}{whose} at tick {tick} with the value {value}"

    def _rounds(self) -> Iterator[Clue]:
        for _, a, b in _first_unequal(self._stored.rounds, self._simulated.rounds, longest=True):
            tick = min(entry[0] for entry in (a, b) if entry)
            theirs, ours = ({"tick": entry[0], **entry[1]} if entry else {} for entry in (a, b))
            for key in [key for key in theirs | ours if theirs.get(key) != ours.get(key)][:1]:
                yield self._clue("rounds", tick, key, theirs.get(key), ours.get(key))

    def _length(self) -> Iterator[Clue]:
        for name in ("ticks", "finished"):
            theirs, ours = getattr(self._stored, name), getattr(self._simulated, name)
            if theirs != ours:
                yield self._clue("length", self._simulated.ticks, name, theirs, ours)

    def _results(self) -> Iterator[Clue]:
        """The first field that differs, for each car."""
        results = zip(self._stored.results, self._simulated.results, strict=False)
        for row, (stored, simulated) in enumerate(results):
            for key in differing_result_keys(stored, simulated)[:1]:
                name, theirs, ours = key, stored.get(key), simulated.get(key)
                if isinstance(theirs, list) and isinstance(ours, list):
                    for index, a, b in _first_unequal(theirs, ours, longest=True):
                        name, theirs, ours = f"{key}[{index}]", a, b
                yield self._clue("results", self._simulated.ticks, name, theirs, ours, car=row)

    def _in_frame(
        self,
        frame: int,
        stored: Mapping[str, object],
        simulated: Mapping[str, object],
        car: int | None = None,
        body: int | None = None,
    ) -> Iterator[Clue]:
        for name, theirs in stored.items():
            if theirs != (ours := simulated[name]):
                yield self._clue("tape", frame * TICKS_PER_FRAME, name, theirs, ours, car, body)

    def _clue(
        self,
        part: Part,
        tick: int,
        name: str,
        stored: object,
        simulated: object,
        car: int | None = None,
        body: int | None = None,
    ) -> Clue:
        when = "" if part in ("results", "length") else f" at tick {tick}"
        whose = "" if car is None else f"{self._car_labels[car]}, "
        whose += "" if body is None else f"{self._body_labels[body]}, "
        theirs, ours = ("absent" if v is None else reprlib.repr(v) for v in (stored, simulated))
        shown = name if _PLAIN_NAME.fullmatch(name) else reprlib.repr(name)
        message = f"{part}{when}: {whose}{shown} is {theirs} in the file, and {ours} here"
        return Clue(part, tick, message, name, stored, simulated, car, body)


def _first_unequal(
    stored: Sequence[_Item], simulated: Sequence[_Item], longest: bool = False
) -> Iterator[tuple[int, Any, Any]]:
    """The index and both items, if there is one. With `longest`, a missing item is None."""
    pairs = zip_longest(stored, simulated) if longest else zip(stored, simulated, strict=False)
    for index, (theirs, ours) in enumerate(pairs):
        if theirs != ours:
            yield index, theirs, ours
            return


def _quantities(column: str, value: int) -> Mapping[str, object]:
    """What one number of a tape says, in the game's units."""
    if column == "flags":
        looks = (value & ((1 << ITEM_SHIFT) - 1)) >> LOOKS_SHIFT
        flags = {name: bool(value >> bit & 1) for bit, name in enumerate(FLAGS)}
        return {**flags, "effects": looks, "item": value >> ITEM_SHIFT}
    return {column: value / _STEPS[column] if column in _STEPS else value}


def _changes_by_frame_and_body(numbers: list[int]) -> dict[tuple[int, int], list[int]]:
    changes, frame = {}, 0
    for start in range(0, len(numbers), NUMBERS_PER_CHANGE):
        frames_since, index, *change = numbers[start : start + NUMBERS_PER_CHANGE]
        frame += frames_since
        changes[frame, index] = change
    return changes


def _body_at(
    body: Body, index: int, frame: int, changes: Mapping[tuple[int, int], list[int]]
) -> Mapping[str, object]:
    """`body` is as it starts the race."""
    x, y = nearest(body.x * BODY_PLACE_STEPS), nearest(body.y * BODY_PLACE_STEPS)
    phase, placed = body.phase, False
    for (when, which), (moved_x, moved_y, new_phase, was_placed) in changes.items():
        if which == index and when <= frame:
            x, y, phase = x + moved_x, y + moved_y, new_phase
            placed = when == frame and bool(was_placed)
    return {"x": x / BODY_PLACE_STEPS, "y": y / BODY_PLACE_STEPS, "phase": phase, "placed": placed}
