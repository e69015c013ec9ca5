"""Runs a share of a load in another process, which ends when this one does."""

import asyncio
import multiprocessing
import signal
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from time import process_time
from typing import Any

import httpx

from turbo_client.load.client_stats import ClientStats
from turbo_client.load.generator import LoadGenerator
from turbo_client.load.scenario import Scenario

LoopRunner = Callable[[Coroutine[Any, Any, None]], None]
"""Such as `asyncio.run`. It is sent to each process, so it must be a module's function."""

_STOP_SECONDS = 3
_TAKE, _STOP = "take", "stop"  # any other request is a number of rooms


class GeneratorLost(Exception):
    """One of the generator's processes has ended before its time."""


class GeneratorProcess:
    """A `LoadGenerator` in a process of its own. It takes one request at a time."""

    def __init__(
        self, run_loop: LoopRunner, scenario: Scenario, site: str, process: int, processes: int
    ) -> None:
        # A forked process would hold its siblings' pipes open, and so hide this one's end.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(
            target=_main, args=(run_loop, far_end, scenario, site, process, processes), daemon=True
        )
        self._process.start()
        far_end.close()
        self._reader = ThreadPoolExecutor(1)

    async def grow_to(self, room_count: int) -> None:
        await self._ask(room_count)

    async def take(self) -> tuple[ClientStats, float]:
        """The counts since the last call, and all the CPU seconds that it has used."""
        stats, cpu_seconds = await self._ask(_TAKE)
        return stats, cpu_seconds

    async def stop(self) -> None:
        with suppress(OSError):
            self._pipe.send(_STOP)
        await asyncio.to_thread(self._process.join, _STOP_SECONDS)
        self._process.kill()
        self._reader.shutdown()
        self._pipe.close()

    async def _ask(self, request: int | str) -> Any:
        try:
            self._pipe.send(request)
            answer = await asyncio.get_running_loop().run_in_executor(self._reader, self._pipe.recv)
        except (EOFError, OSError):
            raise GeneratorLost("one of the generator's processes has died") from None
        if isinstance(answer, Exception):
            raise answer
        return answer


@asynccontextmanager
async def other_processes(
    run_loop: LoopRunner, scenario: Scenario, site: str, processes: int
) -> AsyncIterator[list[GeneratorProcess]]:
    """All but the first, which is the caller's."""
    started: list[GeneratorProcess] = []
    try:
        for process in range(1, processes):
            started.append(GeneratorProcess(run_loop, scenario, site, process, processes))
        await asyncio.gather(*(each.grow_to(0) for each in started))  # they answer once loaded
        yield started
    finally:
        await asyncio.gather(*(each.stop() for each in started))


def _main(
    run_loop: LoopRunner, pipe: Any, scenario: Scenario, site: str, process: int, processes: int
) -> None:
    async def serve() -> None:
        async with httpx.AsyncClient() as http:
            generator = scenario.generator(http, site, process, processes)
            async with generator.running():
                await _answer_requests(pipe, generator)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which stops us
    run_loop(serve())


async def _answer_requests(pipe: Any, generator: LoadGenerator) -> None:
    """It reads while it works, so that it learns at once if the parent has gone."""
    working: asyncio.Task[None] | None = None
    with suppress(EOFError, OSError):
        while (request := await asyncio.to_thread(pipe.recv)) != _STOP:
            working = asyncio.create_task(_answer(pipe, generator, request))
    if working:
        working.cancel()


async def _answer(pipe: Any, generator: LoadGenerator, request: int | str) -> None:
    answer: object = None
    try:
        if isinstance(request, int):
            await generator.grow_to(request)
        else:
            answer = generator.take_stats(), process_time()
    except Exception as error:
        answer = error
    with suppress(OSError):
        pipe.send(answer)
