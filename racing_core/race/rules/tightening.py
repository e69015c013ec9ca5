"""How a duel's view closes in, so that a round ends with someone dropping off it."""

from typing import Final

from racing_core.maths import TICKS_PER_SECOND, clamp

_FIRST_TICK: Final = 3 * TICKS_PER_SECOND
_LAST_TICK: Final = 15 * TICKS_PER_SECOND
_SMALLEST_SHARE: Final = 0.05


def view_share(round_ticks: int) -> float:
    """The view's size, as a share of its size at the start of the round. It slows as it closes."""
    left = clamp(float(_LAST_TICK - round_ticks) / float(_LAST_TICK - _FIRST_TICK), 0.0, 1.0)
    return _SMALLEST_SHARE + (1.0 - _SMALLEST_SHARE) * left * (0.4 + 0.6 * left)


def is_beat(round_ticks: int) -> bool:
    """True once a second while the view is closing."""
    return _FIRST_TICK <= round_ticks <= _LAST_TICK and round_ticks % TICKS_PER_SECOND == 0
