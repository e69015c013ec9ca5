"""Where a car was and how it looked, thirty times a second. A tape plays with no physics at all."""

from typing import Final

from racing_core.encoding.columns import Column, ColumnReader
from racing_core.maths import nearest, wrap_angle
from racing_core.race.racer import Racer
from racing_core.race.world import World

TICKS_PER_FRAME: Final = 4

# Steps of the tape to one unit of the game.
PLACE_STEPS: Final = 16.0
ANGLE_STEPS: Final = 512.0
SHARE_STEPS: Final = 32.0
LOCK_STEPS: Final = 2.0

# A name's position is its column, or its bit.
COLUMNS: Final = (
    "x",
    "y",
    "heading",
    "distance",
    "height",
    "falling",
    "steer",
    "flags",
    "place",
    "placings",
    "surface",
)
FLAGS: Final = ("off_track", "sliding", "finished", "airborne", "held", "out", "brake", "throttle")
# Above those flags are the effects' LOOKS, and above those the number of the item held.
LOOKS_SHIFT: Final = 8
ITEM_SHIFT: Final = 16
SMOOTH_COLUMNS: Final = 4

# One frame: the smooth columns, and the rest.
Pose = tuple[int, int, int, int]
Appearance = tuple[int, int, int, int, int, int, int]


class Tape:
    """One car's frames, stored as a column for each name in COLUMNS."""

    def __init__(self) -> None:
        self.columns = [Column(2 if n < SMOOTH_COLUMNS else 1) for n in range(len(COLUMNS))]

    def frames(self) -> int:
        return self.columns[0].count

    def column(self, name: str) -> list[int]:
        return self.columns[COLUMNS.index(name)].values()

    def record(self, world: World, racer: Racer) -> None:
        pose = pose_of(racer, self.columns[2].last)
        for index, value in enumerate([*pose, *appearance_of(world, racer)]):
            self.columns[index].add(value)

    def cut(self, first: int, end: int) -> "Tape":
        tape = Tape()
        tape.columns = [column.cut(first, end) for column in self.columns]
        return tape

    def pack(self) -> bytes:
        return b"".join([column.pack() for column in self.columns])

    @staticmethod
    def unpack(columns: ColumnReader, fewest: int, most: int) -> "Tape":
        tape = Tape()
        for column in tape.columns:
            column.extend(columns.read_column(fewest, most))
            fewest = most = column.count
        return tape


def pose_of(racer: Racer, last_heading: int) -> Pose:
    car = racer.car
    # Headings are not wrapped, so that a car drawn between two frames never spins the long way.
    before = float(last_heading) / ANGLE_STEPS
    return (
        nearest(car.x * PLACE_STEPS),
        nearest(car.y * PLACE_STEPS),
        nearest((before + wrap_angle(car.heading - before)) * ANGLE_STEPS),
        nearest(racer.progress.distance * PLACE_STEPS),
    )


def appearance_of(world: World, racer: Racer) -> Appearance:
    return (
        nearest(racer.height()),
        nearest(world.falling(racer) * SHARE_STEPS),
        nearest(racer.controls.steer * LOCK_STEPS),
        _flags(racer),
        racer.place,
        racer.placings,
        racer.surface,
    )


def _flags(racer: Racer) -> int:
    controls = racer.controls
    return (
        racer.progress.off_track()
        | racer.car.sliding() << 1
        | racer.finished << 2
        | (racer.air_ticks > 0) << 3
        | (racer.hold_ticks > 0) << 4
        | racer.out << 5
        | (controls.brake > 0.0 or controls.handbrake) << 6
        | (controls.throttle > 0.5) << 7
        | racer.effects.looks() << LOOKS_SHIFT
        | racer.effects.item << ITEM_SHIFT
    )
