"""From a room's grid and options to the setup of its next race."""

from collections.abc import Sequence
from typing import Any

from racing_core import Setup
from turbo_protocol.modes import MODES, Mode
from turbo_protocol.options import RaceOptions
from turbo_protocol.refusal_wording import say
from turbo_server.rooms.people.person import Person
from turbo_server.rooms.racing.grid import Entrant

TIME_LIMIT_SECONDS = 20 * 60.0

_COACH_SKILL = 0.6


def why_too_few(options: RaceOptions, cars: int) -> str | None:
    """None if that many cars can race."""
    mode = MODES[options.mode]
    if cars >= mode.fewest_cars:
        return None
    if cars:
        return say(f"{options.mode}_needs_cars", count=mode.fewest_cars)
    return say("needs_bot_or_driver") if mode.bots else say("needs_driver")


def rule_keys(mode: Mode, moving: bool, items: bool) -> dict[str, Any]:
    """The rules that every room races by, with the two that it may choose."""
    return {
        "overtake": True,
        "best_line": True,
        "short_search": True,
        "fair_falls": True,
        "fair_stand_ins": True,
        "clear_landings": True,
        "shunts": mode.extras,
        "slipstream": mode.extras,
        "moving": mode.extras and moving,
        "items": mode.extras and items,
    }


def race_setup_keys(
    table: Setup, options: RaceOptions, grid: Sequence[Entrant], people: Sequence[Person], seed: int
) -> dict[str, Any]:
    """The fields of the table's setup that this race changes. `people` are in seat order."""
    mode = MODES[options.mode]
    tyres = tuple(each.tyres if isinstance(each, Person) else "road" for each in grid)
    return {
        "field": tuple(each.car for each in grid),
        "humans": tuple(grid.index(person) for person in people),
        "names": tuple(each.name for each in grid),
        "colors": tuple(each.color for each in grid),
        "skills": tuple(_skill_of(each, options) for each in grid),
        "advise": _COACH_SKILL if options.coach else None,
        "tyres": tyres if options.tyres else (),
        "damage": options.damage,
        **rule_keys(mode, options.moving, options.items),
        "rubber_band": 1.0 if options.rubber_band else 0.0,
        "laps": 1 if table.route.open else options.laps,
        "seed": seed,
        "finish_clock": not mode.against_clock,
        "patient_clock": True,
        "time_limit": TIME_LIMIT_SECONDS,
        **mode.setup_keys(len(grid), options.catch_up),
    }


def _skill_of(entrant: Entrant, options: RaceOptions) -> float | None:
    if isinstance(entrant, Person):
        return None
    return options.skill if entrant.skill is None else entrant.skill
