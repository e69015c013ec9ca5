"""Encodes a race as a snapshot, once for everyone in the room. `layout.py` describes the bytes."""

from typing import Final

import msgpack
from librt.strings import BytesWriter, write_i16_le, write_i32_le, write_u16_le, write_u32_le

from racing_core import Race
from racing_core.car import PEDAL_STEPS, STEER_STEPS
from racing_core.maths import clamp, nearest
from racing_core.race.bodies.body import Body
from racing_core.race.broadcast.standing import NO_GAP
from racing_core.race.drivers import DriverSlot
from racing_core.race.events import Phase
from racing_core.race.world import World
from turbo_protocol import layout

_FRAMING_BYTES: Final = 10  # the array, its kind, the tick, and the length of the state
_VIEW_AND_DUEL_BYTES: Final = 24
_HEADER_BYTES: Final[int] = layout.HEADER.size
_RACER_BYTES: Final[int] = layout.RACER.size
_ADVICE_BYTES: Final[int] = layout.ADVICE.size
_EVENT_BYTES: Final[int] = layout.EVENT.size
_BODIES_HEADER_BYTES: Final[int] = layout.BODIES_HEADER.size
_RACER_EXTRA_BYTES: Final[int] = layout.RACER_EXTRA.size
_BODY_BYTES: Final[int] = layout.BODY.size
_EVENT_NUMBERS: Final = {kind: number for number, kind in enumerate(layout.EVENTS)}
_PHASE_NUMBERS: Final = {phase: layout.PHASES.index(phase) for phase in Phase}
_pack: Final = msgpack.Packer().pack


def pack_event(kind: str, racer: int | None, value: float) -> int:
    """An event's three-byte record, as a little-endian number for `pack_snapshot`."""
    row = layout.NO_RACER if racer is None else racer
    return _EVENT_NUMBERS[kind] | row << 8 | _clamp_byte(value * layout.STRENGTH_STEPS) << 16


def event_racer(event: int) -> int:
    """The grid row that a packed event names, or NO_RACER."""
    return event >> 8 & 255


def gap_steps(gap: float) -> int:
    """A standing's gap as it is sent. It stops growing at about 17 minutes."""
    if gap == NO_GAP:
        return layout.NO_GAP
    return min(nearest(gap * layout.GAP_STEPS), layout.NO_GAP - 1)


def pack_snapshot(race: Race, seats: list[int], events: list[int]) -> bytes:
    """`seats` gives each grid row's seat in the room, or NO_SEAT. Surplus events are dropped."""
    world = race.world
    slots = race.drivers.slots
    advised = world.advised
    racer_bytes = _RACER_BYTES + (_ADVICE_BYTES if advised else 0)
    bytes_before_events = (
        _FRAMING_BYTES + _HEADER_BYTES + len(slots) * racer_bytes + _VIEW_AND_DUEL_BYTES
    )
    most_bytes = max(layout.MAX_BYTES, layout.MAX_BYTES_PER_CAR * len(slots))
    event_count = min(len(events), (most_bytes - bytes_before_events) // _EVENT_BYTES)
    out = BytesWriter()
    out.append(_HEADER_BYTES)
    out.append(len(slots))
    out.append(racer_bytes)
    out.append(event_count)
    out.append(_EVENT_BYTES)
    out.append(_PHASE_NUMBERS[world.phase()])
    write_u16_le(out, world.countdown_ticks & 0xFFFF)
    write_u32_le(out, world.racing_ticks)
    for slot in slots:
        _write_racer(out, world, slot, seats[slot.racer.row])
        if advised:
            _write_advice(out, slot)
    for index in range(event_count):
        write_u16_le(out, events[index] & 0xFFFF)
        out.append(events[index] >> 16)
    view, duel, bodies = _pack_view(world), _duel_ticks(world), _pack_bodies(race, seats)
    packed: bytes = _pack([layout.SNAPSHOT, world.tick, out.getvalue(), view, duel, bodies])
    return packed


def _pack_bodies(race: Race, seats: list[int]) -> bytes:
    world, standings = race.world, race.standings()
    out = BytesWriter()
    out.append(_BODIES_HEADER_BYTES)
    out.append(_RACER_EXTRA_BYTES)
    out.append(_BODY_BYTES)
    out.append(0)
    for racer in world.racers:
        out.append(racer.effects.item)
        out.append(racer.effects.looks())
        out.append(_clamp_byte(world.contact_radius(racer)))
        out.append(seats[racer.row])
        out.append(racer.place)
        write_u16_le(out, gap_steps(standings[racer.row].gap))
        out.append(min(standings[racer.row].laps_down, 255))
    if world.bodies is not None:
        count = 0
        for index, body in enumerate(world.bodies.all):
            if not body.unchanged():
                _write_body(out, index, body)
                count += 1
        out[_BODIES_HEADER_BYTES - 1] = count
    return out.getvalue()


def _write_body(out: BytesWriter, index: int, body: Body) -> None:
    out.append(index)
    out.append(body.phase)
    out.append(body.placings & 255)
    write_i32_le(out, _position(body.x))
    write_i32_le(out, _position(body.y))
    write_i16_le(out, _clamp_signed(body.vx * layout.VELOCITY_STEPS, 32767.0))
    write_i16_le(out, _clamp_signed(body.vy * layout.VELOCITY_STEPS, 32767.0))


def _pack_view(world: World) -> bytes | None:
    view = world.view
    if view is None:
        return None
    half_w, half_h = nearest(view.half_w), nearest(view.half_h)
    return layout.VIEW.pack(_position(view.x), _position(view.y), half_w, half_h, view.followed)


def _duel_ticks(world: World) -> list[int] | None:
    duel = world.duel
    if duel is None:
        return None
    return [duel.limit_ticks - duel.round_ticks, duel.pause_ticks]


def _write_advice(out: BytesWriter, slot: DriverSlot) -> None:
    advice = slot.driver.controls
    pedal = -advice.brake if advice.brake > 0.0 else advice.throttle
    out.append(nearest(pedal * STEER_STEPS) & 255)
    out.append(nearest(advice.steer * STEER_STEPS) & 255)


def _write_racer(out: BytesWriter, world: World, slot: DriverSlot, seat: int) -> None:
    racer = slot.racer
    car, controls = racer.car, racer.controls
    turn, grip, handbrake_grip, push, brake, drag = (
        car.rates(controls, racer.ground) if racer.grounded() else (0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    )
    write_i32_le(out, _position(car.x))
    write_i32_le(out, _position(car.y))
    write_u16_le(out, nearest(car.heading * layout.HEADING_STEPS) & 0xFFFF)
    write_i16_le(out, _clamp_signed(car.vx * layout.VELOCITY_STEPS, 32767.0))
    write_i16_le(out, _clamp_signed(car.vy * layout.VELOCITY_STEPS, 32767.0))
    out.append(nearest(controls.throttle * PEDAL_STEPS))
    out.append(nearest(controls.brake * PEDAL_STEPS))
    out.append(nearest(controls.steer * STEER_STEPS) & 255)
    write_u16_le(out, _flags(world, slot))
    most = layout.MOST_IN_FOUR_BITS
    out.append(min(seat, most) << 4 | min(racer.place, most))
    out.append(racer.gate() & 255)
    out.append(racer.placings & 255)
    out.append(_clamp_signed(turn * layout.TURN_STEPS, 127.0) & 255)
    out.append(_clamp_byte(grip * layout.FORCE_STEPS))
    out.append(_clamp_byte(handbrake_grip * layout.FORCE_STEPS))
    out.append(_clamp_byte(push * layout.FORCE_STEPS))
    out.append(_clamp_byte(brake * layout.FORCE_STEPS))
    out.append(_clamp_byte(drag * layout.DRAG_STEPS))
    out.append(_clamp_byte(racer.height() if racer.air_ticks > 0 else world.falling(racer) * 255.0))
    out.append(min(racer.surface + 1, 255))
    out.append(_clamp_byte(world.revs(racer) * 255.0))


def _flags(world: World, slot: DriverSlot) -> int:
    racer = slot.racer
    progress = racer.progress
    return (
        racer.controls.handbrake
        | progress.off_track() << 1
        | progress.astray() << 2
        | racer.car.sliding() << 3
        | progress.wrong_way() << 4
        | racer.finished << 5
        | (racer.human and slot.driving) << 6
        | (racer.air_ticks > 0) << 7
        | (racer.hold_ticks > 0) << 8
        | racer.out << 9
        | world.warns(racer) << 10
        | slot.advising << 11
        | nearest(racer.damage * layout.DAMAGE_STEPS) << layout.DAMAGE_SHIFT
        | (racer.car.tyres + 1) << layout.TYRES_SHIFT
    )


def _position(value: float) -> int:
    return _clamp_signed(value * layout.POSITION_STEPS, 2147483647.0)


def _clamp_signed(value: float, limit: float) -> int:
    return nearest(clamp(value, -limit, limit))


def _clamp_byte(value: float) -> int:
    return nearest(clamp(value, 0.0, 255.0))
