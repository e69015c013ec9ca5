"""The exception for a request that is refused, and the codes that say why."""

from typing import Literal

ErrorCode = Literal[
    "malformed",
    "too_large",
    "out_of_range",
    "too_fast",
    "version",
    "join_first",
    "already_joined",
    "bad_name",
    "bad_token",
    "password",
    "kicked",
    "not_host",
    "not_your_seat",
    "wrong_moment",
    "no_room",
    "no_table",
    "bad_table",
    "no_replay",
    "bad_replay",
    "not_available",
    "room_full",
    "room_closed",
    "replaced",
    "busy",
    "moved",
    "forbidden",
    "removed",
    "not_found",
]


class Refusal(Exception):
    """A request was not carried out. `code` is for programs and `message` is for people."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code: ErrorCode = code
        self.message = message

    def __reduce__(self) -> tuple[type["Refusal"], tuple[ErrorCode, str]]:
        """So that one raised in a job process reaches the server."""
        return type(self), (self.code, self.message)
