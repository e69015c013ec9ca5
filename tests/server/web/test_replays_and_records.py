import asyncio
import logging
import sqlite3

from racing_core import Replay, verify
from racing_core.replay.laps import laps_of
from racing_core.tables import load_setup
from tests.server.rooms.room_helpers import OVAL
from tests.server.web.site import over, running_site
from turbo_server.store.database import FILE_NAME
from turbo_server.tables.catalogue import TableCatalogue

HOLE = {"shape": "rect", "x": 420, "y": 0, "w": 120, "h": 500}


def recording_site(**changes):
    catalogue = TableCatalogue({"oval": load_setup(OVAL, name="oval", **changes)})
    return running_site(recording=True, catalogue=catalogue)


async def board(site, device="", **query):
    answer = await site.http.get("/api/records/oval", params=query, headers={"x-device": device})
    return answer.json()


async def test_an_online_race_with_collisions_a_fall_a_drop_and_a_resume_verifies():
    async with recording_site(course={"pits": [HOLE]}) as site:
        room = await site.open_room(coach=True, bots=3, laps=2)
        ada, bo = await site.join(room, token=room["token"]), await site.join(room, "Bo")
        await ada.start()
        await site.race_on([ada, bo], lambda snapshot: snapshot.time > 2)
        await bo.socket.close()
        await site.race_on([ada], lambda snapshot: snapshot.time > 5)
        assert [racer.seat for racer in ada.snapshots[-1].racers if racer.auto] == [1]
        bo = await site.join(room, "Bo", token=bo.welcome["token"])
        await site.race_on([ada, bo], over)
        results = await ada.until_heard("results")
        replay = await site.replay(results["replay"])

        assert {"bump", "fall"} <= {kind for _, kind, _, _ in replay.data.events}
        assert verify(replay).ok
        assert replay.data.digests[-1] == results["digest"]
        rows = {result["name"]: row for row, result in enumerate(replay.results)}
        faults = {name: [lap.fault for lap in laps_of(replay, rows[name])] for name in rows}
        assert faults["Bo"][0] == "stand_in" != faults["Bo"][1]
        on_board = {entry["name"] for entry in (await board(site))["entries"]}
        assert on_board == {name for name in ("Ada", "Bo") if None in faults[name]}


async def test_a_race_that_the_finish_clock_ends_is_saved_without_another_tick():
    async with recording_site() as site:
        room = await site.open_room(coach=True, private=True)
        ada, bo = await site.join(room, token=room["token"]), await site.join(room, "Bo")
        await ada.start()
        while not (ada.snapshots and over(ada.snapshots[-1])):
            await bo.send([1, 0, 1, 0, 0, 0, 0])  # parked
            await bo.settle()
            site.tick(12)
            await ada.settle()
            await ada.follow_advice(ada.snapshots[-1])
        await ada.until_heard("saved")
        assert ada.heard("results")[0]["standings"][1]["finish_time"] is None


async def test_the_viewers_data_is_compressed_only_for_a_client_that_accepts_it():
    async with recording_site() as site:
        path = f"/api/replays/{(await site.race_alone()).heard('saved')[0]['replay']}/screening"
        packed, plain = [
            await site.http.get(path, headers={"accept-encoding": way})
            for way in ("gzip", "identity")
        ]
        assert packed.headers["content-encoding"] == "gzip"
        assert "content-encoding" not in plain.headers
        assert packed.json() == plain.json()
        assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2


async def test_the_highlights_are_the_moments_that_the_room_was_told_and_teams_are_kept():
    ramp = {"shape": "rect", "x": 300, "y": 0, "w": 60, "h": 500, "lift": 0.001}
    async with recording_site(course={"ramps": [ramp]}) as site:
        _, host = await site.coached_race(bots=3, teams=2)
        await site.race_on([host], over)
        path = f"/api/replays/{(await host.until_heard('saved'))['replay']}"
        highlights = (await site.http.get(f"{path}/highlights")).json()
        screening = (await site.http.get(f"{path}/screening")).json()

        def outline(moments):
            return [(each["from_tick"], each["kind"], each["racers"]) for each in moments]

        assert "jump" in [each["kind"] for each in highlights]
        assert outline(highlights) == outline(screening["moments"])
        assert sorted(outline(highlights)) == sorted(outline(host.heard("moment")))
        for each in highlights:
            assert list(each) == ["kind", "from_tick", "to_tick", "racers"]
            assert 0 <= each["from_tick"] < each["to_tick"] <= screening["race"]["tick"]
        teams = [racer["team"] for racer in screening["race"]["racers"]]
        assert teams == [racer["team"] for racer in host.heard("race")[0]["racers"]]
        assert sorted(teams) == [0, 0, 1, 1]


async def test_a_client_that_says_it_is_a_bot_sets_no_record():
    async with recording_site() as site:
        host = await site.race_alone(hello={"bot": True})
        assert host.heard("results")[0]["standings"][0]["best_lap"]
        assert (await board(site))["entries"] == []


def chases_own_lap(client):
    return any(lap["kind"] == "best" for each in client.heard("ghosts") for lap in each["laps"])


async def test_a_time_trial_keeps_laps_through_a_restart_and_brings_back_ghosts():
    async with recording_site() as site:
        _, ada = await site.coached_race(mode="time_trial", laps=5, bots=3)
        assert len(ada.heard("race")[0]["racers"]) == 1
        await ada.until_heard("ghosts", lambda notice: notice["medals"])
        await site.race_on([ada], lambda _: chases_own_lap(ada))
        lap = ada.heard("laps")[-1]["racers"][0]["lap_times"][0]
        await ada.send({"type": "restart"})
        await ada.expect("race")
        (best,) = (await ada.expect("ghosts"))["laps"]
        assert (best["kind"], best["time"]) == ("best", lap)
        await asyncio.gather(*site.node.tasks.running)

    async with recording_site() as site:
        (entry,) = (await board(site, "Ada"))["entries"]
        assert (entry["time"], entry["mine"]) == (lap, True)
        for name, kind in (("Ada", "best"), ("Bo", "record")):
            _, client = await site.coached_race(name, mode="time_trial")
            (ghost,) = (await client.until_heard("ghosts", lambda n: n["laps"]))["laps"]
            assert (ghost["kind"], ghost["time"]) == (kind, lap)


async def test_a_best_lap_is_sent_as_a_ghost_while_the_next_lap_is_driven():
    async with recording_site() as site:
        _, ada = await site.coached_race(mode="time_trial", laps=2)
        await ada.until_heard("ghosts", lambda notice: notice["medals"])
        await site.race_on([ada], lambda _: chases_own_lap(ada))
        assert ada.snapshots[-1].phase == "racing"
        assert [lap["kind"] for lap in ada.heard("ghosts")[-1]["laps"]] == ["best"]


async def test_a_trial_lap_is_on_the_board_while_the_trial_goes_on():
    async with recording_site() as site:
        _, ada = await site.coached_race(mode="time_trial", laps=20)
        await site.race_on([ada], lambda _: chases_own_lap(ada))
        await site.race_on([ada], lambda _, until=site.ticks + 130: site.ticks > until)
        (record,) = (await ada.until_heard("lap_saved"))["records"]
        (entry,) = (await board(site))["entries"]
        assert entry["time"] == record["time"] == ada.heard("laps")[-1]["racers"][0]["lap_times"][0]
        assert verify(await site.replay(entry["replay"])).ok
        assert not ada.heard("results")


async def test_a_lap_that_a_stand_in_drove_is_reported_as_not_counting():
    async with recording_site() as site:
        _, ada = await site.coached_race()
        while not (ada.snapshots and over(ada.snapshots[-1])):
            site.tick(60)
            await ada.settle()
        saved = await ada.until_heard("saved")
        assert (saved["records"], saved["uncounted"]) == ([], [{"racer": 0, "fault": "stand_in"}])
        assert ada.heard("results")[0]["standings"][0]["stand_in"] > 0.9


async def test_a_time_trial_gives_the_medal_that_the_lap_earned():
    async with recording_site() as site:
        _, host = await site.coached_race(mode="time_trial", laps=2)
        medals = (await host.until_heard("ghosts", lambda notice: notice["medals"]))["medals"]
        await site.race_on([host], over)
        (result,) = (await host.until_heard("results"))["standings"]
        assert medals["gold"] < medals["silver"] < medals["bronze"]
        assert result["medal"] == next(m for m in medals if result["best_lap"] <= medals[m])


async def test_after_a_retune_the_boards_do_not_mix_and_the_old_replay_plays_the_same():
    async with recording_site() as site:
        path = f"/api/replays/{(await site.race_alone()).heard('saved')[0]['replay']}"
        old_board, old_show = await board(site), (await site.http.get(f"{path}/screening")).json()
    async with recording_site(tables={"cars": {"scout": {"top_speed": 700}}}) as site:
        await site.race_alone("Bo")
        new_board = await board(site)
        assert [entry["name"] for entry in new_board["entries"]] == ["Bo"]
        assert new_board["retired"] == [{key: old_board[key] for key in ("id", "entries")}]
        assert (await site.http.get(f"{path}/screening")).json() == old_show
        assert verify(Replay.load((await site.http.get(path)).content)).ok
    async with recording_site() as site:
        assert (await board(site))["entries"] == old_board["entries"]


async def test_the_board_for_real_tyres_is_not_shown_as_a_retired_one():
    async with recording_site() as site:
        await site.race_alone(tyres=True)
        assert len((await board(site, tyres=True))["entries"]) == 1
        assert [(await board(site))[key] for key in ("entries", "retired")] == [[], []]


async def test_a_locked_database_is_logged_and_retried_while_racing_goes_on(data_dir, caplog):
    async with recording_site() as site:
        lock = sqlite3.connect(data_dir / FILE_NAME, isolation_level=None)
        lock.execute("BEGIN IMMEDIATE")
        _, host = await site.coached_race()
        await site.race_on([host], over)
        site.tick(250)
        replay = (await host.expect("results"))["replay"]
        assert verify(await site.replay(replay)).ok
        while "database is locked" not in caplog.text:
            await site.http.get("/healthz")
        await host.settle()
        assert not host.heard("saved")
        assert "tabletop_unsaved_races 1" in await site.metrics()
        lock.close()
        assert (await host.expect("saved"))["replay"] == replay
        assert max(record.levelno for record in caplog.records) == logging.WARNING


async def test_wrong_links_and_moments_are_explained():
    async with recording_site() as site:
        replays = ("none", "%00", "none/screening", "none/highlights")
        for path in (*(f"replays/{each}" for each in replays), "records/none"):
            assert (await site.http.get(f"/api/{path}")).status_code == 404
        assert "scout" in (await board(site, car="tank"))["message"]
        _, host = await site.coached_race()
        assert "only a time trial" in (await host.error_for({"type": "restart"}))["message"]
