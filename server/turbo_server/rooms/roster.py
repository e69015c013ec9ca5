"""Who is in a room, in which seats, and who is its host."""

import secrets
from dataclasses import dataclass, field

from racing_core.setup import MAX_CARS
from turbo_protocol import Refusal
from turbo_protocol.inbound import Choose
from turbo_protocol.options import Role
from turbo_server.rooms.names import clean_name, told_apart

COLORS = ("#e5484d", "#3e8ef7", "#f5b724", "#35b866", "#9d6bf2", "#f27d2a", "#f277bd", "#25c4cf")
_FIRST_CAR = "scout"


@dataclass(eq=False)
class Member:
    id: int
    token: str = field(repr=False)
    name: str
    role: Role
    dropped_at: float | None = None
    seats: list[int] = field(default_factory=list)

    @property
    def connected(self) -> bool:
        return self.dropped_at is None


@dataclass(eq=False)
class Seat:
    number: int
    member: Member
    name: str
    car: str
    color: str


class Roster:
    def __init__(self, max_spectators: int) -> None:
        self.founder_token = _new_token()
        self.founder_came = False
        self.members: dict[str, Member] = {}  # by token, in order of arrival
        self.seats: dict[int, Seat] = {}
        self.host: Member | None = None
        self._max_spectators = max_spectators
        self._arrivals = 0

    def admit(self, name: str, role: Role, token: str | None) -> Member:
        """A newcomer. The founder's token makes them the host, whoever came earlier."""
        founder = token == self.founder_token
        if token is not None and not founder:
            raise Refusal("bad_token", "this room does not know that token; join without one")
        name = clean_name(name) if name or role == "driver" else "Spectator"
        member = Member(self._arrivals, token or _new_token(), name, role)
        if role == "driver":
            member.name = self.add_seat(member, name).name
        elif not founder:
            self._make_room_to_watch()
        self._arrivals += 1
        self.members[member.token] = member
        if founder:
            self.host = member
            self.founder_came = True
        return member

    def add_seat(self, member: Member, name: str) -> Seat:
        number = next((n for n in range(MAX_CARS) if n not in self.seats), None)
        if number is None:
            raise Refusal("room_full", f"all {MAX_CARS} seats are taken; you can still watch")
        name = told_apart(name, (seat.name for seat in self.seats.values()))
        seat = self.seats[number] = Seat(number, member, name, _FIRST_CAR, self.free_colors()[0])
        member.seats.append(number)
        return seat

    def choose(self, choice: Choose, cars: list[str]) -> None:
        seat = self.seats[choice.seat]
        car, color = choice.car or seat.car, choice.color or seat.color
        colors = [seat.color, *self.free_colors()]
        if car not in cars:
            raise Refusal("not_available", f"car is {car!r}; it must be one of {', '.join(cars)}")
        if color not in colors:
            raise Refusal(
                "not_available", f"that colour is not free; these are: {', '.join(colors)}"
            )
        seat.car, seat.color = car, color

    def remove(self, member: Member) -> None:
        del self.members[member.token]
        for number in member.seats:
            del self.seats[number]
        member.seats = []
        if self.host is member:
            self.host = None

    def pass_host(self) -> bool:
        """Make the longest-standing person present the host, a driver if any. False if nobody."""
        others = [m for m in self.members.values() if m.connected and m is not self.host]
        if others:
            self.host = min(others, key=lambda member: not member.seats)
        return bool(others)

    def free_colors(self) -> list[str]:
        taken = {seat.color for seat in self.seats.values()}
        return [color for color in COLORS if color not in taken]

    def spectators(self) -> int:
        return sum(member.connected and not member.seats for member in self.members.values())

    def _make_room_to_watch(self) -> None:
        watchers = [m for m in self.members.values() if not m.seats and m is not self.host]
        if len(watchers) < self._max_spectators:
            return
        gone = next((member for member in watchers if not member.connected), None)
        if gone is None:
            raise Refusal("room_full", f"this room takes {self._max_spectators} spectators")
        self.remove(gone)


def _new_token() -> str:
    return secrets.token_urlsafe(24)
