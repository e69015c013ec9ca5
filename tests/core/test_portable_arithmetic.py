"""The race and the table generator use no operation whose result differs between machines."""

import ast
from pathlib import Path

import pytest

import racing_core

CORE = Path(racing_core.__file__).parent
EXEMPT = {"compiled.py", "tables", "scenarios.py"}  # they handle files and names, not the race
RULED = [
    path for path in sorted(CORE.rglob("*.py")) if EXEMPT.isdisjoint(path.relative_to(CORE).parts)
]
# The seed of a day is made from a date that it is given, and from no clock.
RULED += [path for path in sorted(CORE.glob("tables/generating/**/*.py")) if path.stem != "seeds"]
BANNED_CALLS = {"sum", "round", "hash", "pow", "divmod", "set", "frozenset", "id"}
FROM_MATH = {"floor", "sqrt"}
BANNED_MODULES = {"math", "cmath", "random", "time", "datetime", "statistics", "secrets"}


def unsafe_operations(source):
    """% and // pass only on what is plainly an integer: a len(), an int, or a named count."""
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
    return text.isdigit() or text.startswith(("len(", "NUMBERS_PER_")) or "TICKS" in text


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
