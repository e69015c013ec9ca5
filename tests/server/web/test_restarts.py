import asyncio
import time

import pytest

from racing_core import verify
from tests.core.driving import stadium
from tests.server.web.site import over, running_site
from turbo_protocol.options import OptionChanges
from turbo_server.cluster import restore as restore
from turbo_server.cluster.restore import MOST_CRASHES, MOST_CRASHES_IN_A_RACE
from turbo_server.directory.interface import NO_NODE, NodeInfo
from turbo_server.store.error import StoreError
from turbo_server.store.saved_tables import uploads


@pytest.fixture
def start_server(parts):
    return lambda: running_site(recording=True, checkpoints=True, **parts)


async def crash(site):
    """What kill -9 leaves behind, but with the lease given up, so that nobody need wait for it."""
    await site.cluster.checkpoints.write(list(site.node.registry.rooms.values()), {})
    site.node.health.draining = True
    site.node.registry.rooms.clear()
    await site.cluster.lease.release()


async def find(site, room):
    """Moves the clock on until the room has been adopted or given up."""
    while (answer := await site.http.get(f"/api/rooms/{room['code']}")).status_code == 503:
        site.tick(60)
        await asyncio.sleep(0.01)
    return answer.json()


async def test_a_stop_saves_the_exact_tick_and_the_race_ends_with_one_whole_replay(start_server):
    async with start_server() as site:
        room, ada = await site.coached_race(bots=1)
        await site.race_on([ada], lambda snapshot: snapshot.time > 2)
        tick = site.node.registry.find(room["code"]).room.current_race.race.tick
        await site.cluster.drain()
        assert (await ada.expect("error"))["code"] == "moved"
    async with start_server() as site:
        ada = await site.join(await find(site, room), token=ada.welcome["token"])
        assert (await ada.expect("race"))["tick"] == tick
        site.tick(370)
        assert (await ada.expect("race"))["tick"] == tick
        await site.race_on([ada], over)
        replay = (await ada.until_heard("saved"))["replay"]
        assert verify(await site.replay(replay)).ok
        assert ada.heard("saved")[0]["records"] == []


async def test_a_room_that_keeps_crashing_loses_its_race_and_then_goes(start_server):
    async with start_server() as site:
        room, _ = await site.coached_race()
        await crash(site)
    fates = []
    for _ in range(MOST_CRASHES + 1):
        async with start_server() as site:
            fates.append((await find(site, room)).get("phase", "gone"))
            await crash(site)
    lobbies = MOST_CRASHES - MOST_CRASHES_IN_A_RACE
    assert fates == ["racing"] * MOST_CRASHES_IN_A_RACE + ["lobby"] * lobbies + ["gone"]


@pytest.mark.parametrize(("minutes", "fate"), [(20, "lobby"), (70, "gone")])
async def test_a_stale_checkpoint(start_server, monkeypatch, minutes, fate):
    async with start_server() as site:
        room, _ = await site.coached_race()
        await site.cluster.drain()
    later = time.time() + minutes * 60
    monkeypatch.setattr(restore, "time", type("Clock", (), {"time": lambda: later}))
    async with start_server() as site:
        assert (await find(site, room)).get("phase", "gone") == fate


async def test_a_race_that_ended_after_its_last_checkpoint_keeps_its_result_and_cup_points(
    start_server,
):
    async with start_server() as site:
        room, ada = await site.coached_race(cup=3, bots=1)
        await site.race_on([ada], lambda snapshot: snapshot.time > 5)
        await site.cluster.checkpoints.write(list(site.node.registry.rooms.values()), {})
        site.node.health.draining = True  # so nothing more is written
        await site.race_on([ada], over)
        saved = await ada.until_heard("saved")
        cup = site.node.registry.find(room["code"]).room.info().cup
        replay = (await site.http.get(f"/api/replays/{saved['replay']}")).content
        site.node.registry.rooms.clear()
    async with start_server() as site:
        again = await site.join(await find(site, room), token=ada.welcome["token"])
        assert await again.until_heard("saved") == saved | {"uncounted": []}  # it is not stored
        site.tick(1200)
        await again.settle()
        assert again.heard("results") == ada.heard("results")
        info = site.node.registry.find(room["code"]).room.info()
        assert (info.phase, info.cup, cup.done) == ("lobby", cup, 1)
        assert (await site.http.get(f"/api/replays/{saved['replay']}")).content == replay


async def test_a_race_on_an_uploaded_table_waits_for_the_store_and_then_needs_it_no_more(
    start_server, monkeypatch
):
    def away(*_):
        raise StoreError("the store is away")

    async with start_server() as site:
        table = {"centre": stadium(1200, 300)}
        name = (await site.http.post("/api/uploads", json=table)).json()["name"]
        room, _ = await site.coached_race(table=name)
        await site.cluster.drain()
        site.node.tables.catalogue.fetched.clear()  # as a new process would have it
    last_used = uploads.last_used
    monkeypatch.setattr(uploads, "last_used", away)
    async with start_server() as site:
        assert (await site.http.get(f"/api/rooms/{room['code']}")).json()["code"] == "busy"
        monkeypatch.setattr(uploads, "last_used", last_used)
        assert (await find(site, room))["phase"] == "racing"
        monkeypatch.setattr(uploads, "last_used", away)
        assert (await site.http.get(f"/api/tables/{name}")).status_code == 200


async def test_a_stop_does_not_wait_for_an_adoption_and_the_room_is_kept(start_server, monkeypatch):
    async with start_server() as site:
        room, _ = await site.coached_race()
        await site.cluster.checkpoints.write(
            list(site.node.registry.rooms.values()), {room["code"]: NO_NODE}
        )
        site.node.registry.rooms.clear()
        restoring = asyncio.Event()

        async def for_ever(*_):
            restoring.set()
            await asyncio.Event().wait()

        with monkeypatch.context() as patch:
            patch.setattr("turbo_server.cluster.restore.Restorer.restore", for_ever)
            await site.cluster.take_turn(0)
            await restoring.wait()
            await asyncio.wait_for(site.cluster.drain(), 5)
    async with start_server() as site:
        assert (await find(site, room))["phase"] == "racing"


async def test_a_closed_room_does_not_come_back(start_server):
    async with start_server() as site:
        room, ada = await site.coached_race()
        await site.cluster.take_turn(0)
        await ada.send({"type": "leave"})
        await ada.socket.wait_closed()
        site.tick(121)
    async with start_server() as site:
        assert (await find(site, room))["code"] == "no_room"


async def test_a_room_created_while_the_ownerships_are_being_read_is_not_forgotten(
    redis_server, postgres, monkeypatch
):
    parts = {"redis_url": redis_server.empty(), "database_url": postgres.empty()}
    async with running_site(checkpoints=True, lease_seconds=60, **parts) as site:
        cluster, nodes, reading = site.cluster, site.node.directory.nodes, asyncio.Event()
        await site.node.directory.renew_lease(
            "0", NodeInfo("http://elsewhere", True)
        )  # first of equals
        await cluster.take_turn(0)

        async def slowly():
            reading.set()
            await asyncio.sleep(0.1)
            return await nodes()

        monkeypatch.setattr(site.node.directory, "nodes", slowly)
        turn = asyncio.create_task(cluster.take_turn(0))
        await reading.wait()
        live = await site.node.placement.create_room(
            OptionChanges(), site.node.requests.account_of(None)
        )
        await turn
        assert site.node.lookup.url_of_new_room(live.room.code) == "http://elsewhere"
