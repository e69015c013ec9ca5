"""The rooms that this process holds."""

from collections.abc import Callable, Container
from dataclasses import dataclass

from turbo_protocol import Refusal
from turbo_protocol.options import OptionChanges
from turbo_protocol.refusal_wording import say
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.node.health import NodeHealth
from turbo_server.node.live_room import LiveRoom
from turbo_server.node.store_errands import StoreErrands
from turbo_server.rooms.enforcing import enforce, skip_past_erasures
from turbo_server.rooms.policies.plans import HeatPlan, StandingPlan
from turbo_server.rooms.policies.solo import SoloPlan
from turbo_server.rooms.policies.takeover import TakeoverPlan
from turbo_server.rooms.room import Room
from turbo_server.rooms.room_codes import as_code, new_code
from turbo_server.settings import Settings
from turbo_server.shares.numbers import WorkerCounts
from turbo_server.shares.request_queue import RequestQueue
from turbo_server.tables.catalogue import TableCatalogue

WantedRoom = OptionChanges | TakeoverPlan | SoloPlan
"""What a visitor may ask for."""

_ALL = "all"


@dataclass(eq=False, repr=False)
class RoomRegistry:
    """Makes rooms, holds them by their codes, and says whether it could take another."""

    _settings: Settings
    _catalogue: TableCatalogue
    _rules: OperatorRules
    _health: NodeHealth
    _errands: StoreErrands
    _requests: RequestQueue
    _counts: WorkerCounts
    _clock: Callable[[], float]

    def __post_init__(self) -> None:
        self.rooms: dict[str, LiveRoom] = {}
        self._rooms_made = 0

    def is_full(self) -> bool:
        """The limit is on the rooms of all the machine's workers together."""
        return len(self.rooms) + self._counts.on_other_workers(_ALL) >= self._settings.max_rooms

    def other_workers_with(self, code: str) -> list[int]:
        """By their own word. The directory's is better, as one that hangs loses its rooms."""
        return self._counts.other_workers_with(f"room {code}")

    def reason_to_refuse(self) -> str | None:
        if self.is_full():
            return say("server_full", count=self._settings.max_rooms)
        if self._health.draining:
            return say("server_stopping")
        if self._health.strained and self._settings.lateness_limit:
            return say("server_strained")
        return None

    def require_capacity(self) -> None:
        if reason := self.reason_to_refuse():
            raise Refusal("busy", reason)

    def create(self, wanted: WantedRoom, taken: Container[str] = ()) -> LiveRoom:
        """A room with a host, and a code not in `taken`. Like the next two, it is not held yet."""
        live = self.create_blank(new_code(self.rooms, self._rules.standing_rooms, taken))
        if isinstance(wanted, TakeoverPlan):
            live.room.take_over(wanted)
        elif isinstance(wanted, SoloPlan):
            live.room.run_solo(wanted)
        else:
            self._rules.require_allowed_name(wanted.name)
            live.room.configure(wanted)
        return live

    def create_planned(self, code: str, plan: StandingPlan | HeatPlan) -> LiveRoom:
        live = self.create_blank(code)
        live.room.run_by(plan, self._clock())
        return live

    def create_blank(self, code: str) -> LiveRoom:
        most, recording = self._settings.max_spectators, self._settings.recording
        room = Room(code, self._catalogue, most, recording, self._clock())
        skip_past_erasures(room, self._rules)
        self._rooms_made += 1
        parts = self._errands, self._requests, self._health
        return LiveRoom(room, self._rooms_made, *parts, self._forget)

    def hold(self, live: LiveRoom) -> LiveRoom:
        """The operator's rules may have changed while it was being made or restored."""
        self.rooms[live.room.code] = live
        self._publish(live.room.code)
        live.change(lambda room: enforce(room, self._rules, self._clock()))
        return live

    def find(self, code: str) -> LiveRoom:
        live = self.rooms.get(as_code(code))
        if live is None:
            raise Refusal("no_room", say("no_room"))
        return live

    def count_races(self) -> int:
        return sum(live.room.phase == "racing" for live in self.rooms.values())

    def count_sockets(self) -> int:
        return sum(len(live.outlets) for live in self.rooms.values())

    def _forget(self, live: LiveRoom) -> None:
        if self.rooms.get(live.room.code) is live:
            del self.rooms[live.room.code]
            self._publish(live.room.code)

    def _publish(self, code: str) -> None:
        self._counts.publish(_ALL, len(self.rooms))
        self._counts.publish(f"room {code}", code in self.rooms)
