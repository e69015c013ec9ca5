"""A league's page, opened from the disk with no server."""

import shutil

from playwright.async_api import expect

from tests.server.cli.running import SHORT_TABLES, run_in_process
from turbo_client import example


async def test_a_click_plays_a_replay_that_shows_the_forfeit(visit, tmp_path):
    bots, out = tmp_path / "bots", tmp_path / "out"
    bots.mkdir()
    shutil.copy(example.__file__, bots / "a&amp;b.py")
    (bots / "crash.py").write_text("def bot(sight): 1 / 0")
    run_in_process("league", bots, "--table", SHORT_TABLES / "oval.json", "--laps", 1, "--out", out)
    page = await visit((out / "index.html").as_uri(), width=1000, height=700)
    await expect(page.get_by_role("table", name="Standings")).to_contain_text("crash.py, line 1")
    await page.get_by_role("link", name="Watch race 2").click()
    places = page.get_by_role("list", name="Standings").get_by_role("listitem")
    await expect(places).to_contain_text(["a&amp;b", "crashForfeit"], timeout=30_000)
    await page.get_by_role("button", name="Home").click()
    await expect(page.get_by_role("heading", name="Race 2")).to_be_visible()
