"""One worker of `serve --workers`. The main process starts it, and gives it its plan on stdin."""

import asyncio
import logging
import os
import pickle
import sys
import time
from contextlib import suppress

from turbo_server.assembly import build_node
from turbo_server.directory.interface import DirectoryError
from turbo_server.logs import start_logging
from turbo_server.machine.worker_machine import WorkerMachine
from turbo_server.process_tuning import run_node
from turbo_server.store.error import StoreError
from turbo_server.tables.catalogue import TableCatalogue
from turbo_server.web.lan_address import lan_url
from turbo_server.web.server import GameServer, create_server

log = logging.getLogger(__name__)


def main() -> None:
    plan, settings, tables = pickle.load(sys.stdin.buffer)
    start_logging(settings.log_level, settings.log_format == "json", plan.worker)
    machine = WorkerMachine(plan)
    directory = None if settings.redis_url else machine.directory
    try:
        node = build_node(
            settings,
            TableCatalogue(tables),
            time.perf_counter,
            machine=machine,
            directory=directory,
        )
    except (StoreError, DirectoryError) as error:
        log.error("%s", error)
        sys.exit(1)
    lan = lan_url(*machine.listener.getsockname()[:2])
    server = create_server(node, lan, other_workers=machine.sockets)
    run_node(_serve(machine, server), node.registry.count_races)


async def _serve(machine: WorkerMachine, server: GameServer) -> None:
    channel = await machine.connect()
    channel.listening.add_done_callback(_end_at_once)
    await server.serve([machine.listener])


def _end_at_once(listening: "asyncio.Task[None]") -> None:
    """The data folder's lock has gone with the main process, and the next run needs the port."""
    if not listening.cancelled():
        log.error("the main process has died, so this worker ends too")
        os._exit(1)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # a service manager may send SIGINT to every process
        main()
