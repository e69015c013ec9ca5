"""A room whose host is a program that follows the coach, so that a test has races to watch."""

import asyncio
from contextlib import asynccontextmanager

from turbo_client import Client, Invite


class SimulatedHost:
    """Starts races and drives them."""

    def __init__(self, client, code):
        self.client, self.code = client, code
        self._saved = asyncio.Queue()

    async def drive(self):
        """Until it is cancelled."""
        async for message in self.client:
            if isinstance(message, dict):
                if message["type"] == "saved":
                    self._saved.put_nowait(message["replay"])
                continue
            for racer in message.racers:
                if racer.seat in self.client.seats and racer.advice:
                    await self.client.drive(racer.seat, racer.advice)

    async def start(self):
        await self.client.send("start")

    async def race(self):
        """Returns the replay's id, once it is stored."""
        await self.start()
        return await asyncio.wait_for(self._saved.get(), 120)


@asynccontextmanager
async def hosting(url, name="Ada", **options):
    defaults = {"table": "oval", "laps": 1, "bots": 3, "coach": True, "auto_start": False}
    invite = await Invite.open(url, **defaults | options)
    async with Client.join(invite, name) as client:
        host = SimulatedHost(client, invite.code)
        driving = asyncio.create_task(host.drive())
        try:
            yield host
        finally:
            driving.cancel()
            await asyncio.gather(driving, return_exceptions=True)
