"""What the readers of logs share: their text, and their fixes as an outline."""

from collections.abc import Iterable
from itertools import groupby, islice

from racing_core.setup import SetupError
from racing_core.tables.importing.outline import MAX_SOURCE_POINTS, Point

FEWEST_FIXES = 3
SAMPLE_BYTES = 1_000_000
"""How far into a file the signs of its format are looked for."""


def ascii_of(data: bytes) -> bytes:
    """All that is read of a log is ASCII, whatever its comments or binary packets hold.

    Zero bytes are a memory card's padding, or the other half of each letter in UTF-16.
    """
    return data.translate(None, b"\0" + bytes(range(128, 256)))


def is_on_earth(longitude: float, latitude: float) -> bool:
    """A receiver that has not found itself writes zeros."""
    return abs(longitude) <= 360 and abs(latitude) <= 90 and bool(longitude or latitude)


def within_limit(places: Iterable[Point]) -> list[Point]:
    """Without the repeats of a receiver at rest. Reads no further than the limit."""
    kept = list(islice((place for place, _ in groupby(places)), MAX_SOURCE_POINTS + 1))
    if len(kept) > MAX_SOURCE_POINTS:
        raise SetupError(f"has over {MAX_SOURCE_POINTS:,} GPS fixes; export only a few laps")
    return kept
