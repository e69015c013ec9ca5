"""Who starts a race, and in what order."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from racing_core import Setup
from racing_core.setup import MAX_CARS
from turbo_protocol.modes import MODES
from turbo_protocol.options import RoomOptions
from turbo_server.rooms.people.names import distinct_name
from turbo_server.rooms.people.roster import COLORS, Seat

_BOT_NAMES = ("Crumb", "Thimble", "Pepper", "Button", "Sprocket", "Marble", "Biscuit", "Tack")


@dataclass(frozen=True)
class Bot:
    """A bot with a place on the grid."""

    name: str
    car: str
    color: str


Entrant = Seat | Bot


def entrant_key(entrant: Entrant) -> str:
    """Names a driver from race to race. It is stored, and no bot's name can hold a tab."""
    return f"\t{entrant.person}" if isinstance(entrant, Seat) else entrant.name


def bots_for(table: Setup, options: RoomOptions, seats: Sequence[Seat]) -> list[Bot]:
    count = min(options.bots, MAX_CARS - len(seats)) if MODES[options.mode].bots else 0
    names, taken = [seat.name for seat in seats], [seat.color for seat in seats]
    colors = [color for color in COLORS if color not in taken]
    cars = [table.field[(n + 1) % len(table.field)] for n in range(count)]
    return [Bot(distinct_name(_BOT_NAMES[n], names), car, colors[n]) for n, car in enumerate(cars)]


def grid_order(
    entrants: Sequence[Entrant], standings: Sequence[str], chance: Random
) -> list[Entrant]:
    """The standings in reverse, behind a shuffle of those who are not in them."""
    places = {key: place for place, key in enumerate(standings)}
    shuffled = chance.sample(entrants, len(entrants))
    return sorted(shuffled, key=lambda entrant: -places.get(entrant_key(entrant), len(places)))
