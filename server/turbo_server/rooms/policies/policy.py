"""What differs between the kinds of room."""

from typing import Any, ClassVar

from turbo_protocol import Refusal, inbound
from turbo_protocol.modes import MODES
from turbo_protocol.outbound import Announcement, Error, Notice
from turbo_protocol.refusal_wording import say, untranslated
from turbo_protocol.takeover import TakeoverInfo
from turbo_protocol.trials import SoloKind
from turbo_server.rooms.people.arrival import Arrival
from turbo_server.rooms.people.roster import Member, Roster, Seat
from turbo_server.rooms.policies.plans import RoomPlan
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.rooms.racing.line_up import LineUp, grid_size, line_up
from turbo_server.rooms.racing.resume_pause import ResumePause
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.rooms.racing.series import RaceSeries

AWAY = Error(code="removed", message=say("away"))


class RoomPolicy:
    """Says who may sit, when a race starts, what comes next and when the room closes.

    It removes nobody and starts no race unasked: the room asks, and acts on the answer.
    """

    kind: ClassVar[str]
    has_host = False
    one_seat_a_device = False
    finishes_unwatched_races = False
    closes_when_idle = True
    has_lobby = True
    """Without one, a race may start as someone joins, and `start` is taken while one is on."""
    has_stand_ins = True
    """Whether a bot drives for someone who has gone silent."""
    watches_steps = False
    """Whether `after_step` is called."""

    def __init__(self, roster: Roster, series: RaceSeries) -> None:
        self.message = ""
        self.tournament: str | None = None
        self.solo: SoloKind | None = None
        self._roster = roster
        self._series = series

    # Who may sit

    def receive(self, arrival: Arrival) -> Arrival:
        """Raises Refusal, or gives the arrival as this kind of room takes it."""
        return arrival

    def expects(self, player: str) -> bool:
        return False

    def seat_to_give_up(self, newcomer: str) -> tuple[Seat, Error] | None:
        """For the player with that id, if the room is full."""
        return None

    def line_up(self) -> LineUp:
        """For the next race."""
        series, seats = self._series, self._roster.seated()
        room_on_table = series.table.cars_that_fit(series.options.route)
        size = grid_size(series.options, room_on_table, len(seats))
        return line_up(seats, size, series.seats_in_race, self.goes_last)

    def goes_last(self, seat: Seat) -> bool:
        """Whether it is likely to take a place and then leave its car standing."""
        return False

    def members_to_remove(self, now: float) -> list[tuple[Member, Error]]:
        return []

    def check(self, request: inbound.RoomRequest) -> None:
        """Raises Refusal for a request that this kind of room does not take."""

    def erase(self, player: str) -> None:
        pass

    # When a race starts

    def pass_time(self, now: float) -> None:
        """Called about once a second."""

    def review(self, now: float) -> None:
        """Called whenever the people may have changed."""

    def planned_start(self, now: float) -> float | None:
        """When the next race starts, ready or not. Asked only while one could."""
        return None

    def why_not_start(self, line_up: LineUp) -> str | None:
        return self._series.why_not_start(line_up)

    def start_race(self) -> RoomRace:
        """Once the room has decided to. Raises Refusal if none can start."""
        return self._series.start(self.line_up, self.setup_changes())

    def setup_changes(self) -> dict[str, Any]:
        """Keys of the next race's setup, in place of those that its options give."""
        return {}

    def pause_before_race(self) -> ResumePause | None:
        return None

    def may_restart(self) -> bool:
        """Whether the host may start a race again while it is on."""
        return MODES[self._series.options.mode].against_clock

    def takeover_info(self, line_up: LineUp) -> TakeoverInfo | None:
        return None

    def note_start(self) -> None:
        pass

    def reason_to_restart(self, room_race: RoomRace, now: float) -> Announcement | None:
        """Asked about once a second while a race is being driven."""
        return None

    # While it is on

    def after_step(self, room_race: RoomRace, notices: list[Notice]) -> None:
        """May add to the step's notices. It runs on every tick, so it must be quick."""

    def notices_so_far(self, room_race: RoomRace) -> list[Notice]:
        """What follows the `race` message: at a start, on a join, and after a pause."""
        return []

    def chase(self, ghost: str) -> None:
        raise Refusal("forbidden", untranslated("only in a trial for one can a ghost be chosen"))

    def skip(self, whole: bool) -> None:
        raise Refusal("forbidden", untranslated("only the lesson has steps to skip"))

    # What comes next

    def marked(self, race: FinishedRace) -> FinishedRace:
        """The race as it goes to the store."""
        return race

    def note_result(self, room_race: RoomRace) -> None:
        pass

    def note_lost_result(self) -> None:
        pass

    def follow(self, plan: RoomPlan | None) -> None:
        """Takes the newest plan for the room's code, or None if there no longer is one."""

    # When the room closes

    def reason_to_close(self, now: float) -> str | None:
        raise NotImplementedError

    def save(self) -> dict[str, Any]:
        """The keywords with which its constructor makes it again."""
        return {}
