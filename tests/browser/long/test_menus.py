import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.menus import accept_invite, button, create_room, in_dialog, set_password
from tests.browser.spectator import spectating
from tests.server.cli.running import serving


async def tab_to(page, target):
    await expect(target).to_be_visible()
    for _ in range(40):
        if await target.evaluate("(element) => element === document.activeElement"):
            return
        await page.keyboard.press("Tab")
    raise AssertionError(f"the keyboard cannot reach {target}")


async def press(page, name):
    await tab_to(page, button(page, name))
    await page.keyboard.press("Enter")


async def test_the_menus_work_by_keyboard_alone(visit):
    page = await visit(width=1280, height=720)
    await tab_to(page, page.get_by_label("Your name"))
    await page.keyboard.type("<img src=x>")
    await press(page, "Create a room")
    await expect(page.get_by_label("Drivers")).to_contain_text("<img src=x>")
    await tab_to(page, page.get_by_label("One race"))
    for evening in ("Party cup", "Team cup", "Duels"):
        await page.keyboard.press("ArrowRight")
        await expect(page.get_by_label(evening)).to_be_checked()
    await expect(page.get_by_text("A duel needs 2 cars")).to_be_visible()
    await press(page, "Add a bot")
    for dialog in ("More ways in", "More options", "Change car", "Add a player here", "Menu"):
        await press(page, dialog)
        await expect(page.get_by_role("dialog")).to_be_visible()
        await page.keyboard.press("Escape")
    await press(page, "Start the race")
    await expect(page.get_by_role("img", name="Crumb")).to_contain_text("<img src=x>")
    assert await page.locator("img").count() == 0
    await press(page, "Menu")
    await press(page, "Stop the race")
    await expect(button(page, "Start the race")).to_be_visible()


async def test_a_key_is_rebound_labelled_as_printed_and_released_on_blur(visit, url):
    page = await visit(width=900, height=700)
    code = await create_room(page, "Ada")
    await page.evaluate("""() => ["keydown", "keyup"].map((type) =>
        dispatchEvent(new KeyboardEvent(type, {code: "KeyW", key: "z"})))""")
    await button(page, "Menu").click()
    await expect(button(page, "Go, set 2: Z")).to_be_visible()
    await button(page, "Brake, set 1: ↓").click()
    await expect(page.get_by_text("Press a key")).to_be_visible()
    await page.keyboard.press("KeyB")
    await page.get_by_label("Automatic throttle").click()
    await page.reload()
    async with spectating(url, code) as spectator:
        await button(page, "Start the race").click()
        await spectator.until(lambda: spectator.snapshot and spectator.racer(0).drive.throttle == 1)
        await page.keyboard.down("KeyB")
        await spectator.until(lambda: spectator.racer(0).drive.brake == 1)
        await page.evaluate("dispatchEvent(new Event('blur'))")
        await spectator.until(lambda: spectator.racer(0).drive.brake == 0)


async def test_one_click_races_and_the_room_is_listed_for_the_next_person(visit):
    with serving() as url:
        first = await visit(url)
        await first.get_by_label("Your name").fill("Ada")
        await button(first, "Race now").click()
        await expect(first.get_by_label("Standings").get_by_role("listitem")).to_have_count(6)
        second = await visit(url)
        await second.get_by_label("Public rooms").get_by_text("Ada").click()
        await expect(second.get_by_text("You are in the next race.")).to_be_visible()


async def test_a_password_a_watch_link_and_a_ban_that_is_undone(visit):
    with serving("--public-url", "https://race.example/turbo") as url:
        host = await visit(url)
        code = await create_room(host, "Ada")
        await expect(host.get_by_label("Invite link")).to_have_value(
            f"https://race.example/turbo/?room={code}"
        )
        await set_password(host, "open sesame")
        await host.reload()
        await button(host, "More ways in").click()
        link = (await host.get_by_label("Watch link").input_value()).partition("?")[2]
        await button(host, "Close").click()

        guest = await visit(f"{url}?room={code}")
        await accept_invite(guest, "Bo")
        await guest.get_by_label("Password").fill("open sesame")
        await button(guest, "Enter").click()
        stream = await visit(f"{url}?hide&follow=table&{link}", 800, 600)
        await expect(stream.get_by_label("Drivers")).to_contain_text("Bo")
        assert code not in await stream.locator("body").inner_html()

        for step in ("Options for Bo", "Ban…", "Ban them"):
            await button(host, step).click()
        await expect(guest.get_by_role("alert")).to_contain_text("removed you")
        await guest.reload()
        await expect(guest.get_by_role("alert")).to_contain_text("removed you")

        await button(host, "More options").click()
        await button(host, "Spectators and bans").click()
        await button(host, "Undo the ban").click()
        await expect(host.get_by_text("Nobody is banned.")).to_be_visible()
        await button(guest, "Try again").click()
        await expect(stream.get_by_label("Drivers")).to_contain_text("Bo")


async def test_a_double_click_opens_one_room(visit):
    page, created = await visit(), []
    page.on("request", lambda request: request.method == "POST" and created.append(request.url))
    await button(page, "Create a room").dblclick(delay=60)
    await expect(page.get_by_label("Invite link")).to_be_visible()
    assert len(created) == 1


async def test_a_pasted_invite_link_works_as_a_room_code(visit):
    host, guest = await visit(), await visit()
    await create_room(host, "Ada")
    await guest.get_by_label("Room code").fill(await host.get_by_label("Invite link").input_value())
    await button(guest, "Join").click()
    await expect(guest.get_by_label("Drivers")).to_contain_text("Ada")


async def test_a_wrong_code_is_explained(visit, url):
    page = await visit()
    await page.get_by_label("Room code").fill(url)
    await button(page, "Join").click()
    await expect(page.get_by_role("alert")).to_contain_text("That is not a room's code")
    await page.get_by_label("Room code").fill("AAAAA")
    await button(page, "Join").click()
    await expect(page.get_by_role("alert")).to_contain_text("No room has that code")
    for link in ("?room=AAAAA&watch", "?room=AAAAA"):
        await page.goto(url + link)
        await expect(page.get_by_role("alert")).to_contain_text("No room has that code")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
async def test_the_home_page_has_a_race_behind_it_unless_motion_is_reduced(visit, motion, moves):
    page = await visit(reduced_motion=motion)
    await page.wait_for_function("() => document.querySelector('.demo-race canvas')?.width === 640")
    pictures = set()
    for _ in range(3):
        await asyncio.sleep(0.3)
        pictures.add(await page.evaluate("() => document.querySelector('canvas').toDataURL()"))
    assert (len(pictures) > 1) == moves


async def test_the_lobby_shows_a_picture_for_each_table_car_and_livery(visit):
    page = await visit()
    await create_room(page, "Ada")
    for title, name, picture in (
        ("More options", "Table", "canvas"),
        ("Change car", "Car", "canvas"),
        ("Change car", "Number and paint", "svg"),
    ):
        async with in_dialog(page, title) as dialog:
            group = dialog.get_by_role("group", name=name, exact=True)
            choices = group.get_by_role("radio")
            await expect(choices.first).to_be_attached()
            await expect(group.locator(picture)).to_have_count(await choices.count())


async def test_the_home_page_leads_back_to_a_closed_tabs_seat_and_password(visit, url):
    first = await visit()
    code = await create_room(first, "Ada")
    await set_password(first, "open sesame")
    second = await first.context.new_page()
    await first.goto("about:blank")
    await second.goto(url)
    await second.get_by_label("Your name").fill("Someone else")
    await button(second, f"Back to room {code}").click()
    await button(second, "More options").click()
    await button(second, "Private room, locked").click()
    await expect(second.get_by_label("Password")).to_have_value("open sesame")
    await expect(second.get_by_label("Drivers").locator("li:not(.bot)")).to_have_text(["1AdaHost"])
