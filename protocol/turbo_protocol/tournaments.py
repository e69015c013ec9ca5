"""The request and response bodies of the tournament routes."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from racing_core.setup import MAX_CARS
from turbo_protocol.inbound import Name
from turbo_protocol.modes import ModeName
from turbo_protocol.options import MaxCars, Model, RaceOptions, ShortText

MAX_ENTRANTS = 64

TournamentPhase = Literal["sign_up", "racing", "finished"]


class NewTournament(RaceOptions):
    """What an organiser chooses."""

    model_config = ConfigDict(extra="forbid")

    name: ShortText
    tables: Annotated[list[ShortText], Field(max_length=8)] = Field(default=[])
    """A table for each round, used in turn, as `desk` or `desk/paper-chase`. With none, all."""
    heat_size: Annotated[int, Field(ge=4, le=MAX_CARS)] = 8
    max_cars: MaxCars = 8
    """This bounds only the bots: a heat always has room for its drivers."""
    check_in_seconds: Annotated[int, Field(ge=10, le=900)] = 90
    """How long a heat waits for its drivers."""


class CreatedTournament(Model):
    """A new tournament, and the bearer token that starts it, removes entrants and cancels it."""

    id: str
    token: str


class SignUp(Model):
    """Enters the device that the request names. Sent again, it changes the name."""

    name: Name


class Entrant(Model):
    """One driver in a tournament."""

    id: int
    name: str
    withdrawn: bool = False
    """Whether they left, or were taken out, after the start."""


class HeatDriver(Entrant):
    """One driver in a heat. Once it is over, one who has no place did not turn up."""

    place: int | None
    finish_time: float | None
    best_lap: float | None
    points: int | None
    """Rounds won, in a duel."""
    stand_in: bool
    """Whether a bot drove most of their race."""
    stand_in_share: float
    assisted: bool
    """Whether steering help was on for any of their race."""
    art: str | None
    """With `color`, how the car that they raced looks."""
    color: str | None
    through: bool


class Heat(Model):
    """One race of a tournament. Its room opens when anyone looks up its code."""

    code: str
    over: bool
    replay: str | None
    """None if it has not been raced, or its replay has gone."""
    can_run_again: bool
    places: int
    """How many of its drivers can go through. In the final it is one, the champion."""
    drivers: list[HeatDriver]
    """In the order of their seeds and, once it is over, of their places."""


class TournamentRound(Model):
    """The heats that are run at the same time."""

    title: str
    table: str
    route: str
    heats: list[Heat]


class RoundToCome(Model):
    """A round that has yet to be drawn, as it will be if everyone turns up."""

    title: str
    table: str
    heat_sizes: list[int]


class Bracket(Model):
    """All of a tournament so far."""

    id: str
    name: str
    phase: TournamentPhase
    tables: list[str]
    mode: ModeName
    laps: int
    heat_size: int
    entrants: list[Entrant]
    rounds: list[TournamentRound]
    rounds_to_come: list[RoundToCome]
    champion: Entrant | None
    you: int | None
    """The entrant whose device asked."""
    your_room: str | None
    """The code of the heat that is waiting for that entrant."""
    your_name_is_blocked: bool
    """If so, they must sign up again under another before they can race."""
    is_organiser: bool
    """Whether the request had the organiser's token."""
    crowds: list[list[int]]
    """For the organiser, the ids of entrants who signed up from one address, the most first."""


class LiveDriver(Model):
    """An entrant who has a car in a heat's race."""

    entrant: int
    racer: int
    """The car's grid row."""
    place: int
    """Among all the cars, bots included."""
    color: str
    finished: bool
    stand_in: bool
    """Whether a bot has driven most of their race so far, which puts them behind the rest."""
    may_go_on: bool
    """False for someone who has been taken out since the start."""
    through: bool
    """Whether they would go through if the race ended now."""


class LiveHeat(Model):
    """How a heat that has no result yet stands in its room."""

    code: str
    stage: Literal["waiting", "racing", "finished"]
    """A finished heat's result is on its way to the bracket."""
    present: list[int]
    """The entrants who are in the room."""
    starts_in: int | None = None
    """In seconds. None until a driver has come."""
    lap: int | None = None
    """The leader's, in a mode that has laps."""
    drivers: list[LiveDriver] = Field(default=[])
    """In the order in which they would be placed if the race ended now."""
    margin: float | None = None
    """The seconds between the last to go through and the next who could, if both have a gap."""
    finishing: bool = False
    """Whether the winner, or a place that goes through, is about to be settled."""


class LiveHeats(Model):
    """The heats of a tournament whose rooms are open and could be reached."""

    heats: list[LiveHeat]
