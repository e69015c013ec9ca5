"""A real server on real sockets, whose clock moves only when the test says so."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext

import httpx
import msgpack
from websockets.asyncio.client import connect

from racing_core import Replay
from tests.server.rooms.room_helpers import CATALOGUE
from turbo_protocol import decode_snapshot, encode_drive
from turbo_server.assembly import build_node
from turbo_server.settings import Settings
from turbo_server.web.listener import listen
from turbo_server.web.server import create_server

WAIT_SECONDS = 30
JOIN = {"type": "join", "version": 1, "name": "Bo"}
METRICS_TOKEN = "a-metrics-token"
FOR_METRICS = {"authorization": f"Bearer {METRICS_TOKEN}"}


def over(snapshot):
    return snapshot.phase == "finished"


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.snapshots = []
        self.notices = []

    async def send(self, value):
        await self.socket.send(value if isinstance(value, bytes | str) else msgpack.packb(value))

    async def expect(self, kind):
        """The next message of a type. Snapshots on the way are kept, and errors are not let by."""
        while True:
            data = await asyncio.wait_for(self.socket.recv(), WAIT_SECONDS)
            message = msgpack.unpackb(data)
            if isinstance(message, list):
                self.snapshots.append(decode_snapshot(data))
                if kind == "snapshot":
                    return self.snapshots[-1]
                continue
            self.notices.append(message)
            if message["type"] == kind:
                return message
            assert message["type"] != "error", message

    async def until_heard(self, kind, fits=lambda notice: True):
        """As `expect`, but a notice that has already come will do."""
        while not (found := list(filter(fits, self.heard(kind)))):
            await self.expect(kind)
        return found[-1]

    async def error_for(self, message):
        await self.send(message)
        return await self.expect("error")

    async def settle(self):
        """Returns once the server has dealt with everything sent so far."""
        assert "'settle'" in (await self.error_for({"type": "settle"}))["message"]

    async def start(self):
        await self.send({"type": "start"})
        return await self.expect("race")

    def heard(self, kind):
        return [notice for notice in self.notices if notice["type"] == kind]

    async def follow_advice(self, snapshot):
        for racer in snapshot.racers:
            if racer.seat in self.welcome["seats"]:
                await self.send(encode_drive(racer.seat, racer.advice))


class Site:
    def __init__(self, stack, catalogue=CATALOGUE, hooks=None, **settings):
        self.stack = stack
        self.ticks = 0
        usual = {"recording": False, "checkpoints": False, "metrics_token": METRICS_TOKEN}
        self.node = build_node(
            Settings(**usual | settings),
            catalogue,
            lambda: self.ticks / 120 * (1 + 1e-12),
            hooks=hooks,
        )
        self.cluster, self.scheduler = self.node.cluster, self.node.scheduler
        self.listener = listen("127.0.0.1", 0)
        self.address = self.listener.getsockname()
        self.http = httpx.AsyncClient(
            base_url="http://{}:{}".format(*self.address), timeout=WAIT_SECONDS
        )

    def tick(self, count=1):
        for _ in range(count):
            self.ticks += 1
            self.scheduler.run_due()

    async def race_on(self, clients, until):
        """The clients follow the coach, so the room must have it on."""
        while not (clients[0].snapshots and until(clients[0].snapshots[-1])):
            self.tick(12)
            for client in clients:
                await client.settle()
                await client.follow_advice(client.snapshots[-1])
                await client.settle()

    async def metrics(self):
        return (await self.http.get("/metrics", headers=FOR_METRICS)).raise_for_status().text

    async def open_room(self, **options):
        plain = {"laps": 1, "private": False, "items": False, "moving": False}
        room = (await self.http.post("/api/rooms", json=plain | options)).json()
        if live := self.node.registry.rooms.get(room.get("code")):
            live.room.series.seed = 1
        return room

    async def connect(self, room, **options):
        url = "ws://{}:{}/".format(*self.address) + room["socket"]
        defaults = {"max_queue": None, "close_timeout": 0.1, "proxy": None}
        return Client(await self.stack.enter_async_context(connect(url, **defaults | options)))

    async def join(self, room, name="Ada", role="driver", token=None, hello=None, **options):
        client = await self.connect(room, **options)
        await client.send(
            {"type": "join", "version": 1, "name": name, "role": role, "token": token}
            | (hello or {})
        )
        client.welcome = await client.expect("welcome")
        return client

    async def hosted_room(self, driver="Ada", hello=None, **options):
        room = await self.open_room(**options)
        return room, await self.join(room, driver, token=room["token"], hello=hello)

    async def start_race(self, driver="Ada", hello=None, **options):
        room, host = await self.hosted_room(driver, hello, **options)
        await host.start()
        return room, host

    async def coached_race(self, driver="Ada", hello=None, **options):
        """The driver's name is also their device, unless `hello` gives another."""
        hello = {"device": driver} | (hello or {})
        return await self.start_race(driver, hello, coach=True, **options)

    async def race_alone(self, driver="Ada", **options):
        """Returns the driver's client, once the race is saved."""
        _, host = await self.coached_race(driver, **options)
        await self.race_on([host], over)
        await host.until_heard("saved")
        return host

    async def replay(self, name):
        return Replay.load((await self.http.get(f"/api/replays/{name}")).content)


@asynccontextmanager
async def running_site(lan_url=None, **settings):
    async with AsyncExitStack() as stack:
        site = Site(stack, **settings)
        server = create_server(site.node, lan_url)
        server.capture_signals = nullcontext
        serving = asyncio.create_task(server.serve([site.listener]))
        try:
            while not (server.started or serving.done()):  # noqa: ASYNC110 (uvicorn has no event)
                await asyncio.sleep(0.002)
            async with site.http:
                yield site
        finally:
            await stack.aclose()
            server.should_exit = True
            await serving
