"""A challenge's link, from its making to what a stranger and a chat program are shown."""

import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import update

from racing_core.replay.laps import board_of
from tests.server.community.helpers import site_with_console
from tests.server.rooms.room_helpers import CATALOGUE
from tests.server.web.cards import card_of, has_no_card
from turbo_server.hooks import Hooks
from turbo_server.results import challenge_links
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.store import replays, schema
from turbo_server.store.records import Record
from turbo_server.store.replays import StoredReplay

LAP = {"table": "oval", "route": "main", "car": "brute"}
BOARD = board_of(replace(CATALOGUE.table("oval").on("main").alone(), field=("brute",)), 0)


@pytest.fixture
async def site():
    async with site_with_console(recording=True) as site:
        yield site


async def store_lap(site, time, name="Driver", device="ada"):
    """From a private room."""
    where = {"board": BOARD, "table_name": "oval", "route": "main", "car": "brute", "physics": 1}
    race = {"replay": f"race{time}", "racer": 0, "began": 0.0, "link": "lap", "public": False}
    who = {"player": player_of_device(device), "name": name, "color": "#fff"}
    lap = Record(**where, **race, **who, time=time, ghost=b"ghost")
    await site.node.store.write(replays.add, StoredReplay(lap.replay, 0, b"", None, [lap]), 10**6)


async def share(site, device="ada", **body):
    return await site.http.post("/api/challenges", json=LAP | body, headers={"x-device": device})


async def shown(site, link):
    return (await site.http.get(f"/api/challenges/{link}")).json()


async def test_a_newcomers_private_lap_is_shown_with_no_more_than_the_name_they_give(site):
    await store_lap(site, 9.5)
    made = (await share(site)).json()
    link = made["id"]
    expected = LAP | {"id": link, "name": "", "time": 9.5, "mine": False, "state": "open"}
    assert (made, await shown(site, link)) == (expected | {"mine": True}, expected)
    assert (await card_of(site, f"challenge={link}"))[0].startswith("Can you beat 9.500 s on ")

    assert (await share(site, name=" <b>Ada ")).json()["id"] == link
    assert await shown(site, link) == expected | {"name": "<b>Ada"}
    assert (await card_of(site, f"challenge={link}"))[0].startswith("<b>Ada challenges you: 9.500")
    assert (await site.http.get("/api/records/oval?car=brute")).json()["entries"] == []

    for body, code in (
        ({"device": "bo"}, "not_found"),
        ({"car": "scout"}, "not_found"),
        ({"car": "tank"}, "not_available"),
        ({"table": "nowhere"}, "no_table"),
        ({"name": "\u200b"}, "bad_name"),
    ):
        assert (await share(site, **body)).json()["code"] == code
    for wrong in "0" * 20, "é", "a.b":
        assert (await shown(site, wrong))["code"] == "not_found"

    for change, state in ({"board": "older"}, "table_changed"), ({"route": "old"}, "table_gone"):
        await site.node.store.write(
            lambda db, to: db.execute(update(schema.challenges), to), change
        )
        assert (await shown(site, link))["state"] == state


async def test_a_lap_on_its_way_is_waited_for_and_a_slower_one_is_never_given(site, monkeypatch):
    await store_lap(site, 9.5)
    asking = asyncio.create_task(share(site, time=9.0))
    assert (await share(site)).json()["time"] == 9.5
    await store_lap(site, 9.0)
    assert (await asking).json()["time"] == 9.0
    monkeypatch.setattr(challenge_links, "_WAITS_FOR_A_LAP", ())
    assert (await share(site, time=8.0)).json()["code"] == "wrong_moment"


async def test_a_link_follows_blocked_names_bans_and_the_operators_deleting_it(site):
    await store_lap(site, 9.5, "Rude")
    link = (await share(site)).json()["id"]
    await site.admin("PUT", "blocked-names", json={"names": ["rude"]})
    assert (await shown(site, link))["name"] == ""
    assert (await share(site, name="Rude")).json()["code"] == "bad_name"

    ban = await site.admin("POST", "bans", json={"player": player_of_device("ada")})
    assert (await share(site)).json()["code"] == "kicked"
    assert (await shown(site, link))["code"] == "not_found"
    assert await has_no_card(site, f"challenge={link}")
    await site.admin("DELETE", f"bans/{ban['id']}")
    assert (await shown(site, link))["time"] == 9.5

    await site.admin("DELETE", f"challenges/{link}")
    assert (await shown(site, link))["code"] == "not_found"
    await site.admin("DELETE", f"challenges/{link}", status=[404])


async def test_a_name_that_the_embedder_has_not_allowed_gets_on_no_link_or_board():
    hooks = Hooks(allow_join=lambda who: who.name == "Ada")
    async with site_with_console(recording=True, hooks=hooks) as site:
        await store_lap(site, 9.0, "Ada")
        assert (await share(site, name="The boss")).json()["name"] == "Ada"
        await site.http.post("/api/me/public-laps?name=The+boss", headers={"x-device": "ada"})
        entries = await site.admin("GET", "records")
        assert [entry["name"] for entry in entries] == ["Ada"]
