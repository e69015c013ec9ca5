"""Board ids, and the canonical form that they hash."""

from dataclasses import MISSING, dataclass, fields, is_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from racing_core.pins import scenarios
from racing_core.replay.laps import board_of
from racing_core.setup import CarSpec, Setup, Zone
from racing_core.setup.canonical_form import (
    ALWAYS,
    FIELD_RULES,
    NEVER,
    Unless,
    canonical_form,
    car_from_form,
)
from racing_core.tables import load_setup
from tests.core.driving import stadium


def test_boards_differ_by_whatever_changes_a_lap_and_by_nothing_else():
    def board(physics=1, **changes):
        table = Path(scenarios.__file__).with_name("frozen") / "desk.json"
        return board_of(load_setup(table, **{"field": ["scout"]} | changes), 0, physics)

    def scout(**row):
        return {"tables": {"cars": {"scout": row}}}

    assert board() == "0e4c0ccc2a00c1c109da2db57e26b23c", "moving this empties every board"
    assert board(title="Bureau", laps=7, names=["Ada"], checkpoints=3) == board()
    assert board(**scout(color="#000")) == board(**scout())
    others = [board(2), board(field=["dart"]), board(half_width=99), board(course=None)]
    assert len({board(), board(**scout(grip=901)), *others}) == 6


HOW_TO_CLASSIFY = """
Say in FIELD_RULES, in racing_core/setup/canonical_form.py, whether each of these affects a lap.
  If laps with and without it can share a board of records, give it NEVER.
  Otherwise give it Unless(value), with the value at which the game plays as it did before.
Either way, every released board id stays the same. Do not rename or edit a released entry.
"""


def dataclasses_in(annotation):
    if is_dataclass(annotation):
        return [annotation]
    return [kind for part in get_args(annotation) for kind in dataclasses_in(part)]


def unclassified(kind):
    """The fields with no rule, in the dataclass and in all that is hashed beneath it."""
    rules, hints, found = FIELD_RULES.get(kind, {}), get_type_hints(kind), set()
    for field in fields(kind):
        if field.name not in rules:
            found.add(f"{kind.__name__}.{field.name}")
        elif rules[field.name] is not NEVER:
            found.update(*map(unclassified, dataclasses_in(hints[field.name])))
    return found


def test_every_field_says_whether_it_affects_a_lap():
    assert not unclassified(Setup), HOW_TO_CLASSIFY


def test_a_field_with_no_rule_is_found_however_deep_it_is(monkeypatch):
    monkeypatch.delitem(FIELD_RULES[Zone], "pit")
    assert unclassified(Setup) == {"Zone.pit"}


@pytest.mark.parametrize("kind", FIELD_RULES, ids=lambda kind: kind.__name__)
def test_every_rule_is_for_a_field_and_only_required_fields_are_always_hashed(kind):
    defaults = {field.name: field.default for field in fields(kind)}
    for name, rule in FIELD_RULES[kind].items():
        assert name in defaults, "a field's name is in stored tables and board ids; keep it"
        assert rule is not ALWAYS or defaults[name] is MISSING, HOW_TO_CLASSIFY


AREA = {"shape": "rect", "x": 900, "y": 400, "w": 30, "h": 20, "angle": 0.5}
STRETCH = {"start": 100, "end": 300}
OVAL = stadium(2400, 500)
CUT = [[300, 0], [620, 180], [700, 500], [620, 820], [300, 1000]]


def road(centre):
    return {
        "centre": [[round(x), round(y)] for x, y in centre],
        "half_width": 100,
        "shoulder": 40,
        "widths": [200] * len(centre),
        "banks": [0.1] * len(centre),
        "surfaces": [STRETCH | {"surface": "wet"}],
        "barriers": [STRETCH | {"side": "left"}],
        "zones": [STRETCH | {"name": "lane", "speed_limit": 200, "pit": True}],
    }


KART = {"engine": 600, "brake": 800, "reverse": 100, "top_speed": 500, "roll": 40, "grip": 700}
KART |= {"steer_rate": 2, "steer_speed": 90, "handbrake_grip": 0.3, "offroad": 0.5, "mass": 2}
NOTHING_AT_ITS_DEFAULT = road(OVAL) | {
    "open": True,
    "reverse": True,
    "branches": [road(CUT) | {"name": "cut", "skill": 0.5}],
    "grid": {"columns": 3, "row_gap": 60, "column_gap": 50},
    "course": {
        "patches": [AREA | {"grip": 0.5, "engine": 0.6, "drag": 1}],
        "obstacles": [AREA | {"bounce": 0.1}],
        "ramps": [AREA | {"lift": 0.002, "min_speed": 99, "heading": 1}],
        "pits": [{"shape": "circle", "x": 0, "y": 500, "r": 40}],
        "table": [-3000, -1000, 3000, 2000],
        "fall": 2,
    },
    "tables": {"cars": {"kart": KART | {"radius": 15}}},
    "field": ["kart"],
    "tyres": "slick",
    "patience": 4,
}


def test_the_id_of_a_table_that_uses_every_hashed_field_has_not_moved():
    assert board_of(load_setup(NOTHING_AT_ITS_DEFAULT), 0) == "86ac3446a03ae330038e853696cc475b"


def test_a_new_key_of_the_setup_starts_a_new_board_only_when_it_is_on(monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class LaterSetup(Setup):
        """The setup of a later release, with a new rule that is on by default."""

        wind: float = 5.0

    monkeypatch.setitem(FIELD_RULES, LaterSetup, FIELD_RULES[Setup] | {"wind": Unless(0.0)})
    setup = load_setup("desk")
    calm, breeze, gale = (board_of(LaterSetup(**vars(setup), wind=w), 0) for w in (0, 5, 9))
    assert calm == board_of(setup, 0)
    assert len({calm, breeze, gale}) == 3


def test_a_changed_default_neither_moves_an_id_nor_changes_a_stored_car(monkeypatch):
    old = CarSpec(id="kart")
    stored = canonical_form(old)
    monkeypatch.setitem(CarSpec.__init__.__kwdefaults__, "grip", 950.0)
    monkeypatch.setattr(CarSpec.__dataclass_fields__["grip"], "default", 950.0)
    assert canonical_form(CarSpec(id="kart")) == {"id": "kart", "grip": 950.0}
    assert canonical_form(old) == stored == {"id": "kart"}
    assert car_from_form(stored) == old
