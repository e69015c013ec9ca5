"""The cups that one person races against bots, and their points."""

from collections.abc import Sequence
from dataclasses import dataclass

from racing_core import Race
from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import untranslated
from turbo_server.rooms.racing.grid import NamedBot
from turbo_server.rooms.racing.pacing import pace_bots
from turbo_server.rooms.racing.points import points_for
from turbo_server.tables.catalogue import TableCatalogue
from turbo_server.tables.playlists import table_and_route

THE_PERSON = ""
"""Stands for them in a finishing order, where each bot has its name."""

FinishingOrder = Sequence[str]


@dataclass(frozen=True)
class CupRules:
    """People keep their progress by `name`, so other races or rivals need another name."""

    name: str
    title: str
    races: tuple[str, ...]
    """As in a playlist."""
    rivals: tuple[NamedBot, ...]
    """The quickest first. Each name is one word, as `entrant_key` needs."""
    close_racing: bool = False
    paces_alongside: tuple[float, ...] = ()
    """For each rival, as `pace_bots` takes them. With none, they do not wait for anyone."""
    laps: int = 2

    def pace_rivals(self, race: Race) -> None:
        paces = dict(zip((rival.name for rival in self.rivals), self.paces_alongside, strict=True))
        bots = (racer.entrant.name for racer in race.world.racers if not racer.human)
        pace_bots(race, [paces[name.partition(" ")[0]] for name in bots])

    def is_raceable(self, catalogue: TableCatalogue) -> bool:
        """An operator's table may have taken a shipped one's name."""
        for table, route in map(table_and_route, self.races):
            if (found := catalogue.listed.get(table)) is None:
                return False
            cars = {spec.id for spec in found.setup.cars}
            has_route = any(each.name == route for each in found.setup.all_routes)
            if not has_route or any(rival.car not in cars for rival in self.rivals):
                return False
        return True


CUPS = (
    CupRules(
        "teaspoon",
        "Teaspoon Cup",
        ("desk", "breakfast", "sandpit"),
        (
            NamedBot("Crumb", "pixie", 0.15),
            NamedBot("Raisin", "hopper", 0.1),
            NamedBot("Waffle", "brute", 0.05),
            NamedBot("Toffee", "drifter", 0.0),
            NamedBot("Noodle", "dart", 0.0),
        ),
        paces_alongside=(0.8, 0.65, 0.5, 0.4, 0.3),
    ),
    CupRules(
        "thimble",
        "Thimble Cup",
        ("party", "pool", "games"),
        (
            NamedBot("Bobbin", "scout", 0.35),
            NamedBot("Sequin", "dart", 0.25),
            NamedBot("Button", "pixie", 0.2),
            NamedBot("Domino", "brute", 0.1),
            NamedBot("Crayon", "hopper", 0.05),
        ),
        close_racing=True,
    ),
    CupRules(
        "spanner",
        "Spanner Cup",
        ("workshop", "pool/speedway", "bathroom/whirlpool", "sandpit/rally"),
        (
            NamedBot("Sprocket", "drifter", 0.65),
            NamedBot("Rivet", "scout", 0.55),
            NamedBot("Wingnut", "hopper", 0.5),
            NamedBot("Washer", "pixie", 0.45),
            NamedBot("Staple", "dart", 0.4),
            NamedBot("Widget", "brute", 0.35),
            NamedBot("Tack", "scout", 0.3),
        ),
    ),
    CupRules(
        "pepper",
        "Pepper Cup",
        ("breakfast/crumb-trail", "desk/small-print", "workshop/dovetail", "bathroom/u-bend"),
        (
            NamedBot("Pepper", "scout", 0.95),
            NamedBot("Chilli", "pixie", 0.85),
            NamedBot("Ginger", "hopper", 0.8),
            NamedBot("Nutmeg", "drifter", 0.75),
            NamedBot("Clove", "dart", 0.7),
            NamedBot("Mustard", "brute", 0.65),
            NamedBot("Pickle", "scout", 0.6),
        ),
    ),
)


def cup_named(name: str) -> CupRules:
    for cup in CUPS:
        if cup.name == name:
            return cup
    known = ", ".join(cup.name for cup in CUPS)
    raise Refusal(
        "not_found", untranslated(f"there is no cup {name[:64]!r}; it must be one of {known}")
    )


def points_after(races: Sequence[FinishingOrder]) -> dict[str, int]:
    """The leader's first. As in a room's `Cup`, a tie goes to the latest race."""
    points = dict.fromkeys(races[-1], 0) if races else {}
    for order in races:
        for place, driver in enumerate(order, 1):
            points[driver] = points.get(driver, 0) + points_for(place, len(order))
    return dict(sorted(points.items(), key=lambda each: -each[1]))
