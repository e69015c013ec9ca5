"""What a stranger, the log and the disk hold of private rooms, heats and erased people: nothing."""

import asyncio
import logging
import re
import zlib
from unittest.mock import patch

from sqlalchemy import select, update

from racing_core import verify
from tests.server.community.helpers import drive_a_race, site_with_console
from tests.server.community.stranger import Stranger
from tests.server.web.cards import card_of, has_no_card
from tests.waiting import eventually
from turbo_server.results import replay_jobs
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.rooms.racing import race_setup
from turbo_server.store import history, schema
from turbo_server.store.error import StoreError


def marked(text):
    return sorted(set(re.findall(r"(?:hidden|gone)-\w+", text.lower())))


async def seat(site, room, name, **hello):
    """The name is also the device."""
    token = room.pop("token", None)
    return await site.join(room, name, token=token, hello={"device": name} | hello)


async def tournament_of(site, name, *entrants):
    rules = {"name": name, "laps": 1, "tables": ["oval"]}
    made = (await site.http.post("/api/tournaments", json=rules)).json()
    path = f"/api/tournaments/{made['id']}"
    for each in entrants:
        await site.http.post(f"{path}/entrants", json={"name": each}, headers={"x-device": each})
    organiser = {"authorization": f"Bearer {made['token']}", "x-device": entrants[0]}
    code = (await site.http.post(f"{path}/start", headers=organiser)).json()["your_room"]
    room = (await site.http.get(f"/api/rooms/{code}")).json()
    series = site.node.registry.rooms[code].room.series
    series.options = series.options.model_copy(update={"coach": True})
    return made["id"], room


async def race_until(site, drivers, done):
    while not done():
        site.tick(12)
        for driver in drivers:
            await driver.settle()
            if driver.snapshots:
                await driver.follow_advice(driver.snapshots[-1])
        await asyncio.gather(*(driver.settle() for driver in drivers))


def erase(site, name):
    return site.admin("DELETE", f"players/{player_of_device(name)}")


async def fill(site):
    """Returns what a stranger has been told: a locked room's code, and one tournament's link."""
    options = {"coach": True, "table": "oval"}
    plain = (
        await site.http.post("/api/rooms", json={"laps": 1, "items": False, "cup": 2} | options)
    ).json()
    locked = await site.open_room(private=True, password="pw", name="Hidden-title", **options)
    trial = await site.open_room(private=True, mode="time_trial", laps=2, **options)
    public = await site.open_room(cup=3, **options)
    hosts = [
        await seat(site, plain, "Hidden-default"),
        await seat(site, locked, "Willing", public_laps=True),
        await seat(site, trial, "Hidden-trial"),
        await seat(site, public, "Public"),
    ]
    await hosts[1].send({"type": "add_seat", "name": "Hidden-guest"})
    await seat(site, locked, "Hidden-bystander", password="pw")
    gone = {
        when: await seat(site, public, f"Gone-{when}") for when in ("after", "during", "kicked")
    }
    _, heat = await tournament_of(site, "Hidden-cup", "Hidden-entrant", "Also willing")
    known, known_heat = await tournament_of(site, "Open cup", "Gone-entrant", "Finalist")
    drivers = [
        await seat(site, heat, "Hidden-entrant"),
        await seat(site, heat, "Also willing", public_laps=True),
        await seat(site, known_heat, "Gone-entrant"),
    ]
    await seat(site, known_heat, "Finalist")
    drivers += [*hosts, gone["after"]]
    for host in hosts:
        await host.send({"type": "start"})
    await race_until(site, [*drivers, gone["during"]], lambda: site.ticks > 5 * 120)

    await hosts[3].send({"type": "kick", "member": gone["kicked"].welcome["member"]})
    during = {"room": public["code"], "member": gone["during"].welcome["member"]}
    await site.admin("DELETE", "rooms/{room}/members/{member}".format(**during))
    assert (await erase(site, "Gone-during"))["rooms"] == 1
    await race_until(site, drivers, lambda: all(each.heard("results") for each in drivers))
    await eventually(lambda: not site.node.results.unsaved)

    ban = {"room": public["code"], "member": gone["after"].welcome["member"]}
    await site.admin("POST", "bans", json=ban | {"reason": "Gone-after rams"})
    for name in ("Gone-after", "Gone-kicked", "Gone-entrant"):
        assert (await erase(site, name))["races"] == 1
    await hosts[3].send({"type": "list_people"})
    assert [each["name"] for each in (await hosts[3].expect("people"))["bans"]] == ["Erased"]
    await hosts[0].send({"type": "add_seat", "name": "Stays"})
    await hosts[0].send({"type": "remove_seat", "seat": 0})
    await hosts[0].send({"type": "configure", "private": False})
    await hosts[0].settle()
    return {"code": [locked["code"]], "tournament": [known]}


async def test_a_stranger_the_log_and_the_disk_have_no_private_or_erased_name(data_dir, caplog):
    caplog.set_level(logging.DEBUG)
    for simulated_browser in ("websockets.client", "httpx", "httpcore"):
        caplog.set_level(logging.ERROR, simulated_browser)
    caplog.handler.setLevel(logging.DEBUG)
    async with site_with_console(recording=True, checkpoints=True, address_limits=False) as site:
        rule_keys, no_tow = race_setup.rule_keys, {"slipstream": False}  # which would void laps
        with patch.object(race_setup, "rule_keys", lambda *given: rule_keys(*given) | no_tow):
            told = await fill(site)
        stranger = Stranger(site, **told)
        seen = await stranger.look_everywhere()
        assert marked(seen) == []
        assert not [n for n in ("Willing", "Also willing", "Public", "Finalist") if n not in seen]
        assert "/api/replays/{name}/screening" in stranger.answered
        assert {"/api/card.png?replay={replay}", "/?room={code}"} <= stranger.answered
        assert re.search(r'og:description" content="[^"]*\d\w\w Willing', seen)
        assert marked(caplog.text) == []

        entries = (await site.http.get("/api/records/oval")).json()["entries"]
        (entry,) = (each for each in entries if each["name"] == "Willing")
        assert verify(await site.replay(entry["replay"])).ok

        parts = ("log", "bans", "races", "races.csv", "records", "rooms", "tournaments")
        for_operator = str([await site.admin("GET", part) for part in parts])
        on_disk = b"".join(path.read_bytes() for path in data_dir.iterdir()).decode("latin-1")
        with site.node.store.database.reading() as db:
            files = [data for data in db.scalars(select(schema.replays.c.data)) if data]
        in_replays = str([zlib.decompress(data[5:]) for data in files])
        for kept in (for_operator, on_disk, in_replays):
            assert "hidden-bystander" in kept.lower()
            assert "gone-" not in kept.lower()

        # The two halves of the leak through Records, each put back by itself.
        with patch.object(replay_jobs, "naming_only", lambda file, *_: file):
            assert "hidden-bystander" in marked(await Stranger(site, **told).look_everywhere())
        await site.http.post("/api/me/public-laps", headers={"x-device": "Hidden-default"})
        assert marked(await Stranger(site, **told).look_everywhere()) == ["hidden-default"]


async def test_a_private_lap_goes_on_the_board_when_its_driver_says_so():
    async with site_with_console(recording=True) as site:
        saved = await drive_a_race(site, private=True)
        assert [(each["rank"], each["public"]) for each in saved["records"]] == [(1, False)]
        ada, board = {"x-device": "ada"}, "/api/records/oval"
        await site.http.post("/api/me/public-laps", headers={"x-device": "someone else"})
        before = (await site.http.get(board, headers=ada)).json()
        assert (before["entries"], before["private_best"]["replay"]) == ([], saved["replay"])
        await site.http.post("/api/me/public-laps", headers=ada)
        after = (await site.http.get(board, headers=ada)).json()
        (entry,) = after["entries"]
        assert (entry["name"], entry["mine"], after["private_best"]) == ("Ada", True, None)
        assert saved["replay"] not in str(after)


async def test_an_erasure_reaches_a_replay_that_has_outlived_the_history():
    async with site_with_console(recording=True) as site:
        saved, store = await drive_a_race(site), site.node.store
        (entry,) = await site.admin("GET", "records")
        await site.admin("DELETE", f"records/{entry['id']}")
        while await store.write(history.delete_old, float("inf")):
            pass
        assert (await site.http.get(f"/api/replays/{saved['replay']}")).status_code == 200
        assert "Ada" in (await card_of(site, f"replay={saved['replay']}"))[0]
        await erase(site, "ada")
        assert (await site.http.get(f"/api/replays/{saved['replay']}")).status_code == 404
        assert await has_no_card(site, f"replay={saved['replay']}")


async def test_an_erasure_reaches_a_result_that_waits_and_spares_the_races_after_it():
    async with site_with_console(recording=True) as site:
        results = site.node.results
        room = await site.open_room(coach=True)
        ada = await seat(site, room, "Ada")
        await ada.send({"type": "start"})
        with patch.object(results, "_write", side_effect=StoreError("away")):
            await race_until(site, [ada], lambda: ada.heard("results"))
            assert ada.heard("results")[0]["provisional"]
            await erase(site, "Ada")
        await eventually(lambda: not results.unsaved)
        await drive_a_race(site, "Ada", "Ada")
        winners = [race["standings"][0]["name"] for race in await site.admin("GET", "races")]
        assert (winners, len(await site.admin("GET", "records"))) == (["Ada", "Erased"], 1)


async def test_an_erasure_takes_only_the_name_from_a_race_whose_drivers_have_no_ids():
    async with site_with_console(recording=True) as site:
        old = (await drive_a_race(site, "Ada", "unknown"))["replay"]
        await drive_a_race(site, "Ada", "ada")
        with site.node.store.database.writing() as db:
            db.execute(update(schema.races).where(schema.races.c.replay == old).values(room=""))
            drove = update(schema.drivers).where(schema.drivers.c.replay == old)
            db.execute(drove.values(player=None))
        _, named_picture = await card_of(site, f"replay={old}")
        await erase(site, "ada")
        title, picture = await card_of(site, f"replay={old}")
        assert (title.split()[0], picture == named_picture) == ("Erased", False)
        replay = await site.replay(old)
        assert (replay.setup.names, verify(replay).ok) == (("Erased",), True)
        assert "Ada" not in await site.admin("GET", "races.csv")
