"""Going on from a tick of a replay, with people in some of its cars."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from racing_core import Drive, Race, Replay, ReplayError, take_over
from racing_core.car import Controls
from racing_core.tables import load_setup
from tests.core.driving import drive_by_key, finish, in_time, keys_for, stadium
from turbo_protocol.modes import MODES
from turbo_server.rooms.racing.race_setup import rule_keys

OVAL = {"centre": stadium(600, 250), "field": ["scout", "brute", "dart"]}
MODES_WITH_REPLAYS = ["race", "catch_up", "duel", "time_trial"]


def recorded_drives(replay, row):
    """By the tick at which each came into force."""
    controls, history, drives = Controls(), replay.drives[row], {}
    for tick, word in zip(history.ticks, history.words, strict=True):
        controls.set_word(word)
        drives[tick] = controls.as_drive()
    return drives


def feed(race, replay, rows, until=None):
    drives = [recorded_drives(replay, row) for row in rows]
    while race.tick < (until or replay.ticks):
        for seat, own in enumerate(drives):
            if race.tick in own:
                race.set_drive(seat, own[race.tick])
        race.step()


def as_in_a_room(name, **changes):
    mode = MODES["race" if name == "catch_up" else name]
    keys = rule_keys(mode, moving=True, items=True) | mode.setup_keys(3, name == "catch_up")
    keys |= {"laps": 1, "countdown": 0.5, "finish_clock": True, "patient_clock": True}
    race = Race(replace(load_setup(OVAL), **keys | {"advise": 0.9} | changes))
    race.record()
    return race


@cache
def rough_replay(mode):
    """Two people, one of whom is helped and then leaves the car to a stand-in, and a bot."""
    desk = load_setup("desk", field=OVAL["field"])
    table = {"table": desk.table, "route": desk.route}
    race = as_in_a_room(mode, **table, humans=(0, 2), time_limit=9.0)
    race.assist(True, 1)
    chance = Random(1)
    while race.phase != "finished" and in_time(race):
        race.auto(race.tick > 700, 1)
        for seat, slot in enumerate(race.drivers.seats):
            race.set_drive(seat, keys_for(slot.driver.controls))
            if chance.random() < 0.1:
                race.use_item(seat)
        if race.tick == 800:
            race.respawn(0)
        race.advance(10 / 120)
    return Replay.load(Replay.of(race).save())


@cache
def won_easily(mode="race"):
    """The race ends as the person in row 0 finishes, with both bots still out."""
    race = as_in_a_room(mode, humans=(0,), skills=(None, 0.0, 0.0))
    race.auto(True)
    finish(race)
    assert [racer.finish_time is None for racer in race.state().racers] == [False, True, True]
    return Replay.of(race)


@pytest.mark.parametrize("mode", MODES_WITH_REPLAYS)
@pytest.mark.parametrize(("tick", "rows"), [(0, (1,)), (601, (0,)), (650, (2, 1))])
def test_the_recorded_drives_give_the_original_digest(mode, tick, rows):
    replay = rough_replay(mode)
    race = take_over(replay, tick, *rows)
    assert race.tick == tick
    feed(race, replay, rows)
    assert (race.phase, race.digest()) == ("finished", replay.data.digests[-1])


def test_the_last_tick_can_be_taken_over():
    replay = won_easily()
    race = take_over(replay, replay.ticks - 1, 1)
    feed(race, replay, [1])
    assert race.digest() == replay.data.digests[-1]


def test_one_other_drive_makes_it_another_race_in_which_bots_drive_the_rest():
    replay = rough_replay("race")
    race = take_over(replay, 300, 1)
    race.set_drive(0, Drive(steer=0.3))
    race.step()
    assert not race.takeover.as_recorded
    assert [(racer.human, racer.auto) for racer in race.state().racers] == [
        (False, False),
        (True, False),
        (False, False),
    ]
    before = [racer.distance for racer in race.state().racers]
    feed(race, replay, [1])
    assert race.digest() != replay.data.digests[-1]
    assert all(race.state().racers[row].distance > before[row] + 1000 for row in (0, 2))


@pytest.mark.parametrize("mode", ["race", "catch_up"])
def test_whoever_takes_a_bots_car_is_waited_for_and_followed(mode):
    replay = won_easily(mode)
    race = take_over(replay, replay.ticks - 60, 1)
    race.set_drive(0, Drive())
    race.advance(3)
    assert race.phase == "racing"
    assert mode == "race" or race.world.view.followed == 1
    drive_by_key(race, lambda state: state.phase == "finished")
    assert race.state().racers[1].finish_time is not None
    assert race.world.racers[1].penalty == 0


def test_a_car_that_is_already_home_does_not_end_the_race():
    race = as_in_a_room("race", humans=(0,), skills=(None, 1.0, 0.0), advise=0.0)
    race.auto(True)
    while not race.world.racers[1].finished and in_time(race):
        race.step()
    home_at = race.tick
    finish(race)
    taken = take_over(Replay.of(race), home_at, 1)
    taken.set_drive(0, Drive(brake=1))
    finish(taken)
    assert all(racer.finish_time for racer in taken.state().racers)


@pytest.mark.parametrize("departs", [False, True])
def test_a_save_goes_on_to_the_same_end(departs):
    replay = rough_replay("catch_up")
    race = take_over(replay, 400, 1)
    if departs:
        race.set_drive(0, Drive(steer=0.3))
    feed(race, replay, [] if departs else [1], until=500)
    restored = Race.restore(race.save())
    for each in (race, restored):
        feed(each, replay, [1])
    assert restored.digest() == race.digest()
    assert (race.digest() != replay.data.digests[-1]) == departs


def test_a_replay_that_stops_short_is_driven_on_by_bots():
    race = as_in_a_room("race", humans=())
    race.advance(2)
    taken = take_over(Replay.of(race), 200, 0)
    taken.auto(True)
    finish(taken)
    assert taken.state().racers[0].finish_time is not None


def test_what_cannot_be_taken_over_is_refused_with_its_cause():
    replay = rough_replay("race")
    for tick, rows, cause in [
        (-1, [0], "tick is -1; it must be from 0 to"),
        (replay.ticks, [0], f"it must be from 0 to {replay.ticks - 1}"),
        (5, [3], "row is 3; it must be from 0 to 2"),
        (5, [1, 1], "each may be given once"),
    ]:
        with pytest.raises(ValueError, match=cause):
            take_over(replay, tick, *rows)
    with pytest.raises(ReplayError, match="from physics 99"):
        take_over(replace(replay, physics=99), 5, 0)
    with pytest.raises(ValueError, match="cannot be recorded"):
        take_over(replay, 0, 0).record()


@pytest.mark.parametrize("tick", [500, 1000])
def test_drives_that_do_not_give_the_digests_are_refused(tick):
    replay = Replay.load(rough_replay("race").save())
    history = replay.drives[1]
    history.words = [
        0 if tick - 100 < at < tick else word
        for at, word in zip(history.ticks, history.words, strict=True)
    ]
    with pytest.raises(ReplayError, match="do not give the replay's digest at tick"):
        take_over(replay, tick, 0)
