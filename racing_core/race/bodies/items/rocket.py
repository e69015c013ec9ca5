"""A toy rocket: a long boost that nothing can stop."""

from typing import Final

from racing_core.race.bodies.body import Body
from racing_core.race.bodies.items.item import Item, has_open_road
from racing_core.race.racer import Racer

_TICKS: Final = 600


class Rocket(Item):
    """Only for a car that is far behind."""

    def odds(self, behind: float) -> float:
        return 30.0 * max(behind - 0.5, 0.0)

    def boost_ticks(self) -> int:
        return _TICKS

    def use(self, racer: Racer, body: Body | None) -> None:
        racer.effects.boost_ticks = _TICKS
        racer.effects.shield_ticks = max(racer.effects.shield_ticks, _TICKS)

    def bot_would_use(self, racer: Racer, racers: list[Racer]) -> bool:
        return has_open_road(racer, 400.0)
