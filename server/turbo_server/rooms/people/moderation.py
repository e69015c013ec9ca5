"""What a host can do about other people: free a seat, remove someone, ban them, and undo a ban."""

from collections.abc import Callable
from dataclasses import dataclass

from turbo_protocol import Refusal, inbound
from turbo_protocol.outbound import Error, NamedId, Notice, People
from turbo_protocol.refusal_wording import say, untranslated
from turbo_server.rooms.people.admission import Admission
from turbo_server.rooms.people.host_role import HostRole
from turbo_server.rooms.people.roster import Member, Roster

_BANNED = Error(code="kicked", message=say("host_removed"))
_REMOVED = Error(code="removed", message=say("host_removed_for_now"))


@dataclass(eq=False, repr=False)
class Moderation:
    """Carries out the host's requests. Only a ban keeps anyone from coming back."""

    _roster: Roster
    _admission: Admission
    _host_role: HostRole
    _tell: Callable[[Member, Notice], None]
    _remove: Callable[[Member, Error], None]

    def carry_out(self, host: Member, request: inbound.ModerationRequest) -> None:
        match request:
            case inbound.Kick():
                self._ban(host, self._other_member(host, request.member))
            case inbound.Unban():
                self._admission.lift_ban(request.ban)
            case inbound.RemoveMember():
                self._remove(self._other_member(host, request.member), _REMOVED)
            case inbound.FreeSeat():
                self._free_seat(host, request.seat)
            case inbound.ListPeople():
                watching = [member for member in self._roster.present() if not member.seats]
                spectators = [NamedId(id=m.id, name=m.name) for m in watching if m is not host]
                self._tell(host, People(spectators=spectators, bans=self._admission.listed_bans()))

    def _other_member(self, host: Member, member_id: int) -> Member:
        member = self._roster.with_id(member_id)
        if member is None or member is host:
            raise Refusal(
                "not_available",
                untranslated(f"member is {member_id}; it must be someone else in the room"),
            )
        if self._host_role.is_founders(member) and not self._host_role.is_founders(host):
            raise Refusal("forbidden", say("founder_stays"))
        return member

    def _ban(self, host: Member, person: Member) -> None:
        for tab in list(self._roster.members.values()):
            same_browser = person.device is not None and tab.device == person.device
            if tab is person or (same_browser and tab is not host):
                self._admission.ban(tab, person)
                self._remove(tab, _BANNED)

    def _free_seat(self, host: Member, number: int) -> None:
        seat = self._roster.seats.get(number)
        if seat is None:
            raise Refusal("not_available", untranslated(f"seat {number} is empty"))
        member = seat.member
        if member.connected:  # anyone's seat can be freed while they are away
            self._other_member(host, member.id)
        if member.seats == [number] and not self._roster.has_spectator_place():
            self._remove(member, _REMOVED)
        else:
            self._roster.remove_seat(number)
            member.unseated_while_away = not member.connected
            self._tell(member, self._roster.welcome(member))
