"""A room whose every race goes on from one moment of a replay, and counts for nothing."""

from dataclasses import dataclass, fields
from typing import Any

from racing_core import Setup
from racing_core.replay.takeover_point import TakeoverPoint
from turbo_protocol import Refusal, inbound
from turbo_protocol.options import RoomOptions
from turbo_protocol.refusal_wording import say, untranslated
from turbo_protocol.takeover import TakeoverInfo
from turbo_server.rooms.people.host_role import HostRole
from turbo_server.rooms.people.names import distinct_name, visible_name
from turbo_server.rooms.people.roster import Roster, Seat
from turbo_server.rooms.policies.hosted import HostedPolicy
from turbo_server.rooms.racing.line_up import LineUp, line_up
from turbo_server.rooms.racing.resume_pause import ResumePause
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.rooms.racing.series import RaceSeries
from turbo_server.tables.catalogue import PreparedTable

_KEYS_OF_THE_TABLE = ("table", "route", "routes", "cars")


@dataclass(frozen=True)
class TakeoverPlan:
    """All that the room needs of its replay. A checkpoint holds only the way to make it again."""

    point: TakeoverPoint
    info: TakeoverInfo
    options: RoomOptions
    table: PreparedTable
    """It looks as the replay's did. The race itself goes by the point's setup."""
    rows_for_friends: tuple[int, ...]
    """Every row but the founder's, in the order in which they are given out."""
    players: frozenset[str] | None
    """The store's ids of the people in the replay. None unless it knows them all."""
    erasures_seen: int = 0
    """The number of the last erasure before the replay was read."""


class TakeoverPolicy(HostedPolicy):
    """A hosted room with no options. People take the replay's cars, and nothing is recorded."""

    kind = "takeover"

    def __init__(
        self, roster: Roster, series: RaceSeries, host_role: HostRole, plan: TakeoverPlan
    ) -> None:
        super().__init__(roster, series, host_role)
        self._plan = plan
        self._row_named = {visible_name(car.name): row for row, car in enumerate(plan.info.cars)}
        self._names_someone_erased = False
        series.options, series.table = plan.options, plan.table
        series.erasures_seen = plan.erasures_seen

    def line_up(self) -> LineUp:
        """The founder never queues."""
        seats, size = self._roster.seated(), len(self._plan.info.cars)
        first = self._founders_seats()[:1]
        others = [seat for seat in seats if seat not in first]
        rest = line_up(others, size - len(first), self._series.seats_in_race, self.goes_last)
        return LineUp(size, [seat for seat in seats if seat not in rest.queue], rest.queue)

    def check(self, request: inbound.RoomRequest) -> None:
        if isinstance(request, inbound.Configure | inbound.ResetCup | inbound.DealTeams):
            raise Refusal(
                "forbidden", untranslated("this room goes on from a replay, so it has no options")
            )

    def erase(self, player: str) -> None:
        players = self._plan.players
        self._names_someone_erased |= players is None or player in players

    def why_not_start(self, line_up: LineUp) -> str | None:
        nobody = None if line_up.starters else say("no_car_taken")
        return self._series.closed_reason or nobody

    def start_race(self) -> RoomRace:
        series, plan, line_up = self._series, self._plan, self.line_up()
        if reason := self.why_not_start(line_up):
            raise Refusal("wrong_moment", reason)
        seats = line_up.starters
        keys = _setup_keys(plan.point.setup, dict(zip(self._rows_of(seats), seats, strict=True)))
        room_race = self.new_race(series.races_started + 1, seats, keys)
        series.make_current(room_race)
        return room_race

    def new_race(self, number: int, seats: list[Seat], setup_keys: dict[str, Any]) -> RoomRace:
        plan = self._plan
        plan.table.ready_to_race(plan.options.route)
        room_race = RoomRace(number, plan.point.setup, plan.options, seats, setup_keys)
        room_race.take_over(plan.point)
        return room_race

    def pause_before_race(self) -> ResumePause:
        return ResumePause.before_takeover()

    def may_restart(self) -> bool:
        return True

    def takeover_info(self, line_up: LineUp) -> TakeoverInfo:
        info, seats = self._plan.info, line_up.starters
        numbers = {row: seat.number for row, seat in zip(self._rows_of(seats), seats, strict=True)}
        by_row = [numbers.get(row) for row in range(len(info.cars))]
        return info.model_copy(update={"seats": by_row})

    def reason_to_close(self, now: float) -> str | None:
        """It holds the replay's names and driving, so it goes as the replay does."""
        if self._names_someone_erased:
            return "someone who may have been in its replay has been erased"
        return super().reason_to_close(now)

    def save(self) -> dict[str, Any]:
        info = self._plan.info
        moment = {"replay": info.replay, "tick": info.tick, "row": info.row}
        return moment | {"state": self._plan.point.state}

    def _founders_seats(self) -> list[Seat]:
        founder = self._host_role.present_founder()
        return self._roster.seats_of(founder) if founder else []

    def _rows_of(self, seats: list[Seat]) -> list[int]:
        """The founder gets the chosen car, and anyone else a free car that had their name."""
        info, founders = self._plan.info, self._founders_seats()
        rows = {founders[0]: info.row} if founders else {}
        free = [row for row in (info.row, *self._plan.rows_for_friends) if row not in rows.values()]
        for seat in seats:
            own = self._row_named.get(visible_name(seat.person.name))
            if own in free and seat not in rows:
                rows[seat] = free.pop(free.index(own))
        return [rows[seat] if seat in rows else free.pop(0) for seat in seats]


def _setup_keys(recorded: Setup, seat_at_row: dict[int, Seat]) -> dict[str, Any]:
    """A taken car has its driver's name. One that had that name then is told apart by a number."""
    taken = [seat.person.name for seat in seat_at_row.values()]
    names = [
        seat_at_row[row].person.name if row in seat_at_row else distinct_name(entrant.name, taken)
        for row, entrant in enumerate(recorded.entrants())
    ]
    keys = [field.name for field in fields(Setup) if field.name not in _KEYS_OF_THE_TABLE]
    people = {"humans": tuple(seat_at_row), "names": tuple(names)}
    return {key: getattr(recorded, key) for key in keys} | people
