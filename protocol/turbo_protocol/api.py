"""The request and response bodies of the HTTP routes."""

from typing import Any, Literal

from pydantic import Field

from turbo_protocol.history import OwnBest
from turbo_protocol.options import Model, OptionChanges, RoomOptions, RoomPhase
from turbo_protocol.outbound import Medals, Moment, RaceInfo, RacerLaps, Round


class NewRoom(OptionChanges):
    """A request for a new room. Options that are left out take their defaults."""


class CreatedRoom(Model):
    """A new room: its code, the address of its socket, and the token that makes its host."""

    code: str
    socket: str
    token: str


class QuickMatch(Model):
    """The room that a quick match found or opened."""

    code: str
    socket: str
    token: str | None
    """The host's token, if no room had people in it and so a new one was opened."""


class Site(Model):
    """What the page needs to know about this server: its addresses, and if it takes uploads."""

    public_url: str | None
    uploads: bool
    lan_url: str | None
    """Where other devices can reach this server. Told only to a browser on the same machine."""
    maintenance: str | None = None
    """The operator's warning, while the server takes no new rooms or races."""
    recording: bool = True


class RoomListing(RoomOptions):
    """One room as seen from outside: its options, and how many are in it."""

    code: str
    socket: str
    phase: RoomPhase
    host: str | None
    drivers: int
    """Those with a seat, whether they race next or wait their turn."""
    people: int
    """The drivers who are present, and are neither bots nor idle."""
    spectators: int
    screens: int = 0
    starts_in: int | None = None
    has_bans: bool = False
    turns_people_away: bool = False
    """Whether a newcomer has lately been removed, or had their race called off."""
    standing: bool = False


class CarClass(Model):
    """A class of car, with the figures that a player chooses it by."""

    id: str
    name: str
    blurb: str
    art: str
    top_speed: float
    engine: float
    grip: float
    mass: float


class RouteSummary(Model):
    """One route of a table, for a menu. It is `open` if it has two ends and is not a loop."""

    name: str
    title: str
    open: bool
    length: float


class TableSummary(Model):
    """One table and its routes, for a menu."""

    name: str
    title: str
    blurb: str
    routes: list[RouteSummary]
    cars: list[CarClass] = Field(default=[])
    """Those that can be driven on it, its own among them."""


class ListedTable(Model):
    """A saved table that its author has listed for everyone on the server."""

    name: str
    """Of its newest version."""
    title: str
    mine: bool
    """Whether the requesting device is its author."""
    id: str
    author: str | None


class Difficulties(Model):
    """How hard each route of a table is, in the order of its summary's routes."""

    routes: list[Literal["gentle", "easy", "fair", "hard", "fierce"]]


class Catalogue(Model):
    """The tables, cars and colours that a room can choose from."""

    tables: list[TableSummary]
    cars: list[CarClass]
    colors: list[str]


class Part(Model):
    """The outline of one thing on a table: a patch, obstacle, ramp, pit or decal."""

    name: str
    shape: Literal["circle", "rect", "ellipse"]
    x: float
    y: float
    w: float
    h: float
    angle: float
    color: str | None
    label: str
    loose: bool = False
    """An obstacle that is a body, and so not scenery, in a race where things move."""


class Band(Model):
    """A stretch of road whose surface is not the usual hard one, between two distances along it."""

    start: float
    end: float
    surface: str


class ZoneDrawing(Model):
    """A named stretch of road, which may have a speed limit or be a pit lane."""

    start: float
    end: float
    name: str
    speed_limit: float | None
    pit: bool


class RoadDrawing(Model):
    """A road's shape, as points that are `spacing` apart and begin at the distance `first`."""

    centre: list[tuple[float, float]]
    half_widths: list[float]
    banks: list[float]
    first: float
    spacing: float
    length: float
    open: bool
    surfaces: list[Band]
    zones: list[ZoneDrawing]
    lines: list[float]
    """The distances along the road of its start and finish lines."""


class BranchDrawing(RoadDrawing):
    """A side road that leaves the route and joins it again."""

    name: str


class TableDrawing(RoadDrawing):
    """What a client needs to draw a table with one of its routes."""

    name: str
    title: str
    route: str
    half_width: float
    shoulder: float
    verge: float = 0.0
    checkpoints: int
    timelines: list[float]
    branches: list[BranchDrawing]
    barriers: list[list[tuple[float, float]]]
    barrier_thickness: float
    theme: str
    edge: tuple[float, float, float, float] | None
    patches: list[Part]
    obstacles: list[Part]
    ramps: list[Part]
    pits: list[Part]
    decals: list[Part]
    bodies: list[Part] = Field(default=[])
    set_pieces: list[Part] = Field(default=[])
    item_boxes: list[Part] = Field(default=[])


class Guide(Model):
    """The best line round a route, for drawing on the road."""

    dashes: list[tuple[float, float, float]]
    """Along the best line: x, y, and the change of speed there as a share of full braking."""
    speeds: list[float] = Field(default=[])
    """The car's best speed at each dash."""


class BoardEntry(Model):
    """One player's best lap on a board, and where to find it in a replay."""

    id: int
    rank: int
    name: str
    color: str
    time: float
    replay: str
    """For a private room's race, the id of a copy that names nobody else."""
    has_replay: bool
    racer: int
    began: float
    """The race time at which the lap began."""
    mine: bool
    set_at: float
    """In seconds since 1970, as every date is."""


class RetiredBoard(Model):
    """The laps from before the car or the route was changed. It takes no more."""

    id: str
    entries: list[BoardEntry]


class Board(Model):
    """The best laps of one class of car on one route, as the table, car and physics now are."""

    id: str
    medals: Medals | None
    entries: list[BoardEntry]
    """The first twenty, and the requesting player's own if it is further down."""
    retired: list[RetiredBoard] = Field(default=[])
    """The newest first."""
    private_best: OwnBest | None = None
    """The requesting player's, if it is faster than any that they have on the board."""


class CarTape(Model):
    """One car's recorded poses and looks. Each list has a value for every frame of the replay."""

    x: list[int]
    y: list[int]
    heading: list[int]
    height: list[int]
    falling: list[int]
    steer: list[int]
    flags: list[int]
    place: list[int]
    placings: list[int]
    surface: list[int]
    gap: list[int]
    """As in a snapshot's record."""
    laps_down: list[int]


class Clocks(Model):
    """The race's timers and its shared view, with a value for every frame of the replay."""

    countdown: list[int]
    racing: list[int]
    round: list[int]
    view_x: list[int]
    view_y: list[int]
    followed: list[int]
    view_share: list[float] = Field(default=[])
    """The view's size as a share of its first, if it tightens or widens."""


class Screening(Model):
    """Everything that the replay viewer needs to show a race without running its physics."""

    table: TableDrawing
    race: RaceInfo
    view: tuple[float, float] | None
    """Half the width and height of the shared view."""
    round_limit: float | None
    tapes: list[CarTape]
    clocks: Clocks
    events: list[tuple[int, str, int | None, float]]
    rounds: list[tuple[int, Round]]
    laps: list[RacerLaps]
    places: list[int]
    """By grid row, at the end. Unlike the tape's, they put a stand-in behind those who drove."""
    penalties: list[tuple[int, int, float]]
    """The tick, grid row and seconds of each."""
    forfeits: list[tuple[int, int]] = Field(default=[])
    """The tick and grid row of each car that forfeited."""
    moments: list[Moment]
    """The best first."""
    body_changes: list[int] = Field(default=[])
    """As `racing_core/race/recording/body_tape.py` describes."""


class ProblemInfo(Model):
    """One fault that a check found in a table, with its place if it has one."""

    severity: Literal["error", "warning"]
    kind: str
    message: str
    x: float | None
    y: float | None
    route: str | None


class TableCheck(Model):
    """The result of checking a table for the editor."""

    ok: bool
    problems: list[ProblemInfo]
    drawing: TableDrawing | None
    """The route that was asked for. If it has errors, this may be its bare road, or None."""
    bot_lap: float | None
    cars: int | None
    """How many that route's grid has room for."""


class Uploaded(Model):
    """The answer to an upload of a table."""

    name: str
    """The value to give as a room's `table` option."""


class CircuitChoice(Model):
    """One of the circuits in a file."""

    name: str
    length: str
    """In words, with its unit if the file has one."""
    outline: list[tuple[float, float]]
    """A few points along it, for a picture."""


class ImportedTable(Model):
    """A table made from a file of a circuit."""

    table: dict[str, Any] | None
    """Absent if the file holds several circuits. Ask again for one of them, by its number."""
    source_length: float | None
    notes: list[str]
    choices: list[CircuitChoice] = Field(default=[])


class PropInfo(Model):
    """A ready-made part for the editor, and the list of a course that it belongs in."""

    kind: Literal[
        "patches", "obstacles", "ramps", "pits", "decals", "bodies", "set_pieces", "item_boxes"
    ]
    part: dict[str, Any]
    """The part as it is written in a table file."""


class Props(Model):
    """The parts that the editor's palette offers."""

    props: list[PropInfo]
