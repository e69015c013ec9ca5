"""A table's title and blurb, which say something true of its road."""

from racing_core.tables.generating.chance import Chance
from racing_core.tables.generating.roads.rules import Character

_ANY_ROAD = ("Circuit", "Run", "Dash", "Rally", "Raceway", "Chase", "Derby", "Trail", "Scramble")
ROAD_BLURBS = {
    "crossing": "The road crosses itself.",
    "hairpins": "Hairpin follows hairpin.",
    "chicane": "Flick through the chicane.",
    "sweepers": "Carry speed round long bends.",
    "hairpin": "Brake in time for a hairpin.",
}


def describe_road(road: Character, chance: Chance) -> tuple[str, str]:
    """The last word of a title, and a sentence."""
    words: tuple[str, ...]
    if road.crossings:
        words, kind = ("Crossing", "Knot", "Tangle", "Junction"), "crossing"
    elif road.hairpins >= 3:
        words, kind = ("Switchback", "Zigzag", "Maze", "Twister"), "hairpins"
    elif road.chicanes:
        words, kind = ("Chicane", "Shuffle", "Wiggle", "Slalom"), "chicane"
    elif road.sweepers >= 2:
        words, kind = ("Sweep", "Curves", "Speedway", "Swoop"), "sweepers"
    else:
        words, kind = ("Hairpin", "Hook", "Horseshoe", "Elbow"), "hairpin"
    return chance.pick(words if chance.happens(0.55) else _ANY_ROAD), ROAD_BLURBS[kind]
