"""The exception for a request that is refused, and the codes that say why."""

from collections.abc import Mapping
from typing import Any, Literal, Self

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


Argument = int | str


class Sentence(str):
    """English that also has the `key` and `arguments` from which a page translates it.

    It is a string so that it passes through whatever carries a message, to a log or to the wire.
    Any string that is made from it is plain English again. `refusal_wording.say` makes one.
    """

    key: str
    arguments: dict[str, Argument]

    def __new__(cls, english: str, key: str, arguments: Mapping[str, Argument]) -> Self:
        sentence = super().__new__(cls, english)
        sentence.key, sentence.arguments = key, dict(arguments)
        return sentence

    def __reduce__(self) -> tuple[type["Sentence"], tuple[str, str, dict[str, Argument]]]:
        return Sentence, (str(self), self.key, self.arguments)


def key_of(message: str | None) -> str | None:
    return message.key if isinstance(message, Sentence) else None


def arguments_of(message: str | None) -> dict[str, Argument]:
    return message.arguments if isinstance(message, Sentence) else {}


class Refusal(Exception):
    """A request was not carried out. `code` is for programs and `message` is for people."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code: ErrorCode = code
        self.message = message

    @classmethod
    def from_error(cls, error: Mapping[str, Any]) -> Self:
        """From an `error` notice, or the body of an HTTP error."""
        message, key = error["message"], error.get("key")
        return cls(error["code"], Sentence(message, key, error["args"]) if key else message)

    @property
    def key(self) -> str | None:
        """Which sentence the message is, if it is one that pages translate."""
        return key_of(self.message)

    @property
    def arguments(self) -> dict[str, Argument]:
        """The numbers and names in that sentence."""
        return arguments_of(self.message)

    def __reduce__(self) -> tuple[type["Refusal"], tuple[ErrorCode, str]]:
        """So that one raised in a job process reaches the server."""
        return type(self), (self.code, self.message)
