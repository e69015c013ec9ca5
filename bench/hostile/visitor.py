"""A visitor with an address of its own on loopback, and what it takes to talk to a room."""

import asyncio
import json
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import httpx
import msgpack
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from turbo_protocol import Refusal

SERVER_HOST = "127.0.0.1"


class Visitor:
    """An address on loopback, and a count of the answers that it has had."""

    def __init__(self, port: int, address: str, answers: Counter[str]) -> None:
        self.port, self.address, self.answers = port, address, answers
        self.device = secrets.token_hex(16)
        # It speaks plain HTTP, and reading the certificates would take tens of milliseconds.
        transport = httpx.AsyncHTTPTransport(local_address=address, verify=False)
        self.http = httpx.AsyncClient(
            base_url=f"http://{SERVER_HOST}:{port}",
            transport=transport,
            timeout=60,
            trust_env=False,
        )

    async def get(self, path: str, headers: dict[str, str] | None = None) -> Any:
        """Raises Refusal."""
        return _answer_in(await self.http.get(path, headers=headers))

    async def post(self, path: str, body: Any, headers: dict[str, str] | None = None) -> Any:
        """Raises Refusal. A body that is not bytes is sent as JSON."""
        content = body if isinstance(body, bytes) else json.dumps(body, ensure_ascii=False)
        return _answer_in(await self.http.post(path, content=content, headers=headers))

    async def open_connection(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection(SERVER_HOST, self.port, local_addr=(self.address, 0))

    def socket(self, room: Any, headers: dict[str, str] | None = None) -> connect:
        return connect(
            f"ws://{SERVER_HOST}:{self.port}/{room['socket']}",
            additional_headers=headers,
            local_addr=(self.address, 0),
            proxy=None,
            compression=None,
            close_timeout=0.1,
        )

    @asynccontextmanager
    async def seated(
        self, room: Any, seats: int = 1, **join_keys: object
    ) -> AsyncIterator[ClientConnection]:
        """In the room as a new device, unless `join_keys` name one."""
        async with self.socket(room) as socket:
            keys = {"name": "Mal", "token": room.get("token"), "device": secrets.token_hex()}
            await send(socket, "join", version=1, **keys | join_keys)
            for _ in range(seats - 1):
                await send(socket, "add_seat", name="Guest")
            yield socket

    async def repeat(self, attack: "Attack", pause_seconds: float, after_seconds: float) -> None:
        await asyncio.sleep(after_seconds)
        while True:
            try:
                await attack(self)
                self.answers[f"{attack.__name__}: done"] += 1
            except Refusal as refusal:
                self.answers[f"{attack.__name__}: {refusal.code}"] += 1
            except (OSError, EOFError, WebSocketException, httpx.HTTPError):
                self.answers[f"{attack.__name__}: cut off"] += 1
            await asyncio.sleep(pause_seconds)


Attack = Callable[[Visitor], Awaitable[None]]


async def send(socket: ClientConnection, kind: str, **keys: object) -> None:
    await socket.send(msgpack.packb({"type": kind, **keys}))


async def next_notice(socket: ClientConnection, *kinds: str) -> Any:
    """Skips messages of other kinds. An error is raised as a Refusal."""
    while True:
        message = msgpack.unpackb(await socket.recv(decode=False))
        if isinstance(message, dict) and message["type"] == "error":
            raise Refusal(message["code"], message["message"])
        if isinstance(message, dict) and message["type"] in kinds:
            return message


async def discard_all(socket: ClientConnection) -> None:
    with suppress(WebSocketException):
        async for _ in socket:
            pass


@asynccontextmanager
async def discarding(socket: ClientConnection) -> AsyncIterator["asyncio.Task[None]"]:
    """Reads on in the background, so that pings are answered. The task ends with the socket."""
    reading = asyncio.create_task(discard_all(socket))
    try:
        yield reading
    finally:
        reading.cancel()


def _answer_in(response: httpx.Response) -> Any:
    is_json = "json" in response.headers["content-type"]
    answer: Any = response.json() if is_json else response.content
    if not response.is_success:
        raise Refusal(answer["code"], answer["message"])
    return answer
