"""The requests that a client sends over its socket, other than drives.

Unknown keys are ignored, except in `configure`, which refuses them.
"""

from typing import Annotated, Literal, get_args

from pydantic import Field

from racing_core.setup import TyreSet
from turbo_protocol.layout import SNAPSHOTS_PER_SECOND
from turbo_protocol.options import Model, OptionChanges, Role, SeatNumber, ShortText, TeamNumber
from turbo_protocol.patterns import PRINTABLE_ASCII
from turbo_protocol.phrases import Phrase
from turbo_protocol.trials import GhostChoice

Name = Annotated[str, Field(max_length=256)]
SnapshotRate = Annotated[int, Field(ge=1, le=SNAPSHOTS_PER_SECOND)]


class Join(Model):
    """The first message on a socket. A token from an earlier welcome resumes that one's seats."""

    type: Literal["join"] = "join"
    version: int
    name: Name = ""
    role: Role = "driver"
    token: Annotated[str, Field(max_length=256)] | None = None
    password: Annotated[str, Field(max_length=64)] = ""
    device: ShortText | None = None
    """Any text that stays the same for one browser. Bans and best laps are tied to it.

    With no token, it gets back the seats, choices and points of that browser's driver.
    """
    bot: bool = False
    controller: bool | None = None
    """As in `use_as_controller`. Left out, it stays as this person last had it."""
    screen: bool = False
    """A TV, which shows the controllers' cars. It is host only until a person has a seat."""
    snapshots_per_second: SnapshotRate = SNAPSHOTS_PER_SECOND
    """As in `set_snapshot_rate`."""
    public_laps: bool = False
    """Whether this person's laps from a private room may go on the public boards."""


class SetSnapshotRate(Model):
    """Asks for fewer snapshots, or more again. The rate is rounded up to 60 over a whole number."""

    type: Literal["set_snapshot_rate"] = "set_snapshot_rate"
    per_second: SnapshotRate


class Attach(Model):
    """In place of `join`, makes this socket an extra one for a driver who has joined on another."""

    type: Literal["attach"] = "attach"
    token: Annotated[str, Field(max_length=256)]


class Leave(Model):
    """Gives up the seats at once. A socket that only closes keeps them for a while."""

    type: Literal["leave"] = "leave"


class Configure(OptionChanges):
    """The host changes the room's options."""

    type: Literal["configure"] = "configure"


class Start(Model):
    """The host starts a race. In a room for one person, it starts again if it is on."""

    type: Literal["start"] = "start"


class Stop(Model):
    """The host abandons the race, with no results."""

    type: Literal["stop"] = "stop"


class Restart(Model):
    """Starts a time trial again, whose finished laps still count, or a race that was taken over."""

    type: Literal["restart"] = "restart"


class Chase(Model):
    """In a trial for one, changes the ghost at once. The answer is `ghosts` and `trial`."""

    type: Literal["chase"] = "chase"
    ghost: GhostChoice


class Skip(Model):
    """In the lesson, leaves out the step that is on. The race follows the last."""

    type: Literal["skip"] = "skip"
    whole: bool = False
    """Leaves out every step that is left."""


class UseItem(Model):
    """Uses the item that a seat's car holds. A driver who is out of a duel's round drops a pea."""

    type: Literal["use_item"] = "use_item"
    seat: SeatNumber


class RestartLap(Model):
    """In a time trial, puts one seat's car back on the grid, and times its lap anew."""

    type: Literal["restart_lap"] = "restart_lap"
    seat: SeatNumber


class Respawn(Model):
    """Puts a seat's car back on the road."""

    type: Literal["respawn"] = "respawn"
    seat: SeatNumber


class Horn(Model):
    """Sounds a seat's horn."""

    type: Literal["horn"] = "horn"
    seat: SeatNumber


class Flash(Model):
    """Makes a seat's car flash on every screen, so that its driver can find it."""

    type: Literal["flash"] = "flash"
    seat: SeatNumber


class Choose(Model):
    """Sets a seat's steering help at once, and the rest from the next race on."""

    type: Literal["choose"] = "choose"
    seat: SeatNumber
    car: ShortText | None = None
    color: ShortText | None = None
    tyres: TyreSet | None = None
    team: TeamNumber | None = None
    assist: bool | None = None
    """Steering help. A lap that it was on for sets no record."""


class Rename(Model):
    """Changes a seat's name. A race that is on keeps the old one."""

    type: Literal["rename"] = "rename"
    seat: SeatNumber
    name: Name


class UseAsController(Model):
    """Says that this device only sends drives, so that another screen should show its car."""

    type: Literal["use_as_controller"] = "use_as_controller"
    on: bool = True


class AddSeat(Model):
    """Adds one more player on this connection. The answer is a new welcome."""

    type: Literal["add_seat"] = "add_seat"
    name: Name
    person: int | None = None
    """One of the welcome's `people`. Left out, it is whichever of them has that name, if any."""


class RemoveSeat(Model):
    """Gives up one of this connection's seats. The answer is a new welcome."""

    type: Literal["remove_seat"] = "remove_seat"
    seat: SeatNumber


class Ready(Model):
    """Says whether this member is ready for the next race."""

    type: Literal["ready"] = "ready"
    ready: bool = True


class Kick(Model):
    """The host removes a member, and bans their device from the room."""

    type: Literal["kick"] = "kick"
    member: int


class Unban(Model):
    """The host lifts a ban, by its id in `people`."""

    type: Literal["unban"] = "unban"
    ban: int


class FreeSeat(Model):
    """The host takes one seat away. Its member keeps any others, and may stay to watch."""

    type: Literal["free_seat"] = "free_seat"
    seat: SeatNumber


class RemoveMember(Model):
    """The host removes a member, who may come back."""

    type: Literal["remove_member"] = "remove_member"
    member: int


class ListPeople(Model):
    """The host asks for the spectators and the bans. The answer is `people`."""

    type: Literal["list_people"] = "list_people"


class PassHost(Model):
    """The host hands the role to a driver. The room's founder may do so too."""

    type: Literal["pass_host"] = "pass_host"
    member: int


class ResetCup(Model):
    """The host clears the cup's points."""

    type: Literal["reset_cup"] = "reset_cup"


class DealTeams(Model):
    """The host shuffles the drivers into even teams."""

    type: Literal["deal_teams"] = "deal_teams"


class Vote(Model):
    """A driver's choice among the tables on the room's ballot."""

    type: Literal["vote"] = "vote"
    table: ShortText
    route: ShortText | None = None
    """Needed only if the ballot has two routes of that table."""


class Say(Model):
    """Shows a preset phrase to the room."""

    type: Literal["say"] = "say"
    phrase: Phrase


class CheckResult(Model):
    """Asks what has become of a provisional result. The answer is a `result_fate`."""

    type: Literal["check_result"] = "check_result"
    replay: Annotated[ShortText, Field(pattern=PRINTABLE_ASCII)]
    digest: ShortText


class Ping(Model):
    """Asks for a pong, to measure the round trip and learn the race's tick."""

    type: Literal["ping"] = "ping"
    id: Annotated[int, Field(ge=0, le=0xFFFFFFFF)]
    active: bool = False
    """Whether the person has touched anything since the last ping."""
    hidden: bool = False
    """Whether the tab is out of sight. A new tab of the same person then takes its place."""


ModerationRequest = Kick | Unban | FreeSeat | RemoveMember | ListPeople
HostRequest = (
    Configure | Start | Stop | Restart | Chase | Skip | ResetCup | DealTeams | ModerationRequest
)
Button = Respawn | UseItem | RestartLap | Horn | Flash
SeatRequest = Button | Choose | Rename | RemoveSeat
MemberRequest = AddSeat | Ready | UseAsController | PassHost | Vote | Say | CheckResult
RoomRequest = HostRequest | SeatRequest | MemberRequest
Request = Join | Attach | SetSnapshotRate | Leave | Ping | RoomRequest

REQUESTS: dict[str, type[Request]] = {
    kind.model_fields["type"].default: kind for kind in get_args(Request)
}
