"""Looks at a screen in other languages and at small sizes, and gathers what is wrong with it."""

import os
import re
from collections import defaultdict
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import expect

from tests.browser.menus import button
from turbo_server.rooms.racing.bot_cups import CUPS
from turbo_server.rooms.racing.grid import _BOT_NAMES

DETECTORS = (Path(__file__).parent / "detectors.js").read_text()
AXE = Path(__file__).parents[4] / "clients/web/node_modules/axe-core/axe.min.js"
PSEUDO_LANGUAGE = "en-XA"
SMALL_SIZES = [(360, 640), (568, 320)]
LARGE_SIZE = (1280, 720)

ARABIC_NAME = "ليلى"
# What the journeys type, their short tables' titles, and the bots' names.
NAMES = [
    r"\b(Ada|Bo|Cy|Di|Ed|Flo|Zed|Friday|Jam one|Jam two|Oval|Dash)\b",
    ARABIC_NAME,
    rf"\b({'|'.join(_BOT_NAMES)})\b",
    rf"\b({'|'.join(rival.name for cup in CUPS for rival in cup.rivals)})\b",
]
SAME_IN_EVERY_LANGUAGE = [
    r"tabletop-turbo\S+",  # a file's name
    r"https?://\S+|127\.0\.0\.1\S*",
    r"\b(Tabletop|Turbo|QR)\b",
    r"English|Deutsch|Español|Français|Italiano|Polski|Português \(Brasil\)|Türkçe",
    r"^(HONEY|HOOPS|ABC)$",  # a brand and a pattern on things that lie on a table
    # The pseudo-language takes its lists and dates from Intl, which gives English ones.
    r"\b(and|AM|PM|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b",
    r"\b(January|February|March|April|June|July|August|(Septem|Octo|Novem|Decem)ber)\b",
    r"\b((Mon|Tues|Wednes|Thurs|Satur|Sun)day|Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b",
]


class Inspector:
    """Call it with a page and a name for what the page shows."""

    def __init__(self, journey):
        self.journey = journey
        self.languages = (os.environ.get("TOUR_LANGUAGES") or PSEUDO_LANGUAGE).split(",")
        self.pictures = os.environ.get("TOUR_PICTURES")
        self.codes = set()
        self.problems = defaultdict(list)

    async def __call__(self, page, name):
        await self._prepare(page)
        self.codes.update(re.findall(r"[?&](?:room|tournament)=(\w+)", page.url))
        own_size = page.viewport_size
        for language in self.languages:
            await page.evaluate("(language) => detectors.speak(language)", language)
            for size in SMALL_SIZES + [LARGE_SIZE] * bool(self.pictures):
                await self._look(page, name, language, *size)
        await page.set_viewport_size(own_size)
        await page.evaluate("() => detectors.speak('en')")
        await self.accessibility(page, name)

    async def accessibility(self, page, name):
        """All that is asked of the pages that stay in English."""
        await self._prepare(page)
        found = await page.evaluate("() => detectors.settle().then(detectors.inaccessible)")
        self._note(found, name)

    @asynccontextmanager
    async def inside(self, page, opener, name):
        """Opens a dialog by the name of its button, inspects it, and closes it afterwards."""
        dialogs = page.locator("dialog[open]")
        depth = await dialogs.count()
        await button(dialogs.last if depth else page, opener).first.click()
        await expect(dialogs).to_have_count(depth + 1)
        await self(page, name)
        yield dialogs.nth(depth)
        await button(dialogs.nth(depth), "Close").first.click()
        await expect(dialogs).to_have_count(depth)

    async def dialog(self, page, opener, name):
        async with self.inside(page, opener, name):
            pass

    async def once(self, shown, name):
        """Inspects the page of the locator `shown`, as soon as that can be seen."""
        await expect(shown.first).to_be_visible(timeout=30_000)
        await self(shown.page, name)

    def report(self):
        return "\n".join(f"{what}  [{', '.join(stops)}]" for what, stops in self.problems.items())

    async def _prepare(self, page):
        if not await page.evaluate("'detectors' in window"):
            await page.evaluate(f"{DETECTORS}\n{AXE.read_text()}\n;null")

    async def _look(self, page, name, language, width, height):
        await page.set_viewport_size({"width": width, "height": height})
        await page.evaluate("() => detectors.settle()")
        found = await page.evaluate("(names) => detectors.cutOff(names)", NAMES)
        self._note(found, f"{name} {language} {width}x{height}")
        if language == PSEUDO_LANGUAGE:
            allowed = [*SAME_IN_EVERY_LANGUAGE, *NAMES, *self.codes]
            self._note(await page.evaluate("(each) => detectors.english(each)", allowed), name)
        if self.pictures:
            file = f"{self.journey}-{name}-{width}x{height}.png"
            await page.screenshot(path=Path(self.pictures, language, file))

    def _note(self, problems, stop):
        for problem in problems:
            if stop not in self.problems[problem]:
                self.problems[problem].append(stop)
