"""A room that goes on from a moment of a replay, over real sockets."""

import shutil
from dataclasses import replace
from unittest.mock import patch

import pytest
from sqlalchemy import func, select

from racing_core import Drive, Race, Replay
from racing_core.tables import load_setup
from tests.core.driving import circle, in_time
from tests.core.replay.test_takeover import recorded_drives, rough_replay, won_easily
from tests.release.releases import for_each_release_with, read_json
from tests.server.community.helpers import site_with_console
from tests.server.web.site import over, running_site
from tests.server.web.test_restarts import find
from turbo_protocol import encode_drive
from turbo_protocol.api_builders import racers_of
from turbo_protocol.outbound import Results
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.rooms.racing.score_messages import results_of
from turbo_server.store import replays, schema
from turbo_server.store.history import Driver
from turbo_server.store.replays import StoredReplay

COUNTDOWN_TICKS = 360
WINDOW_TICKS = 24


async def store(site, replay, mode="race", name="stored", player="bo", standings=()):
    """As a room would have, with Bo in each person's car."""
    setup, results = replay.setup, Results(tick=replay.ticks, digest="", standings=list(standings))
    names = tuple("Bo" if row in setup.humans else f"Bot {row}" for row in range(len(setup.field)))
    file = replace(replay, setup=replace(setup, names=names), about={"mode": mode}).save()
    drivers = [Driver(row, player and player_of_device(player), "Bo") for row in setup.humans]
    stored = StoredReplay(name, 1e12, file, results, [], drivers=drivers)
    await site.node.store.write(replays.add, stored, 10**9)


async def ask(site, tick, row, replay="stored", **more):
    body = {"tick": tick, "row": row}
    return await site.http.post(f"/api/replays/{replay}/rooms", json=body, **more)


async def take_over(site, tick, row, replay="stored"):
    room = (await ask(site, tick, row, replay)).raise_for_status().json()
    return room, await site.join(room, token=room["token"])


async def feed(site, client, replay, row, tick, until=None):
    """From the 3-2-1 on, it sends each recorded drive a little ahead of its tick."""
    drives, (seat,) = recorded_drives(replay, row), client.welcome["seats"]
    drive, pause_ticks = drives[max(at for at in drives if at <= tick)], COUNTDOWN_TICKS - 4
    for start in range(tick, (until or replay.ticks) + WINDOW_TICKS, WINDOW_TICKS):
        for at in range(start, start + WINDOW_TICKS):
            if at in drives or at == start:
                drive = drives.get(at, drive)
                await client.send(encode_drive(seat, drive, at))
        await client.settle()
        site.tick(pause_ticks + WINDOW_TICKS)
        pause_ticks = 0


def rows_in_store(db):
    tables = schema.replays, schema.races, schema.drivers, schema.records, schema.private_laps
    return [db.scalar(select(func.count()).select_from(table)) for table in tables]


@pytest.mark.parametrize(
    ("mode", "row"), [("race", 1), ("catch_up", 0), ("duel", 1), ("time_trial", 2)]
)
async def test_the_recorded_drives_give_the_original_digest(mode, row):
    replay = rough_replay(mode)
    async with running_site() as site:
        await store(site, replay, "race" if mode == "catch_up" else mode)
        _, ada = await take_over(site, 601, row)
        race = await ada.start()
        assert (race["tick"], race["racers"][row]["seat"]) == (601, 0)
        await feed(site, ada, replay, row, 601)
        assert (await ada.until_heard("results"))["digest"] == replay.data.digests[-1]


@for_each_release_with("server")
async def test_a_replay_that_a_release_stored_gives_its_digest(release, tmp_path):
    data_dir = shutil.copytree(release / "server/data", tmp_path / "data")
    name = next(iter(read_json(release / "server/expected.json")["replays"]))
    async with running_site(data_dir=data_dir, history_days=36_500) as site:
        replay = await site.replay(name)
        tick, row = replay.ticks - 700, max(range(3), key=lambda n: replay.results[n]["place"])
        _, ada = await take_over(site, tick, row, name)
        race = await ada.start()
        drawn = await site.http.get(f"/api/tables/{race['table']}", params={"route": race["route"]})
        screening = (await site.http.get(f"/api/replays/{name}/screening")).json()
        assert drawn.json() | {"name": ""} == screening["table"] | {"name": ""}
        await feed(site, ada, replay, row, tick)
        assert (await ada.until_heard("results"))["digest"] == replay.data.digests[-1]


async def test_a_race_of_this_server_is_taken_over_on_its_listed_table_and_counts_for_nothing():
    async with running_site(recording=True) as site:
        (results,) = (await site.race_alone("Bo", bots=2)).heard("results")
        stored = await site.node.store.read(rows_in_store)
        last = results["standings"][-1]
        room, ada = await take_over(site, results["tick"] - 240, last["racer"], results["replay"])
        assert (await ada.start())["table"] == "oval"
        site.tick(COUNTDOWN_TICKS + 2)
        await site.race_on([ada], over)
        now = await ada.until_heard("results")
        (own,) = (each for each in now["standings"] if each["seat"] == 0)
        assert (own["name"], own["bot"], own["laps"], now["replay"]) == ("Ada", False, 1, None)
        cars = ada.heard("room")[-1]["takeover"]["cars"]
        for then in results["standings"]:
            keys = "name", "bot", "place", "finish_time", "best_lap"
            assert [cars[then["racer"]][key] for key in keys] == [then[key] for key in keys]
        assert await site.node.store.read(rows_in_store) == stored
        listed = (await site.http.get("/api/rooms")).json()
        assert room["code"] not in [each["code"] for each in listed]
        assert (await ada.error_for({"type": "configure", "private": False}))["code"] == "forbidden"


async def recorded_cars(site, replay="stored"):
    _, ada = await take_over(site, 0, 0, replay)
    return (await ada.until_heard("room"))["takeover"]["cars"]


async def test_what_really_happened_in_a_trial_is_what_its_room_was_told():
    """The file cannot say that a lap did not count, as a stand-in's does not."""
    replay, race = won_easily(), Race(won_easily().setup)
    on_grid = results_of(race, racers_of(replay.setup), None).standings
    laps = [(3, None), (1, 20.0), (2, 21.0)]
    told = [
        each.model_copy(update={"place": place, "best_lap": lap})
        for each, (place, lap) in zip(on_grid, laps, strict=True)
    ]
    async with running_site() as site:
        await store(site, replay, "time_trial", standings=told)
        cars = await recorded_cars(site)
    assert [(car["place"], car["best_lap"]) for car in cars] == laps
    assert [car["name"] for car in cars] == ["Bo", "Bot 1", "Bot 2"]


async def test_a_carried_lap_is_no_best_in_what_really_happened():
    view = {"follow": "leader", "out": "catch_up", "carry_penalty": 0.25}
    race = Race(load_setup({"centre": circle(700)}, field=["dart"] * 2, humans=[1], view=view))
    race.record()
    while not all(racer.crossings for racer in race.world.racers) and in_time(race):
        race.step()
    async with running_site() as site:
        await store(site, Replay.of(race))
        cars = await recorded_cars(site)
    assert [car["best_lap"] for car in cars] == [race.world.racers[0].lap_times()[0], None]


async def test_a_lap_of_a_trial_that_is_restarted_has_its_clock_restarted():
    async with running_site() as site:
        await store(site, rough_replay("time_trial"), "time_trial")
        _, ada = await take_over(site, 300, 0)
        await ada.start()
        site.tick(COUNTDOWN_TICKS + 2)
        await ada.send(encode_drive(0, Drive(steer=0.3)))
        await ada.send({"type": "restart_lap", "seat": 0})
        await ada.settle()
        site.tick(4)
        await ada.settle()
        assert ada.heard("laps")[-1]["racers"][0]["lap_starts"][0] > 2


async def test_it_stands_still_for_three_seconds_and_the_car_keeps_its_speed_for_one_more():
    async with running_site() as site:
        await store(site, won_easily())
        _, ada = await take_over(site, 400, 0)
        for attempt in ("start", "restart"):
            await ada.send({"type": attempt})
            assert (await ada.expect("pause"))["seconds"] == 3
            site.tick(COUNTDOWN_TICKS)
            await ada.settle()
            assert ada.snapshots[-1].tick == 400
            throttles = []
            for _ in range(3):
                await ada.send(encode_drive(0, Drive()))
                await ada.settle()
                site.tick(50)
                await ada.settle()
                throttles.append(ada.snapshots[-1].racers[0].drive.throttle > 0)
            assert throttles == [True, True, False]


async def test_friends_take_their_own_cars_or_the_nearest_and_the_rest_wait():
    async with running_site() as site:
        await store(site, won_easily())
        room = (await ask(site, 600, 2)).json()
        for name in ("Cy", "Bo", "Di"):
            await site.join(room, name)
        ada = await site.join(room, token=room["token"])
        info = await ada.until_heard("room")
        assert (info["takeover"]["seats"], info["queue"]) == ([1, 0, 3], [2])
        assert [racer["name"] for racer in (await ada.start())["racers"]] == ["Bo", "Cy", "Ada"]


async def test_once_the_founder_has_left_the_next_host_gets_the_chosen_car():
    async with running_site() as site:
        await store(site, won_easily())
        room, ada = await take_over(site, 0, 2)
        cy = await site.join(room, "Cy")
        await ada.send({"type": "leave"})
        await cy.until_heard("room", lambda info: info["host"] == cy.welcome["member"])
        assert (await cy.start())["racers"][2]["name"] == "Cy"


async def test_what_cannot_be_taken_over_is_refused_with_its_cause():
    replay = won_easily()
    tampered = Replay.load(replay.save())
    tampered.drives[1].words[20:40] = [0] * 20
    async with running_site() as site:
        await store(site, replay)
        await store(site, replace(replay, physics=99), name="newer")
        await store(site, tampered, name="tampered")
        for asked, status, code, cause in [
            ((replay.ticks, 0), 422, "out_of_range", f"from 0 to {replay.ticks - 1}"),
            ((-1, 0), 422, "out_of_range", "tick is -1"),
            ((5, 3), 422, "out_of_range", "row is 3; it must be from 0 to 2"),
            ((5, None), 422, "malformed", "row"),
            ((5, 0, "newer"), 422, "not_available", "from physics 99"),
            ((500, 0, "tampered"), 422, "not_available", "do not give the replay's digest"),
            ((5, 0, "gone"), 404, "no_replay", "no replay at that link"),
        ]:
            answer = await ask(site, *asked)
            assert (answer.status_code, answer.json()["code"]) == (status, code)
            assert cause in answer.json()["message"]
        assert not site.node.registry.rooms


async def test_no_other_room_can_race_a_replays_table_and_it_goes_with_its_replay():
    async with running_site() as site:
        await store(site, won_easily())
        assert (await site.http.get("/api/tables/replay-stored")).is_success
        assert (await site.open_room(table="replay-stored"))["code"] == "no_table"
        await site.node.store.write(replays.blank, "stored")
        assert (await site.http.get("/api/tables/replay-stored")).json()["code"] == "no_table"


async def test_the_limits_on_rooms_apply():
    async with site_with_console(rooms_per_address=1) as site:
        await store(site, won_easily())
        _, ada = await take_over(site, 5, 0)
        assert (await ask(site, 5, 0)).json()["code"] == "too_fast"
        await site.admin("POST", "drain", json={})
        assert (await ask(site, 5, 0)).status_code == 503
        assert "maintenance" in (await ada.error_for({"type": "start"}))["message"]
        await site.admin("DELETE", "drain")
        await site.admin("POST", "bans", json={"address": "192.0.2.7"})
        banned = await ask(site, 5, 0, headers={"x-forwarded-for": "192.0.2.7"})
        assert banned.json()["code"] == "kicked"


async def test_it_closes_if_someone_who_may_be_in_its_replay_is_erased():
    async with site_with_console() as site:
        await store(site, won_easily())
        await store(site, won_easily(), name="old", player=None)
        (room, ada), (_, cy) = [await take_over(site, 5, 1, name) for name in ("stored", "old")]
        await site.admin("DELETE", f"players/{player_of_device('a stranger')}")
        assert (await cy.expect("error"))["code"] == "room_closed"
        await ada.start()
        await site.admin("DELETE", f"players/{player_of_device('bo')}")
        assert "erased" in (await ada.expect("error"))["message"]
        assert (await find(site, room))["code"] == "no_room"


async def test_an_erasure_reaches_a_room_that_is_waiting_to_be_opened():
    async with site_with_console() as site:
        await store(site, won_easily())
        create_room = site.node.placement.create_room

        async def after_an_erasure(*wanted):
            await site.admin("DELETE", f"players/{player_of_device('bo')}")
            return await create_room(*wanted)

        with patch.object(site.node.placement, "create_room", after_an_erasure):
            room = (await ask(site, 5, 1)).json()
        assert (await find(site, room))["code"] == "no_room"


async def test_it_outlives_a_restart_to_the_bit_and_can_be_tried_again(parts):
    replay = rough_replay("catch_up")
    async with running_site(checkpoints=True, **parts) as site:
        await store(site, replay)
        room, ada = await take_over(site, 601, 1)
        await ada.start()
        await feed(site, ada, replay, 1, 601, until=700)
        await ada.send(encode_drive(0, Drive(steer=0.3)))
        await ada.settle()
        site.tick(60)
        before = site.node.registry.find(room["code"]).room.current_race.race
        await site.cluster.drain()
    async with running_site(checkpoints=True, **parts) as site:
        ada = await site.join(await find(site, room), token=ada.welcome["token"])
        after = site.node.registry.find(room["code"]).room.current_race.race
        assert (await ada.expect("race"))["tick"] == before.tick > 700
        for race in (before, after):
            race.advance(2)
        assert not after.takeover.as_recorded
        assert after.digest() == before.digest()
        await ada.send({"type": "restart"})
        assert (await ada.expect("race"))["tick"] == 601
        await feed(site, ada, replay, 1, 601)
        assert (await ada.until_heard("results"))["digest"] == replay.data.digests[-1]
        await site.node.store.write(replays.blank, "stored")
        await site.cluster.drain()
    async with running_site(checkpoints=True, **parts) as site:
        assert (await find(site, room))["code"] == "no_room"
