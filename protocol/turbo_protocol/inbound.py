"""The maps that a client sends. Keys that this version does not know are ignored."""

from typing import Annotated, Literal

from pydantic import Field

from turbo_protocol.options import Model, OptionChanges, Role, SeatNumber

Word = Annotated[str, Field(max_length=64)]


class Join(Model):
    type: Literal["join"] = "join"
    version: int
    name: Annotated[str, Field(max_length=256)] = ""
    role: Role = "driver"
    token: Annotated[str, Field(max_length=256)] | None = None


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


class Respawn(Model):
    type: Literal["respawn"] = "respawn"
    seat: SeatNumber


class Horn(Model):
    type: Literal["horn"] = "horn"
    seat: SeatNumber


class Choose(Model):
    """A seat's car and colour, from the next race on."""

    type: Literal["choose"] = "choose"
    seat: SeatNumber
    car: Word | None = None
    color: Word | None = None


HostRequest = Configure | Start | Stop
SeatRequest = Respawn | Horn | Choose
Request = Join | Leave | HostRequest | SeatRequest
