"""What has ended is freed at once, since a node seldom makes a full garbage collection."""

import asyncio
import gc
from contextlib import asynccontextmanager, suppress
from types import FrameType

import pytest

from racing_core.tables import load_setup
from tests.server.web.site import JOIN, over, running_site
from tests.waiting import eventually
from turbo_server.shares.request_queue import RequestQueue
from turbo_server.tables.catalogue import TableCatalogue

BREAKFAST = TableCatalogue({"breakfast": load_setup("breakfast")})
OURS = ("racing_core", "turbo_server", "turbo_protocol")


def name_if_ours(thing):
    if isinstance(thing, FrameType):
        module, name = thing.f_globals.get("__name__"), thing.f_code.co_qualname
    else:
        module, name = type(thing).__module__, type(thing).__qualname__
    return f"{module}.{name}" if str(module).startswith(OURS) else None


@asynccontextmanager
async def left_for_the_collector():
    """Gives a set, which at the end names our objects that were made within and left in cycles."""
    found = set()
    gc.collect(0)
    gc.disable()  # so all that is made from here on stays in the youngest generation
    try:
        yield found
        await asyncio.sleep(0.05)  # for the server's tasks to end
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect(0)
        found.update(filter(None, map(name_if_ours, gc.garbage)))
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()


async def close_all(site, *clients):
    for live in list(site.node.registry.rooms.values()):
        live.close("the test is over")
    for client in clients:
        await client.socket.wait_closed()
    site.tick(240)


async def test_a_cycle_is_noticed():
    async with running_site() as site, left_for_the_collector() as found:
        live = site.node.registry.create_blank("ABCDE")
        live.room.outbox.append(live)
        del live
    assert "turbo_server.rooms.room.Room" in found


@pytest.mark.parametrize(
    "options",
    [
        {"items": True, "moving": True, "tyres": True, "damage": True, "cup": 3},
        {"mode": "time_trial"},
        {"mode": "duel"},
    ],
    ids=["everything", "time trial", "duel"],
)
async def test_a_room_that_closes_in_mid_race(options):
    site_with_bodies = running_site(catalogue=BREAKFAST, recording=True)
    async with site_with_bodies as site, left_for_the_collector() as found:
        room, host = await site.start_race(bots=1, **options)
        watcher = await site.join(room, "Bo", role="spectator")
        site.tick(12)
        await close_all(site, host, watcher)
    assert not found


async def test_a_race_that_is_saved():
    site_with_all = running_site(recording=True, checkpoints=True)
    async with site_with_all as site, left_for_the_collector() as found:
        _, host = await site.coached_race(table="oval")
        await site.race_on([host], over)
        await host.until_heard("saved")
        await close_all(site, host)
    assert not found


@pytest.mark.parametrize("outlet", ["direct", "asgi"])
async def test_sockets_that_are_refused_or_cut_off(outlet):
    async with running_site(outlet=outlet) as site, left_for_the_collector() as found:
        lost = await site.connect({"socket": "ws/NOONE"})
        assert (await lost.expect("error"))["code"] == "no_room"
        room, host = await site.hosted_room(password="right")
        stranger = await site.connect(room)
        assert (await stranger.error_for(JOIN | {"password": "wrong"}))["code"] == "password"
        assert (await host.error_for({"type": "stop"}))["code"] == "wrong_moment"
        for client in (host, stranger):
            client.socket.transport.abort()
        await eventually(lambda: not site.node.registry.count_sockets())
        await close_all(site, lost)
    assert not found


async def test_a_request_that_is_cancelled():
    requests = RequestQueue(lambda: 0.0)
    async with left_for_the_collector() as found:
        with suppress(TimeoutError):
            async with asyncio.timeout(0):
                await requests.timed(requests.account_of(None), asyncio.Event().wait())
    assert not found


async def test_requests_that_are_refused():
    async with running_site() as site, left_for_the_collector() as found:
        answers = [
            await site.http.get("/api/rooms/NOONE"),
            await site.http.get("/api/replays/none"),
            await site.http.post("/api/rooms", json={"table": "none"}),
            await site.http.post("/api/rooms", json={"laps": -1}),
            await site.http.post("/api/uploads", content=b"{}"),
            await site.http.post("/api/screenings", content=b"no replay"),
        ]
    assert all(answer.is_client_error for answer in answers)
    assert not found
