"""One node's traffic to a real Redis, in a cluster of two and in one of twenty.

The nodes are the real code, all in this process, with 250 rooms each. Nothing ticks and no socket
joins, and their clock is simulated.

Run with: python -m bench.directory_traffic
"""

import asyncio
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.serving import free_port
from turbo_protocol.inbound import Join
from turbo_protocol.options import OptionChanges
from turbo_server.assembly import Node
from turbo_server.cluster.checkpoint_writer import TURNS_PER_SECOND
from turbo_server.directory.redis_directory import RedisDirectory
from turbo_server.hooks import Hooks
from turbo_server.jobs.pool import JobPool
from turbo_server.opening import open_database
from turbo_server.settings import Settings
from turbo_server.store.async_store import AsyncStore
from turbo_server.tables.catalogue import TableCatalogue

ROOMS_PER_NODE = 250
SECONDS = 60  # in which even a room that has not changed is written again


class CountingRelay:
    """Carries connections to Redis, and counts the bytes both ways."""

    def __init__(self, port: int) -> None:
        self.bytes = 0
        self._port = port

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))

    async def _pump(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while data := await reader.read(65536):
            self.bytes += len(data)
            writer.write(data)
        writer.close()


async def bytes_per_second(
    redis_port: int, nodes: int, rooms: int, seconds: int, changing: bool
) -> float:
    """Of the first node. Redis must be empty.

    With `changing`, each room has something new to write every second, as in a race.
    """
    relay, now = CountingRelay(redis_port), [0.0]
    async with (
        await asyncio.start_server(relay.carry, "127.0.0.1", 0) as relaying,
        idle_nodes(
            [relaying.sockets[0].getsockname()[1], *[redis_port] * (nodes - 1)], now
        ) as all_,
    ):
        for node in all_:
            _open_rooms(node, rooms)
        for turn in range(-2 * TURNS_PER_SECOND, seconds * TURNS_PER_SECOND):
            now[0] += 1 / TURNS_PER_SECOND
            if turn == 0:
                relay.bytes = 0
            if changing and turn % TURNS_PER_SECOND == 0:
                all_[0].cluster.checkpoints.rewrite_all()
            for node in all_:
                await node.cluster.take_turn(turn)
        counted = relay.bytes
        assert len(await all_[-1].directory.ownerships()) == nodes * rooms
        assert all(
            len(each.registry.rooms) == rooms and each.cluster.cache.reachable for each in all_
        )
    return counted / seconds


@asynccontextmanager
async def idle_nodes(ports: list[int], now: list[float]) -> AsyncIterator[list[Node]]:
    with TemporaryDirectory() as folder:
        settings, clock = Settings(data_dir=Path(folder)), partial(now.__getitem__, 0)
        catalogue, store = TableCatalogue.shipped(), AsyncStore(open_database(settings))
        nodes = []
        for number, port in enumerate(ports):
            directory = RedisDirectory(f"redis://127.0.0.1:{port}/0", lease_seconds=600)
            url = f"http://10.0.0.{number}:8000"
            nodes.append(Node(settings, catalogue, store, directory, JobPool, clock, url, Hooks()))
        yield nodes
        for node in nodes:
            await node.directory.close()
        store.database.close()


def _open_rooms(node: Node, rooms: int) -> None:
    for number in range(rooms):
        live = node.registry.create_blank(f"{node.cluster.lease.node_name[:6]}{number}".upper())
        live.room.configure(OptionChanges(private=False))
        live.room.join(live.room.identify(Join(version=1, name="Ada")), 0)
        node.registry.hold(live)


async def _with_own_redis(nodes: int, changing: bool) -> float:
    port = free_port()
    flags = ("--bind", "127.0.0.1", "--port", str(port), "--save", "")
    redis = await asyncio.create_subprocess_exec("redis-server", *flags, stdout=subprocess.DEVNULL)
    try:
        await asyncio.sleep(1)
        return await bytes_per_second(port, nodes, ROOMS_PER_NODE, SECONDS, changing)
    finally:
        redis.kill()
        await redis.wait()


def main() -> None:
    for changing, rooms in ((False, "Idle rooms"), (True, "Rooms written every second")):
        two, twenty = (asyncio.run(_with_own_redis(nodes, changing)) for nodes in (2, 20))
        print(
            f"{rooms}: {two / 1000:.1f} KB a second among 2 nodes, {twenty / 1000:.1f} among 20,"
            f" which is {twenty / two:.2f} times",
            flush=True,
        )


if __name__ == "__main__":
    main()
