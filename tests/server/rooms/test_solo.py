"""Rooms for one person."""

import pytest

from tests.server.rooms.room_helpers import CATALOGUE, join, restarted, run, why_closed
from turbo_protocol import Refusal
from turbo_protocol.inbound import AddSeat, Configure, Start, Stop
from turbo_protocol.options import RoomOptions
from turbo_server.rooms.policies.trial import TrialPlan
from turbo_server.rooms.room import Room


def empty_trial(ghost="medal", car=None, catalogue=CATALOGUE, recording=True, **options):
    room = Room("BCDFG", catalogue, 3, recording=recording, now=0.0)
    options = RoomOptions(**{"table": "oval", "mode": "time_trial"} | options)
    room.run_solo(TrialPlan(options=options, car=car, ghost=ghost))
    room.series.seed = 1
    return room


def trial(**plan):
    room = empty_trial(**plan)
    return room, join(room, token=room.admission.founder_token, device="phone")


def test_the_race_starts_as_its_nameless_founder_joins_and_again_at_each_start():
    room, driver = trial(car="brute")
    info = room.info()
    assert (info.solo, info.phase, info.options.private) == ("trial", "racing", True)
    assert [(seat.name, seat.car) for seat in info.seats] == [("Driver", "brute")]
    run(room, 200)
    room.handle(driver, Start(), 2.0)
    assert (room.races_started, room.current_race.race.tick) == (2, 0)


@pytest.mark.parametrize("role", ["driver", "spectator"])
def test_a_stranger_who_has_the_code_is_kept_out_before_and_after_the_founder_comes(role):
    for room in empty_trial(), trial()[0]:
        for device in None, "other":
            with pytest.raises(Refusal, match="for one person"):
                join(room, "Bo", role, device=device)


def test_the_operator_may_watch_but_cannot_sit_down():
    room, driver = trial()
    operator = join(room, role="spectator", password=room.admission.operator_pass)
    join(room, "Op", token=operator.token)
    assert [seat.member for seat in room.roster.seated()] == [driver]


def test_a_second_tab_takes_the_first_ones_place():
    room, driver = trial()
    assert join(room, device="phone") is driver
    assert (len(room.roster.seats), room.races_started) == (1, 1)


@pytest.mark.parametrize("asked", [AddSeat(name="Bo"), Configure(private=False), Stop()])
def test_it_cannot_be_made_an_ordinary_room(asked):
    room, driver = trial()
    with pytest.raises(Refusal, match="does not take"):
        room.handle(driver, asked, 0.0)


def test_it_closes_when_its_driver_leaves_but_waits_out_a_reload():
    room, driver = trial()
    room.drop(driver, 0.0)
    assert why_closed(room, 20.0) is None
    assert why_closed(room, 31.0)
    room, driver = trial()
    room.leave(driver, 0.0)
    assert why_closed(room, 0.0)


def test_it_comes_back_from_its_checkpoint_as_what_it_was():
    room, driver = trial(car="brute", ghost="own")
    run(room, 200)
    back = restarted(room)
    assert (back.policy.plan, back.info().solo) == (room.policy.plan, "trial")
    join(back, token=driver.token)
    assert (back.races_started, back.current_race.race.tick) == (1, 200)
