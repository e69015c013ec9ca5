"""A room's life: join, drop, resume, leave, race, and race again."""

from turbo_protocol import Refusal
from turbo_protocol.inbound import (
    Choose,
    Configure,
    Horn,
    HostRequest,
    Join,
    Respawn,
    SeatRequest,
    Start,
    Stop,
)
from turbo_protocol.options import OptionChanges, RoomOptions, RoomPhase
from turbo_protocol.outbound import MemberInfo, Notice, RoomInfo, SeatInfo, Welcome
from turbo_protocol.wire import WireDrive
from turbo_server.rooms.heat import Heat
from turbo_server.rooms.library import Library
from turbo_server.rooms.roster import Member, Roster

HOLD_SECONDS = 120.0
HOST_GRACE_SECONDS = 10.0  # enough to reload the page


class Room:
    """Whatever it has to say waits in `outbox`, addressed to one member or, with None, to all."""

    def __init__(
        self, code: str, library: Library, changes: OptionChanges, max_spectators: int, now: float
    ) -> None:
        self.code = code
        self.roster = Roster(max_spectators)
        self.options = RoomOptions(table=library.default)
        self.heat: Heat | None = None
        self.outbox: list[tuple[Member | None, Notice]] = []
        self._library = library
        self._opened_at = now
        self._races = 0
        self._announced: RoomInfo | None = None
        self._configure(changes)

    @property
    def phase(self) -> RoomPhase:
        return "racing" if self.heat and not self.heat.results else "lobby"

    def join(self, request: Join, now: float) -> Member:
        """Admit a newcomer or, for a token that is known, resume its seats."""
        member = self.roster.members.get(request.token or "")
        if member is None:
            member = self.roster.admit(request.name, request.role, request.token)
        member.dropped_at = None
        self._stand_in(member, False)
        self._find_host(now)
        welcome = Welcome(token=member.token, seats=list(member.seats), member=member.id)
        self.outbox.append((member, welcome))
        if not (member.seats and self._announce()):
            self.outbox.append((member, self.info()))
        if self.heat:
            self.outbox += [(member, notice) for notice in self.heat.story()]
        return member

    def drop(self, member: Member, now: float) -> None:
        """The connection went, but the seats are held."""
        member.dropped_at = now
        self._stand_in(member, True)
        if member.seats:
            self._announce()

    def leave(self, member: Member, now: float) -> None:
        if self.heat:
            for seat in member.seats:
                self.heat.vacate(seat)
        self.roster.remove(member)
        self._find_host(now)
        self._announce()

    def handle(self, member: Member, request: HostRequest | SeatRequest, now: float) -> None:
        if isinstance(request, SeatRequest):
            self._require_seat(member, request.seat)
        match request:
            case Respawn(seat=seat) if self.heat:
                self.heat.respawn(seat)
            case Horn(seat=seat) if self.heat:
                self.heat.horn(seat)
            case Choose():
                self.roster.choose(request, [spec.id for spec in self._library.cars])
            case Configure():
                self._require_host(member, "change the race", "lobby")
                self._configure(request)
            case Start():
                self._require_host(member, "start a race", "lobby")
                self._start()
            case Stop():
                self._require_host(member, "stop the race", "racing")
                self.heat = None
        self._announce()

    def drive(self, member: Member, drive: WireDrive) -> None:
        self._require_seat(member, drive[1])
        if self.heat:
            self.heat.drive(drive[1], drive[0], drive[2:])

    def step(self) -> None:
        if self.heat and (notices := self.heat.step()):
            self.outbox += [(None, notice) for notice in notices]
            self._announce()

    def sweep(self, now: float) -> None:
        """Let go of those who have been away too long. Called about once a second."""
        for member in list(self.roster.members.values()):
            held = member.seats and self.phase == "racing" and self._anyone_here()
            if _away(member, now) > HOLD_SECONDS and not held:
                self.leave(member, now)
        self._find_host(now)
        self._announce()

    def abandoned(self, now: float) -> bool:
        return not self.roster.members and now - self._opened_at > HOLD_SECONDS

    def info(self) -> RoomInfo:
        roster = self.roster
        return RoomInfo(
            code=self.code,
            phase=self.phase,
            host=roster.host.id if roster.host else None,
            options=self.options,
            members=[
                MemberInfo(id=m.id, name=m.name, role=m.role, connected=m.connected)
                for m in roster.members.values()
                if m.seats or m is roster.host
            ],
            seats=[
                SeatInfo(seat=n, member=s.member.id, name=s.name, car=s.car, color=s.color)
                for n, s in sorted(roster.seats.items())
            ],
            spectators=roster.spectators(),
        )

    def _configure(self, changes: OptionChanges) -> None:
        options = changes.applied_to(self.options)
        self._library.find(options.table)
        self.options = options

    def _start(self) -> None:
        seats = [seat for _, seat in sorted(self.roster.seats.items()) if seat.member.connected]
        table = self._library.find(self.options.table)
        self.heat = Heat(self._races + 1, table, self.options, seats)
        self._races += 1
        self.outbox += [(None, notice) for notice in self.heat.story()]

    def _stand_in(self, member: Member, on: bool) -> None:
        if self.heat:
            for seat in member.seats:
                self.heat.stand_in(seat, on)

    def _find_host(self, now: float) -> None:
        host = self.roster.host
        founder_is_due = not self.roster.founder_came and now - self._opened_at < HOST_GRACE_SECONDS
        if not founder_is_due and (host is None or _away(host, now) > HOST_GRACE_SECONDS):
            self.roster.pass_host()

    def _anyone_here(self) -> bool:
        return any(member.connected for member in self.roster.members.values())

    def _announce(self) -> bool:
        """Tell everyone how the room stands, if that has changed."""
        info = self.info()
        if info == self._announced:
            return False
        self._announced = info
        self.outbox.append((None, info))
        return True

    def _require_host(self, member: Member, act: str, phase: RoomPhase) -> None:
        if member is not self.roster.host:
            raise Refusal("not_host", f"only the host can {act}")
        if self.phase != phase:
            moment = "while a race is on" if phase == "lobby" else "when none is on"
            raise Refusal("wrong_moment", f"you cannot {act} {moment}")

    def _require_seat(self, member: Member, seat: int) -> None:
        if seat not in member.seats:
            raise Refusal("not_your_seat", f"seat {seat} is not yours; you have {member.seats}")


def _away(member: Member, now: float) -> float:
    return 0.0 if member.dropped_at is None else now - member.dropped_at
