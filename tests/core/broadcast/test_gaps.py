"""Gaps to the leader. bench/gaps.py checks 200 races of each mode."""

import pytest

from bench.gaps import VARIANTS, check_race, findings
from racing_core import Drive, Race, Replay
from racing_core.tables import load_setup
from tests.core.driving import circle, green_race, in_time, stadium, toward
from turbo_protocol import decode_snapshot
from turbo_protocol.api_builders import viewer_data
from turbo_protocol.layout import NO_SEAT
from turbo_protocol.modes import MODES
from turbo_protocol.packing import pack_snapshot


def sent(race):
    return decode_snapshot(pack_snapshot(race, [NO_SEAT] * len(race.world.racers), [])).racers


def drive(race, speeds, seconds):
    """Each car keeps to its own lane, at its speed."""
    for _ in range(round(seconds * 30)):
        for row, car in enumerate(race.state().racers):
            aim = race.track.point(car.distance + 120, 100 * row - 50)
            stop = Drive(brake=float(car.speed > 10))
            race.set_drive(row, toward(car, *aim, speeds[row]) if speeds[row] else stop)
        race.advance(1 / 30)


def pair(centre=None):
    return green_race(centre or stadium(12000, 500), field=["scout"] * 2, humans=[0, 1], laps=9)


@pytest.mark.parametrize("variant", VARIANTS)
def test_gaps_agree_with_places_results_and_the_replay(variant):
    found = findings([check_race(variant, seed, laps=1) for seed in (3, 8)])
    assert [each for each in found if not each.holds] == []


def test_a_gap_is_how_long_ago_the_leader_was_there():
    race = pair()
    drive(race, [300, 0], 2)
    drive(race, [300, 300], 4)
    there, behind = race.state().racers[0].distance, sent(race)[1].gap
    began = race.state().time
    while race.state().racers[1].distance < there and in_time(race):
        drive(race, [300, 300], 1 / 30)
    assert behind == pytest.approx(race.state().time - began, abs=0.05)
    assert behind > 2


def test_a_stopped_cars_gap_grows_with_the_clock_and_a_stopped_leader_is_caught():
    race = pair()
    drive(race, [300, 300], 3)
    drive(race, [300, 0], 2)
    before = sent(race)[1].gap
    drive(race, [300, 0], 4)
    assert sent(race)[1].gap == pytest.approx(before + 4, abs=0.05)

    drive(race, [0, 0], 2)
    gaps = []
    while sent(race)[1].place == 2 and in_time(race):
        gaps.append(sent(race)[1].gap)
        drive(race, [0, 300], 1 / 30)
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[-1] < 0.5


def test_a_lapped_car_is_laps_down():
    race = pair(circle(300))
    seen = []
    while race.state().racers[0].lap < 2 and in_time(race):
        drive(race, [280, 0], 0.5)
        leader, parked = race.state().racers
        seen.append(sent(race)[1].laps_down)
        assert seen[-1] == (leader.distance - parked.distance) // race.track.length
    assert set(seen) == {0, 1, 2}


@pytest.mark.parametrize(("mode", "has_gaps"), [("race", 1), ("duel", 0), ("free_roam", 0)])
def test_there_is_no_gap_before_the_start_or_without_laps(mode, has_gaps):
    rules = {"duel": {}} if mode == "duel" else MODES[mode].rules(2)
    race = Race(load_setup("desk", field=["scout"] * 2, **rules))
    race.advance(0.5)
    assert [racer.gap for racer in sent(race)] == [None, None]
    race.advance(4)
    assert [racer.gap is not None for racer in sent(race)] == [has_gaps] * 2


def test_a_restored_race_has_nearly_its_gaps_at_once_and_exactly_soon_after():
    race = Race(load_setup("desk", field=["dart", "brute"], skills=[1, 0.3]))
    race.advance(15)
    restored = Race.restore(race.save())
    assert sent(restored)[1].gap == pytest.approx(sent(race)[1].gap, rel=0.3)
    race.advance(5), restored.advance(5)
    assert sent(restored)[1].gap == pytest.approx(sent(race)[1].gap, abs=0.02)


def test_a_replay_has_each_penalty_when_it_was_given():
    view = {"follow": "humans", "out": "catch_up", "carry_penalty": 1.5, "widest": 2}
    race = Race(load_setup("desk", field=["dart"] * 2, humans=[0, 1], view=view))
    race.record()
    race.auto(True, 0)
    given = []
    while len(given) < 3 and in_time(race):
        given += [(race.tick, 1, e.value) for e in race.step() if e.kind == "catch_up"]
    screening = viewer_data(Replay.of(race))
    assert screening.penalties == given
    assert screening.laps[1].carried_laps == race.world.racers[1].carried_laps != []
