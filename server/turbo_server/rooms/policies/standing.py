"""A room that is always there, and runs itself."""

from typing import Any

from turbo_protocol.options import MAX_SEATS
from turbo_protocol.outbound import Announcement, Error
from turbo_protocol.refusal_wording import say
from turbo_server.rooms.people.roster import Member, Roster, Seat
from turbo_server.rooms.policies.plans import RoomPlan, StandingPlan
from turbo_server.rooms.policies.policy import AWAY, RoomPolicy
from turbo_server.rooms.policies.seat_claims import SeatClaims
from turbo_server.rooms.racing.ballot import Ballot
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.rooms.racing.series import RaceSeries
from turbo_server.tables.playlists import table_and_route

_IDLE_SEAT_SECONDS = 300.0
_RESTART_SECONDS = 5.0
_FIRST_ARRIVAL_SECONDS = 120.0
_NOT_DRIVING = Error(code="removed", message=say("seat_needed"))
_UNDRIVEN = Announcement(text="Nobody was driving, so the race will start again with a newcomer.")


class StandingPolicy(RoomPolicy):
    """It goes through its playlist, and keeps no seat or race for someone who is not driving."""

    kind = "standing"
    closes_when_idle = False

    def __init__(
        self, roster: Roster, series: RaceSeries, now: float, plan: StandingPlan, position: int = 0
    ) -> None:
        super().__init__(roster, series)
        self.message = plan.message
        self._plan = plan
        self._newest_plan: StandingPlan | None = plan
        self._position = position  # in the playlist
        self._opened_at = now
        self._starts_at: float | None = None
        self._claims = SeatClaims()

    def seat_to_give_up(self, newcomer: str) -> tuple[Seat, Error] | None:
        is_full = len(self._roster.seats) >= MAX_SEATS
        seat = self._claims.seat_to_free(self._roster, newcomer) if is_full else None
        return (seat, _NOT_DRIVING) if seat else None

    def goes_last(self, seat: Seat) -> bool:
        races = self._series.races_started
        return self._is_undriven(seat) or self._claims.is_from_idle_address(seat, races)

    def members_to_remove(self, now: float) -> list[tuple[Member, Error]]:
        """Between races, the drivers who have long been idle."""
        members = self._roster.members.values() if self._series.phase == "lobby" else []
        return [(m, AWAY) for m in members if m.seats and now - m.active_at > _IDLE_SEAT_SECONDS]

    def pass_time(self, now: float) -> None:
        """Waiting for a turn is not idling."""
        self.follow(self._newest_plan)
        racing = self._series.seats_in_race or self.line_up().starters
        for seat in (seat for seat in self._roster.seated() if seat not in racing):
            if seat.member.connected and not (seat.member.idle or self._is_undriven(seat)):
                seat.member.active_at = now

    def planned_start(self, now: float) -> float | None:
        if not self._roster.drivers_here():
            self._starts_at = None
        elif self._starts_at is None:
            self._starts_at = now + self._plan.countdown
        return self._starts_at

    def note_start(self) -> None:
        self._starts_at = None

    def reason_to_restart(self, room_race: RoomRace, now: float) -> Announcement | None:
        found = room_race.who_is_driving()
        for seat, is_driving in found:
            if is_driving is not None:
                self._claims.note(seat, is_driving, room_race.number)
        waiting = [seat for seat in self._roster.seats.values() if seat not in room_race.seats]
        someone_waits = any(not self._is_undriven(seat) for seat in waiting)
        if not (someone_waits and all(is_driving is False for _, is_driving in found)):
            return None
        self._starts_at = now + min(self._plan.countdown, _RESTART_SECONDS)
        return _UNDRIVEN

    def note_result(self, room_race: RoomRace) -> None:
        series, playlist = self._series, self._plan.playlist
        if series.options.vote and len(set(playlist)) > 1:
            raced = series.options.table, series.options.route
            entries = list(dict.fromkeys(playlist))
            others = [entry for entry in entries if table_and_route(entry) != raced]
            series.open_ballot(others if len(others) > 1 else entries)
        else:
            self._position = (self._position + 1) % len(playlist)
            series.turn_to(playlist[self._position])

    def follow(self, plan: RoomPlan | None) -> None:
        """A race that is on is left to finish."""
        self._newest_plan = plan = plan if isinstance(plan, StandingPlan) else None
        if plan and plan != self._plan and self._series.phase == "lobby":
            self._plan, self.message, self._position, self._starts_at = plan, plan.message, 0, None
            self._series.set_options(plan.options)
            self._series.ballot = Ballot()
            self._roster.clear_ready()
            self._roster.changed = True

    def reason_to_close(self, now: float) -> str | None:
        """It is opened again when somebody looks for it."""
        if self._newest_plan is None and self._series.phase == "lobby":
            return "the operator has taken this room away"
        is_unused = not self._roster.members and now - self._opened_at > _FIRST_ARRIVAL_SECONDS
        return "everyone left" if is_unused else None

    def save(self) -> dict[str, Any]:
        return {"plan": self._plan.model_dump(), "position": self._position}

    def _is_undriven(self, seat: Seat) -> bool:
        return self._claims.is_undriven(seat, self._series.races_started)
