"""The lesson, a time trial and what its lap leads to, cups against bots, and the day's table."""

import sys
from pathlib import Path

import pytest

from tests.browser.driving import FAKE_GAMEPAD
from tests.browser.long.screens import server_with_straights
from tests.browser.menus import PHONE, button
from tests.server.cli.running import serving
from turbo_server.rooms.racing.bot_cups import CUPS

LINE_FOLLOWER = (Path(__file__).parents[2] / "line_follower.js").read_text()
FOLLOW_THE_LINE = """async (pace) =>
    followLine(await (await fetch("api/tables/oval/guide?car=scout")).json(), pace)"""
CUP = CUPS[0]


@pytest.fixture
def straights_url(tmp_path):
    command = [sys.executable, "-m", server_with_straights.__name__]
    with serving("--no-address-limits", "--data-dir", tmp_path, command=command) as url:
        yield url


async def drive_straight_to(shown):
    """Holds the throttle down until the locator `shown` can be seen."""
    await shown.page.locator(".hud").wait_for()
    await shown.page.keyboard.down("ArrowUp")
    await shown.wait_for(timeout=45_000)
    await shown.page.keyboard.up("ArrowUp")


async def drive_a_lap(page, pace):
    """Returns the lap's panel, which opens as the car stops."""
    await page.evaluate(FOLLOW_THE_LINE, pace)
    panel = page.get_by_label("Your lap")
    await panel.get_by_label("The public boards").wait_for(state="attached", timeout=90_000)
    await page.evaluate("() => letGo()")
    return panel


@pytest.mark.timeout(300)
async def test_the_lesson_and_a_cup(visit, straights_url, inspect):
    page = await visit(f"{straights_url}?lesson", **PHONE)
    coach = page.locator(".coach")
    await coach.wait_for()
    await inspect.dialog(page, "Menu", "lesson-menu")
    for _ in range(await page.locator(".coach-progress [role=img]").count()):
        step = await coach.get_attribute("data-step")
        await inspect(page, f"lesson-{step}")
        await page.get_by_role("button", name="Skip step").click()
        await page.locator(f".coach[data-step={step}]").wait_for(state="detached")
    await coach.wait_for(state="detached")
    await drive_straight_to(page.locator(".lesson-end"))
    await inspect(page, "lesson-end")

    await page.goto(f"{straights_url}?cup={CUP.name}")
    await inspect.once(page.locator(".cup-race-title"), "cup-race")
    next_race = button(page, "Next race")
    await drive_straight_to(next_race)
    await inspect(page, "cup-results")
    await next_race.click()
    await next_race.wait_for(state="detached")
    async with inspect.inside(page, "Menu", "cup-menu"):
        await inspect.dialog(page, "Change car", "cup-car")
    await drive_straight_to(next_race)
    await next_race.click()
    await drive_straight_to(button(page, "Race this cup again"))
    await inspect.once(page.locator(".cup-heading"), "cup-end")
    await page.get_by_role("link", name="Medals and cups").click()
    await button(page, "Cups").click()
    await inspect.once(page.locator(".cup-card"), "cups")


@pytest.mark.timeout(300)
async def test_the_days_tables_and_their_records(visit, url, inspect):
    raced = """localStorage["tabletop.raced-tables"] = '["surprise-7"]'"""
    page = await visit(f"{url}?daily", script=raced, **PHONE)
    await inspect.once(page.locator(".day-tiles li"), "daily")
    await page.locator(".today").get_by_role("link", name="Records").click()
    await inspect.once(page.locator(".route-records"), "day-records")
    await page.goto(f"{url}?records")
    await inspect.once(page.locator(".saved-records .badge"), "saved-records")


@pytest.mark.timeout(300)
async def test_a_time_trial_its_challenge_and_its_records(visit, url, inspect):
    page = await visit(f"{url}?drive=oval", script=FAKE_GAMEPAD + LINE_FOLLOWER)
    await inspect.once(page.get_by_label("The ghost"), "time-trial")
    await inspect.dialog(page, "Ghost and car", "ghosts")
    panel = await drive_a_lap(page, 0.9)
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
    await inspect.once(page.get_by_label("Routes"), "medals")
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
    await page.close()

    friend = await visit(challenge, script=FAKE_GAMEPAD + LINE_FOLLOWER, **PHONE)
    await inspect.once(friend.get_by_role("heading", name="Ada challenges you"), "challenge")
    await friend.get_by_role("link", name="Race the ghost").click()
    await friend.get_by_label("The ghost").wait_for(state="attached")
    panel = await drive_a_lap(friend, 1.0)
    await inspect.once(button(panel, "Send yours back"), "challenge-answer")
