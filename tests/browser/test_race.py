import asyncio

from playwright.async_api import expect

from tests.browser.players import (
    WASD,
    Fingers,
    accept_invite,
    button,
    create_room,
    drive_to_the_end,
    looking_at,
    step_down,
)


async def results_on(page):
    await expect(page.get_by_role("table")).to_be_visible()
    return [row.split() for row in await page.locator("tbody tr").all_inner_texts()]


async def test_two_drivers_finish_a_race_by_key_while_a_third_watches(visit, url):
    ada = await visit()
    code = await create_room(ada, "Ada")
    bo = await visit(await ada.get_by_label("Invite link").input_value())
    await accept_invite(bo, "Bo")
    watcher = await visit()
    await watcher.get_by_label("Room code").fill(code.lower())
    await button(watcher, "Watch").click()
    await expect(watcher.get_by_label("Drivers")).to_contain_text("Bo")
    await ada.get_by_label("Oval").click()
    await ada.get_by_label("Coach arrows").click()
    await step_down(ada, "Laps", 1)

    async with looking_at(url, code) as lookout:
        await button(ada, "Start the race").click()
        await expect(bo.get_by_role("img", name="Map of the table")).to_be_visible()
        await asyncio.gather(
            drive_to_the_end(lookout, 0, Fingers(ada)),
            drive_to_the_end(lookout, 1, Fingers(bo, WASD)),
        )
        standings = lookout.notices["results"]["standings"]

    shown = await results_on(ada)
    assert shown == await results_on(bo) == await results_on(watcher)
    assert [row[1] for row in shown] == [result["name"] for result in standings]
    assert {"Ada", "Bo"} <= {result["name"] for result in standings if result["finish_time"]}

    await watcher.reload()
    await expect(watcher.get_by_label("Drivers")).to_be_visible()
    await button(ada, "Race again").click()
    for page in (ada, bo, watcher):
        await expect(page.get_by_label("Standings")).to_be_visible()


async def test_a_reload_mid_race_takes_the_same_car_back(visit, url):
    page = await visit()
    code = await create_room(page, "Ada")
    async with looking_at(url, code) as lookout:
        await button(page, "Start the race").click()
        await lookout.until(lambda: lookout.snapshot)
        await page.reload()
        await expect(page.get_by_label("Standings")).to_contain_text("Ada")
        await page.keyboard.down("ArrowDown")
        await lookout.until(lambda: lookout.racer(0).drive.brake == 1)
        assert not lookout.racer(0).auto


async def test_a_wrong_code_is_explained(visit, url):
    page = await visit()
    await page.get_by_label("Room code").fill("AAAAA")
    await button(page, "Join").click()
    await expect(page.get_by_role("alert")).to_contain_text("No room has that code")
    for link in ("?room=AAAAA&watch", "?room=AAAAA"):
        await page.goto(url + link)
        await expect(page.get_by_role("alert")).to_contain_text("No room has that code")
