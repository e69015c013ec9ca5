"""What a release's page left in people's browsers is read back, and kept as it was spelt.

Each `tests/release/*/browser/storage.json` is all that one release's page stored while someone
changed every setting, saved a table and drove in a room. Never edit one to make a test pass.
"""

import json
import time

import httpx
import msgpack
from playwright.async_api import expect

from tests.browser.chromium import LAN_NAME
from tests.browser.menus import button, download, in_dialog
from tests.release.releases import read_json, releases_with

STORED = {each.name: read_json(each / "browser/storage.json") for each in releases_with("browser")}
ONE_DRAFT, SEVERAL_DRAFTS = STORED["7fc23fd"], STORED["74fbb79"]
SEND_AFTER_NEXT_MESSAGE = """(extra) => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (bytes) {
        WebSocket.prototype.send = send;
        this.send(bytes);
        this.send(new Uint8Array(extra));
    };
}"""


async def post(url, body):
    async with httpx.AsyncClient(timeout=30) as http:
        return (await http.post(url, json=body)).raise_for_status().json()


def value_of(stored, key, area="localStorage"):
    return json.loads(stored[area][f"tabletop.{key}"])


def replacing(stored, replacements):
    text = json.dumps(stored)
    for old, new in replacements.items():
        text = text.replace(old, new)
    return json.loads(text)


def in_live_room(stored, released_code, room):
    """The same storage, with a live room's code and token in place of the old room's."""
    old_token = value_of(stored, f"token.{released_code}", "sessionStorage")
    return replacing(stored, {released_code: room["code"], old_token: room["token"]})


async def visit_with_storage(visit, url, stored):
    """On a page that is not secure, as on a secure one Chromium relabels keys from its layout."""
    script = f"""if (!localStorage.length) {{
        Object.assign(localStorage, {json.dumps(stored["localStorage"])});
        Object.assign(sessionStorage, {json.dumps(stored["sessionStorage"])});
    }}"""
    return await visit(url.replace("127.0.0.1", LAN_NAME), 900, 700, script=script)


async def assert_still_stored(page, stored, but=()):
    for area in ("localStorage", "sessionStorage"):
        now = await page.evaluate(f"({{...{area}}})")
        kept = {key: value for key, value in stored[area].items() if not key.startswith(but)}
        assert {key: now.get(key) for key in kept} == kept


def note_frames_sent(page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    return sent


async def test_a_name_a_seat_settings_keys_and_tables_are_read_back(visit, url):
    draft = value_of(ONE_DRAFT, "draft")
    uploaded = await post(f"{url}api/uploads", draft)
    assert [uploaded["name"]] == value_of(ONE_DRAFT, "tables")
    room = await post(f"{url}api/rooms", {"private": True})
    stored = in_live_room(ONE_DRAFT, ONE_DRAFT["driven_room"], room)
    page = await visit_with_storage(visit, f"{url}?edit", stored)
    await expect(page.get_by_label("Title")).to_have_value("Ada's table")
    await expect(page.locator("[data-name='mug']")).to_have_count(1)

    sent = note_frames_sent(page)
    await page.goto(page.url.replace("?edit", f"?room={room['code']}"))
    await expect(page.get_by_label("Drivers")).to_contain_text("Ada")
    join = msgpack.unpackb(sent[0])
    assert (join["token"], join["password"]) == (room["token"], "open sesame")
    assert join["device"] == value_of(stored, "device")
    async with in_dialog(page, "More options"):
        await expect(page.get_by_label("Ada's table")).to_be_visible()
    await expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")

    await button(page, "Menu").click()
    for setting in ("Automatic throttle", "Show the best line", "Chase camera"):
        await expect(page.get_by_label(setting)).to_be_checked()
    await expect(page.get_by_label("Hide lag")).not_to_be_checked()
    for key in ("Brake, set 1: B", "Go, set 2: Z"):
        await expect(button(page, key)).to_be_visible()
    await assert_still_stored(page, stored)

    # The second player's device is on show only once this page has a second seat.
    add_seat = msgpack.packb({"type": "add_seat", "name": "Bo"})
    await page.evaluate(SEND_AFTER_NEXT_MESSAGE, list(add_seat))
    await button(page, "Close").click()
    drivers = page.get_by_label("Drivers").get_by_role("listitem")
    await expect(drivers.last).to_contain_text("BoI J K L")


async def test_a_tab_that_only_watched_is_invited_and_not_seated(visit, url):
    room = await post(f"{url}api/rooms", {"private": True})
    stored = in_live_room(ONE_DRAFT, ONE_DRAFT["watched_room"], room)
    page = await visit_with_storage(visit, f"{url}?room={room['code']}", stored)
    await expect(button(page, "Join the race")).to_be_visible()
    await expect(page.get_by_label("Your name")).to_have_value("Ada")
    await assert_still_stored(page, stored)


async def test_every_draft_opens_whole_and_the_open_one_keeps_its_undone_step(visit, url):
    local = SEVERAL_DRAFTS["localStorage"]
    drafts = [json.loads(local[key]) for key in local if key.startswith("tabletop.draft.")]
    tables = {draft["table"].get("title"): draft["table"] for draft in drafts}
    uploads = {
        draft["savedAs"]: (await post(f"{url}api/uploads", draft["table"]))["name"]
        for draft in drafts
        if "savedAs" in draft
    }
    stored = replacing(SEVERAL_DRAFTS, uploads)
    page = await visit_with_storage(visit, f"{url}?edit", stored)
    async with page.expect_response("**/api/saved-tables") as own:
        await button(page, "My tables").click()
    assert {table["name"] for table in await (await own.value).json()} == set(uploads.values())
    await expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(3)
    await button(page, "Close").click()
    await assert_still_stored(page, stored)
    await button(page, "Redo").click()
    redone = json.loads(await download(page, button(page, "Download")))
    assert redone["centre"] == value_of(stored, "editor", "sessionStorage")["redo"][0]["centre"]

    for title, state in (("Ada's table", "Saved"), ("Second thoughts", "Changed since")):
        await button(page, "My tables").click()
        await page.get_by_role("button", name=f"{title} {state}").click()
        assert json.loads(await download(page, button(page, "Download"))) == tables[title]

    await page.get_by_label("Title").fill("Third thoughts")
    await button(page, "Save and share").click()
    await expect(page.get_by_text("Saved as version 2.")).to_be_visible()


async def test_the_ways_back_to_a_tournament_and_a_seat_are_kept_with_a_guest(visit, url):
    room = await post(f"{url}api/rooms", {"private": True, "password": "open sesame"})
    tournament = await post(f"{url}api/tournaments", {"name": "Ada's trophy"})
    stored = in_live_room(SEVERAL_DRAFTS, SEVERAL_DRAFTS["driven_room"], room)
    ((old_id, old_token),) = value_of(stored, "organiser").items()
    just_now = {str(value_of(stored, "last-seat")["atMs"]): str(round(time.time() * 1000))}
    stored = replacing(
        stored, {old_id: tournament["id"], old_token: tournament["token"]} | just_now
    )
    page = await visit_with_storage(visit, url, stored)
    await button(page, "Back to Ada's trophy").click()
    await expect(button(page, "Organise")).to_be_visible()

    sent = note_frames_sent(page)
    await page.go_back()
    await button(page, f"Back to room {room['code']}").click()
    await expect(page.get_by_label("Drivers")).to_contain_text("Ada")
    join = msgpack.unpackb(sent[0])
    assert (join["token"], join["password"]) == (room["token"], "open sesame")
    assert join["device"] == value_of(stored, "device")
    await expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")

    await button(page, "Menu").click()
    for setting in ("Automatic throttle", "Show the best line", "Chase camera", "Show jitter"):
        await expect(page.get_by_label(setting)).to_be_checked()
    for setting in ("Hide lag", "Rumble", "Show people's reactions"):
        await expect(page.get_by_label(setting)).not_to_be_checked()
    await expect(page.get_by_label("Music")).to_have_value("0.2")
    await expect(button(page, "Brake, set 1: B")).to_be_visible()
    await button(page, "Close").click()
    await assert_still_stored(page, stored, but=("tabletop.last-seat", "tabletop.password-version"))

    await button(page, "Add a player here").click()
    await page.keyboard.down("KeyI")
    drivers = page.get_by_label("Drivers").get_by_role("listitem")
    await expect(drivers.filter(has_text="Bo")).to_contain_text("I J K L")
