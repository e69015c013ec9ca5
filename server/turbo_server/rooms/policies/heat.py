"""The room of one race of a tournament."""

from typing import Any

from turbo_protocol import Refusal, inbound
from turbo_protocol.modes import MODES
from turbo_protocol.outbound import Error
from turbo_protocol.refusal_wording import say
from turbo_server.rooms.people.arrival import Arrival
from turbo_server.rooms.people.roster import GRACE_SECONDS, Member, Roster
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.rooms.policies.plans import HeatPlan, RoomPlan
from turbo_server.rooms.policies.policy import AWAY, RoomPolicy
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.rooms.racing.series import RaceSeries

_ALL_HERE_SECONDS = 8.0  # for the last to arrive to choose a car
_CLOSING_SECONDS = 90.0  # after its result is stored
_LONGEST_SWEEP_GAP_SECONDS = 3.0  # a longer one means that the server stood still
_NOT_IN_HEAT = Error(code="removed", message=say("heat_changed"))


class HeatPolicy(RoomPolicy):
    """Only its entrants sit. It waits for them, races once, and stays until that is stored."""

    kind = "heat"
    one_seat_a_device = True
    finishes_unwatched_races = True  # or its drivers could leave to have it run again

    def __init__(
        self, roster: Roster, series: RaceSeries, now: float, plan: HeatPlan, raced: bool = False
    ) -> None:
        super().__init__(roster, series)
        self.message, self.tournament = plan.message, plan.tournament
        self.nobody_came = False
        self.reachable = True  # whether drivers who are not here yet could find this room
        self._plan = plan
        self._raced = raced
        self._called_off = False
        self._starts_at: float | None = now + plan.countdown
        self._waited_until = now
        self._closes_at: float | None = None

    def receive(self, arrival: Arrival) -> Arrival:
        if not arrival.wants_a_seat:
            return arrival
        name = self._plan.entrants.get(player_of_device(arrival.request.device or ""))
        if name is None:
            raise Refusal("room_full", say("heat_closed"))
        return Arrival(arrival.request.model_copy(update={"name": name, "token": None}), None)

    def expects(self, player: str) -> bool:
        return player in self._plan.entrants

    def members_to_remove(self, now: float) -> list[tuple[Member, Error]]:
        found = []
        for seat in self._roster.seated():
            if self._plan.entrants.get(seat.person.player) != seat.person.typed_name:
                found.append((seat.member, _NOT_IN_HEAT))
            elif self._series.phase == "lobby" and seat.member.away_for(now) > GRACE_SECONDS:
                found.append((seat.member, AWAY))
        return found

    def check(self, request: inbound.RoomRequest) -> None:
        if isinstance(request, inbound.AddSeat | inbound.Rename):
            raise Refusal("forbidden", say("heat_fixed"))

    def erase(self, player: str) -> None:
        entrants = {each: name for each, name in self._plan.entrants.items() if each != player}
        self._plan = self._plan.model_copy(update={"entrants": entrants})

    def pass_time(self, now: float) -> None:
        """Only time in which it could be raced counts toward its wait."""
        if self._series.phase != "lobby":
            return
        passed, self._waited_until = now - self._waited_until, now
        drivers, entrants = self._roster.drivers_here(), len(self._plan.entrants)
        could_race = self._series.closed_reason is None and (self.reachable or drivers >= entrants)
        if self._starts_at is None:
            self._starts_at = now + self._plan.countdown
        elif not could_race or passed > _LONGEST_SWEEP_GAP_SECONDS:
            self._starts_at += passed
        elif not (self._raced or drivers) and (now >= self._starts_at or not entrants):
            self.nobody_came = True

    def review(self, now: float) -> None:
        """A duel's only driver gets a bot to race, or the heat could never end."""
        series, options = self._series, self._plan.options
        missing = MODES[options.mode].fewest_cars - max(len(self._roster.seats), 1)
        series.options = series.options.model_copy(update={"bots": max(options.bots, missing)})

    def planned_start(self, now: float) -> float | None:
        drivers = self._roster.drivers_here()
        if self._raced or self.nobody_came or not drivers:
            return None
        if self._starts_at is None:
            self._starts_at = now + self._plan.countdown
        if drivers >= len(self._plan.entrants):
            self._starts_at = min(self._starts_at, now + _ALL_HERE_SECONDS)
        return self._starts_at

    def note_result(self, room_race: RoomRace) -> None:
        self._raced = True

    def note_lost_result(self) -> None:
        """It waits for its drivers afresh."""
        self._raced, self._starts_at = False, None

    def follow(self, plan: RoomPlan | None) -> None:
        if isinstance(plan, HeatPlan):
            self._plan = plan
        elif not (self._raced or self._awaits_store()):
            self._called_off = True

    def reason_to_close(self, now: float) -> str | None:
        """It stays open until its result is stored, or the heat could be raced twice."""
        if self._called_off:
            return "this heat is no longer part of its tournament"
        if not self._raced or self._awaits_store():
            return None
        if self._closes_at is None:
            self._closes_at = now + _CLOSING_SECONDS
        return "this heat is over" if not self._roster.members or now >= self._closes_at else None

    def save(self) -> dict[str, Any]:
        return {"plan": self._plan.model_dump(), "raced": self._raced}

    def _awaits_store(self) -> bool:
        room_race = self._series.current_race
        return room_race is not None and room_race.awaits_store
