"""Takes a page through the lesson, as a simulated pupil who presses real keys."""

import asyncio
from math import hypot

from tests.browser.driving import ARROWS, Keyboard
from tests.lesson_pupil import Pupil

KEYS = ARROWS | {"handbrake": "Space", "item": "KeyQ"}

# Waits for the next frame, and gives what a person would see in it. Null once the coach has gone.
_LOOK = """() => new Promise((resolve) => {
    const report = ({ detail }) => {
        const coach = document.querySelector('.coach');
        const states = [...document.querySelectorAll('.coach-progress [role=img]')];
        resolve(coach && {
            step: coach.dataset.step,
            states: states.map((each) => each.getAttribute('aria-label')),
            car: detail.racers[0],
        });
    };
    addEventListener('drawn', report, { once: true });
})"""


async def take_lesson(page, device=None, seconds=240):
    """From the lesson's first step until its race begins. Returns what became of each step.

    That is "Done" or "Skipped". The coach lets a step go after three misses, so this ends even on
    a machine that is too busy to drive well.
    """
    device, pupil, states = device or Keyboard(page, KEYS), Pupil(), []
    async with asyncio.timeout(seconds):
        await page.locator(".coach").wait_for(timeout=0)
        while seen := await page.evaluate(_LOOK):
            car, states = seen["car"], seen["states"]
            speed = hypot(car["vx"], car["vy"])
            # The item's key is let go between presses, since only a new press counts.
            presses_item = bool(car["item"]) and "item" not in device.held
            # A key comes a moment late, by when the nose will have turned further.
            turning = ("right" in device.held) - ("left" in device.held)
            heading = car["heading"] + 0.1 * turning
            where = car["x"], car["y"], heading, speed
            await device.hold(pupil.actions(seen["step"], *where, presses_item))
    await device.hold(set())
    return states
