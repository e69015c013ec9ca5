"""A room as bytes, and back.

    u8 format   u32 length of the first part   the room's part   the race's part

Each part is a CRC-32 and then msgpack, so that damage to the race costs only the race. The
recording is kept beside it, as it only grows; the race's part has its length and checksum.
The world is bare numbers in the digest's order, which only a new PHYSICS can change.
"""

import struct
import zlib
from dataclasses import dataclass
from typing import Any

import msgpack

from racing_core import PHYSICS, Setup
from racing_core.ledger import Feeder, Hasher, Reader, Writer
from racing_core.race.recording import Recording
from racing_core.setup.plain import rebuild_fields
from turbo_protocol import Refusal
from turbo_protocol.options import OptionChanges, RoomOptions
from turbo_protocol.outbound import Results
from turbo_server.rooms.cup import Cup
from turbo_server.rooms.heat import Heat
from turbo_server.rooms.library import Library
from turbo_server.rooms.pause import Intermission
from turbo_server.rooms.room import Room
from turbo_server.rooms.roster import Member, Seat

FORMAT = 1

_HEAD = struct.Struct("<BI")
_FAULTS = (ValueError, TypeError, LookupError, ArithmeticError, struct.error, Refusal)


class CheckpointError(Exception):
    """This much of a checkpoint cannot be used. The message says why."""


@dataclass(frozen=True)
class SavedRoom:
    room: dict[str, Any]
    race: bytes

    @classmethod
    def read(cls, data: bytes) -> "SavedRoom":
        if len(data) < _HEAD.size or data[0] != FORMAT:
            raise CheckpointError(f"it is not in format {FORMAT}")
        end = _HEAD.size + _HEAD.unpack_from(data)[1]
        return cls(_open(data[_HEAD.size : end]), data[end:])

    @property
    def table(self) -> str:
        return str(self.room["options"]["table"])


def unfinished(room: Room) -> Heat | None:
    """The heat, if the room could not do without it: it is running, or not yet in the store."""
    heat = room.heat
    return heat if heat and (not heat.results or (heat.replay and not heat.saved)) else None


def save_room(room: Room, log_check: int) -> bytes:
    """`log_check` is the CRC-32 of the heat's recording as it now stands."""
    programme, seats, heat = room.programme, room.roster.seated(), unfinished(room)
    awaited = room.intermission.awaited if room.intermission else []
    first = _seal(
        {
            "options": vars(programme.options),
            "races": programme.races,
            "arrivals": room.roster.arrivals,
            "members": [
                [
                    m.id,
                    m.key,
                    m.name,
                    m.device,
                    m.bot,
                    m.ready,
                    m.seats,
                    m.connected or m in awaited,
                ]
                for m in room.roster.members.values()
            ],
            "seats": [_seat(seat) for seat in seats],
            "door": room.door.save(),
            "chair": room.chair.save(),
            "cup": programme.cup.save(seats) if programme.cup else None,
        }
    )
    race = _seal(_heat(room, heat, log_check)) if heat else b""
    return _HEAD.pack(FORMAT, len(first)) + first + race


def restore_room(
    code: str, saved: SavedRoom, library: Library, max_spectators: int, now: float
) -> Room:
    """In its lobby, with everyone's place held. A table that has gone gives way to the first."""
    room, plain = Room(code, library, OptionChanges(), max_spectators, now), saved.room
    roster, programme = room.roster, room.programme
    try:
        members = {
            id: Member(id, key, name, device, bot, now, now, now, ready, seats)
            for id, key, name, device, bot, ready, seats, _ in plain["members"]
        }
        roster.members = {member.key: member for member in members.values()}
        roster.seats = {
            number: Seat(number, members[who], *rest) for number, who, *rest in plain["seats"]
        }
        roster.arrivals, programme.races = plain["arrivals"], plain["races"]
        room.door.restore(plain["door"])
        room.chair.restore(plain["chair"], members)
        programme.cup = Cup.restore(plain["cup"], roster.seats) if plain["cup"] else None
        programme.resume(RoomOptions(**plain["options"]))
    except _FAULTS as error:
        raise CheckpointError(f"it cannot be read ({type(error).__name__})") from None
    return room


def restore_race(room: Room, saved: SavedRoom, log: bytes) -> Heat:
    """The heat, for `resume_race`. Raises CheckpointError, and leaves the room as it was."""
    plain = _open(saved.race)
    try:
        if plain["physics"] != PHYSICS:
            raise CheckpointError(f"it is from physics {plain['physics']}, and this is {PHYSICS}")
        options = RoomOptions(**plain["options"])
        entry = room.programme.library.entry(options.table)
        if entry.fingerprint(options.route) != plain["table"]:
            raise CheckpointError("its table or cars have changed")
        seats = [_seat_again(room, *seat) for seat in plain["seats"]]
        keys = rebuild_fields(Setup, plain["keys"])
        heat = Heat(plain["number"], entry.ready(options.route), options, seats, keys)
        heat.race.world.enter(Feeder(plain["world"]))
        heat.race.enter_beside_world(Reader(plain["state"]))
        _fill(heat, plain, log)
    except _FAULTS as error:
        raise CheckpointError(f"it cannot be read ({type(error).__name__})") from None
    return heat


def resume_race(room: Room, saved: SavedRoom, heat: Heat) -> None:
    room.programme.take_up(heat)
    if heat.trial:
        heat.trial.remember(_open(saved.race)["own_times"])
    if heat.outcome:
        room.programme.hand_in()
    else:
        present = {id for id, *_, connected in saved.room["members"] if connected}
        room.intermission = Intermission(
            [s.member for s in room.roster.seated() if s.member.id in present]
        )


def _seat(seat: Seat) -> list[Any]:
    return [seat.number, seat.member.id, seat.name, seat.car, seat.color, seat.player, seat.tyres]


def _seat_again(room: Room, kept: bool, bot: bool, number: int, who: int, *rest: Any) -> Seat:
    if kept:
        return room.roster.seats[number]
    return Seat(number, Member(who, "", "", None, bot, 0.0, 0.0), *rest)


def _heat(room: Room, heat: Heat, log_check: int) -> dict[str, Any]:
    world, state, recording = Hasher(), Writer(), heat.race.recording
    heat.race.world.enter(world)
    heat.race.enter_beside_world(state)
    return {
        "physics": PHYSICS,
        "number": heat.number,
        "options": vars(heat.options),
        "table": room.programme.raced_on,
        "keys": heat.keys,
        "seats": [
            [room.roster.seats.get(s.number) is s, s.member.bot, *_seat(s)] for s in heat.seats
        ],
        "world": world.values,
        "state": state.entries,
        "breaks": heat.breaks,
        "replay": heat.replay,
        "log": [recording.log.size if recording else 0, log_check],
        "own_times": heat.trial.own_times() if heat.trial else None,
        "outcome": heat.outcome.model_dump() if heat.outcome else None,
        "announced": heat.results is not None,
    }


def _fill(heat: Heat, plain: dict[str, Any], log: bytes) -> None:
    length, check = plain["log"]
    if len(log) < length or zlib.crc32(log[:length]) != check:
        raise CheckpointError("its recording is damaged")
    heat.breaks, heat.replay = plain["breaks"], plain["replay"]
    if heat.replay:
        heat.race.recording = Recording(heat.race.world, heat.race.crew.posts)
        heat.race.recording.log.extend(log[:length])
    heat.outcome = Results(**plain["outcome"]) if plain["outcome"] else None
    heat.results = heat.outcome if plain["announced"] else None
    for row, (kept, *_) in enumerate(plain["seats"]):
        if not kept and heat.rows.get(heat.seats[row].number) == row:
            heat.vacate(heat.seats[row].number)


def _seal(part: dict[str, Any]) -> bytes:
    packed: bytes = msgpack.packb(part)
    return zlib.crc32(packed).to_bytes(4) + packed


def _open(data: bytes) -> dict[str, Any]:
    if len(data) < 5 or zlib.crc32(data[4:]).to_bytes(4) != data[:4]:
        raise CheckpointError("it is damaged")
    part: dict[str, Any] = msgpack.unpackb(data[4:])
    return part
