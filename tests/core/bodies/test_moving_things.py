"""Loose things and set pieces."""

import math

import pytest

from racing_core import Race, Replay, SetupError, verify
from racing_core.replay.laps import board_of, laps_of
from racing_core.tables import load_setup
from tests.core.driving import FLAT_OUT, finish, follow, green_race, hold, kinds, me, stadium

ROAD = stadium(6000, 500)


def disc(x, y, r=40, **more):
    return {"name": "ball", "shape": "circle", "x": x, "y": y, "r": r, **more}


def race_with(moving=True, field=("scout",), **course):
    race = green_race(ROAD, course=course, moving=moving, field=field, countdown=0)
    race.world.racers[0].put_down(0.0, 0.0)
    return race


def body(race, index=0):
    return race.state().bodies[index]


def test_a_race_has_no_bodies_and_no_items_unless_it_asks():
    assert Race(load_setup("pool")).state().bodies == []
    state = Race(load_setup("pool", items=True, moving=True)).state()
    assert (state.bodies[0].kind, state.bodies[0].vx, state.racers[0].item) == ("ball", 0, None)
    assert {"poised cue", "box", "marble"} <= {each.kind for each in state.bodies}


def test_a_car_pushes_a_ball_into_another_and_both_stop_and_are_put_back():
    race = race_with(bodies=[disc(600, 0), disc(800, 20)])
    assert "knock" in kinds(hold(race, FLAT_OUT, 2.4))
    assert body(race, 1).x > 820
    race.world.racers[0].put_down(-2000.0, 0.0)
    race.drive(0, 0, 0)
    race.advance(4.5)
    assert [(each.phase, each.vx) for each in race.state().bodies] == [("resting", 0)] * 2
    assert body(race).x != 600
    race.advance(6)
    assert [(each.x, each.y) for each in race.state().bodies] == [(600, 0), (800, 20)]


def test_a_ball_drops_into_a_pocket_and_comes_back_only_when_no_car_is_at_its_place():
    race = race_with(bodies=[disc(600, 0)], pits=[disc(1000, 0, 120)])
    follow(race, lambda _: body(race).phase == "falling", speed=500)
    race.world.racers[0].put_down(500.0, 0.0)
    race.drive(0, 0, 0)
    race.advance(3)
    assert body(race).phase == "hidden"
    race.world.racers[0].put_down(0.0, 0.0)
    race.advance(0.1)
    assert (body(race).phase, body(race).x) == ("resting", 600)


def test_a_thing_that_is_pushed_for_ever_is_still_put_back():
    race = race_with(bodies=[disc(100, 0, 80, mass=20, roll=5000, bounce=0)])
    hold(race, FLAT_OUT, 1)
    seen = {body(race).phase for _ in range(15 * 8) if race.advance(1 / 8) is not None}
    assert "hidden" in seen


@pytest.mark.parametrize("moving", [False, True])
def test_a_loose_obstacle_moves_only_where_things_move(moving):
    race = race_with(moving, obstacles=[disc(600, 0, loose=True)])
    assert ("hit" in kinds(hold(race, FLAT_OUT, 2.5))) is not moving
    assert (me(race).x > 650) is moving


def test_a_heavy_car_loses_less_to_a_ball():
    def speed_after(car):
        race = race_with(field=[car], bodies=[disc(900, 0, 50)])
        race.set_drive(0, FLAT_OUT)
        while "knock" not in kinds(race.step()):
            before = me(race).speed
        return me(race).speed / before

    assert speed_after("brute") > speed_after("pixie") + 0.25


def test_a_set_piece_warns_for_a_second_and_a_half_and_keeps_its_timetable():
    race = race_with(set_pieces=[disc(900, -300, to=[900, 300], period=6, seconds=1)])
    phases = [body(race).phase for _ in range(2 * 720) if race.step() is not None]
    assert phases[:720] == phases[720:]
    assert phases.count("warning") == 2 * 180
    assert phases[phases.index("moving") - 1] == "warning"


def test_a_pusher_shoves_a_car_and_the_cue_breaks_the_rack():
    race = race_with(set_pieces=[disc(0, -300, to=[0, 100], period=4, seconds=1)])
    assert "knock" in kinds(race.advance(3))
    assert me(race).y > 100
    pool = Race(load_setup("pool", moving=True, field=["scout"], humans=[0]))
    start = pool.state().bodies
    pool.advance(19)
    moved = [
        math.hypot(a.x - b.x, a.y - b.y) for a, b in zip(start, pool.state().bodies, strict=True)
    ]
    assert sum(distance > 30 for distance in moved) >= 8


def test_a_spill_slows_a_car_only_while_it_runs():
    def distance(delay):
        race = race_with(
            set_pieces=[disc(700, 0, 300, effect="slip", period=8, seconds=3, delay=delay)]
        )
        race.advance(5)
        hold(race, FLAT_OUT, 3)
        return me(race).x

    assert distance(0) < distance(30) - 100


def test_bots_steer_round_a_loose_thing():
    race = race_with(bodies=[disc(1200, 0), disc(2200, -30), disc(2700, 40)])
    race.auto(True)
    assert "knock" not in kinds(race.advance(7))
    assert me(race).x > 2800


def test_moving_things_leave_a_board_alone_and_a_lap_that_meets_one_sets_no_record():
    table = {"centre": stadium(1500, 400), "humans": [0], "laps": 2}
    setup = load_setup(table, course={"bodies": [disc(500, 0)]}, moving=True)
    assert board_of(setup, 0) == board_of(load_setup(table, course={}), 0)
    race = Race(setup)
    race.record()
    follow(race, lambda racer: racer.distance > 1500)
    follow(race, lambda racer: racer.finished, lateral=100)
    replay = Replay.load(Replay.of(race).save())
    assert [lap.fault for lap in laps_of(replay, 0)] == ["helped", None]
    assert verify(replay).ok
    replay.data.body_changes[2] += 1
    verdict = verify(replay)
    assert "tape of the bodies" in verdict.message
    (clue,) = verdict.clues
    assert (clue.tick, clue.body, clue.field) == (replay.data.body_changes[0] * 4, 0, "x")
    assert clue.stored - clue.simulated == 0.5
    assert clue.simulated == pytest.approx(500, abs=30)


def test_a_race_with_everything_on_restores_and_verifies_to_the_bit():
    everything = dict.fromkeys(("moving", "items", "slipstream", "shunts", "overtake"), True)
    setup = load_setup("party", laps=1, **everything)
    race, copy = Race(setup), Race(setup)
    race.record()
    events = finish(race)
    while copy.phase != "finished":
        copy = Race.restore(copy.save())
        for _ in range(331):
            if copy.phase != "finished":
                copy.step()
    assert copy.digest() == race.digest()
    assert {"pickup", "item", "knock"} <= set(kinds(events))
    assert verify(Replay.load(Replay.of(race).save())).ok


@pytest.mark.parametrize(
    ("course", "words"),
    [
        ({"bodies": [disc(0, 0, 200)]}, "r from 10 to 80"),
        ({"obstacles": [disc(0, 0, loose=True)] * 41}, "at most 40"),
        ({"set_pieces": [disc(0, 0, seconds=5)]}, "period must be"),
        ({"set_pieces": [disc(0, 0, to=[9000, 0])]}, "more seconds"),
    ],
)
def test_a_body_past_its_limits_is_refused_with_the_cause(course, words):
    with pytest.raises(SetupError, match=words):
        load_setup({"centre": ROAD, "course": course})
