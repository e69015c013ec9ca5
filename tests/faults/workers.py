"""A real `serve --workers`, which can stand in for a `Fleet` in the drills."""

import asyncio
import signal
import sqlite3
from contextlib import closing, contextmanager, suppress

import psutil
from prometheus_client.parser import text_string_to_metric_families

from bench.serving import free_port
from tests.faults.fleet import Fleet
from tests.server.cli.running import SHORT_TABLES, WITH_METRICS, metrics_of, read_url, started


class Workers(Fleet):
    """Its `ports` are its workers' numbers."""

    def __init__(self, stack, folder, count=2):
        self.stack, self.folder, self.port = stack, folder, free_port()
        self.url, self.ports = f"http://127.0.0.1:{self.port}/", list(range(1, count + 1))
        self.flags = ["--workers", count, "--data-dir", folder, "--tables", SHORT_TABLES]
        self.flags += ["--no-address-limits"]

    async def start(self, proxy=None):
        flags = ["--port", self.port, "--json", *WITH_METRICS, *self.flags]
        self.main = self.stack.enter_context(started("serve", *flags))
        await asyncio.to_thread(read_url, self.main)
        for worker in self.nodes.values():  # a paused one would not notice the main process end
            self.stack.callback(_kill, worker)

    @property
    def nodes(self):
        found = {}
        for child in psutil.Process(self.main.pid).children():
            with suppress(psutil.Error, IndexError, ValueError):  # it is starting, or has ended
                found[int(child.cmdline()[-1])] = child
        return found

    @contextmanager
    def only(self, worker):
        """Pauses the others, so that this one accepts what connects."""
        others = [process for number, process in self.nodes.items() if number != worker]
        for process in others:
            process.suspend()
        try:
            yield
        finally:
            for process in others:
                process.resume()

    async def restart(self, worker):
        restarts = (await self.metrics())["tabletop_worker_restarts_total"]
        self.nodes[worker].send_signal(signal.SIGTERM)
        await self.replaced(restarts + 1)

    async def replaced(self, restarts=1):
        wanted = {"tabletop_worker_restarts_total": restarts, "tabletop_workers": len(self.ports)}
        async with asyncio.timeout(60):
            while not wanted.items() <= (await self.metrics()).items():  # noqa: ASYNC110
                await asyncio.sleep(0.2)

    async def get(self, path, port=None):
        return await super().get(path)

    async def metrics(self):
        """A sample with one label is under its name and that label's value."""
        families = text_string_to_metric_families(await asyncio.to_thread(metrics_of, self.url))
        samples = (sample for family in families for sample in family.samples)
        return {" ".join([each.name, *each.labels.values()]): each.value for each in samples}

    async def rooms(self):
        metrics = await self.metrics()
        return {worker: metrics[f"tabletop_worker_rooms {worker}"] for worker in self.ports}

    def count_replays(self):
        with closing(sqlite3.connect(self.folder / "tabletop.sqlite3")) as db:
            return db.execute("SELECT count(*) FROM replays").fetchone()[0]


def _kill(process):
    with suppress(psutil.NoSuchProcess):
        process.kill()
