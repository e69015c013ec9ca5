"""Brings a room into line with what the server's operator has decided."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from turbo_protocol import Refusal
from turbo_protocol.outbound import Error
from turbo_protocol.refusal import ErrorCode
from turbo_protocol.refusal_wording import say
from turbo_server.rooms.policies.hosted import HostedPolicy
from turbo_server.rooms.policies.plans import StandingPlan
from turbo_server.rooms.policies.standing import StandingPolicy
from turbo_server.rooms.policies.takeover import TakeoverPolicy
from turbo_server.rooms.room import Room

_ERASED = Error(code="removed", message=say("erased"))
_BANNED = Error(code="kicked", message=say("banned"))


class Rules(Protocol):
    """What a room needs of `OperatorRules`."""

    @property
    def maintenance(self) -> str | None: ...
    @property
    def plans(self) -> Mapping[str, StandingPlan]: ...
    @property
    def erasures(self) -> Sequence[tuple[int, str]]: ...
    def require_not_banned(self, *devices_and_addresses: str | None) -> None: ...
    def require_allowed_name(self, name: str) -> None: ...
    def is_player_banned(self, player: str) -> bool: ...
    def is_allowed_name(self, name: str) -> bool: ...


def enforce(room: Room, rules: Rules, now: float) -> list[str]:
    """Returns the players whom it has erased from the room."""
    erased = _apply_erasures(room, rules.erasures, now)
    is_closed = rules.maintenance is not None
    room.series.closed_reason = say("races_closed") if is_closed else None
    if room.kind == HostedPolicy.kind and not rules.is_allowed_name(room.options.name):
        room.series.options = room.options.model_copy(update={"name": ""})
    _remove_the_unwelcome(room, rules, now)
    if room.kind == StandingPolicy.kind:
        room.policy.follow(rules.plans.get(room.code))
    if room.kind in (StandingPolicy.kind, TakeoverPolicy.kind):
        room.end_if_due(now)
    room.roster.changed = True
    return erased


def skip_past_erasures(room: Room, rules: Rules) -> None:
    """For a new room. Someone who was erased before it opened may race in it."""
    room.series.erasures_seen = last_erasure(rules)


def last_erasure(rules: Rules) -> int:
    """Its number, or 0."""
    return rules.erasures[-1][0] if rules.erasures else 0


def _remove_the_unwelcome(room: Room, rules: Rules, now: float) -> None:
    roster = room.roster
    for member in list(roster.members.values()):
        try:
            rules.require_not_banned(member.device_or_key, member.address)
            for seat in roster.seats_of(member):
                rules.require_allowed_name(seat.person.name)
        except Refusal as refusal:
            code: ErrorCode = "kicked" if refusal.code == "kicked" else "removed"
            room.expel(member, Error(code=code, message=refusal.message), now)
    for guest in roster.seated():
        if rules.is_player_banned(guest.person.player):
            room.free_seat(guest, _BANNED, now)
    for person in roster.people.by_id.values():
        if not rules.is_allowed_name(person.name):  # which an allowed name must not bring back
            person.joined_as, person.typed_name = "", person.name


def _apply_erasures(room: Room, erasures: Sequence[tuple[int, str]], now: float) -> list[str]:
    players = [player for number, player in erasures if number > room.series.erasures_seen]
    if not players:
        return []
    room.series.erasures_seen = erasures[-1][0]
    found = [player for player in players if _erase(room, player, now)]
    room.series.forget_record_holders()
    return found


def _erase(room: Room, player: str, now: float) -> bool:
    roster = room.roster
    room.policy.erase(player)
    room.admission.erase(player)
    people = roster.people.erase(player)
    was_in_race = room.series.erase(people)
    members = [member for member in roster.members.values() if member.player == player]
    for member in members:
        room.expel(member, _ERASED, now)
    guests = [seat for seat in roster.seated() if seat.person.id in people]
    for seat in guests:
        room.free_seat(seat, _ERASED, now)
    return bool(was_in_race or members or guests)
