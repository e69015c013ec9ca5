"""The replay file. Its envelope's header holds what is listed in `save`, and its body is columns:

for each car     the ticks of its drives, then their throttle, brake, steer and switches
for each car     its tape
for the race     its clocks and view, and then its bodies' changes if there were any
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from racing_core.encoding.columns import ColumnReader, pack_column
from racing_core.encoding.envelope import Envelope, ReplayError
from racing_core.race.race import Race
from racing_core.race.recording.body_tape import NUMBERS_PER_CHANGE
from racing_core.race.recording.input_log import DIGEST_TICKS, DriveHistory, read_log
from racing_core.race.recording.pose_recorder import RecordedPoses, clocks_of
from racing_core.race.recording.tape import COLUMNS, TICKS_PER_FRAME, Tape
from racing_core.race.saving import PHYSICS
from racing_core.replay.other_files import what_else
from racing_core.replay.range_checks import (
    check_body_changes,
    check_column,
    check_depth,
    check_header,
)
from racing_core.replay.replay_data import ReplayData, replay_data_of, resimulate
from racing_core.setup import MAX_CARS, Route, Setup, Table
from racing_core.setup.plain_data import rebuild

_TICKS_PER_MINUTE = 60 * 120
LONGEST_TICKS = 60 * _TICKS_PER_MINUTE

_MOST_BODIES = 256  # more than any race has
_FILE = Envelope("replay", b"TTRP", 1)
_DATA_KEYS = {"ticks": int, "finished": bool} | dict.fromkeys(
    ("digests", "events", "rounds", "results"), list
)


@dataclass
class Replay:
    """A race's setup and drives, with the tapes and results that they gave."""

    physics: int
    setup: Setup
    drives: list[DriveHistory]
    data: ReplayData
    about: dict[str, Any] = field(default_factory=dict)
    """Whatever its maker wants to say of it. Nothing here is verified."""

    @property
    def ticks(self) -> int:
        return self.data.ticks

    @property
    def results(self) -> list[dict[str, Any]]:
        return self.data.results

    @staticmethod
    def of(race: Race) -> "Replay":
        """The race so far. It must have been told to `record()`."""
        if race.recording is None:
            raise ValueError("the race was not recorded; call race.record() before its first step")
        log, poses = race.recording.log.since(), race.recording.poses
        return Replay.from_log(race.world.setup, log, race.tick, poses)

    @staticmethod
    def from_log(
        setup: Setup, log: bytes, ticks: int, poses: RecordedPoses | None = None
    ) -> "Replay":
        """Without `poses`, runs the race again. Either way, it must match the log's digests."""
        if not 0 < ticks <= LONGEST_TICKS:
            raise ReplayError(f"the race has run {ticks} ticks; a replay is 1 to {LONGEST_TICKS}")
        drives, digests = read_log(log, len(setup.field))
        data = (
            replay_data_of(setup, poses, [*digests.values()])
            if poses
            else resimulate(setup, drives, ticks)
        )
        for tick, digest in digests.items():
            if data.digests[tick // DIGEST_TICKS :][:1] != [digest]:
                raise ReplayError(f"the recording does not give the race's digest at tick {tick}")
        return Replay(PHYSICS, replace(setup, routes=()), drives, data)

    def save(self) -> bytes:
        header = {
            "physics": self.physics,
            "about": self.about,
            "setup": self.setup,
            **{key: getattr(self.data, key) for key in _DATA_KEYS},
        }
        body = [
            *(drives.pack() for drives in self.drives),
            *(tape.pack() for tape in self.data.tapes),
            *(pack_column(column, 2) for column in self.data.clocks),
        ]
        if self.data.body_changes:
            body.append(pack_column(self.data.body_changes, 0))
        return _FILE.seal(header, b"".join(body))

    @staticmethod
    def load(data: bytes, most_car_minutes: int | None = None) -> "Replay":
        """Raises ReplayError, with the cause, for bytes that are not a whole replay.

        The time that this takes goes by the race's length times its cars, which can be limited.
        """
        if mistake := what_else(data):
            raise ReplayError(f"{mistake}; it is not a replay")
        header, body = _FILE.open(data)
        try:
            return _read(header, ColumnReader(body), most_car_minutes)
        except ReplayError:
            raise
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise _FILE.damaged(error) from None


def with_names(replay_file: bytes, names: Mapping[int, str]) -> bytes:
    """The file with those grid rows renamed. Names are in no digest, so it verifies as before."""
    header, body = _FILE.open(replay_file)
    for row, name in names.items():
        header["setup"]["names"][row] = header["results"][row]["name"] = name
    return _FILE.seal(header, body)


def people_in(replay_file: bytes) -> list[int]:
    """The grid rows that people had."""
    rows: list[int] = _FILE.open(replay_file)[0]["setup"]["humans"]
    return rows


def _read(header: dict[str, Any], body: ColumnReader, most_car_minutes: int | None) -> Replay:
    for key, kind in (_DATA_KEYS | {"physics": int, "about": dict, "setup": dict}).items():
        if type(header[key]) is not kind:
            raise ValueError(f"its {key} must be of type {kind.__name__}")
    check_depth(header["setup"])
    try:
        setup, ticks = rebuild(Setup, header["setup"]), header["ticks"]
        cars, classes = len(setup.field), [spec.id for spec in setup.cars]
    except (TypeError, AttributeError):
        raise ValueError("a part of its setup is missing, or is of the wrong type") from None
    except KeyError as error:
        raise ValueError(f"its setup has {error}, which this version does not know") from None
    if not 0 < ticks <= LONGEST_TICKS or not 0 < cars <= MAX_CARS:
        raise ValueError(f"it must have 1 to {LONGEST_TICKS} ticks, and 1 to {MAX_CARS} cars")
    if not (isinstance(setup.table, Table) and isinstance(setup.route, Route)):
        raise ValueError("its setup must have a table and a route")
    for car in setup.field:
        if car not in classes:
            raise ValueError(f"its setup has no car {car!r}")
    frames = (ticks - 1) // TICKS_PER_FRAME + 1
    if most_car_minutes and cars * ticks > most_car_minutes * _TICKS_PER_MINUTE:
        raise ReplayError(
            f"the replay is {ticks // _TICKS_PER_MINUTE} minutes of {cars} cars; "
            f"the most for that many is {most_car_minutes // len(setup.field)} minutes"
        )
    check_header(header, cars)

    def read_frames(name: str) -> list[int]:
        values = body.read_column(frames, frames)
        check_column(name, values, cars)
        return values

    drives = [DriveHistory.unpack(body, ticks + 1) for _ in setup.field]
    data = ReplayData()
    data.tapes = [Tape() for _ in setup.field]
    for tape in data.tapes:
        for name, column in zip(COLUMNS, tape.columns, strict=True):
            column.extend(read_frames(name))
    data.clocks = [read_frames(name) for name in clocks_of(setup)]
    if not body.at_end():
        data.body_changes = body.read_column(0, frames * _MOST_BODIES * NUMBERS_PER_CHANGE)
        check_body_changes(data.body_changes)
    for key in _DATA_KEYS:
        setattr(data, key, header[key])
    return Replay(header["physics"], setup, drives, data, header["about"])
