import asyncio

import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.chromium import LAN_NAME, find_chromium, launch
from tests.browser.simulated_host import hosting
from tests.server.cli.running import SHORT_TABLES, serving

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def url(tmp_path_factory):
    """The address of one server, which the tests share."""
    data = tmp_path_factory.mktemp("data")
    with serving("--no-address-limits", "--data-dir", data, "--tables", SHORT_TABLES) as url:
        yield url


@pytest.fixture(scope="session")
def stored_race(url):
    """The results of one lap by Ada and three bots, which have all been moving by tick 600."""

    async def race():
        async with hosting(url, table="oval", bots=3, coach=True) as host:
            await host.start()
            return await host.stored_results()

    return asyncio.run(race())


@pytest.fixture
async def visit(url):
    """Opens a page as a new person. A script error or a request to another host fails the test."""
    if not find_chromium():
        pytest.skip("no Chromium: install it (apt install chromium), or name one in CHROMIUM")
    problems = []

    def check(request):
        if not request.url.startswith(
            ("http://127.0.0.1:", f"http://{LAN_NAME}:", "https://localhost:", "file://")
        ):
            problems.append(request.url)

    async with async_playwright() as playwright:
        browser = await launch(playwright)

        async def open_page(address=url, width=640, height=400, script=None, **options):
            context = await browser.new_context(
                viewport={"width": width, "height": height},
                # Reduced motion stills the demo race behind the menus, which saves CPU.
                **{"reduced_motion": "reduce"} | options,
            )
            context.on("weberror", lambda error: problems.append(error.error.stack))
            context.on("request", check)
            page = await context.new_page()
            if script:
                await page.add_init_script(script)
            await page.goto(address)
            return page

        yield open_page
        await asyncio.wait_for(browser.close(), 30)
    assert not problems
