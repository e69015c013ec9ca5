"""People's names: any script and emoji, but no invisible or text-direction characters."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import say

MAX_NAME = 32

_JOINERS = "\u200c\u200d"  # part of Persian and Indic spelling, and of family emoji
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"  # letters and symbols that draw nothing
_FLAG_TAGS = range(0xE0020, 0xE0080)
_UNSEEN_MARKS = re.compile("[\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_MOST_MARKS = 4


def clean_name(typed: str) -> str:
    kept: list[str] = []
    marks = 0
    for char in unicodedata.normalize("NFC", typed):
        marks = marks + 1 if unicodedata.category(char).startswith("M") else 0
        if char.isspace() or char in _BLANKS:
            kept.append(" ")
        elif marks <= _MOST_MARKS and _is_allowed(char, kept[-1] if kept else " "):
            kept.append(char)
    name = re.sub(" +", " ", "".join(kept)).strip(" " + _JOINERS)
    if all(unicodedata.category(char) == "Mn" for char in visible_name(name)):
        raise Refusal("bad_name", say("name_blank"))
    if len(name) > MAX_NAME:
        raise Refusal("bad_name", say("name_long", count=len(name), most=MAX_NAME))
    return name


def distinct_name(name: str, others: Iterable[str]) -> str:
    """The name, numbered if it could be mistaken for one of the others."""
    taken = {visible_name(other) for other in others}
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in candidates if visible_name(candidate) not in taken)


def same_name(first: str, second: str) -> bool:
    return visible_name(first) == visible_name(second)


def visible_name(name: str) -> str:
    """The same for names that could be mistaken for one another."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    seen = (char for char in folded if unicodedata.category(char) not in ("Cf", "Zs"))
    return _UNSEEN_MARKS.sub("", "".join(seen))


def _is_allowed(char: str, previous: str) -> bool:
    if char in _JOINERS or ord(char) in _FLAG_TAGS:
        return not previous.isascii() and previous not in _JOINERS
    # Unassigned characters stay: they may be emoji newer than this Python.
    return unicodedata.category(char) not in ("Cc", "Cf", "Cs", "Co")
