"""A fizzy sweet: a short boost."""

from typing import Final

from racing_core.race.bodies.body import Body
from racing_core.race.bodies.items.item import Item, has_open_road
from racing_core.race.racer import Racer

_TICKS: Final = 156


class Fizz(Item):
    """The usual item in the middle of the field."""

    def odds(self, behind: float) -> float:
        return 0.4 + 8.0 * min(behind, 0.5)

    def boost_ticks(self) -> int:
        return _TICKS

    def use(self, racer: Racer, body: Body | None) -> None:
        racer.effects.boost_ticks = max(racer.effects.boost_ticks, _TICKS)

    def bot_would_use(self, racer: Racer, racers: list[Racer]) -> bool:
        return has_open_road(racer, 600.0)
