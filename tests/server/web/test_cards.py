"""Links have preview cards, which cost a person nothing and tell a guesser nothing."""

import asyncio
import json
from io import BytesIO
from unittest.mock import patch

import pytest
from fastapi import FastAPI
from httpx import ASGITransport, AsyncClient
from PIL import Image

from bench.reverse_proxies import PROXIES
from bench.serving import free_port
from tests.proxies import get_when_up, with_tls_under_a_path
from tests.server.cli.running import SHORT_TABLES
from tests.server.community.helpers import drive_a_race, site_with_console
from tests.server.web.cards import card_of, has_no_card, patiently, tags_in
from tests.server.web.site import running_site
from turbo_server.cards.card import INVITATION
from turbo_server.store.error import StoreError
from turbo_server.web.app import build_app
from turbo_server.web.cards import page_tags

AS_A_BROWSER = {"upgrade-insecure-requests": "1"}
MARKUP = '"><script>&amp;'


async def test_a_replays_card_is_drawn_once_and_goes_with_the_replay():
    async with site_with_console(recording=True) as site:
        replay = (await drive_a_race(site, MARKUP, table="oval", bots=1))["replay"]
        winner = min((await site.replay(replay)).results, key=lambda each: each["place"])
        title, podium = await card_of(site, f"replay={replay}")
        assert title.startswith(f"{winner['name']} wins on ")
        assert Image.open(BytesIO(podium)).size == (1200, 630)
        (row,) = (await site.replay(replay)).setup.humans
        title, moment = await card_of(site, f"replay={replay}&tick=840&car={row}")
        assert title.startswith(MARKUP)
        assert podium != moment == (await card_of(site, f"replay={replay}&at=4&car={row}"))[1]
        await card_of(site, f"replay={replay}&tick=1e300&at=nan&car=-1")
        with patch.object(site.node.jobs, "run_shared", side_effect=AssertionError):
            assert (await card_of(site, f"replay={replay}&utm_source=chat"))[1] == podium
        await site.admin("DELETE", f"replays/{replay}")
        assert await has_no_card(site, f"replay={replay}")


async def test_a_tables_card_and_a_tournaments_follow_what_becomes_of_them():
    async with site_with_console(recording=True) as site:
        table = json.loads((SHORT_TABLES / "oval.json").read_text()) | {"title": MARKUP}
        name = (await site.http.post("/api/uploads", json=table)).json()["name"]
        assert (await card_of(site, f"table={name}"))[0].startswith(MARKUP)
        await site.admin("DELETE", f"uploads/{name}")
        assert await has_no_card(site, f"table={name}")

        made = (await site.http.post("/api/tournaments", json={"name": "Rude cup"})).json()
        link = f"tournament={made['id'].lower()}"
        before = await card_of(site, link)
        await site.admin("PUT", "blocked-names", json={"names": ["rude"]})
        after = await card_of(site, link)
        assert ("Rude" in before[0], "Rude" in after[0]) == (True, False)
        assert before[1] != after[1]
        await site.admin("DELETE", f"tournaments/{made['id']}")
        assert await has_no_card(site, link)


async def test_a_locked_or_hidden_room_has_the_card_of_a_wrong_code():
    async with running_site() as site:
        room, _ = await site.hosted_room("Ada", private=True, name="Friday", table="oval")
        locked = await site.open_room(password="pw", name="Secret", table="oval")
        title, picture = await card_of(site, f"room={room['code']}")
        wrong = await card_of(site, "room=BBBBB")
        assert (title, wrong[0]) == ("Friday in Tabletop Turbo", INVITATION.title)
        assert picture != wrong[1]
        assert await card_of(site, f"room={locked['code']}") == wrong
        assert await card_of(site, f"room={room['code']}&watch&hide") == wrong
        assert await card_of(site, "") == wrong
        assert room["code"] not in (await site.http.get(f"/?room={room['code']}&hide")).text
        assert "Ada" not in (await site.http.get(f"/?room={room['code']}")).text


@pytest.mark.parametrize("path", ["/", "/api/card.png"])
async def test_guessing_by_cards_runs_into_the_limit_on_wrong_codes(path):
    async with running_site(guesses_per_minute=2) as site:
        code = (await site.open_room(private=True, name="Friday"))["code"]
        for wrong in ("BBBBB", "CCCCC"):
            await site.http.get(f"{path}?room={wrong}")
        assert await card_of(site, f"room={code}") == await card_of(site, "room=DDDDD")
        assert (await site.http.get(f"/api/rooms/{code}")).status_code == 429


async def test_only_a_picture_that_has_to_be_drawn_counts_against_its_asker():
    async with running_site(checks_per_minute=1) as site:
        links = ("table=oval", "table=oval", "room=BBBBB")
        answers = [await site.http.get(f"/api/card.png?{link}") for link in links]
        assert [answer.status_code for answer in answers] == [200, 200, 429]


async def test_the_page_comes_whatever_becomes_of_the_store():
    async def never_answer(_):
        await asyncio.Event().wait()

    async def title(**request):
        return tags_in(await site.http.get("/?replay=abc", **request))["og:title"]

    async with running_site(recording=True) as site:
        with patch.object(site.node.results, "replay_file", side_effect=never_answer) as read:
            assert (await title(headers=AS_A_BROWSER), read.called) == ("Tabletop Turbo", False)
            with patch.object(page_tags, "MOST_WAIT_SECONDS", 0.01):
                assert (await title(), read.called) == ("Tabletop Turbo", True)
            read.side_effect = StoreError("away")
            assert await title() == "Tabletop Turbo"
        for query in ("replay=abc", "table=abc", "tournament=abc", "replay=%00", "edit&table=oval"):
            with patiently():
                assert tags_in(await site.http.get(f"/?{query}")) == {}


@pytest.mark.parametrize("proxy", PROXIES)
async def test_the_pictures_address_is_right_behind_a_proxy(tmp_path, proxy):
    port = free_port()
    url = f"https://localhost:{port}/turbo/"
    async with running_site() as site:
        with with_tls_under_a_path(proxy, tmp_path, port, str(site.http.base_url)):
            tags = tags_in(await get_when_up(f"{url}?table=oval"))
    assert tags["og:image"].startswith(f"{url}api/card.png?table=oval")
    assert tags["twitter:card"] == "summary_large_image"


async def test_the_pictures_address_is_right_where_the_game_is_mounted():
    forged = {"x-forwarded-host": "a/b", "x-forwarded-proto": "javascript"}
    async with running_site() as site:
        app = FastAPI()
        app.mount("/race", build_app(site.node, None))
        async with AsyncClient(transport=ASGITransport(app)) as http:
            page = await http.get("http://club/race/?replay=abc", headers=AS_A_BROWSER | forged)
    assert tags_in(page)["og:image"] == "http://club/race/api/card.png?replay=abc"


async def test_the_public_url_comes_before_any_header():
    async with running_site(public_url="https://example.org/go/") as site:
        page = await site.http.get("/?table=oval", headers={"x-forwarded-host": "example.com"})
    assert tags_in(page)["og:image"].startswith("https://example.org/go/api/card.png?table=oval")
