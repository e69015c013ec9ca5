import ast
import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import racing_core
from racing_core import EventKind, Race
from racing_core.compiled import fingerprint
from racing_core.pins import scenarios
from racing_core.pins.scenarios import SCENARIOS, pinned, play
from racing_core.tables import load_setup
from tests.core.driving import finish
from tests.server.cli.running import run

CORE = Path(racing_core.__file__).parent
needs_compiled = pytest.mark.skipif(
    not racing_core.COMPILED, reason="the core is not compiled: install a C compiler, `make core`"
)


def test_ninety_seconds_of_the_slip_circuit_have_not_moved():
    outcome = play(SCENARIOS[0])
    assert outcome.digest == "e7c1b8458dec0b479a14af88d8922439"
    assert [racer.place for racer in outcome.race.state().racers] == [5, 4, 1, 6, 7, 3, 2, 8]
    assert {"bump", "lap", "finish", "respawn"} <= set(outcome.events)


@pytest.mark.parametrize("interpreted", [True, pytest.param(False, marks=needs_compiled)])
def test_every_pin_holds_compiled_and_interpreted(interpreted):
    done = run("determinism", "--json", TABLETOP_INTERPRETED=str(int(interpreted)))
    report = json.loads(done.stdout)
    assert (report["ok"], report["compiled"]) == (True, not interpreted)
    assert report["scenarios"] == {name: [*pins.values()][-1] for name, pins in pinned().items()}


def test_between_them_the_pins_meet_every_kind_of_event():
    assert {kind for scenario in SCENARIOS for kind in play(scenario).events} == set(EventKind)


def test_a_pin_fails_when_the_physics_is_a_hair_different():
    rough = SCENARIOS[1]
    nudged = replace(rough, changes={"half_width": 120.000000001})
    assert play(rough).first_difference(pinned()[rough.name]) is None
    assert play(nudged).first_difference(pinned()[rough.name]) == 600


def test_the_bots_drive_as_they_did():
    """This pin may move whenever the bots are changed on purpose. The others may not."""
    race = Race(load_setup(Path(scenarios.__file__).with_name("frozen") / "slip-circuit.json"))
    finish(race)
    assert race.digest() == "46c3ddc443edccd82ce1553267c69825"


EXEMPT = {"compiled.py", "tables", "scenarios.py"}  # they handle files and names, not the race
RULED = [
    path for path in sorted(CORE.rglob("*.py")) if EXEMPT.isdisjoint(path.relative_to(CORE).parts)
]
BANNED_CALLS = {"sum", "round", "hash", "pow", "divmod", "set", "frozenset", "id"}
FROM_MATH = {"floor", "sqrt"}
BANNED_MODULES = {"math", "cmath", "random", "time", "datetime", "statistics", "secrets"}


def unsafe_operations(source):
    """% and // pass only on what is plainly an integer: a len(), an int, or a count of ticks."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.BinOp(op=ast.Pow()) | ast.AugAssign(op=ast.Pow()) | ast.Set() | ast.SetComp():
                yield node
            case ast.Call(func=ast.Name(id=name)) if name in BANNED_CALLS:
                yield node
            case ast.Import(names=names) if BANNED_MODULES & {alias.name for alias in names}:
                yield node
            case ast.ImportFrom(module=module, names=names) if module in BANNED_MODULES:
                if module != "math" or not {alias.name for alias in names} <= FROM_MATH:
                    yield node
            case ast.BinOp(op=ast.Mod() | ast.FloorDiv(), right=by) if not is_integer(by):
                yield node
            case ast.AugAssign(op=ast.Mod() | ast.FloorDiv()):
                yield node


def is_integer(node):
    text = ast.unparse(node)
    return text.isdigit() or text.startswith("len(") or "TICKS" in text


@pytest.mark.parametrize("path", RULED, ids=lambda path: path.name)
def test_the_core_uses_no_operation_that_differs_between_machines(path):
    found = [f"line {n.lineno}: {ast.unparse(n)}" for n in unsafe_operations(path.read_text())]
    assert not found, "use racing_core.maths; see docs/determinism.md"


@pytest.mark.parametrize(
    "source",
    ["x ** 2", "sum(xs)", "x % 1.5", "x // length", "from math import sin", "import time", "{1}"],
)
def test_the_ban_can_fail(source):
    assert list(unsafe_operations(source))


@needs_compiled
def test_a_stale_compiled_core_refuses_to_import(tmp_path):
    copy = shutil.copytree(CORE, tmp_path / "racing_core")
    (copy / "compiled_from.txt").write_text(fingerprint(copy))

    def try_import():
        command = [sys.executable, "-c", "import racing_core"]
        environment = os.environ | {"TABLETOP_INTERPRETED": ""}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    assert try_import().returncode == 0
    (copy / "car.py").write_text((copy / "car.py").read_text() + "# edited\n")
    assert "Run `make core`" in try_import().stderr
