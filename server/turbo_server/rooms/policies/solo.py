"""What the rooms for one person share: a trial, the lesson and a cup."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from turbo_protocol import Refusal, inbound
from turbo_protocol.options import Model, RoomOptions
from turbo_protocol.refusal_wording import say, untranslated
from turbo_protocol.trials import SoloKind
from turbo_server.rooms.people.admission import Admission
from turbo_server.rooms.people.arrival import Arrival
from turbo_server.rooms.people.host_role import HostRole
from turbo_server.rooms.people.roster import Roster, Seat
from turbo_server.rooms.people.tokens import hashed
from turbo_server.rooms.policies.policy import RoomPolicy
from turbo_server.rooms.racing.series import RaceSeries
from turbo_server.tables.playlists import require_raceable

UNNAMED_DRIVER = "Driver"

_HOLD_SECONDS = 30.0  # for a reload, or for the page to find a server that has restarted
_TAKEN = (
    inbound.Start
    | inbound.Restart
    | inbound.Choose
    | inbound.Rename
    | inbound.Button
    | inbound.CheckResult
    | inbound.Ready
    | inbound.Chase
)


class SoloPlan(Model):
    """What a solo room races. It is stored in the room's checkpoint."""

    kind: ClassVar[SoloKind]

    options: RoomOptions
    """Those of its first race. The room is private whatever they say."""
    car: str | None = None
    """The one that its person starts in. They may `choose` another for the next race."""


@dataclass(frozen=True)
class RoomParts:
    """What a solo room's policy is given of its room."""

    roster: Roster
    series: RaceSeries
    host_role: HostRole
    admission: Admission


Plan = TypeVar("Plan", bound=SoloPlan)


class SoloPolicy(RoomPolicy, Generic[Plan]):
    """One seat and no lobby. The race starts when its founder joins, and again at each `start`.

    A subclass is listed in `solo_kinds.py`. To keep more than its plan through a restart, it adds
    keys in `save`, and takes them as keywords in its constructor.
    """

    plan_type: ClassVar[type[SoloPlan]]
    has_host = True
    one_seat_a_device = True
    has_lobby = False

    def __init__(self, parts: RoomParts, plan: Plan) -> None:
        super().__init__(parts.roster, parts.series)
        self.solo = plan.kind
        self.plan = plan
        self._host_role = parts.host_role
        self._admission = parts.admission

    @property
    def seat(self) -> Seat | None:
        return next(iter(self._roster.seats.values()), None)

    def prepare(self) -> None:
        """For a new room, and not for a restored one. Raises Refusal if it cannot be raced."""
        series, options = self._series, self.plan.options
        table = series.catalogue.table(options.table)
        require_raceable(table, options.route, options.mode)
        cars = [spec.id for spec in table.setup.cars]
        if self.plan.car is not None and self.plan.car not in cars:
            known = ", ".join(cars)
            raise Refusal(
                "not_available",
                untranslated(f"car is {self.plan.car!r}; it must be one of {known}"),
            )
        series.set_options(options.model_copy(update={"private": True, "auto_start": False}))

    def receive(self, arrival: Arrival) -> Arrival:
        """A second tab of its person takes the first one's place. Only the operator may watch."""
        request, admission = arrival.request, self._admission
        if request.role == "spectator" and admission.is_operator_pass(request.password):
            return arrival
        if arrival.member and not arrival.member.seats:
            watching = request.model_copy(update={"role": "spectator"})
            return Arrival(watching, arrival.member)
        has_token = hashed(request.token or "") == admission.founder_key
        has_device = hashed(request.device or "") == self._host_role.founder_device
        if not (arrival.member or has_token or has_device):
            raise Refusal("forbidden", say("solo_room"))
        seat = self.seat
        name = request.name.strip() or (seat.person.name if seat else UNNAMED_DRIVER)
        token = request.token if arrival.member or (has_token and not seat) else None
        changes = {"name": name, "token": token, "role": "driver", "controller": False}
        return Arrival(request.model_copy(update=changes | {"screen": False}), arrival.member)

    def check(self, request: inbound.RoomRequest) -> None:
        if not isinstance(request, _TAKEN):
            raise Refusal(
                "forbidden", untranslated(f"a room for one person does not take {request.type}")
            )

    def review(self, now: float) -> None:
        if seat := self.seat:
            self._host_role.host = seat.member
            if self.plan.car and not self._series.races_started:
                seat.person.car = self.plan.car

    def wants_a_race(self) -> bool:
        """Whether one starts unasked: at first, and when a restart of the server has cost one."""
        return self._series.current_race is None

    def planned_start(self, now: float) -> float | None:
        return now if self._roster.drivers_here() and self.wants_a_race() else None

    def may_restart(self) -> bool:
        return True

    def reason_to_close(self, now: float) -> str | None:
        seat = self.seat
        is_held = seat is not None and seat.member.away_for(now) <= _HOLD_SECONDS
        if is_held or self._host_role.awaits_founder(now, _HOLD_SECONDS):
            return None
        return "its driver left"

    def save(self) -> dict[str, Any]:
        return {"plan": self.plan.model_dump()}
