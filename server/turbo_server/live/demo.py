"""A recorded bot race to play behind the menus, so that a visitor costs no room."""

import asyncio

from racing_core import TICKS_PER_SECOND
from turbo_protocol.options import RoomOptions
from turbo_protocol.wire import encode
from turbo_server.rooms.grid import race_keys
from turbo_server.rooms.heat import Heat
from turbo_server.rooms.library import Entry

_SECONDS = 30
_TICKS_PER_SNAPSHOT = 8


async def record_demo(entry: Entry, route: str) -> bytes:
    """The race's announcement and then its snapshots, end to end, as a socket would carry them."""
    options = RoomOptions(table=entry.summary.name, route=route, bots=6, skill=0.9)
    table = entry.ready(route)
    heat = Heat(1, table, options, [], race_keys(table, options, [], 1))
    messages = [encode(heat.story()[0])]
    while heat.moving and heat.race.tick < _SECONDS * TICKS_PER_SECOND:
        for _ in range(_TICKS_PER_SNAPSHOT):
            heat.step()
        messages.append(heat.snapshot())
        await asyncio.sleep(0)  # in slices, so that no tick waits for it
    return b"".join(messages)
