"""One driver starting a lap again from the grid, while the others go on."""

import pytest

from racing_core import Race, Replay, verify
from racing_core.replay.laps import clean_laps, ghost_of
from racing_core.tables import load_setup
from tests.core.driving import drive_by_key
from turbo_protocol.modes import MODES


def shared_trial(**changes):
    keys = {"field": ["scout"] * 2, "humans": [0, 1], "advise": 0.7, "laps": 2}
    rules = MODES["time_trial"].setup_keys(2, False)
    race = Race(load_setup("slip-circuit", **keys | rules | changes))
    race.record()
    return race


def restarted_in_lap(lap):
    race = shared_trial()
    drive_by_key(race, lambda state: state.racers[0].lap == lap and state.racers[0].lap_time > 4)
    race.restart_lap(0)
    race.step()
    return race


@pytest.mark.parametrize("lap", [0, 1])
def test_only_that_car_goes_back_and_its_lap_is_timed_as_a_standing_start(lap):
    race = restarted_in_lap(lap)
    mine, other = race.state().racers
    start = shared_trial().state().racers[0]
    assert (mine.x, mine.y, mine.speed, mine.lap) == pytest.approx((start.x, start.y, 0, lap))
    assert other.speed > 100
    drive_by_key(race, lambda state: state.phase == "finished")
    mine, other = race.state().racers
    assert mine.lap_times[lap] == pytest.approx(other.lap_times[0], abs=0.5)
    assert mine.finish_time > sum(mine.lap_times) + 4


def test_the_replay_verifies_and_the_restarted_lap_can_set_a_record():
    race = restarted_in_lap(1)
    drive_by_key(race, lambda state: state.phase == "finished")
    replay = Replay.load(Replay.of(race).save())
    assert verify(replay).ok
    laps = list(clean_laps(replay, 0))
    assert [lap.time for lap in laps] == list(race.state().racers[0].lap_times)
    start, first_pose = shared_trial().state().racers[0], ghost_of(replay, laps[1]).pose(0)
    assert (first_pose.x, first_pose.y) == pytest.approx((start.x, start.y), abs=1)


def test_a_race_saved_during_the_restart_goes_on_the_same():
    race = restarted_in_lap(0)
    again = Race.restore(race.save())
    for each in (race, again):
        each.advance(3)
    assert again.digest() == race.digest()


def test_a_setup_without_the_rule_refuses():
    with pytest.raises(ValueError, match="set lap_restarts"):
        shared_trial(lap_restarts=False).restart_lap(0)
