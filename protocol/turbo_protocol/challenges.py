"""A link that carries one lap as a ghost: the request for one, and what it shows."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from racing_core.setup import MAIN_ROUTE
from turbo_protocol.options import Model, ShortText

ChallengeState = Literal["open", "table_changed", "table_gone"]


class NewChallenge(Model):
    """A request for a link to the asker's best lap in one car on one route."""

    model_config = ConfigDict(extra="forbid")

    table: ShortText
    route: ShortText = MAIN_ROUTE
    car: ShortText
    name: ShortText = ""
    """To show in place of the name that the lap was driven under."""
    time: Annotated[float, Field(gt=0)] | None = None
    """Of a lap that has just ended. The answer waits for it, and is never of a slower lap."""


class Challenge(Model):
    """One lap and its driver's name. Its link is `/?challenge=ID`."""

    id: str
    name: str
    """Empty if its driver gave none, or gave one that this server has since blocked."""
    time: float
    table: str
    route: str
    car: str
    mine: bool
    """Whether the asker drove it."""
    state: ChallengeState
    """Unless it is `open`, the lap can no longer be raced against."""
