"""Turns pydantic's errors into sentences that name the field, the fault and the valid values."""

import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from racing_core.setup.limits import Validated

Rows = Sequence[Mapping[str, Any]]

_MOST_MESSAGES = 5
_REMEDIES = {
    "greater_than": "be above {gt:.10g}",
    "greater_than_equal": "be at least {ge:.10g}",
    "less_than_equal": "be at most {le:.10g}",
    "finite_number": "be a finite number",
    "float_type": "be a number",
    "int_type": "be a whole number",
    "bool_type": "be true or false",
    "string_type": "be text",
    "string_too_long": "have at most {max_length} characters",
    "string_pattern_mismatch": 'be a colour such as "#e5484d"',
    "tuple_type": "be a list",
    "too_short": "have at least {min_length} items",
    "too_long": "have at most {max_length} items",
    "dataclass_type": "be an object",
    "literal_error": "be {expected}",
}


def describe_errors(error: ValidationError, cars: Rows, routes: Rows) -> str:
    errors = error.errors()
    # The other routes inherit the main one's faults, so those are told only once.
    if any(detail["loc"][:1] == ("route",) for detail in errors):
        errors = [detail for detail in errors if detail["loc"][:1] != ("routes",)]
    places = [detail["loc"] for detail in errors]
    lines = [
        _sentence(detail, _path(detail["loc"], cars, routes))
        for detail in errors
        # pydantic drops a list's bad items, and may then also call the list too short.
        if detail["type"] != "too_short" or not _has_error_inside(detail["loc"], places)
    ]
    more = len(lines) - _MOST_MESSAGES
    return "\n".join(lines[:_MOST_MESSAGES] + ([f"and {more} more"] if more > 0 else []))


def _has_error_inside(place: tuple[str | int, ...], places: list[tuple[str | int, ...]]) -> bool:
    return any(len(other) > len(place) and other[: len(place)] == place for other in places)


def _sentence(detail: Mapping[str, Any], path: str) -> str:
    kind = detail["type"]
    if kind == "missing":
        return f"{path} is missing"
    if kind == "unexpected_keyword_argument":
        near = get_close_matches(str(detail["loc"][-1]), _keys(Validated) | {"tables", "player"}, 1)
        hint = f"; did you mean {near[0]}?" if near and near[0] != detail["loc"][-1] else ""
        return f"{path} is not a known key{hint}"
    if kind == "value_error":
        return f"{path}: {detail['ctx']['error']}"
    if kind not in _REMEDIES:
        return f"{path or 'the table'}: {detail['msg']}"
    remedy = _REMEDIES[kind].format_map(detail.get("ctx", {}))
    if kind == "too_long":
        return f"{path} has {len(detail['input'])} items; it must {remedy}"
    return f"{path} is {reprlib.repr(detail['input'])}; it must {remedy}"


def _path(place: tuple[str | int, ...], cars: Rows, routes: Rows) -> str:
    """Where the author would look: the form is flatter than the setup."""
    steps = list(place)
    if steps[:1] in (["table"], ["route"]):
        del steps[0]
    elif steps[:1] == ["cars"]:
        steps[:2] = ["tables", "cars", *(cars[int(row)]["id"] for row in steps[1:2])]
    elif steps[:1] == ["routes"]:
        steps[1:2] = [routes[int(row)]["name"] for row in steps[1:2]]
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps).removeprefix(".")


def _keys(base: type) -> set[str]:
    kinds: list[Any] = base.__subclasses__()
    return {name for kind in kinds for name in {f.name for f in fields(kind)} | _keys(kind)}
