"""From a room's seats and options to the setup of its next race."""

from collections.abc import Sequence
from typing import Any

from racing_core import Setup
from racing_core.setup import MAX_CARS
from turbo_protocol.options import RoomOptions
from turbo_server.rooms.names import told_apart
from turbo_server.rooms.roster import COLORS, Seat

TIME_LIMIT_SECONDS = 20 * 60.0

_BOT_NAMES = ("Crumb", "Thimble", "Pepper", "Button", "Sprocket", "Marble", "Biscuit", "Tack")


def race_keys(
    table: Setup, options: RoomOptions, seats: Sequence[Seat], seed: int
) -> dict[str, Any]:
    """The fields of the table's setup that this race changes. People start ahead of bots."""
    bots = range(min(options.bots, MAX_CARS - len(seats)))
    names = [seat.name for seat in seats]
    colors = [seat.color for seat in seats]
    spare_colors = [color for color in COLORS if color not in colors]
    return {
        "field": (
            *(seat.car for seat in seats),
            *(table.field[(bot + 1) % len(table.field)] for bot in bots),
        ),
        "humans": tuple(range(len(seats))),
        "names": (*names, *(told_apart(_BOT_NAMES[bot], names) for bot in bots)),
        "colors": (*colors, *(spare_colors[bot] for bot in bots)),
        "laps": options.laps,
        "seed": seed,
        "finish_clock": True,
        "time_limit": TIME_LIMIT_SECONDS,
    }
