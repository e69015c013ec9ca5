"""A saved table's author, versions and copies, as the page shows them when requests fail."""

import json

from playwright.async_api import expect

from tests.browser.menus import button, create_room, in_dialog
from tests.browser.test_stored_data import post
from tests.core.driving import circle

SAVES = "**/api/saved-tables/saved-*"
NO_STORAGE = "Storage.prototype.setItem = () => { throw new Error('full'); };"
DUPLICATE_DRAFT = """() => {
    const key = Object.keys(localStorage).find((each) => each.startsWith("tabletop.draft."));
    localStorage["tabletop.draft.twin"] = localStorage[key];
}"""


async def lose_answer(route):
    await route.fetch()
    await route.abort()


async def save_as(page, title, version):
    """Returns the table's link."""
    await page.get_by_label("Title").fill(title)
    async with in_dialog(page, "Save and share") as dialog:
        await expect(dialog).to_contain_text(f"Saved as version {version}.")
        return await page.get_by_label("Table link").input_value()


async def listed_titles(page, url):
    tables = await (await page.request.get(f"{url}api/listed-tables")).json()
    return [table["title"] for table in tables if table["title"].startswith("Jam")]


async def delete_first(dialog):
    await button(dialog, "Delete").first.click()
    await button(dialog, "Delete it").click()


async def test_a_table_keeps_one_link_and_one_listing_and_a_friend_gets_a_copy(visit, url):
    ada = await visit(f"{url}?edit", width=900, height=620)
    await ada.get_by_label("Title").fill("Jam one")
    await ada.route(SAVES, lose_answer, times=1)
    async with in_dialog(ada, "Save and share") as dialog:
        await button(dialog, "Try again").click()
        await expect(dialog).to_contain_text("Saved as version 1.")
        link = await ada.get_by_label("Table link").input_value()
        await ada.get_by_label("Your name").fill("Ada")
        await ada.get_by_label("List it for everyone").click()
        await expect(ada.get_by_label("List it for everyone")).to_be_checked()

    bo = await visit(link, width=900, height=620)
    await expect(bo.get_by_text("By Ada")).to_be_visible()
    await create_room(bo, "Bo")
    first = await bo.evaluate("JSON.parse(localStorage['tabletop.raced-tables'])[0]")
    assert await save_as(ada, "Jam two", 2) == link
    assert await listed_titles(ada, url) == ["Jam two"]
    await bo.reload()
    await expect(bo.get_by_label("The next race")).to_contain_text("Old version")
    async with in_dialog(bo, "More options"):
        async with in_dialog(bo, "More tables") as dialog:
            cards = dialog.get_by_role("button", name="Jam")
            await expect(cards).to_have_text(["Jam twoBy AdaRaced"])
        await button(bo, "Race the newest").click()
        await expect(bo.get_by_label("Jam two")).to_be_checked()

    await bo.goto(f"{url}?drive={first}")
    await expect(bo.get_by_label("The ghost")).to_contain_text("This is an old version")
    await bo.goto(f"{url}?table={first}")
    await expect(bo.get_by_role("heading", name="Jam one")).to_be_visible()
    await bo.get_by_role("link", name="Go to the newest").click()
    await expect(bo.get_by_role("heading", name="Jam two")).to_be_visible()
    await bo.get_by_role("link", name="Edit a copy").click()
    await expect(bo.get_by_label("Title")).to_have_value("Jam two copy")
    async with in_dialog(bo, "Save and share") as dialog:
        await expect(dialog).to_contain_text("Copied from “Jam two” by Ada")
        assert await bo.get_by_label("Table link").input_value() != link

    await ada.evaluate(DUPLICATE_DRAFT)
    async with in_dialog(ada, "My tables") as dialog:
        await expect(dialog.get_by_text("Listed")).to_have_count(2)
        await delete_first(dialog)
        await expect(dialog.get_by_role("listitem")).to_have_count(1)
        await ada.context.set_offline(True)
        await delete_first(dialog)
        await expect(dialog).to_contain_text("so this table is still here")
        await ada.context.set_offline(False)
        assert await listed_titles(ada, url) == ["Jam two"]
        await delete_first(dialog)
        await expect(dialog.get_by_role("listitem")).to_have_count(0)
    assert await listed_titles(ada, url) == []
    await bo.goto(link)
    await expect(bo.get_by_role("heading", name="Jam two")).to_be_visible()


async def test_an_author_goes_on_in_a_browser_that_stores_nothing(visit, url):
    home = await visit(f"{url}?edit", width=900, height=620)
    link = await save_as(home, "Toast one", 1)
    device = await home.evaluate("localStorage['tabletop.device']")
    script = f"localStorage['tabletop.device'] = {device!r}; {NO_STORAGE}"
    away = await visit(f"{url}?edit", width=900, height=620, script=script)
    await button(away, "My tables").click()
    await away.get_by_role("button", name="Toast one Saved").click()
    await expect(away.get_by_label("Title")).to_have_value("Toast one")
    await away.get_by_label("Title").fill("Toast two")
    await button(away, "Test drive").click()
    await away.get_by_role("link", name="Back to the editor").click()
    await expect(away.get_by_label("Title")).to_have_value("Toast two")
    assert await save_as(away, "Toast two", 2) == link

    await button(home, "My tables").click()
    await home.get_by_role("button", name="Toast one A newer version is saved").click()
    await expect(home.get_by_label("Title")).to_have_value("Toast two")


async def test_a_link_that_older_storage_kept_as_its_own_gives_only_a_copy(visit, url):
    """The friend is at its author's address, has opened it, and has the starter's title too."""
    table = {"title": "My table", "centre": circle(917)}
    name = (await post(f"{url}api/uploads", table))["name"]
    opened = {"table": table, "savedAs": name, "changedAtMs": 1, "version": 1}
    stored = {"tables": [name], "draft": table, "draft-adopted": True, "draft.opened": opened}
    script = "".join(
        f"localStorage['tabletop.{key}'] ??= {json.dumps(value)!r};"
        for key, value in stored.items()
    )
    page = await visit(f"{url}?records", width=900, height=620, script=script)
    await expect(page.get_by_role("link", name="My table")).to_contain_text("Raced")
    await page.goto(f"{url}?edit")
    await page.get_by_label("Title").fill("Mine now")
    await button(page, "Save and share").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Copied from “My table”")
