import io
from types import SimpleNamespace

import msgpack
import pytest

from turbo_server.rooms.people.tokens import hashed


@pytest.fixture
def outlet():
    return "direct"


async def test_a_room_is_opened_listed_and_found_in_any_case(site):
    room, _ = await site.hosted_room(table="long-oval", mode="race", laps=5, bots=2)
    found = (await site.http.get(f"/api/rooms/{room['code'].lower()}")).json()
    assert (found["code"], found["socket"]) == (room["code"], room["socket"])
    assert (found["table"], found["laps"], found["drivers"]) == ("long-oval", 5, 1)
    assert (await site.http.get("/api/rooms")).json() == [found]
    assert room["token"] not in str(found)


@pytest.mark.parametrize("body", [b"", b"{}", b'{"table": null, "private": null}'])
async def test_a_room_with_no_options_is_private_and_has_items_and_moving_things(site, body):
    room = (await site.http.post("/api/rooms", content=body)).json()
    assert set(room) == {"code", "socket", "token"}
    await site.join(room, token=room["token"])
    found = (await site.http.get(f"/api/rooms/{room['code']}")).json()
    assert (found["private"], found["items"], found["moving"]) == (True, True, True)
    assert (await site.http.get("/api/rooms")).json() == []
    assert (await site.http.post("/api/quick")).json()["code"] != room["code"]


@pytest.mark.parametrize(("query", "extras"), [("", True), ("?items=false&moving=false", False)])
async def test_a_quick_match_opens_a_public_room_with_items_unless_told(site, query, extras):
    code = (await site.http.post(f"/api/quick{query}")).json()["code"]
    found = (await site.http.get(f"/api/rooms/{code}")).json()
    assert (found["private"], found["items"], found["moving"]) == (False, extras, extras)


async def test_a_banned_browser_cannot_open_a_room(site):
    site.node.rules.bans[hashed("bo")] = [SimpleNamespace(until=None, reason="")]
    for device, status in (("bo", 403), ("ada", 200)):
        answer = await site.http.post("/api/rooms", headers={"x-device": device})
        assert answer.status_code == status


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        (b'{"laps": 0}', 422, "out_of_range", "laps is 0"),
        (b'{"laps": "3"}', 422, "malformed", "laps is '3'"),
        (b'{"lap": 3}', 422, "malformed", "lap is not a known key"),
        (b'{"mode": "tag"}', 422, "malformed", "mode is 'tag'"),
        (b'{"table": "../cars"}', 404, "no_table", "it must be one of oval"),
        (b"{", 422, "malformed", "invalid JSON"),
        (b"\xff", 422, "malformed", "invalid JSON"),
        (b" " * 5000, 413, "too_large", "4096 bytes"),
    ],
    ids=range(8),
)
async def test_a_bad_request_names_its_cause_and_opens_nothing(site, body, status, code, cause):
    response = await site.http.post("/api/rooms", content=body)
    body = response.json()
    assert cause in body.pop("message")
    assert body.keys() == {"type", "code", "key", "args"}
    assert (response.status_code, body["type"], body["code"]) == (status, "error", code)
    assert not site.node.registry.rooms


async def test_a_request_in_the_lobby_is_refused_with_its_code(site):
    _, host = await site.hosted_room()
    for number in range(3):
        await host.send({"type": "add_seat", "name": f"Guest {number}"})
    for request, code in (
        ({"type": "add_seat", "name": "Guest 3"}, "room_full"),
        ({"type": "configure", "table": "unknown"}, "no_table"),
        ({"type": "choose", "seat": 0, "car": "unknown"}, "not_available"),
        ({"type": "horn", "seat": 7}, "not_your_seat"),
        ({"type": "stop"}, "wrong_moment"),
    ):
        assert (await host.error_for(request))["code"] == code


@pytest.mark.parametrize(
    ("route", "keys", "status", "code"),
    [
        ("GET /api/rooms/ZZZZZ", {}, 404, "no_room"),
        ("GET /api/tables/unknown", {}, 404, "no_table"),
        ("GET /api/replays/unknown", {}, 404, "no_replay"),
        ("POST /api/rooms", {"headers": {"Origin": "http://other.invalid"}}, 403, "forbidden"),
        ("POST /api/uploads", {"json": {"centre": []}}, 422, "bad_table"),
    ],
)
async def test_a_refusal_over_http_is_an_error_message(site, route, keys, status, code):
    response = await site.http.request(*route.split(), **keys)
    body = response.json()
    assert body.pop("message")
    assert body.keys() == {"type", "code", "key", "args"}
    assert (response.status_code, body["type"], body["code"]) == (status, "error", code)


async def test_a_new_server_is_healthy_and_ready(site):
    for path in ("/healthz", "/readyz"):
        assert (await site.http.get(path)).status_code == 200


async def test_a_table_is_described_for_drawing(site):
    catalogue = (await site.http.get("/api/tables")).json()
    assert [table["name"] for table in catalogue["tables"]] == ["oval", "long-oval"]
    drawing = (await site.http.get("/api/tables/oval")).json()
    assert (drawing["centre"][0], drawing["half_width"]) == ([0, 0], 120)


async def test_the_demo_is_a_recording_that_costs_no_room(site):
    race, *snapshots = msgpack.Unpacker(
        io.BytesIO((await site.http.get("/api/tables/oval/demo")).content)
    )
    assert (race["type"], len(race["racers"])) == ("race", 6)
    assert snapshots[-1][1] > 3000
    assert not site.node.registry.rooms


async def test_quick_match_joins_an_open_room_or_opens_a_room_with_bots(site):
    for shut in ({"private": True}, {"password": "x"}):
        await site.hosted_room(**shut)
    first = (await site.http.post("/api/quick")).json()
    await site.join(first, token=first["token"])
    second = (await site.http.post("/api/quick")).json()
    assert (second["code"], second["token"]) == (first["code"], None)
    listed = (await site.http.get("/api/rooms")).json()
    assert {(room["locked"], room["bots"]) for room in listed} == {(True, 0), (False, 5)}
