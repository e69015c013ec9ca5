"""A TCP proxy on loopback that delays what it carries, and can be told to drop it."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit


class Proxy:
    """Carries each connection to one port. In a blackout it passes nothing on."""

    def __init__(self, port: int, round_trip_ms: float, jitter_ms: float) -> None:
        self.url = ""
        self.blackout = False
        self._stalled_until = 0.0
        self._port = port
        self._delay_ms = round_trip_ms / 2
        self._jitter_ms = jitter_ms
        self._random = random.Random(1)
        self.tasks: set[asyncio.Task[None]] = set()

    def stall(self, seconds: float) -> None:
        """Hold everything back for a moment, as a lost packet does."""
        self._stalled_until = asyncio.get_running_loop().time() + seconds

    def accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.tasks.add(asyncio.create_task(self._carry(reader, writer)))

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        try:
            await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))
        finally:
            writer.close()
            far_writer.close()

    async def _pump(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Each way has its own jitter. Nothing overtakes, as nothing does in TCP."""
        loop = asyncio.get_running_loop()
        due = 0.0
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                delay_ms = self._delay_ms + self._random.uniform(-self._jitter_ms, self._jitter_ms)
                due = max(due + 1e-6, loop.time() + delay_ms / 1000, self._stalled_until)
                loop.call_at(due, self._deliver, writer, data)
        await asyncio.sleep(due - loop.time() + 0.01)
        while self.blackout:  # noqa: ASYNC110 (the news of a close is held up like all else)
            await asyncio.sleep(0.1)
        writer.close()

    def _deliver(self, writer: asyncio.StreamWriter, data: bytes) -> None:
        if not self.blackout and not writer.is_closing():
            writer.write(data)


@asynccontextmanager
async def delayed(url: str, round_trip_ms: float, jitter_ms: float = 0) -> AsyncIterator[Proxy]:
    """A slow way to the loopback server at `url`."""
    proxy = Proxy(urlsplit(url).port or 80, round_trip_ms, jitter_ms)
    server = await asyncio.start_server(proxy.accept, "127.0.0.1", 0)
    proxy.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
    try:
        yield proxy
    finally:
        server.close()
        for task in proxy.tasks:
            task.cancel()
        await asyncio.gather(*proxy.tasks, return_exceptions=True)
