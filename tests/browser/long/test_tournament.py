"""A tournament from its form to its first heat, and a whole one on a watch link."""

import asyncio
import re

import httpx
import pytest
from playwright.async_api import expect

from tests.browser.menus import button, set_stepper
from tests.browser.spectator import spectating
from turbo_client.client import Client, Invite


async def test_a_heat_is_raced_by_the_options_that_the_organiser_chose(visit, url):
    ada = await visit()
    await button(ada, "Tournament").click()
    await expect(ada.get_by_label("Roam")).to_have_count(0)
    await ada.get_by_label("Tournament name").fill("Cup")
    await ada.get_by_label("Real tyres").check()
    await set_stepper(ada, "Laps", 2)
    await ada.get_by_label("Heat size").fill("32")
    await button(ada, "Open the sign-up").click()
    await ada.wait_for_url("**/?tournament=*")
    await expect(ada.get_by_text("Heats of up to 32")).to_be_visible()
    for page, name in ((ada, "Ada"), (await visit(ada.url), "Bo")):
        await page.get_by_label("Your name").fill(name)
        await button(page, "Sign up").click()
    for step in ("Start the tournament…", "Start"):
        await button(ada, step).click()
    await ada.wait_for_url("**/?room=*")
    async with spectating(url, ada.url.rpartition("=")[2]) as spectator:
        options = spectator.notices["room"]["options"]
    assert (options["tyres"], options["laps"], options["items"]) == (True, 2, True)


async def sit_out_a_heat(url, code, device):
    """Takes the seat and never drives, so that a stand-in does."""
    invite = await Invite.find(f"{url}?room={code}")
    async with Client.join(invite, device, device=device, snapshots_per_second=1) as client:
        async for message in client:
            if isinstance(message, dict) and message["type"] == "results":
                await client.send("leave")
                return


@pytest.mark.timeout(240)
async def test_a_watch_link_follows_a_tournament_from_sign_up_to_champion(visit, url):
    async with httpx.AsyncClient(base_url=f"{url}api/") as http, asyncio.TaskGroup() as drivers:
        rules = {"name": "Cup", "tables": ["oval"], "laps": 1, "heat_size": 4, "bots": 1}
        made = (await http.post("tournaments", json=rules | {"check_in_seconds": 10})).json()
        path, names = f"tournaments/{made['id']}", ["Ada", "Bo", "Cy", "Di", "<b>Ed</b>", "Flo"]

        async def send_drivers_in():
            heats = (await http.get(path)).json()["rounds"][-1]["heats"]
            came = [(h["code"], d["name"]) for h in heats for d in h["drivers"] if d["id"] != 5]
            return [drivers.create_task(sit_out_a_heat(url, *each)) for each in came]

        tv = await visit(f"{url}?tournament={made['id']}&watch", 800, 600)
        sockets = []
        tv.on("websocket", lambda socket: sockets.append(socket))
        await expect(tv.get_by_label("QR code for joining")).to_be_visible()
        for name in names:
            await http.post(f"{path}/entrants", json={"name": name}, headers={"x-device": name})
        await expect(tv.get_by_label("Drivers").get_by_role("listitem")).to_have_text(names)

        await http.post(f"{path}/start", headers={"authorization": f"Bearer {made['token']}"})
        heats = await send_drivers_in()
        await expect(tv.get_by_text("Waiting for Flo")).to_be_visible()
        await expect(tv.get_by_role("heading", name="The final")).to_be_visible()
        await expect(tv.get_by_text(re.compile(r"Heats: race \d of 2"))).to_be_visible()
        await expect(tv.get_by_text("The first 2 go through, bots aside")).to_be_visible()
        await expect(tv.get_by_label("Standings").locator(".through")).to_have_count(2)
        await expect(tv.get_by_label("Standings").get_by_text("Bot", exact=True)).not_to_have_count(
            0
        )
        await expect(tv.get_by_label("Other races").locator(".through")).to_have_count(2)

        await expect(tv.get_by_label("Result").locator(".through")).to_have_count(2, timeout=90_000)
        await asyncio.wait(heats)
        await send_drivers_in()
        await expect(tv.get_by_text("The winner is the champion")).to_be_visible(timeout=30_000)

        await expect(tv.get_by_label("Champion", exact=True)).to_be_visible(timeout=90_000)
        champion = (await http.get(path)).json()["champion"]["name"]
        await expect(tv.get_by_role("heading", name=f"{champion} is the champion!")).to_be_visible()
        await expect(tv.get_by_role("link", name="Replay")).to_have_count(2)
        assert {socket.is_closed() for socket in sockets} == {True}

        page = await visit(f"{url}?tournament={made['id']}", 390, 844)
        await button(page, "Highlights of the final").click()
        await expect(page.locator(".reel-caption")).to_be_visible()
        await button(page, "Bracket").click()
        raced = page.get_by_label("Heats", exact=True)
        await expect(raced.locator(".through")).to_have_text([re.compile(r"Bot \d+%")] * 4)
        await expect(raced.get_by_role("listitem").filter(has_text="Flo")).to_contain_text(
            "No show"
        )
