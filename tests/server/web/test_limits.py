import asyncio
from contextlib import closing

import pytest
from websockets.exceptions import InvalidStatus

from tests.core.driving import stadium
from tests.server.web.site import JOIN, running_site
from turbo_server.web.limits.header_limits import MOST_HEAD_BYTES

HEAD = b"GET /healthz HTTP/1.1\r\nhost: here\r\n"


@pytest.mark.parametrize("limited", [True, False])
async def test_one_address_is_limited_unless_that_is_switched_off(limited):
    limits = {"rooms_per_minute": 1, "connections_per_address": 1, "address_limits": limited}
    async with running_site(**limits) as site:
        room = await site.open_room()
        assert (await site.http.post("/api/rooms")).status_code == (429 if limited else 200)
        await site.join(room)
        second = await site.connect(room)
        await second.send(JOIN)
        reply = await second.expect("error" if limited else "welcome")
        assert "1 connections" in reply["message"] if limited else reply["seats"] == [1]


async def test_resuming_needs_no_slot_of_its_own():
    async with running_site(connections_per_address=1) as site:
        room = await site.open_room()
        first = await site.join(room)
        assert (await site.join(room, token=first.welcome["token"])).welcome["seats"] == [0]


async def test_a_party_behind_one_address_fits_the_defaults(site):
    for _ in range(4):
        room = await site.open_room()
        players = [await site.join(room) for _ in range(8)]
    assert players[-1].welcome["seats"] == [7]


async def test_five_seconds_of_four_pads_arriving_at_once_fit_the_defaults(site):
    _, host = await site.hosted_room()
    for _ in range(3):
        await host.send({"type": "add_seat", "name": "Pad"})
    await host.send({"type": "start"})
    for _ in range(3):
        for n in range(5 * 30 * 4):
            await host.send([1, 0, n % 4, 255, 0, n % 100, 0])
        await host.settle()
        site.tick(5 * 120)
    assert len((await host.expect("snapshot")).racers) == 4


@pytest.mark.parametrize(("trusted", "second"), [("", 200), ("10.0.0.5", 200), ("none", 429)])
async def test_a_forwarded_address_counts_only_from_a_trusted_proxy(trusted, second):
    async with running_site(rooms_per_minute=1, trusted_proxies=trusted) as site:
        for address, status in (("192.0.2.1", 200), ("192.0.2.2", second), ("192.0.2.2", 429)):
            response = await site.http.post("/api/rooms", headers={"x-forwarded-for": address})
            assert response.status_code == status


async def test_another_sites_page_is_refused_unless_it_is_allowed(outlet):
    async with running_site(outlet=outlet, allowed_origins="https://friend.example") as site:
        room = await site.open_room()
        for origin in (str(site.http.base_url), "https://friend.example"):
            await site.join(room, origin=origin)
        for origin in ("https://other.example", "null"):
            with pytest.raises(InvalidStatus, match="403"):
                await site.connect(room, origin=origin)
            response = await site.http.post("/api/rooms", headers={"origin": origin})
            assert "--allowed-origins" in response.json()["message"]


async def test_new_rooms_are_refused_while_ticks_run_late():
    async with running_site(lateness_limit=True) as site:
        for _ in range(50):
            site.ticks += 4
            site.tick()
        assert "too busy" in (await site.open_room())["message"]
        assert (await site.http.get("/readyz")).status_code == 503
        site.tick(120)
        assert (await site.open_room())["token"]


async def test_metrics_are_only_for_the_holder_of_the_token(caplog):
    async with running_site() as site:
        site.tick(7)
        assert "tabletop_ticks_total 7.0" in await site.metrics()
        assert (await site.http.get("/metrics")).status_code == 403
    async with running_site(metrics_token=None) as site:
        for headers in ({}, {"authorization": "Bearer None"}):
            assert (await site.http.get("/metrics", headers=headers)).status_code == 403
    assert caplog.text.count("--metrics-token turns it on") == 1
    async with running_site(metrics_token="s3") as site:
        for token, status in (("s3", 200), ("no", 403)):
            response = await site.http.get("/metrics", headers={"authorization": f"Bearer {token}"})
            assert response.status_code == status


async def test_the_page_may_load_nothing_from_elsewhere():
    async with running_site() as site:
        policy = (await site.http.get("/")).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


async def test_a_body_that_never_comes_is_given_up_on():
    async def dawdle():
        yield b"{"
        await asyncio.sleep(1.5)
        yield b"}"

    async with running_site(join_seconds=1) as site:
        response = await site.http.post("/api/rooms", content=dawdle())
        assert "took over 1 seconds" in response.json()["message"]


async def heard_after(site, data):
    """All that the server says before it closes the connection."""
    reader, writer = await asyncio.open_connection(*site.address)
    writer.write(data)
    with closing(writer):
        return await asyncio.wait_for(reader.read(), 4)


@pytest.mark.parametrize(("sent", "answers"), [(b"", 0), (HEAD, 0), (HEAD + b"\r\n" + HEAD, 1)])
async def test_a_request_that_never_comes_is_given_up_on(sent, answers):
    async with running_site(join_seconds=1) as site:
        assert (await heard_after(site, sent)).count(b"200 OK") == answers


async def test_a_head_has_a_largest_size_which_counts_for_each_request_apart():
    async with running_site() as site:
        endless = (HEAD + b"cookie: ").ljust(MOST_HEAD_BYTES + 1, b"x")
        assert (await heard_after(site, endless)).endswith(b"65536 bytes at most")
        for _ in range(3):
            answer = await site.http.get("/healthz", headers={"cookie": "x" * 60_000})
            assert answer.status_code == 200


@pytest.mark.parametrize("limited", [True, False])
async def test_slow_work_counts_against_the_address_that_asks(limited, outlet):
    async with running_site(address_limits=limited, outlet=outlet) as site:
        table = {"centre": stadium(1200, 300), "title": f"{limited} {outlet}"}  # not yet in memory
        name = (await site.http.post("/api/uploads", json=table)).json()["name"]
        _, host = await site.hosted_room()
        site.node.jobs.turns.most_per_address = 0
        await host.send({"type": "configure", "table": name})
        assert (await site.http.get("/api/tables/oval/guide")).status_code == (
            429 if limited else 200
        )
        if limited:
            assert "slow requests" in (await host.expect("error"))["message"]


async def test_a_crowd_of_spectators_takes_turns_and_the_driver_misses_nothing():
    async with running_site() as site:
        room, host = await site.start_race()
        crowd = [await site.join(room, role="spectator") for _ in range(33)]
        for _ in range(30):
            site.tick(2)
            await host.expect("snapshot")
        for watcher in crowd[:3]:
            await watcher.settle()
            assert len(watcher.snapshots) == 10

        await crowd[0].send({"type": "add_seat", "name": "Bo"})
        await crowd[0].expect("welcome")
        site.tick(6)
        await crowd[0].settle()
        assert len(crowd[0].snapshots) == 13


async def test_only_a_trusted_proxys_idle_connection_is_kept():
    async def idle_after(site, header, host="127.0.0.1"):
        reader, writer = await asyncio.open_connection(*site.address, local_addr=(host, 0))
        site.stack.callback(writer.close)
        writer.write(HEAD + header + b"\r\n")
        await reader.readuntil(b"}")
        return reader

    forwarded = b"x-forwarded-for: 10.0.0.1\r\n"
    async with running_site(join_seconds=0.3) as site:
        proxy = await idle_after(site, forwarded)
        others = await idle_after(site, forwarded, "127.0.0.2"), await idle_after(site, b"")
        assert [await each.read() for each in others] == [b"", b""]
        assert not proxy.at_eof()
