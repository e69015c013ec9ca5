"""What a card says, and the wording for each kind of link but a replay's."""

from dataclasses import dataclass

from turbo_protocol.api import RoomListing, TableSummary
from turbo_protocol.modes import MODES
from turbo_protocol.tournaments import Bracket

WIDTH, HEIGHT = 1200, 630

_NO_INSTALL = "It plays in your browser, with nothing to install."


@dataclass(frozen=True)
class Card:
    """The first two are for the page's tags, and the rest are drawn in the picture."""

    title: str
    description: str
    kind: str
    heading: str
    detail: str
    action: str


INVITATION = Card(
    title="Come and race in Tabletop Turbo",
    description=f"Tiny cars, big tables. {_NO_INSTALL}",
    kind="You are invited",
    heading="Come and race",
    detail="Tiny cars, big tables",
    action="Join in",
)
"""For a link of which nothing may be told, or nothing is known."""


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def room_card(room: RoomListing, table: TableSummary, watching: bool) -> Card:
    """It names nobody and has no code: a chat keeps it for good, and a picture gets passed on."""
    mode = MODES[room.mode]
    label = mode.catch_up if room.catch_up and mode.catch_up else mode.label
    race = f"{label.title} on {table.title}"
    heading = room.name or ("Watch the race" if watching else "Come and race")
    return Card(
        title=f"{heading} in Tabletop Turbo",
        description=f"{race}. {label.about} {_NO_INSTALL}",
        kind="Live" if watching else INVITATION.kind,
        heading=heading,
        detail=race,
        action="Watch live" if watching else INVITATION.action,
    )


def table_card(table: TableSummary, author: str | None = None, is_old: bool = False) -> Card:
    by = f" by {author}" if author else ""
    age = "This is an older version. " if is_old else ""
    return Card(
        title=f"{table.title}, a table{by} for Tabletop Turbo",
        description=age + f"{table.blurb} Race on it, or edit a copy.".strip(),
        kind="Older version" if is_old else "Table",
        heading=table.title,
        detail="Can you set the fastest lap?",
        action="Race on it",
    )


def challenge_card(name: str, lap_time: float, table: TableSummary) -> Card:
    """`name` is empty if its driver has none that may be shown."""
    lap = f"{lap_time:.3f} s on {table.title}"
    return Card(
        title=f"{name} challenges you: {lap}" if name else f"Can you beat {lap}?",
        description=f"Race their ghost in Tabletop Turbo. {_NO_INSTALL}",
        kind="Challenge",
        heading=f"Beat {name}" if name else "Beat this lap",
        detail=lap,
        action="Race the ghost",
    )


def tournament_card(bracket: Bracket) -> Card:
    drivers = counted(len(bracket.entrants), "driver")
    if bracket.phase == "sign_up":
        detail, action = "Open for sign-ups", "Sign up"
    elif bracket.phase == "racing":
        detail, action = f"{bracket.rounds[-1].title}, from {drivers}", "Follow it"
    else:
        detail = f"Won by {bracket.champion.name}" if bracket.champion else "It is over"
        action = "See the results"
    return Card(
        title=f"{bracket.name}, a Tabletop Turbo tournament",
        description=f"{detail}. {_NO_INSTALL}",
        kind="Tournament",
        heading=bracket.name,
        detail=detail,
        action=action,
    )
