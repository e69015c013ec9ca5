"""A room joined to its members' sockets."""

from collections.abc import Iterable

from turbo_protocol import Refusal
from turbo_protocol.inbound import Join
from turbo_protocol.outbound import Error
from turbo_protocol.wire import encode
from turbo_server.live.outlet import Outlet
from turbo_server.rooms.room import Room
from turbo_server.rooms.roster import Member

_TICKS_PER_SNAPSHOT = 2
_CROWD = 32
_CROWD_TURNS = 3


def refuse(outlet: Outlet, refusal: Refusal) -> None:
    outlet.send(encode(Error(code=refusal.code, message=refusal.message)))


def turn_away(outlet: Outlet, refusal: Refusal) -> None:
    refuse(outlet, refusal)
    outlet.close()


class LiveRoom:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.outlets: dict[Member, Outlet] = {}
        self.closed = False
        self._turn = 0

    def join(self, request: Join, outlet: Outlet, now: float) -> Member:
        member = self.room.join(request, now)
        if replaced := self.outlets.get(member):
            turn_away(replaced, Refusal("replaced", "you have joined from another tab or device"))
        self.outlets[member] = outlet
        return member

    def advance(self, steps: int) -> None:
        """Step the race. However many steps are owed, only the last moment is sent."""
        heat = self.room.heat
        if heat is None or not heat.moving:
            return
        for _ in range(steps):
            self.room.step()
        if heat.race.tick % _TICKS_PER_SNAPSHOT < steps or self.room.outbox:
            snapshot = heat.snapshot()
            for outlet in self._audience():
                outlet.offer(snapshot)
            self.deliver()

    def _audience(self) -> Iterable[Outlet]:
        """In a crowd, spectators take turns. They draw in the past, between snapshots, anyway."""
        if len(self.outlets) <= _CROWD:
            return self.outlets.values()
        self._turn = turn = (self._turn + 1) % _CROWD_TURNS
        return [
            out for who, out in self.outlets.items() if who.seats or who.id % _CROWD_TURNS == turn
        ]

    def deliver(self) -> None:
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
        self.closed = True
        outlets, self.outlets = self.outlets, {}
        for outlet in outlets.values():
            turn_away(outlet, Refusal("room_closed", reason))
