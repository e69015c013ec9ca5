import re

import pytest
from playwright.async_api import expect

from tests.browser.driving import Keyboard, drive_until_results
from tests.browser.menus import accept_invite, button
from tests.browser.spectator import spectating

# The tick that is on the screen during the 3-2-1, with the controls.
NOTE_FIRST_FRAME_DRIVEN = """addEventListener("drawn", ({ detail: { tick, racers } }) => {
    const isTold = document.querySelector(".resuming") && document.querySelector(".keys-hint");
    if (racers[%d].seat === 0 && isTold) window.takenAtTick ??= tick;
});"""


@pytest.mark.timeout(180)
async def test_one_tap_takes_over_a_bots_car_and_the_results_compare_with_the_replay(
    visit, url, stored_race
):
    bot = next(each for each in stored_race["standings"] if each["bot"])
    link = f"{url}?replay={stored_race['replay']}&tick=900&car={bot['racer']}"
    page = await visit(f"{link}&at=1", 900, 600, script=NOTE_FIRST_FRAME_DRIVEN % bot["racer"])
    await button(page, "Take it from here").click()
    await page.wait_for_function("() => window.takenAtTick")
    assert await page.evaluate("takenAtTick") == 900

    code = page.url.rpartition("=")[2]
    async with spectating(url, code) as spectator:
        await drive_until_results(spectator, 0, Keyboard(page))
        verdict = page.locator(".verdict")
        await expect(verdict).to_contain_text(f"Racer in {bot['name']}'s car")
        then_cell = page.locator("tr.mine .then")
        await expect(then_cell).to_have_text(re.compile(f"^{bot['place']}[a-z]{{2}} · "))
        await expect(page.get_by_text("taken over sets no records")).to_be_visible()

        friend = await visit(page.url, 900, 600)
        await accept_invite(friend, "Cy")
        await expect(friend.get_by_role("heading", name="Take it from 0:04.5")).to_be_visible()
        await expect(button(friend, "Change car")).to_be_hidden()

        await page.evaluate("takenAtTick = null")
        await button(page, "Try again").click()
        await spectator.until(lambda: spectator.notices["race"]["number"] == 2)
        racers = spectator.notices["race"]["racers"]
        assert sorted(each["name"] for each in racers if each["seat"] is not None) == [
            "Cy",
            "Racer",
        ]
        await expect(friend.get_by_role("timer", name="Resuming")).to_be_visible()
        await page.wait_for_function("() => takenAtTick === 900")

    await page.go_back()
    await expect(button(page, "Watch from here")).to_be_visible()
    assert page.url == link
