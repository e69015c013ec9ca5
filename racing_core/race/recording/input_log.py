"""Everything that was done to a race, from which it can be run again.

A car's whole input for a step is one word: its controls, whether it asks to respawn, restart
its lap, use its item or forfeit, whether a bot has the wheel, and whether steering help is on. The
log only grows, and has two kinds of entry:

    u8 row, u32 tick, u32 word        the word from the step that leaves that tick
    u8 255, u32 tick, 16 bytes        the race's digest at that tick
"""

from bisect import bisect_right
from typing import Final

from racing_core.encoding.buffer import Buffer
from racing_core.encoding.columns import Column, ColumnReader, pack_column
from racing_core.encoding.state_visitor import StateVisitor
from racing_core.race.drivers import DriverSlot
from racing_core.race.events import Event
from racing_core.race.racer import Racer
from racing_core.race.recording.pose_recorder import PoseRecorder, RecordedPoses
from racing_core.race.world import World

RESPAWN: Final = 1 << 25
AUTO: Final = 1 << 26
RESTART: Final = 1 << 27
USE_ITEM: Final = 1 << 28
ASSIST: Final = 1 << 29
FORFEIT: Final = 1 << 30
DIGEST_TICKS: Final = 600
DRIVE_ENTRY_BYTES: Final = 9
LONGEST_POSE_RECORDING_TICKS: Final = 3 * 60 * 120  # about 300 KB for eight cars

_DIGEST_ROW: Final = 255
_DIGEST_BYTES: Final = 16


def input_word_of(slot: DriverSlot) -> int:
    racer = slot.racer
    commands = racer.wants_respawn << 25 | slot.driving << 26 | racer.wants_restart << 27
    commands |= racer.wants_forfeit << 30
    return racer.controls.word | commands | racer.effects.wants_item << 28 | slot.assisted << 29


def apply_input_word(racer: Racer, word: int) -> None:
    if not racer.controls.is_word(word):
        racer.controls.set_word(word)
    racer.wheel_time.stand_in_is_on = word & AUTO != 0
    racer.wants_respawn = word & RESPAWN != 0
    racer.wants_restart = word & RESTART != 0
    racer.wants_forfeit = word & FORFEIT != 0
    racer.effects.wants_item = word & USE_ITEM != 0
    racer.effects.assisted = word & ASSIST != 0


class InputLog:
    """Writes the log as the race runs.

    A race that is logged from start to finish, and is not too long, also leaves `poses`. With
    those, its replay can be made without running it again.
    """

    def __init__(self, world: World, slots: list[DriverSlot]) -> None:
        self.log = Buffer()
        self.poses: RecordedPoses | None = None
        self._world = world
        self._slots = slots
        self._pose_recorder = PoseRecorder(world) if world.tick == 0 else None
        for slot in slots:
            slot.logged_word = -1

    def before_step(self) -> None:
        """Call once the drives for the step are set."""
        world, log = self._world, self.log
        if world.finished:
            return
        for slot in self._slots:
            word = input_word_of(slot)
            if word != slot.logged_word:
                slot.logged_word = word
                log.byte(slot.racer.row)
                log.long(world.tick)
                log.long(word)
        if world.tick % DIGEST_TICKS == 0:
            log.byte(_DIGEST_ROW)
            log.long(world.tick)
            log.extend(bytes.fromhex(world.digest()))
        if self._pose_recorder is not None:
            self._pose_recorder.before_step()

    def after_step(self, events: list[Event]) -> None:
        recorder = self._pose_recorder
        if recorder is None:
            return
        recorder.after_step(events)
        if self._world.finished:
            self.poses = recorder.poses()
        if self._world.finished or self._world.tick > LONGEST_POSE_RECORDING_TICKS:
            self._pose_recorder = None

    def visit_state(self, visitor: StateVisitor) -> None:
        """The poses are left out, as running the log again gives them."""
        log = visitor.blob("log", self.log.since())
        self.log.extend(log[self.log.size :])  # it only grows, so a reader adds what is missing
        for slot in self._slots:
            slot.logged_word = visitor.whole(f"word {slot.racer.row}", slot.logged_word)


class DriveHistory:
    """One car's input words, and the tick at which each came into force."""

    def __init__(self) -> None:
        self.ticks: list[int] = []
        self.words: list[int] = []

    def add(self, tick: int, word: int) -> None:
        if not self.words or word != self.words[-1]:
            self.ticks.append(tick)
            self.words.append(word)

    def pack(self) -> bytes:
        throttle, brake, steer, switches = Column(1), Column(1), Column(1), Column(1)
        for word in self.words:
            throttle.add(word & 255)
            brake.add(word >> 8 & 255)
            steer.add((word >> 16 & 255 ^ 128) - 128)
            switches.add(word >> 24 & 255)
        parts = [part.pack() for part in [throttle, brake, steer, switches]]
        return pack_column(self.ticks, 1) + b"".join(parts)

    @staticmethod
    def unpack(columns: ColumnReader, most: int) -> "DriveHistory":
        drives = DriveHistory()
        drives.ticks = columns.read_column(0, most)
        drives.words = [0] * len(drives.ticks)
        for shift in (0, 8, 16, 24):
            for index, part in enumerate(columns.read_column(len(drives.ticks), len(drives.ticks))):
                drives.words[index] |= (part & 255) << shift
        return drives

    def was_on(self, switch: int, first_tick: int, last_tick: int) -> bool:
        """Whether a switch, such as AUTO, was on for any step that leaves one of those ticks."""
        in_force = max(bisect_right(self.ticks, first_tick) - 1, 0)
        words = self.words[in_force : bisect_right(self.ticks, last_tick)]
        return any(word & switch for word in words)


class DrivePlayback:
    """Sets one car's controls from its drive history."""

    def __init__(self, drives: DriveHistory, racer: Racer) -> None:
        self._drives = drives
        self._racer = racer
        self._next = 0
        self._word = 0

    def apply(self, tick: int) -> None:
        ticks = self._drives.ticks
        while self._next < len(ticks) and ticks[self._next] <= tick:
            self._word = self._drives.words[self._next]
            self._next += 1
        apply_input_word(self._racer, self._word)


def read_log(log: bytes, cars: int) -> tuple[list[DriveHistory], dict[int, str]]:
    """Each row's drives, and the digests by tick."""
    drives = [DriveHistory() for _ in range(cars)]
    digests: dict[int, str] = {}
    at = 0
    while at < len(log):
        row, tick = log[at], long_at(log, at + 1)
        at += 5
        if row == _DIGEST_ROW:
            digests[tick] = log[at : at + _DIGEST_BYTES].hex()
            at += _DIGEST_BYTES
        else:
            drives[row].add(tick, long_at(log, at))
            at += 4
    return drives, digests


def long_at(log: bytes, at: int) -> int:
    return log[at] | log[at + 1] << 8 | log[at + 2] << 16 | log[at + 3] << 24
