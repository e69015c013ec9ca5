"""A newcomer's first visit, from the lesson to a friend who beats their challenge."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from bench.serving import free_port
from tests.browser.chromium import KEEP_LAST_FRAME
from tests.browser.driving import FAKE_GAMEPAD
from tests.browser.lesson_driving import take_lesson
from tests.browser.menus import PHONE, button
from tests.server.cli.running import SHORT_TABLES, read_url, started

COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true);"
LINE_FOLLOWER = (Path(__file__).parents[1] / "line_follower.js").read_text()
SCRIPT = KEEP_LAST_FRAME + COUNT_TAPS + FAKE_GAMEPAD + LINE_FOLLOWER
# Shares of the racing line's speed. The first earns a medal, and the second is clearly faster.
NEWCOMER_PACE, FRIEND_PACE = 0.85, 1.0
RACE_MS = 120_000


def link(page, name):
    return page.get_by_role("link", name=name)


async def follow_line(page, table, pace):
    """Returns once the car is on its way."""
    await page.evaluate(
        """async ([table, pace]) => {
            followLine(await (await fetch(`api/tables/${table}/guide?car=scout`)).json(), pace);
        }""",
        [table, pace],
    )
    await page.wait_for_function(
        "() => window.frame?.racers.some((r) => r.seat !== null && Math.hypot(r.vx, r.vy) > 50)"
    )


async def drive_until(page, headline):
    """A busy machine may spoil a lap, so the car goes on, and then the panel opens as it stops."""
    panel = page.get_by_label("Your lap")
    await expect(panel.get_by_role("heading")).to_have_text(headline, timeout=RACE_MS)
    await page.evaluate("() => letGo()")
    await expect(button(panel, "Try again")).to_be_visible()
    return panel


@pytest.mark.timeout(600)
async def test_a_newcomer_learns_wins_a_medal_that_lasts_and_is_beaten_by_a_friend(visit, tmp_path):
    # The port stays the same, since a browser keeps its identity by the page's origin.
    serve = "serve", "--json", "--port", free_port(), "--data-dir", tmp_path
    with started(*serve, "--tables", SHORT_TABLES) as server:
        url = read_url(server)
        page = await visit(url, script=SCRIPT)
        await link(page, "Learn to drive").click()
        assert "Done" in await take_lesson(page)
        await follow_line(page, "breakfast", NEWCOMER_PACE)
        await expect(link(page, "Go for a medal")).to_be_visible(timeout=RACE_MS)

        await page.goto(url)
        await link(page, "Medals").click()
        await link(page, "Oval").click()
        await page.wait_for_function("() => window.frame?.ghosts[0]?.label === 'Bronze'")
        await follow_line(page, "oval", NEWCOMER_PACE)
        assert await page.evaluate("() => taps") == 2

        await page.wait_for_function("() => frame.time > 2")
        await page.evaluate("() => { window.canvas = document.querySelector('.race-canvas'); }")
        await page.keyboard.press("KeyR")
        await page.wait_for_function("() => frame.time < 2")
        assert await page.evaluate("() => canvas.isConnected")

        panel = await drive_until(page, re.compile("medal!"))
        medal = await panel.locator("header .medal").get_attribute("aria-label")
        await expect(panel.get_by_label("Where you gained and lost")).to_be_visible()
        await button(panel, "Challenge a friend").click()
        await page.get_by_label("Your name").fill("Ada")
        await button(page, "Make the link").click()
        challenge = await page.get_by_label("Challenge link").input_value()
        time = await panel.locator(".big-time").inner_text()
        await page.go_back()
        await expect(page.get_by_label("Routes")).to_be_visible()

    with started(*serve, "--tables", SHORT_TABLES) as server:
        read_url(server)
        await page.reload()
        await expect(link(page, "Oval").get_by_label(medal)).to_be_visible(timeout=RACE_MS)
        await expect(link(page, "Oval")).to_contain_text(time)
        await page.close()

        friend = await visit(challenge, 844, 390, SCRIPT, **PHONE)
        await expect(friend.get_by_role("heading", name="Ada challenges you")).to_be_visible()
        await expect(friend.get_by_text(time)).to_be_visible()
        await link(friend, "Race the ghost").tap()
        await friend.wait_for_function("() => window.frame?.ghosts[0]?.label === 'Ada'")
        await follow_line(friend, "oval", FRIEND_PACE)
        assert await friend.evaluate("() => taps") == 1
        panel = await drive_until(friend, "You win!")
        await expect(panel).to_contain_text(re.compile(r"ahead of \W?Ada"))
        await button(panel, "Send yours back").tap()
        await friend.get_by_label("Your name").fill("Bo")
        await button(friend, "Make the link").tap()
        await friend.goto(await friend.get_by_label("Challenge link").input_value())
        await expect(friend.get_by_role("heading", name="This is your challenge")).to_be_visible()
