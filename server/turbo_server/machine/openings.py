"""Has a machine open one room at a time, and remembers which rooms each address has opened."""

import asyncio

from cachetools import LRUCache

OpenedRooms = dict[str, str]
"""Rooms' ids by their codes, oldest first. Some may have closed since."""

_LONGEST_TURN_SECONDS = 3.0  # after which the worker that has the turn has died or hung
_ADDRESSES_REMEMBERED = 20_000


class Openings:
    """Without turns, workers that each saw space for one more room would each open one."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._turn = 0
        self._deadline: asyncio.TimerHandle | None = None
        self._by_address: LRUCache[str, OpenedRooms] = LRUCache(_ADDRESSES_REMEMBERED)

    async def begin_turn(self, address: str | None) -> tuple[int, OpenedRooms]:
        await self._lock.acquire()
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(_LONGEST_TURN_SECONDS, self._release, self._turn)
        return self._turn, self._by_address.get(address, {}) if address else {}

    async def end_turn(self, turn: int, address: str | None, rooms: OpenedRooms) -> None:
        if address:
            self._by_address[address] = rooms
        self._release(turn)

    def _release(self, turn: int) -> None:
        if turn == self._turn and self._deadline:
            self._turn += 1
            self._deadline.cancel()
            self._lock.release()
