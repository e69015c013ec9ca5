"""The `simulate` command."""

import json

from tests.server.cli.running import run_in_process


def test_simulate_races_bots_to_the_end_and_follows_its_seed():
    def simulate(seed):
        done = run_in_process("simulate", "slip-circuit", "--laps", 2, "--seed", seed, "--json")
        return json.loads(done.stdout)

    result = simulate(1)
    assert result["finished"]
    assert [(r["finished"], len(r["lap_times"])) for r in result["racers"]] == [(True, 2)] * 6
    assert result["digest"] == simulate(1)["digest"] != simulate(2)["digest"]


def test_simulate_puts_a_bot_in_the_players_car_and_prints_names_as_typed(tmp_path):
    centre = [[0, 0], [900, 0], [1000, 600], [0, 700]]
    table = {"centre": centre, "player": 0, "names": ["[red]Zoë:smile:"]}
    (tmp_path / "mine.json").write_text(json.dumps(table))
    done = run_in_process("simulate", tmp_path / "mine.json")
    assert done.returncode == 0
    assert "[red]Zoë:smile:" in done.stdout


def test_a_field_races_by_a_rooms_rules_and_a_duel_lists_its_rounds():
    def simulate(*flags):
        done = run_in_process("simulate", "pool", "--field", "dart, scout", "--json", *flags)
        return json.loads(done.stdout)

    plain, with_items = simulate("--skill", 0.6, "--laps", 1), simulate("--items", "--laps", 1)
    assert [racer["car"] for racer in plain["racers"]] == ["dart", "scout"]
    assert sorted(racer["place"] for racer in with_items["racers"]) == [1, 2]
    duel = simulate("--mode", "duel")
    assert len(duel["rounds"]) == sum(duel["duel"]["points"]) >= 4
    assert all(0 < each["seconds"] < 20 and not each["timed_out"] for each in duel["rounds"])
