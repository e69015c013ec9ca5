"""One socket's messages to its room."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

from turbo_protocol import Refusal, inbound
from turbo_protocol.refusal_wording import untranslated
from turbo_protocol.wire import WireDrive, decode_request
from turbo_server.background_tasks import BackgroundTasks
from turbo_server.node.drive_pacer import DrivePacer, looks_like_drive
from turbo_server.node.join_gate import JoinGate, Visitor
from turbo_server.node.live_room import LiveRoom, refuse, turn_away
from turbo_server.node.outlet import Listener, Outlet
from turbo_server.node.table_choice import TableChoice
from turbo_server.rooms.access import is_host
from turbo_server.rooms.people.arrival import Arrival
from turbo_server.rooms.people.roster import Member
from turbo_server.rooms.room import Room
from turbo_server.settings import Settings
from turbo_server.shares.payer import current_payer
from turbo_server.shares.request_queue import RequestQueue
from turbo_server.token_bucket import TokenBucket

_BURST_SECONDS: Final = 10

Connect = Callable[[LiveRoom, Outlet, Visitor], "Connection"]
"""`Connection`, with the node's parts already given."""


class Connection(Listener):
    """Decodes a socket's messages, limits their rate, and hands them to the room in order.

    A drive is cheap and urgent, so it goes straight there. All else goes by the `RequestQueue`.
    """

    def __init__(
        self,
        settings: Settings,
        gate: JoinGate,
        tables: TableChoice,
        requests: RequestQueue,
        tasks: BackgroundTasks,
        clock: Callable[[], float],
        live: LiveRoom,
        outlet: Outlet,
        visitor: Visitor,
    ) -> None:
        rate = settings.messages_per_second
        self._settings = settings
        self._gate = gate
        self._tables = tables
        self._requests = requests
        self._tasks = tasks
        self._clock = clock
        self._live = live
        self._outlet = outlet
        self._visitor = visitor
        # Kept now, because messages come by callback, outside the request's task.
        self._account = requests.account_of(current_payer())
        self._bucket = TokenBucket(rate, rate * _BURST_SECONDS, clock())
        self._pacer = DrivePacer()
        self._member: Member | None = None
        self._is_extra = False
        self._turned_away = False
        self._closed = False
        self._checked_version = -1  # the last `outlets_version` that had this socket
        self._waiting: list[bytes | str] | None = None  # what has come while `_after` waits

    def receive(self, data: bytes | str) -> None:
        if self._is_ignored():
            return
        try:
            now = self._clock()
            self._count_message(now)
            if isinstance(data, bytes) and self._member is not None and looks_like_drive(data):
                self._receive_drive(self._member, data, now)
            else:
                self._requests.submit(self._account, partial(self._handle, data))
        except Refusal as refusal:
            self._turn_away(refusal)
        except Exception:
            self._live.fail()

    def charge_for(self, work: Callable[[], None]) -> bool:
        return self._requests.run_now(self._account, work)

    def expire_unless_joined(self) -> None:
        if self._member is None:
            seconds = self._settings.join_seconds
            self._turn_away(Refusal("join_first", f"no join came within {seconds:g} seconds"))

    def closed(self) -> None:
        self._closed = True
        job = partial(self._live.change, self._drop)
        self._requests.submit_always(self._account, job)  # after its last requests

    def _drop(self, room: Room) -> None:
        if self._member is None or self._superseded():
            return
        if self._is_extra:
            self._live.detach_extra(self._member, self._outlet)
        else:
            self._live.detach(self._member)
            room.drop(self._member, self._clock())

    def _is_ignored(self) -> bool:
        room_has_gone = self._live.closed and self._member is not None
        return self._turned_away or self._superseded() or room_has_gone

    def _superseded(self) -> bool:
        """Whether the member has left, or speaks through a newer socket."""
        if self._member is None or self._checked_version == self._live.outlets_version:
            return False
        if not self._live.speaks_for(self._member, self._outlet):
            return True
        self._checked_version = self._live.outlets_version
        return False

    def _count_message(self, now: float) -> None:
        seats = len(self._member.seats) if self._member is not None else 1
        if not self._bucket.spend(now, 1 / max(seats, 1)):
            rate = self._settings.messages_per_second
            raise Refusal(
                "too_fast", untranslated(f"the limit is {rate} messages a second for each seat")
            )

    def _receive_drive(self, member: Member, data: bytes, now: float) -> None:
        if self._pacer.may_pass(now):
            for held in self._pacer.take_ahead():
                self._drive_at_once(member, held)
            self._drive_at_once(member, data)
        elif self._pacer.hold(data):
            self._requests.submit_bulk(self._account, self._handle_held_drives)

    def _drive_at_once(self, member: Member, data: bytes) -> None:
        try:
            drive = decode_request(data)
            if isinstance(drive, tuple):
                self._live.room.drive(member, drive)
        except Refusal:  # answering costs more, so that is done in the queue
            self._requests.submit(self._account, partial(self._handle, data))

    def _handle_held_drives(self) -> None:
        for data in self._pacer.release():
            self._handle(data)

    def _handle(self, data: bytes | str) -> None:
        self._try(lambda _: self._dispatch(data))

    def _try(self, act: Callable[[Room], object]) -> None:
        if self._is_ignored():
            return
        if self._live.closed:
            refuse(self._outlet, Refusal("moved", "the room is no longer here; look it up again"))
        self._live.change(partial(self._act_or_refuse, act))

    def _act_or_refuse(self, act: Callable[[Room], object], room: Room) -> None:
        """Not nested in `_try`, because mypyc makes a reference cycle of a nested function."""
        try:
            act(room)
        except Refusal as refusal:
            refuse(self._outlet, refusal)

    def _decode(self, data: bytes | str) -> inbound.Request | WireDrive:
        limit = self._settings.max_message_bytes
        if len(data) > limit:
            raise Refusal("too_large", f"the message is {len(data)} bytes; the limit is {limit}")
        if isinstance(data, str):
            raise Refusal("malformed", "the message is text; it must be binary msgpack")
        return decode_request(data)

    def _dispatch(self, data: bytes | str) -> None:
        request, live, member = self._decode(data), self._live, self._member
        if member is not None and isinstance(request, tuple):
            live.room.drive(member, request)
        elif self._is_extra:
            raise Refusal("forbidden", untranslated("an extra socket takes only drives"))
        elif member is not None and isinstance(request, inbound.Ping):
            live.room.ping(member, request, self._clock())
        elif self._waiting is not None:
            self._waiting.append(data)
        elif isinstance(request, inbound.Join | inbound.Attach):
            self._enter(request)
        elif member is None or isinstance(request, tuple | inbound.Ping):
            raise Refusal("join_first", "the first message must be a join")
        elif isinstance(request, inbound.Leave):
            live.detach(member)
            live.room.leave(member, self._clock())
            self._outlet.close()
        elif isinstance(request, inbound.SetSnapshotRate):
            live.set_snapshot_rate(member, request.per_second)
        else:
            self._after(
                self._precondition_of(member, request), partial(self._pass_on, member, request)
            )

    def _enter(self, request: inbound.Join | inbound.Attach) -> None:
        gate, live, visitor = self._gate, self._live, self._visitor
        if self._member:
            raise Refusal("already_joined", "this socket has joined already")
        if isinstance(request, inbound.Attach):
            self._member, self._is_extra = gate.attach(live, request, self._outlet, visitor), True
            return
        arrival = gate.check(live, request, visitor)
        name = arrival.request.name
        asking = gate.ask_hook(live, name, request.role, visitor) if arrival.brings_a_name else None
        self._after(asking, partial(self._admit, arrival))

    def _admit(self, arrival: Arrival, _: Room) -> None:
        races_before = self._live.room.races_started  # a join starts a solo room's race
        self._member = self._gate.admit(self._live, arrival, self._outlet, self._visitor)
        self._live.charge_for_new_race(races_before, self._account)

    def _precondition_of(
        self, member: Member, request: inbound.RoomRequest
    ) -> Awaitable[None] | None:
        """What must be awaited before the room is given that request, if anything."""
        if isinstance(request, inbound.AddSeat | inbound.Rename):
            self._gate.check_name(member, request)
            return self._gate.ask_hook(self._live, request.name, "driver", self._visitor)
        if isinstance(request, inbound.Configure):
            self._gate.check_name(member, request)
            if is_host(self._live.room, member) and self._tables.needs_fetching(request):
                return self._tables.fetch(request, self._live, self._account)
        return None

    def _pass_on(self, member: Member, request: inbound.RoomRequest, _: Room) -> None:
        self._live.handle(member, request, self._account, self._clock())

    def _after(self, waited_for: Awaitable[None] | None, act: Callable[[Room], None]) -> None:
        """Later messages wait too, but for drives and pings."""
        if waited_for is None:
            act(self._live.room)
        else:
            self._waiting = []
            self._tasks.run(self._requests.timed(self._account, self._wait_for(waited_for, act)))

    async def _wait_for(self, waited_for: Awaitable[None], act: Callable[[Room], None]) -> None:
        try:
            await waited_for
            if not self._closed:
                self._try(act)
        except Refusal as refusal:
            refuse(self._outlet, refusal)
        finally:
            waiting, self._waiting = self._waiting or [], None
            for data in waiting:
                self._requests.submit_always(self._account, partial(self._handle, data))

    def _turn_away(self, refusal: Refusal) -> None:
        self._turned_away = True
        turn_away(self._outlet, refusal)
