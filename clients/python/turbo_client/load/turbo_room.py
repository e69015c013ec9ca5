"""A room of simulated drivers and spectators on a Tabletop Turbo server."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any
from urllib.parse import quote

import httpx

from turbo_client.client import Invite, request_json
from turbo_client.load.client_stats import StatsCollector
from turbo_client.load.simulated_client import SimulatedClient
from turbo_client.load.steering import Steering
from turbo_client.load.turbo_socket import ExtraSocket, TurboClient
from turbo_protocol import Refusal

_FOLLOW_SECONDS = 20
_FOLLOW_RETRY_SECONDS = 0.25
_STALL_SECONDS = 3.0


@dataclass(frozen=True)
class RoomSize:
    """How many clients of each kind a room has."""

    drivers: int = 8
    spectators: int = 0
    slow_readers: int = 0
    """Spectators that keep pausing their reading, so that the server's writes back up."""
    extra_sockets: int = 0
    """For each driver."""


class TurboRoom:
    """A `SimulatedRoom` whose host starts a new race whenever one ends."""

    def __init__(
        self,
        http: httpx.AsyncClient,
        site: str,
        options: dict[str, object],
        stats: StatsCollector,
        size: RoomSize,
        **join_keys: object,
    ) -> None:
        self.drivers: list[SimulatedClient] = []
        self._http, self._site, self._stats, self._size = http, site, stats, size
        self._options = {"laps": 99, "items": False, "moving": False} | options
        self._join_keys = join_keys
        self._clients: list[TurboClient] = []
        self._code = self._socket_url = ""
        self._tasks: set[asyncio.Task[None]] = set()
        self._grid_size = size.drivers
        # Every client hears of a race, and may hear again when it comes back.
        self._last_finished = self._last_saved = ""

    async def open(self) -> None:
        answer = await request_json(self._http, f"{self._site}api/rooms", self._options)
        self._code, self._socket_url = answer["code"], Invite.from_answer(self._site, answer).socket
        table, route = self._options["table"], self._options.get("route", "main")
        guide_url = f"{self._site}api/tables/{quote(str(table))}/guide?route={quote(str(route))}"
        dashes = (await request_json(self._http, guide_url))["dashes"]
        uses_items = bool(self._options["items"])
        for n in range(self._size.drivers + self._size.spectators):
            steering = Steering(dashes) if n < self._size.drivers else None
            host_token = answer["token"] if n == 0 else None
            client = TurboClient(
                self._stats,
                steering,
                self._start_following,
                self._on_notice,
                host_token,
                uses_items,
                **self._join_keys,
            )
            self._clients.append(client)
            await self._connect(client)
        if self._grid_size < self._size.drivers:
            most = f"{self._grid_size} cars, and not {self._size.drivers}"
            raise Refusal("room_full", f"the table {table} has room for {most}")
        for _ in range(self._size.slow_readers):
            # A collector of its own keeps a slow reader out of the figures.
            reader = TurboClient(StatsCollector(), None, lambda _: None, lambda *_: None)
            self._clients.append(reader)
            await reader.connect(self._socket_url, receive_buffer_bytes=2048)
            self._tasks.add(asyncio.create_task(_stall_repeatedly(reader)))
        self.drivers = [*self._clients[: self._size.drivers]]
        self.start_race()

    def start_race(self) -> None:
        self._clients[0].send_request("start")
        self._clients[0].expect_snapshots()

    async def churn(self, chance: Random) -> None:
        await self._reconnect(chance.choice(self._clients[: self._size.drivers]), 0.3)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        for client in self._clients:
            client.send_request("leave")
            client.close()

    def _on_notice(self, client: TurboClient, notice: dict[str, Any]) -> None:
        if notice["type"] == "room":
            self._grid_size = notice.get("grid_size", self._grid_size)
        elif notice["type"] == "results":
            if notice["digest"] != self._last_finished:
                self._last_finished = notice["digest"]
                self._stats.current.races_finished += 1
            if client is self._clients[0]:
                self._on_results(will_be_saved=bool(notice.get("replay")))
        elif notice["type"] == "saved" and notice["replay"] != self._last_saved:
            self._last_saved = notice["replay"]
            self._stats.current.races_saved += 1
            self._on_saved()

    def _on_results(self, will_be_saved: bool) -> None:
        self.start_race()

    def _on_saved(self) -> None:
        """Called once for each race that the server says is on disk."""

    async def _reconnect(self, client: TurboClient, away_seconds: float) -> None:
        if client.transport:  # otherwise it is following the room
            client.close()
            await asyncio.sleep(away_seconds)
            await self._connect(client)

    async def _connect(self, client: TurboClient) -> None:
        await client.connect(self._socket_url)
        for _ in range(self._size.extra_sockets if client.is_driver else 0):
            extra = ExtraSocket(client)
            await extra.connect(self._socket_url)
            client.extras.append(extra)

    def _start_following(self, client: TurboClient) -> None:
        task = asyncio.create_task(self._follow(client))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _follow(self, client: TurboClient) -> None:
        self._stats.searching += 1
        try:
            await asyncio.wait_for(self._rejoin(client), _FOLLOW_SECONDS)
            self._stats.current.moves += 1
        except TimeoutError:
            client.close()
            self._stats.current.errors["a room was not found again"] += 1
        finally:
            self._stats.searching -= 1

    async def _rejoin(self, client: TurboClient) -> None:
        """Looks the room up again and joins it, as the page does."""
        while True:
            client.close()
            await asyncio.sleep(_FOLLOW_RETRY_SECONDS)
            with suppress(Refusal, OSError):
                answer = await request_json(self._http, f"{self._site}api/rooms/{self._code}")
                self._socket_url = Invite.from_answer(self._site, answer).socket
                await self._connect(client)
                return


async def _stall_repeatedly(reader: SimulatedClient) -> None:
    while reader.transport:
        reader.transport.pause_reading()
        await asyncio.sleep(_STALL_SECONDS)
        if reader.transport:
            reader.transport.resume_reading()
        await asyncio.sleep(1)
