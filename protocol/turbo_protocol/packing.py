"""A race to a snapshot, once for everyone in the room. The layout is in `layout`."""

import msgpack

from racing_core import Event, Race
from racing_core.car import PEDAL_STEPS, STEER_STEPS
from racing_core.maths import clamp, nearest
from racing_core.race.crew import Post
from turbo_protocol import layout

_MOST_EVENTS = 8


def pack_snapshot(race: Race, seats: list[int], events: list[Event]) -> bytes:
    """`seats` gives each grid row's seat in the room, or NO_SEAT. Surplus events are dropped."""
    world = race.world
    events = events[-_MOST_EVENTS:]
    header = layout.HEADER.pack(
        layout.HEADER.size,
        len(seats),
        layout.RACER.size,
        len(events),
        layout.EVENT.size,
        layout.PHASES.index(world.phase()),
        world.countdown_ticks,
        world.racing_ticks,
    )
    records = [header, *map(_racer, race.crew.posts, seats), *map(_event, events)]
    packed: bytes = msgpack.packb([layout.SNAPSHOT, world.tick, b"".join(records), None, None])
    return packed


def _racer(post: Post, seat: int) -> bytes:
    racer = post.racer
    car, controls = racer.car, racer.controls
    turn, grip, handbrake_grip, push, brake, drag = car.rates(controls, racer.ground)
    return layout.RACER.pack(
        _signed(car.x * layout.POSITION_STEPS, 2147483647.0),
        _signed(car.y * layout.POSITION_STEPS, 2147483647.0),
        nearest(car.heading * layout.HEADING_STEPS) & 0xFFFF,
        _signed(car.vx * layout.VELOCITY_STEPS, 32767.0),
        _signed(car.vy * layout.VELOCITY_STEPS, 32767.0),
        nearest(controls.throttle * PEDAL_STEPS),
        nearest(controls.brake * PEDAL_STEPS),
        nearest(controls.steer * STEER_STEPS),
        _flags(post),
        seat << 4 | racer.place,
        racer.gate(),
        racer.placings & 0xFF,
        _signed(turn * layout.TURN_STEPS, 127.0),
        _byte(grip * layout.FORCE_STEPS),
        _byte(handbrake_grip * layout.FORCE_STEPS),
        _byte(push * layout.FORCE_STEPS),
        _byte(brake * layout.FORCE_STEPS),
        _byte(drag * layout.DRAG_STEPS),
    )


def _flags(post: Post) -> int:
    racer = post.racer
    progress = racer.progress
    return (
        racer.controls.handbrake
        | progress.off_track() << 1
        | progress.astray() << 2
        | racer.car.sliding() << 3
        | progress.wrong_way() << 4
        | racer.finished << 5
        | (racer.human and post.driving) << 6
    )


def _event(event: Event) -> bytes:
    return layout.EVENT.pack(
        layout.EVENTS.index(event.kind),
        layout.NO_RACER if event.racer is None else event.racer,
        _byte(event.value * layout.STRENGTH_STEPS),
    )


def _signed(value: float, most: float) -> int:
    return nearest(clamp(value, -most, most))


def _byte(value: float) -> int:
    return nearest(clamp(value, 0.0, 255.0))
