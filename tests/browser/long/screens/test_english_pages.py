"""The console, the editor and the API page, which are not translated."""

from tests.browser.menus import button, in_dialog
from tests.server.community.helpers import TOKEN, site_with_console
from tests.server.community.stored_races import store_race


async def test_the_console(visit, inspect):
    async with site_with_console(recording=True) as site:
        await site.join(await site.open_room(), "Ada", hello={"device": "Ada"})
        await store_race(site, "OTHER", ["Bo"])
        await site.admin("POST", "standing-rooms", json={"code": "CLUB", "name": "Club"})
        await site.http.post("/api/tournaments", json={"name": "Friday", "tables": ["oval"]})
        page = await visit(f"{site.http.base_url}/admin", 1100, 800)
        await page.get_by_label("Admin token").fill(TOKEN)
        await inspect.accessibility(page, "sign-in")
        await button(page, "Sign in").click()
        await button(page, "Ban Ada").wait_for()
        openers = {"Live": "Ban Ada", "Standing rooms": "Change CLUB", "Races": "Result of race 1"}
        for tab in ("Live", "Bans", "Standing rooms", "Tournaments", "Races", "Records", "Log"):
            await page.get_by_role("radio", name=tab, exact=True).click()
            await inspect.accessibility(page, tab)
            if tab in openers:
                await button(page, openers[tab]).click()
                await inspect.accessibility(page, openers[tab])
                await button(page, "Close").click()
        await page.close()


async def test_the_editor_and_the_api_page(visit, url, inspect):
    page = await visit(f"{url}?edit", 1100, 800)
    await page.get_by_label("Title").wait_for()
    await inspect.accessibility(page, "editor")
    for title in ("Save and share", "My tables"):
        async with in_dialog(page, title):
            await inspect.accessibility(page, title)
    await page.goto(f"{url}?docs")
    await page.get_by_text("/api/rooms").first.wait_for()
    await inspect.accessibility(page, "api")
