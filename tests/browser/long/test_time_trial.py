import re

import pytest
from playwright.async_api import expect

from racing_core import Replay, verify
from tests.browser.chromium import KEEP_LAST_FRAME
from tests.browser.driving import Keyboard, drive_until_results
from tests.browser.menus import button, create_room, download, pick, set_up_race
from tests.browser.spectator import spectating


@pytest.mark.timeout(360)
async def test_set_a_time_beat_its_ghost_find_it_on_the_board_and_scrub_its_replay(visit, url):
    page = await visit(script=KEEP_LAST_FRAME)
    await create_room(page, "Ada")
    await pick(page, "Time trial")
    await set_up_race(page, "Oval", "Coach arrows", laps=1)

    async with spectating(url, page.url.rpartition("=")[2]) as spectator:
        await button(page, "Start the race").click()
        await drive_until_results(spectator, 0, Keyboard(page), speed=330)
        await button(page, "Show my laps").click()
        await expect(page.get_by_text("is number 1 on the board")).to_be_visible()
        await button(page, "Race again").click()
        await expect(page.get_by_label("Times to beat")).to_contain_text("Your best")
        await page.wait_for_function("() => frame.time > 1 && frame.ghosts.length === 1")
        await expect(page.get_by_label("Gap")).to_contain_text("+")
        await page.keyboard.press("KeyR", delay=50)
        await expect(page.locator(".clock")).to_have_text(re.compile("^0:00"))
        await drive_until_results(spectator, 0, Keyboard(page))
        await spectator.until(
            lambda: spectator.notices["saved"]["replay"] == spectator.notices["results"]["replay"]
        )
        assert spectator.notices["gaps"]["gaps"][0] < 0
        (record,) = spectator.notices["saved"]["records"]
        await expect(page.get_by_text("sets a best")).to_contain_text(f"{record['time']:.3f}")
        await expect(page.get_by_text("is number 1 on the board")).to_be_visible()

    await page.goto(url)
    await page.get_by_role("link", name="Records").click()
    oval = page.get_by_role("region", name="Oval", exact=True)
    await oval.get_by_role("link", name="Main").click()
    entry = page.get_by_label("Best laps").get_by_role("listitem").filter(has_text="You")
    await expect(entry).to_contain_text(f"{record['time']:.3f}")
    await page.goto(await entry.get_by_role("link", name="Watch").get_attribute("href"))

    await button(page, "Pause").click()
    places = []
    for seconds in (8, 3, 8):
        await page.get_by_role("slider").fill(str(seconds))
        await page.wait_for_function(f"() => frame.tick === {seconds * 120}")
        places.append(await page.evaluate("() => frame.racers[0].x"))
    await expect(page.locator(".clock")).to_have_text(re.compile("0:07.0"))
    replay = Replay.load(await download(page, page.get_by_label("Download")))
    assert verify(replay).ok
    assert places == [replay.data.tapes[0].column("x")[n * 30] / 16 for n in (8, 3, 8)]
