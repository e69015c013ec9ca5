"""`serve --workers 2` is one server to whoever uses it. `test_cluster.py` has its drills."""

import asyncio
import json
import os
import signal
import sqlite3
import sys
from collections import Counter
from contextlib import AsyncExitStack, ExitStack, closing
from itertools import product
from subprocess import PIPE

import httpx
import msgpack
import psutil
import pytest
from websockets.asyncio.client import connect

from tests.faults.workers import Workers
from tests.server.cli.running import read_line, run, serving, started
from tests.waiting import eventually
from turbo_client import Client, Invite
from turbo_server.directory.interface import NO_NODE, Ownership

pytestmark = pytest.mark.timeout(200)

OPERATOR = {"authorization": "Bearer T"}
UPGRADE = (
    "GET /ws/{} HTTP/1.1\r\nHost: game\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@pytest.fixture
def workers(tmp_path):
    with ExitStack() as stack:
        workers = Workers(stack, tmp_path / "data")
        workers.flags += ["--admin-token", "T"]
        yield workers


class OneEach:
    """A kept-alive connection to each worker, so that a test can choose whom it asks."""

    def __init__(self, workers, stack):
        self.workers, self.stack, self.clients = workers, stack, {}

    async def open(self):
        for worker in self.workers.ports:
            limits = httpx.Limits(max_connections=1, keepalive_expiry=None)
            http = self.clients[worker] = httpx.AsyncClient(
                base_url=self.workers.url, limits=limits
            )
            await self.stack.enter_async_context(http)
            with self.workers.only(worker):
                await http.get("api/site", headers={"x-forwarded-for": "10.9.9.9"}, timeout=30)
        return self

    async def in_turn(self, times, method, path, address="10.0.0.1", headers=None, **options):
        headers = {"x-forwarded-for": address} | (headers or {})
        return [
            await self.clients[1 + n % 2].request(
                method, path.format(n), headers=headers, **options
            )
            for n in range(times)
        ]


def worker_at(workers, client_port):
    """The one worker that has the other end of that connection."""
    (worker,) = (
        number
        for number, process in workers.nodes.items()
        for each in process.net_connections("tcp")
        if each.raddr and each.raddr.port == client_port
    )
    return worker


def statuses(answers):
    return [answer.status_code for answer in answers]


async def join(stack, workers, code, address, **hello):
    """The socket, and the server's first word on it."""
    url, headers = f"ws://127.0.0.1:{workers.port}/ws/{code}", {"x-forwarded-for": address}
    opened = await stack.enter_async_context(connect(url, additional_headers=headers, proxy=None))
    await opened.send(msgpack.packb({"type": "join", "version": 1, "name": "Ada"} | hello))
    return opened, msgpack.unpackb(await opened.recv())


async def holders(workers):
    async with httpx.AsyncClient(base_url=workers.url, headers=OPERATOR) as http:
        rooms = (await http.get("api/admin/rooms")).json()
    return {room["code"]: int(room["node"].split()[-1]) for room in rooms}


@pytest.mark.parametrize("outlet", ["direct", "asgi"])
async def test_a_socket_ends_up_in_its_rooms_process_however_its_request_comes(workers, outlet):
    workers.flags += ["--outlet", outlet, "--lease-seconds", 30]
    await workers.start()
    invites = [await Invite.open(workers.url) for _ in range(4)]
    held = await holders(workers)
    assert sorted(held.values()) == [1, 1, 2, 2]
    async with AsyncExitStack() as stack:
        for invite, first in product(invites, workers.ports):
            # As from a proxy that has used the connection before, and over a slow link.
            with workers.only(first):
                reader, writer = await asyncio.open_connection("127.0.0.1", workers.port)
                stack.callback(writer.close)
                writer.write(b"GET /api/site HTTP/1.1\r\nHost: game\r\n\r\n")
                await reader.readuntil(b"}")
            port = writer.get_extra_info("sockname")[1]
            assert worker_at(workers, port) == first
            request = UPGRADE.format(invite.code.lower()).encode()
            for piece in (request[:6], request[6:11], request[11:-1], request[-1:]):
                writer.write(piece)
                await asyncio.sleep(0.02)
            assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 101")
            assert worker_at(workers, port) == held[invite.code]

        for invite in invites:  # a visitor on another address of this machine keeps it
            url = f"ws://127.0.0.1:{workers.port}/ws/{invite.code}"
            there = connect(url, local_addr=("127.0.0.7", 0), proxy=None)
            opened = await stack.enter_async_context(there)
            await opened.send(msgpack.packb({"type": "join", "version": 1, "name": "Bo"}))
            assert msgpack.unpackb(await opened.recv())["type"] == "welcome"
        async with httpx.AsyncClient(base_url=workers.url, headers=OPERATOR) as http:
            rooms = (await http.get("api/admin/rooms")).json()
            assert (await http.get(f"api/route/{invites[0].code}")).status_code == 403
        assert [each["address"] for room in rooms for each in room["members"]] == ["127.0.0.7"] * 4


async def test_limits_bans_and_the_console_are_the_whole_machines(workers):
    workers.flags.remove("--no-address-limits")
    workers.flags += ["--rooms-per-minute", 5, "--rooms-per-address", 3, "--max-rooms", 7]
    workers.flags += ["--guesses-per-minute", 4, "--connections-per-address", 3]
    workers.flags += ["--lease-seconds", 30, "--no-lateness-limit"]
    await workers.start()
    async with AsyncExitStack() as stack:
        both = await OneEach(workers, stack).open()
        opened = await both.in_turn(6, "POST", "api/rooms", json={})
        assert statuses(opened) == [200, 200, 200, 429, 429, 429]
        assert "3 rooms open" in opened[4].text
        assert "5 rooms a minute" in opened[5].text
        codes = [answer.json()["code"] for answer in opened[:3]]

        guesses = await both.in_turn(6, "GET", "api/rooms/BBBB{}", "10.0.0.2")
        assert statuses(guesses) == [404] * 4 + [429] * 2
        for code in [*codes, "CCCCC", "DDDDD"]:
            _, word = await join(stack, workers, code, "10.0.0.2")
            assert word["code"] == "too_fast"
        wrong = await both.in_turn(
            6, "GET", "api/admin/load", "10.0.0.3", {"authorization": "Bearer ?"}
        )
        assert statuses(wrong) == [403] * 4 + [429] * 2

        joins = [await join(stack, workers, code, "10.0.0.4", device=code) for code in codes * 2]
        assert [word["type"] for _, word in joins] == ["welcome"] * 3 + ["error"] * 3
        for code in codes:  # past the limit, any worker finds a room that knows the device
            known = await both.in_turn(
                2, "GET", f"api/rooms/{code}", "10.0.0.2", {"x-device": code}
            )
            assert [answer.json()["drivers"] for answer in known] == [1, 1]

        async def open_from(address):
            async with httpx.AsyncClient(headers={"x-forwarded-for": address}) as http:
                return (await http.post(f"{workers.url}api/rooms", json={})).status_code

        crowd = await asyncio.gather(*(open_from(f"10.1.0.{n}") for n in range(12)))
        assert Counter(crowd) == {200: 4, 503: 8}
        assert sorted((await workers.rooms()).values()) == [3, 4]
        assert statuses(await both.in_turn(2, "GET", "readyz")) == [503, 503]

        ban = {"address": "10.0.0.4", "reason": "Ramming"}
        (banned,) = await both.in_turn(1, "POST", "api/admin/bans", "10.0.0.9", OPERATOR, json=ban)
        assert banned.is_success, banned.text
        for opened, _ in joins[:3]:
            assert "Ramming" in str([msgpack.unpackb(each) async for each in opened])
        for code, answer in zip(codes, (1, 2, 1), strict=True):
            closed = await both.clients[answer].delete(f"api/admin/rooms/{code}", headers=OPERATOR)
            assert closed.status_code == 204
        assert (await workers.metrics())["tabletop_rooms"] == 4
        for load in await both.in_turn(2, "GET", "api/admin/load", "10.0.0.9", OPERATOR):
            assert [node["node"][-8:] for node in load.json()["nodes"]] == ["worker 1", "worker 2"]


async def test_a_hung_worker_shows_in_health_and_is_replaced_and_no_counter_falls(workers):
    workers.flags += ["--lease-seconds", 1]
    await workers.start()
    before = await workers.metrics()
    hung = workers.nodes[2]
    hung.send_signal(signal.SIGSTOP)
    health = await workers.get("healthz")
    assert (health.status_code, health.json()["message"]) == (503, "worker 2: it does not answer")
    assert (await workers.get("readyz")).status_code == 200
    during = await workers.metrics()
    assert (before["tabletop_workers"], during["tabletop_workers"]) == (2, 1)
    await workers.replaced()
    assert not hung.is_running()
    assert (await workers.get("healthz")).status_code == 200
    after = await workers.metrics()
    for counter in ("process_cpu_seconds_total", "tabletop_tick_lateness_seconds_count"):
        assert before[counter] <= during[counter] < after[counter]


async def test_rooms_outlive_a_stop_and_an_erased_name_leaves_the_files(workers):
    await workers.start()
    invites = [await Invite.open(workers.url) for _ in range(6)]
    async with AsyncExitStack() as stack:
        for invite in invites[:2]:
            await stack.enter_async_context(Client.join(invite, "Zebedee", device="a device"))
        files = [*workers.folder.glob("rooms.sqlite3*")]
        await eventually(lambda: any(b"Zebedee" in each.read_bytes() for each in files))
        async with httpx.AsyncClient(base_url=workers.url, headers=OPERATOR, timeout=60) as http:
            rooms = (await http.get("api/admin/rooms")).json()
            (player,) = {each["player"] for room in rooms for each in room["members"]}
            assert (await http.delete(f"api/admin/players/{player}")).json()["rooms"] == 2
        assert not [each for each in workers.folder.iterdir() if b"Zebedee" in each.read_bytes()]

    second = await asyncio.to_thread(run, "serve", "--port", 0, "--data-dir", workers.folder)
    assert "is in use by a running server" in second.stderr
    family = psutil.Process(workers.main.pid).children(recursive=True)
    workers.main.send_signal(signal.SIGINT)
    assert await asyncio.to_thread(workers.main.wait, 30) == 0
    assert not [each for each in family if each.is_running()]
    assert not list(workers.folder.glob("*-wal"))
    await workers.start()
    async with asyncio.timeout(30):
        while sum((held := await workers.rooms()).values()) < 4:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert held == {1: 2, 2: 2}  # the two that Zebedee left have closed

    main = psutil.Process(workers.main.pid)
    for process in (*main.children(recursive=True), main):  # as systemd stops a service
        process.terminate()
    assert await asyncio.to_thread(workers.main.wait, 30) == 0
    with closing(sqlite3.connect(workers.folder / "rooms.sqlite3")) as db:
        owners = [Ownership.parse(text).node for (text,) in db.execute("SELECT deed FROM rooms")]
    assert owners == [NO_NODE] * 4  # with any other, the next run would count a crash


async def test_every_worker_finds_what_is_unwritten_and_what_is_saved_survives_kill_9(workers):
    workers.flags += ["--lease-seconds", 30]
    await workers.start()
    main = psutil.Process(workers.main.pid)
    main.rlimit(psutil.RLIMIT_FSIZE, (0, 0))  # as if the disk were full
    with closing(sqlite3.connect(workers.folder / "tabletop.sqlite3")) as store:
        store.execute("BEGIN IMMEDIATE")
        (driver,) = await workers.race(laps=1, drivers=1)
        await eventually(lambda: driver.heard["results"], 90)
        (results,) = driver.heard["results"]
        assert results["provisional"]
        async with AsyncExitStack() as stack:
            both = await OneEach(workers, stack).open()
            rooms = await both.in_turn(2, "GET", f"api/rooms/{driver.invite.code}")
            files = await both.in_turn(2, "GET", f"api/replays/{results['replay']}", timeout=60)
    assert statuses(rooms + files) == [200] * 4
    assert files[0].content == files[1].content

    await eventually(lambda: driver.heard["saved"], 30)
    main.kill()
    with serving("--data-dir", workers.folder) as url:
        async with httpx.AsyncClient(base_url=url) as http:
            assert (await http.get(f"api/replays/{results['replay']}")).content == files[0].content


def test_where_sockets_cannot_be_passed_it_says_so_and_runs_one():
    without = "import socket; del socket.send_fds; from turbo_server.cli import main; main()"
    flags = ("serve", "--port", 0, "--json", "--workers", 2)
    with started(*flags, command=[sys.executable, "-c", without], stderr=PIPE) as server:
        greeting = json.loads(read_line(server))
        assert "cannot pass sockets" in server.stderr.readline()
        assert httpx.post(f"{greeting['url']}api/rooms").is_success
    assert greeting["workers"] == 1


def test_a_worker_that_cannot_start_stops_the_server(tmp_path):
    fail = "import os, sys\nif sys.orig_argv[-2:] == ['turbo_server.worker_main', '2']: os._exit(9)"
    (tmp_path / "sitecustomize.py").write_text(fail)
    path = os.pathsep.join([str(tmp_path), *sys.path])
    done = run("serve", "--port", 0, "--workers", 2, PYTHONPATH=path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "error: worker 2 could not start: it ended with status 9\n"
