"""`replay watch` serves one file on loopback, and leaves nothing behind."""

import json
import sys
from pathlib import Path

import httpx

from tests.server.cli.running import read_line, read_url, run_in_process, started

FIXTURES = Path(__file__).parents[2] / "fixtures"


def test_it_opens_the_browser_ignores_a_servers_settings_and_leaves_no_folder(tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    variables = {
        "TMPDIR": str(temporary),
        "BROWSER": f"{sys.executable} -c 'import sys; print(sys.argv[1])' %s",
        "TABLETOP_DATA_DIR": str(tmp_path / "data"),
        "TABLETOP_HOST": "0.0.0.0",
        "TABLETOP_ADMIN_TOKEN": "token",
    }
    command = "replay", "watch", FIXTURES / "format-1.replay", "--json"
    with started(*command, **variables) as process:
        url = read_url(process)
        assert read_line(process) == f"{url}\n"
        assert url.startswith("http://127.0.0.1:")
        with httpx.Client(base_url=url.removesuffix("?file"), timeout=60) as http:
            racers = http.get("api/screenings/given").json()["race"]["racers"]
            console = http.get("api/admin/log", headers={"authorization": "Bearer token"})
        assert ([racer["name"] for racer in racers], console.is_success) == (
            ["Ada", "Crumb"],
            False,
        )
        process.terminate()
        assert process.wait(30) == 0
    assert list(tmp_path.rglob("*")) == [temporary]


def test_a_file_that_is_no_replay_is_named_and_nothing_is_served():
    done = run_in_process("replay", "watch", FIXTURES / "format-1.ghost", "--json")
    assert (done.returncode, json.loads(done.stdout)["ok"]) == (1, False)
    assert "this is a ghost" in done.stderr
