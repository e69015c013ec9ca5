"""Decodes a snapshot into plain objects. `layout.py` describes the bytes."""

import struct
from dataclasses import dataclass
from math import hypot
from typing import Any

import msgpack

from racing_core import Drive, ViewState
from racing_core.car import PEDAL_STEPS, STEER_STEPS
from racing_core.maths import to_seconds, wrap_angle
from turbo_protocol import layout


@dataclass(slots=True)
class Rates:
    """How fast the car responds to its controls just now, for a client that extrapolates it."""

    turn: float
    grip: float
    handbrake_grip: float
    push: float
    brake: float
    drag: float


@dataclass(slots=True, kw_only=True)
class RacerSnapshot:
    """One car at the snapshot's tick."""

    x: float
    y: float
    heading: float
    vx: float
    vy: float
    drive: Drive
    seat: int | None
    place: int
    gap: float | None
    """Seconds behind the leader. None before the start, and in a mode that has no laps."""
    laps_down: int
    gate: int
    placings: int
    """Changes whenever the car is picked up and put down."""
    rates: Rates
    off_track: bool
    astray: bool
    sliding: bool
    wrong_way: bool
    finished: bool
    auto: bool
    airborne: bool
    held: bool
    out: bool
    near_edge: bool
    height: float
    falling: float
    surface: int | None
    """The index of the patch it is on."""
    revs: float
    damage: float
    tyres: str | None
    advice: Drive | None
    item: str | None
    boosting: bool
    shielded: bool
    spinning: bool
    towed: bool
    helped: bool
    """A slipstream, an item or a body has lately given it speed."""
    assisted: bool
    """Steering help is on, and `drive` is what it made of the person's controls."""
    contact_radius: int
    """Of the circle that other cars cannot enter. It is 0 while they pass through it."""

    @property
    def speed(self) -> float:
        return hypot(self.vx, self.vy)


@dataclass(slots=True, kw_only=True)
class BodySnapshot:
    """A body that has moved or changed. `index` is its place in the `race` message's `bodies`."""

    index: int
    phase: str
    placings: int
    x: float
    y: float
    vx: float
    vy: float


@dataclass(slots=True)
class EventSnapshot:
    """Something that has just happened, such as a bump, for a client's sounds and effects."""

    kind: str
    racer: int | None
    strength: float


@dataclass(slots=True)
class DuelSnapshot:
    """The seconds left in a duel's round, and in the pause between rounds."""

    timer: float
    pause: float


@dataclass(slots=True, kw_only=True)
class Snapshot:
    """A race at one tick, as a client sees it. Racers are in grid order."""

    tick: int
    phase: str
    countdown: float
    time: float
    racers: list[RacerSnapshot]
    events: list[EventSnapshot]
    view: ViewState | None
    duel: DuelSnapshot | None
    bodies: list[BodySnapshot]


def decode_snapshot(message: bytes) -> Snapshot:
    """The snapshot in one WebSocket message. Raises ValueError for any other message."""
    try:
        value = msgpack.unpackb(message)
        if not isinstance(value, list) or value[0] != layout.SNAPSHOT:
            raise ValueError("it is another kind of message")
        return _decode_parts(*value[1:6])
    except (ValueError, TypeError, IndexError, struct.error, msgpack.UnpackException) as error:
        raise ValueError(f"not a snapshot: {error}") from None


def _decode_parts(
    tick: int, state: bytes, view: bytes | None, duel: list[int] | None, bodies: bytes
) -> Snapshot:
    header = layout.HEADER.unpack_from(state)
    racers_offset, racers, racer_size, events, event_size, phase, countdown, racing = header
    events_offset = racers_offset + racers * racer_size
    records = [
        layout.EVENT.unpack_from(state, events_offset + n * event_size) for n in range(events)
    ]
    extras_offset, extra_size, body_size, body_count = layout.BODIES_HEADER.unpack_from(bodies)
    bodies_offset = extras_offset + racers * extra_size
    extras = [
        layout.RACER_EXTRA.unpack_from(bodies, extras_offset + row * extra_size)
        for row in range(racers)
    ]
    return Snapshot(
        tick=tick,
        phase=layout.PHASES[phase],
        countdown=to_seconds(countdown),
        time=to_seconds(racing),
        racers=[
            _decode_racer(state, racers_offset + row * racer_size, extras[row])
            for row in range(racers)
        ],
        events=[_decode_event(*record) for record in records if record[0] < len(layout.EVENTS)],
        view=None if view is None else _decode_view(*layout.VIEW.unpack_from(view)),
        duel=None if duel is None else DuelSnapshot(to_seconds(duel[0]), to_seconds(duel[1])),
        bodies=[_decode_body(bodies, bodies_offset + n * body_size) for n in range(body_count)],
    )


def _decode_body(bodies: bytes, offset: int) -> BodySnapshot:
    index, phase, placings, x, y, vx, vy = layout.BODY.unpack_from(bodies, offset)
    return BodySnapshot(
        index=index,
        phase=layout.BODY_PHASES[phase],
        placings=placings,
        x=x / layout.POSITION_STEPS,
        y=y / layout.POSITION_STEPS,
        vx=vx / layout.VELOCITY_STEPS,
        vy=vy / layout.VELOCITY_STEPS,
    )


def _decode_view(x: int, y: int, half_w: int, half_h: int, followed: int) -> ViewState:
    steps = layout.POSITION_STEPS
    return ViewState(x=x / steps, y=y / steps, half_w=half_w, half_h=half_h, followed=followed)


def _decode_advice(state: bytes, offset: int) -> Drive:
    pedal, steer = layout.ADVICE.unpack_from(state, offset + layout.RACER.size)
    return Drive(max(pedal, 0) / STEER_STEPS, max(-pedal, 0) / STEER_STEPS, steer / STEER_STEPS)


def _decode_racer(state: bytes, offset: int, extra: tuple[int, ...]) -> RacerSnapshot:
    item, looks, radius, seat, place, gap, laps_down = extra
    record = layout.RACER.unpack_from(state, offset)
    x, y, heading, vx, vy, throttle, brake, steer, bits, _, gate, placings = record[:12]
    turn, grip, handbrake_grip, push, braking, drag, height_or_fall, surface, revs = record[12:]
    flags: dict[str, Any] = {name: bool(bits >> bit & 1) for bit, name in enumerate(layout.FLAGS)}
    flags |= {name: bool(looks >> bit & 1) for bit, name in enumerate(layout.LOOKS)}
    handbrake = flags.pop("handbrake")
    advised = flags.pop("advised")
    return RacerSnapshot(
        x=x / layout.POSITION_STEPS,
        y=y / layout.POSITION_STEPS,
        heading=wrap_angle(heading / layout.HEADING_STEPS),
        vx=vx / layout.VELOCITY_STEPS,
        vy=vy / layout.VELOCITY_STEPS,
        drive=Drive(throttle / PEDAL_STEPS, brake / PEDAL_STEPS, steer / STEER_STEPS, handbrake),
        seat=None if seat == layout.NO_SEAT else seat,
        place=place,
        gap=None if gap == layout.NO_GAP else gap / layout.GAP_STEPS,
        laps_down=laps_down,
        gate=gate,
        placings=placings,
        rates=Rates(
            turn / layout.TURN_STEPS,
            grip / layout.FORCE_STEPS,
            handbrake_grip / layout.FORCE_STEPS,
            push / layout.FORCE_STEPS,
            braking / layout.FORCE_STEPS,
            drag / layout.DRAG_STEPS,
        ),
        height=height_or_fall if flags["airborne"] else 0,
        falling=0 if flags["airborne"] else height_or_fall / 255,
        surface=surface - 1 if surface else None,
        revs=revs / 255,
        damage=(bits >> layout.DAMAGE_SHIFT & 3) / layout.DAMAGE_STEPS,
        tyres=layout.TYRES[bits >> layout.TYRES_SHIFT],
        advice=_decode_advice(state, offset) if advised else None,
        item=layout.ITEMS[item - 1] if 0 < item <= len(layout.ITEMS) else None,
        contact_radius=radius,
        **flags,
    )


def _decode_event(kind: int, racer: int, strength: int) -> EventSnapshot:
    row = None if racer == layout.NO_RACER else racer
    return EventSnapshot(layout.EVENTS[kind], row, strength / layout.STRENGTH_STEPS)
