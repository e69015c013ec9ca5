"""Checking a table, plotting it, and scanning a folder of them."""

import json
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from racing_core.tables import check_source, load_setup, shipped_tables
from racing_core.tables.folder import scan
from racing_core.tables.loading import read_form
from racing_core.tables.plot import plot
from racing_core.tables.writing import table_text
from tests.core.driving import figure_of_eight, stadium

OVAL = stadium(3000, 500)
SCHEMA = json.loads((Path(__file__).parents[3] / "docs/table.schema.json").read_text())


def box(x, w, h=500, y=0, **more):
    return {"shape": "rect", "x": x, "y": y, "w": w, "h": h} | more


def pinched():
    """The two straights come together in the middle."""
    return [
        [
            x,
            y
            + (440 if y == 0 else -440) * (y in (0, 1000)) * max(0, min(1, (1300 - abs(x)) / 700)),
        ]
        for x, y in OVAL
    ]


CASES = {
    "an unknown key": ({"half_widht": 90}, "error", "did you mean half_width", None),
    "timelines": ({"timelines": [900, 300]}, "error", "crossed in order", None),
    "a tight bend": (
        {"centre": [[0, 0], [1400, 0], [1500, 0], [1500, 100], [1500, 1500], [0, 1500]]},
        "warning",
        "opened out",
        (1500, 0),
    ),
    "an overlap": ({"centre": pinched()}, "warning", "lie along each other", (0, 500)),
    "a wall": ({"course": {"obstacles": [box(900, 60)]}}, "error", "blocked", (900, 0)),
    "a wall with a verge": (
        {"course": {"obstacles": [box(900, 60, 220)]}},
        "warning",
        "blocked",
        (900, 0),
    ),
    "an overhang": (
        {"course": {"table": [-3000, -500, 2050, 2000]}},
        "warning",
        "hangs over",
        (2000, 500),
    ),
    "no table": (
        {"course": {"table": [-3000, -500, 1700, 2000]}},
        "error",
        "leaves the table",
        (2000, 500),
    ),
    "no ramp": ({"course": {"pits": [box(1100, 100)]}}, "error", "no ramp", (1100, 0)),
    "a long jump": (
        {"course": {"pits": [box(1150, 500)], "ramps": [box(850, 80, lift=0.001)]}},
        "error",
        "cleared by any car",
        (1150, 0),
    ),
    "a jump for the fast": (
        {"course": {"pits": [box(1060, 300)], "ramps": [box(850, 80, lift=0.00145)]}},
        "warning",
        "pixie",
        (1060, 0),
    ),
    "a grid in a hole": (
        {"course": {"pits": [box(-100, 80, 60, y=50)]}},
        "error",
        "grid is in a pit",
        (-100, 50),
    ),
    "glue": (
        {"course": {"patches": [box(900, 900, 2000, engine=0, drag=9)]}}
        | {"tables": {"cars": {"brute": {"wading": 0}}}},
        "error",
        "every bot failed the proof lap",
        (500, 0),
    ),
    "a set piece that waits on the road": (
        {
            "course": {
                "set_pieces": [{"name": "saw", "shape": "circle", "x": 500, "y": 0, "r": 150}]
            }
        },
        "error",
        "the saw blocks the road while it waits",
        (500, 0),
    ),
    "a loose thing on the grid": (
        {"course": {"bodies": [{"name": "nut", "shape": "circle", "x": -60, "y": 0, "r": 50}]}},
        "warning",
        "the nut starts on the grid",
        (-60, 0),
    ),
    "an item box off the road": (
        {"course": {"item_boxes": [{"name": "box", "shape": "circle", "x": 0, "y": 300, "r": 22}]}},
        "warning",
        "the box is on no road",
        (0, 300),
    ),
    "another route": ({"routes": {"b": {"timelines": [1e6]}}}, "error", "route b: timelines", None),
}


@pytest.mark.parametrize("case", CASES)
def test_each_problem_is_named_with_its_place(case):
    changes, severity, words, place = CASES[case]
    report = check_source({"centre": OVAL} | changes)
    problem = next(p for p in report.problems if words in p.message)
    assert problem.severity == severity
    assert report.ok == (severity == "warning" and "verge" not in case), "bots keep to the road"
    if place:
        assert (problem.x, problem.y) == pytest.approx(place, abs=160)


def test_the_remedy_for_a_jump_works():
    def table(lift):
        return {
            "centre": OVAL,
            "course": {"pits": [box(1150, 400)], "ramps": [box(850, 80, lift=lift)]},
        }

    (problem,) = check_source(table(0.001)).problems
    assert check_source(table(float(problem.message.split("lift to ")[1][:6]))).problems == []


def test_a_crossing_is_fine():
    assert check_source({"centre": figure_of_eight(2000)}).problems == []


@pytest.mark.parametrize("table", shipped_tables())
def test_a_shipped_table_has_no_problem_and_fits_the_schema(table):
    report = check_source(table)
    assert report.problems == []
    assert all(15 < route.bot_lap < 45 for route in report.routes)
    jsonschema.validate(json.loads(table_text(read_form(table))), SCHEMA)


@pytest.mark.parametrize("wrong", [{"laps": 0}, {"lapz": 3}, {"course": {"pits": [{"x": 1}]}}])
def test_the_schema_can_fail(wrong):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"centre": OVAL} | wrong, SCHEMA)


def test_the_schema_lets_a_route_reset_a_key():
    resets = dict.fromkeys(["surfaces", "half_width", "grid", "reverse"])
    jsonschema.validate({"centre": OVAL, "routes": {"plain": resets}}, SCHEMA)


def test_a_plot_marks_the_problems_and_keeps_text_as_text():
    table = {"centre": OVAL, "title": "<script>\0", "course": {"obstacles": [box(900, 60)]}}
    picture = ElementTree.fromstring(plot(load_setup(table), check_source(table).problems))
    texts = [element.text for element in picture.iter() if element.text and element.text.strip()]
    assert texts[-2].startswith("<script> , main")
    assert texts[-1].startswith("1. the road is blocked")
    (mark,) = picture.findall(".//{*}circle")
    assert float(mark.get("cx")) == pytest.approx(900, abs=20)


def test_a_folder_is_scanned_and_a_broken_file_keeps_no_other_out(tmp_path):
    files = {
        "My Oval.json": {"centre": OVAL, "tables": {"cars": "cars"}, "field": ["kart"]},
        "cars.json": {"kart": {"top_speed": 400}},
        "club/two.JSON": {"centre": OVAL},
        "club/bad.json": {"centre": OVAL, "laps": -1},
        "desk.json": {"centre": OVAL},
        ".git/x.json": {},
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json.dumps(content))
    tables, broken = scan(tmp_path, shipped_tables())
    assert list(tables) == ["my-oval", "club-two"]
    assert broken == [
        "club/bad.json: laps is -1; it must be at least 1",
        "desk.json: the name 'desk' is taken; rename the file",
    ]


def test_loose_things_may_not_start_in_a_pile():
    ball = {"name": "ball", "shape": "circle", "x": 800, "y": 0, "r": 30}
    table = {"centre": stadium(2000, 400), "course": {"bodies": [ball, ball | {"x": 820}]}}
    assert "starts on top of another" in check_source(table).problems[0].message
