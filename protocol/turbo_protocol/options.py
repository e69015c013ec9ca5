"""The options of races and rooms, and the base class and types that all messages share."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_serializer, model_validator

from racing_core.setup import MAIN_ROUTE, MAX_CARS, MAX_LAPS
from turbo_protocol.modes import DEFAULT_MODE, ModeName
from turbo_protocol.teams import TEAMS

# A visitor's table is named by its content, after one of these. A draft is for a test drive.
UPLOAD_PREFIX = "upload-"
DRAFT_PREFIX = "draft-"

MAX_CUP_RACES = 12
MAX_SEATS = 64  # those that the grid has no place for wait their turn

Medal = Literal["gold", "silver", "bronze"]
MEDALS_BEST_FIRST: tuple[Medal, ...] = ("gold", "silver", "bronze")
Role = Literal["driver", "spectator"]
RoomPhase = Literal["lobby", "racing"]
SeatNumber = Annotated[int, Field(ge=0, lt=MAX_SEATS)]
TeamNumber = Annotated[int, Field(ge=0, lt=len(TEAMS))]
ShortText = Annotated[str, Field(max_length=64)]


class Model(BaseModel):
    """The base of every message: immutable, strictly typed, and with finite numbers only."""

    model_config = ConfigDict(
        strict=True,
        frozen=True,
        allow_inf_nan=False,
        json_schema_serialization_defaults_required=True,
    )


def _option(title: str, description: str, **bounds: Any) -> Any:
    """The forms show its title and description, and the command line's help the description."""
    return Field(title=title, description=description, **bounds)


Bots = Annotated[
    int, _option("Bots", "Only as many race as there are free places on the grid.", ge=0, le=1000)
]

MaxCars = Annotated[
    int,
    _option(
        "Most cars", "A table or a mode may hold fewer. The rest take turns.", ge=2, le=MAX_CARS
    ),
]


class RaceOptions(Model):
    """How races are run: in a room, a standing room, a tournament or `simulate`.

    The keys of `configure`, the commands' flags and the page's form all come from these fields.
    `race_setup.py` gives each its effect.
    """

    mode: Annotated[ModeName, _option("Mode", "The rules to race by.")] = DEFAULT_MODE
    catch_up: Annotated[
        bool, _option("Catch-up", "A race has one view for all, and brings back whoever drops off.")
    ] = False
    laps: Annotated[int, _option("Laps", "The length of a race.", ge=1, le=MAX_LAPS)] = 3
    max_cars: MaxCars = MAX_CARS
    bots: Bots = 0
    skill: Annotated[float, _option("Bot skill", "How well the bots drive.", ge=0, le=1)] = 0.6
    items: Annotated[
        bool, _option("Items", "Boxes on the road give boosts, shields and things to throw.")
    ] = True
    moving: Annotated[
        bool,
        _option("Moving things", "Loose things can be pushed, and something acts to a timetable."),
    ] = True
    tyres: Annotated[
        bool, _option("Real tyres", "Grip peaks and falls away, and each driver picks a set.")
    ] = False
    damage: Annotated[
        bool, _option("Damage", "Hard knocks slow a car, until it stops in a pit.")
    ] = False
    rubber_band: Annotated[
        bool, _option("Close racing", "Bots ease when ahead of you and press when behind.")
    ] = False
    coach: Annotated[bool, _option("Coach arrows", "Each driver is shown what a bot would do.")] = (
        False
    )
    reactions: Annotated[bool, _option("Reactions", "People may send preset phrases.")] = True

    def race_options(self) -> dict[str, Any]:
        """These fields alone, from a model that has others too."""
        return {name: getattr(self, name) for name in RaceOptions.model_fields}


class _HostChoices(RaceOptions):
    """What a room's host chooses, beside how its races are run."""

    table: ShortText = ""
    """By default, the first that the server lists."""
    route: ShortText = MAIN_ROUTE
    """If the table changes and no route is given, the room goes back to the main route."""
    cup: Annotated[int, Field(ge=1, le=MAX_CUP_RACES)] = 1
    """The number of races that count together, each on the next table."""
    cup_tables: Annotated[list[ShortText], Field(max_length=MAX_CUP_RACES)] = Field(default=[])
    """A cup's tables in order, from those that the server lists."""
    teams: Literal[0, 2, 3, 4] = 0
    """How many teams the drivers are in. With 0, each drives for themselves."""
    vote: bool = False
    """After each race, the drivers vote for the next table."""
    name: ShortText = ""
    """Shown in the lobby and in the list of rooms. An empty one takes the name off."""
    auto_start: bool = True
    """A race starts when everyone is ready. With this off, only the host starts one."""
    private: bool = True
    """The room is not listed, and Race now sends nobody to it."""


class RoomOptions(_HostChoices):
    """A room's options as everyone sees them."""

    locked: bool = False
    """Whether it has a password."""

    @property
    def open_to_all(self) -> bool:
        """Whether strangers can walk in."""
        return not (self.private or self.locked)


class OptionChanges(_HostChoices):
    """Changes to a room's options. One that is left out or nil stays; unknown keys fail."""

    model_config = ConfigDict(extra="forbid")

    password: ShortText | None = None
    """An empty one takes the password off."""

    @model_validator(mode="before")
    @classmethod
    def _drop_nils(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {k: v for k, v in given.items() if v is not None or k not in cls.model_fields}

    @model_serializer(mode="wrap")
    def _given_only(self, dump: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        """Or a change of one option would put all the rest back to their defaults."""
        return {k: v for k, v in dump(self).items() if k in self.model_fields_set or k == "type"}

    def applied_to(self, options: RoomOptions) -> RoomOptions:
        changes = self.model_dump(include=set(RoomOptions.model_fields))
        if changes.get("table", options.table) != options.table:
            changes.setdefault("route", MAIN_ROUTE)
        if self.password is not None:
            changes["locked"] = bool(self.password)
        return options.model_copy(update=changes)
