"""Rooms as visitors and the operator are shown them, and the choice of one for a quick match."""

from collections.abc import Callable, Iterable

from turbo_protocol import admin
from turbo_protocol.api import RoomListing
from turbo_protocol.modes import MODES
from turbo_server.rooms.people.roster import Member
from turbo_server.rooms.policies.plans import StandingPlan
from turbo_server.rooms.policies.standing import StandingPolicy
from turbo_server.rooms.room import Room

QUICK_MATCH_CARS = 8

_JOINING_SECONDS = 3  # a race that starts sooner might leave a newcomer behind


def socket_path(code: str) -> str:
    return f"ws/{code}"


def listing_of(room: Room) -> RoomListing:
    """The code of a solo room, or of a private one with a password, tells nobody who is in it."""
    options = room.options
    host = room.host_role.host
    if options.private and (options.locked or room.policy.solo):
        options, host = options.model_copy(update={"name": ""}), None
    people = [member for member in room.roster.present() if not (member.bot or member.idle)]
    return RoomListing(
        **vars(options),
        code=room.code,
        socket=socket_path(room.code),
        phase=room.phase,
        host=host.name if host else None,
        drivers=len(room.roster.seats),
        people=sum(len(member.seats) for member in people),
        spectators=room.roster.spectators(),
        screens=len(room.roster.screens()),
        starts_in=room.countdown.seconds_left,
        turns_people_away=room.welcome_watch.turns_people_away,
        has_bans=bool(room.admission.bans),
        standing=room.kind == StandingPolicy.kind,
    )


def listing_while_empty(code: str, plan: StandingPlan) -> RoomListing:
    """Of a standing room that is not open, because nobody is in it."""
    return RoomListing(
        **vars(plan.options),
        code=code,
        socket=socket_path(code),
        phase="lobby",
        host=None,
        drivers=0,
        people=0,
        spectators=0,
        standing=True,
    )


def for_operator(room: Room, node: str, ping_of: Callable[[Member], int | None]) -> admin.OpenRoom:
    options = room.options
    is_closed = options.locked or room.policy.solo
    watch_pass = f"#password={room.admission.operator_pass}" if is_closed else ""
    members = [
        admin.Person(
            id=member.id,
            name=member.name,
            player=member.player,
            seats=[seat.person.name for seat in room.roster.seats_of(member)],
            connected=member.connected,
            bot=member.bot,
            address=member.address,
            has_device=member.device is not None,
            ping_ms=ping_of(member),
        )
        for member in room.roster.members.values()
    ]
    return admin.OpenRoom(
        code=room.code,
        name=options.name,
        node=node,
        table=options.table,
        mode=options.mode,
        phase=room.phase,
        private=not options.open_to_all,
        watch=f"?room={room.code}&watch{watch_pass}",
        members=members,
    )


def quick_match_rank(room: RoomListing) -> int:
    """Highest for the fullest standing room, then for the fullest other. 0 if it will not do."""
    will_do = (
        MODES[room.mode].quick_match
        and room.open_to_all
        and room.phase == "lobby"
        and (room.starts_in is None or room.starts_in > _JOINING_SECONDS)
        and room.auto_start
        and not room.turns_people_away
        and room.drivers < min(room.max_cars, QUICK_MATCH_CARS)
    )
    return room.people + room.standing * (QUICK_MATCH_CARS + 1) if will_do else 0


def quick_match_room(
    public: Iterable[RoomListing], may_enter: Callable[[str], bool]
) -> RoomListing | None:
    """`may_enter` is asked about each room that has banned someone, by its code."""
    rooms = [
        room
        for room in public
        if quick_match_rank(room) and (not room.has_bans or may_enter(room.code))
    ]
    return max(rooms, key=quick_match_rank, default=None)
