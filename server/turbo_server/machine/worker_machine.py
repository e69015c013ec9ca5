"""A worker's side of the machine: its ways to the main process and to the other workers."""

import asyncio
import os
import socket
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from turbo_server.directory.interface import Directory
from turbo_server.machine.channel import Channel, Handler
from turbo_server.machine.machine import ANSWER_SECONDS, Machine
from turbo_server.machine.openings import Openings
from turbo_server.machine.shared_memory import FOR_ALL, SharedMemory
from turbo_server.machine.socket_passing import SocketPassing
from turbo_server.shares.numbers import Numbers, WorkerCounts


@dataclass(frozen=True)
class WorkerPlan:
    """What the main process gives a worker as it starts. The last five are descriptors."""

    worker: int
    node_name: str
    directory_lasts: bool
    listener: int
    channel: int
    shared_memory: int
    inbox: int
    outboxes: dict[int, int]
    """The way to each worker's inbox."""

    @property
    def descriptors(self) -> list[int]:
        own = self.listener, self.channel, self.shared_memory, self.inbox
        return [*own, *self.outboxes.values()]


class WorkerMachine(Machine):
    """Call `connect` on the event loop, before anything else that is async."""

    def __init__(self, plan: WorkerPlan) -> None:
        super().__init__()
        for descriptor in plan.descriptors:  # or a job's process would keep the port open
            os.set_inheritable(descriptor, False)
        self.node_name, self.worker = plan.node_name, plan.worker
        self.workers = range(1, len(plan.outboxes) + 1)
        self.listener = socket.socket(fileno=plan.listener)
        self.sockets = SocketPassing(plan.inbox, plan.outboxes)
        self.directory = cast(Directory, _MainDirectory(self, plan.directory_lasts))
        self._openings = cast(Openings, _InMainProcess(self))
        self._memory = SharedMemory(plan.shared_memory)
        self._channel_end = socket.socket(fileno=plan.channel)

    async def connect(self) -> Channel:
        self.handlers["ping"] = partial(asyncio.sleep, 0)
        self.channel = await Channel.open(self._channel_end, self.handlers)
        return self.channel

    def numbers(self, name: str) -> Numbers:
        return self._memory.numbers(FOR_ALL, name)

    def counts(self, name: str) -> WorkerCounts:
        tables = {worker: self._memory.numbers(worker, name) for worker in self.workers}
        return WorkerCounts(tables.pop(self.worker), tables)

    async def ask(
        self, worker: int, name: str, *arguments: object, seconds: float = ANSWER_SECONDS
    ) -> Any:
        if worker == self.worker:
            return await super().ask(worker, name, *arguments)
        return await self.channel.call_within(seconds, "ask", worker, name, *arguments)

    async def survey(self, name: str) -> dict[int, Any]:
        answers: dict[int, Any] = await self.channel.call_within(2 * ANSWER_SECONDS, "survey", name)
        return answers

    async def metrics(self) -> Any:
        return await self.channel.call("metrics")

    async def wait_for_other_workers(self) -> None:
        await self.channel.call("wait_for_other_workers")


class _InMainProcess:
    """Stands for an object of the main process, whose methods are among its channel's handlers."""

    def __init__(self, machine: WorkerMachine) -> None:
        self._machine = machine

    def __getattr__(self, method: str) -> Handler:
        return partial(self._machine.channel.call, method)


class _MainDirectory(_InMainProcess):
    """The main process's `SqliteDirectory`, as a worker sees it."""

    shared = True
    networked = False

    def __init__(self, machine: WorkerMachine, lasting: bool) -> None:
        super().__init__(machine)
        self.lasting = lasting

    async def close(self) -> None:
        """The other workers go on using it."""
