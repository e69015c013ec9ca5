"""The cups against bots, and how far the asker has got in each."""

from pydantic import ConfigDict

from turbo_protocol.options import Model, ShortText


class NewCupRoom(Model):
    """A request for a room in which the asker goes on with a cup, or begins it."""

    model_config = ConfigDict(extra="forbid")

    car: ShortText | None = None
    """By default, the one that they last drove in this cup."""


class CupRace(Model):
    """One race of a cup."""

    table: str
    route: str
    laps: int
    place: int | None
    """The asker's, once they have driven it."""
    replay: str | None
    """The id of the race that counted."""


class CupFinish(Model):
    """A place in a cup's standings."""

    place: int
    points: int


class BotCup(Model):
    """A cup against bots, as it stands for the asker."""

    name: str
    title: str
    level: int
    """From 1, the gentlest."""
    rivals: list[str]
    """The bots' names, the quickest first."""
    races: list[CupRace]
    done: int
    """How many of them have been driven. After the last, a new room begins the cup again."""
    standing: CupFinish | None
    """After those races. None before the first."""
    trophy: CupFinish | None
    """Their best finish ever."""


class BotCups(Model):
    """Every cup that this server has the tables for, the gentlest first."""

    cups: list[BotCup]
