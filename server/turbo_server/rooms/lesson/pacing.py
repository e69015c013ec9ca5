"""Keeps the bots of a first race near the newcomer.

Even with no skill and Close racing, bots lap far faster than a beginner, who would race alone.
Bots only set controls, and those are recorded, so the race's replay holds as any other does.
"""

from racing_core import Race
from racing_core.maths import clamp

_PACES_ALONGSIDE = (0.85, 0.55, 0.35)  # shares of each bot's own pace, when level with the person
_UNITS_PER_PACE = 1000.0  # a bot that is this far behind adds a whole share
_SLOWEST, _FASTEST = 0.3, 1.1


def pace_bots(race: Race) -> None:
    """Call it a few times a second."""
    own_distance = race.drivers.seats[0].racer.progress.distance
    bots = [slot for slot in race.drivers.slots if not slot.racer.human]
    for bot, alongside in zip(bots, _PACES_ALONGSIDE, strict=False):
        behind = own_distance - bot.racer.progress.distance
        bot.driver.pace_scale = clamp(alongside + behind / _UNITS_PER_PACE, _SLOWEST, _FASTEST)
