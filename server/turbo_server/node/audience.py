"""Which of a room's sockets get which snapshots.

A turn is the time between two snapshots at the full rate. A socket that asked for fewer gets one
every few turns, and a snapshot is packed only in a turn in which somebody is due one.
"""

from typing import Final

from turbo_protocol.layout import SNAPSHOTS_PER_SECOND
from turbo_protocol.wire import snapshot_rate
from turbo_server.node.outlet import Outlet, OutletGroup
from turbo_server.rooms.people.roster import Member
from turbo_server.rooms.racing.room_race import RoomRace

_CROWD_SPECTATORS: Final = 24  # with more than this, they get only some of the snapshots
_CROWD_TURNS: Final = 3
_MOST_EVENT_TURNS: Final = 6  # an event older than this is not worth a sound
# A change of rate can put the rest of one wait and the whole of another between two snapshots.
_KEPT_EVENT_TURNS: Final = 2 * _MOST_EVENT_TURNS

# Turns between snapshots, the turn of the next, and the last turn whose events have been sent.
FeedKey = tuple[int, int, int]
_NO_EVENTS: Final = -1  # in place of that last turn, for an extra socket


class Feed:
    """Sockets that get the same bytes in the same turns."""

    def __init__(self, key: FeedKey, outlets: list[Outlet]) -> None:
        self.period, self.due_turn, self._heard_turn = key
        self.group: OutletGroup = outlets[0].make_group(outlets)

    def heard_until(self, turn: int) -> int:
        """A snapshot sent in that turn carries the events of the turns after this one."""
        if self._heard_turn == _NO_EVENTS:
            return turn
        return turn - 1 if self.period > _MOST_EVENT_TURNS else self._heard_turn

    def mark_sent(self) -> None:
        if self._heard_turn != _NO_EVENTS:
            self._heard_turn = self.due_turn
        self.due_turn += self.period


class SlowDriver:
    """A driver whose snapshots are too far apart to carry events, such as a phone controller.

    It also gets one in each turn in which something befalls its car, so that it can rumble.
    """

    def __init__(self, member: Member, outlet: Outlet, feed: Feed) -> None:
        self.member = member
        self.group = OutletGroup([outlet])
        self.feed = feed


class Audience:
    """A room's sockets, sorted into feeds."""

    def __init__(self, first_turn: int) -> None:
        self.cars = 0  # in the race that the feeds were made for
        self._turn = first_turn
        self._feeds: list[Feed] = []
        self._feed_of: dict[Member, Feed] = {}
        self._slow_drivers: list[SlowDriver] = []
        self._recent_events: list[tuple[int, int]] = []  # each with its turn
        self._events_race_number = 0
        self._due: list[tuple[OutletGroup, bytes]] = []
        self._packed = b""  # the last one of this turn
        self._packed_event_count = -1

    def begin_turn(self) -> None:
        self._turn += 1

    def regroup(
        self, outlets: dict[Member, Outlet], extras: dict[Member, list[Outlet]], cars: int
    ) -> None:
        """A member's extra sockets get their snapshots in the turns between the first one's.

        Whatever a member's rate becomes, its events go on from where its last snapshot left off.
        """
        self.cars = cars
        crowded = len([member for member in outlets if not member.seats]) > _CROWD_SPECTATORS
        sorted_outlets: dict[FeedKey, list[Outlet]] = {}
        keys: dict[Member, FeedKey] = {}
        for member, outlet in outlets.items():
            period = SNAPSHOTS_PER_SECOND // snapshot_rate(member.snapshots_per_second, cars)
            phase = 0
            if crowded and not member.seats:
                period, phase = max(period, _CROWD_TURNS), member.id % _CROWD_TURNS
            is_slow = period > _MOST_EVENT_TURNS
            before = self._feed_of.get(member)
            heard_turn = self._turn - 1
            if before is not None and not is_slow:
                heard_turn = before.heard_until(self._turn)
            key = keys[member] = (period, self._next_turn(period, phase), heard_turn)
            sorted_outlets.setdefault(key, []).append(outlet)
            for index, extra in enumerate([] if is_slow else extras.get(member, [])):
                extra_key = (period, self._next_turn(period, phase + index + 1), _NO_EVENTS)
                sorted_outlets.setdefault(extra_key, []).append(extra)
        feeds = {key: Feed(key, each) for key, each in sorted_outlets.items()}
        self._feeds = list(feeds.values())
        self._feed_of = {member: feeds[key] for member, key in keys.items()}
        self._slow_drivers = [
            SlowDriver(member, outlets[member], feed)
            for member, feed in self._feed_of.items()
            if member.seats and feed.period > _MOST_EVENT_TURNS
        ]

    def pack(self, room_race: RoomRace) -> None:
        """Make this turn's snapshots ready for `send`."""
        self._packed_event_count = -1
        events = room_race.take_events()
        if events or self._recent_events:
            self._remember(events, room_race)
        for driver in self._slow_drivers if events else []:
            seats, feed = driver.member.seats, driver.feed
            if feed.due_turn != self._turn and any(room_race.concerns(e, seats) for e in events):
                self._due.append((driver.group, self._snapshot_for(feed, room_race)))
        for feed in self._feeds:
            if feed.due_turn == self._turn:
                self._due.append((feed.group, self._snapshot_for(feed, room_race)))
                feed.mark_sent()

    def send(self) -> None:
        for group, snapshot in self._due:
            group.offer(snapshot)
        self._due.clear()

    def _next_turn(self, period: int, phase: int) -> int:
        return self._turn + (phase - self._turn) % period

    def _remember(self, events: list[int], room_race: RoomRace) -> None:
        is_same_race = room_race.number == self._events_race_number
        oldest = self._turn - _KEPT_EVENT_TURNS if is_same_race else self._turn
        self._recent_events = [each for each in self._recent_events if each[0] > oldest]
        self._recent_events += [(self._turn, event) for event in events]
        self._events_race_number = room_race.number

    def _snapshot_for(self, feed: Feed, room_race: RoomRace) -> bytes:
        """Every feed's events are the newest few, so feeds with as many have the same ones."""
        oldest = feed.heard_until(self._turn)
        events = [event for turn, event in self._recent_events if turn > oldest]
        if len(events) != self._packed_event_count:
            self._packed, self._packed_event_count = room_race.snapshot(events), len(events)
        return self._packed
