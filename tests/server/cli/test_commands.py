import json
import re
import socket

import httpx
import pytest

from racing_core.tables import shipped_tables
from tests.server.cli.running import run, serving, started
from turbo_server.settings import Settings


def test_simulate_races_bots_to_the_end_and_follows_its_seed():
    def simulate(seed):
        done = run("simulate", "slip-circuit", "--laps", 2, "--seed", seed, "--json")
        return json.loads(done.stdout)

    result = simulate(1)
    assert result["finished"]
    assert [(r["finished"], len(r["lap_times"])) for r in result["racers"]] == [(True, 2)] * 6
    assert result["digest"] == simulate(1)["digest"] != simulate(2)["digest"]


def test_simulate_puts_a_bot_in_the_players_car_and_prints_names_as_typed(tmp_path):
    centre = [[0, 0], [900, 0], [1000, 600], [0, 700]]
    table = {"centre": centre, "player": 0, "names": ["[red]Zoë:smile:"]}
    (tmp_path / "mine.json").write_text(json.dumps(table))
    done = run("simulate", tmp_path / "mine.json")
    assert done.returncode == 0
    assert "[red]Zoë:smile:" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "moon"], "there is no table 'moon'"),
        (["simulate", "slip-circuit", "--laps", "0"], "laps is 0; it must be at least 1"),
        (["simulate", "slip-circuit", "--route", "x"], "route is 'x'"),
        (["serve", "--port", "70000"], "--port (or TABLETOP_PORT) is 70000"),
    ],
)
def test_a_failure_exits_non_zero_and_names_the_cause(arguments, cause):
    done = run(*arguments, "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_track_list_names_every_table():
    tables = json.loads(run("track", "list", "--json").stdout)
    assert sorted(t["name"] for t in tables) == list(shipped_tables())
    assert all(t["routes"][0] == "main" and len(t["routes"]) >= 2 for t in tables)


def test_serve_binds_loopback_and_says_how_to_let_friends_in_and_that_it_is_interpreted():
    with started("serve", "--port", 0, TABLETOP_INTERPRETED="1") as process:
        greeting = "".join(process.stdout.readline() for _ in range(3))
        url = re.search(r"http://127\.0\.0\.1:\d+/", greeting)[0]
        assert "<title>Tabletop Turbo" in httpx.get(url).text
    assert "--host 0.0.0.0" in greeting
    assert "interpreted" in greeting


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--port", taken.getsockname()[1])
    assert done.returncode == 1
    assert "try another --port" in done.stderr


def test_every_setting_is_a_flag_and_a_variable():
    text = run("serve", "--help", COLUMNS="400", NO_COLOR="1").stdout
    for name in Settings.model_fields:
        assert f"--{name.replace('_', '-')}" in text
        assert f"TABLETOP_{name.upper()}" in text


@pytest.mark.parametrize(("flags", "second"), [([], 503), (["--max-rooms", 2], 200)])
def test_a_variable_sets_a_setting_and_a_flag_overrides_it(flags, second):
    with serving(*flags, TABLETOP_MAX_ROOMS="1") as url:
        assert [httpx.post(f"{url}api/rooms").status_code for _ in range(2)] == [200, second]


def test_serve_prints_the_invite_address_and_its_qr_code():
    with started("serve", "--port", 0, "--public-url", "https://race.example/") as process:
        greeting = [process.stdout.readline() for _ in range(10)]
    assert "Friends can open https://race.example/" in greeting[1]
    assert "█" in greeting[-1]


def test_a_circuit_is_imported_checked_queried_plotted_and_served(tmp_path):
    source, table = tmp_path / "ring.csv", tmp_path / "tables/ring.json"
    table.parent.mkdir()
    source.write_text("x,y\n0,0\n900,0\n900,500\n0,500\n")
    (table.parent / "broken.json").write_text("{")
    imported = json.loads(run("track", "import", source, "-o", table, "--json").stdout)
    assert imported["source_length"] == 2800
    assert json.loads(run("track", "check", table, "--json").stdout)["ok"]
    assert json.loads(run("track", "query", table, "--json").stdout)["length"] == imported["length"]
    assert run("track", "plot", table, "-o", tmp_path / "ring.svg").returncode == 0
    assert "<polygon" in (tmp_path / "ring.svg").read_text()
    broken = run("track", "check", table.parent / "broken.json", "--json")
    assert (broken.returncode, json.loads(broken.stdout)["ok"]) == (1, False)
    cause = json.loads(broken.stdout)["problems"][0]["message"]
    said = run("track", "check", table.parent / "broken.json")
    assert (said.stdout + said.stderr).count(cause[:30]) == 1
    with serving("--tables", table.parent) as url:
        assert httpx.post(f"{url}api/rooms", json={"table": "ring"}).is_success
