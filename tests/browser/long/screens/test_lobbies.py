"""Joining a room, and its lobby as the host, a guest, a controller and a TV see it."""

from contextlib import AsyncExitStack

import pytest

from tests.browser.long.screens.inspector import ARABIC_NAME
from tests.browser.menus import (
    PHONE,
    accept_invite,
    button,
    create_room,
    in_dialog,
    pick,
    play_with_the_tv,
    set_password,
    set_stepper,
)
from turbo_client import Client, Invite


@pytest.mark.timeout(300)
async def test_a_hosts_and_a_guests_lobby(visit, inspect):
    host = await visit()
    await create_room(host, "Ada")
    await inspect(host, "host")
    await inspect.dialog(host, "More ways in", "ways-in")
    await inspect.dialog(host, "Change car", "car")
    await inspect.dialog(host, "Add a player here", "add-player")
    await inspect.dialog(host, "Options for Ada", "own-seat")
    await inspect.dialog(host, "Menu", "menu")
    for evening in ("Duels", "Time trial", "Party cup"):
        await pick(host, evening)
        await inspect(host, evening.lower().replace(" ", "-"))
    async with inspect.inside(host, "More options", "options"):
        await inspect.dialog(host, "More tables", "more-tables")
        await inspect.dialog(host, "Next tables", "next-tables")
        await inspect.dialog(host, "Private room", "access")
    await set_password(host, "open sesame")

    guest = await visit(host.url, **PHONE)
    await inspect.once(guest.get_by_label("Your name"), "invite")
    await accept_invite(guest, ARABIC_NAME)
    await inspect.once(guest.get_by_label("Password"), "password")
    await guest.get_by_label("Password").fill("wrong")
    await button(guest, "Enter").click()
    await inspect.once(guest.get_by_role("alert"), "wrong-password")
    await guest.get_by_label("Password").fill("open sesame")
    await button(guest, "Enter").click()
    await inspect.once(button(guest, "Ready"), "guest")
    await button(guest, "Ready").click()
    await button(guest, "Say something").click()
    await inspect.once(guest.locator(".phrases"), "phrases")
    await guest.locator(".phrases button").first.click()
    await inspect.once(host.locator(".reactions li"), "reaction")

    await host.locator(".seats > li", has_text=ARABIC_NAME).get_by_role("button").click()
    await button(host, "Ban…").click()
    await inspect.once(button(host, "Ban them"), "seat-and-ban")
    await button(host, "Ban them").click()
    await inspect.once(guest.get_by_text("removed you"), "banned")
    await guest.close()
    async with in_dialog(host, "More options"):
        await inspect.dialog(host, "Spectators and bans", "spectators-and-bans")


@pytest.mark.timeout(300)
async def test_a_tvs_and_a_controllers_lobby(visit, inspect):
    tv = await visit()
    await button(tv, "Host on a TV").click()
    link = await tv.get_by_label("Invite link").input_value()
    await inspect(tv, "tv-empty")
    await inspect.dialog(tv, "Menu", "tv-menu")
    phone = await visit(link, **PHONE)
    await inspect.once(button(phone, "Play with the TV"), "tv-invite")
    await play_with_the_tv(phone, "Ada")
    await pick(phone, "Team cup")
    await inspect(phone, "controller-teams")
    await inspect.dialog(phone, "Menu", "controller-menu")
    async with in_dialog(phone, "More options"):
        await set_stepper(phone, "Most cars", 4)
    async with AsyncExitStack() as crowd:
        for n in range(5):
            await crowd.enter_async_context(Client.join(await Invite.find(link), f"Cy {n}"))
        last = await visit(link, **PHONE)
        await play_with_the_tv(last, "Zed")
        await inspect.once(last.get_by_text("in the queue"), "queued")
        await inspect.once(tv.get_by_label("The queue"), "tv-teams-and-queue")
    await tv.close()
    await inspect.once(button(phone, "Show the race here"), "tv-gone")
