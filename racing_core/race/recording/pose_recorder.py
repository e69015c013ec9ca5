"""What a viewer needs of a race, recorded as it runs.

A tape is columns, and adding to ninety of them thirty times a second would be slow. So frames are
written one after another as varints, and sorted into columns afterwards:

    for each car     the four smooth columns, as second differences
                     1 and the other columns if any has changed, or else 0
    for the race     its clocks
"""

from dataclasses import asdict
from typing import Any, Final

from racing_core.encoding.buffer import Buffer
from racing_core.encoding.columns import Column, ColumnReader
from racing_core.maths import nearest
from racing_core.race.duel_state import duel_state
from racing_core.race.events import Event, EventKind
from racing_core.race.racer import Racer
from racing_core.race.recording.body_tape import BodyRecorder
from racing_core.race.recording.tape import (
    PLACE_STEPS,
    SMOOTH_COLUMNS,
    TICKS_PER_FRAME,
    Appearance,
    Pose,
    Tape,
    appearance_of,
    pose_of,
)
from racing_core.race.world import World
from racing_core.setup import Setup

# The columns that belong to the whole race.
_CLOCKS: Final = ("countdown", "racing", "round", "view_x", "view_y", "followed")

RecordedPoses = dict[str, Any]
"""What a PoseRecorder has recorded, as plain data that can be sent to another process."""


def clocks_of(setup: Setup) -> list[str]:
    """The names of the race's own columns."""
    return [*_CLOCKS, "view_half_w"] if setup.view and setup.view.widens else [*_CLOCKS]


class CarFrameWriter:
    """Writes one car's part of each frame."""

    def __init__(self, racer: Racer) -> None:
        self._racer = racer
        self._last: Pose = (0, 0, 0, 0)
        self._before_last: Pose = (0, 0, 0, 0)
        self._appearance: Appearance = (0, 0, 0, 0, 0, 0, 0)

    def record(self, world: World, frames: Buffer) -> None:
        last, before = self._last, self._before_last
        pose, appearance = pose_of(self._racer, last[2]), appearance_of(world, self._racer)
        frames.varint(pose[0] - 2 * last[0] + before[0])
        frames.varint(pose[1] - 2 * last[1] + before[1])
        frames.varint(pose[2] - 2 * last[2] + before[2])
        frames.varint(pose[3] - 2 * last[3] + before[3])
        self._last, self._before_last = pose, last
        if appearance == self._appearance:
            frames.varint(0)
            return
        self._appearance = appearance
        frames.varint(1)
        for value in appearance:
            frames.varint(value)


class PoseRecorder:
    """Records a race's frames, events and rounds. It must be started at tick 0."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._car_writers = [CarFrameWriter(racer) for racer in world.racers]
        self._body_recorder = BodyRecorder(world.bodies.all if world.bodies else [])
        self._records_view_size = "view_half_w" in clocks_of(world.setup)
        self._frames = Buffer()
        self._events: list[list[Any]] = []
        self._rounds: list[list[Any]] = []
        self._record_round()

    def before_step(self) -> None:
        world, frames = self._world, self._frames
        if world.tick % TICKS_PER_FRAME != 0:
            return
        for car_writer in self._car_writers:
            car_writer.record(world, frames)
        self._body_recorder.record_frame()
        view, duel = world.view, world.duel
        frames.varint(world.countdown_ticks)
        frames.varint(world.racing_ticks)
        frames.varint(0 if duel is None else duel.round_ticks)
        frames.varint(0 if view is None else nearest(view.x * PLACE_STEPS))
        frames.varint(0 if view is None else nearest(view.y * PLACE_STEPS))
        frames.varint(0 if view is None else view.followed)
        if view is not None and self._records_view_size:
            frames.varint(nearest(view.half_w))

    def after_step(self, events: list[Event]) -> None:
        for event in events:
            kind = event.kind
            self._events.append([self._world.tick, str(kind), event.racer, nearest(event.value)])
            if kind is EventKind.LIGHT or kind is EventKind.ROUND or kind is EventKind.MATCH:
                self._record_round()

    def poses(self) -> RecordedPoses:
        """Call straight after the last step."""
        world = self._world
        return {
            "frames": self._frames.since(),
            "bodies": self._body_recorder.changes.since(),
            "events": self._events,
            "rounds": self._rounds,
            "results": [_result(world, racer) for racer in world.racers],
            "digest": world.digest(),
            "finished": world.finished,
            "ticks": world.tick,
        }

    def _record_round(self) -> None:
        world = self._world
        if world.duel:
            self._rounds.append([world.tick, asdict(duel_state(world.duel))])


def frames_to_tapes(frames: bytes, cars: int, setup: Setup) -> tuple[list[Tape], list[list[int]]]:
    """Each car's tape, and the clocks."""
    tapes = [Tape() for _ in range(cars)]
    clocks: list[list[int]] = [[] for _ in clocks_of(setup)]
    reader = ColumnReader(frames)
    frame = 0
    while not reader.at_end():
        for tape in tapes:
            _read_car_frame(reader, tape.columns, frame)
        for clock in clocks:
            clock.append(reader.varint())
        frame += 1
    for tape in tapes:
        for column in tape.columns[SMOOTH_COLUMNS:]:
            column.repeat_until(frame)
    return tapes, clocks


def _read_car_frame(reader: ColumnReader, columns: list[Column], frame: int) -> None:
    for index in range(SMOOTH_COLUMNS):
        columns[index].add_difference(reader.varint())
    if reader.varint() == 1:
        for index in range(SMOOTH_COLUMNS, len(columns)):
            columns[index].repeat_until(frame)
            columns[index].add(reader.varint())


def _result(world: World, racer: Racer) -> dict[str, Any]:
    result: dict[str, Any] = {
        "name": racer.entrant.name,
        "car": racer.entrant.spec.id,
        "place": racer.place,
        "lap_times": racer.lap_times(),
        "sector_times": racer.sector_times(),
        "finish_time": racer.finish_time(),
        "points": world.duel.points[racer.row] if world.duel else None,
    }
    if world.setup.lap_restarts:
        result["lap_starts"] = racer.lap_starts()
    if racer.penalty > 0.0:
        result["penalty"] = racer.penalty
    if racer.forfeited:
        result["forfeited"] = True
    return result
