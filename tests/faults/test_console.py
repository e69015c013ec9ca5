"""An operator's page on one node of a cluster, and a player on another."""

import asyncio
from contextlib import ExitStack

import httpx
import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.chromium import launch
from tests.browser.menus import accept_invite, button
from tests.faults.fleet import Fleet


@pytest.mark.timeout(200)
async def test_a_player_in_a_private_room_on_another_node_is_banned_and_let_back(
    tmp_path, redis_server, postgres
):
    with ExitStack() as stack:
        fleet = Fleet(stack, tmp_path, redis_server.empty(), postgres.empty())
        fleet.flags += ["--admin-token", "the token"]
        await fleet.start()
        async with httpx.AsyncClient(base_url=fleet.url) as http, async_playwright() as playwright:
            code = (await http.post("api/rooms", json={"private": True})).json()["code"]
            browser = await launch(playwright)
            player, console = [await browser.new_page(reduced_motion="reduce") for _ in range(2)]
            await player.goto(f"{fleet.url}?room={code}")
            await accept_invite(player, "Mallory")
            await expect(player.get_by_label("Invite link")).to_be_visible(timeout=20_000)
            holder = await fleet.busiest()
            other = next(port for port in fleet.ports if port != holder)

            await console.goto(f"http://127.0.0.1:{other}/admin")
            await console.get_by_label("Admin token").fill("the token")
            await button(console, "Sign in").click()
            await console.get_by_label("Find a person").fill("mall")
            await expect(console.locator(".room-row")).to_contain_text(f"127.0.0.1:{holder}")
            await button(console, "Ban Mallory").click()
            await console.get_by_label("Reason").fill("Ramming")
            await button(console, "Ban them").click()
            await expect(player.get_by_role("alert")).to_contain_text(
                "banned from this server until"
            )

            await console.get_by_label("Standing rooms", exact=True).click()
            await button(console, "New standing room").click()
            await console.get_by_label("Code").fill("CLUB1")
            await console.get_by_label("Name", exact=True).fill("The club")
            await button(console, "Save the room").click()
            await expect(console.get_by_role("link", name="CLUB1")).to_be_visible()
            await asyncio.gather(*(fleet.get("api/rooms/CLUB1", port) for port in fleet.ports))
            assert sum((await fleet.rooms()).values()) == 2
            await player.goto(f"{fleet.url}?room=CLUB1")
            await accept_invite(player, "Someone else")
            await expect(player.get_by_role("alert")).to_contain_text("Ramming")

            await console.get_by_label("Bans", exact=True).click()
            await button(console, "Lift the ban on Mallory").click()
            await expect(console.get_by_text("Nobody is banned")).to_be_visible()
            await button(player, "Try again").click()
            await expect(player.get_by_label("Invite link")).to_be_visible()
            assert "token" not in console.url
            await browser.close()
