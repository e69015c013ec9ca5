"""Scripted races, each with one moment planted in it."""

import pytest

from racing_core import Drive, Event, EventKind, Race, Replay
from racing_core.race.bodies.items.odds import ITEMS
from racing_core.race.broadcast.moment_finder import MomentFinder
from racing_core.replay.broadcast import ReplayBroadcast
from racing_core.tables import load_setup
from tests.core.driving import in_time, toward

STRAIGHT = [[x, 0] for x in range(0, 6001, 500)]
LANES = [-150, 150, -90, 90, -30, 30]
PACE = 300
BOX_AT = 2500
FIZZ = 1.0 + [item.name for item in ITEMS].index("fizz")
FIZZ_SEED, JAM_SEED = 1, 0  # with which the box gives that item


def scripted(cars, speed_of, lane_of=LANES.__getitem__, **changes):
    """The moments of a sprint, which must be the same live as in its replay.

    Each car starts in single file, 0.6 s after the one before, and keeps to its own lane.
    """
    keys = {"centre": STRAIGHT, "open": True, "half_width": 200, "countdown": 0.1}
    race = Race(load_setup(keys, field=["scout"] * cars, humans=list(range(cars)), **changes))
    race.record()
    finder, live = MomentFinder(race.world.setup, race.gap_timer), []
    while race.phase != "finished" and in_time(race, 60):
        state = race.state() if race.tick % 4 == 0 else None
        for row, car in enumerate(state.racers if state else []):
            speed = speed_of(row, state) if state.time > 0.6 * row else 0
            aim = race.track.point(car.distance + 150, lane_of(row))
            race.set_drive(row, toward(car, *aim, speed) if speed else stopping(car))
            if car.item and car.distance > BOX_AT + 200:
                race.use_item(row)
        live += finder.follow(race.world, race.step())
    replay = Replay.load(Replay.of(race).save())
    found = ReplayBroadcast(replay.setup, replay.data).moments
    assert sorted(map(outline, found)) == sorted(map(outline, live))
    return found, replay


def stopping(car):
    return Drive(brake=float(car.vx > 30))


def outline(moment):
    return moment.kind, moment.racers, moment.tick


def steady(row, state):
    return PACE


def stops(row, start, end):
    return lambda each, state: 0 if each == row and start < state.time < end else PACE


def first_tick(replay, kind):
    return next(tick for tick, each, _, _ in replay.data.events if each == kind)


def in_lane(row, x, **more):
    return {"shape": "rect", "x": x, "y": LANES[row], "w": 60, "h": 50, **more}


@pytest.mark.parametrize("cars", [1, 2, 6])
def test_a_procession_has_no_moments(cars):
    assert scripted(cars, steady)[0] == []


def test_a_pass_for_the_lead_is_found_at_the_tick_of_the_pass():
    (moment,), replay = scripted(2, stops(0, 8, 10))
    passed_at = 4 * replay.data.tapes[1].column("place").index(1)
    assert (moment.kind, moment.racers) == ("lead_change", [1, 0])
    assert 0 <= moment.tick - passed_at < 12


def test_a_nose_in_front_for_a_moment_is_no_pass():
    def speed_of(row, state):
        if row == 1 or not 8 < state.time < 12:
            return PACE
        speed_of.passed |= state.racers[0].place == 2
        return 500 if speed_of.passed else 240 if state.time > 9 else 120

    speed_of.passed = False
    found, replay = scripted(2, speed_of)
    assert 1 in replay.data.tapes[1].column("place")
    assert found == []


def test_a_comeback_is_found():
    def speed_of(row, state):
        if row != 1 or state.time < 4:
            return PACE
        return 0 if state.time < 8.5 else 560 if state.racers[1].place > 2 else PACE

    (moment,), _ = scripted(6, speed_of)
    assert (moment.kind, moment.racers, moment.value) == ("comeback", [1], 4)


def boxed(row):
    box = {"shape": "circle", "x": BOX_AT, "y": LANES[row], "r": 16}
    return {"items": True, "course": {"item_boxes": [box]}}


@pytest.mark.parametrize("flat_out", [True, False])
def test_a_boost_is_a_moment_only_if_it_changes_the_order(flat_out):
    def speed_of(row, state):
        return 480 if flat_out and state.racers[row].boost else PACE

    found, replay = scripted(3, speed_of, seed=FIZZ_SEED, **boxed(2))
    used_at = first_tick(replay, "item")
    expected = [("item", [2, 1], used_at, "fizz", 1)] if flat_out else []
    assert [(*outline(each), each.item, each.value) for each in found] == expected


def test_a_spin_that_costs_a_place_is_found():
    def lane_of(row):
        return LANES[max(row - 1, 0)] if row < 2 else LANES[row]

    found, replay = scripted(3, steady, lane_of, seed=JAM_SEED, **boxed(0))
    assert [(*outline(each), each.value) for each in found] == [
        ("item", [1, 2], first_tick(replay, "spin"), -1)
    ]


def test_an_item_just_after_a_restore_is_not_credited_with_all_the_places_since_the_grid():
    race = Race(load_setup("desk", field=["brute", "dart"], skills=[0, 1]))
    race.advance(10)
    assert race.state().racers[1].place == 1
    finder = MomentFinder(race.world.setup, race.gap_timer)
    finder.note(race.tick, Event(EventKind.ITEM, 1, FIZZ))
    assert [each for _ in range(360) for each in finder.follow(race.world, race.step())] == []


def test_of_equal_jumps_only_the_first_is_news():
    ramps = [in_lane(0, 2000, lift=0.002), in_lane(0, 4000, lift=0.002)]
    (moment,), replay = scripted(2, steady, course={"ramps": ramps})
    assert (moment.kind, moment.racers) == ("jump", [0])
    assert first_tick(replay, "jump") < moment.tick < first_tick(replay, "land")


def test_a_jump_into_a_hole_is_not_praised():
    course = {"ramps": [in_lane(0, 2000, lift=0.002)], "pits": [in_lane(0, 2200, w=200)]}
    found, replay = scripted(1, steady, course=course)
    assert first_tick(replay, "fall")
    assert found == []


@pytest.mark.parametrize("cars", [2, 3])
def test_a_pile_up_takes_three_cars(cars):
    found, replay = scripted(cars, stops(0, 8, 11), lane_of=lambda row: 0)
    pile_ups = [sorted(each.racers) for each in found if each.kind == "pile_up"]
    assert first_tick(replay, "bump")
    assert pile_ups == ([[0, 1, 2]] if cars == 3 else [])


def test_a_photo_finish_is_found_with_its_margin_and_comes_first():
    def speed_of(row, state):
        behind = state.racers[0].distance - state.racers[1].distance
        return PACE + (60 if row == 1 and behind > 20 else 0)

    found, replay = scripted(2, speed_of, course={"ramps": [in_lane(0, 2000, lift=0.002)]})
    first, second = (result["finish_time"] for result in replay.results)
    assert [(each.kind, each.racers) for each in found] == [("photo_finish", [0, 1]), ("jump", [0])]
    assert found[0].value == pytest.approx(second - first)
    assert found[0].tick == pytest.approx(first_tick(replay, "finish"), abs=1)


def test_a_duels_moments_are_its_rounds_the_last_first():
    race = Race(load_setup("desk", field=["dart", "brute"], skills=[1, 0], duel={"target": 2}))
    race.record()
    while race.phase != "finished" and in_time(race):
        race.step()
    replay = Replay.of(race)
    won = [(tick, [row]) for tick, kind, row, _ in replay.data.events if kind == "round"]
    found = ReplayBroadcast(replay.setup, replay.data).moments
    assert [(each.tick, each.racers) for each in found if each.kind == "round"] == won[::-1] != []
