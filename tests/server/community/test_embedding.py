"""The server inside another program."""

import asyncio
import threading
from contextlib import aclosing, asynccontextmanager, nullcontext

import httpx
import pytest
import uvicorn
from fastapi import FastAPI

from tests.server.cli.running import SHORT_TABLES
from tests.server.web.site import running_site
from tests.waiting import eventually
from turbo_client import Client, Invite, example, race_online
from turbo_protocol import Refusal, Snapshot
from turbo_server import Hooks, Settings, create_app
from turbo_server.community import hook_runner
from turbo_server.web.listener import listen


@asynccontextmanager
async def hosting(app):
    listener = listen("127.0.0.1", 0)
    server = uvicorn.Server(uvicorn.Config(app, ws="websockets-sansio", log_config=None))
    server.capture_signals = nullcontext
    serving = asyncio.create_task(server.serve([listener]))
    await eventually(lambda: server.started)
    try:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
    finally:
        server.should_exit = True
        await serving


@pytest.mark.parametrize("mounted", [False, True])
async def test_it_races_alone_or_mounted_with_no_lifespan(mounted):
    app = game = create_app(Settings(recording=False, lateness_limit=False))
    if mounted:
        app = FastAPI()
        app.mount("/game", game)
    async with hosting(app) as url, asyncio.timeout(30):
        async with Client.join(await Invite.open(url + "game/" * mounted), "Ada") as client:
            await client.send("start")
            ticks = (message.tick async for message in client if isinstance(message, Snapshot))
            assert await anext(ticks) < await anext(ticks)
            await ticks.aclose()
        async with game.lifespan() if mounted else nullcontext():  # only to stop it
            pass


async def test_the_example_lets_members_race_and_counts_their_wins(monkeypatch):
    monkeypatch.setenv("TABLETOP_TABLES", str(SHORT_TABLES))
    monkeypatch.setenv("TABLETOP_LATENESS_LIMIT", "false")
    from examples import club_site

    async with hosting(club_site.app) as url, httpx.AsyncClient() as http:
        invite = await Invite.open(f"{url}race/", table="oval", laps=1)
        with pytest.raises(Refusal, match="only members"):
            await anext(race_online(example.bot, invite, "Mal"))
        async with aclosing(race_online(example.bot, invite, "Ada")) as racing:
            await anext(racing)
        await eventually(lambda: club_site.wins)
        assert (await http.get(f"{url}wins")).json() == {"Ada": 1}
        assert "<title>" in (await http.get(f"{url}race/")).text


async def test_hooks_that_raise_or_hang_harm_no_race(monkeypatch, caplog):
    monkeypatch.setattr(hook_runner, "HOOK_SECONDS", 0.3)
    released = threading.Event()

    def allow_join(attempt):
        return {"Ada": lambda: True, "Hangs": released.wait, "Raises": lambda: 1 / 0}[
            attempt.name
        ]()

    hooks = Hooks(allow_join, on_room_opened=lambda _: released.wait())
    async with running_site(hooks=hooks) as site:
        room = await site.open_room()
        host = await site.connect(room)
        await host.send({"type": "join", "version": 1, "name": "Ada", "token": room["token"]})
        await host.send({"type": "start"})  # while the hook is still deciding
        await host.expect("race")
        for name in ("Hangs", "Raises"):
            other = await site.connect(room)
            await other.send({"type": "join", "version": 1, "name": name})
            site.tick(2)
            await host.expect("snapshot")
            assert (await other.expect("error"))["code"] == "forbidden"
        released.set()
    assert "the hook allow_join failed" in caplog.text


async def test_an_allowed_origin_can_read_replies_and_no_other():
    async with running_site(allowed_origins="https://Club.example/") as site:
        for origin, allowed in (("https://club.example", True), ("https://other.example", False)):
            asking = {
                "origin": origin,
                "access-control-request-method": "POST",
                "access-control-request-headers": "x-device",
            }
            for answer in (
                await site.http.options("/api/quick", headers=asking),
                await site.http.post("/api/rooms", headers={"origin": origin}),
                await site.http.get("/api/rooms/NONE", headers={"origin": origin}),
            ):
                assert (answer.headers.get("access-control-allow-origin") == origin) == allowed


async def test_the_hook_is_asked_about_every_way_to_a_seat():
    hooks = Hooks(lambda who: who.role == "spectator" or who.name == "Ada")
    async with running_site(hooks=hooks) as site:
        room = await site.open_room()
        ada, eve = await site.join(room), await site.join(room, "Eve", "spectator")
        for client, request in (
            (eve, {"type": "add_seat"}),
            (ada, {"type": "rename", "seat": 0}),
            (
                await site.connect(room),
                {"type": "join", "version": 1, "token": eve.welcome["token"]},
            ),
        ):
            assert (await client.error_for(request | {"name": "Eve"}))["code"] == "forbidden"
        await eve.send({"type": "add_seat", "name": "Ada"})
        assert (await eve.expect("welcome"))["seats"] == [1]
