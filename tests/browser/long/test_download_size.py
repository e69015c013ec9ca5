"""What a guest's phone has to fetch."""

import pytest
from playwright.async_api import expect

from tests.browser.menus import PHONE
from tests.browser.simulated_host import hosting

# What release 0.1.0 sent a phone on its way to the same lobby, less the host's choice of tables.
RELEASED_BYTES = 713_517
FETCHED = """() => performance.getEntries()
    .filter((entry) => "transferSize" in entry)
    .map((entry) => [entry.name, Math.max(entry.transferSize, entry.encodedBodySize)])"""


@pytest.mark.parametrize("language", ["en", "uk"])
async def test_an_invite_costs_no_more_than_in_the_last_release(url, visit, language):
    async with hosting(url, table="desk", bots=3) as host:
        phone = await visit(f"{url}?room={host.invite.code}", 360, 640, locale=language, **PHONE)
        await expect(phone.locator("html")).to_have_attribute("lang", language)
        await phone.get_by_role("textbox").fill("Grace")
        await phone.keyboard.press("Enter")
        await expect(phone.locator(".lobby")).to_be_visible()
        await expect(phone.locator(".lobby .demo-race canvas")).to_be_visible()
        await host.start()
        await expect(phone.locator(".hud")).to_be_visible()
        fetched, sizes = zip(*await phone.evaluate(FETCHED), strict=True)
    print(f"{sum(sizes):,} bytes in {len(sizes)} requests")
    assert 0 < sum(sizes) <= RELEASED_BYTES
    assert sum("/demo" in name for name in fetched) == 1
    scripts = [name.rpartition("/")[2] for name in fetched if name.endswith(".js")]
    assert {name.partition("-")[0] for name in scripts} == {"browser", "index", language}
