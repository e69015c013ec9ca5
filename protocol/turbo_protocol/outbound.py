"""The notices that the server sends over a socket. Unlike snapshots, none is ever skipped."""

from collections.abc import Container
from typing import Any, Literal

from pydantic import Field, model_validator

from racing_core.race.broadcast.moment import MomentKind
from racing_core.replay.laps import LapFault
from racing_core.setup import TyreSet
from turbo_protocol.lessons import LessonStatus
from turbo_protocol.modes import ModeName
from turbo_protocol.options import MEDALS_BEST_FIRST, Medal, Model, Role, RoomOptions, RoomPhase
from turbo_protocol.phrases import Phrase
from turbo_protocol.refusal import Argument, ErrorCode, Sentence
from turbo_protocol.takeover import TakeoverInfo
from turbo_protocol.trials import GhostKind, LapReport, SoloKind, TrialStatus

ERASED_NAME = "Erased"


class OwnPerson(Model):
    """Someone who has had a seat in this room at this member's device."""

    person: int
    """Their number in the room, whatever becomes of their name and seat."""
    name: str
    seat: int | None


class Welcome(Model):
    """The answer to a join or a change of seats. The token resumes them on a later socket."""

    type: Literal["welcome"] = "welcome"
    token: str
    seats: list[int]
    member: int
    controller: bool = False
    password_version: int | None = None
    """The room's `password_version` when this member last gave the right password."""
    extra_sockets: int
    """How many a driver may `attach`."""
    people: list[OwnPerson]
    """The people at this device. `add_seat` seats one who has no seat."""


class Attached(Model):
    """The answer to an `attach`."""

    type: Literal["attached"] = "attached"


class MemberInfo(Model):
    """One participant in a room, who may hold several seats or none."""

    id: int
    name: str
    role: Role
    connected: bool
    ready: bool
    seats: list[int] = Field(default=[])
    """Its own first, and then its guests'."""
    controller: bool = False
    idle: bool = False
    """Its car went to a bot for standing untouched, and it has done nothing since."""


class SeatInfo(Model):
    """One player's place in a room, with the car chosen for it."""

    seat: int
    member: int
    person: int
    name: str
    car: str
    color: str
    tyres: TyreSet
    guest: bool = False
    """Whether its laps are kept under its name, apart from those of its member."""
    team: int | None = None
    """None while the room has no teams."""
    assist: bool = False
    """Whether it has steering help."""


class CupStanding(Model):
    """One racer's points in a cup."""

    name: str
    color: str
    art: str
    points: int
    banned: bool = False
    """One who has been banned keeps their points, and is placed last."""
    person: int | None = None
    """None for a bot."""
    team: int | None = None
    """The one that they last raced for."""


class TeamStanding(Model):
    """The points that a team's drivers have won for it."""

    team: int
    points: int


class CupInfo(Model):
    """How far a cup has got, and its standings."""

    races: int
    done: int
    standings: list[CupStanding]
    teams: list[TeamStanding] = Field(default=[])
    """The leading team first."""


class RacerInfo(Model):
    """One car on the grid. A bot has no seat."""

    name: str
    car: str
    art: str
    color: str
    seat: int | None
    person: int | None = None
    """Who started the race in it, by their number in the room. It outlasts `seat`."""
    team: int | None = None


class BallotChoice(Model):
    """A table that the next race could be on, and the members who have voted for it."""

    table: str
    route: str
    voters: list[int]


class RoomInfo(Model):
    """The whole state of a room apart from its race, sent whenever that changes."""

    type: Literal["room"] = "room"
    code: str
    phase: RoomPhase
    host: int | None
    options: RoomOptions
    members: list[MemberInfo]
    """The drivers and the host. Other spectators are only counted."""
    seats: list[SeatInfo]
    spectators: int
    cup: CupInfo | None
    founder: int | None = None
    """The member who opened the room."""
    screens: int = 0
    """The spectators that joined as a `screen`."""
    shows_controllers: list[int] = Field(default=[])
    """The members who are to show the controllers' cars. With none, a controller has no picture."""
    too_many_controllers: bool = False
    """Over eight have a car, so each draws its own race, and a TV shows the race as a whole."""
    bots: list[RacerInfo] = Field(default=[])
    """The bots that the next race would have."""
    grid_size: int
    """How many cars the next race can have, by the table, the mode and `max_cars`."""
    queue: list[int] = Field(default=[])
    """The seats that the next race has no place for. The first is the next to get one."""
    cannot_start: str | None = None
    """Why no race could start now, if none could."""
    cannot_start_key: str | None = None
    """Which sentence that is, as an `error`'s `key`."""
    cannot_start_args: dict[str, Argument] = Field(default={})
    """As an `error`'s `args`."""
    starts_in: int | None = None
    """In a public room or a heat, the seconds until the race starts, ready or not."""
    ballot: list[BallotChoice] = Field(default=[])
    password_version: int = 0
    """Goes up each time that the password is set or taken off."""
    standing: bool = False
    """Whether it is one of the server's own rooms, which have no host."""
    message: str = ""
    """A standing room's message of the day."""
    tournament: str | None = None
    """For a heat, its tournament's id."""
    takeover: TakeoverInfo | None = None
    """For a room that goes on from a moment of a replay."""
    solo: SoloKind | None = None
    """For a room for one person, which has no lobby, what it is for."""


class Announcement(Model):
    """Something that the server's operator has to say to everyone."""

    type: Literal["announcement"] = "announcement"
    text: str


class NamedId(Model):
    """A spectator or a ban, in a list for the host."""

    id: int
    name: str


class People(Model):
    """The answer to `list_people`."""

    type: Literal["people"] = "people"
    spectators: list[NamedId]
    bans: list[NamedId]


class Said(Model):
    """Someone has sent a preset phrase."""

    type: Literal["said"] = "said"
    member: int
    phrase: Phrase


class HelpOffer(Model):
    """A seat's driver is struggling, and might like steering help. It goes only to that driver."""

    type: Literal["help_offer"] = "help_offer"
    seat: int


class Stopped(Model):
    """The host has abandoned the race."""

    type: Literal["stopped"] = "stopped"
    member: int


class BodyInfo(Model):
    """A body as it is at the start. Its `kind`, `color` and `label` choose its art."""

    kind: str
    x: float
    y: float
    radius: float
    angle: float
    color: str | None
    label: str
    phase: str
    owner: int | None
    """For an item on the table, the grid row whose it is."""
    warns_to: tuple[float, float]
    """Its warning runs from where it starts to here."""


class RaceInfo(Model):
    """A race begins or, for a joiner, is under way. Clear every queue and set the clock again."""

    type: Literal["race"] = "race"
    number: int
    tick: int
    table: str
    route: str
    mode: ModeName
    laps: int
    racers: list[RacerInfo]
    setup: dict[str, Any]
    """The keywords with which `load_setup(table, ...)` gives this race."""
    bodies: list[BodyInfo] = Field(default=[])
    drawn_by_lot: bool = False
    """Whether its table won a tied vote by lot."""


class RacerLaps(Model):
    """One racer's lap times so far, and its finish time once it has one."""

    lap_times: list[float]
    finish_time: float | None
    lap_starts: list[float] = Field(default=[])
    """Where laps can be restarted, the race time at which each began, the current one included."""
    penalty: float = 0.0
    """Seconds for being carried, which the finish time includes."""
    carried_laps: list[int] = Field(default=[])
    """The laps, counted from 0, that earned a penalty. None of them is a best lap."""


class Laps(Model):
    """All the laps so far, by grid row."""

    type: Literal["laps"] = "laps"
    racers: list[RacerLaps]
    lap_record: float | None
    closes_at: float | None
    by_best_lap: list[tuple[int, float | None]] = Field(default=[])
    """A time trial's order: each grid row, with the lap that counts. If empty, every lap counts."""


class Highlight(Model):
    """A stretch of a race that is worth seeing."""

    kind: MomentKind
    from_tick: int
    to_tick: int
    racers: list[int]
    """Grid rows, the one to watch first."""


class Moment(Highlight):
    """Something worth seeing has just happened. Its `to_tick` may be still to come."""

    type: Literal["moment"] = "moment"
    tick: int
    """Of its peak."""
    value: float
    """Places for a comeback or an item, negative if lost. Seconds for a jump or a photo finish."""
    item: str | None
    """The boost that gained the places."""


class Split(Model):
    """A sector's time, and that car's best for it before. It goes only to the car's driver."""

    type: Literal["split"] = "split"
    racer: int
    sector: int
    time: float
    best: float | None


class Round(Model):
    """A duel's score, by grid row."""

    type: Literal["round"] = "round"
    round: int
    points: list[int]
    lights: list[int]
    target: int
    round_winner: int | None
    champion: int | None


class Result(RacerInfo):
    """How one racer finished."""

    racer: int
    """Its grid row."""
    place: int
    laps: int
    finish_time: float | None
    """In seconds, as every time is. A car that did not finish has none."""
    best_lap: float | None
    points: int | None
    """Rounds won, in a duel."""
    medal: Medal | None = None
    stand_in: float = 0.0
    """For a person's car, the share of its race for which a bot drove."""
    penalty: float = 0.0
    bot: bool = False
    """Whether it is one of the server's bots. A person who has left has no seat either."""
    assisted: bool = False
    """Whether steering help was on for any of its race."""


class Results(Model):
    """The standings of a finished race, with the digest of its last state."""

    type: Literal["results"] = "results"
    replay: str | None = None
    """The replay's id, unless the server records nothing."""
    tick: int
    digest: str
    standings: list[Result]
    teams: list[TeamStanding] = Field(default=[])
    """The points of this race alone, the winning team first."""
    provisional: bool = False
    """The store does not have it yet. A `saved` or a `result_fate` settles it."""

    def with_erased(self, rows: Container[int]) -> "Results":
        standings = [
            each.model_copy(update={"name": ERASED_NAME}) if each.racer in rows else each
            for each in self.standings
        ]
        return self.model_copy(update={"standings": standings})


class ResultFate(Model):
    """What has become of a provisional result. A lost one is in no history or bracket."""

    type: Literal["result_fate"] = "result_fate"
    replay: str
    digest: str
    fate: Literal["stored", "waiting", "lost"]


class NewRecord(Model):
    """A personal best set in a race, and its rank on the board."""

    racer: int
    time: float
    rank: int
    public: bool = True
    """If not, only its driver sees it, and `rank` is the place that it would have."""


class UncountedLap(Model):
    """Why a person's fastest lap of a race could set no record."""

    racer: int
    fault: LapFault


class LapSaved(Model):
    """In a time trial that is still on, best laps have reached their boards."""

    type: Literal["lap_saved"] = "lap_saved"
    records: list[NewRecord]


class Saved(Model):
    """A race's replay, and the best laps set in it, are safely on disk."""

    type: Literal["saved"] = "saved"
    replay: str
    records: list[NewRecord]
    uncounted: list[UncountedLap] = Field(default=[])
    has_replay: bool = True
    """False if none could be made, or one of its drivers has been erased."""


class GhostLap(Model):
    """A recorded lap to chase: the player's own best, a medal's, or another person's."""

    kind: GhostKind
    name: str
    time: float
    poses: list[int]
    """x, y, heading, x, y, ... in a tape's integer units, evenly spaced over the lap."""
    medal: Medal | None = None
    """For a medal's lap, which medal."""


class Medals(Model):
    """The lap times to beat."""

    gold: float
    silver: float
    bronze: float

    def won_by(self, time: float) -> Medal | None:
        return next((each for each in MEDALS_BEST_FIRST if time <= getattr(self, each)), None)


class Ghosts(Model):
    """In a time trial, what one car is chasing. It goes only to that car's driver."""

    type: Literal["ghosts"] = "ghosts"
    racer: int
    laps: list[GhostLap]
    """Outside a room for one person, each is a `best` or a `record`."""
    medals: Medals | None
    medal_lap: GhostLap | None = None
    """The bronze medal's lap, for a driver in an ordinary room who has no `laps` to chase."""


class Gaps(Model):
    """In a time trial, the seconds that each grid row is behind its ghost."""

    type: Literal["gaps"] = "gaps"
    gaps: list[float | None]


class Pause(Model):
    """The race has been restored or taken over, and stands still until the next `race` message."""

    type: Literal["pause"] = "pause"
    seconds: float | None
    """The time until it goes on, or None while it waits for its drivers to come back."""


class Pong(Model):
    """The answer to a ping."""

    type: Literal["pong"] = "pong"
    id: int
    tick: int | None
    """The race's tick when the ping came: the earliest that a drive sent with it could name."""


class Error(Model):
    """A refusal. `code` is for programs and `message` is for people."""

    type: Literal["error"] = "error"
    code: ErrorCode
    message: str
    key: str | None = None
    """Which sentence `message` is, so that it can be translated. None if it is not for players."""
    args: dict[str, Argument] = Field(default={})
    """The numbers and users' texts in that sentence, by name."""

    @model_validator(mode="before")
    @classmethod
    def _take_key_from_message(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and isinstance(message := fields.get("message"), Sentence):
            return fields | {"key": message.key, "args": message.arguments}
        return fields


Notice = (
    Welcome
    | Attached
    | RoomInfo
    | RaceInfo
    | Laps
    | Moment
    | Split
    | Round
    | Results
    | ResultFate
    | Saved
    | Ghosts
    | Gaps
    | TrialStatus
    | LapReport
    | LessonStatus
    | Pause
    | Pong
    | Error
    | People
    | Said
    | HelpOffer
    | Stopped
    | LapSaved
    | Announcement
)
