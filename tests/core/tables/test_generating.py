"""Generated tables. `python -m bench.generated_days` tries a whole year; this is a sample."""

import hashlib
import json
import re
from copy import deepcopy
from datetime import date
from functools import cache
from itertools import islice
from pathlib import Path

import pytest

from bench import generated_days
from bench.generated_days import table_problems
from bench.road_likeness import ALIKE_DEGREES, degrees_apart, shape_of
from racing_core import SetupError
from racing_core.setup import Route
from racing_core.tables import car_classes, check_source, load_setup
from racing_core.tables.generating import (
    EDITION,
    MAX_SEED,
    generate_table,
    generator,
    proof,
    seed_of_day,
    table_digest,
)
from racing_core.tables.generating.theme import THEME_NAMES, load_theme
from racing_core.track.track import Track
from tests.core.driving import finish
from tests.server.cli.running import run, run_in_process

CHANGED = "seeds may now give other tables; see 'Editions' in docs/generated-tables.md"
# By edition. There is a seed for each theme, and between them a gap, a railway and a crossing.
PINS = {
    1: {
        20270104: ("Blueberry Circuit", "233c534a5a810302e3aaa55bd38621e3"),
        9: ("Chalk Raceway", "18edf19973d5838748cd02cbedf817de"),
        2: ("Sawdust Dash", "53654cf9833e6df6458ba57601a69287"),
        3: ("Confetti Dash", "f39f8585247ff9da6c1063c86ccb01e5"),
        4: ("Inkwell Chase", "a8a23e3ba2e898900e648c33625756a6"),
        13: ("Plughole Chase", "1bd8c2b41f4f92b5ecea18b9896c7a26"),
        22: ("Jackpot Slalom", "e2e7c14c660064eee59d7477466fb25a"),
        4294967295: ("Sunhat Scramble", "bd4f1a9e4898a553654389861be51815"),
    }
}[EDITION]
PROOF_PINS = {1: ["039d205690560304f4306ffa87b2703c", "aab46235b397d4ee6c86af8782f9d2ea"]}[EDITION]
DAY = seed_of_day(date(2027, 1, 4))

table_of = cache(generate_table)


@pytest.mark.parametrize("seed", PINS)
def test_a_seed_gives_the_table_that_it_always_has(seed):
    table = table_of(seed)
    assert (table["title"], table_digest(table)[:32]) == PINS[seed], CHANGED


def test_the_command_writes_the_same_bytes_with_the_core_interpreted(tmp_path):
    file = tmp_path / "day.json"
    command = ("track", "generate", "--seed", DAY, "-o", file, "--json")
    report = json.loads(run(*command, TABLETOP_INTERPRETED="1").stdout)
    assert report["digest"] == hashlib.sha256(file.read_bytes()).hexdigest()
    assert (report["title"], report["digest"][:32]) == PINS[DAY], CHANGED
    assert (report["ok"], report["problems"], report["edition"]) == (True, [], EDITION)


def test_the_bots_that_choose_between_candidates_drive_as_they_did():
    """Few candidates are turned down, so the tables' own pins would miss a change to the bots."""
    races = proof.proof_races(proof.proof_setup(table_of(DAY)))
    for race in races:
        finish(race)
    assert [race.digest() for race in races] == PROOF_PINS, CHANGED


def test_retuning_or_adding_a_shipped_car_does_not_change_the_proof(monkeypatch):
    def figures():
        return [vars(spec) for spec in proof.proof_setup(table_of(DAY)).cars]

    before, shipped = figures(), car_classes._shipped()
    retuned = {name: row | {"grip": 100, "wading": 0.5} for name, row in shipped.items()}
    monkeypatch.setattr(car_classes, "_shipped", lambda: retuned | {"tank": {}})
    assert load_setup(table_of(DAY)).cars[0].grip == 100
    assert figures() == before


@pytest.mark.parametrize("seed", PINS)
def test_a_table_is_whole_and_passes_its_check_with_no_warning(seed):
    report = check_source(table_of(seed))
    assert (report.problems, report.routes[0].cars) == ([], 32)
    course = report.setup.table.course
    assert all((course.patches, course.bodies, course.set_pieces, course.decals))
    assert min(len(course.item_boxes), len(course.obstacles)) >= 12


def test_no_spill_lies_where_cars_brake_for_a_slippery_bend():
    """With one there, this day's drifter slid off the waxed hairpin and stuck on a prop."""
    assert list(table_problems(table_of(20270313), 20270313)) == []


def test_the_pins_have_every_theme():
    assert sorted(table_of(seed)["theme"] for seed in PINS) == sorted(THEME_NAMES)


def test_every_part_of_every_theme_has_art_of_its_own():
    props = Path(__file__).parents[3] / "clients/web/src/draw/props"
    art = "".join(file.read_text() for file in props.iterdir())
    painted = set(re.findall(r'^  "?([\w ]+)"?[:,]', art, re.M))
    for theme in map(load_theme, THEME_NAMES):
        groups = (*theme.hazards, *theme.set_pieces, *theme.centrepieces, *theme.props)
        parts = [part for group in (*groups, *theme.litter) for part in group.parts]
        parts += [*theme.spills, *theme.clutter, theme.loose]
        assert {part["name"] for part in parts if part.get("in") != "space"} <= painted


def test_a_candidate_with_a_fault_makes_way_for_the_next(monkeypatch):
    first, second = islice(generator.candidates(DAY), 2)
    monkeypatch.setattr(generator, "faults", lambda table: iter(["a stall"] * (table == first)))
    assert generate_table(DAY) == second != first


def spoiled(kind, **part):
    """The day's table, with one more part half way round its road."""
    table = deepcopy(table_of(DAY))
    x, y = table["centre"][len(table["centre"]) // 2]
    table["course"].setdefault(kind, []).append({"shape": "circle", "x": x, "y": y, **part})
    return table


def test_the_proof_and_the_years_check_can_fail():
    assert "blocked" in next(proof.faults(spoiled("obstacles", r=260)))
    glue = spoiled("patches", r=260, drag=20, engine=0.1)
    assert next(proof.faults(glue), None)
    assert next(generated_days.table_problems(glue, DAY), None)


def test_a_stall_is_a_fault_even_if_the_bot_then_finishes():
    [race, _] = proof.proof_races(proof.proof_setup(table_of(DAY)))
    assert ["no further" in each for each in proof.race_faults(race, 0.1)] == [True]


def shape(centre):
    return shape_of(Track(Route(centre=tuple(map(tuple, centre)), half_width=50)))


def test_a_road_is_like_itself_however_it_is_disguised_and_unlike_another():
    centre = table_of(DAY)["centre"]
    turned = [(1.2 * x - 1.6 * y + 500, 1.6 * x + 1.2 * y) for x, y in centre]
    mirrored = [(-x, y) for x, y in centre]
    for disguise in (turned, mirrored, centre[::-1], mirrored[::-1], centre[37:] + centre[:37]):
        assert degrees_apart(shape(centre), shape(disguise)) < 2
    roads = {"one": shape(centre), "other": shape(table_of(4)["centre"])}
    assert degrees_apart(*roads.values()) > 2 * ALIKE_DEGREES
    stretched = shape([(1.15 * x, y) for x, y in mirrored])
    assert [*generated_days.likeness_problems(roads)] == []
    assert [*generated_days.likeness_problems(roads | {"copy": stretched})] == [
        "one and copy are alike: under 10 degrees apart"
    ]


@pytest.mark.parametrize("seed", [-1, MAX_SEED + 1])
def test_a_seed_out_of_range_is_refused(seed, tmp_path):
    with pytest.raises(SetupError, match="must be from 0 to 4294967295"):
        generate_table(seed)
    done = run_in_process("track", "generate", "--seed", seed, "-o", tmp_path / "table.json")
    assert (done.returncode, [*tmp_path.iterdir()]) == (2, [])
