"""A tournament from its form to its champion, for its organiser, a driver and a TV."""

import asyncio

import httpx
import pytest
from playwright.async_api import expect

from tests.browser.menus import PHONE, button
from tests.browser.simulated_host import SimulatedDriver
from turbo_client import Client, Invite


async def drive_heat(url, code, name):
    invite = await Invite.find(f"{url}?room={code}")
    async with Client.join(invite, name, device=name) as client:
        driver = SimulatedDriver(client, invite)
        task = asyncio.create_task(driver.drive())
        await driver.stored_results()
        task.cancel()
        await client.send("leave")


@pytest.mark.timeout(300)
async def test_an_organiser_who_drives(visit, inspect):
    ada = await visit(**PHONE)
    await button(ada, "Tournament").click()
    await ada.get_by_label("Tournament name").fill("Friday")
    await inspect(ada, "form")
    await button(ada, "Open the sign-up").click()
    await inspect.once(button(ada, "Sign up"), "sign-up")
    bo = await visit(ada.url, **PHONE)
    # Neither types a name at first, as with a gamepad.
    for page, name in ((ada, "Racer"), (bo, "Racer 2")):
        await expect(page.get_by_placeholder(name, exact=True)).to_be_visible()
        await button(page, "Sign up").click()
    for page, name in ((ada, "Ada"), (bo, "Bo")):
        await expect(button(page, "Rename")).to_be_visible()
        await page.get_by_label("Your name").fill(name)
        await button(page, "Rename").click()
    await expect(bo.get_by_label("Drivers").get_by_text("Ada")).to_be_visible()
    await inspect.once(bo.get_by_label("Drivers").get_by_text("Bo"), "signed-up")
    await expect(ada.get_by_label("Drivers").get_by_text("Bo")).to_be_visible()
    bracket = ada.url
    await bo.close()
    await button(ada, "Start the tournament…").click()
    await inspect.once(button(ada, "Start"), "start-question")
    await button(ada, "Start").click()
    await ada.wait_for_url("**/?room=*")
    await inspect.once(ada.get_by_text("The winner is the champion"), "heat-lobby")
    await ada.goto(bracket)
    await inspect.once(button(ada, "Drivers"), "organisers-bracket")
    await inspect.dialog(ada, "Drivers", "drivers")
    await inspect.dialog(ada, "Organise", "organise")


@pytest.mark.timeout(300)
async def test_a_tv_from_sign_up_to_champion(visit, url, inspect):
    async with httpx.AsyncClient(base_url=f"{url}api/", timeout=60) as http:
        rules = {"name": "Friday", "tables": ["dash"], "laps": 1, "heat_size": 4, "bots": 0}
        made = (await http.post("tournaments", json=rules | {"items": False})).json()
        path = f"tournaments/{made['id']}"

        async def race_the_round():
            heats = (await http.get(path)).json()["rounds"][-1]["heats"]
            inspect.codes.update(heat["code"] for heat in heats)
            seats = [(heat["code"], each["name"]) for heat in heats for each in heat["drivers"]]
            await asyncio.gather(*(drive_heat(url, *seat) for seat in seats))

        for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo"):
            await http.post(f"{path}/entrants", json={"name": name}, headers={"x-device": name})
        tv = await visit(f"{url}?tournament={made['id']}&watch")
        await inspect.once(tv.get_by_label("QR code for joining"), "poster")
        await http.post(f"{path}/start", headers={"authorization": f"Bearer {made['token']}"})
        await inspect.once(tv.get_by_text("Waiting for"), "bracket")
        await asyncio.gather(race_the_round(), inspect.once(tv.get_by_label("Other races"), "live"))
        await inspect.once(tv.get_by_label("Result").locator(".through"), "heat-result")
        await race_the_round()

    await tv.goto(f"{url}?tournament={made['id']}")
    await inspect.once(tv.get_by_label("Champion", exact=True), "champion")
    await button(tv, "Highlights of the final").click()
    await inspect.once(tv.locator(".reel-caption"), "highlights")
    await button(tv, "Bracket").click()
    await inspect.once(tv.get_by_text("The tournament is over."), "finished-bracket")
    await inspect.dialog(tv, "Links", "links")
    await tv.goto("about:blank")
    await tv.goto(f"{url}?tournament={made['id']}#organiser={made['token']}")
    await button(tv, "Bracket").click()
    await inspect.dialog(tv, "Run again…", "run-again")
