"""Which of a room's sockets get which snapshots."""

from typing import Final

from turbo_server.live.outlet import Outlet, OutletGroup
from turbo_server.rooms.people.roster import Member

_CROWD_SOCKETS: Final = 32  # with more than this, spectators get only some of the snapshots
_SPECTATOR_GROUPS: Final = 3


class Audience:
    """The sockets that want bodies in their snapshots, or else those that do not.

    In a crowd, spectators take turns. Their screens interpolate between snapshots.
    """

    def __init__(self, outlets: dict[Member, Outlet], wants_bodies: bool) -> None:
        crowded = len(outlets) > _CROWD_SOCKETS
        always: list[Outlet] = []
        in_turn: list[list[Outlet]] = [[] for _ in range(_SPECTATOR_GROUPS)]
        for member, outlet in outlets.items():
            if member.wants_bodies == wants_bodies:
                takes_turns = crowded and not member.seats
                (in_turn[member.id % _SPECTATOR_GROUPS] if takes_turns else always).append(outlet)
        self.empty = not always and not any(in_turn)
        self._every_snapshot = _group_of(always)
        self._in_turn = [_group_of(group) for group in in_turn] if crowded else None

    def offer(self, snapshot: bytes, turn: int) -> None:
        """`turn` goes up by one with each snapshot."""
        self._every_snapshot.offer(snapshot)
        if self._in_turn is not None:
            self._in_turn[turn % _SPECTATOR_GROUPS].offer(snapshot)


def _group_of(outlets: list[Outlet]) -> OutletGroup:
    return outlets[0].make_group(outlets) if outlets else OutletGroup([])
