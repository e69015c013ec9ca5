"""A race to a snapshot, once for everyone in the room. The layout is in `layout`."""

from typing import Final

import msgpack

from racing_core import Race
from racing_core.car import PEDAL_STEPS, STEER_STEPS
from racing_core.maths import clamp, nearest
from racing_core.race.crew import Post
from racing_core.race.world import World
from turbo_protocol import layout

_FRAMING_BYTES: Final = 10  # the array, its kind, the tick, and the length of the state
_VIEW_AND_DUEL_BYTES: Final = 24
_pack: Final = msgpack.Packer().pack


def pack_event(kind: str, racer: int | None, value: float) -> bytes:
    row = layout.NO_RACER if racer is None else racer
    return layout.EVENT.pack(layout.EVENTS.index(kind), row, _byte(value * layout.STRENGTH_STEPS))


def pack_snapshot(race: Race, seats: list[int], events: list[bytes]) -> bytes:
    """`seats` gives each grid row's seat in the room, or NO_SEAT. Surplus events are dropped."""
    world = race.world
    advised = world.setup.advise is not None
    records = [
        _racer(world, post, seats[post.racer.row]) + (_advice(post) if advised else b"")
        for post in race.crew.posts
    ]
    used = _FRAMING_BYTES + layout.HEADER.size + len(records) * len(records[0])
    events = events[: (layout.MAX_BYTES - _VIEW_AND_DUEL_BYTES - used) // layout.EVENT.size]
    header = layout.HEADER.pack(
        layout.HEADER.size,
        len(records),
        len(records[0]),
        len(events),
        layout.EVENT.size,
        layout.PHASES.index(world.phase()),
        world.countdown_ticks,
        world.racing_ticks,
    )
    state = b"".join([header, *records, *events])
    packed: bytes = _pack([layout.SNAPSHOT, world.tick, state, _view(world), _duel(world)])
    return packed


def _view(world: World) -> bytes | None:
    if world.screen is None:
        return None
    view = world.screen.view
    half_w, half_h = nearest(view.half_w), nearest(view.half_h)
    return layout.VIEW.pack(_position(view.x), _position(view.y), half_w, half_h, view.followed)


def _duel(world: World) -> list[int] | None:
    if world.match is None:
        return None
    duel = world.match.duel
    return [duel.limit_ticks - duel.round_ticks, duel.pause_ticks]


def _advice(post: Post) -> bytes:
    advice = post.driver.controls
    pedal = -advice.brake if advice.brake > 0.0 else advice.throttle
    return layout.ADVICE.pack(nearest(pedal * STEER_STEPS), nearest(advice.steer * STEER_STEPS))


def _racer(world: World, post: Post, seat: int) -> bytes:
    racer = post.racer
    car, controls = racer.car, racer.controls
    turn, grip, handbrake_grip, push, brake, drag = (
        car.rates(controls, racer.ground) if racer.grounded() else (0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    )
    return layout.RACER.pack(
        _position(car.x),
        _position(car.y),
        nearest(car.heading * layout.HEADING_STEPS) & 0xFFFF,
        _signed(car.vx * layout.VELOCITY_STEPS, 32767.0),
        _signed(car.vy * layout.VELOCITY_STEPS, 32767.0),
        nearest(controls.throttle * PEDAL_STEPS),
        nearest(controls.brake * PEDAL_STEPS),
        nearest(controls.steer * STEER_STEPS),
        _flags(world, post),
        seat << 4 | racer.place,
        racer.gate(),
        racer.placings & 0xFF,
        _signed(turn * layout.TURN_STEPS, 127.0),
        _byte(grip * layout.FORCE_STEPS),
        _byte(handbrake_grip * layout.FORCE_STEPS),
        _byte(push * layout.FORCE_STEPS),
        _byte(brake * layout.FORCE_STEPS),
        _byte(drag * layout.DRAG_STEPS),
        _byte(racer.height() if racer.air_ticks > 0 else world.falling(racer) * 255.0),
        min(racer.surface + 1, 255),
        _byte(world.revs(racer) * 255.0),
    )


def _flags(world: World, post: Post) -> int:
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
        | (racer.air_ticks > 0) << 7
        | (racer.hold_ticks > 0) << 8
        | racer.out << 9
        | world.warns(racer) << 10
        | post.advising << 11
        | nearest(racer.damage * layout.DAMAGE_STEPS) << layout.DAMAGE_SHIFT
        | (racer.car.tyres + 1) << layout.TYRES_SHIFT
    )


def _position(value: float) -> int:
    return _signed(value * layout.POSITION_STEPS, 2147483647.0)


def _signed(value: float, most: float) -> int:
    return nearest(clamp(value, -most, most))


def _byte(value: float) -> int:
    return nearest(clamp(value, 0.0, 255.0))
