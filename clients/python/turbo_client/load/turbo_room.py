"""A room of simulated drivers and spectators on a Tabletop Turbo server."""

import asyncio
import random
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import httpx
import msgpack

from turbo_client.client import Invite, request_json
from turbo_client.load.client_stats import StatsCollector
from turbo_client.load.simulated_client import SimulatedClient
from turbo_client.load.steering import Steering
from turbo_protocol import VERSION, Refusal
from turbo_protocol.wire import DRIVE

_THROTTLE_OFFSET = 14  # within a racer's record in a snapshot
_DRIVES_PER_PROBE = 5
_DRIVES_PER_ITEM = 60
_STALL_SECONDS = 3.0


@dataclass(frozen=True)
class RoomSize:
    """How many clients of each kind a room has."""

    drivers: int = 8
    spectators: int = 0
    slow_readers: int = 0
    """Spectators that keep pausing their reading, so that the server's writes back up."""


class TurboClient(SimulatedClient):
    """A driver if it has steering, and otherwise a spectator."""

    def __init__(
        self,
        stats: StatsCollector,
        steering: Steering | None,
        token: str | None = None,
        asks_for_bodies: bool = False,
    ) -> None:
        super().__init__(stats, steering is not None)
        self._steering = steering
        self._token = token
        self._asks_for_bodies = asks_for_bodies
        self._is_host = token is not None
        self._seat = self._row = self._drives_sent = 0
        self._snapshot = b""
        self._probe: tuple[int, float] | None = None
        """A throttle value that is awaited in the snapshots, and when it was sent."""

    def send_request(self, kind: str, **keys: object) -> None:
        self.send(msgpack.packb({"type": kind, **keys}))

    def on_open(self) -> None:
        role = "driver" if self.is_driver else "spectator"
        self.send_request(
            "join",
            version=VERSION,
            name="Load",
            role=role,
            token=self._token,
            bot=True,
            **({"bodies": True} if self._asks_for_bodies else {}),
        )

    def on_message(self, message: bytes, now: float) -> None:
        if message[0] & 0xF0 != 0x90:  # not a msgpack array, so a notice and not a snapshot
            self._on_notice(msgpack.unpackb(message))
            return
        self._snapshot = message
        self.count_snapshot(len(message), now)
        if self._probe and self._own_record()[_THROTTLE_OFFSET] == self._probe[0]:
            self.stats.current.input_delays.add(now - self._probe[1])
            self._probe = None

    def drive(self, now: float) -> None:
        assert self._steering
        pedal, steer = self._steering.controls(self._own_record())
        self._drives_sent += 1
        # One drive in five has an odd throttle. The time until a snapshot shows that value is the
        # input delay.
        marked = self._drives_sent % _DRIVES_PER_PROBE == 0
        throttle = pedal + marked
        if marked:
            self._probe = (throttle, now)
        self.send(msgpack.packb([DRIVE, 0, self._seat, throttle, 0, steer, 0]))
        if self._asks_for_bodies and self._drives_sent % _DRIVES_PER_ITEM == 0:
            self.send_request("use_item", seat=self._seat)
        if self._steering.wants_respawn():
            self.send_request("respawn", seat=self._seat)

    def _own_record(self) -> bytes:
        """The latest snapshot's bytes, from this driver's record on. `layout.py` describes them."""
        state: bytes = msgpack.unpackb(self._snapshot)[2]
        return state[state[0] + self._row * state[2] :]

    def _on_notice(self, notice: dict[str, Any]) -> None:
        if notice["type"] == "welcome":
            self._token, self._seat = notice["token"], (notice["seats"] or [0])[0]
            self.finish_joining()
        elif notice["type"] == "race" and self.is_driver:
            self._row = [racer["seat"] for racer in notice["racers"]].index(self._seat)
            self.racing, self._probe = False, None
        elif notice["type"] == "results" and self._is_host:
            self.send_request("start")
        elif notice["type"] == "error":
            join_refused = self.finish_joining(Refusal(notice["code"], notice["message"]))
            if not join_refused:
                self.stats.current.errors[notice["code"]] += 1


class TurboRoom:
    """A `SimulatedRoom` whose host starts a new race whenever one ends."""

    def __init__(
        self,
        http: httpx.AsyncClient,
        site: str,
        options: dict[str, object],
        stats: StatsCollector,
        size: RoomSize,
    ) -> None:
        self.drivers: list[SimulatedClient] = []
        self._http, self._site, self._stats, self._size = http, site, stats, size
        self._options = {"laps": 99, "private": True} | options
        self._clients: list[TurboClient] = []
        self._socket_url = ""
        self._stall_tasks: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        answer = await request_json(self._http, f"{self._site}api/rooms", self._options)
        self._socket_url = Invite.from_answer(self._site, answer).socket
        table, route = self._options["table"], self._options.get("route", "main")
        guide_url = f"{self._site}api/tables/{quote(str(table))}/guide?route={quote(str(route))}"
        dashes = (await request_json(self._http, guide_url))["dashes"]
        has_bodies = bool(self._options.get("items") or self._options.get("moving"))
        for n in range(self._size.drivers + self._size.spectators):
            steering = Steering(dashes) if n < self._size.drivers else None
            host_token = answer["token"] if n == 0 else None
            await self._connect(TurboClient(self._stats, steering, host_token, has_bodies))
        for _ in range(self._size.slow_readers):
            # A collector of its own keeps a slow reader out of the figures.
            reader = await self._connect(
                TurboClient(StatsCollector(), None), receive_buffer_bytes=2048
            )
            self._stall_tasks.append(asyncio.create_task(_stall_repeatedly(reader)))
        self.drivers = [*self._clients[: self._size.drivers]]
        self._clients[0].send_request("start")

    async def churn(self) -> None:
        driver = random.choice(self.drivers)
        driver.close()
        await asyncio.sleep(0.3)
        await driver.connect(self._socket_url)

    def close(self) -> None:
        for task in self._stall_tasks:
            task.cancel()
        for client in self._clients:
            client.send_request("leave")
            client.close()

    async def _connect(self, client: TurboClient, receive_buffer_bytes: int = 0) -> TurboClient:
        self._clients.append(client)
        await client.connect(self._socket_url, receive_buffer_bytes)
        return client


async def _stall_repeatedly(reader: SimulatedClient) -> None:
    while reader.transport:
        reader.transport.pause_reading()
        await asyncio.sleep(_STALL_SECONDS)
        if reader.transport:
            reader.transport.resume_reading()
        await asyncio.sleep(1)
