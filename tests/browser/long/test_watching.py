"""What a watch link shows of a race."""

from dataclasses import replace

import msgpack
from playwright.async_api import expect

from tests.browser.menus import accept_invite, button
from turbo_client import Client, Invite
from turbo_protocol import decode_snapshot
from turbo_protocol.outbound import Moment

QUIET = {"snapshots_per_second": 1}


async def watching(visit, invite, query=""):
    page = await visit(f"{invite.link}&watch{query}", 800, 600)
    await expect(page.get_by_label("Drivers")).to_contain_text("Ada")
    return page


async def plant_photo_finish(page):
    """Bots cannot be told to dead-heat, so one replaces the moments, while the field is close."""

    def relay(socket):
        server, planted = socket.connect_to_server(), []

        def pass_on(data):
            message = msgpack.unpackb(data)
            snapshot = isinstance(message, list) and decode_snapshot(data)
            if snapshot or message["type"] != "moment":
                socket.send(data)
            if snapshot and snapshot.time > 1.2 and not planted:
                ticks = dict.fromkeys(("tick", "from_tick", "to_tick"), snapshot.tick)
                rows = [row for row, racer in enumerate(snapshot.racers) if racer.place <= 2]
                planted.append(
                    Moment(kind="photo_finish", racers=rows, value=0.031, item=None, **ticks)
                )
                socket.send(msgpack.packb(planted[0].model_dump()))

        server.on_message(pass_on)

    await page.route_web_socket("**/ws/*", relay)
    await page.reload()
    await expect(page.get_by_label("Drivers")).to_contain_text("Ada")


async def test_a_spectator_is_told_the_story_and_a_driver_is_left_to_drive(visit, url):
    invite = await Invite.open(url, table="oval", laps=9, bots=3, catch_up=False, items=False)
    async with Client.join(invite, "Host", role="spectator", **QUIET) as host:
        driver = await visit(invite.link)
        await accept_invite(driver, "Ada")
        page = await watching(visit, invite)
        await plant_photo_finish(page)
        await host.send("start")
        await expect(page.get_by_label("Starting grid").get_by_role("listitem")).to_have_count(4)
        await expect(page.get_by_label("Photo finish")).to_contain_text("by 0.031 s")
        await expect(page.get_by_label("Moments")).to_contain_text("beats")
        await expect(page.get_by_label("Photo finish")).to_have_count(0)

        gaps = await page.locator(".standings .gap").all_text_contents()
        seconds = [float(gap) for gap in gaps if "lap" not in gap]
        assert len(gaps) == 3
        assert seconds == sorted(seconds)
        await expect(driver.get_by_label("Standings")).to_be_visible()
        await expect(driver.get_by_label("Moments")).to_have_count(0)
        await host.send("stop")


async def test_follow_gives_places_takes_any_case_and_says_who_is_not_there(visit, url):
    invite = await Invite.open(url, table="oval", laps=9, bots=0, catch_up=False)
    async with (
        Client.join(invite, "Ada", **QUIET) as host,
        Client.join(replace(invite, token=None), "Bo", **QUIET),
    ):
        page = await watching(visit, invite, "&follow=drivers")
        await host.send("start")
        await expect(page.locator(".place")).to_have_count(2)
        for place in ("1st", "2nd"):
            await expect(page.locator(".place", has_text=place)).to_have_count(1)

        await page.goto(f"{invite.link}&watch&follow=bO")
        await expect(page.locator(".caption")).to_contain_text("Bo")
        await button(page, "Menu").click()
        await expect(page.get_by_label("Follow", exact=True)).to_have_value("Bo")

        await page.goto(f"{invite.link}&watch&follow=Zed")
        await expect(page.get_by_text("Nobody called Zed is in this race")).to_be_visible()
        await host.send("stop")


async def test_a_trials_spectator_sees_the_times_to_beat(visit, url):
    invite = await Invite.open(url, table="oval", mode="time_trial", laps=9)
    async with Client.join(invite, "Ada", **QUIET) as host:
        page = await watching(visit, invite)
        await host.send("start")
        await expect(page.get_by_label("Times to beat")).to_contain_text("0:")
        await host.send("stop")
