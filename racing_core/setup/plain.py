"""The way back from `dataclasses.asdict`, for a setup that was checked when it was first read."""

from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

_field_types = cache(get_type_hints)


def rebuild(kind: Any, plain: Any) -> Any:
    """A value of type `kind` from its dicts and lists. Fields left out take their defaults."""
    if plain is None:
        return None
    if get_origin(kind) in (Union, UnionType):
        return rebuild(next(part for part in get_args(kind) if part is not NoneType), plain)
    if get_origin(kind) is tuple:
        return tuple(rebuild(get_args(kind)[0], item) for item in plain)
    if isinstance(kind, type) and is_dataclass(kind):
        types = _field_types(kind)
        return kind(**{name: rebuild(types[name], value) for name, value in plain.items()})
    return plain
