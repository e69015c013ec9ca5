"""Frames a second in Chromium with no GPU: eight cars at 1280 by 720, against an empty page.

Run with: python -m bench.frames [TABLE ...]. It needs `chromium` on PATH.
"""

import asyncio
import sys

from playwright.async_api import Browser, Page

from bench.browsing import chromium, host_page
from bench.serving import serving
from racing_core.tables import shipped_tables
from turbo_client import Invite

SECONDS = 12
COUNT_FRAMES = """(seconds) => new Promise((resolve) => {
    let [frames, began] = [0, 0];
    const count = (now) => {
        began ||= now;
        if (now - began >= seconds * 1000) resolve(frames / (now - began) * 1000);
        else requestAnimationFrame(count);
        frames++;
    };
    requestAnimationFrame(count);
})"""


async def frame_rate(page: Page, seconds: float) -> float:
    async with asyncio.timeout(seconds + 30):
        return float(await page.evaluate(COUNT_FRAMES, seconds))


async def race_frame_rate(browser: Browser, url: str, table: str) -> float:
    """From the green light, following the leader of eight bots, with items and moving things."""
    invite = await Invite.open(url, table=table, bots=8, moving=True, items=True)
    page = await host_page(browser, invite, 1280, 720)
    await page.goto(f"{invite.link}&watch")
    await page.get_by_role("button", name="Start the race").click()
    await page.get_by_role("img", name="Go", exact=True).wait_for()
    rate = await frame_rate(page, SECONDS)
    await page.close()
    return rate


async def main(tables: list[str]) -> None:
    with serving() as (url, _):
        async with chromium() as browser:
            empty = await frame_rate(await browser.new_page(), 5)
            print(f"{'empty page':14}{empty:6.1f} frames a second")
            for table in tables:
                rate = await race_frame_rate(browser, url, table)
                print(f"{table:14}{rate:6.1f}  {rate / empty:6.1%}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or list(shipped_tables())))
