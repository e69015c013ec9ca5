"""Who races next, and who waits for a later race."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from turbo_protocol.modes import MODES, MOST_ON_A_SCREEN
from turbo_protocol.options import RaceOptions
from turbo_server.rooms.people.roster import GRACE_SECONDS, Member, Seat

# Or newcomers, who have had no races, could keep a regular out all evening.
_RACES_SAT_OUT_TO_GO_FIRST = 2


@dataclass(frozen=True)
class LineUp:
    """A room's seats, split by whether the next grid has a place for them."""

    size: int
    """Of the grid. Bots may have the places that are left."""
    starters: list[Seat]
    """In order of their numbers."""
    queue: list[Seat]
    """The next to get a place comes first."""


def attentive_members(seats: Sequence[Seat], now: float) -> list[Member]:
    """Those who are neither idle nor away. One who has only just dropped still counts."""
    members = dict.fromkeys(seat.member for seat in seats)
    return [each for each in members if not each.idle and each.away_for(now) <= GRACE_SECONDS]


def grid_size(options: RaceOptions, room_on_table: int, people: int) -> int:
    """Catch-up gives up its shared view before it leaves a person out, but not for a bot."""
    mode = MODES[options.mode]
    size = min(options.max_cars, mode.most_cars, room_on_table)
    shares_a_view = options.catch_up and mode.catch_up and people <= MOST_ON_A_SCREEN
    return min(size, MOST_ON_A_SCREEN) if shares_a_view else size


def line_up(
    seats: Sequence[Seat], size: int, racing: Sequence[Seat], goes_last: Callable[[Seat], bool]
) -> LineUp:
    """Those who have raced least go first, and of those, whoever has waited longest.

    Anyone who has waited long goes before them, and a seat that a bot would only drive yields to
    all the others. `racing` are in a race that has yet to be counted.
    """
    if len(seats) <= size:
        return LineUp(size, list(seats), [])

    in_race = {seat.person for seat in racing}

    def turn(seat: Seat) -> tuple[bool, int, int, int, bool, int]:
        member, person = seat.member, seat.person
        yields = member.missing or member.idle or goes_last(seat)
        races = person.races + (person in in_race)
        sat_out = 0 if person in in_race else person.races_sat_out + bool(racing)
        long_wait = sat_out if sat_out >= _RACES_SAT_OUT_TO_GO_FIRST else 0
        return yields, -long_wait, races, -sat_out, person.is_guest, person.id

    in_turn = sorted(seats, key=turn)
    return LineUp(size, sorted(in_turn[:size], key=lambda seat: seat.number), in_turn[size:])
