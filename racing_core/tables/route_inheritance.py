"""A table's routes. The form's own keys are the main one, and each of `routes` changes some."""

from dataclasses import fields
from typing import Any

from racing_core.setup import MAIN_ROUTE, Route, SetupError

Form = dict[str, Any]

ROUTE_KEYS = tuple(field.name for field in fields(Route) if field.name not in ("name", "title"))
# These mean nothing on another centre.
CENTRE_BOUND_KEYS = ("widths", "banks", "surfaces", "barriers", "zones", "timelines", "branches")
_SHARED_KEYS = ("half_width", "shoulder", "checkpoints", "grid")


def inherit_routes(main: Form, others: Any) -> list[Form]:
    """Every route in full, the main one first."""
    if not isinstance(others, dict) or not all(isinstance(each, dict) for each in others.values()):
        raise SetupError('routes must be objects by name, such as {"back": {"reverse": true}}')
    if MAIN_ROUTE in others:
        raise SetupError(f"routes.{MAIN_ROUTE} is the table's own keys; give this one another name")
    return [main, *(_in_full(main, own) | {"name": name} for name, own in others.items())]


def without_idle_resets(main: Form, own: Form) -> Form:
    """Without each None that resets nothing, so that it has no part in the table's hash."""
    resettable = _inherited(main, own).keys() - {"centre"}
    return {key: value for key, value in own.items() if value is not None or key in resettable}


def own_keys(main: Form, route: Form) -> Form:
    """The keys that a route needs beside the main one's."""
    inherited = main if route["centre"] == main["centre"] else _inherited(main, route)
    resets = {key: None for key in inherited if key not in route}
    return resets | {k: v for k, v in route.items() if k != "name" and v != inherited.get(k, ...)}


def route_index(routes: list[Form], wanted: Any) -> int:
    names = [MAIN_ROUTE, *(route["name"] for route in routes[1:])]
    name = wanted.strip().lower() if isinstance(wanted, str) else wanted
    if name not in names:
        raise SetupError(f"route is {wanted!r}; it must be one of {', '.join(names)}")
    return names.index(name)


def _in_full(main: Form, own: Form) -> Form:
    """None gives a key its default, in place of the main route's value."""
    route = _inherited(main, own) | without_idle_resets(main, own)
    return {key: value for key, value in route.items() if value is not None}


def _inherited(main: Form, own: Form) -> Form:
    if own.get("centre") is None:
        return main
    return {key: main[key] for key in _SHARED_KEYS if key in main}
