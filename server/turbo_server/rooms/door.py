"""Who may come in: the founder always, the kicked never, and others if they know the password."""

import secrets
import unicodedata
from collections import deque

from turbo_protocol import Refusal
from turbo_protocol.inbound import Join
from turbo_server.rooms.roster import Member, new_token

_KICKS_REMEMBERED = 200


class Door:
    def __init__(self) -> None:
        self.founder_token = new_token()
        self._password = b""
        self._kicked: deque[tuple[str, str | None]] = deque(maxlen=_KICKS_REMEMBERED)

    def lock(self, password: str) -> None:
        self._password = _as_typed_anywhere(password)

    def bar(self, member: Member) -> None:
        """By token and device, and not by address: friends often share one."""
        self._kicked.append((member.token, member.device))

    def check(self, newcomer: Join) -> None:
        for token, device in self._kicked:
            if newcomer.token == token or (device and newcomer.device == device):
                raise Refusal("kicked", "the host has removed you from this room")
        if newcomer.token == self.founder_token:
            return
        if newcomer.token:
            raise Refusal("bad_token", "this room does not know that token; join without one")
        if self._password and not newcomer.password:
            raise Refusal("password", "this room has a password")
        given = _as_typed_anywhere(newcomer.password)
        if self._password and not secrets.compare_digest(given, self._password):
            raise Refusal("password", "that is not the password")


def _as_typed_anywhere(password: str) -> bytes:
    """Keyboards differ in how they write an accent, and phones add a space after a word."""
    return unicodedata.normalize("NFKC", password).strip().encode()
