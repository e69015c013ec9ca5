"""A room's life: join, drop, resume, leave, race, and race again."""

from collections.abc import Callable
from typing import Any

from turbo_protocol import Refusal, inbound
from turbo_protocol.modes import MODES
from turbo_protocol.options import OptionChanges, RoomOptions, RoomPhase
from turbo_protocol.outbound import Error, HelpOffer, Notice, Pong, Results, RoomInfo, Stopped
from turbo_protocol.refusal_wording import say, untranslated
from turbo_protocol.wire import MOST_TICKS_AHEAD, WireDrive
from turbo_server.rooms.member_requests import MemberRequests
from turbo_server.rooms.people.admission import Admission
from turbo_server.rooms.people.arrival import Arrival
from turbo_server.rooms.people.host_role import HostRole
from turbo_server.rooms.people.moderation import Moderation
from turbo_server.rooms.people.names import clean_name
from turbo_server.rooms.people.roster import HOLD_SECONDS, Member, Roster, Seat
from turbo_server.rooms.people.start_countdown import StartCountdown
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.rooms.policies.heat import HeatPolicy
from turbo_server.rooms.policies.hosted import HostedPolicy
from turbo_server.rooms.policies.plans import HeatPlan, StandingPlan
from turbo_server.rooms.policies.policy import RoomPolicy
from turbo_server.rooms.policies.solo import RoomParts, SoloPlan
from turbo_server.rooms.policies.solo_kinds import SOLO_POLICIES
from turbo_server.rooms.policies.standing import StandingPolicy
from turbo_server.rooms.policies.takeover import TakeoverPlan, TakeoverPolicy
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.rooms.racing.race_reports import Addressed, addressed, race_at_start, race_so_far
from turbo_server.rooms.racing.resume_pause import ResumePause
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.rooms.racing.series import Contest, RaceSeries
from turbo_server.rooms.racing.store_requests import StoreRequest
from turbo_server.rooms.room_info import Announcements, room_info
from turbo_server.rooms.starting import review_start
from turbo_server.rooms.welcome_watch import WelcomeWatch
from turbo_server.tables.catalogue import PreparedTable, TableCatalogue

IDLE_SECONDS = 60 * 60.0


class Room:
    """A room's logic. It is told what happened and when, and has no socket or clock.

    What it has to say waits in `outbox`. After an `Error` there, that member's socket is closed.
    Its parts are for this folder alone. The rest of the server uses its methods and properties.
    """

    def __init__(
        self, code: str, catalogue: TableCatalogue, max_spectators: int, recording: bool, now: float
    ) -> None:
        """It is a hosted room with the default options, until it is told otherwise."""
        self.code = code
        self.ended_because: str | None = None
        self.admission = Admission()
        contest = Contest()
        self.roster = Roster(max_spectators, contest.vacate, contest.people_with_a_result)
        self.series = RaceSeries(catalogue, self.roster, contest, recording)
        self.host_role = HostRole(self.roster, now)
        self.policy: RoomPolicy = HostedPolicy(self.roster, self.series, self.host_role)
        self.countdown = StartCountdown()
        self.welcome_watch = WelcomeWatch()
        self.pause: ResumePause | None = None
        self.outbox: list[Addressed] = []
        self._used_at = now
        self._announcements = Announcements()
        parts = self.roster, self.series, self.host_role, self.countdown
        self._member_requests = MemberRequests(*parts, now)

    @property
    def phase(self) -> RoomPhase:
        return self.series.phase

    @property
    def options(self) -> RoomOptions:
        return self.series.options

    @property
    def table(self) -> PreparedTable:
        return self.series.table

    @property
    def tables(self) -> list[PreparedTable]:
        """Those that it keeps in memory, `table` first."""
        return [self.series.table, *self.series.generated_cup_tables]

    @property
    def current_race(self) -> RoomRace | None:
        return self.series.current_race

    @property
    def races_started(self) -> int:
        return self.series.races_started

    @property
    def kind(self) -> str:
        return self.policy.kind

    @property
    def has_host(self) -> bool:
        return self.policy.has_host

    def configure(self, changes: OptionChanges) -> None:
        if changes.name:
            name = clean_name(changes.name) if changes.name.strip() else ""
            changes = changes.model_copy(update={"name": name})
        self.admission.require_usable(changes.password or "")
        before = self.options
        self._change_series(lambda: self.series.configure(changes))
        if self.options.teams != before.teams:
            self.series.deal_teams(self.policy.line_up())
        if self.options.open_to_all and not before.open_to_all:
            self.series.forget_private_past()
        if changes.password is not None:
            self.admission.set_password(changes.password)

    def run_by(self, plan: StandingPlan | HeatPlan, now: float, **progress: Any) -> None:
        """Makes a new room a standing room or a heat. `progress` is from a checkpoint."""
        if isinstance(plan, HeatPlan):
            self.policy = HeatPolicy(self.roster, self.series, now, plan, **progress)
        else:
            self.policy = StandingPolicy(self.roster, self.series, now, plan, **progress)
        self.series.set_options(plan.options)

    def take_over(self, plan: TakeoverPlan) -> None:
        """Makes a new room one that goes on from a replay."""
        self.policy = TakeoverPolicy(self.roster, self.series, self.host_role, plan)

    def run_solo(self, plan: SoloPlan, progress: dict[str, Any] | None = None) -> None:
        """Makes a new room one for one person. `progress` is from a checkpoint."""
        parts = RoomParts(self.roster, self.series, self.host_role, self.admission)
        self.policy = policy = SOLO_POLICIES[plan.kind](parts, plan, **progress or {})
        if progress is None:
            policy.prepare()

    def identify(self, request: inbound.Join) -> Arrival:
        """It changes nothing. Raises Refusal if this kind of room has no place for them."""
        return self.policy.receive(Arrival(request, self.roster.find(request.token)))

    def join(self, arrival: Arrival, now: float) -> Member:
        """Admit a newcomer, or give a member who is known their seats back."""
        request, member = arrival.request, arrival.member
        if member is None or not self.roster.has(member):
            member = self.roster.reclaim(request, self.policy.one_seat_a_device)
        if member is None:
            member = self._admit(request, now)
        elif request.role == "driver" and request.name and member.may_sit_down():
            self._make_way_for(request, now)
            self.roster.sit_down(member, request.name)  # a spectator who now wants to race
        concerns_others = bool(member.seats) or member.screen or request.screen
        member.note_join(request)
        self.roster.changed = True
        self.series.settle_choices()
        self.policy.review(now)
        self.tell(member, self.roster.welcome(member))
        # Spectators come in crowds, so the others hear of them only at the next sweep.
        if not (concerns_others and self._announce_soon()):
            self.tell(member, self.info())
        if self.current_race:
            self._tell_race_so_far(self.current_race, member)
        if self.pause:
            self.tell(member, self.pause.notice())
        if not self.policy.has_lobby:
            self._review_and_announce(now)
        return member

    def drop(self, member: Member, now: float) -> None:
        """The connection went. A bot drives, and the seats are held."""
        member.dropped_at = now
        self.roster.changed = True
        for seat in member.seats:
            if self.current_race:
                self.current_race.hand_to_bot(seat)
        if member.seats or member.screen:
            self._announce_soon()

    def leave(self, member: Member, now: float) -> None:
        seats = self.roster.seats_of(member)
        for seat in seats:
            seat.person.joined_as = ""  # whatever name they come back under is meant
        self.roster.remove(member)
        if seats or member.screen or member is self.host_role.host:
            self._review_and_announce_soon(now)

    def expel(self, member: Member, error: Error, now: float) -> None:
        self._remove(member, error)
        self._review_and_announce(now)

    def free_seat(self, seat: Seat, error: Error, now: float) -> None:
        """If it is its member's only seat, they are expelled with that error."""
        if seat.member.seats == [seat.number]:
            self.expel(seat.member, error, now)
        else:
            self.roster.remove_seat(seat.number)
            self.tell(seat.member, self.roster.welcome(seat.member))
            self._review_and_announce(now)

    def handle(self, member: Member, request: inbound.RoomRequest, now: float) -> None:
        self.policy.check(request)
        if isinstance(request, inbound.SeatRequest):
            member.require_seat(request.seat)
        if isinstance(request, inbound.HostRequest) and member is not self.host_role.host:
            raise Refusal("not_host", untranslated(f"only the host can {request.type}"))
        self.roster.changed |= member.idle
        member.note_activity(now)
        if isinstance(request, inbound.Button):
            self.series.press(request)
            return
        was_seated = bool(member.seats)
        with self.welcome_watch.watching(member, request, self.roster, self.series, now):
            self._carry_out(member, request, now)
        is_in_charge = member is self.host_role.host or member is self.host_role.founder
        if isinstance(request, inbound.HostRequest | inbound.PassHost):
            self._review_and_announce(now)
        elif was_seated or member.seats or is_in_charge:
            self._review_and_announce_soon(now)
            if self._announcements.is_behind:
                self.tell(member, self.info())

    def ping(self, member: Member, ping: inbound.Ping, now: float) -> None:
        member.hidden = ping.hidden
        if ping.active:
            self.roster.changed |= member.idle
            member.note_activity(now)
        tick = self.current_race.race.tick if self.current_race else None
        self.tell(member, Pong(id=ping.id, tick=tick))

    def drive(self, member: Member, drive: WireDrive) -> None:
        """A numbered drive may come by several sockets, and only its first copy counts."""
        tick, seat, throttle, brake, steer, handbrake, number = drive
        if 0 < number <= member.last_drive_number:
            return
        member.require_seat(seat)
        member.last_drive_number = max(member.last_drive_number, number)
        is_heard = self.pause is None or not self.pause.follows_restore
        if is_heard and (room_race := self.series.current_race):
            if number:
                tick = min(tick, room_race.race.tick + MOST_TICKS_AHEAD)
            room_race.drive(seat, tick, (throttle, brake, steer, handbrake))

    def advance(self, ticks: int) -> RoomRace | None:
        """Run the race for that many ticks, and return it. None if nothing is moving."""
        room_race = self.series.current_race
        if room_race is None or not room_race.moving:
            return None
        if self.pause is not None:
            self._advance_pause(self.pause, room_race, ticks)
        else:
            is_watched = self.policy.watches_steps
            for _ in range(ticks):
                notices = room_race.step()
                if is_watched:
                    self.policy.after_step(room_race, notices)
                if notices:
                    self.report(room_race, notices)
        return room_race

    def tell(self, member: Member | None, notice: Notice) -> None:
        """With None, it goes to everyone."""
        self.outbox.append((member, notice))

    def report(self, room_race: RoomRace, notices: list[Notice]) -> None:
        self.outbox += addressed(self.roster, room_race, notices)
        for notice in notices:
            if isinstance(notice, Results):
                self.series.count_results(room_race, notice)
                self.policy.note_result(room_race)
                if self.policy.line_up().queue:  # or the next drivers could cut the results short
                    self.roster.clear_ready()
                self._announce()

    def take_outbox(self) -> list[Addressed]:
        outbox = self.outbox
        if outbox:
            self.outbox = []
        return outbox

    def take_store_requests(self) -> list[StoreRequest]:
        requests = self.series.take_store_requests()
        for index, request in enumerate(requests):
            if isinstance(request, FinishedRace):
                requests[index] = self.policy.marked(request)
        return requests

    def end(self, reason: str) -> None:
        """Closes the room for good. A race that holds a lap still goes to the store."""
        self.ended_because = reason
        self.series.stop()

    def note_lost_ticks(self, ticks: int) -> None:
        """The race stood still for that long, while the clock on the wall went on."""
        if self.current_race:
            self.current_race.note_lost_ticks(ticks)

    def take_new_best_laps(self) -> list[int]:
        """The grid rows that have just set a trial's best lap. Answer each with `send_ghosts`."""
        room_race = self.series.current_race
        time_trial = room_race.time_trial if room_race is not None else None
        if time_trial is None:
            return []
        rows, time_trial.new_best_rows = time_trial.new_best_rows, []
        return rows

    def sweep(self, now: float) -> None:
        """Let go of those who have been away too long. Called about once a second."""
        before = self._outline()
        self._announcements.note_sweep()
        self._watch_race(now)
        self._let_people_go(now)
        self.policy.pass_time(now)
        self.welcome_watch.pass_time(now)
        activity = [member.active_at for member in self.roster.members.values()]
        self._used_at = now if self.phase == "racing" else max([self._used_at, *activity])
        self._review(now)
        if self.roster.changed or self._outline() != before:
            self.roster.changed = False
            self._announce()
        self.end_if_due(now)

    def end_if_due(self, now: float) -> None:
        if reason := self.policy.reason_to_close(now):
            self.end(reason)
        elif now - self._used_at > IDLE_SECONDS and self.policy.closes_when_idle:
            self.end("the room closed after an hour with nothing happening")

    def is_deserted(self, now: float, seconds: float) -> bool:
        """Whether nobody has been connected for that long."""
        away = [member.away_for(now) for member in self.roster.members.values()]
        if not away and self.host_role.awaits_founder(now, seconds):
            return False
        return all(each > seconds for each in away)

    def info(self) -> RoomInfo:
        parts = self.roster, self.series, self.policy, self.host_role, self.admission
        return room_info(self.code, *parts, self.countdown.seconds_left)

    def _outline(self) -> object:
        """What a sweep can change of `info`, which is too slow to build at every sweep."""
        idle = [(seat.member.idle, seat.member.missing) for seat in self.roster.seats.values()]
        return self.host_role.host, self.current_race, self.countdown.seconds_left, idle

    def _admit(self, request: inbound.Join, now: float) -> Member:
        if not self.host_role.is_founder_returning(request):
            self.admission.check(request)
        if request.role == "driver":
            self._make_way_for(request, now)
        member = self.roster.admit(request, now)
        if self.admission.is_password(request.password):
            member.password_version = self.admission.password_version
        self.host_role.note_arrival(member, member.key == self.admission.founder_key)
        return member

    def _make_way_for(self, request: inbound.Join, now: float) -> None:
        clean_name(request.name)  # nobody loses a seat to a join that is then refused
        if given_up := self.policy.seat_to_give_up(player_of_device(request.device or "")):
            self.free_seat(given_up[0], given_up[1], now)

    def _watch_race(self, now: float) -> None:
        is_unwatched = self.phase == "racing" and self.is_deserted(now, HOLD_SECONDS)
        if is_unwatched and not self.policy.finishes_unwatched_races:
            self._stop_race()
        room_race, options = self.current_race, self.options
        if room_race is None or room_race.results is not None or self.pause is not None:
            return
        among_strangers = options.open_to_all or not self.has_host
        room_race.watch_for_idlers(now, among_strangers and MODES[options.mode].ends)
        for seat in room_race.take_seats_to_offer_help():
            self.tell(seat.member, HelpOffer(seat=seat.number))
        self.series.save_laps_so_far()
        if announcement := self.policy.reason_to_restart(room_race, now):
            self._stop_race(counts_as_turn=True)  # or undriven seats would never run out of turns
            self.tell(None, announcement)

    def _let_people_go(self, now: float) -> None:
        self.roster.let_the_absent_go(now, self.series.holds_seats())
        for member, error in self.policy.members_to_remove(now):
            self._remove(member, error)

    def _stop_race(self, counts_as_turn: bool = False) -> None:
        self.series.stop(counts_as_turn)
        self.pause = None

    def _carry_out(self, member: Member, request: inbound.RoomRequest, now: float) -> None:
        if isinstance(request, inbound.ModerationRequest):
            moderation = Moderation(
                self.roster, self.admission, self.host_role, self.tell, self._remove
            )
            moderation.carry_out(member, request)
        match request:
            case inbound.ResetCup():
                self.series.require_phase("lobby", say("racing_no_restart"))
                self._change_series(self.series.reset_cup)
            case inbound.DealTeams():
                self.series.require_phase("lobby", say("racing_no_teams"))
                self.series.deal_teams(self.policy.line_up())
            case inbound.Configure():
                self.series.require_phase("lobby", say("racing_no_change"))
                self.configure(request)
                if request.password is not None:
                    member.password_version = self.admission.password_version
            case inbound.Start():
                if self.policy.has_lobby:
                    self.series.require_phase("lobby", say("racing_no_start"))
                self._start()
            case inbound.Stop():
                self.series.require_phase("racing", say("nothing_to_stop"))
                self._stop_race()
                self.tell(None, Stopped(member=member.id))
            case inbound.Chase(ghost=ghost):
                self.policy.chase(ghost)
            case inbound.Skip(whole=whole):
                self.policy.skip(whole)
            case inbound.Restart():
                if not self.policy.may_restart():
                    raise Refusal(
                        "wrong_moment", untranslated("only a time trial or a take-over can restart")
                    )
                self._start()
            case _:
                self.outbox += self._member_requests.carry_out(member, request, now)

    def _advance_pause(self, pause: ResumePause, room_race: RoomRace, ticks: int) -> None:
        if pause.pass_time(ticks):
            self.tell(None, pause.notice())
        elif pause.over:
            self.pause = None
            if pause.follows_restore:
                room_race.resume([s.number for s in self.roster.seated() if s.member.connected])
            self._tell_race_so_far(room_race, None)

    def _tell_race_so_far(self, room_race: RoomRace, only: Member | None) -> None:
        self.outbox += race_so_far(self.roster, room_race, only)
        self.outbox += [(only, notice) for notice in self.policy.notices_so_far(room_race)]

    def _review_and_announce(self, now: float) -> None:
        self._review(now)
        self._announce()

    def _review_and_announce_soon(self, now: float) -> None:
        """A race that starts is announced at once, even to a crowd."""
        races_before = self.races_started
        self._review(now)
        if self.races_started == races_before:
            self._announce_soon()
        else:
            self._announce()

    def _review(self, now: float) -> None:
        """Pass on the host role, and start the race, if either is due."""
        seated = [seat.person.id for seat in self.roster.seats.values()]
        self.roster.people.forget_some(self.series.people_with_a_result().union(seated))
        self.series.settle_choices()
        self.policy.review(now)
        if self.phase == "lobby" and review_start(
            self.policy, self.roster, self.options, self.countdown, now
        ):
            self._start()

    def _change_series(self, change: Callable[[], None]) -> None:
        """Those who were ready for one table or mode are asked again for another."""
        before = self.series.kind_of_race()
        change()
        if self.series.kind_of_race() != before:
            self.roster.clear_ready()

    def _start(self) -> None:
        """Held seats race too, under a bot, so that a reload on the grid costs nobody a race."""
        room_race = self.policy.start_race()
        room_race.has_stand_ins = self.policy.has_stand_ins
        self.pause = self.policy.pause_before_race()
        self.countdown.clear()
        self.policy.note_start()
        self.outbox += race_at_start(self.roster, room_race)
        self.outbox += [(None, notice) for notice in self.policy.notices_so_far(room_race)]
        if self.pause:
            self.tell(None, self.pause.notice())
        self.roster.clear_ready()
        for seat in room_race.seats:
            if not seat.member.connected:
                room_race.hand_to_bot(seat.number)

    def _remove(self, member: Member, error: Error) -> None:
        if error.code == "kicked":
            self.series.ban_from_cup(self.roster.seats_of(member))
        self.roster.remove(member)
        self.tell(member, error)

    def _announce(self) -> bool:
        """Tell everyone how the room stands, if that has changed."""
        info = self.info()
        if is_news := self._announcements.is_news(info):
            self.tell(None, info)
        return is_news

    def _announce_soon(self) -> bool:
        """Now or, in a crowd, at the next sweep. True if it was now."""
        if self._announcements.put_off(len(self.roster.seats)):
            self.roster.changed = True
            return False
        return self._announce()
