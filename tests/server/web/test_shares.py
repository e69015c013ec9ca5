"""One address gets a share of the server, and a party behind one address meets no limit."""

import asyncio
from contextlib import closing, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.core.driving import circle
from tests.server.web.site import running_site

PING, PONG = b"\x89\x80\0\0\0\0", b"\x8a\x80\0\0\0\0"
OTHER_ADDRESS = {"x-forwarded-for": "192.0.2.7"}


async def test_an_address_may_hold_only_some_rooms_and_its_deserted_ones_make_way():
    async with running_site(max_rooms=12, trusted_proxies="127.0.0.1") as site:
        rooms = [await site.open_room() for _ in range(10)]
        assert "may have 9 rooms open" in rooms[-1]["message"]
        assert (await site.http.post("/api/rooms", headers=OTHER_ADDRESS)).is_success
        await site.join(rooms[0])
        site.tick(11 * 120)
        assert (await site.open_room())["token"]
        still_open = [room["code"] in site.node.registry.rooms for room in rooms[:3]]
        assert still_open == [True, False, True]


async def test_rooms_on_large_uploads_have_a_share_of_memory():
    async with running_site(max_table_memory_megabytes=16, trusted_proxies="127.0.0.1") as site:
        tables = [{"centre": circle(25_000), "title": title} for title in "ab"]
        first, second = [
            (await site.http.post("/api/uploads", json=table)).json()["name"] for table in tables
        ]
        assert (await site.open_room(table=first))["token"]
        assert (await site.open_room(table=first))["token"]
        assert "rooms on large tables" in (await site.open_room(table=second))["message"]
        _, host = await site.hosted_room()
        await host.send({"type": "configure", "table": second})
        assert "rooms on large tables" in (await host.expect("error"))["message"]
        answer = await site.http.post("/api/rooms", json={"table": second}, headers=OTHER_ADDRESS)
        assert answer.is_success


async def test_silent_connections_make_way_for_new_ones():
    async with running_site(connections_per_address=2, trusted_proxies="none") as site:
        player = await site.join(await site.open_room())
        silent = [await asyncio.open_connection(*site.address) for _ in range(20)]
        for reader, writer in silent[:15]:
            with closing(writer), suppress(ConnectionResetError):
                assert await asyncio.wait_for(reader.read(), 5) == b""
        async with httpx.AsyncClient() as http:
            assert (await http.get(site.http.base_url.join("/healthz"))).is_success
        await player.settle()
        for _, writer in silent[15:]:
            writer.close()


def use_up_share_of_time(site):
    site.node.requests.account_of("127.0.0.1").allowance.charge(site.node.clock(), 1, 1)


@pytest.mark.parametrize("frame", [PING, PONG])
async def test_a_flood_of_websocket_pings_or_pongs_is_cut_off(frame):
    async with running_site() as site:
        client = await site.join(await site.open_room())
        client.socket.transport.write(frame * 1000)
        with pytest.raises(ConnectionClosed):
            await client.expect("nothing")


async def test_an_address_that_is_over_its_share_may_ping_but_not_in_bursts():
    async with running_site() as site:
        client = await site.join(await site.open_room())
        client.socket.transport.write(PING * 50)
        await client.settle()
        use_up_share_of_time(site)
        await asyncio.wait_for(await client.socket.ping(), 30)
        client.socket.transport.write(PING * 50)
        with pytest.raises(ConnectionClosed):
            await client.expect("nothing")


async def driver_and_drives(site):
    """A racing member, and a function that sends drives and gives the last one that was taken."""
    room, host = await site.start_race()
    (member,) = site.node.registry.rooms[room["code"]].room.roster.members.values()

    async def send(numbers):
        for number in numbers:
            await host.send([1, 0, 0, 255, 0, number % 100, 0, number])
        await asyncio.wait_for(await host.socket.ping(), 30)  # which passes the request queue
        return member.last_drive_number

    return member, send


async def test_a_bunch_of_drives_after_a_stall_is_taken_at_once():
    async with running_site() as site:
        _, send = await driver_and_drives(site)
        assert await send(range(1, 301)) == 300


async def test_over_its_share_an_address_gets_a_few_drives_a_tick_and_then_the_newest():
    async with running_site() as site:
        member, send = await driver_and_drives(site)
        use_up_share_of_time(site)
        assert await send(range(1, 301)) == 8
        assert len(site.node.requests.account_of("127.0.0.1").waiting) == 1
        site.tick()
        assert member.last_drive_number == 300


async def test_a_neighbours_flood_of_requests_holds_no_drive_up():
    async with running_site() as site:
        _, send = await driver_and_drives(site)
        use_up_share_of_time(site)
        for _ in range(900):
            site.node.requests.submit(site.node.requests.account_of("127.0.0.1"), int)
        assert await send(range(1, 101)) == 8
        site.tick(2)
        assert await send([101]) == 101


async def test_restarts_do_not_pile_up_look_ups():
    async with running_site(recording=True) as site:
        _, host = await site.start_race(mode="time_trial")
        for _ in range(200):
            await host.send({"type": "restart"})
        await host.settle()
        assert len(site.node.tasks.running) <= 2  # the other starts the replay job process


async def test_giving_up_the_last_seat_needs_a_spectators_place():
    async with running_site(max_spectators=1) as site:
        room = await site.open_room()
        ada, bo = await site.join(room), await site.join(room, "Bo")
        await ada.send({"type": "remove_seat", "seat": 0})
        assert (await ada.expect("welcome"))["seats"] == []
        await bo.send({"type": "remove_seat", "seat": 1})
        assert "takes 1 spectators" in (await bo.expect("error"))["message"]
