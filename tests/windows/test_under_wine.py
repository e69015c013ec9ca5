import asyncio
import json
import signal
import subprocess
from functools import partial

import httpx
import pytest

from bench.serving import free_port
from racing_core import Replay, verify
from tests.browser.spectator import spectating
from tests.server.cli.running import SHORT_TABLES, read_url, run, started

pytestmark = pytest.mark.timeout(1200)

# Under Wine, Python cannot start unless its standard streams are pipes.
piped = partial(started, stdin=subprocess.PIPE, stderr=subprocess.PIPE)


def test_the_pinned_races_are_the_same(windows):
    with piped("determinism", "--json", **windows) as process:
        output, errors = process.communicate()
    assert process.returncode == 0, errors
    assert json.loads(output)["ok"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "killed"])
async def test_a_race_outlives_a_stop_and_is_saved(windows, tmp_path, stop):
    folders = ("--data-dir", f"Z:{tmp_path}", "--tables", f"Z:{SHORT_TABLES}")
    serve = partial(piped, "serve", "--port", free_port(), "--json", *folders, **windows)
    async with httpx.AsyncClient(timeout=30) as http:
        with serve() as server:
            url = read_url(server)
            room = await http.post(f"{url}api/rooms", json={"table": "oval", "laps": 2})
            code = room.json()["code"]
            bot = asyncio.create_task(
                asyncio.to_thread(run, "bot", f"{url}?room={code}", "--races", 1, "--json")
            )
            async with spectating(url, code) as before:
                await before.until(lambda: before.snapshot and before.snapshot.time > 3)
                server.send_signal(stop)
            await asyncio.to_thread(server.communicate)
        with serve() as server:
            read_url(server)
            async with spectating(url, code) as after:
                await after.until(lambda: after.snapshot)
                assert before.snapshot.tick - after.notices["race"]["tick"] <= 240
                await after.until(lambda: "saved" in after.notices, seconds=90)
            replay = await http.get(f"{url}api/replays/{after.notices['saved']['replay']}")
            (race,) = json.loads((await bot).stdout)["races"]
    assert race["standings"][0]["finish_time"]
    assert verify(Replay.load(replay.content)).ok
