"""Listing a saved table for everyone, and taking it off the list."""

from tests.server.community.helpers import site_with_console
from tests.server.web.test_editor import upload


async def test_an_author_lists_and_unlists_a_table_until_the_operator_bars_it(parts):
    async with site_with_console(**parts, checkpoints=True) as site:
        name = (await upload(site)).json()["name"]

        async def ask(method, device, path=f"/{name}"):
            headers = {"x-device": device}
            return await site.http.request(method, f"/api/listed-tables{path}", headers=headers)

        assert (await ask("PUT", "ada", "/pool")).json()["code"] == "no_table"
        assert (await ask("PUT", "ada")).status_code == 204
        assert (await ask("PUT", "bo")).status_code == 204
        assert (await ask("GET", "bo", "")).json() == [
            {"name": name, "title": "Mine", "mine": False}
        ]
        assert (await ask("DELETE", "bo")).status_code == 403
        assert (await ask("DELETE", "ada")).status_code == 204
        assert (await ask("PUT", "ada")).status_code == 204
        await site.admin("DELETE", f"listed-tables/{name}")
        assert (await ask("GET", "ada", "")).json() == []
        assert (await ask("PUT", "ada")).status_code == 403
        assert (await site.http.get(f"/api/tables/{name}/summary")).status_code == 200
