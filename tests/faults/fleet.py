"""Real nodes behind a real proxy, and simulated drivers that follow their room."""

import asyncio
import signal
import time
from contextlib import suppress

import httpx
import psycopg
from websockets.exceptions import WebSocketException

from bench.reverse_proxies import before_a_cluster
from bench.serving import free_port
from racing_core import Replay, verify
from tests.proxies import get_when_up, require
from tests.server.cli.running import SHORT_TABLES, WITH_METRICS, metrics_of, read_url, started
from tests.waiting import eventually
from turbo_client import Client, Invite
from turbo_protocol import Refusal, Snapshot


class Fleet:
    def __init__(self, stack, folder, redis_url, database_url):
        self.stack, self.folder, self.database_url = stack, folder, database_url
        self.flags = ["--redis-url", redis_url, "--database-url", database_url]
        self.flags += ["--tables", SHORT_TABLES]
        self.ports, self.nodes = [free_port() for _ in range(3)], {}
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"

    async def start(self, proxy="caddy"):
        require(proxy)
        await asyncio.gather(*map(self.start_node, self.ports))
        self.stack.enter_context(before_a_cluster(proxy, self.folder, self.port, self.ports))
        await get_when_up(f"{self.url}healthz")
        await asyncio.sleep(1)  # for each node to have heard of the others

    async def start_node(self, port):
        flags = ["--port", port, "--json", "--no-address-limits", *WITH_METRICS, *self.flags]
        node = self.nodes[port] = self.stack.enter_context(started("serve", *flags))
        await asyncio.to_thread(read_url, node)
        await get_when_up(f"http://127.0.0.1:{port}/healthz")

    async def restart(self, port):
        self.nodes[port].send_signal(signal.SIGTERM)
        await asyncio.to_thread(self.nodes[port].wait, 10)
        await self.start_node(port)

    async def get(self, path, port=None):
        async with httpx.AsyncClient() as http:
            return await http.get(f"http://127.0.0.1:{port}/{path}" if port else self.url + path)

    async def rooms_on(self, port):
        lines = (await asyncio.to_thread(metrics_of, f"http://127.0.0.1:{port}/")).splitlines()
        return next(
            int(float(line.split()[1])) for line in lines if line.startswith("tabletop_rooms ")
        )

    async def rooms(self):
        return {port: await self.rooms_on(port) for port in self.ports}

    async def busiest(self):
        rooms = await self.rooms()
        return max(rooms, key=rooms.get)

    async def race(self, laps, drivers=2):
        options = {"private": False, "items": False, "moving": False}
        invite = await Invite.open(self.url, table="oval", laps=laps, coach=True, bots=2, **options)
        party = [Regular(invite, invite.token if n == 0 else None) for n in range(drivers)]
        for driver in party:
            self.stack.callback(asyncio.create_task(driver.stay()).cancel)
            await eventually(lambda driver=driver: driver.client)
        await party[0].client.send("start")
        return party

    async def assert_one_good_result(self, parties):
        await eventually(lambda: all(d.heard["saved"] for party in parties for d in party), 90)
        for party in parties:
            (digest,) = {
                results["digest"] for driver in party for results in driver.heard["results"]
            }
            replay = Replay.load(
                (await self.get(f"api/replays/{party[0].heard['saved'][0]['replay']}")).content
            )
            assert (verify(replay).ok, replay.data.digests[-1]) == (True, digest)
        assert self.count_replays() == len(parties)

    def count_replays(self):
        with psycopg.connect(self.database_url) as db:
            return db.execute("SELECT count(*) FROM replays").fetchone()[0]


class Regular:
    """Follows the coach. It notes each standstill: how long, and how many ticks were lost to it."""

    def __init__(self, invite, token):
        self.invite, self.token, self.client = invite, token, None
        self.heard = {"results": [], "saved": []}
        self.tick, self.moved_at, self.standstills, self.lost_ticks = 0, None, [], []

    async def stay(self):
        while True:
            with suppress(Refusal, OSError, WebSocketException, TimeoutError):
                invite = await Invite.find(self.invite.link)
                async with Client.join(invite, "Ada", token=self.token) as self.client:
                    self.token, messages = self.client.token, aiter(self.client)
                    try:
                        await self.listen(messages)
                    finally:
                        self.client._socket.transport.abort()
            await asyncio.sleep(0.1)

    async def listen(self, messages):
        while message := await asyncio.wait_for(anext(messages, None), 2 if self.racing else None):
            if isinstance(message, Snapshot):
                await self.see(message)
            elif message["type"] == "race" and self.tick:
                self.lost_ticks.append(self.tick - message["tick"])
                self.tick = message["tick"]
            elif message["type"] in self.heard:
                self.heard[message["type"]].append(message)

    @property
    def racing(self):
        return self.tick and not self.heard["results"]

    async def see(self, snapshot):
        if snapshot.tick > self.tick:
            now = time.monotonic()
            if self.moved_at and now - self.moved_at > 1:
                self.standstills.append(now - self.moved_at)
            self.tick, self.moved_at = snapshot.tick, now
            if snapshot.tick % 8 < 2:
                (seat,) = self.client.seats
                (own,) = (racer for racer in snapshot.racers if racer.seat == seat)
                await self.client.drive(seat, own.advice)
