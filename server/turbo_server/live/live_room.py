"""A room joined to its members' sockets."""

import secrets
from typing import Final

from turbo_protocol import Refusal
from turbo_protocol.inbound import Join
from turbo_protocol.outbound import Error, Notice
from turbo_protocol.wire import encode
from turbo_server.live.clerk import Clerk
from turbo_server.live.outlet import Outlet
from turbo_server.rooms.heat import Heat
from turbo_server.rooms.room import Room
from turbo_server.rooms.roster import Member

_TICKS_PER_SNAPSHOT: Final = 2
_CROWD: Final = 32
_CROWD_TURNS: Final = 3


def refuse(outlet: Outlet, refusal: Refusal) -> None:
    outlet.send(encode(Error(code=refusal.code, message=refusal.message)))


def turn_away(outlet: Outlet, refusal: Refusal) -> None:
    refuse(outlet, refusal)
    outlet.close()


class LiveRoom:
    def __init__(self, room: Room, turn: int, clerk: Clerk) -> None:
        """`turn` spreads rooms over the ticks between two snapshots."""
        self.room = room
        self.outlets: dict[Member, Outlet] = {}
        self.closed = False  # here; it may go on elsewhere
        self.ended = False
        self.id = secrets.token_hex(12)
        self.epoch = 0
        self._clerk = clerk
        self._snapshot = b""
        self._news = False
        self._turn = 0
        self._owed = turn % _TICKS_PER_SNAPSHOT

    def join(self, request: Join, outlet: Outlet, now: float) -> Member:
        member = self.room.join(request, now)
        if replaced := self.outlets.get(member):
            turn_away(replaced, Refusal("replaced", "you have joined from another tab or device"))
        self.outlets[member] = outlet
        return member

    def advance(self, steps: int) -> bool:
        """Step the race. True if that leaves a moment to `broadcast`.

        The steps between two snapshots are run together: nobody can tell, and the second finds
        the race still in the CPU's cache.
        """
        owed = self._owed + steps
        self._owed = owed % _TICKS_PER_SNAPSHOT  # kept after a stall, or all rooms would bunch up
        steps = owed - self._owed
        if not steps:
            return False
        heat = self.room.programme.heat
        if heat is None or not heat.moving:
            return False
        intermission = self.room.intermission
        if intermission is not None:
            self.room.wait(intermission, heat, steps)
            self.deliver()
            steps = 0
        for _ in range(steps):
            if notices := heat.step():
                self.room.report(heat, notices)
                self._news = True
        self._snapshot = heat.snapshot()
        return True

    def broadcast(self) -> None:
        for outlet in self._audience():
            outlet.offer(self._snapshot)
        if self._news:
            self._news = False
            self.deliver()

    def _audience(self) -> list[Outlet]:
        """In a crowd, spectators take turns. They draw in the past, between snapshots, anyway."""
        if len(self.outlets) <= _CROWD:
            return list(self.outlets.values())
        self._turn = turn = (self._turn + 1) % _CROWD_TURNS
        return [
            out for who, out in self.outlets.items() if who.seats or who.id % _CROWD_TURNS == turn
        ]

    def report(self, heat: Heat, notices: list[Notice]) -> None:
        self.room.report(heat, notices)
        self.deliver()

    def deliver(self) -> None:
        self._run_errands()
        letters, self.room.outbox = self.room.outbox, []
        for member, notice in letters:
            message = encode(notice)
            if member is None:
                for outlet in self.outlets.values():
                    outlet.send(message)
            elif member in self.outlets:
                self.outlets[member].send(message)
                if isinstance(notice, Error):
                    self.outlets.pop(member).close()

    def close(self, reason: str) -> None:
        self.closed = self.ended = True
        self.room.programme.stop()
        self._run_errands()
        self._turn_all_away(Refusal("room_closed", reason))

    def give_up(self) -> None:
        """The room goes on elsewhere, or after a restart. Nothing here may change it again."""
        self.closed = True
        self._turn_all_away(Refusal("moved", "the room is moving; look it up, and join again"))

    def _turn_all_away(self, refusal: Refusal) -> None:
        outlets, self.outlets = self.outlets, {}
        for outlet in outlets.values():
            turn_away(outlet, refusal)

    def _run_errands(self) -> None:
        programme = self.room.programme
        if programme.to_brief or programme.to_keep:
            self._clerk.attend(programme, self.id, self.epoch, self.report)
