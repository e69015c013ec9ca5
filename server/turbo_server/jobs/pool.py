"""Heavy computing, in other processes. A thread would not do, as compiled loops hold the GIL."""

import asyncio
import pickle
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Hashable
from contextlib import nullcontext, suppress
from functools import partial
from io import BytesIO
from typing import Any, TypeVar, TypeVarTuple

import psutil

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import untranslated
from turbo_server.jobs.job_process import MOST_MEMORY_BYTES
from turbo_server.shares.address_turns import AddressTurns
from turbo_server.shares.payer import current_payer

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_COMMAND = (sys.executable, "-P", "-m", "turbo_server.jobs.job_process")
_READ_AT_ONCE_BYTES = 128 * 1024
_QUEUE_SHARES = 4
_SHARED_ANSWER_SECONDS = 1.0
_MEMORY_CHECK_SECONDS = 0.05
_TOO_MUCH_MEMORY = "that takes more memory than this server allows"


class JobError(Refusal):
    """The job was refused, ran out of time or memory, or lost its process."""


class _JobProcess:
    """One process, which does one call at a time."""

    def __init__(self, process: Process) -> None:
        self.process = process
        self.ran_out_of_memory = False
        self._pid = 0  # in a virtual environment on Windows, `process` is only its launcher

    async def call(self, call: bytes, most_bytes: int) -> bytes:
        calls, answers = self.process.stdin, self.process.stdout
        assert calls is not None
        assert answers is not None
        self._pid = self._pid or int.from_bytes(await answers.readexactly(4))
        watch = asyncio.create_task(self._kill_past(most_bytes))
        try:
            calls.write(len(call).to_bytes(4))
            calls.write(call)
            return await answers.readexactly(int.from_bytes(await answers.readexactly(4)))
        finally:
            watch.cancel()

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()

    async def _kill_past(self, most_bytes: int) -> None:
        """Only Linux enforces the limit that the process sets on itself."""
        with suppress(psutil.NoSuchProcess):
            watched = psutil.Process(self._pid)
            while watched.memory_info().rss <= most_bytes:  # noqa: ASYNC110
                await asyncio.sleep(_MEMORY_CHECK_SECONDS)
            self.ran_out_of_memory = True
            watched.kill()


class JobPool:
    """Runs functions in processes that start when first needed. One that overruns is killed.

    An address has one process at a time and a share of the queue, so none can shut others out.
    """

    def __init__(
        self,
        processes: int,
        most_waiting: int,
        most_seconds: float,
        most_bytes: int = MOST_MEMORY_BYTES,
    ) -> None:
        self._slots = asyncio.Semaphore(processes)
        self._idle: list[_JobProcess] = []
        self.turns = AddressTurns(most_waiting // _QUEUE_SHARES or 1, most_waiting, JobError)
        self._most_seconds = most_seconds
        self._most_bytes = most_bytes
        self._shared: dict[Hashable, asyncio.Task[Any]] = {}

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        async with self.turns.take(current_payer()):
            return await self._run(function, *arguments)

    async def run_shared(
        self, key: Hashable, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Those who call the function with the same key at once get one job's answer.

        A job is shared only once its turn has come, so nobody waits in another address's queue.
        """
        call = function, key
        async with nullcontext() if call in self._shared else self.turns.take(current_payer()):
            if call not in self._shared:
                job = self._shared[call] = asyncio.create_task(self._run(function, *arguments))
                job.add_done_callback(partial(self._stop_sharing, call))
            result: Result = await asyncio.shield(self._shared[call])
        return result

    async def close(self) -> None:
        jobs = list(self._shared.values())
        for job in jobs:
            job.cancel()
        await asyncio.gather(*jobs, return_exceptions=True)
        while self._idle:
            await self._idle.pop().kill()

    def _stop_sharing(self, call: Hashable, job: "asyncio.Task[Any]") -> None:
        """An answer is kept a little, for those who asked for it and still wait for their turn."""
        if job.cancelled() or job.exception():
            del self._shared[call]
        else:
            job.get_loop().call_later(_SHARED_ANSWER_SECONDS, self._shared.pop, call)

    async def _run(
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        async with self._slots:
            done, value = await _unpickle(await self._call(pickle.dumps((function, arguments))))
        if isinstance(value, MemoryError):
            raise JobError("too_large", _TOO_MUCH_MEMORY)
        if not done:
            raise value
        result: Result = value
        return result

    async def _call(self, call: bytes) -> bytes:
        self._idle = [runner for runner in self._idle if runner.process.returncode is None]
        runner = self._idle.pop() if self._idle else await _start()
        try:
            async with asyncio.timeout(self._most_seconds):
                answer = await runner.call(call, self._most_bytes)
        except BaseException as error:
            await runner.kill()
            if isinstance(error, TimeoutError):
                cause = f"that takes over {self._most_seconds:g} seconds, the most allowed"
                raise JobError("too_large", cause) from None
            if isinstance(error, EOFError | OSError):
                if runner.ran_out_of_memory:
                    raise JobError("too_large", _TOO_MUCH_MEMORY) from None
                raise JobError(
                    "busy", untranslated("the process that was working on that died")
                ) from None
            raise
        if not runner.ran_out_of_memory:  # its answer may have come just before it was killed
            self._idle.append(runner)
        return answer


class _PausingReader(BytesIO):
    """Gives up the GIL before each of a pickle's 64 KiB frames."""

    def read(self, size: int | None = -1, /) -> bytes:
        time.sleep(0.001)
        return super().read(size)


async def _unpickle(data: bytes) -> Any:
    """The largest table would hold the tick up for 40 ms, if it were read in one piece."""
    if len(data) <= _READ_AT_ONCE_BYTES:
        return pickle.loads(data)
    return await asyncio.to_thread(pickle.load, _PausingReader(data))


async def _start() -> _JobProcess:
    return _JobProcess(await asyncio.create_subprocess_exec(*_COMMAND, stdin=PIPE, stdout=PIPE))
