"""From a seed to a table: candidates are drawn one after another until the bots prove one."""

import hashlib
from collections.abc import Iterator
from typing import Any

from racing_core.maths import nearest
from racing_core.setup import SetupError
from racing_core.tables.generating.chance import Chance
from racing_core.tables.generating.furnishing.furnish import furnish
from racing_core.tables.generating.furnishing.tabletop import Tabletop
from racing_core.tables.generating.naming import describe_road
from racing_core.tables.generating.proof import CARS, faults
from racing_core.tables.generating.roads.framing import framed
from racing_core.tables.generating.roads.growth import draw_brief, grow_road
from racing_core.tables.generating.roads.loop import Loop
from racing_core.tables.generating.roads.rules import SHOULDER, character_of
from racing_core.tables.generating.seeds import MAX_SEED
from racing_core.tables.generating.theme import THEME_NAMES, Theme, load_theme
from racing_core.tables.writing import table_text

EDITION = 1
"""Raised by any change that gives a seed another table. See docs/generated-tables.md."""

_MOST_BRIEFS = 60
_ROADS_FOR_A_DIVIDER = 6  # few roads suit one, so the search is cut short
_TRIES_OF_A_BRIEF = 20
_POINT_SPACING = 75.0


def generate_table(seed: int) -> dict[str, Any]:
    """The contents of a table file. Raises SetupError if the seed is out of range."""
    if not 0 <= seed <= MAX_SEED:
        raise SetupError(f"seed is {seed}; it must be from 0 to {MAX_SEED}")
    for table in candidates(seed):
        if next(faults(table), None) is None:
            return table
    raise SetupError(f"seed {seed} gives no table that bots can race; try another")


def table_digest(table: dict[str, Any]) -> str:
    """The SHA-256 of the file that `track generate` writes for it."""
    return hashlib.sha256(table_text(table).encode()).hexdigest()


def candidates(seed: int) -> Iterator[dict[str, Any]]:
    """Whole tables that no bot has driven yet. They depend on nothing outside this package."""
    chance = Chance(seed)
    # Themes and their words take turns, so that days near each other share neither.
    theme = load_theme(THEME_NAMES[seed % len(THEME_NAMES)])
    first_word = theme.words[seed // len(THEME_NAMES) % len(theme.words)]
    wants_divider = theme.divider != "none" and chance.happens(0.7)
    for tried, (loop, half_width) in enumerate(_roads(theme, chance)):
        top = Tabletop(framed(loop, chance), half_width)
        furnished = furnish(top, theme, wants_divider and tried < _ROADS_FOR_A_DIVIDER, chance)
        if furnished is None:
            continue
        last_word, about_road = describe_road(character_of(loop), chance)
        yield {
            "version": 1,
            "title": f"{first_word} {last_word}",
            "blurb": f"{furnished.blurb} {about_road}",
            "theme": theme.name,
            "laps": 3,
            "field": list(CARS),
            "half_width": half_width,
            "shoulder": SHOULDER,
            "centre": _centre(top.loop, furnished.start),
            "timelines": [100 * nearest(third * loop.length / 300.0) for third in (1, 2)],
            **({"surfaces": furnished.surfaces} if furnished.surfaces else {}),
            "course": furnished.course,
        }


def _roads(theme: Theme, chance: Chance) -> Iterator[tuple[Loop, int]]:
    """Each with its half width."""
    for _ in range(_MOST_BRIEFS):
        # A brief gets several tries, or only the easiest sizes and widths would be seen.
        brief = draw_brief(theme.aspects, chance)
        for _ in range(_TRIES_OF_A_BRIEF):
            if loop := grow_road(brief, chance):
                yield loop, brief.half_width


def _centre(loop: Loop, start: float) -> list[list[int]]:
    """Each point is eased toward its neighbours, as a spline overshoots where two bends meet."""
    poses = [pose for _, pose in loop.samples(_POINT_SPACING, start)]
    return [
        [nearest((a.x + 2.0 * b.x + c.x) / 4.0), nearest((a.y + 2.0 * b.y + c.y) / 4.0)]
        for a, b, c in zip([poses[-1], *poses], poses, [*poses[1:], poses[0]], strict=False)
    ]
