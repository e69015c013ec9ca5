import asyncio
import math

import pytest

from tests.server.rooms.room_helpers import CATALOGUE, join
from turbo_protocol.inbound import Join, Start
from turbo_protocol.options import OptionChanges
from turbo_server.assembly import build_node
from turbo_server.node.outlet import Outlet
from turbo_server.node.scheduler import MOST_CATCH_UP_TICKS
from turbo_server.node.tick_loop import TickLoop
from turbo_server.settings import Settings


class SilentOutlet(Outlet):
    def send(self, message):
        pass

    def offer(self, snapshot):
        pass

    def close(self):
        pass


class FakeClockNode:
    def __init__(self):
        self.now = 1000.0
        self.node = build_node(
            Settings(recording=False, checkpoints=False), CATALOGUE, lambda: self.now
        )
        self.scheduler = self.node.scheduler

    def open(self, **options):
        return self.node.registry.hold(self.node.registry.create(OptionChanges(**options)))

    def race(self):
        room = self.open(laps=50).room
        host = join(room, "Ada", token=room.admission.founder_token, now=self.now)
        room.handle(host, Start(), self.now)
        return room

    def wait(self, seconds):
        self.now += seconds
        return self.scheduler.run_due()


def test_timers_that_fire_early_and_late_add_up_to_no_drift():
    server = FakeClockNode()
    room, wait, turn = server.race(), 0.0, 0
    while server.now < 1010:
        turn += 1
        wait = server.wait(max(wait + [-0.0007, 0.003, 0.011][turn % 3], 0.0001))
    assert room.current_race.race.tick == pytest.approx(int((server.now - 1000) * 120), abs=1)
    assert server.scheduler.dropped_ticks == 0


def test_catch_up_after_a_stall_is_capped_and_counted():
    server = FakeClockNode()
    room = server.race()
    assert 0 < server.wait(0.501) < 1 / 120
    assert room.current_race.race.tick == MOST_CATCH_UP_TICKS
    assert server.scheduler.dropped_ticks == 60 - MOST_CATCH_UP_TICKS
    assert server.scheduler.lateness_counts[-3:] == [0, MOST_CATCH_UP_TICKS, 0]  # 0.25 to 1 s


async def test_a_slow_start_is_not_counted_as_a_stall():
    server = FakeClockNode()
    server.now += 0.5
    TickLoop(server.scheduler, server.node.health, server.node.supervisor, lambda: 0.0, True).stop()
    server.wait(0.01)
    assert (server.scheduler.ticks, server.scheduler.dropped_ticks) == (1, 0)


@pytest.mark.parametrize(
    ("sockets", "since_http", "owns_loop", "blocks"),
    [(32, 1, True, True), (31, 1, True, False), (32, 0, True, False), (32, 1, False, False)],
)
async def test_only_a_busy_tick_in_a_quiet_loop_of_its_own_blocks(
    sockets, since_http, owns_loop, blocks
):
    node = FakeClockNode().node
    node.health.racing_sockets, node.health.http_seen_at = sockets, node.clock() - since_http
    loop = TickLoop(node.scheduler, node.health, node.supervisor, node.clock, owns_loop)
    await asyncio.sleep(0)
    loop.stop()
    assert isinstance(loop._next, asyncio.TimerHandle) != blocks


def test_an_exception_ends_one_room_and_not_the_others(caplog):
    server = FakeClockNode()
    broken, sound = server.race(), server.race()
    join_request = Join(version=1, name="Bo", role="spectator")
    server.node.registry.rooms[broken.code].join(
        broken.identify(join_request), SilentOutlet(), server.now
    )
    broken.current_race.race.world.racers[0].car.x = math.nan  # which no snapshot can hold
    server.wait(0.051)
    assert list(server.node.registry.rooms) == [sound.code]
    assert sound.current_race.race.tick == 6
    assert f"room {broken.code} failed" in caplog.text


def test_a_room_that_nobody_joins_goes_away():
    server = FakeClockNode()
    server.open()
    server.wait(119)
    assert server.node.registry.rooms
    server.wait(2)
    assert not server.node.registry.rooms


def test_many_rooms_are_swept_a_few_a_tick_and_a_closed_one_is_passed_over():
    server = FakeClockNode()
    rooms = [server.open() for _ in range(30)]
    server.wait(121.001)
    rooms[-1].give_up()
    left = [len(server.node.registry.rooms)]
    for _ in range(3):
        server.wait(1 / 120)
        left.append(len(server.node.registry.rooms))
    assert left == [21, 13, 5, 0]
    assert not rooms[-1].ended


def test_rooms_take_turns_over_the_ticks_even_after_a_stall():
    server = FakeClockNode()
    races = [server.race().current_race.race for _ in range(4)]
    server.wait(0.501)
    for _ in range(4):
        before = [race.tick for race in races]
        server.wait(1 / 120)
        steps = sorted(race.tick - tick for race, tick in zip(races, before, strict=True))
        assert steps == [0, 0, 2, 2]


def test_only_a_long_stall_breaks_a_lap():
    server = FakeClockNode()
    room = server.race()
    server.wait(0.4)
    assert room.current_race.interruptions == []
    server.wait(3)
    assert len(room.current_race.interruptions) == 1


@pytest.mark.parametrize(("timer_seconds", "strained"), [(1 / 64, False), (1 / 16, True)])
def test_windows_coarse_timer_is_not_strain_and_longer_waits_are(timer_seconds, strained):
    server = FakeClockNode()
    room, wait, seen = server.race(), 0.0, set()
    while server.now < 1005:
        wait = server.wait(wait + timer_seconds)
        seen.add(server.node.health.strained)
    assert (True in seen) == strained
    assert room.current_race.race.tick == pytest.approx((server.now - 1000) * 120, abs=2)
