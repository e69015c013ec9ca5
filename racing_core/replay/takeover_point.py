"""One tick of a replay, from which people can drive on."""

import json
import struct
import zlib
from bisect import bisect_right
from dataclasses import dataclass, replace

from racing_core.encoding.envelope import ReplayError
from racing_core.encoding.state_visitor import NamedReader, NamedWriter
from racing_core.race.race import Race
from racing_core.race.recording.input_log import DIGEST_TICKS, DriveHistory, DrivePlayback
from racing_core.race.saving import PHYSICS
from racing_core.race.takeover import Takeover
from racing_core.replay.replay import Replay
from racing_core.setup import Setup

_LOG_ENTRY = struct.Struct("<BII")  # as in input_log.py


def take_over(replay: Replay, tick: int, *rows: int) -> Race:
    """The replay's race at that tick, with a seat for each of those grid rows, in order.

    Raises ValueError for a tick or a row that it does not have, and ReplayError if its drives
    cannot be trusted to give that race.
    """
    for row in rows:
        require_row(replay, row)
    if any(rows.count(row) > 1 for row in rows):
        raise ValueError(f"the rows are {list(rows)}; each may be given once")
    point = TakeoverPoint.of(replay, tick)
    race = Race(replace(point.setup, humans=rows))
    point.load_into(race)
    return race


def require_row(replay: Replay, row: int) -> None:
    if not 0 <= row < len(replay.drives):
        raise ValueError(f"row is {row}; it must be from 0 to {len(replay.drives) - 1}")


@dataclass(frozen=True)
class TakeoverPoint:
    """The race as it stood, and the rest of its recording. Any number of races can start here."""

    setup: Setup
    tick: int
    last_tick: int
    state: bytes
    log: bytes
    """Every car's drives from `tick` on."""

    @staticmethod
    def of(replay: Replay, tick: int, state: bytes | None = None) -> "TakeoverPoint":
        """Runs the race up to that tick, unless it is given the `state` that was found before."""
        if not 0 <= tick < replay.ticks:
            raise ValueError(f"tick is {tick}; it must be from 0 to {replay.ticks - 1}")
        if replay.physics != PHYSICS:
            raise ReplayError(
                f"the replay is from physics {replay.physics} and this is {PHYSICS}, so it can be "
                "watched but not taken over"
            )
        setup = replace(replay.setup, ghosts=False, solo=False)
        state = state or _state_at(setup, replay, tick)
        return TakeoverPoint(setup, tick, replay.ticks, state, _log_from(replay.drives, tick))

    def load_into(self, race: Race) -> None:
        """`race` is a new one of this setup, with its own people and names."""
        race.visit_state(NamedReader(json.loads(zlib.decompress(self.state))))
        race.takeover = Takeover(race.world, race.drivers)
        race.takeover.begin(self.log, self.last_tick, list(self.setup.humans))


def _state_at(setup: Setup, replay: Replay, tick: int) -> bytes:
    """It runs on to the replay's next digest, since only that can vouch for the tick."""
    race, writer = Race(setup), NamedWriter()
    world, digests = race.world, replay.data.digests
    playbacks = [DrivePlayback(replay.drives[racer.row], racer) for racer in world.racers]
    while world.tick < replay.ticks and not world.finished:
        if world.tick == tick:
            race.visit_state(writer)
        for playback in playbacks:
            playback.apply(world.tick)
        if world.tick % DIGEST_TICKS == 0:
            _require_digest(race, digests[world.tick // DIGEST_TICKS :][:1])
            if world.tick >= tick:
                break
        race.move()
    else:
        _require_digest(race, digests[-1:] if world.tick == replay.ticks else [])
    return zlib.compress(json.dumps(writer.entries).encode())


def _require_digest(race: Race, claimed: list[str]) -> None:
    if claimed != [race.digest()]:
        raise ReplayError(f"the drives do not give the replay's digest at tick {race.tick}")


def _log_from(drives: list[DriveHistory], tick: int) -> bytes:
    entries = []
    for row, history in enumerate(drives):
        in_force = max(bisect_right(history.ticks, tick) - 1, 0)
        rest = zip(history.ticks[in_force:], history.words[in_force:], strict=True)
        entries += [(at, row, word) for at, word in rest]
    return b"".join(_LOG_ENTRY.pack(row, at, word) for at, row, word in sorted(entries))
