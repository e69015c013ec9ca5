"""Bots with no server, in a room, and through the `bot` and `simulate` commands."""

import asyncio
import json
import time
from contextlib import aclosing
from itertools import pairwise
from pathlib import Path

import httpx
import pytest

from racing_core.tables import load_setup, shipped_tables
from tests.core.driving import stadium
from tests.server.cli.running import SHORT_TABLES, run, run_in_process, serving
from tests.server.web.site import running_site
from turbo_client import Invite, UseItem, example, race_headless, race_online
from turbo_client.client import site_root
from turbo_protocol import Refusal
from turbo_server.node.live_room import turn_away

EXAMPLE_SOURCE = Path(example.__file__).read_text()


@pytest.mark.parametrize("table", shipped_tables())
def test_the_example_bot_finishes_headless(table):
    state = race_headless(example.bot, load_setup(table, field=["scout"], humans=[0], laps=1))
    assert state.racers[0].finish_time < 60


def test_the_documented_bot_is_the_example_and_is_twenty_lines():
    assert EXAMPLE_SOURCE in (Path(__file__).parents[2] / "docs/bots.md").read_text()
    assert len(EXAMPLE_SOURCE.splitlines()) <= 20


def test_the_same_file_races_online(tmp_path):
    (tmp_path / "mine.py").write_text(EXAMPLE_SOURCE)
    with serving("--tables", SHORT_TABLES) as url:
        code = httpx.post(f"{url}api/rooms", json={"table": "oval", "laps": 1}).json()["code"]
        done = run(
            "bot", f"{url}?room={code}", "--file", tmp_path / "mine.py", "--races", 1, "--json"
        )
        missing = run_in_process("bot", f"{url}?room=AAAAA")
    (result,) = json.loads(done.stdout)["races"][0]["standings"]
    headless = race_headless(
        example.bot, load_setup(SHORT_TABLES / "oval.json", field=["scout"], humans=[0], laps=1)
    )
    assert result["finish_time"] == pytest.approx(headless.racers[0].finish_time, rel=0.1)
    assert (missing.returncode, missing.stderr) == (
        1,
        "error: no room has that code; it may have closed\n",
    )


async def test_a_bot_takes_its_seat_back_after_a_move_and_stays_out_after_a_kick():
    async def wait_for_socket():
        while not live.outlets:  # noqa: ASYNC110 (there is no event to wait on)
            await asyncio.sleep(0.01)
        return next(iter(live.outlets.items()))

    async with running_site() as site, asyncio.timeout(30):
        invite = await Invite.open(str(site.http.base_url))
        live = site.node.registry.find(invite.code)
        racing = asyncio.ensure_future(anext(race_online(example.bot, invite)))
        member, _ = await wait_for_socket()
        turn_away(live.detach(member), Refusal("moved", "look the room up again"))
        again, outlet = await wait_for_socket()
        assert (again, again.seats) == (member, [0])
        turn_away(outlet, Refusal("kicked", "the host removed you"))
        with pytest.raises(Refusal, match="removed you"):
            await racing


@pytest.mark.parametrize("link", ["a.test/turbo", "http://a.test/turbo/?room=BCDFG#x"])
def test_the_site_is_found_from_any_link(link):
    assert site_root(link) == "http://a.test/turbo/"


def test_a_bot_that_stands_still_soon_forfeits_and_is_told_why(tmp_path):
    (tmp_path / "idle.py").write_text("def bot(sight): pass")
    table = {"centre": stadium(1200, 300), "field": ["scout"]}
    (tmp_path / "table.json").write_text(json.dumps(table))
    done = run_in_process("simulate", tmp_path / "table.json", "--file", tmp_path / "idle.py")
    assert "Scout (forfeit)" in done.stdout
    assert "2161 ticks" in done.stdout  # the countdown and 15 s
    assert "returns a Drive" in done.stderr


def test_files_race_each_other_and_one_that_crashes_or_hangs_forfeits(tmp_path):
    sources = {
        "crashes": "def bot(sight): return 1 / (sight.snapshot.time < 1) and None",
        "hangs": "def bot(sight):\n    while True: pass",
        # Its helper is named as one of Python's, and it takes more than a league allows.
        "good": "from sched import bot\nprint('not in the JSON')\nweights = bytes(1 << 30)",
        "typo": "def bot(sight)\n    pass",
        "sched": EXAMPLE_SOURCE,
    }
    for name, source in sources.items():
        (tmp_path / f"{name}.py").write_text(source)

    def simulate(*names):
        files = [f"--file={tmp_path / name}.py" for name in names]
        flags = ["--laps", 1, "--json", "--think-seconds", 0.2, "--replay", tmp_path / "replay"]
        done = run_in_process("simulate", SHORT_TABLES / "oval.json", *files, *flags)
        return json.loads(done.stdout)

    result = simulate("crashes", "hangs", "good", "typo")
    assert result == simulate("typo", "good", "hangs", "crashes")
    racers = {racer["name"]: racer for racer in result["racers"]}
    assert {name: (r["forfeit_at"], r["forfeit"]) for name, r in racers.items() if r["file"]} == {
        "crashes": ("crashes.py, line 1", "it raised ZeroDivisionError: division by zero"),
        "hangs": ("hangs.py, line 2", "it gave no answer in 0.2 s"),
        "typo": ("typo.py, line 1", "it has a syntax error: expected ':'"),
        "good": (None, None),
    }
    assert (racers["good"]["place"], racers["good"]["finished"]) == (1, True)
    assert (racers["typo"]["best_lap"], racers["typo"]["lap_times"]) == (None, [])
    verified = json.loads(run_in_process("replay", "verify", tmp_path / "replay", "--json").stdout)
    assert [(r["place"], r["lap_times"], "forfeited" in r) for r in verified["results"]] == [
        (r["place"], r["lap_times"], bool(r["forfeit"])) for r in result["racers"]
    ]


async def test_a_slow_bot_sees_the_newest_snapshot_and_the_same_table_as_it_would_offline():
    def slow_bot(sight):
        sights.append(sight)
        time.sleep(0.05)
        return UseItem(example.bot(sight))

    sights, options = [], {"laps": 1, "items": True}
    with serving("--tables", SHORT_TABLES) as url:
        invite = await Invite.open(url, table="oval", **options)
        async with aclosing(race_online(slow_bot, invite)) as racing:
            (result,) = (await anext(racing))["standings"]
    online = sights[0]
    assert result["finish_time"]
    assert min(b.snapshot.tick - a.snapshot.tick for a, b in pairwise(sights)) >= 4
    setup = load_setup(
        SHORT_TABLES / "oval.json", field=["scout"], humans=[0], time_limit=1, **options
    )
    race_headless(sights.append, setup)
    assert (online.table, online.route, online.bodies[0].kind) == ("oval", "main", "box")
    assert (online.bodies, online.best_line) == (sights[-1].bodies, sights[-1].best_line)
    assert online.best_line
