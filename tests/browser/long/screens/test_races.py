"""A race in each mode on each kind of screen, what follows it, and its replay."""

import pytest

from tests.browser.menus import PHONE, accept_invite, button, play_with_the_tv
from tests.browser.simulated_host import hosting, hosting_a_straight

# With these a car gets home though nobody touches its page.
HELPED = """
    localStorage["tabletop.auto-throttle"] = "true";
    localStorage["tabletop.steering-help"] = '"on"';
"""


async def visit_results(visit, host):
    """As a spectator who saw the race and has reloaded, since a newcomer is shown the lobby."""
    await host.stored_results()
    seen = f'sessionStorage["tabletop.race-seen.{host.invite.code}"] = {host.race["number"]};'
    return await visit(f"{host.invite.link}&watch", script=seen)


@pytest.mark.timeout(300)
async def test_each_modes_race(visit, url, inspect):
    async with (
        hosting(url, table="oval", laps=9, bots=2, coach=True, items=True) as host,
        hosting(url, table="oval", mode="duel", bots=1) as duellist,
    ):
        await duellist.start()  # it is played out meanwhile, so that nobody waits for its rounds
        phone = await visit(host.invite.link, **PHONE)
        await accept_invite(phone, "Bo")
        await button(phone, "Ready").wait_for()
        await host.start()
        await inspect.once(phone.locator(".start-lights"), "countdown")
        await inspect.dialog(phone, "Menu", "menu")
        await inspect(phone, "catch-up")
        late = await visit(host.invite.link)
        await accept_invite(late, "Cy")
        await inspect.once(late.get_by_text("You are in the next race."), "latecomer")
        for name, options in (
            ("race", {"mode": "race", "catch_up": False, "damage": True}),
            ("duel", {"mode": "duel"}),
            ("time-trial", {"mode": "time_trial"}),
            ("roam", {"mode": "free_roam"}),
        ):
            await host.client.send("stop")
            await button(phone, "Ready").wait_for()
            await host.client.send("configure", **options)
            await host.start()
            await inspect.once(phone.locator(".hud"), f"{name}-touch")
            if name == "race":
                await inspect(late, "race-keyboard")
                await late.close()
        await phone.context.set_offline(True)
        await inspect.once(phone.get_by_text("Reconnecting…"), "reconnecting")
        await host.client.send("stop")
        await phone.close()
        watcher = await visit_results(visit, duellist)
        await inspect.once(watcher.get_by_role("heading", name="is the champion!"), "duel-results")


@pytest.mark.timeout(300)
async def test_a_cup_on_a_tv(visit, url, inspect):
    async with hosting_a_straight(url, cup=2, vote=True) as host:
        await host.client.send("configure", table="oval", laps=9)  # lasts while it is looked at
        tv = await visit(f"{host.invite.link}&tv")
        await tv.get_by_label("Drivers").wait_for()
        phone = await visit(host.invite.link, 360, 640, HELPED, **PHONE)
        await play_with_the_tv(phone, "Cy")
        await button(phone, "Ready").wait_for()
        await host.start()
        await inspect.once(phone.locator(".controller"), "controller")
        await inspect.once(tv.locator(".pane"), "tv")
        await host.client.send("stop")
        await button(phone, "Ready").wait_for()
        await host.client.send("configure", table="dash", laps=1)
        await host.start()
        await host.stored_results()
        await inspect.once(tv.locator(".reel-caption"), "tv-results-and-reel")
        await inspect.once(phone.get_by_label("Results"), "results")
        await phone.get_by_label("The cup", exact=True).tap()
        await inspect.once(phone.get_by_label("Cup standings"), "results-of-the-cup")
        await button(phone, "Back to the lobby").click()
        await inspect.once(phone.get_by_label("Vote for"), "vote")
        await inspect.dialog(phone, "The cup", "cup-standings")


@pytest.mark.timeout(300)
async def test_a_replay_and_its_take_over(visit, url, inspect):
    async with (
        hosting_a_straight(url, cup=1) as host,
        hosting(url, table="dash", bots=1, cup=2, cup_tables=["dash", "dash"]) as cup_host,
    ):
        await cup_host.start()  # its races are run meanwhile, so that nobody waits for them
        watcher = await visit(f"{host.invite.link}&watch")
        await watcher.get_by_label("Drivers").wait_for()
        await host.start()
        await inspect.once(watcher.locator(".starting-grid"), "starting-grid")
        await cup_host.stored_results()
        await cup_host.start()
        replay = (await host.stored_results())["replay"]
        await inspect.once(watcher.get_by_label("Results"), "spectators-results")
        await watcher.close()
        watcher = await visit_results(visit, cup_host)
        await inspect.once(watcher.get_by_role("heading", name="wins the cup!"), "cup-winner")
        await watcher.close()

    named = f"""{HELPED} localStorage["tabletop.name"] = '"Cy"';"""
    page = await visit(f"{url}?replay={replay}&tick=600&car=0&at=1", script=named)
    await inspect.once(button(page, "Take it from here"), "replay-moment")
    await inspect.dialog(page, "Keys", "replay-keys")
    await button(page, "Take it from here").click()
    await inspect.once(page.get_by_role("timer", name="Resuming"), "take-over")
    await inspect.once(page.locator(".verdict"), "then-and-now")
    await button(page, "Back to the lobby").click()
    await inspect.once(page.get_by_role("heading", name="Take it from"), "take-over-lobby")
    await page.goto(f"{url}?replay={replay}")
    await button(page, "Pause").click()
    await inspect(page, "replay")
    await button(page, "Save clip").click()
    await inspect.once(page.locator("progress"), "saving-a-clip")
