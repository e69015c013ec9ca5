"""Finds or opens a room over HTTP, and talks to it over a WebSocket."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qs, quote, urljoin, urlsplit, urlunsplit

import httpx
import msgpack
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from racing_core import Drive
from turbo_protocol import VERSION, Refusal, Snapshot, decode_snapshot, encode_drive

Message = dict[str, Any]
"""A decoded map, such as a notice, which has a `type`."""


async def request_json(http: httpx.AsyncClient, url: str, body: Message | None = None) -> Any:
    """GET, or with a body POST. Raises Refusal if refused, or ConnectionError if unanswered."""
    shown = without_password(url)
    try:
        response = await (http.get(url) if body is None else http.post(url, json=body))
        answer = response.json()
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise ConnectionError(f"no Tabletop Turbo server answers at {shown}: {error}") from None
    if response.is_success:
        return answer
    if not isinstance(answer, dict) or "code" not in answer:
        status = response.status_code
        raise ConnectionError(f"{shown} answered {status}; is that the game's address?")
    raise Refusal.from_error(answer)


def without_password(url: str) -> str:
    """Errors and reports are shared, and a proxy's password may be in the server's address."""
    return re.sub(r"^(\w+://)?.*@", r"\1", url)


def site_root(url: str) -> str:
    """The site's root page, from any link into it."""
    parts = urlsplit(url if "://" in url else f"http://{url}")
    return urlunsplit((parts.scheme, parts.netloc, parts.path.rstrip("/") + "/", "", ""))


@dataclass(frozen=True)
class Invite:
    """All that it takes to join a room."""

    site: str
    code: str
    socket: str
    token: str | None = field(default=None, repr=False)

    @property
    def link(self) -> str:
        return f"{self.site}?room={self.code}"

    @classmethod
    def from_answer(cls, site: str, answer: Message) -> "Invite":
        """From a response of the server that has a room's `code` and `socket`."""
        socket = urljoin(site, answer["socket"]).replace("http", "ws", 1)
        return cls(site, answer["code"], socket, answer.get("token"))

    @classmethod
    async def find(cls, url: str, token: str | None = None) -> "Invite":
        """The room in an invite link or, given only the site's address, a quick match.

        To resume a seat, give its `token`. No limit on wrong codes then stands in the way.
        """
        site = site_root(url)
        code = parse_qs(urlsplit(url).query).get("room", [""])[0]
        async with httpx.AsyncClient(headers={"x-token": token} if token else None) as http:
            if code:
                answer = await request_json(http, f"{site}api/rooms/{quote(code)}")
            else:
                answer = await request_json(http, f"{site}api/quick", {})
        return cls.from_answer(site, {"token": token if code else None} | answer)

    @classmethod
    async def open(cls, url: str, **options: object) -> "Invite":
        """A new room, with the host's token."""
        site = site_root(url)
        async with httpx.AsyncClient() as http:
            return cls.from_answer(site, await request_json(http, f"{site}api/rooms", options))


class Client:
    """A connection to a room. Iterating yields what the server sends: Snapshots and notices."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self.welcome: Message = {}
        """The latest, which also gives `token` and `seats`."""
        self.token = ""
        self.seats: list[int] = []

    @classmethod
    @asynccontextmanager
    async def join(cls, invite: Invite, name: str, **extra_keys: object) -> AsyncIterator["Client"]:
        """Raises Refusal if the room refuses. `extra_keys` are added to the join message."""
        async with connect(invite.socket, compression=None) as socket:
            client = cls(socket)
            join_keys = {"version": VERSION, "name": name, "token": invite.token}
            with suppress(ConnectionClosed):  # the refusal that closed it can still be read
                await client.send("join", **join_keys | extra_keys)
            answer = await client.receive()
            if isinstance(answer, dict) and answer["type"] == "error":
                raise Refusal.from_error(answer)
            yield client

    async def send(self, kind: str, **keys: object) -> None:
        await self._socket.send(msgpack.packb({"type": kind, **keys}))

    async def drive(self, seat: int, drive: Drive, tick: int = 0) -> None:
        """Repeat it at least four times a second, or it goes neutral."""
        await self._socket.send(encode_drive(seat, drive, tick))

    async def close(self) -> None:
        """Unlike sending `leave`, this keeps the seats for the token to resume."""
        await self._socket.close()

    async def receive(self) -> Snapshot | Message:
        """The next message. Cancelling the wait loses none."""
        return self._decode(await self._socket.recv(decode=False))

    async def __aiter__(self) -> AsyncIterator[Snapshot | Message]:
        async for data in self._socket:
            if isinstance(data, bytes):
                yield self._decode(data)

    def _decode(self, data: bytes) -> Snapshot | Message:
        message: list[object] | Message = msgpack.unpackb(data)
        if isinstance(message, list):
            return decode_snapshot(data)
        if message["type"] == "welcome":
            self.welcome, self.token, self.seats = message, message["token"], message["seats"]
        return message
