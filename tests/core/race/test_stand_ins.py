"""What a bot's share of a person's race does to the finish clock and the places."""

import pytest

from racing_core import Race, Replay, verify
from racing_core.maths import LARGEST
from racing_core.replay.replay import people_in, with_names
from racing_core.tables import load_setup
from tests.core.driving import in_time, stadium
from turbo_protocol.api_builders import viewer_data

FAST, SLOW = 0, 1


def race_of_two(**changes):
    keys = {"field": ["dart", "scout"], "humans": [0, 1], "names": ["Fast", "Tortoise"], "laps": 1}
    rules = {"finish_clock": True, "advise": 1.0, "no_contact": True}
    race = Race(load_setup({"centre": stadium(1000, 300)}, **keys | rules | changes))
    race.record()
    return race


def drive(race, until):
    """Both follow the coach, unless a bot has the wheel, and the slow one barely accelerates."""
    while race.phase != "finished" and not until(race) and in_time(race):
        if race.tick % 6 == 0:
            for seat, racer in enumerate(race.state().racers):
                pedal = racer.advice.throttle * (0.3 if seat == SLOW else 1)
                race.drive_seat(seat, pedal, racer.advice.brake, racer.advice.steer)
        race.step()


def share_of_lap(race):
    return race.world.racers[FAST].progress.distance / race.track.length


def places(race):
    return [racer.place for racer in race.state().racers]


@pytest.mark.parametrize(
    ("bot_from", "bot_until", "starts_clock", "expected"),
    [
        (0.2, 0.4, True, [1, 2]),
        (0.9, 2.0, False, [1, 2]),
        (0.0, 0.9, False, [2, 1]),
        (0.1, 2.0, False, [2, 1]),
    ],
)
def test_a_stand_in_starts_no_clock_and_wins_nothing(bot_from, bot_until, starts_clock, expected):
    race = race_of_two()
    drive(race, lambda race: share_of_lap(race) >= bot_from)
    race.auto(True, FAST)
    drive(race, lambda race: share_of_lap(race) >= bot_until or race.world.racers[FAST].finished)
    race.auto(False, FAST)
    drive(race, lambda race: race.world.racers[FAST].finished)
    assert not race.world.racers[SLOW].finished
    assert (race.world.timing.closes_at() < LARGEST) == starts_clock

    restored = Race.restore(race.save())
    for each in (race, restored):
        drive(each, lambda _: False)
        assert places(each) == expected
    replay = Replay.of(race)
    assert viewer_data(replay).places == [racer.place for racer in race.state().racers]
    assert verify(replay).ok
    assert [result["place"] for result in replay.results] == expected


def test_the_clock_starts_when_someone_who_dropped_out_at_the_line_is_back():
    race = race_of_two()
    drive(race, lambda race: share_of_lap(race) >= 0.9)
    race.auto(True, FAST)
    drive(race, lambda race: race.world.racers[FAST].finished)
    race.advance(1)
    race.auto(False, FAST)
    race.step()
    assert race.world.timing.closes_at() == pytest.approx(15 + 1.25 * race.state().time, abs=0.05)


def test_a_duel_is_won_by_the_person_who_drove():
    race = race_of_two(duel={"target": 2}, no_contact=False)
    race.auto(True, FAST)
    drive(race, lambda _: False)
    duel = race.state().duel
    assert duel.points[FAST] > duel.points[SLOW]
    assert (duel.champion, places(race)) == (SLOW, [2, 1])


def test_a_renamed_replay_has_no_trace_of_the_name_and_still_verifies():
    race = race_of_two()
    drive(race, lambda race: race.tick > 500)
    file = with_names(Replay.of(race).save(), {SLOW: "Other"})
    replay = Replay.load(file)
    assert "Tortoise" not in repr((replay.setup, replay.results))
    assert (people_in(file), replay.results[FAST]["name"]) == ([0, 1], "Fast")
    assert verify(replay).ok
