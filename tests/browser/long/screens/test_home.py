"""The home page, its dialogs, and the pages that a link leads to."""

from pathlib import Path

import pytest

from tests.browser.menus import PHONE, button
from tests.core.driving import circle
from turbo_client import Client, Invite

BACKUP = Path(__file__).parents[3] / "fixtures/browser-backup-1.json"
EMPTY_FILE = {"name": "1", "mimeType": "text/plain", "buffer": b""}


@pytest.mark.timeout(300)
async def test_home(visit, url, inspect):
    page = await visit(**PHONE)
    alert = page.get_by_role("alert")
    await inspect.once(button(page, "Create a room"), "first-visit")
    await inspect.dialog(page, "Settings", "settings")
    await inspect.dialog(page, "Language", "language")
    await button(page, "Back up or restore").click()
    await inspect.once(page.get_by_role("dialog"), "backup")
    file = page.locator("dialog input[type=file]")
    await file.set_input_files(EMPTY_FILE)
    await inspect.once(page.get_by_text("not a whole backup"), "backup-refused")
    await file.set_input_files(BACKUP)
    await inspect.once(button(page, "Yes, that is me"), "backup-question")

    invite = await Invite.open(url, private=False, name="Friday")
    inspect.codes.add(invite.code)
    async with Client.join(invite, "Ada"):
        await page.goto(url)
        await page.get_by_label("Public rooms").wait_for()
        await page.get_by_label("Room code").fill("AAAAA")
        await button(page, "Join").click()
        await page.get_by_label("Public rooms").scroll_into_view_if_needed()
        await inspect.once(alert, "public-rooms-and-wrong-code")

    for query, shown, name in (
        ("?room=AAAAA", alert, "no-such-room"),
        ("?me#device=1111111111-22", alert, "own-link-cut-short"),
        ("?replay=0", alert, "no-such-replay"),
        ("?challenge=0", alert, "no-such-challenge"),
        ("?tournament=AAAAA", page.get_by_text("no tournament"), "no-such-tournament"),
        ("?table=0", alert.or_(button(page, "Back to the start")), "no-such-table"),
        ("?file", button(page, "Choose a file"), "replay-file"),
    ):
        await page.goto(url + query)
        await inspect.once(shown, name)
    await page.locator("input[type=file]").set_input_files(EMPTY_FILE)
    await inspect.once(alert, "replay-file-refused")

    versions = []
    for title, radius in (("Jam one", 500), ("Jam two", 520)):
        saved = await page.request.put(
            f"{url}api/saved-tables/saved-{'7' * 24}?author=Ada",
            data={"title": title, "centre": circle(radius)},
            headers={"x-device": "the author's device"},
        )
        assert saved.ok, await saved.text()
        versions.append((title, (await saved.json())["version"]["name"]))
    for (title, table), name in zip(versions, ("saved-table-old", "saved-table"), strict=True):
        await page.goto(f"{url}?table={table}")
        await inspect.once(page.get_by_role("heading", name=title), name)
