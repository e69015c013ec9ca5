"""Who may come in: the founder always, the banned never, and others if they know the password."""

import secrets
import unicodedata
from collections import deque
from typing import NamedTuple

from turbo_protocol import Refusal
from turbo_protocol.inbound import Join
from turbo_protocol.outbound import ERASED_NAME, NamedId
from turbo_protocol.refusal_wording import say
from turbo_server.rooms.people.roster import Member
from turbo_server.rooms.people.tokens import hashed, new_token, player_id

_BANS_REMEMBERED = 200


class Ban(NamedTuple):
    """By token and device, and not by address: friends often share one."""

    key: str
    device: str | None
    id: int
    """The same for all the tabs that were banned together."""
    name: str


class Admission:
    """A room's founder token, password and bans."""

    def __init__(self) -> None:
        self.founder_token = new_token()  # not checkpointed; only its hash is
        self.founder_key = hashed(self.founder_token)
        self.operator_pass = new_token()  # in place of the password, and only to watch
        self.password_version = 0
        self.bans: deque[Ban] = deque(maxlen=_BANS_REMEMBERED)
        self.password_hash = ""

    @property
    def locked(self) -> bool:
        return bool(self.password_hash)

    def require_usable(self, password: str) -> None:
        if password and not self._hashed(password):
            raise Refusal("malformed", say("blank_password"))

    def set_password(self, password: str) -> None:
        self.password_hash = self._hashed(password)
        self.password_version += 1

    def is_password(self, guess: str) -> bool:
        return self.locked and secrets.compare_digest(self._hashed(guess), self.password_hash)

    def is_operator_pass(self, guess: str) -> bool:
        return hashed(guess) == hashed(self.operator_pass)

    def ban(self, tab: Member, person: Member) -> None:
        """`tab` is that person, or another member in the same browser."""
        self.bans.append(Ban(tab.key, tab.device, person.id, person.name))

    def lift_ban(self, ban_id: int) -> None:
        for ban in [ban for ban in self.bans if ban.id == ban_id]:
            self.bans.remove(ban)

    def erase(self, player: str) -> None:
        """The ban stays, without their name."""
        ids = [ban.id for ban in self.bans if player_id(ban.device or ban.key) == player]
        for index, ban in enumerate(list(self.bans)):
            if ban.id in ids:
                self.bans[index] = ban._replace(name=ERASED_NAME)

    def listed_bans(self) -> list[NamedId]:
        names = {ban.id: ban.name for ban in self.bans}
        return [NamedId(id=ban_id, name=name) for ban_id, name in names.items()]

    def is_banned(self, token: str | None, device: str | None) -> bool:
        key, device = hashed(token or ""), hashed(device or "")
        return any(ban.key == key or ban.device == device for ban in self.bans)

    def check(self, newcomer: Join) -> None:
        if self.is_banned(newcomer.token, newcomer.device):
            raise Refusal("kicked", say("kept_out"))
        if hashed(newcomer.token or "") == self.founder_key:
            return
        if newcomer.token:
            raise Refusal("bad_token", "this room does not know that token; join without one")
        if newcomer.role == "spectator" and self.is_operator_pass(newcomer.password):
            return
        if self.locked and not newcomer.password:
            raise Refusal("password", say("needs_password"))
        if self.locked and not self.is_password(newcomer.password):
            raise Refusal("password", say("wrong_password"))

    def _hashed(self, password: str) -> str:
        """Keyboards differ in how they write an accent, and phones add a space after a word."""
        typed = unicodedata.normalize("NFKC", password).strip()
        return typed and hashed(self.founder_key + typed)
