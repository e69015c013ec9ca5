"""Every refusal that a player may meet has a key, and the key reaches the wire."""

import ast
import pickle
import re
from functools import cache
from pathlib import Path

import pytest

from turbo_protocol import Refusal
from turbo_protocol.modes import MODES
from turbo_protocol.outbound import Error
from turbo_protocol.refusal_wording import WORDING, Counted, argument_names, say

SERVER = Path(__file__).parents[2] / "server/turbo_server"
# A page that works never causes these, mends them unseen, or shows them with their English detail.
CODES_FOR_PROGRAMS = {
    *("malformed", "out_of_range", "too_large", "join_first", "already_joined"),
    *("moved", "bad_token", "not_your_seat"),
}
FOR_OPERATORS_AND_THE_EDITOR = (
    *("web/routes/admin/", "web/routes/health", "cluster/admin_commands", "store/community/bans"),
    *("web/routes/editor", "store/saved_tables/"),
)


@cache
def modules():
    texts = {path: path.read_text("utf-8") for path in SERVER.rglob("*.py")}
    return {
        path.relative_to(SERVER).as_posix(): ast.parse(text)
        for path, text in texts.items()
        if re.search(r"Refusal|refusal_wording|\bError\(", text) and "cli" not in path.parent.parts
    }


def calls(tree, *names):
    return [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in names
    ]


def bare_english(tree):
    """The lines that refuse with a literal text, or with a variable that was given one."""
    assigned = {
        node.targets[0].id: node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    }
    for call in calls(tree, "Refusal", "JobError", "NoAnswer", "Error"):
        code, message = [*call.args, *(keyword.value for keyword in call.keywords)]
        message = assigned.get(getattr(message, "id", None), message)
        is_text = isinstance(message, ast.Constant | ast.JoinedStr | ast.BinOp)
        if is_text and getattr(code, "value", None) not in CODES_FOR_PROGRAMS:
            yield call.lineno


def keys_of(call):
    """A key is a literal, or has a mode's name in it."""
    (key,) = call.args
    if isinstance(key, ast.Constant):
        return [key.value]
    return [each for mode in MODES if (each := mode + key.values[-1].value) in WORDING]


def test_no_refusal_for_a_player_is_bare_english():
    assert [
        f"{name}:{line}: use say() or untranslated()"
        for name, tree in modules().items()
        if not name.startswith(FOR_OPERATORS_AND_THE_EDITOR)
        for line in bare_english(tree)
    ] == []


@pytest.mark.parametrize(
    "source",
    [
        'Refusal("busy", "no")',
        'Error(code="removed", message=f"{name} left")',
        'WHY = "no"; Refusal("busy", WHY)',
    ],
)
def test_bare_english_is_found(source):
    assert list(bare_english(ast.parse(source))) == [1]


def test_every_key_is_used_and_always_with_its_own_arguments():
    used = set()
    for name, tree in modules().items():
        for call in calls(tree, "say"):
            assert keys_of(call), f"{name}:{call.lineno}"
            for key in keys_of(call):
                given = {keyword.arg for keyword in call.keywords}
                assert given == argument_names(key), f"{name}:{call.lineno}"
                used.add(key)
    assert used == set(WORDING)


def test_a_count_is_always_marked_as_one():
    counted = {key for key, row in WORDING.items() if isinstance(row, Counted)}
    assert counted == {key for key in WORDING if "count" in argument_names(key)}


@pytest.mark.parametrize("arguments", [{}, {"most": 8}, {"count": 8, "most": 8}])
def test_wrong_arguments_fail(arguments):
    with pytest.raises(TypeError, match="seats_taken takes"):
        say("seats_taken", **arguments)


def test_a_key_survives_another_process_and_another_node():
    refusal = pickle.loads(pickle.dumps(Refusal("kicked", say("banned_for", reason="{spam}"))))
    body = Error(code=refusal.code, message=refusal.message).model_dump(mode="json")
    assert body == {
        "type": "error",
        "code": "kicked",
        "message": "you are banned from this server: {spam}",
        "key": "banned_for",
        "args": {"reason": "{spam}"},
    }
    passed_on = Refusal.from_error(body)
    assert (passed_on.key, passed_on.arguments) == ("banned_for", {"reason": "{spam}"})


def test_an_error_from_a_server_without_keys_has_none():
    refusal = Refusal.from_error({"code": "busy", "message": "later"})
    assert (refusal.message, refusal.key, refusal.arguments) == ("later", None, {})
