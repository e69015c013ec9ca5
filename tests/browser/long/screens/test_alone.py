"""The lesson, a time trial and what its lap leads to, cups against bots, and the day's table."""

from pathlib import Path

import pytest

from tests.browser.driving import FAKE_GAMEPAD
from tests.browser.menus import PHONE, button

LINE_FOLLOWER = (Path(__file__).parents[2] / "line_follower.js").read_text()
FOLLOW_THE_LINE = """async () =>
    followLine(await (await fetch("api/tables/oval/guide?car=scout")).json(), 0.9)"""


@pytest.mark.timeout(300)
async def test_the_lesson_a_cup_and_the_daily_table(visit, url, inspect):
    page = await visit(f"{url}?lesson", **PHONE)
    coach = page.locator(".coach")
    await coach.wait_for()
    for _ in range(await page.locator(".coach-progress [role=img]").count()):
        step = await coach.get_attribute("data-step")
        await inspect(page, f"lesson-{step}")
        await page.get_by_role("button", name="Skip step").click()
        await page.locator(f".coach[data-step={step}]").wait_for(state="detached")
    await inspect.dialog(page, "Menu", "lesson-menu")

    cup = (await (await page.request.get(f"{url}api/cups")).json())["cups"][0]["name"]
    await page.goto(f"{url}?cup={cup}")
    await inspect.once(page.locator(".cup-race-title"), "cup-race")
    async with inspect.inside(page, "Menu", "cup-menu"):
        await inspect.dialog(page, "Change car", "cup-car")
    await page.goto(f"{url}?daily")
    await inspect.once(page.locator(".day-tiles li"), "daily")


@pytest.mark.timeout(300)
async def test_a_time_trial_its_challenge_and_its_records(visit, url, inspect):
    page = await visit(f"{url}?drive=oval", script=FAKE_GAMEPAD + LINE_FOLLOWER)
    await inspect.once(page.get_by_label("The ghost"), "time-trial")
    await inspect.dialog(page, "Ghost and car", "ghosts")
    await page.evaluate(FOLLOW_THE_LINE)
    panel = page.get_by_label("Your lap")
    await panel.get_by_label("The public boards").wait_for(state="attached", timeout=90_000)
    await page.evaluate("() => letGo()")
    await inspect.once(button(panel, "Try again"), "lap")
    await inspect.dialog(page, "Show my laps", "show-my-laps")
    async with inspect.inside(page, "Challenge a friend", "challenge-name"):
        await page.get_by_label("Your name").fill("Ada")
        await button(page, "Make the link").click()
        challenge = await page.get_by_label("Challenge link").input_value()
        await inspect(page, "challenge-link")
    await button(page, "Show my laps").click()
    await inspect.once(page.get_by_text("on the board."), "lap-published")

    await page.goto(f"{url}?medals")
    await inspect.once(page.get_by_label("Routes"), "medals-and-cups")
    await page.goto(f"{url}?records")
    oval = page.get_by_role("region", name="Oval", exact=True)
    await inspect.once(oval, "records")
    await oval.get_by_role("link", name="Main").click()
    await inspect.once(page.get_by_label("Best laps"), "route-records")
    await page.goto(url)
    await inspect.once(button(page, "Your races"), "home-again")
    async with inspect.inside(page, "Your races", "your-races"):
        await page.get_by_label("Another device").click()
        await inspect.once(page.get_by_label("Your own link"), "another-device")

    friend = await visit(challenge, **PHONE)
    await inspect.once(friend.get_by_role("heading", name="Ada challenges you"), "challenge")
