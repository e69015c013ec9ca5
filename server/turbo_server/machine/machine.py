"""What a node needs of the other workers on its machine. A node that runs alone has none."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any

from turbo_server.machine.channel import Handler, NoAnswer
from turbo_server.machine.openings import OpenedRooms, Openings
from turbo_server.shares.numbers import Numbers, WorkerCounts, own_numbers

ANSWER_SECONDS = 1.0


def new_node_name() -> str:
    return secrets.token_hex(6)


class Machine:
    """The machine of a node that runs alone. `WorkerMachine` is that of one among several."""

    def __init__(self) -> None:
        self.node_name = new_node_name()
        self.worker = 1
        self.workers = range(1, 2)
        self.handlers: dict[str, Handler] = {}
        """What this worker answers, by the name that it is asked by."""
        self._openings = Openings()
        # Only one request waits for the machine's turn. If this worker died, each that did would
        # be given a turn in vain, and hold up the other workers until its time ran out.
        self._next_to_open = asyncio.Lock()

    @property
    def has_other_workers(self) -> bool:
        return len(self.workers) > 1

    def numbers(self, name: str) -> Numbers:
        """Every worker that gives this name reads and writes the same numbers."""
        return own_numbers()

    def counts(self, name: str) -> WorkerCounts:
        return WorkerCounts()

    async def ask(
        self, worker: int, name: str, *arguments: object, seconds: float = ANSWER_SECONDS
    ) -> Any:
        """Calls one of a worker's handlers. Raises NoAnswer if another worker's takes too long."""
        return await self.handlers[name](*arguments)

    async def ask_all(
        self,
        name: str,
        *arguments: object,
        among: Iterable[int] | None = None,
        seconds: float = ANSWER_SECONDS,
    ) -> dict[int, Any]:
        """The answers by worker, this one's included. A worker that is silent is left out."""
        answers: dict[int, Any] = {}

        async def ask(worker: int) -> None:
            with suppress(NoAnswer):
                answers[worker] = await self.ask(worker, name, *arguments, seconds=seconds)

        await asyncio.gather(*map(ask, self.workers if among is None else among))
        return dict(sorted(answers.items()))

    async def survey(self, name: str) -> dict[int, Any]:
        """As `ask_all`, for what anyone may ask at any rate. Answers may be a moment old."""
        return await self.ask_all(name)

    async def metrics(self) -> Any:
        """What the handler of that name gives, added up over the workers."""
        return await self.handlers["metrics"]()

    async def wait_for_other_workers(self) -> None:
        """Returns once every worker has called this, or at once in one that replaces another."""

    @asynccontextmanager
    async def turn_to_open_a_room(self, address: str | None) -> AsyncIterator[OpenedRooms]:
        """Gives that address's rooms, and keeps what is done to them."""
        async with self._next_to_open:
            turn, rooms = await self._openings.begin_turn(address)
            try:
                yield rooms
            finally:
                await self._openings.end_turn(turn, address, rooms)
