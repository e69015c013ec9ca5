"""A person's backup file, which takes who they are and their drafts to a new address."""

import json
from pathlib import Path

from playwright.async_api import expect

from tests.browser.menus import button

FORMAT_1 = Path(__file__).parents[2] / "fixtures/browser-backup-1.json"


async def restore(page, file):
    await page.locator("dialog input[type=file]").set_input_files(file)


async def test_a_backup_brings_back_a_person_and_their_drafts(visit, url, tmp_path):
    page = await visit()
    await page.get_by_label("Your name").fill("Bo")
    await button(page, "Back up or restore").click()
    (cut := tmp_path / "cut.json").write_bytes(FORMAT_1.read_bytes()[:-20])
    await restore(page, cut)
    await expect(page.get_by_role("dialog")).to_contain_text("not a whole backup")
    await restore(page, FORMAT_1)
    await expect(page.get_by_text("the one who is here now, Bo.")).to_be_visible()
    await button(page, "Yes, that is me").click()
    await expect(page.get_by_label("Your name")).to_have_value("Ada")

    await button(page, "Back up or restore").click()
    await restore(page, FORMAT_1)
    await expect(page.get_by_role("dialog")).to_contain_text("no drafts that are new")
    async with page.expect_download() as download:
        await button(page, "Save a backup").click()
    saved = Path(await (await download.value).path())
    assert json.loads(saved.read_text()) == json.loads(FORMAT_1.read_text())  # noqa: ASYNC240

    await page.goto(f"{url}?edit")
    await button(page, "My tables").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Kitchen loop")
