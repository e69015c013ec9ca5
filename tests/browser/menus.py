"""Steps through the page's menus that many tests take."""

import asyncio

from playwright.async_api import expect

PHONE = {"has_touch": True, "is_mobile": True}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def create_room(page, name):
    await page.get_by_label("Your name").fill(name)
    await button(page, "Create a room").click()
    await expect(page.get_by_label("Invite link")).to_be_visible()
    return page.url.rpartition("=")[2]


async def accept_invite(page, name):
    await page.get_by_label("Your name").fill(name)
    await button(page, "Join the race").click()


async def lower_stepper(page, name, to):
    shown = page.get_by_role("group", name=name, exact=True).get_by_role("status")
    for value in range(int(await shown.inner_text()) - 1, to - 1, -1):
        await button(page, f"Fewer {name.lower()}").click()
        await expect(shown).to_have_text(str(value))


async def download(page, link):
    """Clicks the link or button, and returns the bytes of the file."""
    async with asyncio.timeout(30):
        async with page.expect_download() as started:
            await link.click()
        return (await (await started.value).path()).read_bytes()
