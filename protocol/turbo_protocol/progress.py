"""A person's medals, and where they stand among the records."""

from typing import Literal

from turbo_protocol.api import BoardEntry
from turbo_protocol.history import OwnBest
from turbo_protocol.options import Medal, Model
from turbo_protocol.outbound import Medals

Difficulty = Literal["gentle", "easy", "fair", "hard", "fierce"]


class RouteMedal(Model):
    """What the asking player has won on one route."""

    table: str
    route: str
    table_title: str
    route_title: str
    difficulty: Difficulty | None
    """None only while the grid is not `complete`."""
    medal: Medal | None
    """Their best in any car. Each lap is judged by the medal times of the car that drove it."""
    car: str | None
    """The car that won it, or with no medal, their fastest."""
    time: float | None
    """Their best lap in any car."""


class MedalGrid(Model):
    """Routes from easy to hard, each with the asking player's medal."""

    routes: list[RouteMedal]
    complete: bool
    """False if the request would not wait, and a difficulty or a medal is still to be found."""


class RankedLap(BoardEntry):
    """One player's best lap in a ranking. A trial chases it as the ghost `lap:ID`."""

    car: str
    has_ghost: bool
    medal: Medal | None


class PrivateLap(OwnBest):
    """The asking player's best lap, which is on no board."""

    has_ghost: bool
    medal: Medal | None


class RecordHolder(Model):
    """The fastest public lap on a route, in one car or in any."""

    name: str
    car: str
    time: float
    mine: bool


class OwnPlace(Model):
    """Where the asking player's best lap stands among other people's."""

    rank: int
    time: float
    public: bool
    """If not, `rank` is the place that it would have."""


class RouteRecord(Model):
    """One route's record in any car, at a glance."""

    table: str
    route: str
    record: RecordHolder | None
    own: OwnPlace | None


class RouteRecords(Model):
    """The record of each route, in the order of the tables' summaries."""

    routes: list[RouteRecord]


class CarRecord(Model):
    """One car's record on a route."""

    car: str
    record: RecordHolder | None
    own: OwnPlace | None


class Ranking(Model):
    """The people who have a public lap on a route, each by their best, in one car or in any."""

    drivers: int
    entries: list[RankedLap]
    """The first few, then the asking player and those on either side of their best lap."""
    private_best: PrivateLap | None
    """The asking player's, if it is faster than any of theirs in `entries`."""
    medals: Medals | None
    """If one car was asked for."""
    cars: list[CarRecord]
