import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.players import (
    Fingers,
    accept_invite,
    button,
    create_room,
    drive_to_the_end,
    looking_at,
    step_down,
)


async def test_a_duel_is_played_to_its_champion(visit, url):
    ada = await visit()
    code = await create_room(ada, "Ada")
    bo = await visit(f"{url}?room={code}")
    await accept_invite(bo, "Bo")
    await bo.get_by_label("Brute").click()
    await bo.get_by_label("Teal").click()
    for choice in ("Pool", "Duel", "Coach arrows"):
        await ada.get_by_label(choice, exact=True).click()
    await step_down(ada, "Bots", 0)

    async with looking_at(url, code) as lookout:
        await button(ada, "Start the race").click()
        await expect(bo.get_by_role("img", name="Ada 4, Bo 4")).to_be_visible()
        driving = asyncio.create_task(drive_to_the_end(lookout, 0, Fingers(ada)))
        await expect(bo.get_by_text("Ada takes the round!")).to_be_visible()
        await expect(bo.get_by_role("img", name="Ada 5, Bo 3")).to_be_visible()
        await driving
        loser = lookout.notices["results"]["standings"][1]
    assert (loser["name"], loser["car"], loser["color"]) == ("Bo", "brute", "#25c4cf")
    for page in (ada, bo):
        await expect(page.get_by_role("heading", name="Ada is the champion!")).to_be_visible()


async def test_a_catch_up_race_brings_an_idle_driver_home(visit, url):
    ada = await visit()
    code = await create_room(ada, "Ada")
    await accept_invite(await visit(f"{url}?room={code}"), "Bo")
    for choice in ("Catch-up", "Coach arrows"):
        await ada.get_by_label(choice, exact=True).click()
    await step_down(ada, "Laps", 1)
    await step_down(ada, "Bots", 0)

    async with looking_at(url, code) as lookout:
        await button(ada, "Start the race").click()
        await drive_to_the_end(lookout, 0, Fingers(ada))
        assert lookout.events["catch_up"] > 3
        standings = lookout.notices["results"]["standings"]
    assert standings[0]["finish_time"]
    await expect(ada.get_by_role("heading", name=f"{standings[0]['name']} wins!")).to_be_visible()


LISTEN = """() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to, ...rest) {
        if (to instanceof AudioDestinationNode) {
            window.ear = new AnalyserNode(this.context);
            connect.call(this, window.ear);
        }
        return connect.call(this, to, ...rest);
    };
    window.loudness = () => {
        const samples = new Float32Array(2048);
        window.ear?.getFloatTimeDomainData(samples);
        return Math.max(...samples);
    };
}"""


async def test_a_race_is_heard_until_muted_and_mute_is_remembered(visit):
    page = await visit()
    await page.evaluate(LISTEN)
    await create_room(page, "Ada")
    await button(page, "Start the race").click()
    await page.wait_for_function("() => loudness() > 0.01")
    await button(page, "Mute").click()
    await page.wait_for_function("() => loudness() < 0.0001")
    await page.reload()
    await expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
async def test_the_home_page_has_a_race_behind_it_unless_motion_is_reduced(visit, motion, moves):
    page = await visit(reduced_motion=motion)
    await page.wait_for_function("() => document.querySelector('.backdrop canvas')?.width === 640")
    pictures = set()
    for _ in range(3):
        await asyncio.sleep(0.3)
        pictures.add(await page.evaluate("() => document.querySelector('canvas').toDataURL()"))
    assert (len(pictures) > 1) == moves
