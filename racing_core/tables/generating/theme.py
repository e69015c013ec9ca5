"""The generator's own themes. They share art with the shipped tables, and nothing else."""

import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter

from racing_core.setup.limits import Validated
from racing_core.setup.route import Surface

# In this order, neighbouring seeds, and so days, look unalike.
THEME_NAMES = ("breakfast", "pool", "workshop", "party", "desk", "bathroom", "games", "sandpit")

Pattern = dict[str, Any]
"""A part as a table file has it, but placed relative to its group, and with these differences.

- `in` names its list of the course, which is `obstacles` if left out. `space` is no list: such a
  part only keeps others away.
- `shape` may be left out of a circle or a rectangle, and `x` and `y` if they are 0.
- `color` and `label` may be lists to pick from.
- `on_road` lets a solid part stand on the stretch of road that its group is on.
"""


@dataclass(frozen=True, kw_only=True)
class Feature(Validated):
    """Parts about a place on the road. x runs along the road, and y across it to either side."""

    parts: list[Pattern]
    blurb: str = ""
    straight: tuple[float, float] | None = None
    """How much straight road it needs before and after that place."""


@dataclass(frozen=True, kw_only=True)
class Prop(Validated):
    """Parts that stand together, away from the road."""

    parts: list[Pattern]
    most: int = 1
    lie: Literal["any", "upright", "along_edge"] = "any"
    """`upright` keeps its lettering readable."""


@dataclass(frozen=True, kw_only=True)
class Theme(Validated):
    """All that a table of one look may be given."""

    name: str
    words: list[str]
    """A title starts with one."""
    aspects: tuple[float, float] = (1.15, 2.1)
    """The least and the most that the road's box is wider than it is deep."""
    rim: Literal["none", "planks", "cushions"] = "none"
    divider: Literal["none", "gap", "rails"] = "none"
    surfaces: list[Surface] = field(default_factory=list)
    hazards: list[Feature]
    set_pieces: list[Feature]
    spills: list[Pattern]
    clutter: list[Pattern]
    """Small obstacles, which stand on the road as well as beside it."""
    loose: Pattern
    loose_in_a_heap: int
    centrepieces: list[Prop]
    """Round things for a road to bend round. The first part of each is a circle at its middle."""
    props: list[Prop]
    litter: list[Prop]


@cache
def load_theme(name: str) -> Theme:
    text = (Path(__file__).with_name("themes") / f"{name}.json").read_text("utf-8")
    return TypeAdapter(Theme).validate_python({"name": name, **json.loads(text)})
