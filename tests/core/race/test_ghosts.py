"""Ghost laps, as input and as poses."""

import math
from dataclasses import replace

import pytest

from racing_core import Ghost, Race, ReplayError
from racing_core.race.ghosts import ghost as ghost_module
from racing_core.tables import load_setup
from tests.core.driving import drive_by_key, in_time, keys_for, kinds


def trial(table="slip-circuit", **changes):
    keys = {"field": ["scout"], "humans": [0], "advise": 0.7, "ghosts": True, "laps": 4}
    return Race(load_setup(table, **keys | changes))


def laps_done(count):
    return lambda state: state.racers[0].lap >= count


def watch_lap(race, lap):
    """Drives on to the end of that lap, and returns each of its steps' states."""
    drive_by_key(race, laps_done(lap - 1), every=1) if lap > 1 else race.advance(3)
    states = []
    while (state := race.state()).racers[0].lap < lap and in_time(race):
        states.append(state)
        if race.tick % 10 == 0:
            race.set_drive(0, keys_for(state.racers[0].advice))
        race.step()
    return [state.racers[0] for state in states]


def worst_error(ghost, steps):
    poses = [(ghost.pose(step.lap_time), step) for step in steps]
    return max(math.hypot(pose.x - step.x, pose.y - step.y) for pose, step in poses)


@pytest.mark.parametrize("table", ["slip-circuit", "desk"])
def test_a_ghost_of_inputs_drives_the_very_lap_and_is_a_few_hundred_bytes(table):
    race = trial(table)
    watch_lap(race, 1)
    race.ghost = None
    steps = watch_lap(race, 2)
    assert len(race.ghost.inputs) < 800
    again = Ghost.from_inputs(race.ghost.inputs, load_setup(table))
    assert worst_error(again, steps) < 1e-6
    assert again.lap_time == race.state().racers[0].lap_times[1]


def test_a_ghost_tells_its_speed_anywhere_on_the_lap():
    race = trial()
    for step in watch_lap(race, 1)[100::200]:
        assert race.ghost.speed_at(step.distance) == pytest.approx(step.speed, abs=900 / 120)


def test_a_lap_with_a_collision_is_kept_as_poses():
    race = trial(field=["dart", "brute"], humans=[1], skills=[0.0], laps=2)
    blocker, mine = race.world.racers
    blocker.put_down(mine.progress.distance + 70.0, mine.progress.lateral)
    race.drivers.slots[0].driving = False
    race.advance(3)
    steps, events = [], []
    while not (state := race.state()).racers[1].lap and in_time(race):
        steps.append(state.racers[1])
        race.set_drive(0, keys_for(state.racers[1].advice))
        events += race.step()
    assert {"bump", "ghost"} <= set(kinds(events))
    assert race.ghost.inputs is None
    assert worst_error(race.ghost, steps) < 4


def test_the_ghost_is_the_best_lap_and_runs_beside_the_next():
    race = trial()
    assert race.state().ghost is None
    events = drive_by_key(race, laps_done(3))
    times = race.state().racers[0].lap_times
    bests = [time for lap, time in enumerate(times) if time == min(times[: lap + 1])]
    assert [event.value for event in events if event.kind == "ghost"] == bests
    drive_by_key(race, lambda state: state.racers[0].lap_time > 5)
    state = race.state()
    assert state.ghost.lap_time == min(times)
    assert math.hypot(state.ghost.x - state.racers[0].x, state.ghost.y - state.racers[0].y) < 200


def test_the_gap_never_jumps_even_at_the_line_and_reaches_the_laps_difference():
    race = trial()
    watch_lap(race, 1)
    before = race.state()
    while before.racers[0].lap < 3 and in_time(race):
        race.set_drive(0, keys_for(before.racers[0].advice))
        events = race.step()
        after = race.state()
        assert abs(after.ghost.gap - before.ghost.gap) < 0.1
        for lap in (event.value for event in events if event.kind == "lap"):
            assert after.ghost.gap == pytest.approx(lap - before.ghost.lap_time, abs=0.01)
        before = after


def test_solo_leaves_the_player_alone_and_the_ghost_outlives_a_new_race():
    race = trial(field=["brute", "dart", "pixie"], humans=[1], names=["A", "Me", "C"])
    race.solo(True)
    assert [(racer.name, racer.car, racer.seat) for racer in race.state().racers] == [
        ("Me", "dart", 0)
    ]
    drive_by_key(race, laps_done(1))
    ghost = race.ghost
    race.solo(False)
    assert len(race.state().racers) == 3
    assert race.ghost is ghost
    race.setup(half_width=100)
    assert race.ghost is None


def test_ghosts_change_nothing_and_begin_at_the_next_line():
    plain, with_ghosts = trial(ghosts=False), trial(ghosts=False)
    for race in (plain, with_ghosts):
        drive_by_key(race, lambda state: state.time > 5)
    with_ghosts.ghosts(True)
    drive_by_key(with_ghosts, laps_done(1))
    assert with_ghosts.ghost is None
    for race in (plain, with_ghosts):
        drive_by_key(race, laps_done(2))
    assert with_ghosts.ghost.inputs
    assert with_ghosts.digest() == plain.digest()


def test_a_restored_race_has_its_ghost_and_the_lap_so_far():
    race = trial()
    drive_by_key(race, lambda state: state.time > 35)
    twin = Race.restore(race.save())
    assert twin.state() == race.state()
    for each in (race, twin):
        drive_by_key(each, laps_done(2))
    assert twin.state() == race.state()
    assert twin.ghost.inputs == race.ghost.inputs


def test_after_a_retune_or_new_physics_a_ghost_still_plays_true(monkeypatch):
    race = trial()
    steps = watch_lap(race, 1)
    retuned = load_setup("slip-circuit", tables={"cars": {"scout": {"grip": 500}}})
    assert worst_error(Ghost.from_inputs(race.ghost.inputs, retuned), steps) < 1e-6
    narrower = replace(retuned, route=replace(retuned.route, half_width=30.0))
    with pytest.raises(ReplayError, match="has changed"):
        Ghost.from_inputs(race.ghost.inputs, narrower)
    monkeypatch.setattr(ghost_module, "PHYSICS", 2)
    with pytest.raises(ReplayError, match="only its poses"):
        Ghost.from_inputs(race.ghost.inputs, retuned)
    assert worst_error(Ghost.load(race.ghost.save()), steps) < 0.5


def test_a_ghost_keeps_its_own_tyres_when_the_race_changes_model():
    race = trial(tyres="rally")
    steps = watch_lap(race, 1)
    race.setup(tyres=None)
    assert worst_error(Race.restore(race.save()).ghost, steps) < 1e-6


def test_cars_without_contact_share_a_grid_slot_and_a_lap_time():
    race = trial(field=["scout"] * 2, humans=[0, 1], no_contact=True, laps=2)
    race.advance(3)
    while not race.state().racers[0].lap and in_time(race):
        for seat in (0, 1):
            race.set_drive(seat, race.state().racers[0].advice)
        race.advance(0.05)
    first, second = race.state().racers
    assert first.lap_times == second.lap_times
