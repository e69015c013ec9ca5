"""One room of simulated people."""

import asyncio
import random
from typing import Any, Protocol
from urllib.parse import quote

import httpx
import msgpack

from turbo_client.client import Invite, ask
from turbo_client.load.peer import Peer
from turbo_client.load.steering import Steering
from turbo_client.load.tally import Meter
from turbo_protocol import VERSION, Refusal
from turbo_protocol.wire import DRIVE

_THROTTLE_AT = 14  # in a racer's record
_DRIVES_PER_PROBE = 5
_STALL_SECONDS = 3.0


class Party(Protocol):
    drivers: list[Peer]

    async def open(self) -> None: ...

    async def churn(self) -> None:
        """Have somebody drop out and come back."""

    def close(self) -> None: ...


class Player(Peer):
    """A driver if it has steering, and otherwise a spectator."""

    def __init__(self, meter: Meter, steering: Steering | None, token: str | None = None) -> None:
        super().__init__(meter, steering is not None)
        self._steering = steering
        self._token = token
        self._host = token is not None
        self._seat = self._row = self._drives = 0
        self._snapshot = b""
        self._probe: tuple[int, float] | None = None

    def say(self, kind: str, **keys: object) -> None:
        self.send(msgpack.packb({"type": kind, **keys}))

    def opened(self) -> None:
        role = "driver" if self.driver else "spectator"
        self.say("join", version=VERSION, name="Load", role=role, token=self._token, bot=True)

    def heard(self, message: bytes, now: float) -> None:
        if message[0] & 0xF0 != 0x90:  # not an array
            self._note(msgpack.unpackb(message))
            return
        self._snapshot = message
        self.count_snapshot(len(message), now)
        if self._probe and self._record()[_THROTTLE_AT] == self._probe[0]:
            self.meter.tally.input_delays.add(now - self._probe[1])
            self._probe = None

    def drive(self, now: float) -> None:
        assert self._steering
        pedal, steer = self._steering.controls(self._record())
        self._drives += 1
        # The throttle's last bit marks one drive in five, to be looked for in the snapshots.
        marked = self._drives % _DRIVES_PER_PROBE == 0
        throttle = pedal + marked
        if marked:
            self._probe = (throttle, now)
        self.send(msgpack.packb([DRIVE, 0, self._seat, throttle, 0, steer, 0]))
        if self._steering.gives_up():
            self.say("respawn", seat=self._seat)

    def _record(self) -> bytes:
        state: bytes = msgpack.unpackb(self._snapshot)[2]
        return state[state[0] + self._row * state[2] :]

    def _note(self, notice: dict[str, Any]) -> None:
        if notice["type"] == "welcome":
            self._token, self._seat = notice["token"], (notice["seats"] or [0])[0]
            self.admit()
        elif notice["type"] == "race" and self.driver:
            self._row = [racer["seat"] for racer in notice["racers"]].index(self._seat)
            self.racing, self._probe = False, None
        elif notice["type"] == "results" and self._host:
            self.say("start")
        elif notice["type"] == "error" and not self.admit(
            Refusal(notice["code"], notice["message"])
        ):
            self.meter.tally.errors[notice["code"]] += 1


class TurboParty:
    def __init__(
        self,
        http: httpx.AsyncClient,
        site: str,
        options: dict[str, object],
        meter: Meter,
        crowd: tuple[int, int, int],
    ) -> None:
        """`crowd` is how many drivers, spectators and slow readers it has."""
        self.drivers: list[Peer] = []
        self._http, self._site, self._meter, self._crowd = http, site, meter, crowd
        self._options = {"laps": 99, "private": True} | options
        self._players: list[Player] = []
        self._socket = ""
        self._stalling: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        answer = await ask(self._http, f"{self._site}api/rooms", self._options)
        self._socket = Invite.from_answer(self._site, answer).socket
        table, route = self._options["table"], self._options.get("route", "main")
        guide = f"{self._site}api/tables/{quote(str(table))}/guide?route={quote(str(route))}"
        dashes = (await ask(self._http, guide))["dashes"]
        drivers, spectators, slow_readers = self._crowd
        for n in range(drivers + spectators):
            await self._add(
                Player(
                    self._meter,
                    Steering(dashes) if n < drivers else None,
                    None if n else answer["token"],
                )
            )
        for _ in range(slow_readers):
            reader = await self._add(Player(Meter(), None), receive_buffer=2048)
            self._stalling.append(asyncio.create_task(_stall(reader)))
        self.drivers = [*self._players[:drivers]]
        self._players[0].say("start")

    async def churn(self) -> None:
        driver = random.choice(self.drivers)
        driver.close()
        await asyncio.sleep(0.3)
        await driver.connect(self._socket)

    def close(self) -> None:
        for task in self._stalling:
            task.cancel()
        for player in self._players:
            player.say("leave")
            player.close()

    async def _add(self, player: Player, receive_buffer: int = 0) -> Player:
        self._players.append(player)
        await player.connect(self._socket, receive_buffer)
        return player


async def _stall(reader: Peer) -> None:
    while reader.transport:
        reader.transport.pause_reading()
        await asyncio.sleep(_STALL_SECONDS)
        if reader.transport:
            reader.transport.resume_reading()
        await asyncio.sleep(1)
