"""A room of simulated drivers on the Colyseus server in bench/colyseus."""

from random import Random

import httpx

from turbo_client.load.client_stats import StatsCollector
from turbo_client.load.simulated_client import SimulatedClient

JOIN_ROOM, STATE_PATCH, DATA_BYTES = 10, 15, 17  # the first byte of a Colyseus message
DRIVE = 1  # the type of message that server.js listens for


class ColyseusClient(SimulatedClient):
    """A driver that counts each state patch as a snapshot."""

    def on_message(self, message: bytes, now: float) -> None:
        if message[0] == STATE_PATCH:
            self.count_snapshot(len(message), now)
        elif message[0] == JOIN_ROOM:
            self.send(bytes([JOIN_ROOM]))
            self.finish_joining()

    def drive(self, now: float) -> None:
        self.send(bytes([DATA_BYTES, DRIVE, 255, 0, int(now * 50) % 100, 0]))


class ColyseusRoom:
    """A `SimulatedRoom` of eight drivers."""

    def __init__(self, http: httpx.AsyncClient, site: str, stats: StatsCollector) -> None:
        self.drivers: list[SimulatedClient] = [
            ColyseusClient(stats, is_driver=True) for _ in range(8)
        ]
        self._http = http
        self._site = site

    async def open(self) -> None:
        path = "create/race"
        for driver in self.drivers:
            seat = (await self._http.post(f"{self._site}matchmake/{path}", json={})).json()
            path = f"joinById/{seat['roomId']}"
            room = f"{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"
            await driver.connect(self._site.replace("http", "ws", 1) + room)

    async def churn(self, chance: Random) -> None:
        raise NotImplementedError("the comparison is of steady rooms")

    def close(self) -> None:
        for driver in self.drivers:
            driver.close()
