"""A class of car."""

from dataclasses import dataclass
from typing import Annotated, Literal

from racing_core.setup.limits import Color, Label, Limit, Share, Validated

TyreSet = Literal["road", "slick", "rally"]

Force = Annotated[float, Limit(gt=0, le=10_000)]
"""In units a second, each second."""


@dataclass(frozen=True, kw_only=True)
class CarSpec(Validated):
    # How one class of car looks and handles, and how bots drive it.
    id: Label
    name: Label = ""
    blurb: Annotated[str, Limit(max_length=200)] = ""
    color: Color = "#e5484d"
    art: Label = "coupe"

    engine: Force = 610.0
    brake: Force = 900.0
    reverse: Annotated[float, Limit(ge=0, le=1500)] = 170.0
    """Top speed backwards."""
    top_speed: Annotated[float, Limit(ge=10, le=1500)] = 560.0
    roll: Annotated[float, Limit(ge=0, le=1000)] = 50.0
    """Rolling resistance: what brings a coasting car to a full stop."""
    steer_rate: Annotated[float, Limit(gt=0, le=10)] = 2.5
    """Radians a second at full lock."""
    steer_speed: Annotated[float, Limit(ge=1, le=1500)] = 110.0
    """The speed below which steering fades to nothing."""
    grip: Force = 900.0
    """The most sideways speed the tyres can take away in a second."""
    handbrake_grip: Share = 0.2
    offroad: Annotated[float, Limit(gt=0, le=1)] = 0.55
    """The share of grip and engine that is left off the road."""
    dirt: Share = 0.0
    """The share that it is spared of what gravel and sand do to a car."""
    wading: Share = 0.0
    """The same for patches and wet road."""
    drift: Share = 0.0
    """The share of a slide's lost speed that it gets back as speed forward."""
    mass: Annotated[float, Limit(ge=0.01, le=10_000)] = 1.0
    radius: Annotated[float, Limit(ge=8, le=60)] = 17.0

    skill: Share = 0.8
    line: Annotated[float, Limit(ge=-1, le=1)] = 0.0
    """Where across the road a bot likes to be, as a share of the half width."""
