"""The load generator's parties for the Colyseus room in bench/colyseus."""

import httpx

from turbo_client.load.peer import Peer
from turbo_client.load.tally import Meter

JOIN_ROOM, STATE_PATCH, DATA_BYTES = 10, 15, 17
DRIVE = 1


class ColyseusPlayer(Peer):
    def heard(self, message: bytes, now: float) -> None:
        if message[0] == STATE_PATCH:
            self.count_snapshot(len(message), now)
        elif message[0] == JOIN_ROOM:
            self.send(bytes([JOIN_ROOM]))
            self.admit()

    def drive(self, now: float) -> None:
        self.send(bytes([DATA_BYTES, DRIVE, 255, 0, int(now * 50) % 100, 0]))


class ColyseusParty:
    def __init__(self, http: httpx.AsyncClient, site: str, meter: Meter) -> None:
        self.drivers: list[Peer] = [ColyseusPlayer(meter, driver=True) for _ in range(8)]
        self._http = http
        self._site = site

    async def open(self) -> None:
        path = "create/race"
        for driver in self.drivers:
            seat = (await self._http.post(f"{self._site}matchmake/{path}", json={})).json()
            path = f"joinById/{seat['roomId']}"
            room = f"{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"
            await driver.connect(self._site.replace("http", "ws", 1) + room)

    async def churn(self) -> None:
        raise NotImplementedError("the comparison is of steady rooms")

    def close(self) -> None:
        for driver in self.drivers:
            driver.close()
