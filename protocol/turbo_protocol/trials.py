"""A time trial for one: the request for it, and what it tells of its ghost and of each lap."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from racing_core.replay.laps import LapFault
from racing_core.setup import MAIN_ROUTE
from turbo_protocol.options import Medal, Model, ShortText
from turbo_protocol.patterns import GHOST

SoloKind = Literal["trial", "lesson", "cup"]
GhostKind = Literal["best", "record", "medal", "lap", "challenge"]
GhostChoice = Annotated[str, Field(pattern=GHOST)]


class NewTrial(Model):
    """A request for a time trial for one, which starts as soon as its token joins."""

    model_config = ConfigDict(extra="forbid")

    table: ShortText
    route: ShortText = MAIN_ROUTE
    car: ShortText | None = None
    """By default, that of a board's or a challenge's ghost, or else the table's first."""
    ghost: GhostChoice = "medal"
    """`medal` is the next one to win. `lap:ID` is an entry of a public board."""


class Target(Model):
    """A lap to beat."""

    ghost: str
    """What to give as `ghost` to chase it."""
    kind: GhostKind
    time: float
    medal: Medal | None = None
    """For a medal's lap, which medal."""
    name: str = ""
    """Its driver, if that is another person."""


class TrialStatus(Model):
    """How a trial for one stands. It comes with each `ghosts`, whose only lap is `chasing`."""

    type: Literal["trial"] = "trial"
    ghost: str
    """As it was asked for."""
    chasing: Target | None
    """None for the moment that it takes to find the first."""
    gone: bool
    """The lap that was asked for is no longer there, so the next medal's is chased in its place."""
    targets: list[Target]
    """All that can be chased from here, the slowest first."""
    best: float | None
    """The driver's best lap in this car on this route."""
    medal: Medal | None
    """What that lap earns."""
    recorded: bool
    """False if no lap is kept once the room has closed."""


class Stretch(Model):
    """A short piece of the road. It ends where the next one begins."""

    points: list[tuple[float, float]]
    """Along its middle, in the table's units."""
    gained: float
    """Seconds on the ghost, and negative if they were lost."""


class LapReport(Model):
    """In a trial for one, how the lap that has just ended went."""

    type: Literal["lap_report"] = "lap_report"
    lap: int
    """Counted from 1 at each start."""
    time: float
    fault: LapFault | None
    """Why it does not count. Such a lap wins nothing and beats nobody."""
    standing_start: bool
    """It began on the grid of a loop, so the next lap will be quicker."""
    new_best: bool
    earlier_best: float | None
    medal: Medal | None
    """What this lap earns."""
    new_medal: bool
    """Whether that is better than any the driver had in this car on this route."""
    against: Target | None
    """The ghost that it was driven against."""
    beaten: bool
    """Whether it beat `against`, which may be a challenge."""
    stretches: list[Stretch]
    """The whole road in order. Empty if there was no ghost, or the lap was not seen whole."""
    next: Target | None
    """The slowest medal or record that is still to beat, or else the driver's own best."""
