"""Who races whom, from which place on the grid.

A round has as many races as there are bots. Its grids are one pattern of offsets, moved on by one
bot for each race (a cyclic block design). So every bot starts once from every row.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random


def rounds(bots: int, grid_sizes: Sequence[int], seed: int) -> Iterator[list[list[int]]]:
    """For each size, a round's grids, as numbers of bots. Pairs meet about equally often."""
    chance = Random(seed)
    met: Counter[int] = Counter()  # by how far apart two bots' numbers are
    for size in grid_sizes:
        offsets = [0]
        while len(offsets) < min(size, bots):
            free = [offset for offset in range(bots) if offset not in offsets]
            # Sorted by `random`, since Python does not promise that `shuffle` stays the same.
            free.sort(key=lambda _: chance.random())
            best = min(free, key=lambda new: _unevenness(met, _gaps(new, offsets, bots)))
            met.update(_gaps(best, offsets, bots))
            offsets.append(best)
        offsets.sort(key=lambda _: chance.random())
        yield [[(first + offset) % bots for offset in offsets] for first in range(bots)]


def _gaps(new: int, offsets: list[int], bots: int) -> Counter[int]:
    return Counter(gap % bots for old in offsets for gap in (new - old, old - new))


def _unevenness(met: Counter[int], more: Counter[int]) -> int:
    """How much the sum of the squares of the meetings would grow."""
    return sum((met[gap] + count) ** 2 - met[gap] ** 2 for gap, count in more.items())
