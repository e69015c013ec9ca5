import asyncio
import json
from contextlib import ExitStack

import httpx
import pytest
from playwright.async_api import expect

from bench.serving import free_port
from racing_core import Replay, verify
from tests.browser.driving import WASD, Keyboard, drive_until_results
from tests.browser.menus import accept_invite, button, create_room, set_up_race
from tests.browser.spectator import spectating
from tests.server.cli.running import SHORT_TABLES, run, started

pytestmark = pytest.mark.timeout(300)


async def test_after_kill_9_people_in_browsers_finish_the_same_race(visit, parts):
    flags = [word for key, value in parts.items() for word in (f"--{key.replace('_', '-')}", value)]
    port = free_port()
    with ExitStack() as stack:

        async def serve():
            command = ("serve", "--port", port, "--json", "--tables", SHORT_TABLES, *flags)
            server = stack.enter_context(started(*command))
            return server, json.loads(await asyncio.to_thread(server.stdout.readline))["url"]

        server, url = await serve()
        ada = await visit(url)
        code = await create_room(ada, "Ada")
        bo = await visit(await ada.get_by_label("Invite link").input_value())
        await accept_invite(bo, "Bo")
        await expect(ada.get_by_label("Drivers")).to_contain_text("Bo")
        await set_up_race(ada, "Oval", "Coach arrows", laps=1)
        keyboards = [Keyboard(ada), Keyboard(bo, WASD)]

        async with spectating(url, code) as before:
            await button(ada, "Start the race").click()
            driving = asyncio.gather(
                *(drive_until_results(before, *each) for each in enumerate(keyboards))
            )
            await before.until(lambda: before.snapshot and before.snapshot.time > 3.7)
            server.kill()
            driving.cancel()
            await asyncio.gather(driving, return_exceptions=True)
        await expect(ada.get_by_text("Reconnecting…")).to_be_visible()
        await serve()
        await expect(ada.get_by_label("Resuming")).to_be_visible()

        async with spectating(url, code) as after:
            await after.until(lambda: after.snapshot)
            lost = before.snapshot.tick - after.notices["race"]["tick"]
            await asyncio.gather(
                *(drive_until_results(after, *each) for each in enumerate(keyboards))
            )
        for page in (ada, bo):
            await expect(page.get_by_text("set no record.")).to_be_visible()
        results = after.notices["results"]
        async with httpx.AsyncClient() as http:
            replay = Replay.load((await http.get(f"{url}api/replays/{results['replay']}")).content)
    print(f"lost {lost} ticks")
    assert lost <= 240
    assert verify(replay).ok
    assert {"Ada", "Bo"} <= {result["name"] for result in replay.results if result["finish_time"]}


@pytest.mark.parametrize("workers", [1, 2])
async def test_the_bot_command_takes_its_seat_back_after_a_restart(workers):
    command = ("serve", "--port", free_port(), "--json", "--tables", SHORT_TABLES)
    command += ("--workers", workers)
    with started(*command) as server:
        url = json.loads(server.stdout.readline())["url"]
        async with httpx.AsyncClient() as http:
            code = (await http.post(f"{url}api/rooms", json={"table": "oval", "laps": 1})).json()[
                "code"
            ]
        bot = asyncio.create_task(
            asyncio.to_thread(run, "bot", f"{url}?room={code}", "--races", 1, "--json")
        )
        async with spectating(url, code) as lookout:
            await lookout.until(lambda: lookout.snapshot and lookout.snapshot.time > 1)
            server.terminate()
        await asyncio.to_thread(server.wait)
    with started(*command):
        (race,) = json.loads((await bot).stdout)["races"]
    assert race["standings"][0]["finish_time"]
