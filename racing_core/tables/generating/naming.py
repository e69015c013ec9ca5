"""A table's title and blurb, which say something true of its road."""

from racing_core.tables.generating.chance import Chance
from racing_core.tables.generating.roads.rules import Character

_ANY_ROAD = ("Circuit", "Run", "Dash", "Rally", "Raceway", "Chase", "Derby", "Trail", "Scramble")


def describe_road(road: Character, chance: Chance) -> tuple[str, str]:
    """The last word of a title, and a sentence."""
    words: tuple[str, ...]
    if road.crossings:
        words, sentence = ("Crossing", "Knot", "Tangle", "Junction"), "The road crosses itself."
    elif road.hairpins >= 3:
        words, sentence = ("Switchback", "Zigzag", "Maze", "Twister"), "Hairpin follows hairpin."
    elif road.chicanes:
        words, sentence = ("Chicane", "Shuffle", "Wiggle", "Slalom"), "Flick through the chicane."
    elif road.sweepers >= 2:
        words, sentence = ("Sweep", "Curves", "Speedway", "Swoop"), "Carry speed round long bends."
    else:
        words, sentence = ("Hairpin", "Hook", "Horseshoe", "Elbow"), "Brake in time for a hairpin."
    return chance.pick(words if chance.happens(0.55) else _ANY_ROAD), sentence
