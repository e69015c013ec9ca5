"""Who is the host. The role moves on by itself, so that no room is ever stuck waiting."""

from turbo_protocol import Refusal
from turbo_protocol.inbound import Join
from turbo_protocol.refusal_wording import say, untranslated
from turbo_server.rooms.people.roster import GRACE_SECONDS, Member, Roster
from turbo_server.rooms.people.tokens import hashed

_IDLE_SECONDS = 120.0


class HostRole:
    """The host is first the founder, who opened the room, and then whoever is best placed."""

    def __init__(self, roster: Roster, now: float) -> None:
        self.host: Member | None = None
        self.founder: Member | None = None
        self.founder_device: str | None = None  # which outlasts their membership
        self._roster = roster
        self._opened_at = now
        self._busy_until = now

    def awaits_founder(self, now: float, most_seconds: float) -> bool:
        return self.founder is None and now - self._opened_at < most_seconds

    def note_arrival(self, member: Member, has_founders_token: bool) -> None:
        """A founder who left and has come back is the founder again, but not the host."""
        if has_founders_token:
            self.host = self.founder = member
            self.founder_device = member.device
        elif self.is_founders(member) and not self._founder_is_connected():
            self.founder = member

    def is_founder_returning(self, request: Join) -> bool:
        """Whether it is from a new tab in the founder's browser, while the founder is not here."""
        if request.token or not request.device or self._founder_is_connected():
            return False
        return hashed(request.device) == self.founder_device

    def present_founder(self) -> Member | None:
        founder = self.founder
        return founder if founder and self._roster.has(founder) else None

    def is_founders(self, member: Member) -> bool:
        """Whether it is the founder, or another tab of their browser."""
        same_device = member.device is not None and member.device == self.founder_device
        return member is self.founder or same_device

    def hand_on(self, giver: Member, taker: Member | None, now: float) -> None:
        if giver is not self.host and giver is not self.founder:
            raise Refusal("not_host", untranslated("only the host can hand the role on"))
        if taker is None or not taker.connected or not taker.seats or taker.bot:
            raise Refusal("not_available", say("host_needs_seat"))
        self.host, self._busy_until = taker, now

    def review(self, now: float, race_is_on: bool) -> None:
        """Pass the role on if the host has left, dropped out or gone idle.

        `race_is_on` is for a race that will end by itself. Nobody waits for the host during one.
        """
        if race_is_on:
            self._busy_until = now
        if self.host and not self._roster.has(self.host):
            self.host = None
        if self.awaits_founder(now, GRACE_SECONDS):
            return
        others = [member for member in self._roster.present() if member is not self.host]
        able = [member for member in others if self._should_take_over(member, now)]
        if able:  # of equals, min() gives the one who came first
            self.host = min(able, key=lambda member: (member.bot, not member.seats, member.idle))
            self._busy_until = now

    def _founder_is_connected(self) -> bool:
        founder = self.present_founder()
        return founder is not None and founder.connected

    def _should_take_over(self, member: Member, now: float) -> bool:
        host = self.host
        if host is None or host.away_for(now) > GRACE_SECONDS:
            return True
        if member.bot or not member.seats:
            return False
        if (host is not self.founder or host.screen) and (host.bot or not host.seats):
            return True  # it was host only until a person was driving
        if member.idle or host.idle:
            return not member.idle
        # A host is idle only for as long as somebody has been kept waiting.
        waiting_since = max(host.active_at, member.arrived_at, self._busy_until)
        return now - waiting_since > _IDLE_SECONDS and member.active_at > host.active_at
