"""Races a bot in a room of a running server."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from math import inf
from time import monotonic
from urllib.parse import quote, urlencode

import httpx
from websockets.exceptions import WebSocketException

from racing_core import Track
from racing_core.setup import Route
from turbo_client.client import Client, Invite, Message, request_json
from turbo_client.sight import Bot, BotRunner
from turbo_protocol import Refusal, Snapshot
from turbo_protocol.api import Guide, TableDrawing
from turbo_protocol.outbound import BodyInfo

_READY_DELAY_SECONDS = 4.0  # so that people can read the results before the next race
_RETRY_SECONDS = 0.3
_RECONNECT_SECONDS = 60.0
_BACKLOG_SECONDS = 0.002  # a message that comes sooner than this after the last was waiting


async def race_online(
    bot: Bot, invite: Invite, name: str = "Bot", password: str = "", device: str | None = None
) -> AsyncGenerator[Message]:
    """Join the room, race whenever it does, and yield the results of each race that it was in.

    If the server restarts or the room moves, it takes its seat back. A heat of a tournament needs
    the `device` that was signed up.
    """
    # -inf until the first join, so that a failure then is final; inf while it is connected.
    disconnected_at = -inf
    while True:
        try:
            if disconnected_at > -inf:
                invite = await Invite.find(invite.link, invite.token)
            keys = {"bot": True, "password": password, "device": device}
            async with Client.join(invite, name, **keys) as client:
                invite, disconnected_at = replace(invite, token=client.token), inf
                async with aclosing(_race_on_socket(bot, client, invite)) as racing:
                    async for results in racing:
                        yield results
            raise ConnectionError("the server closed the socket")
        except (Refusal, OSError, WebSocketException) as error:
            disconnected_at = min(disconnected_at, monotonic())
            if not _is_temporary(error) or monotonic() - disconnected_at > _RECONNECT_SECONDS:
                raise
            await asyncio.sleep(_RETRY_SECONDS)


def _is_temporary(error: BaseException) -> bool:
    """Whether joining again may get past it."""
    if isinstance(error, Refusal):
        return error.code in ("moved", "busy")
    return isinstance(error, OSError | WebSocketException)


async def _race_on_socket(bot: Bot, client: Client, invite: Invite) -> AsyncGenerator[Message]:
    seat = client.seats[0]
    runner: BotRunner | None = None
    ready_task = asyncio.create_task(_send_ready(client, 0))
    try:
        async for message in _without_stale_snapshots(client):
            if isinstance(message, Snapshot):
                drive, uses_item = runner.decide(message) if runner else (None, False)
                if drive:
                    await client.drive(seat, drive)
                if uses_item:
                    await client.send("use_item", seat=seat)
            elif message["type"] == "race":
                runner = await _runner_for(bot, seat, invite, message)
            elif message["type"] == "results" and runner:
                runner = None
                yield message
            elif message["type"] == "room" and message["phase"] == "lobby" and ready_task.done():
                ready_task = asyncio.create_task(_send_ready(client, _READY_DELAY_SECONDS))
            elif message["type"] == "error":
                raise Refusal.from_error(message)
    except BaseException as error:
        if not _is_temporary(error):  # otherwise keep the seat, to resume it on a new socket
            await asyncio.gather(client.send("leave"), return_exceptions=True)
        raise
    finally:
        ready_task.cancel()
        await asyncio.gather(ready_task, return_exceptions=True)


async def _without_stale_snapshots(client: Client) -> AsyncGenerator[Snapshot | Message]:
    """Every notice, and a snapshot only when nothing is waiting behind it.

    The events of those that are skipped are carried into the next.
    """
    newest: Snapshot | None = None
    while True:
        try:
            async with asyncio.timeout(_BACKLOG_SECONDS if newest else None):
                message = await client.receive()
        except TimeoutError:
            assert newest
            yield newest
            newest = None
            continue
        if isinstance(message, Snapshot):
            message.events[:0] = newest.events if newest else []
            newest = message
        else:
            newest = None if message["type"] == "race" else newest
            yield message


async def _send_ready(client: Client, after_seconds: float) -> None:
    await asyncio.sleep(after_seconds)
    await client.send("ready")


async def _runner_for(bot: Bot, seat: int, invite: Invite, race: Message) -> BotRunner | None:
    """None if the seat is not in this race."""
    row = next((n for n, racer in enumerate(race["racers"]) if racer["seat"] == seat), None)
    if row is None:
        return None
    url, route = f"{invite.site}api/tables/{quote(race['table'])}", {"route": race["route"]}
    tyres = {"tyres": sets[row]} if (sets := race["setup"].get("tyres")) else {}
    car = route | tyres | {"car": race["racers"][row]["car"]}
    async with httpx.AsyncClient(timeout=30) as http:
        course = TableDrawing.model_validate(
            await request_json(http, f"{url}?{urlencode(route)}"), strict=False
        )
        guide = Guide.model_validate(
            await request_json(http, f"{url}/guide?{urlencode(car)}"), strict=False
        )
    keys = course.model_dump(include={"shoulder", "checkpoints", "open"})
    widths = tuple(2 * half for half in course.half_widths)
    track = Track(Route(centre=tuple(course.centre), widths=widths, **keys))
    bodies = [BodyInfo.model_validate(body, strict=False) for body in race["bodies"]]
    return BotRunner(bot, seat, track, course, guide, bodies)
