"""Room codes, made to be read aloud across a living room."""

import secrets
from collections.abc import Container

# No vowels, so no words; no L, Q or V, which pass for I, O and U.
_LETTERS = "BCDFGHJKMNPRSTWXYZ"
_LENGTH = 5


def new_code(*taken: Container[str], length: int = _LENGTH) -> str:
    while True:
        code = "".join(secrets.choice(_LETTERS) for _ in range(length))
        if not any(code in each for each in taken):
            return code


def as_code(typed: str) -> str:
    return typed.strip().upper()
