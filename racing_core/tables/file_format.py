"""The flat form of a table file, which authors write, and how it maps onto a `Setup`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields, replace
from difflib import get_close_matches
from typing import Any

from pydantic import TypeAdapter, ValidationError

from racing_core.race.rules.placing import grid_slot, wide_grid_for_field
from racing_core.race.rules.wide_grid import SMALL_FIELD
from racing_core.race.venue import venue_of
from racing_core.setup import MAIN_ROUTE, MAX_CARS, Setup, SetupError, Table
from racing_core.tables.route_inheritance import (
    CENTRE_BOUND_KEYS,
    ROUTE_KEYS,
    inherit_routes,
    own_keys,
    route_index,
    without_idle_resets,
)
from racing_core.tables.validation_messages import describe_errors
from racing_core.track.roads import roads_of
from racing_core.track.track import RUN_OFF, Track

Form = dict[str, Any]

VERSION = 1
MAX_DEPTH = 16
_SPELLINGS = {
    "center": "centre",
    "colour": "color",
    "colours": "colors",
    "halfwidth": "half_width",
    "tires": "tyres",
}
# The only flags that are on by default. A save or a replay that lacks one has it off.
_CORRECTIONS = ("fair_falls", "fair_stand_ins", "clear_landings")
# Keys whose values are one of a few fixed words, which may be typed in any case.
_ENUM_KEYS = ("shape", "follow", "out", "side", "surface", "tyres", "effect")
_SETUP = TypeAdapter(Setup)


def tidy(value: Any, depth: int = 0) -> Any:
    """A plain copy, with keys in one spelling and whole floats as integers."""
    if depth > MAX_DEPTH:
        raise SetupError(f"is nested more than {MAX_DEPTH} deep")
    if isinstance(value, Mapping):
        return _tidy_members(value, depth, keep_none=depth == 0)
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 2**53 else float(value)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Sequence):
        return [tidy(item, depth + 1) for item in value]
    if hasattr(value, "tolist"):
        return tidy(value.tolist(), depth + 1)
    raise SetupError(f"holds a {type(value).__name__}; use numbers, text, lists and mappings")


def _tidy_members(members: Mapping[Any, Any], depth: int, keep_none: bool) -> Form:
    """None is kept where it resets a key: at the top, and in a route."""
    tidied: Form = {}
    for key, value in members.items():
        name = _spelling(key)
        if name in tidied:
            raise SetupError(f"{name} is given twice; keep one")
        if name in _ENUM_KEYS and isinstance(value, str):
            value = value.strip().lower()
        if name == "routes" and depth <= 1 and isinstance(value, Mapping):
            tidied[name] = _tidy_routes(value, depth + 1)
        elif value is not None or keep_none:
            tidied[name] = tidy(value, depth + 1)
    return tidied


def _tidy_routes(routes: Mapping[Any, Any], depth: int) -> Form:
    tidied: Form = tidy(routes, depth)
    for name, route in routes.items():
        if isinstance(route, Mapping):
            tidied[_spelling(name)] = _tidy_members(route, depth + 1, keep_none=True)
    return tidied


def _spelling(key: object) -> str:
    name = str(key).strip().lower()
    return _SPELLINGS.get(name, name)


def unwrap(document: Any) -> Form:
    """The form itself, whether it came bare or inside its key."""
    form = document.get("racing_race", document) if isinstance(document, dict) else document
    if not isinstance(form, dict):
        raise SetupError('must be an object with a centre, such as {"centre": [[0, 0], ...]}')
    version = form.pop("version", VERSION)
    if version != VERSION:
        raise SetupError(f"version is {version!r}; this release reads the number {VERSION}")
    form.pop("$schema", None)
    if isinstance(form.get("routes"), dict):
        main = {key: form[key] for key in ROUTE_KEYS if form.get(key) is not None}
        form["routes"] = {
            name: without_idle_resets(main, own) if isinstance(own, dict) else own
            for name, own in form["routes"].items()
        }
    return form


def apply_changes(form: Form, changes: Form) -> Form:
    """The form with the named keys changed. None puts a key back to its default."""
    if changes.get("centre", form.get("centre")) != form.get("centre"):
        form = {k: v for k, v in form.items() if k not in (*CENTRE_BOUND_KEYS, "routes", "route")}
    changed = {**form, **changes}
    if "player" in changes and "humans" not in changes:
        changed.pop("humans", None)
    if "humans" in changes:
        changed.pop("player", None)
    return {key: value for key, value in changed.items() if not _is_unset(key, value)}


def _is_unset(key: str, value: object) -> bool:
    return value is None or (value is False and key not in _CORRECTIONS)


def form_of(setup: Setup) -> Form:
    race: Form = tidy(asdict(setup))
    cars = {row["id"]: row for row in race.pop("cars")}
    chosen = race.pop("route")
    main, *others = race.pop("routes") or [chosen]
    if others:
        race |= {"route": chosen["name"], "routes": {r["name"]: own_keys(main, r) for r in others}}
    road = {key: main[key] for key in ROUTE_KEYS if key in main}
    return {**race.pop("table"), **road, **race, "tables": {"cars": cars}}


def to_setup(form: Form, cars: list[Form]) -> Setup:
    race = _expand_shorthand(form)
    for key in ("table", "cars"):
        if key in race:
            raise SetupError(
                f"{key} is not a key of a table; see docs/tables.md for those that are"
            )
    table = _pop_keys(race, [field.name for field in fields(Table)])
    routes = inherit_routes(_pop_keys(race, ROUTE_KEYS), race.pop("routes", {}))
    chosen = route_index(routes, race.pop("route", MAIN_ROUTE))
    parts = {"table": table, "cars": cars, "route": routes[0], "routes": routes[1:]}
    try:
        setup = _SETUP.validate_json(json.dumps(race | parts), strict=True)
    except ValidationError as error:
        raise SetupError(describe_errors(error, cars, routes[1:])) from None
    every = (setup.route, *setup.routes)
    setup = replace(setup, routes=every if setup.routes else ()).on(every[chosen])
    _check_field(setup)
    _check_cars(setup)
    _check_duel(setup)
    try:
        _check_grid(setup, roads_of(setup.route).track)
    except SetupError as error:
        raise SetupError(f"routes.{setup.route.name}: {error}" if chosen else error) from None
    return setup


def _expand_shorthand(form: Form) -> Form:
    """With its short ways of saying things written in full."""
    race: Form = {**dict.fromkeys(_CORRECTIONS, True), **form}
    if "player" in race:
        race.setdefault("humans", [race.pop("player")])
    if isinstance(race.get("field"), list):  # ids are keys, and so in lower case
        race["field"] = [name.lower() if isinstance(name, str) else name for name in race["field"]]
    if isinstance(race.get("tyres"), str):
        race["tyres"] = [race["tyres"]] * MAX_CARS
    return race | {rules: {} for rules in ("view", "duel") if race.get(rules) is True}


def _pop_keys(form: Form, keys: Sequence[str]) -> Form:
    return {key: form.pop(key) for key in keys if key in form}


def _check_grid(setup: Setup, track: Track) -> None:
    if len(setup.field) > SMALL_FIELD:
        wide_grid_for_field(setup, venue_of(setup))
    for slot in range(min(len(setup.field), SMALL_FIELD) if setup.route.grid else 0):
        along, lateral = grid_slot(track, setup.route.grid, slot)
        if abs(lateral) > track.half_width_at(along):
            raise SetupError("grid is wider than the road; give it fewer columns or a smaller gap")
        if not track.closed and along < -RUN_OFF:
            raise SetupError(
                f"grid is longer than the {RUN_OFF:g} behind a sprint's line; add columns"
            )


def _check_field(setup: Setup) -> None:
    classes = [spec.id for spec in setup.cars]
    for row, name in enumerate(setup.field):
        if name not in classes:
            choices = sorted(
                classes, key=lambda car: car not in get_close_matches(name, classes, 1)
            )
            raise SetupError(f"field[{row}] is {name!r}; it must be a car: {', '.join(choices)}")
    for seat, row in enumerate(setup.humans):
        if row >= len(setup.field):
            last = len(setup.field) - 1
            raise SetupError(f"humans[{seat}] is {row}; it must be a row of the field, 0 to {last}")
        if setup.humans.index(row) != seat:
            raise SetupError(f"humans[{seat}] is {row} again; each row can have only one seat")


def _check_cars(setup: Setup) -> None:
    for spec in setup.cars:
        if spec.roll >= spec.engine:
            raise SetupError(
                f"tables.cars.{spec.id}.roll is {spec.roll:g}; "
                f"it must be below the engine's {spec.engine:g}, or the car cannot move"
            )


def _check_duel(setup: Setup) -> None:
    if setup.duel is None:
        return
    if setup.route.open or setup.free_roam:
        raise SetupError("a duel needs a loop to race round; it cannot be a sprint or free roam")
    if len(setup.field) < 2:
        raise SetupError("field has one car; a duel must have at least two")
    if len(setup.field) == 2 and setup.duel.target % 2:
        raise SetupError(f"duel.target is {setup.duel.target}; for two cars it must be even")
    if setup.view and setup.view.out != "eliminate":
        raise SetupError("view.out is 'catch_up'; in a duel it must be 'eliminate'")
