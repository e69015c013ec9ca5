"""What checking and saving make of the tables that the editor writes."""

import hashlib
import json
from math import cos

import pytest

from racing_core.tables import check_source, load_setup
from racing_core.tables.loading import revise
from tests.core.driving import stadium
from turbo_protocol.api_builders import draw_table
from turbo_server.tables.table_jobs import check_table, open_in_editor, prepare, validate_upload

OVAL = {"version": 1, "centre": [[round(x), round(y)] for x, y in stadium(1600, 400)]}
WET = OVAL | {"surfaces": [{"start": 100, "end": 400, "surface": "wet"}], "grid": {"columns": 3}}


def as_file(table):
    return json.dumps(table).encode()


def content_hash(table):
    text = json.dumps(table, separators=(",", ":"), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def test_saving_keeps_the_order_of_the_routes_which_is_no_part_of_the_hash():
    table = OVAL | {"routes": {"zigzag": {"reverse": True}, "alley": {}}}
    digest, _, stored = validate_upload(as_file(table))
    assert digest == content_hash(table)
    routes = prepare("mine", stored).setup.all_routes
    assert [route.name for route in routes] == ["main", "zigzag", "alley"]


def test_a_null_in_a_route_gives_the_default_in_place_of_the_main_routes_value():
    table = WET | {"routes": {"Dry": {"Surfaces": None, "grid": None, "centre": None}}}
    opened = json.loads(open_in_editor(as_file(table), "a.json", None, False))["table"]
    assert opened["routes"] == {"dry": {"surfaces": None, "grid": None}}
    for setup in (
        load_setup({"racing_race": table}),
        load_setup(WET, routes=table["routes"]),
        revise(load_setup(table), {"laps": 2}),
        prepare("mine", validate_upload(as_file(opened))[2]).setup,
    ):
        main, dry = setup.all_routes
        assert (len(main.surfaces), main.grid.columns) == (1, 3)
        assert (dry.surfaces, dry.grid, dry.centre) == ((), None, main.centre)


def test_a_null_that_resets_nothing_is_no_part_of_the_hash():
    table = OVAL | {"routes": {"same": {"surfaces": None, "title": None}}}
    assert validate_upload(as_file(table))[0] == content_hash(OVAL | {"routes": {"same": {}}})


@pytest.mark.parametrize(
    ("centre", "warned_near"),
    [
        ([[600, 0], [600, 400], [600, 800]], []),
        ([[300, 0], [500, 400], [700, 800]], []),
        ([[600, 0], [200, 280], [-300, 400], [200, 520], [600, 800]], [-300]),
    ],
)
def test_a_shortcut_is_warned_of_its_own_tight_bends_and_not_of_its_junctions(centre, warned_near):
    problems = check_source(OVAL | {"branches": [{"centre": centre}]}).problems
    bends = [problem.x for problem in problems if problem.kind == "opened_bend"]
    assert bends == pytest.approx(warned_near, abs=100)


def test_a_fault_in_another_route_names_that_route():
    checked = json.loads(check_table(as_file(OVAL | {"routes": {"b": {"timelines": [1e6]}}})))
    assert checked["problems"][0]["message"].startswith("routes.b: timelines[0]")


def test_a_race_draws_a_ramp_the_way_that_its_route_is_driven():
    ramp = {"shape": "rect", "x": 400, "y": 0, "w": 80, "h": 200}
    table = OVAL | {"course": {"ramps": [ramp]}, "routes": {"back": {"reverse": True}}}
    drawn = [draw_table(load_setup(table, route=route)).ramps[0] for route in ("main", "back")]
    assert [cos(each.angle) for each in drawn] == [1, -1]
