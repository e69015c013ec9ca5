"""Asking for fewer snapshots, and a driver's extra sockets."""

from itertools import pairwise
from random import Random

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.web.site import running_site
from turbo_protocol import Snapshot
from turbo_server.web.sockets import send_buffer

COUNTDOWN_TICKS = 360


async def run_for(site, ticks, *clients):
    """Each client's snapshots of those ticks."""
    for client in clients:
        await client.settle()
        client.snapshots.clear()
    for _ in range(ticks // 2):
        site.tick(2)
        for client in clients:
            await client.settle()
    return [list(client.snapshots) for client in clients]


async def attach(site, room, token):
    extra = await site.connect(room)
    await extra.send({"type": "attach", "token": token})
    return extra


async def race_with_extra(site):
    room, host = await site.hosted_room(hello={"snapshots_per_second": 30})
    extra = await attach(site, room, room["token"])
    await extra.expect("attached")
    await host.start()
    return room, host, extra


def steer_of(snapshot: Snapshot):
    return round(snapshot.racers[0].drive.steer * 127)


def numbered(number, steer):
    return msgpack.packb([1, 0, 0, 0, 0, steer, 0, number])


async def test_each_client_gets_the_rate_that_it_asked_for_and_can_change_it(site):
    room, host = await site.start_race()
    others = [
        await site.join(room, role="spectator", hello={"snapshots_per_second": rate})
        for rate in (30, 25, 20, 1)
    ]
    assert list(map(len, await run_for(site, 120, host, *others))) == [60, 30, 30, 20, 1]
    await others[-1].send({"type": "set_snapshot_rate", "per_second": 60})
    assert list(map(len, await run_for(site, 20, others[-1]))) == [10]


@pytest.mark.parametrize("rate", [30, 20, 10])
async def test_a_race_that_nobody_watches_at_the_full_rate_keeps_its_pace(site, rate):
    _, host = await site.hosted_room(hello={"snapshots_per_second": rate})
    await host.send({"type": "start"})
    (snapshots,) = await run_for(site, 240, host)
    assert len(snapshots) == 2 * rate
    assert {after.tick - before.tick for before, after in pairwise(snapshots)} == {120 // rate}


@pytest.mark.parametrize(("cars", "rate"), [(12, 60), (13, 30)])
async def test_a_large_field_is_sent_at_half_the_rate(site, cars, rate):
    _, host = await site.hosted_room(bots=cars - 1)
    await host.send({"type": "start"})
    (snapshots,) = await run_for(site, 120, host)
    assert (len(snapshots), len(snapshots[0].racers)) == (rate, cars)


async def test_fewer_snapshots_lose_no_event_and_a_controller_still_gets_its_own(site):
    room, pad = await site.hosted_room(hello={"snapshots_per_second": 1})
    full = await site.join(room, role="spectator")
    third = await site.join(room, role="spectator", hello={"snapshots_per_second": 20})
    await pad.send({"type": "start"})
    await run_for(site, 6, pad, full, third)
    received = await run_for(site, COUNTDOWN_TICKS + 12, pad, full, third)
    kinds = [[event.kind for snapshot in each for event in snapshot.events] for each in received]
    assert "green" in kinds[1]
    assert kinds[0] == kinds[1] == kinds[2]
    assert len(received[0]) <= 4 + len(kinds[0])


async def test_a_change_of_rate_neither_drops_nor_repeats_an_event(site):
    room, host = await site.start_race(bots=7, items=True)
    fickle = await site.join(room, role="spectator")
    site.tick(COUNTDOWN_TICKS)
    await run_for(site, 2, host, fickle)
    rates = Random(1)
    heard: list[list] = [[], []]
    for rate in [*rates.choices([60, 30, 20, 10], k=100), *[60] * 2]:
        await fickle.send({"type": "set_snapshot_rate", "per_second": rate})
        received = await run_for(site, rates.choice([2, 4, 6, 10]), host, fickle)
        for events, snapshots in zip(heard, received, strict=True):
            events += [event for snapshot in snapshots for event in snapshot.events]
    assert len(heard[0]) > 10
    assert heard[0] == heard[1]


async def test_an_extra_socket_brings_the_snapshots_between_the_first_ones(site):
    _, host, extra = await race_with_extra(site)
    first, second = await run_for(site, 40, host, extra)
    assert len(first) == len(second) == 10
    assert sorted(snapshot.tick for snapshot in first + second) == list(range(2, 41, 2))


async def test_the_first_copy_of_a_drive_counts_and_a_late_one_does_not(site):
    _, host, extra = await race_with_extra(site)
    await extra.send(numbered(1, 50))
    await extra.send(numbered(2, -80))
    await run_for(site, 40, extra, host)
    await host.send(numbered(1, 50))
    (snapshots,) = await run_for(site, 40, host)
    assert {steer_of(snapshot) for snapshot in snapshots} == {-80}


async def test_losing_an_extra_socket_costs_nothing_and_it_ends_with_the_first(site):
    room, host, extra = await race_with_extra(site)
    await extra.socket.close()
    await host.send(numbered(1, 50))
    (snapshots,) = await run_for(site, 40, host)
    assert (len(snapshots), steer_of(snapshots[-1])) == (10, 50)

    again = await attach(site, room, room["token"])
    await again.expect("attached")
    await host.socket.close()
    with pytest.raises(ConnectionClosed):
        await again.expect("anything")


async def test_only_a_driver_attaches_at_most_twice_and_only_to_drive(site):
    room, _, oldest = await race_with_extra(site)
    watcher = await site.join(room, role="spectator")
    for token, code in (("guess", "bad_token"), (watcher.welcome["token"], "wrong_moment")):
        assert (await (await attach(site, room, token)).expect("error"))["code"] == code
    assert (await oldest.error_for({"type": "stop"}))["code"] == "forbidden"
    for _ in range(2):
        await (await attach(site, room, room["token"])).expect("attached")
    with pytest.raises(ConnectionClosed):
        await oldest.expect("anything")


@pytest.mark.parametrize("can_limit_unsent", [True, False])
async def test_a_reader_that_stalls_is_not_sent_a_backlog(monkeypatch, can_limit_unsent):
    """False takes the path of macOS and Windows. With neither limit, all 1,500 would queue."""
    monkeypatch.setattr(send_buffer, "CAN_LIMIT_UNSENT", can_limit_unsent)
    async with running_site() as site:
        room, _ = await site.start_race(bots=7, laps=99)
        slow = await site.join(room, role="spectator")
        slow.socket.transport.pause_reading()
        site.tick(3000)
        slow.socket.transport.resume_reading()
        await slow.settle()
        assert 0 < len(slow.snapshots) < 600
