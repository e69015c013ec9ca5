"""A copy of the core with one number changed stands for a machine that computes differently."""

import json
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import racing_core
from racing_core.pins.scenarios import SCENARIOS, play
from tests.server.cli.running import run

RELEASED_STORE = Path(__file__).parents[1] / "release/7fc23fd/server/data"


def changed_core(folder, file, old, new):
    """The variables with which a command uses that copy, interpreted."""
    copy = folder / "racing_core"
    unwanted = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(Path(racing_core.__file__).parent, copy, ignore=unwanted)
    source = (copy / file).read_text()
    assert source.count(old) == 1
    (copy / file).write_text(source.replace(old, new))
    path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    return {"PYTHONPATH": path, "PYTHONSAFEPATH": "1", "TABLETOP_INTERPRETED": "1"}


def compared(folder, scenario, other_machine):
    """The difference as the JSON has it, and the summary in the JUnit file."""
    dump, junit, command = folder / "dump", folder / "junit.xml", ("determinism", "--json")
    there = run(*command, "--scenario", scenario, "--dump", dump, **other_machine)
    assert (there.returncode, list(json.loads(there.stdout)["differences"])) == (1, [scenario])
    here = run(*command, "--scenario", scenario, "--against", dump, "--junit", junit)
    report = json.loads(here.stdout)
    assert (here.returncode, report["differences"]) == (1, {})
    summary = ElementTree.parse(junit).find(".//failure").get("message")
    assert summary in here.stderr
    return report["against"]["differences"][scenario], summary


def value_at(name, tick, read):
    values = []
    scenario = next(each for each in SCENARIOS if each.name == name)
    play(scenario, lambda race: values.append(read(race.world)))
    return values[tick]


def test_a_ten_billionth_more_grip_is_named_by_tick_car_and_field(tmp_path):
    more_grip = ("pins/frozen/cars.json", '"grip": 860,', '"grip": 860.0000000001,')
    found, summary = compared(tmp_path, "grand-prix", changed_core(tmp_path, *more_grip))
    assert (found["tick"], found["car"], found["field"]) == (392, 2, "vx")
    assert found["here"] == value_at("grand-prix", 392, lambda world: world.racers[2].car.vx)
    assert 0 < abs(found["here"] - found["there"]) < 1e-12
    assert found["setup"] == {"cars[dart].grip": {"here": "860.0", "there": "860.0000000001"}}
    assert summary == (
        "grand-prix first differs at tick 392: "
        f"car 2 (dart), vx is {found['here']!r} here, and {found['there']!r} in the dump"
    )


def test_a_ten_billionth_more_rolling_resistance_is_named_by_tick_body_and_field(tmp_path):
    more_roll = ("race/bodies/bodies.py", "mass, thing.roll,", "mass, thing.roll + 1e-10,")
    found, summary = compared(tmp_path, "party", changed_core(tmp_path, *more_roll))
    tick, body, field = found["tick"], found["body"], found["field"]
    assert (tick, body, field, found["setup"]) == (547, 10, "y", {})
    assert found["here"] == value_at("party", tick, lambda w: getattr(w.bodies.all[body], field))
    assert found["here"] == pytest.approx(found["there"], abs=1e-11)
    assert f"tick {tick}: body {body} (gumball), {field} is {found['here']!r} here" in summary


def test_a_build_with_other_grip_fails_on_a_hosts_replays(tmp_path):
    more_grip = ("car.py", "self.grip: float = spec.grip", "self.grip: float = spec.grip * 1.1")
    new_build = changed_core(tmp_path, *more_grip)
    data = shutil.copytree(RELEASED_STORE, tmp_path / "old")
    done = run("replay", "verify-store", "--data-dir", data, "--newest", 1, "--json", **new_build)
    (replay,) = json.loads(done.stdout)["replays"]
    assert (done.returncode, replay["status"]) == (1, "differs")
    assert f"replay {replay['id']}, of " in done.stderr
    assert {"digests", "tape"} <= {clue["part"] for clue in replay["clues"]}
