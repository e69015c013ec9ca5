"""The maps that a client sends. Keys that this version does not know are ignored."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from racing_core.setup import TyreSet
from turbo_protocol.options import Model, OptionChanges, Role, SeatNumber

Word = Annotated[str, Field(max_length=64)]


class Join(Model):
    type: Literal["join"] = "join"
    version: int
    name: Annotated[str, Field(max_length=256)] = ""
    role: Role = "driver"
    token: Annotated[str, Field(max_length=256)] | None = None
    password: Annotated[str, Field(max_length=64)] = ""
    device: Word | None = None
    """Any text that stays the same for one browser. A kick keeps it out, and bests are its own."""
    bot: bool = False


class Leave(Model):
    """Gives up the seats at once. A socket that only closes keeps them for a while."""

    type: Literal["leave"] = "leave"


class Configure(OptionChanges):
    type: Literal["configure"] = "configure"


class Start(Model):
    type: Literal["start"] = "start"


class Stop(Model):
    """Abandons the race, with no results."""

    type: Literal["stop"] = "stop"


class Restart(Model):
    """Abandons a time trial and starts it again. Its finished laps still count."""

    type: Literal["restart"] = "restart"


class Respawn(Model):
    type: Literal["respawn"] = "respawn"
    seat: SeatNumber


class Horn(Model):
    type: Literal["horn"] = "horn"
    seat: SeatNumber


class Choose(Model):
    """A seat's car, colour and tyres, from the next race on."""

    type: Literal["choose"] = "choose"
    seat: SeatNumber
    car: Word | None = None
    color: Word | None = None
    tyres: TyreSet | None = None


class AddSeat(Model):
    """One more player on this connection. The answer is a new welcome."""

    type: Literal["add_seat"] = "add_seat"
    name: Annotated[str, Field(max_length=256)]


class RemoveSeat(Model):
    type: Literal["remove_seat"] = "remove_seat"
    seat: SeatNumber


class Ready(Model):
    type: Literal["ready"] = "ready"
    ready: bool = True


class Kick(Model):
    type: Literal["kick"] = "kick"
    member: int


class Ping(Model):
    type: Literal["ping"] = "ping"
    id: Annotated[int, Field(ge=0, le=0xFFFFFFFF)]
    active: bool = False
    """Whether the person has touched anything since the last one."""


HostRequest = Configure | Start | Stop | Restart | Kick
SeatRequest = Respawn | Horn | Choose | RemoveSeat
RoomRequest = HostRequest | SeatRequest | AddSeat | Ready
Request = Join | Leave | Ping | RoomRequest

REQUESTS: dict[str, type[Request]] = {
    kind.model_fields["type"].default: kind for kind in get_args(Request)
}
