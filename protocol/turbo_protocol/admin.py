"""The request and response bodies of the operator's routes."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from turbo_protocol import patterns
from turbo_protocol.history import PastRace
from turbo_protocol.modes import ModeName
from turbo_protocol.options import Bots, MaxCars, Model, RaceOptions, RoomPhase, ShortText
from turbo_protocol.tournaments import TournamentPhase

MAX_STANDING_ROOMS = 50

Sentence = Annotated[str, Field(max_length=300, pattern=patterns.PRINTABLE)]
PlayerId = Annotated[str, Field(pattern=patterns.PLAYER_ID)]


class AdminRequest(Model):
    """Unknown keys fail, so that a misspelt one is noticed."""

    model_config = ConfigDict(extra="forbid")


class StandingRoom(RaceOptions):
    """A room that is always there, and runs itself."""

    model_config = ConfigDict(extra="forbid")

    code: Annotated[str, Field(pattern=patterns.STANDING_CODE)]
    name: ShortText
    playlist: Annotated[list[ShortText], Field(max_length=50)] = Field(default=[])
    """Tables in order, as `desk` or `desk/paper-chase`. With none, every table."""
    vote: bool = Field(default=False, description="The drivers vote among the playlist's tables.")
    message: Sentence = Field(default="", description="Shown in its lobby.")
    countdown: int = Field(default=15, ge=1, le=600, description="Seconds between races.")
    bots: Bots = 3
    """It has no host to add any, and whoever comes first should have a race."""
    max_cars: MaxCars = 8


class ListedStandingRoom(StandingRoom):
    """A standing room, and whether only the server's settings can change it."""

    from_settings: bool


class Person(Model):
    """One member of a room."""

    id: int
    name: str
    player: str
    seats: list[str]
    """The names of their cars' drivers. A spectator has none."""
    connected: bool
    bot: bool
    address: str
    has_device: bool
    """Whether it gave a device id. Only a ban by address keeps out one that did not."""
    ping_ms: int | None


class OpenRoom(Model):
    """One room, with everyone in it."""

    code: str
    name: str
    node: str
    table: str
    mode: ModeName
    phase: RoomPhase
    private: bool
    watch: str
    """A link, relative to the site's root page. It gets past a password."""
    members: list[Person]


class NodeLoad(Model):
    """One node's load. The last five figures only rise, so take the difference of two readings."""

    node: str
    rooms: int
    races: int
    sockets: int
    clock_seconds: float
    cpu_seconds: float
    ticks: int
    lateness_seconds: float
    dropped_ticks: int


class Load(Model):
    """The load of each node that answered."""

    nodes: list[NodeLoad]
    silent: list[str]
    """The nodes that did not, whose rooms are therefore not listed."""
    maintenance: str | None


class Announce(AdminRequest):
    """Text for everyone who is in a room."""

    text: Annotated[Sentence, Field(min_length=1)]


class Drain(AdminRequest):
    """Stops new rooms and races, and warns everyone with this text."""

    text: Annotated[Sentence, Field(min_length=1)] = (
        "The server is about to stop for maintenance. Races that are on will finish."
    )


class NewBan(AdminRequest):
    """Bans a `member` of a `room`, or else an `address`, or else the browser of a `player`."""

    room: ShortText | None = None
    member: int | None = None
    by: Literal["device", "address"] = "device"
    address: ShortText | None = None
    player: PlayerId | None = None
    """With an `address`, it only says whose that is."""
    name: Annotated[Sentence, Field(max_length=64)] = ""
    """What to call the `player`. Left out, it is the name in their last race."""
    minutes: Annotated[int, Field(ge=1, le=10_000_000)] | None = None
    """Left out, it is for good."""
    reason: Sentence = ""
    """The person is shown this."""


class Ban(Model):
    """A ban that is in force."""

    id: int
    name: str
    player: str | None
    address: str | None
    """None for a ban by device."""
    reason: str
    created: float
    until: float | None


class NodeRequest(AdminRequest):
    """One node asks another to do something to the rooms that it holds."""

    act: Literal["rooms", "load", "announce", "refresh", "close", "identify", "remove", "erase"]
    room: ShortText = ""
    member: int = -1
    player: ShortText = ""
    text: Sentence = ""


class BlockedNames(AdminRequest):
    """A name is refused if it has one of these as whole words, however they are disguised.

    A `*` at either end of an entry lets the word go on there, so `*word*` matches anywhere.
    """

    names: Annotated[list[Annotated[Sentence, Field(max_length=64)]], Field(max_length=10_000)]


class StoredRecord(Model):
    """One entry of a board."""

    id: int
    name: str
    player: str
    table: str
    route: str
    car: str
    time: float
    replay: str


class NewName(AdminRequest):
    """Another name for an entry of a board."""

    name: ShortText


class StoredUpload(Model):
    """One version of a table that a visitor has saved, or a test drive's draft."""

    name: str
    title: str
    created: float
    size: int
    listed: bool = False
    """Whether it is offered to everyone on the server. Only a newest version can be."""
    table: str | None = None
    """The id of its table. A draft has none."""
    number: int = 1
    newest: bool = True
    author: str | None = None
    player: str | None = None
    """The author's id."""
    barred: bool = False


class RaceWithPlayers(PastRace):
    """A race as the operator sees it."""

    players: list[str | None]
    """The id of each driver in its standings, by which they can be erased. A bot has none."""


class ListedTournament(Model):
    """One tournament that the server keeps."""

    id: str
    name: str
    phase: TournamentPhase
    entrants: int
    champion: str | None
    changed: float


class Erased(Model):
    """How much of one player's was erased."""

    records: int
    races: int
    tournaments: int
    rooms: int
    """The open rooms that they were taken out of."""


class LogEntry(Model):
    """One thing that an operator did."""

    id: int
    at: float
    act: str
    detail: str


class WebhookSecret(Model):
    """The key with which each of the webhook's posts is signed."""

    secret: str
