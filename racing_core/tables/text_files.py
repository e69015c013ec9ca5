"""Reads text and JSON as editors really save them."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import charset_normalizer

from racing_core.setup import SetupError

MAX_FILE_BYTES = 1024 * 1024
MAX_DEPTH = 100
_MAX_BRACKETS = 3_000_000  # each list or object takes some 80 bytes of memory
_TOO_DEEP = f"is nested too deeply: the most is {MAX_DEPTH} levels"
_SYNTAX_CAUSES = {
    "Expecting ','": "a comma or a closing bracket is missing before this",
    "Expecting ':'": "a colon is missing before this",
    "Expecting property": 'a key must be in double quotes (")',
    "Extra data": "there is more after the JSON's last bracket; keep one document",
    "Invalid control": "text in quotes must end on its own line, and hold no tab",
    "Invalid \\": "a backslash in text must be written twice",
}
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise SetupError(f"cannot be read: {error.strerror}") from None
    if len(data) > most:
        raise SetupError(f"is over {most} bytes, the most that such a file may be")
    return data


def read_json(path: Path) -> Any:
    return parse_json(as_text(read_bytes(path)))


def parse_json(text: str, allow_repeated_keys: bool = False) -> Any:
    if text.lstrip().startswith('"'):
        text = "{" + text.rstrip().removesuffix(",") + "}"  # a lone key and its value
    try:
        _check_brackets(text)
        hook = None if allow_repeated_keys else _refuse_repeated_keys
        document = json.loads(text, object_pairs_hook=hook)
    except json.JSONDecodeError as error:
        raise SetupError(_syntax_problem(error)) from None
    except RecursionError:
        raise SetupError(_TOO_DEEP) from None
    except SetupError:
        raise
    except ValueError:  # Python's own limit on a whole number's digits
        raise SetupError("has a number with thousands of digits; shorten it") from None
    _check_depth(document)
    return document


def as_text(data: bytes) -> str:
    """The text of a Unicode or Windows-1252 file. Raises SetupError."""
    # The default threshold of mess is for prose, and would refuse a short file of numbers.
    text = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    if text is None:
        raise SetupError("is not text; save it as UTF-8")
    return str(text)


def _check_brackets(text: str) -> None:
    if text.count("[") + text.count("{") > _MAX_BRACKETS:
        with suppress(json.JSONDecodeError):
            json.loads(text[:_MAX_BRACKETS])  # raises RecursionError if depth is the real cause
        raise SetupError(f"has over {_MAX_BRACKETS:,} lists and objects; keep only the circuit")


def _check_depth(document: Any) -> None:
    """The parser takes more levels than the code that then walks the document has stack for."""
    level: list[Any] = [[document]]
    for _ in range(MAX_DEPTH + 1):
        members = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for some in members for each in some if isinstance(each, list | dict)]
    if level:
        raise SetupError(_TOO_DEEP)


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise SetupError(f"{key} is given twice; keep one")
        members[key] = value
    return members


def _syntax_problem(error: json.JSONDecodeError) -> str:
    # From Python 3.13, json points at a trailing comma and not at the bracket after it.
    if error.msg.startswith("Illegal trailing comma"):
        bracket = len(error.doc) - len(error.doc[error.pos + 1 :].lstrip())
        error = json.JSONDecodeError(error.msg, error.doc, bracket)
    if not error.doc.strip():
        return "is empty"
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith(("//", "/*", "#")):
        cause = "JSON has no comments; remove this one"
    elif rest.startswith("```"):
        cause = "remove the ``` lines around the JSON"
    elif before.endswith(",") and rest.startswith(("]", "}")):
        cause = "remove the comma before this closing bracket"
    elif rest.startswith(("'", "\u201c", "\u201d")):
        cause = 'text must be in straight double quotes (")'
    elif not rest.strip() or error.msg.startswith("Unterminated"):
        cause = "the JSON stops before its end; close its brackets, or download it again"
    else:
        cause = next(
            (words for start, words in _SYNTAX_CAUSES.items() if error.msg.startswith(start)),
            "a number, text in double quotes, a list or an object belongs here",
        )
    return f"line {error.lineno}, column {error.colno}: {cause}"
