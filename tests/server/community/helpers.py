"""A site with its console on, and steps that the community's tests share."""

import asyncio
from contextlib import asynccontextmanager

from tests.server.web.site import running_site

TOKEN = "an admin token"


@asynccontextmanager
async def site_with_console(**settings):
    """`site.admin(method, path)` gives the answer's JSON, and asserts its status."""
    async with running_site(**{"admin_token": TOKEN} | settings) as site:

        async def admin(method, path, status=(200, 204), **request):
            headers = {"authorization": f"Bearer {TOKEN}"}
            answer = await site.http.request(
                method, f"/api/admin/{path}", headers=headers, **request
            )
            assert answer.status_code in status, answer.text
            return (
                answer.json()
                if "json" in answer.headers.get("content-type", "") and answer.content
                else answer.text
            )

        site.admin = admin
        yield site


async def refusal_of_join(site, room, name="Ada", **hello):
    client = await site.connect(room)
    await client.send({"type": "join", "version": 1, "name": name} | hello)
    return await client.expect("error")


async def drive_a_race(site, driver="Ada", device="ada", **options):
    """Returns the race's `saved` notice."""
    room = await site.open_room(coach=True, **options)
    host = await site.join(room, driver, token=room["token"], hello={"device": device})
    await host.send({"type": "start"})
    await host.expect("race")
    await site.race_on([host], lambda snapshot: snapshot.phase == "finished")
    return host.heard("saved")[0] if host.heard("saved") else await host.expect("saved")


async def eventually(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110 (there is no event to wait on)
            await asyncio.sleep(0.02)
