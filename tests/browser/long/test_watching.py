"""What a watch link shows of a race, and the reel of highlights after it."""

import re
from dataclasses import replace

import pytest
from playwright.async_api import expect

from tests.browser.driving import TouchScreen
from tests.browser.menus import PHONE, accept_invite, button
from tests.browser.simulated_host import driving, hosting, hosting_a_straight

# What is on a screen for only a second or two would slip between a slow machine's looks at it.
NOTE_ALL_SHOWN = """
    window.shown = {};
    addEventListener("drawn", ({ target, detail }) => {
        for (const part of [".starting-grid", ".standings", ".moment-feed", ".slow-motion"]) {
            const text = document.querySelector(part)?.textContent;
            if (text) shown[part] = text;
        }
        for (const part of [".slow-motion", ".reel"])
            if (target.closest(part)) (shown[`${part} ticks`] ??= new Set()).add(detail.tick);
    });
"""


async def watching(visit, invite, query="", **options):
    page = await visit(f"{invite.link}&watch{query}", 800, 600, **options)
    await expect(page.get_by_label("Drivers")).to_contain_text("Ada")
    return page


def replays_fetched_by(page):
    fetched = []
    page.on("request", lambda each: each.url.endswith("/screening") and fetched.append(each))
    return fetched


async def test_a_watch_link_shows_the_grid_a_photo_finish_and_the_reel(visit, url):
    async with hosting_a_straight(url) as host:
        page = await watching(
            visit, host.invite, script=NOTE_ALL_SHOWN, reduced_motion="no-preference"
        )
        fetched = replays_fetched_by(page)
        await host.start()
        winner, second = (await host.stored_results())["standings"]
        margin = second["finish_time"] - winner["finish_time"]

        reel = page.get_by_role("region", name="Highlights")
        await expect(reel.locator(".reel-caption")).to_be_visible(timeout=30_000)
        await expect(page.get_by_role("heading", name="wins!")).to_be_in_viewport(ratio=1)
        shown = await page.evaluate("shown")
        assert "2 cars" in shown[".starting-grid"]
        assert shown[".standings"].endswith(f"{second['name']}+{margin:.1f}")
        for part in (".moment-feed", ".slow-motion"):
            told = re.search(f"{winner['name']} beats {second['name']} by ([0-9.]+) s", shown[part])
            assert float(told[1]) == pytest.approx(margin, abs=0.01)
        assert await page.evaluate("shown['.slow-motion ticks'].size") > 1
        await page.wait_for_function("() => shown['.reel ticks']?.size > 1")
        assert len(fetched) == 1

        # A new pane must not play the finish again in place of the results.
        await button(page, "Menu").click()
        await page.get_by_label("Follow", exact=True).select_option("leader")
        await page.wait_for_function("() => document.querySelector('.pane:not(.director) .hud')")
        await button(page, "Close").click()

        await host.start()
        await expect(page.get_by_label("Results")).to_have_count(0)
        assert await reel.count() == 0
        await host.client.send("stop")


async def test_a_driver_is_left_to_drive_and_fetches_the_reel_only_on_a_tap(visit, url):
    async with hosting_a_straight(url, auto_start=True) as host:
        phone = await visit(host.invite.link, 568, 320, script=NOTE_ALL_SHOWN, **PHONE)
        fetched = replays_fetched_by(phone)
        await accept_invite(phone, "Cy")
        await expect(button(phone, "Ready")).to_be_visible()
        await host.start()
        await (await TouchScreen.on(phone)).hold({"throttle"})
        await host.stored_results()
        await expect(button(phone, "Highlights")).to_be_visible()
        assert list(await phone.evaluate("shown")) == [".standings"]
        assert not fetched

        await phone.route("**/screening", lambda route: route.abort(), times=1)
        await button(phone, "Highlights").tap()
        await expect(phone.get_by_text("The server cannot be reached")).to_be_visible()
        await button(phone, "Highlights").tap()
        await expect(phone.locator(".reel-caption")).to_be_visible()
        await expect(button(phone, "Ready")).to_be_in_viewport(ratio=1)

        # A download that is still under way must not compete with the next race.
        await phone.route("**/screening", lambda route: None)
        await phone.reload()
        async with phone.expect_request("**/screening"):
            await button(phone, "Highlights").tap()
        async with phone.expect_event("requestfailed"):
            await host.start()
        await host.client.send("stop")


async def test_follow_gives_places_takes_any_case_and_says_who_is_not_there(visit, url):
    async with (
        hosting(url, table="oval", laps=9, bots=0, catch_up=False, coach=True) as host,
        driving(invite := replace(host.invite, token=None), "Bo"),
    ):
        page = await watching(visit, invite, "&follow=drivers")
        await host.start()
        await expect(page.locator(".place")).to_have_count(2)
        for place in ("1st", "2nd"):
            await expect(page.locator(".place", has_text=place)).to_have_count(1)

        await page.goto(f"{invite.link}&watch&follow=bO")
        await expect(page.locator(".caption")).to_contain_text("Bo")
        await button(page, "Menu").click()
        await expect(page.get_by_label("Follow", exact=True)).to_have_value("Bo")

        await page.goto(f"{invite.link}&watch&follow=Zed")
        await expect(page.get_by_text("Nobody called Zed is in this race")).to_be_visible()
        await host.client.send("stop")


async def test_a_trials_spectator_sees_the_times_to_beat(visit, url):
    async with hosting(url, table="oval", mode="time_trial", laps=9) as host:
        page = await watching(visit, host.invite)
        await host.start()
        await expect(page.get_by_label("Times to beat")).to_contain_text("0:")
        await host.client.send("stop")
