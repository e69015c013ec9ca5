"""Simulated players. They watch the race on a socket of their own, and press the page's keys."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager

import msgpack
from playwright.async_api import expect
from websockets.asyncio.client import connect

from turbo_protocol import decode_snapshot

ARROWS = {"throttle": "ArrowUp", "brake": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight"}
WASD = {"throttle": "KeyW", "brake": "KeyS", "left": "KeyA", "right": "KeyD"}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def create_room(page, name):
    await page.get_by_label("Your name").fill(name)
    await button(page, "Create a room").click()
    await expect(page.get_by_label("Invite link")).to_be_visible()
    return page.url.rpartition("=")[2]


async def accept_invite(page, name):
    await page.get_by_label("Your name").fill(name)
    await button(page, "Join the race").click()


async def step_down(page, name, to):
    shown = page.get_by_role("group", name=name, exact=True).get_by_role("status")
    for value in range(int(await shown.inner_text()) - 1, to - 1, -1):
        await button(page, f"Fewer {name.lower()}").click()
        await expect(shown).to_have_text(str(value))


class Lookout:
    """The newest of everything that a spectator is sent."""

    def __init__(self):
        self.snapshot = None
        self.notices = {}
        self.events = Counter()
        self.changed = asyncio.Condition()

    async def read(self, socket):
        async for data in socket:
            message = msgpack.unpackb(data)
            if isinstance(message, list):
                self.snapshot = decode_snapshot(data)
                self.events.update(event.kind for event in self.snapshot.events)
            else:
                self.notices[message["type"]] = message
                if message["type"] == "race":
                    self.snapshot = None
                    self.notices.pop("results", None)
            async with self.changed:
                self.changed.notify_all()

    async def until(self, condition, seconds=20):
        async with asyncio.timeout(seconds), self.changed:
            await self.changed.wait_for(condition)

    def racer(self, seat):
        return next(racer for racer in self.snapshot.racers if racer.seat == seat)


@asynccontextmanager
async def looking_at(url, code, **more):
    async with connect(f"ws{url[4:]}ws/{code}", proxy=None, close_timeout=0.2) as socket:
        await socket.send(msgpack.packb({"type": "join", "version": 1, "role": "spectator"} | more))
        lookout = Lookout()
        reading = asyncio.create_task(lookout.read(socket))
        try:
            await lookout.until(lambda: "room" in lookout.notices)
            yield lookout
        finally:
            reading.cancel()
            await asyncio.gather(reading, return_exceptions=True)


class Fingers:
    def __init__(self, page, keys=ARROWS):
        self.page, self.keys, self.held = page, keys, set()

    async def hold(self, actions):
        for action in actions ^ self.held:
            press = self.page.keyboard.down if action in actions else self.page.keyboard.up
            await press(self.keys[action])
        self.held = actions


async def drive_to_the_end(lookout, seat, fingers, speed=430, seconds=150):
    """Turns the coach's advice into key presses, so the room must have the coach on."""
    await lookout.until(lambda: lookout.snapshot)
    async with asyncio.timeout(seconds):
        while "results" not in lookout.notices:
            await lookout.until(lambda: lookout.snapshot)
            racer = lookout.racer(seat)
            advice = racer.advice
            steer = advice.steer - 0.12 * racer.drive.steer  # the key will be a moment late
            wanted = {
                "throttle": advice.throttle > 0.4 and racer.speed < speed,
                "brake": advice.brake > 0.6,
                "left": steer < -0.2,
                "right": steer > 0.2,
            }
            await fingers.hold({action for action, on in wanted.items() if on})
            await asyncio.sleep(0.02)
    await fingers.hold(set())
