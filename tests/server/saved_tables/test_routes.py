"""Saved tables over HTTP: links, credits, moderation, and files that come with no id."""

import json

from tests.server.cli.running import run
from tests.server.community.helpers import site_with_console
from tests.server.saved_tables.people import Person, table_file, table_id
from turbo_server.rooms.people.tokens import player_of_device

ONE, TWO = table_id(1), table_id(2)


async def test_a_listing_and_a_link_follow_quick_saves_until_the_operator_steps_in(parts):
    async with site_with_console(**parts, checkpoints=True) as site:
        ada, bo = Person(site, "Ada"), Person(site, "Bo")
        names = [(await ada.save(ONE, "Take 0"))["version"]["name"]]
        assert await ada.status("PUT", f"listed-tables/{ONE}") == 204
        for number in range(1, 7):
            names.append((await ada.save(ONE, f"Take {number}", names[-1]))["version"]["name"])
        assert await bo.get("listed-tables") == [
            {"id": ONE, "name": names[6], "title": "Take 6", "author": "Ada", "mine": False}
        ]
        versions = await bo.get(f"saved-tables/{names[2]}/versions")
        assert [each["name"] for each in versions] == names[::-1]
        room = await site.open_room(table=ONE)
        assert (await bo.get(f"rooms/{room['code']}"))["table"] == names[6]
        assert (await bo.get(f"tables/{ONE}/summary"))["name"] == names[6]
        assert (await bo.get(f"tables/{ONE}/file"))["title"] == "Take 6"
        assert await bo.status("GET", "tables/saved-%00/summary") == 404
        asked = {"names": [names[0], "pool", ONE, TWO]}
        found = (await bo.ask("POST", "saved-tables/lookup", json=asked)).json()
        assert [(each["version"]["number"], each["table"]["number"]) for each in found] == [
            (1, 7),
            (7, 7),
        ]

        await site.admin("PUT", "blocked-names", json={"names": ["rude"]})
        assert (await ada.save(ONE, "Rude", names[6]))["code"] == "bad_name"
        rows = await site.admin("GET", "uploads")
        assert [row["name"] for row in rows if row["listed"]] == [names[6]]
        await site.admin("DELETE", f"listed-tables/{names[0]}")
        assert (await ada.save(ONE, "Take 7", names[6]))["table"]["barred"]
        assert await ada.status("PUT", f"listed-tables/{ONE}") == 403
        assert await bo.get("listed-tables") == []
        await site.admin("DELETE", f"uploads/{ONE}")
        assert await site.admin("GET", "uploads") == await ada.get("saved-tables") == []


async def test_a_credit_follows_its_author_through_a_rename_a_ban_and_erasure():
    async with site_with_console() as site:
        ada, bo = Person(site, "Ada"), Person(site, "Bo")
        first = (await ada.save(ONE, "Oval"))["version"]["name"]
        await ada.ask("PUT", f"listed-tables/{ONE}")
        copy = await bo.save(TWO, "Oval", first)
        assert copy["table"]["credit"] == {"title": "Oval", "author": "Ada"}
        await ada.save(ONE, "Better oval", first)

        async def credited():
            return (await bo.get(f"saved-tables/{TWO}"))["table"]["credit"]["author"]

        async def page(link):
            return (await site.http.get("/", params={"table": link})).text

        assert await ada.status("PUT", "author", json={"name": " Adele\n"}) == 204
        assert await credited() == "Adele"
        assert "Better oval, a table by Adele" in await page(ONE)
        assert "older version" in await page(first)

        ban = await site.admin("POST", "bans", json={"player": player_of_device("Ada")})
        assert (await credited(), await bo.get("listed-tables")) == (None, [])
        assert (await ada.save(ONE, "Third"))["code"] == "kicked"
        await site.admin("DELETE", f"bans/{ban['id']}")
        assert (await credited(), len(await bo.get("listed-tables"))) == ("Adele", 1)

        await site.admin("DELETE", f"players/{player_of_device('Ada')}")
        assert (await credited(), await bo.get("listed-tables")) == (None, [])
        assert await ada.get("saved-tables") == []
        assert await bo.status("PUT", f"listed-tables/{ONE}") == 403
        assert "Better oval, a table for" in await page(ONE)
    rows = json.loads(run("uploads", "list", "--json").stdout)
    assert [(row["table"], row["author"]) for row in rows] == [
        (ONE, None),
        (TWO, "Bo"),
        (ONE, None),
    ]


async def test_a_file_with_no_id_is_its_senders_and_nobody_elses():
    async with site_with_console() as site:
        ada, bo = Person(site, "Ada"), Person(site, "Bo")
        stranger = Person(site, "Cy", "203.0.113.9")

        async def upload(person):
            return (await person.ask("POST", "uploads", json=table_file("Oval"))).json()["name"]

        name = (await site.http.post("/api/uploads", json=table_file("Oval"))).json()["name"]
        assert await stranger.status("PUT", f"listed-tables/{name}") == 403
        claimed = await stranger.ask("POST", "saved-tables/claim", json={"names": [name]})
        assert not claimed.json()[0]["table"]["mine"]
        assert await ada.status("PUT", "listed-tables/pool") == 404
        assert await ada.status("PUT", f"listed-tables/{name}") == 204
        assert await upload(ada) == name != await upload(bo) == await upload(bo)
        assert [each["credit"]["title"] for each in await bo.get("saved-tables")] == ["Oval"]
        for method in ("PUT", "DELETE"):
            assert await bo.status(method, f"listed-tables/{name}") == 403
        assert await bo.status("DELETE", f"saved-tables/{await upload(bo)}") == 204
        assert [each["name"] for each in await bo.get("listed-tables")] == [name]
        assert await ada.status("DELETE", f"listed-tables/{name}") == 204
        assert "24 digits" in (await ada.save("pool", "Oval"))["message"]
