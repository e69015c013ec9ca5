"""The bytes of a snapshot. `protocol/reference.md` sets out each field of each record.

A snapshot is the msgpack array `[2, tick, state, view, duel, bodies]`. Numbers in a bin are
little-endian. A header gives the length of itself and of each kind of record, so a later version
can lengthen any of them. Step by those lengths, and ignore the rest.

- `state` is a bin: a header, a record for each racer in grid order, then one for each event.
- `view` is nil, or a bin for the screen that all cars share.
- `duel` is nil, or an array: the ticks left in the round, and in the pause.
- `bodies` is a bin: a header, a second record for each racer, then one for each body that is not
  as the `race` message described it.
"""

from struct import Struct
from typing import Final

from racing_core.maths import TAU
from racing_core.race.bodies.body import PHASES as _BODY_PHASES
from racing_core.race.bodies.items.odds import ITEMS as _ITEMS
from racing_core.race.effects import LOOKS as _LOOKS
from racing_core.tyres import TYRE_SETS

SNAPSHOT: Final = 2
SNAPSHOTS_PER_SECOND: Final = 60  # unless a client asks for fewer
# A snapshot's most bytes, without `bodies`, are the greater of these.
MAX_BYTES: Final = 320
MAX_BYTES_PER_CAR: Final = 40

HEADER: Final = Struct("<BBBBBBHI")
RACER: Final = Struct("<iiHhhBBbHBBBbBBBBBBBB")
ADVICE: Final = Struct("<bb")
VIEW: Final = Struct("<iiHHB")
EVENT: Final = Struct("<BBB")
BODIES_HEADER: Final = Struct("<BBBB")
RACER_EXTRA: Final = Struct("<BBBBBHB")
BODY: Final = Struct("<BBBiihh")

# Fixed-point scales: a value in the game's units is multiplied by one of these, and rounded.
POSITION_STEPS: Final = 64.0
HEADING_STEPS: Final = 65536.0 / TAU
VELOCITY_STEPS: Final = 16.0
TURN_STEPS: Final = 32.0
FORCE_STEPS: Final = 0.125
DRAG_STEPS: Final = 64.0
STRENGTH_STEPS: Final = 0.25
GAP_STEPS: Final = 64.0

NO_SEAT: Final = 255
MOST_IN_FOUR_BITS: Final = 15
NO_RACER: Final = 255
NO_GAP: Final = 65535

DAMAGE_SHIFT: Final = 12
DAMAGE_STEPS: Final = 3.0
TYRES_SHIFT: Final = 14

# A name's index is its number on the wire or, in FLAGS, its bit. So new names go at the end.
PHASES: Final = ("countdown", "racing", "finished")
TYRES: Final = (None, *TYRE_SETS)
ITEMS: Final = tuple(item.name for item in _ITEMS)
LOOKS: Final = _LOOKS
BODY_PHASES: Final = _BODY_PHASES
FLAGS: Final = (
    "handbrake",
    "off_track",
    "astray",
    "sliding",
    "wrong_way",
    "finished",
    "auto",
    "airborne",
    "held",
    "out",
    "near_edge",
    "advised",
)
EVENTS: Final = (
    "light",
    "green",
    "lap",
    "finish",
    "bump",
    "respawn",
    "hit",
    "jump",
    "land",
    "fall",
    "out",
    "catch_up",
    "round",
    "match",
    "horn",
    "ghost",
    "sector",
    "enter",
    "stay",
    "leave",
    "pit",
    "pickup",
    "item",
    "spin",
    "block",
    "knock",
    "tighten",
    "flash",
    "extra_time",
)
