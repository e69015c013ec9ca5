"""A node's work, and what it lists, among many nodes on a real Redis."""

from contextlib import AsyncExitStack

import pytest

from bench.directory_traffic import bytes_per_second, idle_nodes
from tests.server.community.helpers import drive_a_race, site_with_console
from tests.server.web.cards import card_of, has_no_card
from tests.server.web.site import running_site
from turbo_protocol.admin import StandingRoom
from turbo_protocol.options import OptionChanges


async def test_a_nodes_traffic_does_not_grow_with_the_rooms_of_others(redis_server):
    traffic = []
    for rooms in (1, 60):
        redis_server.empty()
        traffic.append(await bytes_per_second(redis_server.port, 3, rooms, 2, changing=False))
    assert traffic[1] < 1.1 * traffic[0]


async def test_a_room_that_arrives_while_it_is_being_looked_up_is_found(redis_server, monkeypatch):
    redis_server.empty()
    async with idle_nodes([redis_server.port] * 2, [0.0]) as (first, second):
        for node in (first, second):
            await node.cluster.start()
        wanted = OptionChanges(), first.requests.account_of(None)
        codes = {(await first.placement.create_room(*wanted)).room.code for _ in range(2)}
        (sent,) = codes - first.registry.rooms.keys()
        find = second.directory.find

        async def find_slowly(code):
            found = await find(code)
            await second.cluster.take_turn(0)
            await second.cluster.adoption.wait()
            return found

        monkeypatch.setattr(second.directory, "find", find_slowly)
        assert (await second.lookup.local_room(sent)).room.code == sent


@pytest.fixture
async def sites(parts):
    """Two nodes of a cluster, or one lone server twice."""
    standing = [StandingRoom(code="ZZZZZ", name="Club", playlist=["oval"])]
    settings = parts | {"checkpoints": True, "lease_seconds": 60, "rooms": standing}
    async with AsyncExitStack() as stack:
        first = await stack.enter_async_context(running_site(**settings))
        yield first, await stack.enter_async_context(running_site(**settings)) if parts else first


async def test_pages_of_rooms_join_up_into_the_whole_list(sites):
    first, second = sites
    opened = [await site.open_room(private=n > 3) for n in range(6) for site in sites]
    listed, after = [], ""
    while page := (await first.http.get(f"/api/rooms?limit=3&after={after}")).json():
        assert len(page) <= 3
        listed += [room["code"] for room in page]
        after = listed[-1]
    assert listed == ["ZZZZZ", *sorted(room["code"] for room in opened[:8])]
    assert {room["code"] for room in (await second.http.get("/api/rooms")).json()} == set(listed)
    assert (await first.http.get("/api/rooms?limit=201")).status_code == 422


async def test_any_node_draws_a_rooms_card_and_a_replays_until_it_is_deleted(parts):
    settings = parts | {"checkpoints": True, "lease_seconds": 60, "recording": True}
    async with AsyncExitStack() as stack:
        first = await stack.enter_async_context(site_with_console(**settings))
        replay = (await drive_a_race(first, name="Friday", table="oval"))["replay"]
        (code,) = first.node.registry.rooms
        second = await stack.enter_async_context(running_site(**settings)) if parts else first
        assert (await card_of(second, f"room={code}"))[0] == "Friday in Tabletop Turbo"
        assert (await card_of(second, f"replay={replay}"))[0].startswith("Ada races on ")
        await first.admin("DELETE", f"replays/{replay}")
        assert await has_no_card(second, f"replay={replay}")
