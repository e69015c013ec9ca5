"""A race that is copied or pickled runs on just as its original does."""

import copy
import os
import pickle
import subprocess
import sys

import pytest

from racing_core import COMPILED, Race, Replay, take_over, verify
from racing_core.tables import load_setup
from tests.core.driving import finish, stadium

WAYS = {"deepcopy": copy.deepcopy, "pickle": lambda race: pickle.loads(pickle.dumps(race))}
ITEMS = {"items": True, "moving": True, "slipstream": True, "overtake": True}
RULES = {
    "items": ITEMS,
    "duel": {"field": ["scout", "dart", "brute"], "duel": {"peas": True, "tighten": True}},
    "ghosts": {"ghosts": True, "solo": True},
}
each_way = pytest.mark.parametrize("copied", WAYS.values(), ids=WAYS)


def race_under_way(table, seconds, **rules):
    race = Race(load_setup(table, humans=[0], **rules))
    race.record()
    race.auto()
    race.advance(seconds)
    return race


def short_race(seconds):
    return race_under_way({"centre": stadium(600, 250)}, seconds, field=["scout"] * 2, laps=1)


def gaps(race):
    return [standing.gap for standing in race.standings()]


@each_way
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_copy_runs_on_to_the_same_digest(copied, rules):
    race = race_under_way("desk", 28, **rules)
    twin = copied(race)
    assert gaps(twin) == gaps(race)
    assert twin.advance(8) == race.advance(8)
    assert (twin.digest(), twin.state(), gaps(twin)) == (race.digest(), race.state(), gaps(race))
    assert twin.save() == race.save()


@each_way
def test_driving_a_copy_leaves_the_original_alone(copied):
    race = short_race(4)
    before = race.save(), race.recording.log.since()
    twin = copied(race)
    twin.auto(False)
    twin.drive(1, 0, 1)
    twin.advance(2)
    assert (race.save(), race.recording.log.since()) == before != twin.save()


@each_way
@pytest.mark.parametrize("seconds", [0, 5.5, 30])
def test_a_copy_goes_on_recording_and_gives_the_same_replay(copied, seconds):
    race = short_race(seconds)
    twin = copied(race)
    assert finish(twin) == finish(race)
    assert Replay.of(twin).save() == Replay.of(race).save()
    assert verify(Replay.of(twin)).ok


@each_way
def test_a_copy_of_a_race_that_was_taken_over_plays_the_rest_of_its_recording(copied):
    recorded = short_race(30)
    race = take_over(Replay.of(recorded), 500, 1)
    race.auto()
    race.advance(1)
    twin = copied(race)
    assert finish(twin) == finish(race)
    assert twin.digest() == race.digest()


def test_a_pickle_loads_in_a_process_whose_core_runs_the_other_way():
    program = """
import copy, pickle, sys
race = copy.deepcopy(pickle.load(sys.stdin.buffer))
race.advance(1)
pickle.dump(race, sys.stdout.buffer)
"""
    race = race_under_way("desk", 12, **ITEMS)
    answer = subprocess.check_output(
        [sys.executable, "-c", program],
        input=pickle.dumps(race),
        env=os.environ | {"TABLETOP_INTERPRETED": str(int(COMPILED))},
    )
    race.advance(1)
    assert pickle.loads(answer).digest() == race.digest()
