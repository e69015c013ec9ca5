"""The requests that any member may make: about their seats, votes and phrases."""

from turbo_protocol import Refusal, inbound
from turbo_protocol.outbound import Said
from turbo_protocol.refusal_wording import say
from turbo_server.rooms.people.host_role import HostRole
from turbo_server.rooms.people.reactions import ReactionLimits
from turbo_server.rooms.people.roster import Member, Roster
from turbo_server.rooms.people.start_countdown import StartCountdown
from turbo_server.rooms.racing.race_reports import Addressed
from turbo_server.rooms.racing.series import RaceSeries
from turbo_server.rooms.racing.store_requests import FateWanted


class MemberRequests:
    """Carries out a request that needs no host, once the room has checked whose seat it names."""

    def __init__(
        self,
        roster: Roster,
        series: RaceSeries,
        host_role: HostRole,
        countdown: StartCountdown,
        now: float,
    ) -> None:
        self._roster = roster
        self._series = series
        self._host_role = host_role
        self._countdown = countdown
        self._reactions = ReactionLimits(now)

    def carry_out(
        self, member: Member, request: inbound.RoomRequest, now: float
    ) -> list[Addressed]:
        roster, series = self._roster, self._series
        match request:
            case (
                inbound.AddSeat()
                | inbound.RemoveSeat()
                | inbound.Rename()
                | inbound.UseAsController()
            ):
                roster.change_seats(member, request)
                return [(member, roster.welcome(member))]
            case inbound.Choose():
                cars = [spec.id for spec in series.table.setup.cars]
                roster.choose(request, cars, series.options.teams)
                if series.current_race:
                    series.current_race.set_assist(roster.seats[request.seat])
            case inbound.Ready(ready=ready):
                member.ready = ready
                self._countdown.withdraw(member)
            case inbound.Vote():
                series.ballot.cast(member.id, request, roster.driver_ids())
            case inbound.Say(phrase=phrase):
                if not series.options.reactions:
                    raise Refusal("forbidden", say("reactions_off"))
                self._reactions.spend(member, now)
                return [(None, Said(member=member.id, phrase=phrase))]
            case inbound.CheckResult(replay=replay, digest=digest):
                series.ask_store(FateWanted(member.id, member.address, replay, digest))
            case inbound.PassHost():
                self._host_role.hand_on(member, roster.with_id(request.member), now)
        return []
