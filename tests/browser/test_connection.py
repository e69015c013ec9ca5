import asyncio

from playwright.async_api import expect

from bench.proxy import delayed
from tests.browser.players import button, create_room, looking_at

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
NEXT_FRAME = """() => new Promise((resolve) =>
    addEventListener("drawn", ({detail}) => resolve(detail), {once: true}))"""


async def test_of_two_duplicated_tabs_one_drives_and_the_other_is_told_and_stops(visit, url):
    first = await visit()
    code = await create_room(first, "Ada")
    sockets = []
    first.on("websocket", sockets.append)
    copy = (
        f"Object.assign(sessionStorage, {await first.evaluate('JSON.stringify(sessionStorage)')})"
    )
    second = await visit(first.url, script=copy)
    await expect(first.get_by_role("alert")).to_contain_text("joined from another tab")
    async with looking_at(url, code) as lookout:
        await button(second, "Start the race").click()
        await second.keyboard.down("ArrowUp")
        await lookout.until(lambda: lookout.snapshot and lookout.racer(0).speed > 100)
        assert not lookout.racer(0).auto
    assert not sockets


async def test_traffic_that_stops_without_a_close_is_noticed_at_both_ends_and_mended(visit, url):
    async with delayed(url, 20) as proxy:
        page = await visit(proxy.url)
        code = await create_room(page, "Ada")
        async with looking_at(url, code) as lookout:
            await button(page, "Start the race").click()
            await lookout.until(lambda: lookout.snapshot)
            proxy.blackout = True
            await asyncio.gather(
                expect(page.get_by_text("Poor link")).to_be_visible(),
                lookout.until(lambda: lookout.racer(0).auto, seconds=4),
                lookout.until(lambda: not lookout.notices["room"]["members"][0]["connected"], 10),
                expect(page.get_by_text("Reconnecting…")).to_be_visible(timeout=10_000),
            )
            proxy.blackout = False
            await lookout.until(lambda: not lookout.racer(0).auto)
            await expect(page.get_by_text("Reconnecting…")).to_be_hidden()


async def test_a_hidden_tab_is_driven_for_and_returns_to_the_present(visit, url):
    page = await visit()
    code = await create_room(page, "Ada")
    devtools = await page.context.new_cdp_session(page)
    async with looking_at(url, code) as lookout:
        await button(page, "Start the race").click()
        await page.evaluate(NEXT_FRAME)
        await page.evaluate(HIDE, True)
        await lookout.until(lambda: lookout.racer(0).auto, seconds=4)
        await devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
        await lookout.until(lambda: lookout.snapshot.time > 4)
        await devtools.send("Page.setWebLifecycleState", {"state": "active"})
        await page.evaluate(HIDE, False)
        await lookout.until(lambda: not lookout.racer(0).auto)
        present = lookout.snapshot.tick
        assert (await page.evaluate(NEXT_FRAME))["tick"] >= present - 30


async def test_a_page_of_another_version_is_told_to_reload(visit):
    older = """
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (bytes) {
            const at = new TextDecoder("latin1").decode(bytes).indexOf("version");
            if (at >= 0) bytes[at + 7] = 0;
            send.call(this, bytes);
        };
    """
    page = await visit(script=older)
    await button(page, "Create a room").click()
    await expect(page.get_by_role("alert")).to_contain_text("reload the page")
    await expect(button(page, "Reload")).to_be_visible()
