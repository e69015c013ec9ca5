"""Six friends: two on phones, two on one keyboard, one on a gamepad, one far away, and a TV."""

import asyncio
import re
from contextlib import asynccontextmanager

from playwright.async_api import expect

from bench.proxy import delayed
from tests.browser.chromium import LAN_NAME
from tests.browser.players import (
    ARROWS,
    WASD,
    Fingers,
    accept_invite,
    button,
    drive_to_the_end,
    looking_at,
    step_down,
)

PHONE = {"has_touch": True, "is_mobile": True}
GAMEPAD = """
    window.pad = {index: 0, axes: [0.1, 0], buttons: Array.from({length: 16}, () => ({value: 0}))};
    navigator.getGamepads = () => [pad, null];
"""
TOUCH_BUTTONS = {"throttle": "Go", "brake": "Brake", "left": "Steer left", "right": "Steer right"}


class Thumbs:
    """Real touch events, several at once."""

    @classmethod
    async def on(cls, page):
        thumbs = cls()
        thumbs.held, thumbs.points = set(), {}
        thumbs.devtools = await page.context.new_cdp_session(page)
        for id, (action, name) in enumerate(TOUCH_BUTTONS.items()):
            box = await button(page, name).bounding_box()
            assert min(box["width"], box["height"]) >= 64
            thumbs.points[action] = {"id": id, "x": box["x"] + 30, "y": box["y"] + 30}
        return thumbs

    async def hold(self, actions):
        for kind, changed in (
            ("touchEnd", self.held - actions),
            ("touchStart", actions - self.held),
        ):
            if changed:
                points = [
                    self.points[each] for each in (changed if kind == "touchEnd" else actions)
                ]
                await self.devtools.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
                )
        self.held = actions


class Stick:
    def __init__(self, page):
        self.page, self.held = page, set()

    async def hold(self, actions):
        if actions != self.held:
            state = [("right" in actions) - ("left" in actions) or 0.1, int("throttle" in actions)]
            await self.page.evaluate(
                "([x, a]) => { pad.axes[0] = x; pad.buttons[0].value = a; }", state
            )
        self.held = actions


@asynccontextmanager
async def a_tap_too_many(page):
    """A thumb comes down as the race ends, just where the way out of the results will be."""
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    yield
    box = await page.get_by_text("Back to the lobby").evaluate("b => b.getBoundingClientRect()")
    await page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + 5)
    await devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})


async def test_game_night(visit, url):
    tv = await visit(url.replace("127.0.0.1", LAN_NAME), 800, 600)
    assert not await tv.evaluate("isSecureContext")
    await button(tv, "Host on a TV").click()
    link = await tv.get_by_label("Invite link").input_value()
    code = link.rpartition("=")[2]
    assert link.startswith(f"http://{LAN_NAME}:")
    await expect(tv.get_by_role("img", name="QR code for joining")).to_be_visible()
    await tv.get_by_label("Coach arrows").click()
    await step_down(tv, "Laps", 1)
    await button(tv, "More races in the cup").click()

    async def arrive(name, address=link, width=480, height=270, **options):
        page = await visit(address, width, height, **options)
        await accept_invite(page, name)
        await expect(tv.get_by_label("Drivers")).to_contain_text(name)
        return page

    laptop = await arrive("Ada")
    await button(laptop, "Add a player here").click()
    await expect(laptop.get_by_role("dialog")).to_be_visible()
    await laptop.keyboard.press("KeyW", delay=80)
    await expect(tv.get_by_label("Drivers")).to_contain_text("Player 2")
    sideways = await arrive("李雷", width=667, height=375, **PHONE)
    controller = await arrive("Zoë 🏁", f"{link}&pad", 375, 667, **PHONE)
    sofa = await arrive("Dee", f"{link}&pad", script=GAMEPAD)

    async with delayed(url, 150, 10) as proxy, looking_at(url, code) as lookout:
        far = await arrive("Far Fay", f"{proxy.url}?room={code}")
        for page in (laptop, sideways, controller, sofa, far):
            await button(page, "Ready").click()
        hands = [
            Fingers(laptop, ARROWS),
            Fingers(laptop, WASD),
            await Thumbs.on(sideways),
            await Thumbs.on(controller),
            Stick(sofa),
            Fingers(far),
        ]
        for seat, hand in enumerate(hands):  # each pair of hands works its own car and no other
            await hand.hold({"throttle", "left"})
            wanted = [(n == seat, -(n == seat)) for n in range(6)]
            await lookout.until(
                lambda wanted=wanted: (
                    lookout.snapshot
                    and [(r.drive.throttle, r.drive.steer) for r in lookout.snapshot.racers]
                    == wanted
                )
            )
            await hand.hold(set())
        await expect(tv.get_by_label("Standings").get_by_role("listitem")).to_have_count(6)
        await expect(controller.locator(".race-canvas")).to_have_count(0)
        await expect(far.locator(".ping")).to_have_text(re.compile(r"\d{3} ms"))
        async with a_tap_too_many(controller):
            await asyncio.gather(
                *(drive_to_the_end(lookout, n, hand, speed=340) for n, hand in enumerate(hands))
            )
        winner = lookout.notices["results"]["standings"][0]["name"]

        for page in (tv, laptop, sideways, controller, sofa, far):
            await expect(page.get_by_role("heading", name=f"{winner} wins!")).to_be_visible()
        await expect(tv.get_by_label("Cup standings").get_by_role("listitem").first).to_have_text(
            f"{winner}10"
        )
        await button(tv, "Next race").click()
        await lookout.until(lambda: lookout.notices["race"]["table"] == "bathroom")
