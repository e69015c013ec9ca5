"""Finds the classes of car that can race on a table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from racing_core.setup import CarSpec, SetupError
from racing_core.tables.file_format import Form, tidy
from racing_core.tables.text_files import read_json

_SHIPPED = Path(__file__).with_name("cars.json")
_RETIRED = Path(__file__).with_name("retired_cars.json")
_DEFAULT = "data/cars"


def car_rows(tables: Any, folder: Path | None) -> list[Form]:
    """The shipped classes, with the table's own rows laid over them key by key."""
    if not isinstance(tables, dict) or set(tables) - {"cars"}:
        raise SetupError('tables must be an object with one key, such as {"cars": "cars.json"}')
    source = tables.get("cars", _DEFAULT)
    own = _read_beside(source, folder) if isinstance(source, str) else _by_id(source)
    shipped = _shipped()
    return [{**shipped.get(id, {}), **own.get(id, {}), "id": id} for id in shipped | own]


def as_once_tuned(cars: tuple[CarSpec, ...]) -> Iterator[tuple[CarSpec, ...]]:
    """A table's cars under each earlier tuning of the shipped classes. Its own figures stay."""
    for tuning in _retired():
        yield tuple(_with_figures(spec, tuning.get(spec.id, {})) for spec in cars)


def _with_figures(spec: CarSpec, figures: Form) -> CarSpec:
    shipped = replace(CarSpec(id=spec.id), **_shipped().get(spec.id, {}))
    unchanged = [key for key in figures if getattr(spec, key) == getattr(shipped, key)]
    old: Form = {key: float(figures[key]) for key in unchanged}
    return replace(spec, **old)


@cache
def _retired() -> list[dict[str, Form]]:
    tunings: list[dict[str, Form]] = read_json(_RETIRED)
    return tunings


@cache
def _shipped() -> dict[str, Form]:
    return _by_id(tidy(read_json(_SHIPPED)))


def _read_beside(name: str, folder: Path | None) -> dict[str, Form]:
    paths = [] if folder is None else [folder / name, folder / f"{name}.json"]
    for path in paths:
        if path.is_file():
            try:
                return _by_id(tidy(read_json(path)))
            except SetupError as error:
                raise SetupError(f"{path.name}: {error}") from None
    if name == _DEFAULT:
        return {}
    remedy = "no such file is beside the table" if folder else "only a table file can name a file"
    raise SetupError(f"tables.cars is {name!r}, but {remedy}; give the rows inline")


def _by_id(rows: Any) -> dict[str, Form]:
    """Rows come as a mapping from id to row, or as a list of rows that name themselves."""
    if isinstance(rows, dict) and all(isinstance(row, dict) for row in rows.values()):
        return rows
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise SetupError("tables.cars must be a file's name, a list of rows, or rows by their ids")
    by_id: dict[str, Form] = {}
    for index, row in enumerate(rows):
        name = row.get("id", row.get("name"))
        if not isinstance(name, str):
            raise SetupError(f"tables.cars[{index}] has no id; give it one for the field to name")
        if name.lower() in by_id:
            raise SetupError(f"tables.cars[{index}] is a second {name!r}; ids must differ")
        by_id[name.lower()] = row
    return by_id
