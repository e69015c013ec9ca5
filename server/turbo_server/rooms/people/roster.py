"""Who is in a room, and in which seats."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field

from turbo_protocol import Refusal
from turbo_protocol.inbound import AddSeat, Choose, Join, RemoveSeat, Rename, UseAsController
from turbo_protocol.layout import SNAPSHOTS_PER_SECOND
from turbo_protocol.liveries import COLORS
from turbo_protocol.modes import MOST_ON_A_SCREEN
from turbo_protocol.options import MAX_SEATS
from turbo_protocol.outbound import MemberInfo, OwnPerson, SeatInfo, Welcome
from turbo_protocol.refusal_wording import say, untranslated
from turbo_protocol.wire import MOST_EXTRA_SOCKETS
from turbo_server.rooms.people.names import clean_name, distinct_name
from turbo_server.rooms.people.person import People, Person
from turbo_server.rooms.people.tokens import hashed, new_token, player_id

SEATS_PER_MEMBER = 4
HOLD_SECONDS = 120.0  # for which a member who has dropped out keeps their place
GRACE_SECONDS = 10.0  # enough to reload the page
_UNNAMED = "Spectator"

SeatChange = AddSeat | RemoveSeat | Rename | UseAsController


@dataclass(eq=False)
class Member:
    """One driver or spectator. It outlives its socket, and its token resumes it."""

    id: int
    key: str
    """The hash of its token."""
    name: str
    device: str | None
    """Hashed."""
    bot: bool
    arrived_at: float
    active_at: float
    dropped_at: float | None = None
    ready: bool = False
    seats: list[int] = field(default_factory=list)
    token: str = field(default="", repr=False)
    second_key: str = ""
    """The hash of a token that it was given when its first was not at hand."""
    controller: bool = False
    was_controller: bool = False
    """Whether it has ever been a controller. If so, it never shows other people's cars."""
    screen: bool = False
    password_version: int | None = None
    hidden: bool = False
    missing: bool = False
    """Whether it has been away for longer than a reload takes."""
    idle: bool = False
    unseated_while_away: bool = False
    public_laps: bool = False
    """Whether their own laps, but not their guests', may go on the boards from a private room."""
    snapshots_per_second: int = SNAPSHOTS_PER_SECOND
    last_drive_number: int = 0
    address: str = ""
    """Of its latest socket. It is never stored."""

    @property
    def device_or_key(self) -> str:
        return self.device or self.key

    @property
    def player(self) -> str:
        """Their id in the store. Each of their guests has another."""
        return player_id(self.device_or_key)

    @property
    def connected(self) -> bool:
        return self.dropped_at is None

    def away_for(self, now: float) -> float:
        return 0.0 if self.dropped_at is None else now - self.dropped_at

    def require_seat(self, seat: int) -> None:
        for own in self.seats:
            if own == seat:
                return
        raise Refusal("not_your_seat", f"seat {seat} is not yours; you have {self.seats}")

    def may_sit_down(self) -> bool:
        """False if their seat was freed while they were away, or rejoining would take it back."""
        return not self.seats and not self.unseated_while_away

    def note_join(self, request: Join) -> None:
        self.token = request.token or self.token
        self.dropped_at, self.hidden, self.idle, self.missing = None, False, False, False
        self.unseated_while_away, self.last_drive_number = False, 0
        self.snapshots_per_second = request.snapshots_per_second
        self.bot, self.screen = self.bot or request.bot, request.screen
        self.public_laps = request.public_laps
        if request.controller is not None:
            self.use_as_controller(request.controller)

    def use_as_controller(self, on: bool) -> None:
        self.controller, self.was_controller = on, self.was_controller or on

    def note_activity(self, now: float) -> None:
        self.active_at, self.idle = now, False

    def info(self) -> MemberInfo:
        return MemberInfo(
            id=self.id,
            name=self.name,
            role="driver" if self.seats else "spectator",
            connected=self.connected,
            ready=self.ready,
            seats=list(self.seats),
            controller=self.controller,
            idle=self.idle,
        )


@dataclass(eq=False)
class Seat:
    """A driver's place in the room: a person, and the member whose socket speaks for them."""

    number: int
    member: Member
    person: Person

    def info(self) -> SeatInfo:
        person = self.person
        return SeatInfo(
            seat=self.number,
            member=self.member.id,
            person=person.id,
            name=person.name,
            car=person.car,
            color=person.color,
            tyres=person.tyres,
            guest=person.is_guest,
            team=person.team,
            assist=person.assist,
        )


def has_too_many_controllers(racing: Sequence[Seat]) -> bool:
    """For one screen to show their cars."""
    return sum(seat.member.controller for seat in racing) > MOST_ON_A_SCREEN


class Roster:
    """A room's members and seats."""

    def __init__(
        self,
        max_spectators: int,
        on_vacated: Callable[[int], None],
        people_with_a_result: Callable[[], Container[object]],
    ) -> None:
        """`on_vacated` is given the number of each seat that is given up."""
        self.members: dict[str, Member] = {}  # by key, in order of arrival
        self.seats: dict[int, Seat] = {}
        self.people = People()
        self.arrivals = 0
        self.changed = False  # since whoever announces the room last cleared this
        self._max_spectators = max_spectators
        self._on_vacated = on_vacated
        self._people_with_a_result = people_with_a_result

    def admit(self, request: Join, now: float) -> Member:
        driver = request.role == "driver"
        unnamed = "A screen" if request.screen else _UNNAMED
        name = clean_name(request.name) if request.name or driver else unnamed
        token = request.token or new_token()
        device = hashed(request.device) if request.device else None
        member = Member(
            self.arrivals, hashed(token), name, device, request.bot, now, now, token=token
        )
        if driver:
            self.sit_down(member, name)
        elif not request.token:
            self.require_spectator_place()
        self.arrivals += 1
        self.members[member.key] = member
        return member

    def find(self, token: str | None) -> Member | None:
        if not token:
            return None
        key = hashed(token)
        by_second_key = (member for member in self.members.values() if member.second_key == key)
        return self.members.get(key) or next(by_second_key, None)

    def with_id(self, member_id: int) -> Member | None:
        return next((member for member in self.members.values() if member.id == member_id), None)

    def has(self, member: Member) -> bool:
        return self.members.get(member.key) is member

    def reclaim(self, request: Join, even_if_here: bool) -> Member | None:
        """The driver at this join's device who is away, whatever name it gives.

        A tab that is only out of sight may be a second player's, so its name must be the same.
        """
        if request.token or not request.device or request.role != "driver":
            return None
        device, name = hashed(request.device), clean_name(request.name)
        seats = [seat for seat in self.seated() if seat.member.device == device]
        named = [seat for seat in seats if seat.member.hidden and seat.person.answers_to(name)]
        meant = self._person_meant(device, name, may_be_owner=True)
        away = [seat for seat in seats if seat.person is meant]
        found = seats if even_if_here else away or named
        if not found:
            return None
        seat, member = found[0], found[0].member
        if not member.token:  # a restored room has only its hash
            member.token = new_token()
            member.second_key = hashed(member.token)
        if not seat.person.is_guest:
            self._label(seat, name)
            seat.person.joined_as = name
        return member

    def remove(self, member: Member) -> None:
        for number in member.seats[::-1]:
            self.remove_seat(number)
        del self.members[member.key]
        self.changed = True

    def let_the_absent_go(self, now: float, holds_seats: bool) -> None:
        for member in list(self.members.values()):
            member.missing = member.away_for(now) > GRACE_SECONDS
            if member.away_for(now) > HOLD_SECONDS and not (member.seats and holds_seats):
                self.remove(member)

    def sit_down(self, member: Member, typed_name: str) -> None:
        """For a join. The person whose device it is gets their choices and their points back."""
        self.add_seat(member, typed_name, None).person.joined_as = clean_name(typed_name)

    def add_seat(self, member: Member, typed_name: str, person_id: int | None) -> Seat:
        """A seat that is being held for that person, in a closed tab, moves to this member."""
        if len(member.seats) >= SEATS_PER_MEMBER:
            raise Refusal("room_full", say("own_seats", count=SEATS_PER_MEMBER))
        device, name = member.device_or_key, clean_name(typed_name)
        if person_id is None:
            person = self._person_meant(device, name, may_be_owner=not member.seats)
        elif (person := self.people.by_id.get(person_id)) not in self._unseated_at(device):
            raise Refusal(
                "not_available", untranslated(f"person {person_id} is not yours, or has a seat")
            )
        seat = next((each for each in self.seats.values() if each.person is person), None)
        if seat:
            self._take_from_member(seat)
            seat.member = member
        else:
            seat = self._new_seat(member, person)
        # A member has one seat whose laps are the device's own, and that of a join is the one.
        has_owner = any(not each.person.is_guest for each in self.seats_of(member))
        is_first = not member.seats and person_id is None
        seat.person.is_guest = has_owner or (seat.person.is_guest and not is_first)
        member.seats.insert(len(member.seats) if seat.person.is_guest else 0, seat.number)
        member.use_as_controller(member.controller or seat.person.controller)
        self._label(seat, name)
        return seat

    def change_seats(self, member: Member, request: SeatChange) -> None:
        if isinstance(request, AddSeat):
            self.add_seat(member, request.name, request.person)
        elif isinstance(request, RemoveSeat):
            if member.seats == [request.seat]:
                self.require_spectator_place()
            self.remove_seat(request.seat)
        elif isinstance(request, Rename):
            self.rename(request.seat, request.name)
        else:
            member.use_as_controller(request.on)

    def rename(self, number: int, typed_name: str) -> None:
        seat = self.seats[number]
        seat.person.name = seat.person.typed_name = clean_name(typed_name)
        self._label(seat, seat.person.name)

    def remove_seat(self, number: int) -> None:
        seat = self.seats.pop(number)
        self._take_from_member(seat)
        self.people.note_leaving(seat.person)
        self._on_vacated(number)

    def choose(self, choice: Choose, cars: list[str], teams: int) -> None:
        person = self.seats[choice.seat].person
        car, color = choice.car or person.car, choice.color or person.color
        colors = [person.color, *self.free_colors()]
        if car not in cars:
            raise Refusal(
                "not_available",
                untranslated(f"car is {car!r}; it must be one of {', '.join(cars)}"),
            )
        if color not in colors:
            raise Refusal(
                "not_available",
                untranslated(f"that colour is not free; these are: {', '.join(colors)}"),
            )
        if choice.team is not None and choice.team >= teams:
            raise Refusal(
                "not_available", untranslated(f"team is {choice.team}; this room has {teams} teams")
            )
        person.team = person.team if choice.team is None else choice.team
        person.assist = person.assist if choice.assist is None else choice.assist
        person.car, person.color, person.tyres = car, color, choice.tyres or person.tyres

    def welcome(self, member: Member) -> Welcome:
        seated = [
            OwnPerson(person=seat.person.id, name=seat.person.name, seat=seat.number)
            for seat in self.seats_of(member)
        ]
        unseated = [
            OwnPerson(person=person.id, name=person.name, seat=None)
            for person in self._unseated_at(member.device_or_key)
        ]
        return Welcome(
            token=member.token,
            seats=list(member.seats),
            member=member.id,
            controller=member.controller,
            password_version=member.password_version,
            extra_sockets=MOST_EXTRA_SOCKETS,
            people=seated + unseated,
        )

    def clear_ready(self) -> None:
        for member in self.members.values():
            member.ready = False

    def seats_of(self, member: Member) -> list[Seat]:
        return [self.seats[number] for number in member.seats]

    def present(self) -> list[Member]:
        return [member for member in self.members.values() if member.connected]

    def driver_ids(self) -> list[int]:
        return [seat.member.id for seat in self.seats.values()]

    def seated(self) -> list[Seat]:
        return [self.seats[number] for number in sorted(self.seats)]

    def free_colors(self) -> list[str]:
        """Last come those that a race or a cup still shows for someone who has left."""
        taken = {seat.person.color for seat in self.seats.values()}
        with_a_result = self._people_with_a_result()
        shown = {each.color for each in self.people.by_id.values() if each.id in with_a_result}
        return sorted((color for color in COLORS if color not in taken), key=shown.__contains__)

    def spectators(self) -> int:
        return sum(not member.seats for member in self.present())

    def drivers_here(self) -> int:
        return sum(bool(member.seats) for member in self.present())

    def screens(self) -> list[Member]:
        return [member for member in self.present() if member.screen and not member.seats]

    def showing_controllers(self, racing: Sequence[Seat]) -> list[Member]:
        """Who shows the controllers' cars: every TV, or else the first driver at a computer."""
        if has_too_many_controllers(racing):
            return []
        computers = [m for m in self.present() if m.seats and not (m.was_controller or m.bot)]
        return self.screens() or computers[:1]

    def viewers_of(self, driver: Member, racing: Sequence[Seat]) -> list[Member]:
        """Who needs a driver's own ghosts and splits."""
        return [driver, *self.showing_controllers(racing)[:1]] if driver.controller else [driver]

    def has_spectator_place(self) -> bool:
        return sum(not member.seats for member in self.members.values()) < self._max_spectators

    def require_spectator_place(self) -> None:
        """At the limit, a spectator who has dropped out makes way."""
        if self.has_spectator_place():
            return
        gone = next((m for m in self.members.values() if not m.seats and not m.connected), None)
        if gone is None:
            raise Refusal("room_full", say("spectators", count=self._max_spectators))
        self.remove(gone)

    def _unseated_at(self, device: str) -> list[Person]:
        seated = {seat.person.id for seat in self.seats.values()}
        return [person for person in self.people.at(device) if person.id not in seated]

    def _person_meant(self, device: str, name: str, may_be_owner: bool) -> Person | None:
        """Among a device's people who are not here, a name tells who is meant.

        Any other name is a new one for the device's owner, unless there have been two of those.
        """
        here = [s.person for s in self.seats.values() if s.member.connected]
        away = [person for person in self.people.at(device) if person not in here]
        named = [person for person in away if person.answers_to(name)]
        owners = [person for person in away if may_be_owner and not person.is_guest]
        return named[0] if named else owners[0] if len(owners) == 1 else None

    def _take_from_member(self, seat: Seat) -> None:
        member = seat.member
        member.seats.remove(seat.number)
        if member.seats:
            member.name = self.seats[member.seats[0]].person.name
        else:
            member.ready = False
            if seat.person.is_guest:  # whose erasure would not reach this member
                member.name = _UNNAMED
        seat.person.controller = member.controller

    def _new_seat(self, member: Member, known: Person | None) -> Seat:
        number = next((n for n in range(MAX_SEATS) if n not in self.seats), None)
        if number is None:
            raise Refusal("room_full", say("seats_taken", count=MAX_SEATS))
        person, colors = known or self.people.add(member.device_or_key), self.free_colors()
        person.color = person.color if person.color in colors else colors[0]
        seat = self.seats[number] = Seat(number, member, person)
        return seat

    def _label(self, seat: Seat, name: str) -> None:
        """A name that they have already changes nothing, unless another seat now has it."""
        person = seat.person
        if name not in (person.name, person.typed_name, person.joined_as):
            person.name = person.typed_name = name
        others = [other.person.name for other in self.seats.values() if other is not seat]
        if distinct_name(person.name, others) != person.name:
            person.name = distinct_name(person.typed_name, others)
        person.note_player()
        seat.member.name = self.seats[seat.member.seats[0]].person.name
