"""The types and ranges of what a replay holds. Anyone may have written the file.

Each check raises ValueError with the place and what would do. They show that a replay is safe to
read, and only `verify` shows that it is true.
"""

import reprlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from racing_core.race.recording.body_tape import NUMBERS_PER_CHANGE
from racing_core.race.recording.tape import SHARE_STEPS

_LARGEST = 1 << 31
_DEEPEST_SETUP = 12


class _Rule(NamedTuple):
    """What a value must be, in words and as a test."""

    wanted: str
    fits: Callable[[Any], bool]


def _whole(least: int, most: int) -> _Rule:
    wanted = f"a whole number from {least} to {most}"
    return _Rule(wanted, lambda value: type(value) is int and least <= value <= most)


def _or_null(rule: _Rule) -> _Rule:
    return _Rule(f"null or {rule.wanted}", lambda value: value is None or rule.fits(value))


def _list_of(rule: _Rule, length: int | None = None) -> _Rule:
    def fits(values: Any) -> bool:
        return (
            type(values) is list and length in (None, len(values)) and all(map(rule.fits, values))
        )

    return _Rule(f"a list{f' of {length}' if length else ''}, each {rule.wanted}", fits)


_TEXT = _Rule("text", lambda value: type(value) is str)
_NUMBER = _Rule("a number", lambda value: type(value) in (int, float) and abs(value) <= _LARGEST)
_SECONDS = _Rule("a time in seconds", lambda value: _NUMBER.fits(value) and value >= 0)
_COUNT = _whole(0, _LARGEST)
_OBJECT = _Rule("an object", lambda value: type(value) is dict)


def check_depth(setup: dict[str, Any]) -> None:
    """What reads a setup is recursive. `racing_core.tables` checks its values."""
    level: list[Any] = [setup]
    for _ in range(_DEEPEST_SETUP):
        inner = (each.values() if type(each) is dict else each for each in level)
        level = [value for values in inner for value in values if type(value) in (dict, list)]
    if level:
        raise ValueError(f"its setup is nested more than {_DEEPEST_SETUP} deep")


def check_header(header: Mapping[str, Any], cars: int) -> None:
    """Its digests, events, rounds and results."""
    tick, row = _whole(0, header["ticks"]), _whole(0, cars - 1)
    _check("digests", header["digests"], _list_of(_TEXT))
    event = {"tick": tick, "kind": _TEXT, "car": _or_null(row), "value": _NUMBER}
    _check_timeline("events", header["events"], event)
    _check_timeline("rounds", header["rounds"], {"tick": tick, "score": _OBJECT})
    score = {"round": _COUNT, "target": _COUNT, "points": _list_of(_COUNT, cars)}
    score |= {"lights": _list_of(row), "round_winner": _or_null(row), "champion": _or_null(row)}
    for index, (_, state) in enumerate(header["rounds"]):
        _check_fields(f"rounds[{index}]", state, score)
    _check("results", header["results"], _list_of(_OBJECT, cars))
    result = {"name": _TEXT, "car": _TEXT, "place": _whole(1, cars), "points": _or_null(_COUNT)}
    result |= {"lap_times": _list_of(_SECONDS), "finish_time": _or_null(_SECONDS)}
    optional = {"lap_starts": _list_of(_NUMBER), "penalty": _SECONDS}
    optional["forfeited"] = _Rule("true", lambda value: value is True)
    for index, fields in enumerate(header["results"]):
        present = {key: rule for key, rule in optional.items() if key in fields}
        _check_fields(f"results[{index}]", fields, result | present)


def check_column(name: str, values: list[int], cars: int) -> None:
    """One column of a car's tape, or of the race's clocks."""
    least, most = {
        "place": (1, cars),
        "followed": (0, cars - 1),
        "falling": (0, int(SHARE_STEPS)),
        "view_half_w": (1, _LARGEST),
        **dict.fromkeys(("height", "flags", "countdown", "racing", "round"), (0, _LARGEST)),
    }.get(name, (-_LARGEST, _LARGEST))
    for value in (min(values), max(values)):
        _check(f"a value of the tape's {name}", value, _whole(least, most))


def check_body_changes(numbers: list[int]) -> None:
    if len(numbers) % NUMBERS_PER_CHANGE or max(map(abs, numbers), default=0) > _LARGEST:
        raise ValueError("the tape of its moving things cannot be read")


def _check_timeline(where: str, entries: list[Any], parts: Mapping[str, _Rule]) -> None:
    """Each entry is a list of those parts, of which the first is its tick."""
    earliest = 0
    for index, entry in enumerate(entries):
        if type(entry) is not list or len(entry) != len(parts):
            raise ValueError(f"{where}[{index}] must be [{', '.join(parts)}]")
        _check_fields(f"{where}[{index}]", dict(zip(parts, entry, strict=True)), parts)
        if entry[0] < earliest:
            raise ValueError(f"{where}[{index}] is earlier than the one before it")
        earliest = entry[0]


def _check_fields(where: str, fields: Mapping[str, Any], rules: Mapping[str, _Rule]) -> None:
    for key, rule in rules.items():
        if key not in fields:
            raise ValueError(f"{where}.{key} is missing")
        _check(f"{where}.{key}", fields[key], rule)


def _check(where: str, value: Any, rule: _Rule) -> None:
    if not rule.fits(value):
        raise ValueError(f"{where} is {reprlib.repr(value)}; it must be {rule.wanted}")
