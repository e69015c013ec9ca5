"""A recorded bot race to play behind the menus, so that a visitor costs no room."""

from racing_core import TICKS_PER_SECOND, Setup
from turbo_protocol.options import RoomOptions
from turbo_protocol.wire import encode
from turbo_server.rooms.grid import race_keys
from turbo_server.rooms.heat import Heat

_SECONDS = 30
_TICKS_PER_SNAPSHOT = 8


def record_demo(table: Setup) -> bytes:
    """The race's announcement and then its snapshots, end to end, as a socket would carry them."""
    options = RoomOptions(table=table.table.name, route=table.route.name, bots=6, skill=0.9)
    heat = Heat(1, table, options, [], race_keys(table, options, [], 1))
    messages = [encode(heat.story()[0])]
    while heat.moving and heat.race.tick < _SECONDS * TICKS_PER_SECOND:
        for _ in range(_TICKS_PER_SNAPSHOT):
            heat.step()
        messages.append(heat.snapshot())
    return b"".join(messages)
