import re

import pytest
from playwright.async_api import expect

from tests.browser.driving import Keyboard, drive_until_results
from tests.browser.menus import accept_invite, button
from tests.browser.spectator import spectating
from turbo_client import Client, Invite

KEEP_LAST_FRAME = "addEventListener('drawn', ({ detail }) => { window.frame = detail; })"


async def results_of_a_race(url):
    """A stand-in drives Bo's car, against two bots."""
    invite = await Invite.open(url, table="oval", laps=1, bots=2, coach=True, items=False)
    async with Client.join(invite, "Bo") as bo:
        await bo.send("start")
        async for message in bo:
            if isinstance(message, dict) and message["type"] == "results":
                return message
    raise AssertionError("the room closed")


@pytest.mark.timeout(180)
async def test_one_tap_takes_over_a_bots_car_and_the_results_compare_with_the_replay(visit, url):
    then = await results_of_a_race(url)
    bot = next(each for each in then["standings"] if each["bot"])
    link = f"{url}?replay={then['replay']}&tick=900&car={bot['racer']}"
    page = await visit(link, 900, 600, script=KEEP_LAST_FRAME)
    await button(page, "Take it from here").click()
    await expect(page.get_by_role("timer", name="Resuming")).to_be_visible()
    await page.wait_for_function(f"() => frame.racers[{bot['racer']}].seat === 0")
    assert await page.evaluate("frame.tick") == 900

    code = page.url.rpartition("=")[2]
    async with spectating(url, code) as spectator:
        await drive_until_results(spectator, 0, Keyboard(page))
        verdict = page.locator(".verdict")
        await expect(verdict).to_contain_text(f"Racer in {bot['name']}'s car")
        then_cell = page.locator("tr.mine .then")
        await expect(then_cell).to_have_text(re.compile(f"^{bot['place']}[a-z]{{2}}, "))
        await expect(page.get_by_text("taken over sets no records")).to_be_visible()

        friend = await visit(page.url, 900, 600)
        await accept_invite(friend, "Cy")
        await expect(friend.get_by_role("heading", name="Take it from 0:04.5")).to_be_visible()
        await expect(button(friend, "Change car")).to_be_hidden()

        await button(page, "Try again").click()
        await spectator.until(lambda: spectator.notices["race"]["number"] == 2)
        racers = spectator.notices["race"]["racers"]
        assert sorted(each["name"] for each in racers if each["seat"] is not None) == [
            "Cy",
            "Racer",
        ]
        await expect(friend.get_by_role("timer", name="Resuming")).to_be_visible()
