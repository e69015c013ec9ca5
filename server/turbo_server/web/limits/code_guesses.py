"""Looks rooms up for visitors, and limits the guessing of codes.

Past the limit, a private room and a wrong code get the same answer, or guessing could simply go
on. A public room is still found, and so is a room that knows the visitor's token or device.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import httpx

from turbo_protocol import Refusal
from turbo_protocol.api import RoomListing
from turbo_protocol.refusal_wording import say
from turbo_server.cluster.node_client import node_client
from turbo_server.cluster.room_lookup import RoomLookup
from turbo_server.rooms.access import room_knows
from turbo_server.rooms.room_codes import as_code
from turbo_server.web.limits.addresses import AddressLimits

_SAME_DELAY_SECONDS = 0.05
_OTHER_NODE_SECONDS = 1.0
_TOO_MANY = say("wrong_codes")


@dataclass(frozen=True)
class Asker:
    """Who is looking for a room, as far as they say."""

    address: str
    device: str = ""
    token: str = ""


class CodeGuesses:
    """The cluster's look-up, for the routes that take a code from a visitor."""

    def __init__(self, lookup: RoomLookup, limits: AddressLimits) -> None:
        self._lookup = lookup
        self._limits = limits

    def may_guess(self, asker: Asker) -> bool:
        return self._limits.may_guess_code(asker.address, asker.device)

    def refusal_for(self, asker: Asker, code: str, truth: Refusal | None) -> Refusal:
        """What to tell someone who does not get the room. `truth` is what the look-up raised."""
        if truth is None or not self.may_guess(asker):
            return Refusal("too_fast", _TOO_MANY)
        if truth.code == "no_room":
            self._limits.count_wrong_code(asker.address, asker.device, as_code(code))
        return truth

    @asynccontextmanager
    async def same_delay(self, asker: Asker) -> AsyncIterator[None]:
        """Past the limit, keeps the time that a look-up takes from showing if the room exists."""
        loop = asyncio.get_running_loop()
        ends_at = loop.time() + _SAME_DELAY_SECONDS
        try:
            yield
        finally:
            if not self.may_guess(asker):
                await asyncio.sleep(ends_at - loop.time())

    async def locate(self, asker: Asker, code: str) -> tuple[RoomListing, str]:
        """A room's listing and its node's URL."""
        async with self.same_delay(asker):
            try:
                room, node_url = await self._lookup.locate(code)
            except Refusal as refusal:
                if refusal.code != "no_room":
                    raise
                raise self.refusal_for(asker, code, refusal) from None
            is_hidden = room.private and not self.may_guess(asker)
            if is_hidden and not await self._is_known(asker, room.code, node_url):
                raise self.refusal_for(asker, code, None)
            return room, node_url

    async def route(self, asker: Asker, code: str) -> str:
        """The URL of the node for a socket, whose token will only be seen there.

        So past the limit nothing is refused here, and a wrong code is given a node too.
        """
        async with self.same_delay(asker):
            try:
                return (await self._lookup.locate(code))[1]
            except Refusal as refusal:
                if refusal.code != "no_room":
                    raise
                if self.may_guess(asker):
                    raise self.refusal_for(asker, code, refusal) from None
                return self._lookup.decoy(as_code(code)).url

    def is_known_here(self, asker: Asker, code: str) -> bool:
        room = self._lookup.held_room(code)
        return room is not None and room_knows(room, asker.token, asker.device)

    async def _is_known(self, asker: Asker, code: str, node_url: str) -> bool:
        """Only a room's own node knows its people."""
        if node_url == self._lookup.own_url or not (asker.token or asker.device):
            return await self._lookup.machine_knows(code, asker.token, asker.device)
        headers = httpx.Headers({"x-token": asker.token, "x-device": asker.device}, "latin-1")
        try:
            async with node_client(_OTHER_NODE_SECONDS) as http:
                answer = await http.get(f"{node_url}/api/rooms/{code}/known", headers=headers)
        except httpx.HTTPError:
            return False
        return answer.is_success
