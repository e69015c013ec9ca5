"""The parts of a setup that can change a lap time, as plain data that is safe to hash and store.

Board ids and the fingerprints in checkpoints are hashes of this form, and a ghost stores its car
in it. If the form of an unchanged table moved, its records would be orphaned. If two different
tables shared a form, their records would be mixed. So nothing is inferred from a field's name or
its default: FIELD_RULES says what becomes of every field.

Add to FIELD_RULES freely, but never rename, reorder or edit an entry that has been released.
"""

import hashlib
import json
from dataclasses import dataclass, is_dataclass
from enum import Enum
from typing import Any

from racing_core.setup.cars import CarSpec
from racing_core.setup.race import Setup
from racing_core.setup.route import Barrier, Branch, Grid, Route, SurfaceBand, Zone
from racing_core.setup.table import Area, Course, Obstacle, Patch, Ramp, Table


class Role(Enum):
    """What becomes of a field, whatever its value."""

    ALWAYS = "in the form"
    NEVER = "left out, because laps can be compared whatever its value"
    POSITIONAL = "left out, because `board_form` lists it without a key"


@dataclass(frozen=True)
class Unless:
    """The field is in the form unless it has this value.

    For a new field, that is the value at which the game plays as it did before the field existed.
    It stays the same if the dataclass's default changes.
    """

    value: object


ALWAYS, NEVER, POSITIONAL = Role.ALWAYS, Role.NEVER, Role.POSITIONAL
Rules = dict[str, Role | Unless]

_AREA: Rules = {
    "name": NEVER,
    "shape": ALWAYS,
    "x": ALWAYS,
    "y": ALWAYS,
    "r": Unless(None),
    "w": Unless(None),
    "h": Unless(None),
    "angle": Unless(0.0),
    "color": NEVER,
    "label": NEVER,
}
_STRETCH: Rules = {"start": ALWAYS, "end": ALWAYS}
_ROAD: Rules = {
    "centre": ALWAYS,
    "shoulder": Unless(50.0),
    "widths": Unless(()),
    "banks": Unless(()),
    "surfaces": Unless(()),
    "barriers": Unless(()),
    "zones": Unless(()),
    "name": NEVER,
}

FIELD_RULES: dict[type, Rules] = {
    CarSpec: {
        "id": ALWAYS,
        "name": NEVER,
        "blurb": NEVER,
        "color": NEVER,
        "art": NEVER,
        "engine": Unless(610.0),
        "brake": Unless(900.0),
        "reverse": Unless(170.0),
        "top_speed": Unless(560.0),
        "roll": Unless(50.0),
        "steer_rate": Unless(2.5),
        "steer_speed": Unless(110.0),
        "grip": Unless(900.0),
        "handbrake_grip": Unless(0.2),
        "offroad": Unless(0.55),
        "mass": Unless(1.0),
        "radius": Unless(17.0),
        "skill": NEVER,
        "line": NEVER,
        "dirt": Unless(0.0),
        "wading": Unless(0.0),
        "drift": Unless(0.0),
    },
    Area: _AREA,
    Patch: {**_AREA, "grip": Unless(1.0), "engine": Unless(1.0), "drag": Unless(0.0)},
    Obstacle: {**_AREA, "bounce": Unless(0.35), "loose": NEVER},
    Ramp: {**_AREA, "lift": Unless(0.0015), "min_speed": Unless(150.0), "heading": Unless(None)},
    Course: {
        "patches": Unless(()),
        "obstacles": Unless(()),
        "ramps": Unless(()),
        "pits": Unless(()),
        "decals": NEVER,
        "table": Unless(None),
        "fall": Unless(1.0),
        # A lap that any of these had a part in sets no record.
        "bodies": NEVER,
        "set_pieces": NEVER,
        "item_boxes": NEVER,
    },
    SurfaceBand: {**_STRETCH, "surface": ALWAYS},
    Barrier: {**_STRETCH, "side": Unless("both")},
    Zone: {**_STRETCH, "name": NEVER, "speed_limit": Unless(None), "pit": Unless(False)},
    Grid: {"columns": Unless(2), "row_gap": Unless(72.0), "column_gap": Unless(80.0)},
    Branch: {**_ROAD, "half_width": Unless(70.0), "skill": NEVER},
    Route: {
        **_ROAD,
        "half_width": Unless(120.0),
        "title": NEVER,
        "open": Unless(False),
        "reverse": Unless(False),
        "checkpoints": NEVER,
        "timelines": NEVER,
        "branches": Unless(()),
        "grid": Unless(None),
        "verge": Unless(0.0),
    },
    Table: {"name": NEVER, "title": NEVER, "blurb": NEVER, "theme": NEVER, "course": POSITIONAL},
    Setup: {
        "table": POSITIONAL,
        "route": POSITIONAL,
        "routes": NEVER,
        "cars": POSITIONAL,
        "field": POSITIONAL,
        "humans": NEVER,
        "skills": NEVER,
        "colors": NEVER,
        "names": NEVER,
        "tyres": POSITIONAL,
        "advise": NEVER,
        "seed": NEVER,
        "laps": NEVER,
        "countdown": NEVER,
        "patience": POSITIONAL,
        "finish_clock": NEVER,
        "time_limit": NEVER,
        "ghosts": NEVER,
        "solo": NEVER,
        "no_contact": NEVER,
        "damage": NEVER,
        "free_roam": NEVER,
        "overtake": NEVER,
        "best_line": NEVER,
        "rubber_band": NEVER,
        "short_search": NEVER,
        "view": NEVER,
        "duel": NEVER,
        "lap_restarts": NEVER,
        "fair_falls": NEVER,
        "slipstream": NEVER,
        "shunts": NEVER,
        "moving": NEVER,
        "items": NEVER,
        "fair_stand_ins": NEVER,
        "clear_landings": NEVER,
        "patient_clock": NEVER,
        "forfeits": NEVER,
    },
}


def canonical_form(value: Any) -> Any:
    """Lists, dicts and scalars. Whole numbers become floats, so that 120 and 120.0 hash alike."""
    if isinstance(value, tuple | list):
        return [canonical_form(item) for item in value]
    if is_dataclass(value):
        return {
            name: canonical_form(getattr(value, name))
            for name, rule in FIELD_RULES[type(value)].items()
            if rule is ALWAYS or (isinstance(rule, Unless) and getattr(value, name) != rule.value)
        }
    return float(value) if type(value) is int else value


def fingerprint(value: Any) -> str:
    """A hash of the value's canonical form."""
    text = json.dumps(canonical_form(value), sort_keys=True)
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def board_form(setup: Setup, row: int, physics: int) -> list[object]:
    """All that must be the same for two laps to be compared, for the car in that grid row."""
    entrant = setup.entrants()[row]
    form: list[object] = [physics, setup.table.course, setup.route, entrant.spec, setup.patience]
    if entrant.tyres:
        form.append("tyre model")  # not which set, because choosing one is part of driving the lap
    if options := canonical_form(setup.table) | canonical_form(setup):
        form.append(options)  # keys that have an `Unless` rule, and are on
    return form


def car_from_form(form: dict[str, Any]) -> CarSpec:
    """The car as it was when its form was made, even if CarSpec's defaults have since changed."""
    rules = FIELD_RULES[CarSpec].items()
    left_out = {name: rule.value for name, rule in rules if isinstance(rule, Unless)}
    return CarSpec(**{**left_out, **form})
