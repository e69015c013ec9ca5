"""Who starts a race, and in what order."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from racing_core import Setup
from turbo_protocol.liveries import COLORS
from turbo_protocol.outbound import RacerInfo
from turbo_server.rooms.people.names import distinct_name
from turbo_server.rooms.people.person import Person
from turbo_server.rooms.people.teams import smallest_team

_BOT_NAMES = (
    *("Crumb", "Thimble", "Pepper", "Button", "Sprocket", "Marble", "Biscuit", "Tack"),
    *("Staple", "Raisin", "Domino", "Washer", "Noodle", "Bobbin", "Pickle", "Rivet"),
    *("Waffle", "Pebble", "Crayon", "Nutmeg", "Widget", "Toffee", "Sequin", "Clove"),
    *("Cork", "Pretzel", "Eraser", "Acorn", "Wingnut", "Sprinkle", "Chalk", "Peg"),
)


@dataclass(frozen=True)
class Bot:
    """A bot with a place on the grid."""

    name: str
    car: str
    color: str
    team: int | None
    skill: float | None = None
    """By default, the room's."""


@dataclass(frozen=True)
class NamedBot:
    """A bot that is the same in every race of a cup."""

    name: str
    car: str
    skill: float


Entrant = Person | Bot
EntrantKey = int | str
"""Names a driver from race to race: a person's id, or a bot's own name."""


def entrant_key(entrant: Entrant | RacerInfo) -> EntrantKey:
    if isinstance(entrant, Person):
        return entrant.id
    if isinstance(entrant, RacerInfo) and entrant.person is not None:
        return entrant.person
    return entrant.name.partition(" ")[0]  # it is numbered while a person has its name


def bots_for(
    table: Setup,
    count: int,
    people: Sequence[Person] = (),
    colors: Sequence[str] = COLORS,
    teams: int = 0,
    named: Sequence[NamedBot] = (),
) -> list[Bot]:
    """They take the first of `colors`, and even out the teams."""
    names, taken_teams = [each.name for each in people], [each.team for each in people]
    bots = []
    for n in range(count):
        name, car, skill = _BOT_NAMES[n], table.field[(n + 1) % len(table.field)], None
        if n < len(named):
            name, car, skill = named[n].name, named[n].car, named[n].skill
        taken_teams.append(team := smallest_team(teams, taken_teams))
        bots.append(Bot(distinct_name(name, names), car, colors[n], team, skill))
    return bots


def grid_order(
    entrants: Sequence[Entrant], standings: Sequence[EntrantKey], chance: Random
) -> list[Entrant]:
    """The standings in reverse, behind a shuffle of those who are not in them."""
    places = {key: place for place, key in enumerate(standings)}
    shuffled = chance.sample(entrants, len(entrants))
    return sorted(shuffled, key=lambda entrant: -places.get(entrant_key(entrant), len(places)))
