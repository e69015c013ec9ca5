"""Seeded choices that are the same on every Python version, which those of `random` are not."""

from collections.abc import Sequence
from typing import TypeVar

from racing_core.maths import SeededRandom

T = TypeVar("T")


class Chance:
    """One stream of choices. Each depends on how many were made before it."""

    def __init__(self, seed: int) -> None:
        self._random = SeededRandom(seed)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random.next_float()

    def whole(self, least: int, most: int) -> int:
        return least + int((most - least + 1) * self._random.next_float())

    def happens(self, share: float) -> bool:
        return self._random.next_float() < share

    def sign(self) -> float:
        return 1.0 if self.happens(0.5) else -1.0

    def pick(self, options: Sequence[T]) -> T:
        return options[self.whole(0, len(options) - 1)]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        left = list(options)
        return [left.pop(self.whole(0, len(left) - 1)) for _ in options]
