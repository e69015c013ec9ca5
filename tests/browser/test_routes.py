from playwright.async_api import expect

from tests.browser.players import Fingers, button, create_room, drive_to_the_end, looking_at


async def test_a_sprint_is_chosen_in_the_lobby_and_driven_on_slicks_from_behind(visit, url):
    page = await visit()
    code = await create_room(page, "Ada")
    for choice in ("Desk", "Paper chase (sprint)", "Real tyres", "Slick", "Coach arrows"):
        await page.get_by_label(choice, exact=True).click()
    await expect(page.get_by_label("Duel")).to_be_disabled()
    await button(page, "Menu").click()
    await page.get_by_label("Show the best line").click()
    await page.get_by_label("Chase camera").click()
    await button(page, "Close").click()

    async with looking_at(url, code) as lookout:
        await button(page, "Start the race").click()
        await expect(page.get_by_text("Slick tyres")).to_be_visible()
        await drive_to_the_end(lookout, 0, Fingers(page))
        (mine,) = [r for r in lookout.notices["results"]["standings"] if r["name"] == "Ada"]
    assert (mine["laps"], lookout.notices["race"]["route"]) == (1, "paper-chase")
    await expect(page.get_by_label("Sector")).to_contain_text("S3")
