"""The order of a time trial that was taken over, in which every lap counts, whoever drove it."""

from collections.abc import Sequence
from typing import TypeVar

from racing_core.maths import LARGEST
from turbo_protocol.outbound import Result
from turbo_protocol.takeover import RecordedCar

Car = TypeVar("Car", Result, RecordedCar)


def placed_by_best_lap(cars: Sequence[Car]) -> list[Car]:
    """The same cars in the same order, with new places."""
    order = sorted(range(len(cars)), key=lambda n: cars[n].best_lap or LARGEST)
    return [car.model_copy(update={"place": order.index(n) + 1}) for n, car in enumerate(cars)]
