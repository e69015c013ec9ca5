"""What a guest's phone has to fetch."""

import pytest
from playwright.async_api import expect

from tests.browser.menus import PHONE
from tests.browser.simulated_host import hosting

# The page, script, styles and Latin font that release 0.1.0 sent, before any answer of its API.
RELEASED_BYTES = 1_014 + 342_839 + 36_300 + 29_732
FETCHED = """() => performance.getEntries()
    .filter((entry) => "transferSize" in entry)
    .map((entry) => [entry.name, entry.transferSize])"""


@pytest.mark.parametrize("language", ["en", "uk"])
async def test_an_invite_costs_no_more_than_in_the_first_release(url, visit, language):
    async with hosting(url, table="desk", bots=3) as host:
        phone = await visit(f"{url}?room={host.invite.code}", 360, 640, locale=language, **PHONE)
        await expect(phone.locator("html")).to_have_attribute("lang", language)
        await phone.get_by_role("textbox").fill("Grace")
        await phone.keyboard.press("Enter")
        await expect(phone.locator(".lobby")).to_be_visible()
        await host.start()
        await expect(phone.locator(".hud")).to_be_visible()
        fetched = dict(await phone.evaluate(FETCHED))
    print(f"{sum(fetched.values()):,} bytes in {len(fetched)} requests")
    assert all(fetched.values())
    assert sum(fetched.values()) <= RELEASED_BYTES
    scripts = [name.rpartition("/")[2] for name in fetched if name.endswith(".js")]
    assert {name.partition("-")[0] for name in scripts} == {"browser", "index", language}
