"""A moment of a race that is worth showing."""

from dataclasses import dataclass
from typing import Literal

MomentKind = Literal["lead_change", "comeback", "item", "jump", "pile_up", "photo_finish", "round"]


@dataclass(frozen=True)
class Moment:
    """What happened, to whom and when. docs/watching.md says what counts as each kind."""

    kind: MomentKind
    tick: int
    """Of its peak."""
    racers: list[int]
    """Grid rows, the one to watch first."""
    weight: float
    """Higher for a better one."""
    value: float = 0.0
    """Places gained, seconds in the air or a winning margin, by kind."""
    item: str | None = None
