"""Starts the workers, replaces any that dies or hangs, and keeps what they share.

uvicorn's supervisor would not serve: it makes its own kind of server in each process, gives a
worker no number by which to pass it a socket, and has no event loop on which to keep a directory.
"""

import asyncio
import inspect
import logging
import os
import pickle
import signal
import socket
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from async_lru import alru_cache

from racing_core import Setup
from turbo_server.directory.interface import Directory, DirectoryError
from turbo_server.machine.channel import Channel, Handler, NoAnswer, no_answer
from turbo_server.machine.machine import ANSWER_SECONDS, new_node_name
from turbo_server.machine.metric_totals import MetricTotals
from turbo_server.machine.openings import Openings
from turbo_server.machine.shared_memory import SharedMemory
from turbo_server.machine.socket_passing import new_inbox
from turbo_server.machine.worker_machine import WorkerPlan
from turbo_server.settings import Settings

_COMMAND = (sys.executable, "-P", "-m", "turbo_server.worker_main")  # and its number, for ps
_KILL_AFTER_LEASE_SECONDS = 7
_RESTART_SECONDS = 120.0
_STOP_SECONDS = 25.0
_SURVEY_KEPT_SECONDS = 0.1
_LONGEST_RETRY_SECONDS = 30.0

log = logging.getLogger(__name__)


class StartError(Exception):
    """A worker ended before the server had started. It has logged why."""


class MainProcess:
    """It holds no room, and accepts no connection."""

    def __init__(
        self,
        settings: Settings,
        tables: Mapping[str, Setup],
        directory: Directory,
        listener: socket.socket,
    ) -> None:
        """Every worker is given `settings` and `tables`, so a replacement has the same."""
        self._settings, self._tables = settings, tables
        self._directory, self._listener = directory, listener
        self._inboxes = {worker: new_inbox() for worker in range(1, settings.workers + 1)}
        self._memory = SharedMemory.create(settings.workers)
        self._metrics = MetricTotals(settings.workers)
        self._processes: dict[int, Process] = {}
        self._channels: dict[int, Channel] = {}  # of the workers that have started
        self._started, self._stopping = asyncio.Event(), asyncio.Event()
        self._handlers = _methods_of(directory) | _methods_of(Openings())
        survey = alru_cache(ttl=_SURVEY_KEPT_SECONDS)(self._ask_all)
        self._handlers |= {"ask": self._ask, "survey": survey, "metrics": self._total_metrics}

    async def run(self, on_started: Callable[[], None], on_stopping: Callable[[], None]) -> None:
        """Until SIGTERM or Ctrl-C. Raises StartError if a worker cannot start."""
        for each in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(each, self._stopping.set)
        self._on_started = on_started
        keepers = [asyncio.create_task(self._keep_running(worker)) for worker in self._inboxes]
        stopping = asyncio.create_task(self._stopping.wait())
        await asyncio.wait([stopping, *keepers], return_when=asyncio.FIRST_COMPLETED)
        self._stopping.set()
        on_stopping()
        await self._stop(keepers)
        await self._directory.close()
        await asyncio.gather(*keepers)

    async def _stop(self, keepers: list["asyncio.Task[None]"]) -> None:
        await self._ask_all("stop_taking_rooms")  # or each would hand its rooms to the others
        self._listener.close()
        for worker in self._processes:
            self._signal(worker, signal.SIGTERM if self._started.is_set() else signal.SIGKILL)
        await asyncio.wait(keepers, timeout=_STOP_SECONDS)
        for worker, process in self._processes.items():
            if process.returncode is None:
                log.error("worker %d has not stopped in %d seconds", worker, _STOP_SECONDS)
                self._signal(worker, signal.SIGKILL)
        await asyncio.wait(keepers)

    async def _keep_running(self, worker: int) -> None:
        pause_seconds = 0.0
        while not self._stopping.is_set():
            had_started, cause = await self._run_once(worker)
            if self._stopping.is_set():
                return
            if not self._started.is_set():
                raise StartError(f"worker {worker} could not start: it {cause}")
            log.warning("worker %d %s, and is being replaced", worker, cause)
            self._metrics.note_death(worker)
            await self._ask_all("worker_ended")
            pause_seconds = 0 if had_started else min(2 * pause_seconds + 1, _LONGEST_RETRY_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), pause_seconds)

    async def _run_once(self, worker: int) -> tuple[bool, str]:
        """Whether the process got as far as serving, and how it ended."""
        name, started = new_node_name(), asyncio.Event()

        async def note_started() -> None:
            started.set()
            self._channels[worker] = channel
            if len(self._channels) == len(self._inboxes) and not self._started.is_set():
                self._started.set()
                self._on_started()
            await self._started.wait()

        try:
            own_end = await self._start(worker, name)
        except OSError as error:
            return False, f"was refused a process ({error.strerror})"
        handlers = self._handlers | {"wait_for_other_workers": note_started}
        channel = await Channel.open(own_end, handlers)
        if self._stopping.is_set():
            self._signal(worker, signal.SIGKILL)
        watch = asyncio.create_task(self._watch(worker, name, started))
        status = await self._processes[worker].wait()
        watch.cancel()
        await channel.listening
        self._channels.pop(worker, None)
        self._memory.clear(worker)
        await self._release_lease(name)
        cause = f"ended by signal {-status}" if status < 0 else f"ended with status {status}"
        return started.is_set(), cause

    async def _start(self, worker: int, name: str) -> socket.socket:
        """Returns this end of the new process's channel."""
        own_end, its_end = socket.socketpair()
        plan = WorkerPlan(
            worker,
            name,
            self._directory.lasting,
            self._listener.fileno(),
            its_end.fileno(),
            self._memory.descriptor,
            self._inboxes[worker][0].fileno(),
            {each: writing.fileno() for each, (_, writing) in self._inboxes.items()},
        )
        # In a group of its own, Ctrl-C reaches it only by way of this process. In a session of its
        # own, Linux would let its job processes compete with the other workers' ticks as equals.
        with its_end:
            process = self._processes[worker] = await asyncio.create_subprocess_exec(
                *_COMMAND,
                str(worker),
                stdin=PIPE,
                pass_fds=plan.descriptors,
                preexec_fn=os.setpgrp,
            )
        assert process.stdin is not None
        process.stdin.write(pickle.dumps((plan, self._settings, self._tables)))
        process.stdin.close()
        return own_end

    async def _watch(self, worker: int, name: str, started: asyncio.Event) -> None:
        """Kills it if it hangs. The server's own start may take any time, as all start at once."""
        try:
            async with asyncio.timeout(_RESTART_SECONDS if self._started.is_set() else None):
                await started.wait()
        except TimeoutError:
            log.error("worker %d has not started in %d seconds", worker, _RESTART_SECONDS)
        else:
            await self._wait_for_silence(worker, name)
        self._signal(worker, signal.SIGKILL)

    async def _wait_for_silence(self, worker: int, name: str) -> None:
        """Silence is counted in tries, so a pause of the machine costs no worker its rooms."""
        silent_seconds, lease_seconds = 0.0, self._settings.lease_seconds
        while silent_seconds < lease_seconds + _KILL_AFTER_LEASE_SECONDS:
            pause = asyncio.sleep(ANSWER_SECONDS / 2)  # a call to one that is ending fails at once
            answers, _ = await asyncio.gather(self._ask_all("ping", [worker]), pause)
            if answers:
                silent_seconds = 0
            elif (silent_seconds := silent_seconds + ANSWER_SECONDS) >= lease_seconds:
                await self._release_lease(name)
        log.error("worker %d has not answered for %d seconds", worker, silent_seconds)

    async def _release_lease(self, name: str) -> None:
        with suppress(DirectoryError):  # in Redis it lapses by itself
            await self._directory.release_lease(name)

    def _signal(self, worker: int, number: int) -> None:
        with suppress(ProcessLookupError):
            self._processes[worker].send_signal(number)

    async def _ask(self, worker: int, name: str, *arguments: object) -> Any:
        if worker not in self._channels:
            raise no_answer()
        return await self._channels[worker].call(name, *arguments)

    async def _ask_all(self, name: str, among: list[int] | None = None) -> dict[int, Any]:
        """The answers by worker. One that gives none in time is left out."""
        answers = {}

        async def ask(worker: int) -> None:
            with suppress(NoAnswer, DirectoryError):
                if channel := self._channels.get(worker):
                    answers[worker] = await channel.call_within(ANSWER_SECONDS, name)

        await asyncio.gather(*map(ask, among or self._inboxes))
        return answers

    async def _total_metrics(self) -> object:
        asked = dict(self._channels)
        answers = await self._ask_all("metrics")
        # What a worker had counted is kept when it dies, and must not be counted again.
        return self._metrics.total(
            {n: each for n, each in answers.items() if self._channels.get(n) is asked.get(n)}
        )


def _methods_of(shared: object) -> dict[str, Handler]:
    methods = inspect.getmembers(shared, inspect.iscoroutinefunction)
    return {name: method for name, method in methods if not name.startswith("_")}
