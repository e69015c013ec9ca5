"""Items, music and rumble, as a driver meets them."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.driving import Keyboard, TouchScreen, drive_until_results
from tests.browser.menus import PHONE, button, create_room, in_dialog, set_up_race
from tests.browser.spectator import spectating

WATCH_PAGE = """
    addEventListener("drawn", ({detail}) => { window.frame = detail; });
    window.shakes = [];
    navigator.vibrate = (ms) => shakes.push(ms);"""
HOLDS_ITEM = "() => window.frame?.racers.some(({seat, item}) => seat === 0 && item)"


@pytest.mark.parametrize("phone", [False, True])
async def test_an_item_is_picked_up_and_used_and_the_replay_shows_the_boxes(visit, url, phone):
    page = await visit(script=WATCH_PAGE, **PHONE if phone else {})
    code = await create_room(page, "Ada")
    async with in_dialog(page, "More options") as options:
        for option in ("Items", "Moving things"):
            await expect(options.get_by_label(option)).to_be_checked()
    await set_up_race(page, "Oval", "Coach arrows", bots=0, laps=1)
    async with spectating(url, code) as spectator:
        await button(page, "Start the race").click()
        await expect(page.locator(".hint")).to_contain_text("Hold Go" if phone else "item")
        device = await TouchScreen.on(page) if phone else Keyboard(page)
        driving = asyncio.create_task(drive_until_results(spectator, 0, device, speed=340))
        await page.wait_for_function(HOLDS_ITEM)
        if phone:
            finger = {"pointerId": 9, "buttons": 1}
            box = await button(page, "Item").bounding_box()
            finger |= {"clientX": box["x"] + 20, "clientY": box["y"] + 20}
            await button(page, "Item").dispatch_event("pointerdown", finger)
        else:
            await expect(page.get_by_role("img", name="Item: ")).to_be_visible()
            await page.keyboard.press("KeyQ", delay=40)
        await spectator.until(lambda: spectator.events["item"])
        await driving
    assert await page.evaluate("shakes.length") >= 2
    await expect(
        page.get_by_text("set no record. Their fastest lap did not count: a slipstream")
    ).to_be_visible()
    await page.goto(await page.get_by_role("link", name="Watch the replay").get_attribute("href"))
    await page.wait_for_function(HOLDS_ITEM.replace("seat === 0 && ", ""))
    assert await page.evaluate("frame.bodies.length") > 0
