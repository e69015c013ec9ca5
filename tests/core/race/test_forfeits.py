"""A car that forfeits is last in the race, in its save and in its replay."""

import pytest

from racing_core import Race, Replay, verify
from racing_core.tables import load_setup

OVAL = {"centre": [[0, 0], [700, 0], [700, 500], [0, 500]], "laps": 1, "countdown": 0.1}
MODES = {
    "laps": {},
    "catch-up": {"view": {"follow": "humans", "out": "catch_up", "carry_penalty": 1.5}},
    "duel": {"duel": {"target": 2, "round_limit": 1, "pause": 0.1, "countdown": 0.1, "peas": True}},
}


def race_of(**keys):
    race = Race(load_setup(OVAL, field=["scout"] * 3, humans=[0, 1, 2], **keys))
    race.record()
    for seat in range(3):
        race.auto(True, seat)
    return race


@pytest.mark.parametrize("mode", MODES)
def test_the_leader_forfeits_and_is_last_everywhere(mode):
    race = race_of(forfeits=True, **MODES[mode])
    race.advance(1.5)
    leader = next(row for row, racer in enumerate(race.state().racers) if racer.place == 1)
    race.forfeit(leader)
    race.step()
    restored = Race.restore(race.save())
    while race.phase != "finished":
        race.step()
        restored.step()
    assert restored.digest() == race.digest()
    racer = race.state().racers[leader]
    assert (racer.place, racer.forfeited, racer.out, racer.lap_times) == (3, True, True, [])
    replay = Replay.load(Replay.of(race).save())
    assert verify(replay).ok
    assert [r["place"] for r in replay.results if r.get("forfeited")] == [3]


@pytest.mark.parametrize("keys", [*MODES.values(), {"free_roam": True}])
def test_the_race_ends_when_everyone_has_forfeited(keys):
    race = race_of(forfeits=True, **keys)
    for seat in range(3):
        race.forfeit(seat)
    race.advance(0.2)
    assert race.phase == "finished"


def test_a_setup_without_the_rule_refuses_a_forfeit():
    with pytest.raises(ValueError, match="set forfeits"):
        race_of().forfeit(0)
