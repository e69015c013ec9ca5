"""Keeps bots near a newcomer.

Even with no skill and Close racing, bots lap far faster than a beginner, who would race alone.
Bots only set controls, and those are recorded, so the race's replay holds as any other does.
"""

from collections.abc import Sequence

from racing_core import TICKS_PER_SECOND, Race
from racing_core.maths import clamp

TICKS_PER_PACING = TICKS_PER_SECOND // 4

_UNITS_PER_PACE = 1000.0  # a bot that is this far behind adds a whole share
_SLOWEST, _FASTEST = 0.3, 1.1


def pace_bots(race: Race, paces_alongside: Sequence[float]) -> None:
    """Those are shares of each bot's own pace when it is level with the person, in grid order."""
    own_distance = race.drivers.seats[0].racer.progress.distance
    bots = [slot for slot in race.drivers.slots if not slot.racer.human]
    for bot, alongside in zip(bots, paces_alongside, strict=False):
        behind = own_distance - bot.racer.progress.distance
        bot.driver.pace_scale = clamp(alongside + behind / _UNITS_PER_PACE, _SLOWEST, _FASTEST)
