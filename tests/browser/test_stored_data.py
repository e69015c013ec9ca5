"""What the released page left in people's browsers is read back, and kept as it was spelt.

`released_storage.json` is all that the page of commit 7fc23fd stored while someone changed every
setting, saved a table, drove in one room and watched another. Never edit it to make a test pass.
"""

import json
from pathlib import Path

import httpx
import msgpack
from playwright.async_api import expect

from tests.browser.chromium import LAN_NAME
from tests.browser.menus import button

RELEASED = json.loads(Path(__file__).with_name("released_storage.json").read_text())
LOCAL, SESSION = RELEASED["localStorage"], RELEASED["sessionStorage"]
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


def session_storage_for(room, released_code):
    """The released tab's entries, with a live room's code and token in place of the old room's."""
    old_token = json.loads(SESSION[f"tabletop.token.{released_code}"])
    text = json.dumps(SESSION).replace(released_code, room["code"])
    return json.loads(text.replace(old_token, room["token"]))


async def visit_with_storage(visit, url, session):
    """On a page that is not secure, as on a secure one Chromium relabels keys from its layout."""
    script = f"""if (!localStorage.length) {{
        Object.assign(localStorage, {json.dumps(LOCAL)});
        Object.assign(sessionStorage, {json.dumps(session)});
    }}"""
    return await visit(url.replace("127.0.0.1", LAN_NAME), 900, 700, script=script)


async def assert_still_stored(page, session):
    for storage, expected in (("localStorage", LOCAL), ("sessionStorage", session)):
        stored = await page.evaluate(f"({{...{storage}}})")
        assert {key: stored.get(key) for key in expected} == expected


async def test_a_name_a_seat_settings_keys_and_tables_are_read_back(visit, url):
    draft = json.loads(LOCAL["tabletop.draft"])
    uploaded = await post(f"{url}api/uploads", draft)
    assert [uploaded["name"]] == json.loads(LOCAL["tabletop.tables"])
    room = await post(f"{url}api/rooms", {"private": True})
    session = session_storage_for(room, RELEASED["driven_room"])
    page = await visit_with_storage(visit, f"{url}?edit", session)
    await expect(page.get_by_label("Title")).to_have_value("Ada's table")
    await expect(page.locator("[data-name='mug']")).to_have_count(1)

    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    await page.goto(page.url.replace("?edit", f"?room={room['code']}"))
    await expect(page.get_by_label("Drivers")).to_contain_text("Ada")
    join = msgpack.unpackb(sent[0])
    assert (join["token"], join["password"]) == (room["token"], "open sesame")
    assert join["device"] == json.loads(LOCAL["tabletop.device"])
    await expect(page.get_by_label("Ada's table")).to_be_visible()
    await expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")

    await button(page, "Menu").click()
    for setting in ("Automatic throttle", "Show the best line", "Chase camera"):
        await expect(page.get_by_label(setting)).to_be_checked()
    await expect(page.get_by_label("Hide lag")).not_to_be_checked()
    for key in ("Brake, set 1: B", "Go, set 2: Z"):
        await expect(button(page, key)).to_be_visible()
    await assert_still_stored(page, session)

    # The second player's device is on show only once this page has a second seat.
    add_seat = msgpack.packb({"type": "add_seat", "name": "Bo"})
    await page.evaluate(SEND_AFTER_NEXT_MESSAGE, list(add_seat))
    await button(page, "Close").click()
    drivers = page.get_by_label("Drivers").get_by_role("listitem")
    await expect(drivers.last).to_have_text("BoI J K L")


async def test_a_tab_that_only_watched_is_invited_and_not_seated(visit, url):
    room = await post(f"{url}api/rooms", {"private": True})
    session = session_storage_for(room, RELEASED["watched_room"])
    page = await visit_with_storage(visit, f"{url}?room={room['code']}", session)
    await expect(button(page, "Join the race")).to_be_visible()
    await expect(page.get_by_label("Your name")).to_have_value("Ada")
    await assert_still_stored(page, session)
