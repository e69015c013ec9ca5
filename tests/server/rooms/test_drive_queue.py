import pytest

from tests.server.rooms.room_helpers import racers, racing_room, run
from turbo_protocol import Refusal
from turbo_server.rooms.racing.drive_queue import NEUTRAL, DriveQueue

GO, LEFT, RIGHT = (255, 0, 0, 0), (255, 0, -127, 0), (255, 0, 127, 0)


def played(arrivals, until):
    """The ticks at which the controls change. `arrivals` maps a tick to the drives that come."""
    queue, changes, current = DriveQueue(), [], NEUTRAL
    for now in range(until):
        for tick, controls in arrivals.get(now, []):
            queue.push(tick, controls, now)
        if now >= queue.wake_tick and (taken := queue.take(now)) != current:
            current = taken
            changes.append((now, taken))
    return changes


def test_a_drive_takes_effect_at_the_tick_it_names():
    arrivals = {5: [(20, GO), (21, LEFT), (35, GO)]}
    assert played(arrivals, 60) == [(20, GO), (21, LEFT), (35, GO)]


@pytest.mark.parametrize("tick", [0, 3, 10])
def test_a_late_drive_takes_effect_at_the_next_step(tick):
    assert played({10: [(tick, GO)]}, 20) == [(10, GO)]


def test_a_drive_for_now_does_not_wait_behind_one_for_later():
    assert played({5: [(30, LEFT), (0, GO)]}, 40) == [(5, GO), (30, LEFT)]


def test_overdue_drives_collapse_to_the_newest():
    sweep = [(tick, (255, 0, tick, 0)) for tick in range(1, 90)]
    assert played({100: sweep}, 150) == [(100, (255, 0, 89, 0))]


def test_a_tap_in_a_stall_is_kept_for_as_long_as_it_lasted():
    arrivals = {0: [(0, GO)], 100: [(50, LEFT), (58, GO)]}
    assert played(arrivals, 150) == [(0, GO), (100, LEFT), (108, GO)]


def test_a_press_and_release_in_one_tick_is_not_lost():
    assert played({10: [(0, GO), (0, NEUTRAL)]}, 50) == [(10, GO), (14, NEUTRAL)]


def test_a_stall_is_not_replayed():
    weaving = [(10 + 40 * n, [LEFT, RIGHT][n % 2]) for n in range(14)] + [(590, GO)]
    assert played({600: weaving}, 700) == [(600, RIGHT), (612, GO)]


def test_drives_that_come_during_a_kept_tap_follow_it():
    arrivals = {100: [(50, LEFT), (60, GO)], 103: [(0, RIGHT)]}
    assert played(arrivals, 150) == [(100, LEFT), (110, RIGHT)]


def test_a_drive_not_repeated_for_a_second_goes_neutral():
    assert played({0: [(0, GO)], 100: [(0, GO)]}, 400) == [(0, GO), (220, NEUTRAL)]


def test_a_room_takes_drives_thirty_ticks_ahead_and_no_more():
    room, ada = racing_room("Ada")
    with pytest.raises(Refusal, match="at most 30 past the race's 360"):
        room.drive(ada, (391, 0, *GO, 0))
    room.drive(ada, (390, 0, *GO, 0))
    run(room, 30)
    assert racers(room)[0].speed == 0
    run(room, 1)
    assert racers(room)[0].speed > 0
