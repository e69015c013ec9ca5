"""A private room's laps, and the one question that is asked about them."""

from playwright.async_api import expect

from tests.browser.driving import Keyboard, drive_until_results
from tests.browser.menus import button, choose_car, create_room, pick, set_up_race
from tests.browser.spectator import spectating


async def race_alone(page, url):
    async with spectating(url, page.url.rpartition("=")[2]) as spectator:
        await button(page, "Start the race").click()
        await drive_until_results(spectator, 0, Keyboard(page))
        await spectator.until(lambda: "saved" in spectator.notices)


async def open_room(page, url, car):
    await page.goto(url)
    await create_room(page, "Shy")
    await pick(page, "Time trial")
    await choose_car(page, car)
    await set_up_race(page, "Oval", "Coach arrows", laps=1)


async def board_of(page, url, car):
    answer = await page.request.get(f"{url}api/records/oval?car={car}")
    return [entry["name"] for entry in (await answer.json())["entries"]]


async def test_a_private_lap_is_published_once_its_driver_says_so_and_they_are_asked_once(
    visit, url
):
    page = await visit(width=1100, height=700)
    await open_room(page, url, "Hopper")
    await race_alone(page, url)
    await expect(button(page, "Show my laps")).to_be_visible()
    assert await board_of(page, url, "hopper") == []
    await button(page, "Show my laps").click()
    await expect(page.get_by_text("is number 1 on the board")).to_be_visible()
    assert await board_of(page, url, "hopper") == ["Shy"]

    await open_room(page, url, "Brute")
    await race_alone(page, url)
    await expect(page.get_by_text("sets this car's record")).to_be_visible()
    await expect(button(page, "Show my laps")).to_have_count(0)
    assert await board_of(page, url, "brute") == ["Shy"]
