import asyncio
import json

import pytest
from playwright.async_api import expect

from racing_core.tables import check_source, shipped_tables
from racing_core.tables.loading import read_form
from tests.browser.driving import WASD, Keyboard, drive_until_results
from tests.browser.menus import (
    PHONE,
    accept_invite,
    button,
    create_room,
    download,
    in_dialog,
    set_up_race,
)
from tests.browser.spectator import spectating
from tests.core.driving import circle

# Shares of the map's width and height.
ROAD = [
    (0.3, 0.3),
    (0.5, 0.3),
    (0.7, 0.3),
    (0.8, 0.45),
    (0.7, 0.6),
    (0.45, 0.6),
    (0.2, 0.6),
    (0.12, 0.45),
    (0.2, 0.3),
]


async def click_map(page, x, y):
    box = await page.get_by_label("Map of the table").bounding_box()
    await page.mouse.click(box["x"] + x * box["width"], box["y"] + y * box["height"])


async def place_prop(page, category, prop, x, y):
    await page.get_by_label(category, exact=True).click()
    await button(page, prop).click()
    await click_map(page, x, y)


async def download_table(page):
    return json.loads(await download(page, button(page, "Download")))


@pytest.mark.timeout(300)
async def test_draw_a_table_fix_it_test_drive_it_and_race_it_with_a_friend(visit, url):
    ada = await visit(f"{url}?edit", width=1000, height=620)
    problems = ada.get_by_label("Problems")
    await button(ada, "New").click()
    await button(ada, "Draw a road").click()
    for x, y in ROAD:
        await click_map(ada, x, y)
    await button(ada, "Done").click()
    await expect(problems).to_contain_text("Ready to race, with up to 32 cars.")

    await place_prop(ada, "Pits", "slot", 0.58, 0.3)
    await expect(problems).to_contain_text("a pit spans the road with no ramp")
    await expect(ada.locator(".problem-marker")).to_have_count(1)
    await expect(button(ada, "Test drive")).to_be_disabled()
    await place_prop(ada, "Ramps", "binder", 0.545, 0.3)
    await expect(problems).to_contain_text("Ready to race")
    await ada.keyboard.press("Control+z")
    await expect(problems).to_contain_text("no ramp")
    await button(ada, "Redo").click()
    await ada.reload()
    await expect(problems).to_contain_text("Ready to race")
    table = await download_table(ada)
    assert (len(table["centre"]), check_source(table).ok) == (len(ROAD), True)

    await button(ada, "Test drive").click()
    await expect(ada.locator(".clock")).to_be_visible()
    async with spectating(url, ada.url.rpartition("=")[2]) as spectator:
        await ada.keyboard.down("ArrowUp")
        await spectator.until(lambda: spectator.events["land"])
        await ada.keyboard.up("ArrowUp")
    await ada.get_by_role("link", name="Back to the editor").click()
    await button(ada, "Save and share").click()
    await ada.goto(await ada.get_by_label("Table link").input_value())

    await ada.set_viewport_size({"width": 640, "height": 400})
    code = await create_room(ada, "Ada")
    bo = await visit(await ada.get_by_label("Invite link").input_value())
    await accept_invite(bo, "Bo")
    await expect(bo.get_by_label("The next race")).to_contain_text("Breakfast loop")
    await set_up_race(ada, "Coach arrows", laps=1)
    async with spectating(url, code) as spectator:
        await button(ada, "Start the race").click()
        await asyncio.gather(
            drive_until_results(spectator, 0, Keyboard(ada)),
            drive_until_results(spectator, 1, Keyboard(bo, WASD)),
        )
        assert spectator.notices["race"]["table"].startswith("upload-")
        assert {"Ada", "Bo"} & {
            r["name"] for r in spectator.notices["results"]["standings"] if r["laps"]
        }


async def test_a_dropped_file_is_imported_and_its_points_and_widths_are_dragged(visit, url):
    page = await visit(f"{url}?edit", width=1000, height=620)
    text = "\n".join(["x,y", *(f"{x},{y}" for x, y in circle(900))])
    await expect(page.get_by_label("Problems")).to_contain_text("Ready to race")
    await page.evaluate(
        """(text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "Ring.csv"));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        text,
    )
    await expect(page.get_by_label("Title")).to_have_value("Ring")
    before = await download_table(page)
    for handle, by in (("Point 1", 25), ("Width", -12)):
        await page.locator(f"[data-name='{handle}']").first.hover(force=True)
        box = await page.locator(f"[data-name='{handle}']").first.bounding_box()
        await page.mouse.down()
        await page.mouse.move(
            box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 + by, steps=3
        )
        await page.mouse.up()
    after = await download_table(page)
    assert after["centre"][30:-30] == before["centre"][30:-30]
    assert after["centre"][0] != before["centre"][0]
    assert after["widths"][0] != after["widths"][1] == 2 * before["half_width"]


async def drag(page, name, x, y):
    box = await page.locator(f"[data-name='{name}']").first.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    await page.mouse.move(*middle)
    await page.mouse.down()
    await page.mouse.move(middle[0] + x, middle[1] + y, steps=3)
    await page.mouse.up()


async def save(page):
    """Returns the file that the server then has."""
    await button(page, "Save and share").click()
    site, _, table = (await page.get_by_label("Table link").input_value()).partition("?table=")
    await button(page, "Close").click()
    found = await (await page.request.get(f"{site}api/saved-tables/{table}")).json()
    name = found["version"]["name"]
    return await (await page.request.get(f"{site}api/tables/{name}/file")).json()


@pytest.mark.timeout(300)
async def test_each_shipped_table_is_changed_on_each_route_and_nothing_else_alters(visit, url):
    page = await visit(f"{url}?edit", width=800, height=620)
    for name in shipped_tables():
        expected = {"version": 1} | read_form(name)
        expected["title"] += " copy"
        await page.goto(f"{url}?edit={name}")
        await expect(page.get_by_label("Title")).to_have_value(expected["title"])
        await page.get_by_label("Roads", exact=True).click()
        for route, keys in [*expected["routes"].items(), ("main", expected)]:
            await page.get_by_label("Route", exact=True).select_option(route)
            await page.get_by_label("Grit").fill("1.5")
            keys["verge"] = 1.5
        assert await save(page) == expected
    await button(page, "My tables").click()
    await expect(page.get_by_role("listitem")).to_have_count(len(shipped_tables()))


@pytest.mark.timeout(300)
async def test_a_table_with_side_roads_sectors_and_a_body_is_built_raced_and_kept(visit, url):
    page = await visit(f"{url}?edit", width=1100, height=760)
    problems = page.get_by_label("Problems")
    await button(page, "New").click()
    await button(page, "Draw a road").click()
    await page.keyboard.press("Escape")  # there is no road yet, so the tool stays
    for x, y in ROAD:
        await click_map(page, x, y)
    await page.get_by_label("Map of the table").click(button="right")
    await place_prop(page, "Loose", "orange", 0.5, 0.45)
    await page.get_by_label("Roads", exact=True).click()
    for name, points in (
        ("pit lane", [(0.25, 0.3), (0.35, 0.22), (0.5, 0.21), (0.6, 0.23), (0.69, 0.3)]),
        ("shortcut", [(0.25, 0.6), (0.35, 0.53), (0.5, 0.53), (0.62, 0.6)]),
    ):
        await button(page, name).click()
        for x, y in points:
            await click_map(page, x, y)
        await button(page, "Done").click()
    for mark, x, y in (("sector line", 0.8, 0.45), ("sector line", 0.12, 0.45), ("wet", 0.15, 0.5)):
        await button(page, mark).click()
        await click_map(page, x, y)
    await expect(problems).to_contain_text("Ready to race")

    await page.get_by_label("Map of the table").focus()
    for key in ("Escape", "n", "n", "n", "n", "Shift+ArrowRight"):
        await page.keyboard.press(key)
    table = await save(page)
    assert [bool(each.get("zones")) for each in table["branches"]] == [True, False]
    assert [len(table[key]) for key in ("centre", "timelines", "surfaces")] == [len(ROAD), 2, 1]
    assert len(table["course"]["bodies"]) == 1

    await button(page, "Test drive").click()
    await expect(page.locator(".clock")).to_be_visible()
    async with spectating(url, page.url.rpartition("=")[2]) as spectator:
        await page.keyboard.down("ArrowUp")
        await spectator.until(lambda: spectator.snapshot and spectator.racer(0).speed > 200)
        await page.keyboard.up("ArrowUp")
    await page.get_by_role("link", name="Back to the editor").click()
    await button(page, "Undo").click()
    assert (await download_table(page))["centre"] != table["centre"]

    second = await page.context.new_page()
    await second.goto(f"{url}?edit")
    await second.get_by_label("Title").fill("Twice")
    await expect(page.get_by_label("Title")).to_have_value("Twice")
    await button(second, "Save and share").click()
    await second.get_by_label("List it for everyone").click()
    await expect(second.get_by_label("List it for everyone")).to_be_checked()
    await expect(second.get_by_text("Saved as version 2.")).to_be_visible()
    await page.close()
    await second.close()
    stranger = await visit(width=900, height=620)
    code = await create_room(stranger, "Bo")
    async with in_dialog(stranger, "More options"):
        await button(stranger, "More tables").click()
        await stranger.get_by_role("button", name="Twice").click()
        await expect(stranger.get_by_label("Twice")).to_be_checked()
    await set_up_race(stranger, "Coach arrows", laps=1)
    await stranger.set_viewport_size({"width": 640, "height": 400})
    async with spectating(url, code) as spectator:
        await button(stranger, "Start the race").click()
        await drive_until_results(spectator, 0, Keyboard(stranger))
        assert any(each["laps"] for each in spectator.notices["results"]["standings"])


async def test_a_table_with_errors_opens_and_none_is_ready_while_unchecked(visit, url):
    page = await visit(f"{url}?edit", width=1000, height=620)
    problems = page.get_by_label("Problems")
    broken = {"centre": circle(900), "timelines": [99_999], "widths": False}
    await button(page, "New").click()
    await page.get_by_label("Import a table").set_input_files(
        {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(broken).encode()}
    )
    await expect(problems).to_contain_text("Sector line 1 is")
    await drag(page, "Sector line 1", 0, 0)
    await page.keyboard.press("Delete")
    await expect(problems).to_contain_text("Ready to race")
    await page.route("**/api/editor/check*", lambda route: route.abort())
    await drag(page, "Point 1", 15, 0)
    await expect(problems).to_contain_text("Not checked")
    await expect(problems).not_to_contain_text("Ready to race")


async def test_two_fingers_zoom_the_map_and_change_nothing(visit, url):
    page = await visit(f"{url}?edit", width=820, height=1100, **PHONE)
    await expect(page.get_by_label("Problems")).to_contain_text("Ready to race")
    table_map, devtools = (
        page.get_by_label("Map of the table"),
        await page.context.new_cdp_session(page),
    )

    async def units_across():
        return float((await table_map.get_attribute("viewBox")).split()[2])

    before = await units_across()
    for kind, apart in (("touchStart", 50), ("touchMove", 75), ("touchMove", 100), ("touchEnd", 0)):
        fingers = [{"id": n, "x": 230 + side * apart, "y": 200} for n, side in enumerate((-1, 1))]
        touch = {"type": kind, "touchPoints": fingers if apart else []}
        await devtools.send("Input.dispatchTouchEvent", touch)
    await page.evaluate("new Promise(requestAnimationFrame)")
    assert await units_across() == pytest.approx(before / 2, rel=0.05)
    await expect(button(page, "Undo")).to_be_disabled()


async def test_a_table_file_in_windows_1252_keeps_its_title(visit, url):
    page = await visit(f"{url}?edit", width=1000, height=620)
    text = json.dumps({"title": "Café crème", "centre": circle(900)}, ensure_ascii=False)
    await button(page, "New").click()
    await page.get_by_label("Import a table").set_input_files(
        {"name": "a.json", "mimeType": "application/json", "buffer": text.encode("cp1252")}
    )
    await expect(page.get_by_label("Title", exact=True)).to_have_value("Café crème")
