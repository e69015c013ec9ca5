"""Rooms whose drivers are programs, so that a test has races to watch."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import httpx

from racing_core import Drive
from turbo_client import Client, Invite

STRAIGHT = {"centre": [[0, 0], [1400, 0], [2800, 0]], "open": True}


class SimulatedDriver:
    """Follows the coach or, in a room with none, keeps the throttle down and never steers."""

    def __init__(self, client, invite):
        self.client, self.invite = client, invite
        self.race = self.results = None
        self._stored = asyncio.Queue()

    async def drive(self):
        """Until it is cancelled."""
        async for message in self.client:
            if not isinstance(message, dict):
                for racer in message.racers:
                    if racer.seat in self.client.seats:
                        await self.client.drive(racer.seat, racer.advice or Drive(throttle=1))
            elif message["type"] == "race":
                self.race = message
            elif message["type"] == "results":
                self.results = message
            elif message["type"] == "saved":
                self._stored.put_nowait(self.results)

    async def start(self):
        await self.client.send("start")

    async def stored_results(self):
        return await asyncio.wait_for(self._stored.get(), 90)


@asynccontextmanager
async def driving(invite, name):
    async with Client.join(invite, name) as client:
        driver = SimulatedDriver(client, invite)
        task = asyncio.create_task(driver.drive())
        try:
            yield driver
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)


@asynccontextmanager
async def hosting(url, **options):
    """Yields Ada, the host."""
    defaults = {"laps": 1, "items": False, "auto_start": False}
    async with driving(await Invite.open(url, **defaults | options), "Ada") as host:
        yield host


@asynccontextmanager
async def hosting_a_straight(url, **options):
    """Ada and Bo drive alike for 4 s, so only the grid parts them: a photo finish every time."""
    async with httpx.AsyncClient(timeout=60) as http:
        table = (await http.post(f"{url}api/uploads", json=STRAIGHT)).json()["name"]
    async with (
        hosting(url, table=table, bots=0, catch_up=False, **options) as host,
        driving(replace(host.invite, token=None), "Bo"),
    ):
        yield host
