"""The Gymnasium environment, and its policies as bots."""

import copy
import json
import pickle
import runpy
import subprocess
import sys
from contextlib import aclosing
from itertools import islice

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from racing_core.tables import load_setup, shipped_tables
from tests.core.driving import stadium
from tests.manual.examples import ROOT
from tests.server.cli.running import SHORT_TABLES, serving
from turbo_client import Invite, race_headless, race_online
from turbo_client.gym import policy_bot
from turbo_client.gym.spaces import Observer
from turbo_client.headless import decider
from turbo_protocol.layout import NO_SEAT
from turbo_protocol.packing import pack_snapshot

ID = "turbo_client.gym:TabletopTurbo-v0"
OVAL = {"centre": stadium(1200, 300), "half_width": 100}
CROWD = {"opponents": 5, "items": True, "moving": True}
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def follow_road(observation):
    return np.clip([3 * observation[8], 4 * (0.4 - observation[0])], -1, 1)


def steps_of(env, policy, seed=0):
    """Each step's results, to the end of an episode."""
    observation, _ = env.reset(seed=seed)
    for _ in range(3000):
        yield (results := env.step(policy(observation)))
        observation, _, terminated, truncated, _ = results
        if terminated or truncated:
            return
    raise AssertionError("the episode did not end")


def episode(env, policy):
    """Its total reward, whether it was terminated and truncated, and its last info."""
    steps = list(steps_of(env, policy))
    return sum(step[1] for step in steps), *steps[-1][2:]


@pytest.mark.parametrize("options", [{}, CROWD | {"random_start": True}], ids=["alone", "crowd"])
def test_it_passes_gymnasiums_checker(options):
    check_env(gymnasium.make(ID, table="desk", **options).unwrapped)


@pytest.mark.parametrize("table", shipped_tables())
def test_rough_driving_anywhere_stays_within_the_observation_space(table):
    env = gymnasium.make(ID, table=table, random_start=True, **CROWD)
    env.action_space.seed(1)
    for observation, *_ in islice(steps_of(env, lambda _: env.action_space.sample() + 0.5), 90):
        assert observation in env.observation_space


def test_a_lap_earns_its_length_and_terminates():
    env = gymnasium.make(ID, table=OVAL)
    whole = env.unwrapped.race.track.length - env.reset(seed=0)[1]["distance"]
    reward, terminated, truncated, info = episode(env, follow_road)
    assert (reward, terminated, truncated) == (pytest.approx(whole / 100), True, False)
    time = env.unwrapped.race.state().racers[0].finish_time
    assert (info["is_success"], info["laps"], info["time"]) == (True, 1, time)


@pytest.mark.parametrize("action", [[0, 0], [0, -1]], ids=["standing", "reversing"])
def test_a_car_that_gets_nowhere_earns_nothing_and_is_truncated(action):
    reward, terminated, truncated, info = episode(gymnasium.make(ID, table=OVAL), lambda _: action)
    assert (reward, terminated, truncated, info["time"]) == (0, False, True, 10)


def test_losing_a_duel_terminates():
    env = gymnasium.make(ID, table=OVAL, opponents=2, duel={"target": 2}, stall_seconds=8)
    _, terminated, truncated, info = episode(env, lambda _: [0, 0])
    assert (terminated, truncated, info["is_success"]) == (True, False, False)


def test_a_time_limit_truncates():
    env = gymnasium.make(ID, table=OVAL, time_limit=2)
    assert episode(env, follow_road)[1:3] == (False, True)


def test_ground_is_paid_for_once():
    env = gymnasium.make(ID, table=OVAL)
    start = env.reset(seed=0)[1]["distance"]
    steps = [env.step([0, pedal]) for pedal in [1] * 20 + [-1] * 60 + [1] * 30]
    distances = [info["distance"] for *_, info in steps]
    assert distances[-2] < distances[-1] < max(distances)
    assert sum(step[1] for step in steps) == pytest.approx((max(distances) - start) / 100)


def test_ground_gained_off_the_road_earns_nothing():
    def leave_and_rejoin(observation):
        if 0 < env.unwrapped.race.state().racers[0].distance < 900:
            return [3 * observation[3] + 2 * (0.65 - observation[4]), follow_road(observation)[1]]
        return follow_road(observation)

    env = gymnasium.make(ID, table=OVAL)
    steps = list(steps_of(env, leave_and_rejoin))
    off_road = [step for step in steps if abs(step[0][4]) > 0.5]
    skipped = off_road[-1][4]["distance"] - off_road[0][4]["distance"]
    assert steps[-1][4]["is_success"]
    assert skipped > 300
    assert sum(step[1] for step in steps) < episode(env, follow_road)[0] - skipped / 100


def test_being_put_down_past_a_pit_earns_nothing():
    pit = {"shape": "rect", "x": 300, "y": 0, "w": 400, "h": 400}
    env = gymnasium.make(ID, table=OVAL | {"course": {"pits": [pit]}})
    reward, terminated, *_ = episode(env, follow_road)
    assert terminated
    assert reward < episode(gymnasium.make(ID, table=OVAL), follow_road)[0] - 400 / 100


def test_a_seed_gives_one_episode_and_another_seed_another():
    def digest(seed):
        list(islice(steps_of(env, follow_road, seed), 30))
        return env.unwrapped.race.digest()

    for options in ({}, CROWD):
        env = gymnasium.make(ID, **options)
        assert digest(1) != digest(2) == digest(2)


def test_the_learner_keeps_its_car_in_whichever_row_the_seed_picks():
    env = gymnasium.make(ID, car="hopper", opponents=2, names=["Me"], tyres=["slick"])
    rows = set()
    for seed in range(12):
        env.reset(seed=seed)
        racers = env.unwrapped.race.state().racers
        ((row, me),) = [(row, racer) for row, racer in enumerate(racers) if racer.human]
        assert (me.car, me.name, me.tyres, len(racers)) == ("hopper", "Me", "slick", 3)
        rows.add(row)
    assert rows == {0, 1, 2}


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_the_environment_steps_and_resets_alike(copied):
    def goes_on(env):
        steps = [env.step([0.1, 1]) for _ in range(30)]
        return steps[-1][0].tolist(), [step[1:] for step in steps], env.reset()[0].tolist()

    env = gymnasium.make(ID, **CROWD)
    list(islice(steps_of(env, follow_road), 60))
    assert goes_on(copied(env)) == goes_on(env)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_a_vector_of_them_steps_and_resets_by_itself(mode):
    how = {"vector_kwargs": {"context": "spawn"}} if mode == "async" else {}
    envs = gymnasium.make_vec(ID, 2, mode, table=OVAL, stall_seconds=1, **how)
    try:
        envs.reset(seed=0)
        steps = [envs.step(np.array([[0, 0], [0, 1]])) for _ in range(31)]
    finally:
        envs.close()
    assert steps[-2][3].tolist() == [True, False]
    assert steps[-1][4]["time"] == pytest.approx([0, 31 / 30])


def test_the_picture_follows_the_car():
    env = gymnasium.make(ID, table=OVAL, colors=["#0000ff"], render_mode="rgb_array")
    env.reset(seed=0)
    first = env.render()
    list(islice(steps_of(env, follow_road), 90))
    later = env.render()
    assert (later.shape, later.dtype) == ((480, 640, 3), np.uint8)
    assert (later != first).mean() > 0.1
    for picture in (first, later):
        red, _, blue = picture[236:244, 316:324].mean(axis=(0, 1))
        assert blue > red + 60


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"table": "dsek"}, "there is no table 'dsek'"),
        ({"opponents": 32}, "from 0 to 31"),
        ({"car": "tank"}, "tank"),
        ({"seed": 1}, "give it to reset"),
        ({"lpas": 2}, "lpas"),
        ({"free_roam": True}, "no progress"),
        ({"stall_seconds": 0}, "above 0"),
    ],
)
def test_a_bad_option_is_refused_with_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        gymnasium.make(ID, **options)


@pytest.mark.parametrize(("action", "cause"), [([1], "steer and pedal"), ([np.nan, 0], "finite")])
def test_a_bad_action_is_refused_with_the_cause(action, cause):
    env = gymnasium.make(ID, table=OVAL)
    env.reset()
    with pytest.raises(ValueError, match=cause):
        env.step(action)


def test_without_gymnasium_the_import_says_what_to_install():
    program = "import sys; sys.modules['gymnasium'] = None; import turbo_client.gym"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 'needs the extra "gym"' in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("moving", [False, True])
def test_a_policys_bot_sees_what_the_environment_shows(moving):
    env = gymnasium.make(ID, table="pool", **CROWD | {"moving": moving})
    env.reset(seed=0)
    setup, seen, shown = env.unwrapped.race.world.setup, [], []
    decide = decider(policy_bot(lambda observation: seen.append(observation) or [0, 0]), setup, 0)
    seats = [NO_SEAT if each.seat is None else each.seat for each in setup.entrants()]
    for observation, *_ in islice(steps_of(env, follow_road), 300):
        shown.append(observation)
        decide(pack_snapshot(env.unwrapped.race, seats, []))
    # A snapshot is rounded, so a ray that grazes something may hit it in one and miss in the other.
    assert (np.abs(np.subtract(seen, shown)) > 0.02).mean() < 0.001


async def test_a_policy_races_online_on_the_same_observations(tmp_path):
    def bot(sight):
        sights.append(sight)
        return driver(sight)

    sights, seen, table = [], [], tmp_path / "bend.json"
    table.write_text(json.dumps({"centre": stadium(1200, 300)[:21], "open": True}))
    driver = policy_bot(lambda observation: seen.append(observation) or follow_road(observation))
    with serving("--tables", tmp_path) as url:
        invite = await Invite.open(url, table="bend", items=False)
        async with aclosing(race_online(bot, invite)) as racing:
            (result,) = (await anext(racing))["standings"]
    env = gymnasium.make(ID, table=table)
    assert result["finish_time"] == pytest.approx(episode(env, follow_road)[3]["time"], rel=0.15)
    # Online, the track is made again from the drawing that the server sends.
    track = env.unwrapped.race.track
    observer = Observer(track, sights[0].course, [])
    shown = [observer.observe(s.me, *track.locate(s.me.x, s.me.y), []) for s in sights]
    assert (np.abs(np.subtract(seen, shown)) > 0.03).mean() < 0.01


def test_the_example_learns_a_lap_and_writes_a_bot_that_drives_it(tmp_path):
    table, file = SHORT_TABLES / "oval.json", tmp_path / "learned.py"
    options = ["--table", table, "--generations", "5", "--out", file]
    subprocess.run([sys.executable, ROOT / "examples/learn_a_lap.py", *options], check=True)
    setup = load_setup(table, field=["scout"], humans=[0], laps=1, time_limit=20)
    assert race_headless(runpy.run_path(str(file))["bot"], setup).racers[0].finished
