"""How long a time trial for one takes to begin again, from the key press, in Chromium with no GPU.

Run with: python -m bench.try_again [--tries N] [TABLE ...]. It needs `chromium` on PATH.
"""

import argparse
import asyncio
from statistics import median

from playwright.async_api import Browser

from bench.browsing import chromium
from bench.serving import serving

DRIVING = """() => new Promise((resolve) => {
    const check = ({ detail }) => {
        if (detail.time < 2) return;
        removeEventListener("drawn", check);
        resolve();
    };
    addEventListener("drawn", check);
})"""
# The throttle is held throughout, so the car moves as soon as it can.
TIME_NEXT_TRY = """() => {
    window.timed = new Promise((resolve) => {
        let [pressedAt, firstFrame] = [0, 0];
        addEventListener("keydown", (event) => { pressedAt = event.timeStamp; }, { once: true });
        const check = ({ detail: { time, racers: [car] } }) => {
            if (!pressedAt || time >= 2) return;
            const waited = performance.now() - pressedAt;
            firstFrame ||= waited;
            if (Math.hypot(car.vx, car.vy) < 1) return;
            removeEventListener("drawn", check);
            resolve([firstFrame, waited]);
        };
        addEventListener("drawn", check);
    });
}"""


async def measure(browser: Browser, url: str, table: str, tries: int) -> list[list[float]]:
    """For each try, the milliseconds to its first frame, and to the first with the car moving."""
    page = await browser.new_page(viewport={"width": 1280, "height": 720})
    await page.goto(f"{url}?drive={table}")
    await page.keyboard.down("ArrowUp")
    waits = []
    for _ in range(tries):
        async with asyncio.timeout(60):
            await page.evaluate(DRIVING)
            await page.evaluate(TIME_NEXT_TRY)
            await page.keyboard.press("KeyR")
            waits.append(await page.evaluate("() => timed"))
    await page.close()
    return waits


async def report(url: str, tables: list[str], tries: int) -> None:
    print(f"Milliseconds from the key press, as the median and the longest of {tries} tries")
    print(f"{'table':<18}{'first frame':>14}{'car moves':>14}")
    async with chromium() as browser:
        for table in tables:
            columns = zip(*await measure(browser, url, table, tries), strict=True)
            figures = "".join(f"{median(each):>9.0f}{max(each):>5.0f}" for each in columns)
            print(f"{table:<18}{figures}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=["desk"])
    parser.add_argument("--tries", type=int, default=20)
    arguments = parser.parse_args()
    with serving() as (url, _):
        asyncio.run(report(url, arguments.tables, arguments.tries))


if __name__ == "__main__":
    main()
