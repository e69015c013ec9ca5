"""Heavy computing, in other processes. A thread would not do, as compiled loops hold the GIL."""

import asyncio
import pickle
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import Any, TypeVar, TypeVarTuple

from turbo_protocol import Refusal

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_COMMAND = (sys.executable, "-P", "-m", "turbo_server.live.worker")
_READ_AT_ONCE_BYTES = 128 * 1024


class WorkerError(Refusal):
    """The work was not done, through no fault that it could name itself."""


class Workers:
    """Processes start when first needed. One that overruns is killed, and replaced."""

    def __init__(self, count: int, most_waiting: int, most_seconds: float) -> None:
        self._slots = asyncio.Semaphore(count)
        self._idle: list[Process] = []
        self._waiting = 0
        self._most_waiting = most_waiting
        self._most_seconds = most_seconds

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        if self._waiting >= self._most_waiting:
            raise WorkerError("busy", "this server has too much work waiting; try again soon")
        self._waiting += 1
        try:
            async with self._slots:
                done, value = await _unpickle(await self._call(pickle.dumps((function, arguments))))
        finally:
            self._waiting -= 1
        if isinstance(value, MemoryError):
            raise WorkerError("too_large", "that takes more memory than this server allows")
        if not done:
            raise value
        result: Result = value
        return result

    async def close(self) -> None:
        while self._idle:
            await _end(self._idle.pop())

    async def _call(self, call: bytes) -> bytes:
        self._idle = [process for process in self._idle if process.returncode is None]
        process: Any = self._idle.pop() if self._idle else await _start()
        try:
            async with asyncio.timeout(self._most_seconds):
                process.stdin.write(len(call).to_bytes(4) + call)
                length = int.from_bytes(await process.stdout.readexactly(4))
                answer: bytes = await process.stdout.readexactly(length)
        except BaseException as error:
            await _end(process)
            if isinstance(error, TimeoutError):
                cause = f"that takes over {self._most_seconds:g} seconds, the most allowed"
                raise WorkerError("too_large", cause) from None
            if isinstance(error, EOFError | OSError):
                raise WorkerError("busy", "the process that was working on that died") from None
            raise
        self._idle.append(process)
        return answer


class _Trickle(BytesIO):
    """Gives up the GIL before each of a pickle's 64 KiB frames."""

    def read(self, size: int | None = -1, /) -> bytes:
        time.sleep(0.001)
        return super().read(size)


async def _unpickle(data: bytes) -> Any:
    """The largest table would hold the tick up for 40 ms, if it were read in one piece."""
    if len(data) <= _READ_AT_ONCE_BYTES:
        return pickle.loads(data)
    return await asyncio.to_thread(pickle.load, _Trickle(data))


async def _start() -> Process:
    return await asyncio.create_subprocess_exec(*_COMMAND, stdin=PIPE, stdout=PIPE)


async def _end(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()
