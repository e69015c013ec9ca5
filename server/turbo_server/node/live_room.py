"""A room joined to its members' sockets and to the store."""

import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final

from turbo_protocol import Refusal
from turbo_protocol.inbound import RoomRequest
from turbo_protocol.outbound import Attached, Error, Welcome
from turbo_protocol.refusal_wording import say, untranslated
from turbo_protocol.wire import MOST_EXTRA_SOCKETS, encode
from turbo_server.node.audience import Audience
from turbo_server.node.health import NodeHealth
from turbo_server.node.outlet import Outlet
from turbo_server.node.race_memory import RaceMemory
from turbo_server.node.step_cost import StepCost
from turbo_server.node.store_errands import StoreErrands
from turbo_server.rooms.access import member_with_token
from turbo_server.rooms.people.arrival import Arrival
from turbo_server.rooms.people.roster import Member
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.rooms.racing.store_requests import FateWanted
from turbo_server.rooms.room import Room
from turbo_server.rooms.store_answers import send_ghosts
from turbo_server.shares.owners import owner_of
from turbo_server.shares.request_queue import Account, RequestQueue

_TICKS_PER_TURN: Final = 2  # as in `Audience`

log = logging.getLogger(__name__)


def refuse(outlet: Outlet, refusal: Refusal) -> None:
    outlet.send(encode(Error(code=refusal.code, message=refusal.message)))


def turn_away(outlet: Outlet, refusal: Refusal) -> None:
    refuse(outlet, refusal)
    outlet.close()


class LiveRoom:
    """Sends a `Room`'s snapshots and notices, and passes on its requests to the store.

    Everything is done to the room through `change`, but for a step and a drive, which are too
    frequent to pay for it.
    """

    def __init__(
        self,
        room: Room,
        serial: int,
        errands: StoreErrands,
        requests: RequestQueue,
        health: NodeHealth,
        on_gone: Callable[["LiveRoom"], None],
    ) -> None:
        """`serial` numbers the node's rooms, to spread them over the ticks between snapshots."""
        self.room = room
        self.outlets: dict[Member, Outlet] = {}
        self.extra_outlets: dict[Member, list[Outlet]] = {}  # for drives and snapshots only
        self.outlets_version = 0  # goes up with each change, so others can cache what they find
        self.closed = False  # on this node; another node may have taken it over
        self.ended = False  # for good, so its checkpoint can be deleted
        self.id = secrets.token_hex(12)  # unlike the room's code, this is never used again
        self.epoch = 0  # goes up each time the room changes hands
        self.payer = requests.account_of(None)  # whoever started its race
        self.table_payer = self.payer  # whoever chose its table, if that is from the store
        self.step_cost = StepCost()
        self._errands = errands
        self._health = health
        self._on_gone = on_gone
        self._requests = requests
        self._serial = serial
        self._owed_ticks = 0
        self._memory = RaceMemory()
        self._grouped_version = 0
        self._audience = Audience(serial // _TICKS_PER_TURN)

    def change(self, act: Callable[[Room], object]) -> None:
        """Acts, and delivers what comes of it. An exception ends the room."""
        if not self.closed:
            self._change_even_if_closed(act)

    def handle(self, member: Member, request: RoomRequest, account: Account, now: float) -> None:
        """Within `change`."""
        races_before = self.room.races_started
        self.room.handle(member, request, now)
        self.charge_for_new_race(races_before, account)

    def charge_for_new_race(self, races_before: int, account: Account) -> None:
        """In a room with no host, nobody in particular starts a race."""
        if self.room.races_started != races_before and self.room.has_host:
            self.payer = account

    def join(self, arrival: Arrival, outlet: Outlet, now: float) -> Member:
        """Within `change`."""
        member = self.room.join(arrival, now)
        if member in self.outlets:
            replaced = self.detach(member)
            turn_away(replaced, Refusal("replaced", say("replaced")))
        self.outlets[member] = outlet
        self.outlets_version += 1
        return member

    def detach(self, member: Member) -> Outlet:
        """Returns the member's first socket, and closes its extra ones."""
        self.outlets_version += 1
        for extra in self.extra_outlets.pop(member, []):
            extra.close()
        return self.outlets.pop(member)

    def attach_extra(self, token: str, outlet: Outlet) -> Member:
        """Past the limit the oldest is closed, as its client may have lost it unnoticed."""
        member = member_with_token(self.room, token)
        if member is None:
            raise Refusal("bad_token", "nobody in this room has that token")
        if member not in self.outlets or not member.seats:
            raise Refusal(
                "wrong_moment", untranslated("only a driver who has joined can attach a socket")
            )
        extras = self.extra_outlets.setdefault(member, [])
        extras.append(outlet)
        if len(extras) > MOST_EXTRA_SOCKETS:
            extras.pop(0).close()
        self.outlets_version += 1
        outlet.send(encode(Attached()))
        return member

    def detach_extra(self, member: Member, outlet: Outlet) -> None:
        self.extra_outlets[member].remove(outlet)
        self.outlets_version += 1

    def speaks_for(self, member: Member, outlet: Outlet) -> bool:
        return self.outlets.get(member) is outlet or outlet in self.extra_outlets.get(member, [])

    def set_snapshot_rate(self, member: Member, per_second: int) -> None:
        member.snapshots_per_second = per_second
        self.outlets_version += 1

    def advance(self, ticks: int, node_tick: int, stopwatch: Callable[[], float]) -> bool:
        """Step the race. True if it moved, and `broadcast` is then to be called.

        The steps between two snapshots are run together: nobody can tell, and the later ones find
        the race still in the CPU's cache. `node_tick` is the node's count, with these `ticks`.
        """
        self._owed_ticks += ticks
        due = self._owed_ticks - (node_tick + self._serial) % _TICKS_PER_TURN
        if due <= 0:
            return False
        self._owed_ticks -= due
        try:
            return self._step(due, stopwatch)
        except Exception:
            self.fail()
            return False

    def broadcast(self) -> None:
        try:
            self._audience.send()
            self._deliver()
            for row in self.room.take_new_best_laps():
                job = partial(self.change, partial(send_ghosts, row))
                self._requests.submit_always(self.payer, job)
        except Exception:
            self.fail()

    def save(self, race: FinishedRace) -> None:
        """A room that is being handed over still gets the store's answer."""
        self._errands.save(race, self._change_even_if_closed)

    def fail(self) -> None:
        """Call while handling the exception that the room raised."""
        self._health.faults += 1
        log.exception("room %s failed", self.room.code, extra={"room": self.room.code})
        self.close(say("room_fault"))

    def close(self, reason: str) -> None:
        if self.ended:
            return
        code, self.closed, self.ended = self.room.code, True, True
        self._on_gone(self)
        try:
            self.room.end(reason)
            self._send_store_requests()
        except Exception:
            log.exception("room %s failed while closing", code)
        self._turn_all_away(Refusal("room_closed", reason))
        log.info("room %s closed: %s", code, reason, extra={"room": code, "reason": reason})

    def stand_still(self) -> None:
        """For a hand-over. It takes no more changes, but keeps its sockets until `give_up`."""
        self.closed = True
        self._on_gone(self)

    def give_up(self) -> None:
        """The room goes on elsewhere, or after a restart."""
        self.stand_still()
        self._turn_all_away(Refusal("moved", "the room is moving; look it up, and join again"))

    def _change_even_if_closed(self, act: Callable[[Room], object]) -> None:
        try:
            act(self.room)
            self._deliver()
        except Exception:
            self.fail()
        if self.room.ended_because and not self.closed:
            self.close(self.room.ended_because)

    def _step(self, due: int, stopwatch: Callable[[], float]) -> bool:
        due += due % _TICKS_PER_TURN  # a new room begins with a whole turn
        if due > _TICKS_PER_TURN and self.step_cost.overran_lately():
            self.room.note_lost_ticks(due - _TICKS_PER_TURN)  # catching up would stall again
            due = _TICKS_PER_TURN
        self._memory.prefetch()
        began = stopwatch()
        room_race = self.room.advance(due)
        seconds = stopwatch() - began
        self._memory.follow(room_race)
        if room_race is None:
            return False
        self.step_cost.add(seconds, due)
        self._audience.begin_turn()
        cars = len(room_race.race.world.racers)
        if self._grouped_version != self.outlets_version or self._audience.cars != cars:
            self._audience.regroup(self.outlets, self.extra_outlets, cars)
            self._grouped_version = self.outlets_version
        self._audience.pack(room_race)
        return True

    def _deliver(self) -> None:
        self._send_store_requests()
        encoded: object = None
        message = b""
        for member, notice in self.room.take_outbox():
            if notice is not encoded:  # one notice may be addressed to many members in a row
                encoded, message = notice, encode(notice)
            if member is None:
                for outlet in self.outlets.values():
                    outlet.send(message)
            elif member in self.outlets:
                self.outlets[member].send(message)
                if isinstance(notice, Error):
                    self.detach(member).close()
                elif isinstance(notice, Welcome):
                    self._note_seats_changed(member)

    def _note_seats_changed(self, member: Member) -> None:
        self.outlets_version += 1
        for extra in [] if member.seats else self.extra_outlets.pop(member, []):
            extra.close()

    def _turn_all_away(self, refusal: Refusal) -> None:
        for member in list(self.outlets):
            turn_away(self.detach(member), refusal)

    def _send_store_requests(self) -> None:
        for request in self.room.take_store_requests():
            if isinstance(request, FinishedRace):
                self.save(
                    replace(
                        request,
                        finished_at=time.time(),
                        room_code=self.room.code,
                        room_id=self.id,
                        epoch=self.epoch,
                        owner=owner_of(self.payer.address) or request.owner,
                    )
                )
            elif isinstance(request, FateWanted):
                self._errands.find_fate(request, self.change)
            else:
                self._errands.find_targets(self.id, request, self.payer, self.change)
