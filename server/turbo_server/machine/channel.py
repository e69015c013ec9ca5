"""Calls between the main process and one worker, in both directions, over a pair of sockets.

Each message is a u32 length and a pickle. No other process has either end.
"""

import asyncio
import logging
import pickle
import socket
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import untranslated
from turbo_server.directory.interface import DirectoryError
from turbo_server.store.error import StoreError

Handler = Callable[..., Awaitable[Any]]

log = logging.getLogger(__name__)


class NoAnswer(Refusal):
    """The other process has ended, has hung, or is still starting."""


def no_answer() -> NoAnswer:
    return NoAnswer(
        "busy", untranslated("one of this server's workers did not answer; try again soon")
    )


class Channel:
    """Calls are not answered in order, so a slow one holds up no other."""

    def __init__(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        handlers: Mapping[str, Handler],
    ) -> None:
        self._reader, self._writer, self._handlers = reader, writer, handlers
        self._numbers = count()
        self._waiting: dict[int, asyncio.Future[Any]] = {}
        self._answering: set[asyncio.Task[None]] = set()
        self.listening = asyncio.create_task(self._listen())
        """Ends when the other process does."""

    @classmethod
    async def open(cls, end: socket.socket, handlers: Mapping[str, Handler]) -> "Channel":
        return cls(*await asyncio.open_connection(sock=end), handlers)

    async def call(self, name: str, *arguments: object) -> Any:
        """Raises what the handler raised, or NoAnswer if the other process has ended."""
        if self.listening.done():
            raise no_answer()
        number = next(self._numbers)
        answer = self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            self._send("call", number, (name, arguments))
            return await answer
        finally:
            del self._waiting[number], answer  # an exception's traceback would refer back to it

    async def call_within(self, seconds: float, name: str, *arguments: object) -> Any:
        """As `call`, but it also raises NoAnswer once the time is up."""
        try:
            async with asyncio.timeout(seconds):
                return await self.call(name, *arguments)
        except TimeoutError:
            raise no_answer() from None

    async def _listen(self) -> None:
        read = self._reader.readexactly
        try:
            with suppress(EOFError, OSError):
                while True:
                    self._receive(*pickle.loads(await read(int.from_bytes(await read(4)))))
        finally:
            self._writer.close()
            for number in self._waiting:
                self._receive("raised", number, no_answer())

    def _receive(self, kind: str, number: int, value: Any) -> None:
        if kind == "call":
            task = asyncio.create_task(self._answer(number, *value))
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        elif (answer := self._waiting.get(number)) and not answer.done():
            (answer.set_exception if kind == "raised" else answer.set_result)(value)

    async def _answer(self, number: int, name: str, arguments: tuple[object, ...]) -> None:
        try:
            self._send("returned", number, await self._handlers[name](*arguments))
        except (Refusal, DirectoryError, StoreError) as error:
            self._send("raised", number, error)
        except Exception:
            log.exception("the call %r from another process failed", name)
            self._send("raised", number, no_answer())

    def _send(self, kind: str, number: int, value: object) -> None:
        message = pickle.dumps((kind, number, value))
        if not self._writer.is_closing():
            self._writer.write(len(message).to_bytes(4) + message)
