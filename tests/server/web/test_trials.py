"""A time trial for one, over real sockets and on a real store."""

from unittest.mock import patch

import pytest
from sqlalchemy import func, select, update

from tests.server.community.helpers import site_with_console
from tests.server.web.site import running_site
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.rooms.policies.trial import TrialPolicy
from turbo_server.store import schema


@pytest.fixture(autouse=True)
def coach():
    """The simulated drivers follow its advice."""
    usual = TrialPolicy.setup_changes
    with patch.object(TrialPolicy, "setup_changes", lambda self: usual(self) | {"advise": 0.6}):
        yield


async def ask(site, device="ada", **body):
    body = {"table": "oval"} | body
    return await site.http.post("/api/trials", json=body, headers={"x-device": device})


async def enter(site, name="Ada", **body):
    room = (await ask(site, name, **body)).raise_for_status().json()
    hello = {"device": name, "public_laps": True}
    client = await site.join(room, name, token=room["token"], hello=hello)
    client.status = await client.until_heard("trial", lambda status: status["chasing"])
    return client


async def drive_a_lap(site, client):
    await site.race_on([client], lambda _: client.heard("lap_report"))
    await client.until_heard("lap_saved")
    return client.heard("lap_report")[0]


def change_laps(db, values):
    db.execute(update(schema.records).values(values))


def count(db, table):
    return db.scalar(select(func.count()).select_from(table))


async def test_a_lap_is_stored_as_it_is_set_and_others_chase_it_until_its_driver_is_erased():
    async with site_with_console(recording=True) as site:
        ada = await enter(site, car="brute")
        assert ada.status["chasing"]["medal"] == "bronze"
        report = await drive_a_lap(site, ada)
        (entry,) = await site.node.store.read(lambda db: db.execute(select(schema.records)).all())
        await ada.start()
        await site.node.results.wait(30)
        assert entry.time == report["time"]
        assert (await enter(site, car="brute")).status["best"] == report["time"]
        await site.node.store.write(change_laps, {"ghost": b""})  # as when its space is needed
        pruned = (await enter(site, car="brute")).status
        assert (pruned["best"], pruned["medal"]) == (report["time"], report["medal"])
        await site.node.store.write(change_laps, {"ghost": entry.ghost})

        lap = {"table": "oval", "route": "main", "car": "brute", "name": "Ada"}
        shared = await site.http.post("/api/challenges", json=lap, headers={"x-device": "Ada"})
        choices = f"lap:{entry.id}", f"challenge:{shared.raise_for_status().json()['id']}"
        chasers = [await enter(site, f"Bo {n}", ghost=ghost) for n, ghost in enumerate(choices)]
        for bo in chasers:
            chased = bo.status["chasing"]
            assert (chased["name"], chased["time"]) == ("Ada", report["time"])
            assert bo.heard("race")[0]["racers"][0]["car"] == "brute"
            assert entry.player not in str(bo.notices)
            assert entry.replay not in str(bo.notices)
        for ghost in choices:
            assert (await enter(site, "Cy", table="long-oval", ghost=ghost)).status["gone"]
        await site.node.store.write(change_laps, {"board": "of the road before it changed"})
        assert (await enter(site, "Cy", ghost=choices[0])).status["gone"]

        await site.admin("DELETE", f"players/{entry.player}")
        for bo in chasers:
            status = await bo.until_heard("trial", lambda status: status["gone"])
            assert status["chasing"]["medal"] == "bronze"
            assert "Ada" not in str([status, bo.heard("ghosts")[-1]])
        assert await site.node.store.read(count, schema.races) == 0


async def test_trying_again_ten_times_a_second_is_never_refused_and_stores_nothing():
    async with running_site(recording=True) as site:
        ada = await enter(site)
        for _ in range(60):
            await ada.start()
            site.tick(12)
            assert (await ada.expect("trial"))["chasing"]["medal"] == "bronze"
        assert await site.node.store.read(count, schema.replays) == 0


async def test_a_missing_ghost_is_replaced_by_a_medal_and_another_can_be_chosen():
    async with running_site() as site:
        for ghost in "lap:7", "lap:" + "9" * 60, "lap:x", "challenge:nothing":
            ada = await enter(site, ghost=ghost)
            assert (ada.status["gone"], ada.status["recorded"]) == (True, False)
        await ada.send({"type": "chase", "ghost": "gold"})
        status = await ada.until_heard(
            "trial", lambda status: not status["gone"] and status["ghost"] == "gold"
        )
        (lap,) = ada.heard("ghosts")[-1]["laps"]
        assert lap["time"] == status["chasing"]["time"] == ada.heard("ghosts")[-1]["medals"]["gold"]


async def test_a_driver_of_an_ordinary_trial_who_has_no_ghost_gets_the_bronze_medals():
    async with running_site() as site:
        _, ada = await site.start_race(mode="time_trial")
        ghosts = await ada.until_heard("ghosts", lambda ghosts: ghosts["medals"])
        assert ghosts["medal_lap"]["time"] == ghosts["medals"]["bronze"]
        assert ghosts["laps"] == []  # a program may take each for a best or a record


async def test_what_cannot_be_driven_is_refused_and_the_code_names_nobody():
    async with running_site() as site:
        wrong = [{"table": "x"}, {"route": "x"}, {"car": "x"}, {"ghost": "x"}, {"laps": 9}]
        assert [(await ask(site, **body)).status_code for body in wrong] == [
            404,
            404,
            422,
            422,
            422,
        ]
        assert not site.node.registry.rooms
        code = (await enter(site)).heard("room")[0]["code"]
        assert "Ada" not in (await site.http.get(f"/api/rooms/{code}")).text
        assert (await site.http.get("/api/rooms")).json() == []


async def test_a_ban_ends_a_trial_and_maintenance_lets_none_start():
    async with site_with_console() as site:
        ada, bo = await enter(site), await enter(site, "Bo")
        assert {room["name"] for room in await site.admin("GET", "rooms")} == {"Time trial for one"}
        await site.admin("POST", "bans", json={"player": player_of_device("Bo")})
        assert (await bo.expect("error"))["code"] == "kicked"
        assert (await ask(site, "Bo")).status_code == 403
        await site.admin("POST", "drain", json={"text": "Back at five"})
        assert "maintenance" in (await ada.error_for({"type": "start"}))["message"]
        assert (await ask(site)).status_code == 503


async def test_its_driver_pays_for_a_trial_that_another_node_opened():
    async with running_site() as site:
        room = (await ask(site)).json()
        live, requests = site.node.registry.rooms[room["code"]], site.node.requests
        live.payer = requests.account_of(None)  # as a room that is adopted has
        await site.join(room, token=room["token"])
        assert live.payer is requests.account_of("127.0.0.1")
