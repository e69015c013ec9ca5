"""What a node of a cluster keeps in Redis while it runs, and what it leaves there at SIGTERM."""

import asyncio
from contextlib import AsyncExitStack
from tempfile import TemporaryDirectory

import redis

from bench.services import Postgres, Redis, running
from tests.release.driver import Driver
from tests.release.make_fixtures.rooms import Room
from tests.release.make_fixtures.writing import write_json
from tests.release.processes import serving
from tests.release.recording_client import http_client
from tests.release.stored_rooms import dump_redis


async def make_redis_keys(folder):
    with (
        running(Redis()) as service,
        redis.Redis.from_url(service.url) as client,
        TemporaryDirectory() as data_dir,
        running(Postgres(data_dir)) as store,
        serving(data_dir, "--redis-url", service.url, "--database-url", store.empty()) as server,
    ):
        async with http_client(server.url) as http, AsyncExitStack() as sockets:
            options = {"table": "pool", "bots": 1, "catch_up": True, "password": "test password"}
            room = await Room.open(http, sockets, **options)
            await room.join("Driver 1")
            driver = Driver("pool", 0)
            await room.start({0: driver})
            await room.until(lambda: driver.distance > 800)
            keys = dump_redis(client)
            node = {key: keys[key] for key in keys if ":room:" not in key and ":log:" not in key}
            await asyncio.to_thread(server.stop)
            left = await room.as_it_was_left()
        write_json(folder / "expected.json", {"room": left})
        write_json(folder / "while-running.json", node)
        write_json(folder / "after-sigterm.json", dump_redis(client))
