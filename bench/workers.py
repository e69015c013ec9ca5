"""What a second core costs: one process, two workers, and two nodes behind nginx.

Each has all of its processes on one core, and the load generator has the other. So this measures
the CPU for each snapshot, and not how many more rooms a second core holds. It exits non-zero if
the workers miss a target. Linux only, with nginx, Redis and PostgreSQL.

Run with: python -m bench.workers [--rooms N] [--rate N] [--runs N]
"""

import argparse
import asyncio
import statistics
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import httpx
from prometheus_client.parser import text_string_to_metric_families

from bench.pinned_server import loading, starting_on_server_core, turbo_rooms
from bench.reverse_proxies import before_a_cluster
from bench.services import NotInstalled, Postgres, Redis, find_program, running
from bench.serving import METRICS_TOKEN, free_port, serve_command, serving
from bench.versus import RUNS, median_and_range
from turbo_protocol import Refusal
from turbo_protocol.layout import SNAPSHOTS_PER_SECOND
from turbo_server.process_tuning import run_fast

ROOMS = 50
MEASURE_SECONDS = 6
SPARE_RUNS = 2  # for those that do not count
LEAST_DELIVERED = 0.99
MOST_OVER_ONE_PROCESS = 1.1
MOST_OVER_CLUSTER = 0.6
LEAST_SHARE, MOST_SHARE = 0.4, 0.6

ONE, WORKERS, CLUSTER = "one process", "two workers", "two nodes behind nginx"

_START_SECONDS = 60
# Two nodes on one core make each other's ticks late, and a late node refuses new rooms.
_SERVE = [*serve_command(), "--no-lateness-limit"]


@dataclass(frozen=True)
class Deployment:
    """Servers that have been started."""

    url: str
    pids: list[int]
    """With their descendants, these are all that is charged to it."""
    metrics_urls: list[str]
    nodes: int
    rooms_metric: str = "tabletop_rooms"
    """Between them, the `metrics_urls` give one sample of it for each node."""
    database_pids: Sequence[int] = ()


@dataclass(frozen=True)
class Cost:
    """One measurement. CPU is in microseconds for each snapshot delivered."""

    cpu: float
    databases_cpu: float
    rooms: list[int]
    """On each node."""


Start = Callable[[ExitStack], Deployment]
Run = dict[str, Cost]


def one_process(stack: ExitStack) -> Deployment:
    url, pid = stack.enter_context(serving(_SERVE))
    return Deployment(url, [pid], [url], nodes=1)


def two_workers(stack: ExitStack) -> Deployment:
    url, pid = stack.enter_context(serving([*_SERVE, "--workers", "2"]))
    return Deployment(url, [pid], [url], nodes=2, rooms_metric="tabletop_worker_rooms")


def two_nodes(redis: Redis, postgres: Postgres, stack: ExitStack) -> Deployment:
    command = [*_SERVE, "--redis-url", redis.empty(), "--database-url", postgres.empty()]
    nodes = dict(stack.enter_context(serving(command)) for _ in range(2))
    folder, port = Path(stack.enter_context(TemporaryDirectory())), free_port()
    node_ports = [urlsplit(url).port or 0 for url in nodes]
    nginx = stack.enter_context(before_a_cluster("nginx", folder, port, node_ports))
    return Deployment(
        f"http://127.0.0.1:{port}/",
        [*nodes.values(), nginx],
        list(nodes),
        nodes=2,
        database_pids=[redis.process.pid, postgres.process.pid],
    )


async def rooms_on_each_node(deployment: Deployment) -> list[int]:
    headers = {"authorization": f"Bearer {METRICS_TOKEN}"}
    async with httpx.AsyncClient(headers=headers, timeout=_START_SECONDS) as http:
        answers = [await http.get(f"{url}metrics") for url in deployment.metrics_urls]
    return [
        round(sample.value)
        for answer in answers
        for family in text_string_to_metric_families(answer.raise_for_status().text)
        for sample in family.samples
        if sample.name == deployment.rooms_metric
    ]


async def wait_until_ready(deployment: Deployment) -> None:
    async with asyncio.timeout(_START_SECONDS):
        while True:
            with suppress(httpx.HTTPError):
                if len(await rooms_on_each_node(deployment)) == deployment.nodes:
                    break
            await asyncio.sleep(0.2)
    await asyncio.sleep(1)  # for each node to have heard of the other


async def measure(start: Start, rooms: int, rate: int) -> Cost | str:
    """The cost, or why the measurement does not count."""
    with ExitStack() as stack:
        with starting_on_server_core():
            deployment = start(stack)
        await wait_until_ready(deployment)
        own, databases = deployment.pids, deployment.database_pids
        try:
            async with loading(deployment.url, own[0], turbo_rooms(), rate) as server:
                figures, cpu = await server.measure_each(rooms, MEASURE_SECONDS, [*own, *databases])
                held = await rooms_on_each_node(deployment)
        except Refusal as refusal:
            return refusal.message
    if figures.errors:
        return f"errors: {figures.errors}"
    if (delivered := figures.snapshots_per_second / rate) < LEAST_DELIVERED:
        return (
            f"{delivered:.1%} of snapshots came, with the servers at {sum(cpu):.0%} of their core "
            f"and the generator at {figures.generator_cpu:.0%}"
        )
    each = [share / figures.total_snapshots_per_second * 1e6 for share in cpu]
    return Cost(sum(each[: len(own)]), sum(each[len(own) :]), held)


async def interleaved_runs(
    starts: dict[str, Start], wanted: int, rooms: int, rate: int
) -> list[Run]:
    """Those in which every deployment kept up."""
    order, runs = list(starts), list[Run]()
    for number in range(1, wanted + SPARE_RUNS + 1):
        run: Run = {}
        for name in order:
            cost = await measure(starts[name], rooms, rate)
            if isinstance(cost, str):
                print(f"Run {number} does not count. With {name}, {cost}", flush=True)
                break
            run[name] = cost
        else:
            runs.append(run)
            costs = ", ".join(f"{name} {run[name].cpu:.1f} µs" for name in starts)
            print(f"Run {number}: {costs}", flush=True)
        if len(runs) == wanted:
            break
        order.append(order.pop(0))  # so that none always has the same place in a run
    return runs


def workers_over(name: str, runs: list[Run]) -> list[float]:
    """Ratios are taken within each run, because the machine's speed drifts between runs."""
    return [run[WORKERS].cpu / run[name].cpu for run in runs]


def shares_of(worker: int, runs: list[Run]) -> list[float]:
    return [run[WORKERS].rooms[worker] / sum(run[WORKERS].rooms) for run in runs]


def print_figures(runs: list[Run]) -> None:
    whole = [run[CLUSTER].cpu + run[CLUSTER].databases_cpu for run in runs]
    over_whole = [run[WORKERS].cpu / cpu for run, cpu in zip(runs, whole, strict=True)]
    print("µs of CPU for each snapshot delivered")
    for name in (ONE, WORKERS, CLUSTER):
        print(f"  {name}: {median_and_range([run[name].cpu for run in runs], 1)}")
    print(f"  the same, with Redis and PostgreSQL: {median_and_range(whole, 1)}")
    print("Two workers' CPU, over that of")
    for name in (ONE, CLUSTER):
        print(f"  {name}: {median_and_range(workers_over(name, runs), 2)}")
    print(f"  the same, with Redis and PostgreSQL: {median_and_range(over_whole, 2)}")
    print("Share of the rooms")
    for worker in range(2):
        print(f"  worker {worker + 1}: {median_and_range(shares_of(worker, runs), 2)}")


def misses(runs: list[Run], wanted: int) -> list[str]:
    """Redis and PostgreSQL are left out, as they could be on another machine."""
    if len(runs) < wanted:
        return [f"Only {len(runs)} of {wanted} runs counted; try fewer --rooms, or a lower --rate"]
    found = [
        f"Two workers take {ratio:.3f} of the CPU of {name}, over {most}"
        for name, most in ((ONE, MOST_OVER_ONE_PROCESS), (CLUSTER, MOST_OVER_CLUSTER))
        if (ratio := statistics.median(workers_over(name, runs))) > most
    ]
    return found + [
        f"A worker held {share:.0%} of the rooms, outside {LEAST_SHARE:.0%} to {MOST_SHARE:.0%}"
        for share in shares_of(0, runs)
        if not LEAST_SHARE <= share <= MOST_SHARE
    ]


def main(rooms: int, rate: int, runs: int) -> list[str]:
    find_program("nginx", "nginx")
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        with starting_on_server_core():
            redis = stack.enter_context(running(Redis()))
            postgres = stack.enter_context(running(Postgres(folder)))
        starts: dict[str, Start] = {
            ONE: one_process,
            WORKERS: two_workers,
            CLUSTER: partial(two_nodes, redis, postgres),
        }
        print(f"{rooms} rooms of eight, at {rate} snapshots a second", flush=True)
        counted = run_fast(interleaved_runs(starts, runs, rooms, rate))
    print_figures(counted)
    return misses(counted, runs)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m bench.workers",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--rooms", type=int, default=ROOMS, help="of eight drivers")
    parser.add_argument("--rate", type=int, default=SNAPSHOTS_PER_SECOND, help="snapshots a second")
    parser.add_argument("--runs", type=int, default=RUNS)
    arguments = parser.parse_args()
    if min(vars(arguments).values()) < 1:
        parser.error("--rooms, --rate and --runs must be at least 1")
    return arguments


if __name__ == "__main__":
    try:
        sys.exit("\n".join(main(**vars(parse_arguments()))) or None)
    except NotInstalled as missing:
        sys.exit(str(missing))
