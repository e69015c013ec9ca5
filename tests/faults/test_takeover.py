"""A room that goes on from a replay, on three real nodes."""

from contextlib import ExitStack

import httpx
import pytest

from racing_core import Replay
from tests.core.replay.test_takeover import recorded_drives
from tests.faults.fleet import Fleet
from turbo_client import Client, Invite
from turbo_protocol.wire import MOST_TICKS_AHEAD

pytestmark = pytest.mark.timeout(180)


async def next_notice(client, kind):
    async for message in client:
        if isinstance(message, dict) and message["type"] == kind:
            return message
    raise AssertionError("the room closed")


async def feed_to_results(client, replay, row, tick):
    """Every drive goes out during the 3-2-1, so that a busy machine cannot make one late."""
    drives = recorded_drives(replay, row)
    for at in (tick, *(each for each in drives if each > tick)):
        await client.drive(0, drives[max(t for t in drives if t <= at)], at)
    return await next_notice(client, "results")


async def test_it_stays_where_it_was_made_is_handed_over_and_gives_the_original_digest(
    tmp_path, redis_server, postgres
):
    with ExitStack() as stack:
        fleet = Fleet(stack, tmp_path, redis_server.empty(), postgres.empty())
        await fleet.start()
        party = await fleet.race(laps=1, drivers=1)
        await fleet.assert_one_good_result([party])
        (then,) = party[0].heard["results"]
        replay = Replay.load((await fleet.get(f"api/replays/{then['replay']}")).content)
        row = next(each["racer"] for each in then["standings"] if each["bot"])
        moment = {"tick": replay.ticks - MOST_TICKS_AHEAD, "row": row}

        asked = await fleet.busiest()  # which would send a plain room to another
        site = f"http://127.0.0.1:{asked}/"
        async with httpx.AsyncClient() as http:
            answer = await http.post(f"{site}api/replays/{then['replay']}/rooms", json=moment)
        invite = Invite.from_answer(site, answer.raise_for_status().json())
        (owner,) = (port for port in fleet.ports if f":{port}/" in invite.socket)
        assert owner == asked

        for restarts_owner in (True, False):
            async with Client.join(invite, "Bo") as client:
                await client.send("start")
                await next_notice(client, "pause")
                now = await feed_to_results(client, replay, row, moment["tick"])
            assert (now["digest"], now["replay"]) == (then["digest"], None)
            if restarts_owner:
                await fleet.restart(owner)
                invite = await Invite.find(f"{fleet.url}?room={invite.code}", client.token)
        await fleet.assert_one_good_result([party])
