"""From a seed to a table."""

from typing import Any

from racing_core.maths import TAU, SeededRandom, cos, nearest, sin
from racing_core.setup import SetupError
from racing_core.tables.generating.seeds import MAX_SEED

EDITION = 1


def generate_table(seed: int) -> dict[str, Any]:
    """The contents of a table file. Raises SetupError if the seed is out of range."""
    if not 0 <= seed <= MAX_SEED:
        raise SetupError(f"seed is {seed}; it must be from 0 to {MAX_SEED}")
    chance = SeededRandom(seed)
    centre = []
    for corner in range(10):
        reach, angle = 0.75 + 0.25 * chance.next_float(), TAU * corner / 10
        centre.append(
            [nearest(2000 + 1700 * reach * cos(angle)), nearest(1400 + 1100 * reach * sin(angle))]
        )
    return {
        "version": 1,
        "title": f"Table {seed}",
        "blurb": "A plain loop.",
        "theme": "breakfast",
        "laps": 3,
        "field": ["scout", "brute", "dart", "pixie", "drifter", "hopper"],
        "half_width": 135,
        "centre": centre,
        "course": {"table": [0, 0, 4000, 2800]},
    }
