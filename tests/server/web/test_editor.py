import json

import pytest

from tests.core.driving import circle, stadium
from tests.core.tables.test_importing_kml_gpx import KML, LAP, zipped
from tests.server.cli.running import run
from tests.server.web.site import running_site
from turbo_server.store.saved_tables import upload_quota

TABLE = {"title": "Mine", "centre": stadium(1200, 300), "routes": {"back": {"reverse": True}}}
PEBBLE = {"shape": "circle", "x": 0, "y": 300, "r": 20}


async def upload(site, table=TABLE):
    return await site.http.post("/api/uploads", json=table)


async def test_an_upload_is_stored_by_content_and_raced_by_any_room_after_a_restart():
    async with running_site() as site:
        name = (await upload(site)).json()["name"]
        text = json.dumps({key.upper(): value for key, value in TABLE.items()}, indent=4)
        again = await site.http.post("/api/uploads", content=text.encode("utf-16"))
        assert again.json()["name"] == name
    async with running_site() as site:
        _, host = await site.hosted_room()
        await host.send({"type": "configure", "table": name, "route": "back"})
        while (await host.expect("room"))["options"]["table"] != name:
            pass
        assert (await host.start())["route"] == "back"
        site.tick(4)
        assert (await host.expect("snapshot")).racers[0].x > 0
        assert (await site.http.get(f"/api/tables/{name}/file")).json()["title"] == "Mine"

        assert run("uploads", "remove", name).returncode == 0
        assert (await site.open_room(table=name))["code"] == "no_table"


async def test_a_test_drive_opens_a_room_and_its_draft_is_soon_cleared_away(monkeypatch):
    async with running_site(recording=True) as site:
        rules = {"solo": True, "laps": 99, "duel": None, "ghosts": True}
        room = (await site.http.post("/api/editor/drive", json=TABLE | rules)).json()
        host = await site.join(room, token=room["token"])
        race = await host.start()
        assert (race["mode"], race["laps"]) == ("time_trial", 3)
        assert (await site.http.get(f"/api/tables/{race['table']}")).json()["title"] == "Mine"
        assert site.node.registry.find(room["code"]).room.current_race.replay_id is None
        monkeypatch.setattr(upload_quota, "DRAFT_SECONDS", 0)
        name = (await upload(site)).json()["name"]
    assert [row["name"] for row in json.loads(run("uploads", "list", "--json").stdout)] == [name]


async def test_check_draws_the_road_and_places_the_problems():
    async with running_site() as site:
        wall = PEBBLE | {"y": 600, "r": 400}
        table = {"centre": TABLE["centre"], "course": {"obstacles": [wall]}}
        checked = (await site.http.post("/api/editor/check", json=table)).json()
        assert not checked["ok"]
        assert checked["problems"][0]["y"] == pytest.approx(600, abs=5)
        assert len(checked["drawing"]["centre"]) > 200
        assert "blocked" in (await upload(site, table)).json()["message"]


def scattered(count):
    return [PEBBLE | {"x": 3000 + n % 40 * 200, "y": n // 40 * 200} for n in range(count)]


TOO_MUCH = {
    "1048576 bytes": TABLE | {"blurb": " " * 2**20},
    "at most 5000 items": {"centre": circle(20_000, 5001)},
    "1001 course parts": TABLE | {"course": {"pits": scattered(1000), "decals": [PEBBLE]}},
    "crowded near": TABLE | {"course": {"obstacles": [PEBBLE] * 61}},
    "at most 1000000": {"centre": [[0, 0], [1e7, 0], [0, 500]]},
    "more road": {"centre": circle(60_000)},
    "nested": TABLE | {"course": json.loads("[" * 40 + "]" * 40)},
    "give the rows inline": TABLE | {"tables": {"cars": "cars.json"}},
    "at most 1500": TABLE | {"tables": {"cars": {"scout": {"top_speed": 1e5}}}},
}


async def test_past_each_limit_the_refusal_names_it():
    async with running_site() as site:
        for cause, table in TOO_MUCH.items():
            answer = await upload(site, table)
            assert answer.status_code in (413, 422)
            assert cause in answer.json()["message"]


async def test_uploads_have_a_rate_a_total_and_a_switch():
    async with running_site(
        uploads_per_minute=1, max_upload_megabytes=1, trusted_proxies="127.0.0.1"
    ) as site:
        bulky = {"centre": circle(2000, 5000)}
        addresses = [{"x-forwarded-for": f"192.0.2.{n}"} for n in (0, 1, 2, 3, 4, 5, 5)]
        answers = [
            await site.http.post("/api/uploads", json=bulky | {"title": str(n)}, headers=address)
            for n, address in enumerate(addresses)
        ]
        assert [answer.status_code for answer in answers] == [200] * 5 + [503, 429]
    async with running_site(uploads=False) as site:
        assert (await upload(site)).status_code == 403
        assert (await site.open_room(table=answers[0].json()["name"]))["code"] == "forbidden"


async def test_an_upload_is_stored_no_larger_than_it_came():
    flags = {"shape": "circle", "x": 0, "y": 0, "r": 5, "label": "🏁" * 30}
    file = json.dumps(TABLE | {"course": {"decals": [flags] * 100}}, ensure_ascii=False).encode()
    async with running_site() as site:
        name = (await site.http.post("/api/uploads", content=file)).json()["name"]
        stored = await site.http.get(f"/api/tables/{name}/file")
    assert stored.json()["course"]["decals"][0] == flags
    assert len(stored.content) < len(file)


async def test_import_offers_a_choice_and_explains_a_refusal():
    async with running_site() as site:
        rows = [f"{name},{x},{y}" for name in "AB" for x, y in circle(900)]
        body = "\n".join(["circuit,x,y", *rows])

        async def bring(content, **query):
            return (
                await site.http.post("/api/editor/import", content=content, params=query)
            ).json()

        assert [each["name"] for each in (await bring(body))["choices"]] == ["A", "B"]
        assert (await bring(body, circuit="2"))["table"]["title"] == "B"
        kmz = zipped({"doc.kml": KML})
        assert (await bring(kmz))["source_length"] == pytest.approx(LAP, rel=0.001)
        assert (await bring("<svg>", name="logo"))["message"].startswith("logo: is not well-formed")


async def test_a_test_drive_has_the_moving_things_that_were_placed():
    async with running_site() as site:
        table = TABLE | {"course": {"bodies": [PEBBLE | {"name": "soap", "r": 30}]}}
        room = (await site.http.post("/api/editor/drive", json=table)).json()
        host = await site.join(room, token=room["token"])
        assert (await host.start())["bodies"][0]["kind"] == "soap"


async def test_a_route_with_errors_is_still_drawn_and_any_route_can_be_test_driven():
    async with running_site() as site:
        broken = TABLE | {"routes": {"ring": {"centre": circle(700), "timelines": [99_999]}}}
        check = (await site.http.post("/api/editor/check?route=ring", json=broken)).json()
        assert not check["ok"]
        assert check["drawing"]["length"] == pytest.approx(4398, rel=0.01)
        room = (await site.http.post("/api/editor/drive?route=back", json=TABLE)).json()
        assert site.node.registry.find(room["code"]).room.series.options.route == "back"


async def test_a_tables_own_car_is_driven_on_it_and_left_behind_with_it():
    async with running_site() as site:
        own = TABLE | {"title": " ", "tables": {"cars": {"tank": {"mass": 3}}}}
        name = (await upload(site, own)).json()["name"]
        summary = (await site.http.get(f"/api/tables/{name}/summary")).json()
        assert (summary["title"], summary["cars"][-1]["id"]) == ("Untitled", "tank")
        _, host = await site.hosted_room(table=name)
        await host.send({"type": "choose", "seat": 0, "car": "tank"})
        assert [each["car"] for each in (await host.start())["racers"]] == ["tank"]
        await host.send({"type": "stop"})
        await host.send({"type": "configure", "table": "oval"})
        while (info := await host.expect("room"))["options"]["table"] != "oval":
            pass
        assert info["seats"][0]["car"] == "scout"
