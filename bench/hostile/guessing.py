"""Visitors who guess codes and passwords, mostly under a new forged address each time.

Those who forge one must connect from 127.0.0.1, whose X-Forwarded-For the server believes.
"""

import asyncio
import secrets

from bench.hostile.visitor import Visitor, discarding, next_notice, send
from turbo_protocol import Refusal
from turbo_server.rooms.room_codes import new_code

_GUESSES_PER_ROOM = 500


def _forged_address() -> dict[str, str]:
    """From 198.18.0.0/15, which is set aside for benchmarks. It is only ever a header's text."""
    return {"x-forwarded-for": f"198.18.{secrets.randbelow(256)}.{secrets.randbelow(256)}"}


async def wrong_codes(visitor: Visitor) -> None:
    await visitor.get(f"/api/rooms/{new_code()}", _forged_address())


async def codes_by_card(visitor: Visitor) -> None:
    await visitor.http.get(f"/?room={new_code()}")
    await visitor.get(f"/api/card.png?room={new_code()}")


async def wrong_passwords(visitor: Visitor) -> None:
    """Past the room's limit, most answers should be `too_fast`."""
    room = await visitor.post("/api/rooms", {"password": secrets.token_hex(8)}, _forged_address())
    async with visitor.seated(room) as host, discarding(host):
        for _ in range(_GUESSES_PER_ROOM):
            async with visitor.socket(room, _forged_address()) as socket:
                await send(socket, "join", version=1, name="Mal", password=secrets.token_hex(4))
                try:
                    await next_notice(socket, "welcome")
                except Refusal as refusal:
                    visitor.answers[f"wrong_passwords: {refusal.code}"] += 1
            await asyncio.sleep(0.1)
