"""Who has a claim to a place in a busy standing room: those who drive."""

from cachetools import LRUCache

from turbo_server.rooms.people.roster import Roster, Seat

_MOST_REMEMBERED = 256
_RACES_PASSED_OVER = 3  # after which whoever left a car undriven gets another try


class SeatClaims:
    """Remembers who has left a car undriven, so that sitting down again does not clear that."""

    def __init__(self) -> None:
        self._drove: LRUCache[str, bool] = LRUCache(_MOST_REMEMBERED)  # by player id
        self._idle_devices: LRUCache[str, int] = LRUCache(_MOST_REMEMBERED)  # in which race
        self._idle_addresses: LRUCache[str, int] = LRUCache(_MOST_REMEMBERED)
        self._driving_addresses: LRUCache[str, int] = LRUCache(_MOST_REMEMBERED)

    def note(self, seat: Seat, is_driving: bool, race_number: int) -> None:
        self._drove[seat.person.player] = is_driving
        if not is_driving:
            self._idle_devices[seat.member.player] = race_number
        if address := seat.member.address:
            (self._driving_addresses if is_driving else self._idle_addresses)[address] = race_number

    def is_undriven(self, seat: Seat, races_started: int) -> bool:
        was_idle = _is_recent(self._idle_devices.get(seat.member.player), races_started)
        return was_idle and not self._drove.get(seat.person.player)

    def is_from_idle_address(self, seat: Seat, races_started: int) -> bool:
        """Whether cars from its address have lately been left standing, and none has been driven.

        A new device costs nothing, so it would otherwise win such a visitor every next grid.
        """
        address = seat.member.address
        return (
            _is_recent(self._idle_addresses.get(address), races_started)
            and not _is_recent(self._driving_addresses.get(address), races_started)
            and not self._drove.get(seat.person.player)
        )

    def seat_to_free(self, roster: Roster, newcomer: str) -> Seat | None:
        """For the player with that id. A guest has a claim only by driving, and yields first."""
        if newcomer in self._idle_devices and not self._drove.get(newcomer):
            return None
        unclaimed = [
            seat
            for seat in roster.seated()
            if (seat.person.is_guest or seat.member.player in self._idle_devices)
            and not self._drove.get(seat.person.player)
        ]
        return max(unclaimed, key=lambda seat: seat.member.seats.index(seat.number), default=None)


def _is_recent(race_number: int | None, races_started: int) -> bool:
    return race_number is not None and races_started < race_number + _RACES_PASSED_OVER
