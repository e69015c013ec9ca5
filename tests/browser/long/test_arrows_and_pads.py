"""The game with nothing but a TV remote's arrows and Enter, or a gamepad."""

import re

from playwright.async_api import expect

from tests.browser.driving import FAKE_GAMEPAD, Keyboard, drive_until_results
from tests.browser.menus import button, create_room
from tests.browser.spectator import spectating

FOCUS_IS_IN_SIGHT = """() => {
    const control = document.activeElement;
    const { x, y, width, height } = control.getBoundingClientRect();
    const ring = control.parentElement.querySelector(":scope > .focus-ring") ?? control;
    return control !== document.body && !control.disabled
        && getComputedStyle(ring).outlineStyle === "solid"
        && control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""

# The ways toward a control, as a person would judge them, and a name for where the focus is.
WAYS_TOWARD = """target => {
    const from = document.activeElement;
    if (from === target) return null;
    const [a, b] = [from, target].map((each) => each.getBoundingClientRect());
    const down = b.y + b.height / 2 > a.y + a.height / 2 ? ["Down", "Up"] : ["Up", "Down"];
    const across = b.x + b.width / 2 > a.x + a.width / 2 ? ["Right", "Left"] : ["Left", "Right"];
    const [first, second] = b.top < a.bottom && a.top < b.bottom ? [across, down] : [down, across];
    const ways = [first[0], second[0], second[1], first[1]];
    return { ways, at: [...document.querySelectorAll("*")].indexOf(from) };
}"""

RECORD_ANNOUNCEMENTS = """
    window.heard = [];
    new MutationObserver((changes) => {
        for (const { target, addedNodes } of changes)
            if (target.matches?.(".race-announcer[aria-live=polite]"))
                heard.push(...[...addedNodes].map((node) => node.textContent));
    }).observe(document, { childList: true, subtree: true });
"""

PAD_BUTTONS = {"A": 0, "B": 1, "Select": 8, "Up": 12, "Down": 13, "Left": 14, "Right": 15}


class Remote:
    """Has four arrows and Enter."""

    def __init__(self, page):
        self.page = page

    async def move(self, way):
        await self.page.keyboard.press(f"Arrow{way}")

    async def confirm(self):
        await self.page.keyboard.press("Enter")

    async def reach(self, control):
        """Checks at every step that the focus can be seen."""
        await expect(control).to_be_enabled()
        tried = set()
        while True:
            await self.page.wait_for_function(FOCUS_IS_IN_SIGHT, timeout=10_000)
            if not (step := await control.evaluate(WAYS_TOWARD)):
                return
            untried = [way for way in step["ways"] if (step["at"], way) not in tried]
            assert untried, f"the arrows do not lead to {control}"
            tried.add((step["at"], untried[0]))
            await self.move(untried[0])

    async def choose(self, control):
        await self.reach(control)
        await self.confirm()


class Pad(Remote):
    async def press(self, name):
        await self.page.evaluate(
            """async (index) => {
                for (const value of [1, 0]) {
                    pad.buttons[index].value = value;
                    await new Promise((done) => setTimeout(done, 40));
                }
            }""",
            PAD_BUTTONS[name],
        )

    async def move(self, way):
        await self.press(way)

    async def confirm(self):
        await self.press("A")


async def test_a_race_is_set_up_and_finished_with_arrows_and_enter(visit, url):
    page = await visit(width=960, height=540, script=RECORD_ANNOUNCEMENTS)
    remote, dialog = Remote(page), page.get_by_role("dialog")
    await expect(button(page, "Create a room")).to_be_visible()
    await remote.move("Down")
    await remote.choose(button(page, "Create a room"))  # with no name typed

    await remote.choose(button(page, "More options"))
    chosen = "[...document.querySelectorAll('dialog :checked')].map(e => e.ariaLabel ?? e.value)"
    await expect(dialog).to_be_visible()
    before = await page.evaluate(chosen)
    laps = dialog.get_by_role("combobox", name="Laps", exact=True)
    await remote.reach(laps)
    assert await page.evaluate(chosen) == before, "passing over a field changed it"
    await remote.confirm()
    await remote.choose(button(page.get_by_role("dialog", name="Laps"), "1"))
    await expect(laps).to_have_value("1")
    for name in ("Oval", "Coach arrows"):
        await remote.choose(dialog.get_by_label(name, exact=True))
        await expect(dialog.get_by_label(name, exact=True)).to_be_checked()
    await remote.choose(button(dialog, "Close"))

    async with spectating(url, page.url.rpartition("=")[2]) as spectator:
        await remote.choose(button(page, "Start the race"))
        await page.wait_for_function("() => heard.includes('Go!')")
        assert (await page.evaluate("heard"))[-3:] == ["2", "1", "Go!"]

        await remote.confirm()  # from the car to the buttons
        await remote.choose(button(page, "Mute"))
        await expect(button(page, "Mute")).not_to_be_focused()
        await remote.confirm()
        await remote.choose(button(page, "Menu"))
        await remote.choose(dialog.get_by_label("Steering help"))
        await expect(dialog.get_by_label("Steering help")).to_be_checked()
        await remote.choose(button(dialog, "Close"))
        await drive_until_results(spectator, 0, Keyboard(page))
        standings = spectator.notices["results"]["standings"]

    await remote.reach(button(page, "Race again"))
    heard = await page.evaluate("heard")
    [place] = [result["place"] for result in standings if result["seat"] == 0]
    assert re.search(rf"You came {place}\w\w of {len(standings)}\.", heard[-1])
    assert any(re.fullmatch(rf"You are \d\w\w of {len(standings)}\.", each) for each in heard)
    await remote.choose(button(page, "Back to the lobby"))
    await remote.reach(button(page, "More options"))


async def test_a_gamepad_works_the_menus_and_leaves_them_alone_while_it_drives(visit):
    page = await visit(width=960, height=540, script=FAKE_GAMEPAD)
    pad, dialog = Pad(page), page.get_by_role("dialog")
    await create_room(page, "Ada")
    await pad.press("B")  # in a room, it opens the menu
    await pad.reach(dialog.get_by_label("Music"))
    await pad.press("Right")
    await expect(dialog.get_by_label("Music")).to_have_value("0.6")
    await pad.press("B")
    await expect(dialog).to_have_count(0)

    # Neither the A that opens it nor the B that closes it seats a second player.
    await pad.choose(button(page, "Add a player here"))
    await expect(dialog).to_be_visible()
    await pad.press("B")
    await expect(dialog).to_have_count(0)
    await pad.reach(button(page, "Start the race"))
    await expect(page.get_by_label("Drivers")).not_to_contain_text("Player 2")

    await pad.confirm()
    await expect(page.locator(".keys-hint")).to_be_visible()
    for name in ("Down", "A", "B"):
        await pad.press(name)
    assert await page.evaluate("document.activeElement === document.body")
    await pad.press("Select")
    await pad.choose(button(page, "Menu"))
    await pad.reach(button(dialog, "Stop the race"))
    await pad.confirm()
    await expect(button(page, "Stop the race")).to_have_count(0)
    for name in ("Left", "A", "B", "A"):  # still driving, as the race ends
        await pad.press(name)
    await expect(dialog).to_have_count(0)
    await pad.reach(button(page, "Start the race").or_(button(page, "Race again")))
    assert not await page.locator(".keys-hint").count()
