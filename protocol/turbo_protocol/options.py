"""A room's options, and the base class and types that all messages share."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from racing_core.setup import MAIN_ROUTE, MAX_CARS, MAX_LAPS
from turbo_protocol.modes import DEFAULT_MODE, ModeName

# A visitor's table is named by its content, after one of these. A draft is for a test drive.
UPLOAD_PREFIX = "upload-"
DRAFT_PREFIX = "draft-"

MAX_CUP_RACES = 12

Medal = Literal["gold", "silver", "bronze"]
Role = Literal["driver", "spectator"]
RoomPhase = Literal["lobby", "racing"]
SeatNumber = Annotated[int, Field(ge=0, lt=MAX_CARS)]
ShortText = Annotated[str, Field(max_length=64)]


class Model(BaseModel):
    """The base of every message: immutable, strictly typed, and with finite numbers only."""

    model_config = ConfigDict(
        strict=True,
        frozen=True,
        allow_inf_nan=False,
        json_schema_serialization_defaults_required=True,
    )


class RoomOptions(Model):
    """A room's options as everyone sees them. The `configure` message explains each."""

    table: str
    route: str = MAIN_ROUTE
    mode: ModeName = DEFAULT_MODE
    laps: int = 3
    bots: int = 0
    skill: float = 0.6
    catch_up: bool = False
    coach: bool = False
    tyres: bool = False
    damage: bool = False
    rubber_band: bool = False
    cup: int = 1
    private: bool = False
    locked: bool = False
    """Whether it has a password."""
    cup_tables: list[str] = Field(default=[])
    vote: bool = False
    reactions: bool = True
    moving: bool = False
    items: bool = False
    name: str = ""
    auto_start: bool = True

    @property
    def open_to_all(self) -> bool:
        """Whether strangers can walk in."""
        return not (self.private or self.locked)


class OptionChanges(Model):
    """Changes to a room's options. One that is left out stays as it was; unknown keys fail."""

    model_config = ConfigDict(extra="forbid")

    table: ShortText | None = None
    route: ShortText | None = None
    """If the table changes and no route is given, the room goes back to the main route."""
    mode: ModeName | None = None
    laps: Annotated[int, Field(ge=1, le=MAX_LAPS)] | None = None
    bots: Annotated[int, Field(ge=0, le=1000)] | None = None
    """How many bots are wanted. Only as many race as there are free places on the grid."""
    skill: Annotated[float, Field(ge=0, le=1)] | None = None
    catch_up: bool | None = None
    """In a race, everyone shares one view, and whoever it leaves behind is brought back."""
    coach: bool | None = None
    """Snapshots carry what a good driver would do in each seat."""
    tyres: bool | None = None
    """Cars are driven by the tyre model, each on the set that its seat chose."""
    damage: bool | None = None
    rubber_band: bool | None = None
    """Bots slow down when they are ahead of the people, and speed up when behind."""
    cup: Annotated[int, Field(ge=1, le=MAX_CUP_RACES)] | None = None
    """The number of races that count together, each on the next table."""
    cup_tables: Annotated[list[ShortText], Field(max_length=MAX_CUP_RACES)] | None = None
    """A cup's tables in order, from those that the server lists."""
    vote: bool | None = None
    """After each race, the drivers vote for the next table."""
    reactions: bool | None = None
    """People may send preset phrases."""
    moving: bool | None = None
    """Loose things can be pushed about, and set pieces act."""
    items: bool | None = None
    """Boxes on the road give items."""
    name: ShortText | None = None
    """Shown in the lobby and in the list of rooms. An empty one takes the name off."""
    auto_start: bool | None = None
    """A race starts when everyone is ready. With this off, only the host starts one."""
    private: bool | None = None
    password: ShortText | None = None
    """An empty one takes the password off."""

    def applied_to(self, options: RoomOptions) -> RoomOptions:
        changes = self.model_dump(include=set(RoomOptions.model_fields), exclude_none=True)
        if changes.get("table", options.table) != options.table:
            changes.setdefault("route", MAIN_ROUTE)
        if self.password is not None:
            changes["locked"] = bool(self.password)
        return options.model_copy(update=changes)
