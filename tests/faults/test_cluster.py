"""Drills on three real nodes, and on two workers.

How long a race stood still is printed, and held to its promise.
"""

import asyncio
import json
import signal
from contextlib import ExitStack
from subprocess import PIPE

import pytest

from bench.reverse_proxies import PROXIES
from racing_core import TICKS_PER_SECOND
from tests.faults.fleet import Fleet
from tests.faults.workers import Workers
from tests.server.cli.running import started
from tests.waiting import eventually
from turbo_client import Client, Invite
from turbo_server import Settings

COUNTDOWN = 3
LEASE_TICKS = Settings.model_fields["lease_seconds"].default * TICKS_PER_SECOND

pytestmark = pytest.mark.timeout(300)
behind_each_proxy = pytest.mark.parametrize("fleet", PROXIES, indirect=True)
and_on_workers = pytest.mark.parametrize("fleet", ["caddy", "workers"], indirect=True)
in_every_way = pytest.mark.parametrize("fleet", [*PROXIES, "workers"], indirect=True)


@pytest.fixture
async def fleet(request, tmp_path, redis_server, postgres):
    kind = getattr(request, "param", "caddy")
    with ExitStack() as stack:
        if kind == "workers":
            fleet = Workers(stack, tmp_path)
        else:
            fleet = Fleet(stack, tmp_path, redis_server.empty(), postgres.empty())
        await fleet.start(kind)
        yield fleet


async def under_way(fleet, rooms, laps):
    parties = [await fleet.race(laps) for _ in range(rooms)]
    await eventually(lambda: all(driver.tick > 480 for party in parties for driver in party))
    return parties


def of_all(parties, what):
    found = [each for party in parties for driver in party for each in getattr(driver, what)]
    print(f"{what}: {len(found)}, at most {max(found, default=0):.2f}")
    return found


@behind_each_proxy
async def test_any_node_lists_finds_and_creates_and_a_rooms_socket_leads_to_it(fleet):
    invites = [
        await Invite.open(f"http://127.0.0.1:{port}", private=False) for port in fleet.ports * 2
    ]
    for invite in invites:
        async with Client.join(invite, "Ada") as client:
            assert client.seats == [0]
    assert await fleet.rooms() == dict.fromkeys(fleet.ports, 2)
    for port in fleet.ports:
        listed = (await fleet.get("api/rooms", port)).json()
        assert {room["code"] for room in listed} == {invite.code for invite in invites}
    assert (await fleet.get(f"api/route/{invites[0].code}")).status_code == 404


@and_on_workers
async def test_a_rolling_restart_loses_no_room_and_no_tick(fleet):
    parties = await under_way(fleet, 9, laps=3)
    for port in fleet.ports:
        await fleet.restart(port)
        await eventually(
            lambda: all(
                not d.racing or d.moved_at > asyncio.get_running_loop().time() - 0.5
                for p in parties
                for d in p
            )
        )
    await fleet.assert_one_good_result(parties)
    assert max(of_all(parties, "lost_ticks")) == 0
    assert max(of_all(parties, "standstills")) < 2 + COUNTDOWN


@in_every_way
async def test_a_killed_nodes_races_go_on_elsewhere(fleet):
    parties = await under_way(fleet, 6, laps=1)
    fleet.nodes[await fleet.busiest()].kill()
    await fleet.assert_one_good_result(parties)
    assert 0 < max(of_all(parties, "standstills")) < 10
    assert max(of_all(parties, "lost_ticks")) <= 240


@and_on_workers
async def test_a_node_paused_past_its_lease_leaves_one_room_and_one_result(fleet):
    parties = await under_way(fleet, 3, laps=1)
    sleeper = await fleet.busiest()
    fleet.nodes[sleeper].send_signal(signal.SIGSTOP)
    await eventually(lambda: any(party[0].standstills for party in parties))
    fleet.nodes[sleeper].send_signal(signal.SIGCONT)
    await fleet.assert_one_good_result(parties)
    held = await fleet.rooms()
    assert (held[sleeper], sum(held.values())) == (0, 3)


@in_every_way
async def test_a_hung_node_hangs_no_page_load(fleet):
    fleet.nodes[fleet.ports[0]].send_signal(signal.SIGSTOP)
    for path in ["", "api/site", "api/tables"] * 4:
        assert (await fleet.get(path)).status_code == 200


async def test_the_load_generator_follows_its_rooms_through_a_restart(fleet):
    flags = ("--rooms", 3, "--drivers", 2, "--seconds", 10, "--extra-sockets", 1, "--json")
    lenient = ("--snapshots-per-second", 30, "--least-delivered", 0.5, "--longest-gap-ms", 1000)
    with started("load", fleet.url, *flags, *lenient, stderr=PIPE) as load:
        while "3 rooms:" not in await asyncio.to_thread(load.stderr.readline):  # it is measuring
            assert load.poll() is None
        await fleet.restart(fleet.ports[0])
        report = json.loads(await asyncio.to_thread(load.stdout.read))
    assert (report["moves"], report["errors"]) == (2, {})


async def test_redis_restarted_empty_costs_nothing_and_protects_again(fleet, redis_server):
    parties = await under_way(fleet, 3, laps=2)
    redis_server.stop()
    leases_ended = max(party[0].tick for party in parties) + LEASE_TICKS
    await eventually(lambda: all(party[0].tick > leases_ended for party in parties))
    assert (await fleet.get("api/rooms/BBBBB")).status_code == 503
    await asyncio.to_thread(redis_server.start)
    with redis_server.connect() as redis:
        await eventually(lambda: len(redis.keys("*:room:*")) == len(redis.keys("*:lease:*")) == 3)
    async with asyncio.timeout(30):
        while not (listed := await fleet.get("api/rooms")).is_success or len(listed.json()) < 3:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert of_all(parties, "standstills") == []
    fleet.nodes[await fleet.busiest()].kill()
    await fleet.assert_one_good_result(parties)


async def test_postgresql_stopped_for_a_whole_race_costs_nothing(fleet, postgres):
    parties = await under_way(fleet, 3, laps=1)
    await asyncio.to_thread(postgres.stop)
    try:
        parties.append(await fleet.race(laps=1))
        await eventually(lambda: all(party[0].heard["results"] for party in parties), 90)
        assert not any(party[0].heard["saved"] for party in parties)
    finally:
        await asyncio.to_thread(postgres.start)
    await fleet.assert_one_good_result(parties)
    assert of_all(parties, "standstills") == []
