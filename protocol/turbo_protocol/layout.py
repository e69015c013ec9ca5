"""The bytes of a snapshot: the msgpack array `[2, tick, state, view, duel]`, and perhaps `bodies`.

`state` is a bin holding a header, a record per racer in grid order, then a record per event.
Numbers are little-endian. The header gives the length of itself and of each kind of record, so a
later version can lengthen any of them; a reader steps by those lengths and ignores the rest.

    header   u8 header length, u8 racers, u8 racer length, u8 events, u8 event length,
             u8 phase, u16 countdown ticks, u32 racing ticks
    racer    i32 x, i32 y, u16 heading, i16 vx, i16 vy,
             u8 throttle, u8 brake, i8 steer, u16 flags,
             u8 seat (high half, 15 for a bot) and place (low half), u8 gate, u8 placings,
             i8 turn, u8 grip, u8 handbrake grip, u8 push, u8 brake, u8 drag,
             u8 height if it is airborne, and otherwise how far it has fallen,
             u8 surface (0 for none, or one more than the patch's index), u8 revs
             The top four bits of the flags are its damage in thirds, then its tyres
    advice   i8 pedal (brake below zero), i8 steer; it ends each racer if the flag `advised` is set
    event    u8 kind, u8 racer (255 for none), u8 strength

`view` is nil or a bin: i32 x, i32 y, u16 half width, u16 half height, u8 followed row.
`duel` is nil or an array: the ticks left in the round, and in the pause.

`bodies` is a bin, sent only to a client that asked for it in `join`, and only in a race that has
bodies or slipstreams. It has a header, a record per racer, then a record for each body that is not
as the `race` message described it. MAX_BYTES does not count it.

    header   u8 header length, u8 racer length, u8 body length, u8 bodies
    racer    u8 item (0 for none, or one more than its index in ITEMS), u8 with a bit for each of
             LOOKS
    body     u8 index, u8 phase, u8 placings, i32 x, i32 y, i16 vx, i16 vy
"""

from struct import Struct
from typing import Final

from racing_core.bodies.body import PHASES as _BODY_PHASES
from racing_core.bodies.items.odds import ITEMS as _ITEMS
from racing_core.maths import TAU
from racing_core.race.effects import LOOKS as _LOOKS
from racing_core.tyres import TYRE_SETS

SNAPSHOT: Final = 2
MAX_BYTES: Final = 320

HEADER: Final = Struct("<BBBBBBHI")
RACER: Final = Struct("<iiHhhBBbHBBBbBBBBBBBB")
ADVICE: Final = Struct("<bb")
VIEW: Final = Struct("<iiHHB")
EVENT: Final = Struct("<BBB")
BODIES_HEADER: Final = Struct("<BBBB")
EFFECTS: Final = Struct("<BB")
BODY: Final = Struct("<BBBiihh")

# Fixed-point scales: a value in the game's units is multiplied by one of these, and rounded.
POSITION_STEPS: Final = 64.0
HEADING_STEPS: Final = 65536.0 / TAU
VELOCITY_STEPS: Final = 16.0
TURN_STEPS: Final = 32.0
FORCE_STEPS: Final = 0.125
DRAG_STEPS: Final = 64.0
STRENGTH_STEPS: Final = 0.25

NO_SEAT: Final = 15
NO_RACER: Final = 255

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
)
