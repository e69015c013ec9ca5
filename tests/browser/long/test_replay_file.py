"""A replay file plays from the home page, and from `replay watch`."""

from pathlib import Path

from playwright.async_api import expect

from racing_core.encoding.envelope import MAX_FILE_BYTES
from tests.browser.menus import button
from tests.server.cli.running import read_url, started

LIBRARY = Path(__file__).parents[2] / "release/74fbb79/library"
HOLDING = """([name, bytes]) => {
    const held = new DataTransfer();
    held.items.add(new File([new Uint8Array(bytes)], name));
    return held;
}"""


async def choose(page, label, path):
    async with page.expect_file_chooser() as choosing:
        await button(page, label).press("Enter")
    await (await choosing.value).set_files(path)


async def assert_it_plays(page):
    await expect(page.locator(".replay")).to_contain_text("Driver 1")
    await expect(page.get_by_role("slider")).not_to_have_value("0")


async def test_wrong_files_are_refused_and_a_replay_plays(visit, tmp_path):
    page = await visit()
    await choose(page, "Play a replay file", LIBRARY / "oval.table.json")
    await expect(page.get_by_role("alert")).to_contain_text("This is a table file")
    (tmp_path / "huge").write_bytes(bytes(MAX_FILE_BYTES + 1))
    await choose(page, "Choose another file", tmp_path / "huge")
    await expect(page.get_by_role("alert")).to_contain_text("a replay is at most 24 MiB")
    await button(page, "Back to the start").click()
    await expect(button(page, "Play a replay file")).to_be_visible()

    duel = LIBRARY / "duel.replay"
    held = {"dataTransfer": await page.evaluate_handle(HOLDING, [duel.name, [*duel.read_bytes()]])}
    await page.dispatch_event("main", "dragenter", held)
    await expect(page.get_by_text("Drop a replay to watch it")).to_be_visible()
    await page.dispatch_event("main", "drop", held)
    await assert_it_plays(page)
    await page.reload()
    await expect(button(page, "Choose a file")).to_be_visible()

    with started("replay", "watch", duel, "--no-browser", "--json", TMPDIR=str(tmp_path)) as watch:
        await page.goto(read_url(watch))
        await assert_it_plays(page)
        await page.close()
