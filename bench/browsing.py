"""Chromium with no GPU, for the benchmarks that measure the page."""

import json
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Browser, Page, async_playwright

from turbo_client import Invite


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        path = shutil.which("chromium") or sys.exit("This benchmark needs chromium on PATH.")
        yield await playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


async def host_page(browser: Browser, invite: Invite, width: int, height: int) -> Page:
    """A blank page that will be the room's host once it goes there."""
    page = await browser.new_page(viewport={"width": width, "height": height})
    token = json.dumps(json.dumps(invite.token))
    await page.add_init_script(f"sessionStorage['tabletop.token.{invite.code}'] = {token}")
    return page
