"""The base class of items."""

from racing_core.course.spatial_grid import Layout
from racing_core.maths import LARGEST
from racing_core.race.bodies.body import Body
from racing_core.race.racer import Racer


class Item:
    """One kind of item. It keeps no state: what it leaves on the table is a body."""

    def __init__(self, name: str) -> None:
        self.name = name

    def odds(self, behind: float) -> float:
        """Its weight in the draw. `behind` is 0 for the leader, and 1 for a car far back."""
        raise NotImplementedError

    def spins_others(self) -> bool:
        """Such items are rarer in a big field, where there are more cars to throw them."""
        return False

    def boost_ticks(self) -> int:
        """For how long it speeds its user up."""
        return 0

    def make_body(self, owner: Racer, layout: Layout | None) -> Body | None:
        """The one body that each car needs in order to use it, if any."""
        return None

    def use(self, racer: Racer, body: Body | None) -> None:
        raise NotImplementedError

    def bot_would_use(self, racer: Racer, racers: list[Racer]) -> bool:
        raise NotImplementedError


def gap_to_nearest(racer: Racer, racers: list[Racer], direction: float) -> float:
    """Along the road to the next car ahead (1) or behind (-1), or LARGEST if there is none."""
    least = LARGEST
    for other in racers:
        gap = direction * (other.progress.distance - racer.progress.distance)
        if 0.0 < gap < least and other.under_way():
            least = gap
    return least


def has_open_road(racer: Racer, length: float) -> bool:
    """Whether the car is lined up with the road, which has no tight bend for that far."""
    progress, car = racer.progress, racer.car
    lined_up = car.nose_x * progress.here.dx + car.nose_y * progress.here.dy > 0.9
    return lined_up and abs(progress.way.track.sharpest_bend(progress.along, length)) < 1.0 / 330.0
