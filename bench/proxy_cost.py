"""What a proxy costs: the same rooms on one node, reached directly, through nginx and Caddy.

The node and its proxy share one core, and the load generator has the other. Linux only.

Run with: python -m bench.proxy_cost
"""

import asyncio
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlsplit

from bench.pinned_server import loading, starting_on_server_core, turbo_rooms
from bench.reverse_proxies import PROXIES, RunningProxy, caddy, nginx
from bench.serving import free_port, serve_command, serving
from bench.versus import MEASURE_SECONDS, PAGE_SNAPSHOTS_PER_SECOND, RUNS, median_and_range
from turbo_server.process_tuning import run_fast

ROOMS = 25
DIRECT = "direct"


class Run(NamedTuple):
    """One measurement."""

    node_cpu: float
    proxy_over_node: float
    gap_p99_ms: float


def start_proxy(name: str, folder: Path, port: int, node: str) -> RunningProxy:
    """With no routing, which a cluster does only as a socket opens."""
    if name == "caddy":
        return caddy(folder, f"http://127.0.0.1:{port} {{\nreverse_proxy {node}\n}}\n")
    return nginx(
        folder,
        f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass http://{node};"
        "proxy_http_version 1.1; proxy_set_header Host $http_host;"
        "proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection; }}",
    )


async def measure(way: str) -> Run:
    with ExitStack() as stack:
        with starting_on_server_core():
            url, node = stack.enter_context(serving(serve_command()))
            proxy = None
            if way != DIRECT:
                folder, port = Path(stack.enter_context(TemporaryDirectory())), free_port()
                proxy = stack.enter_context(start_proxy(way, folder, port, urlsplit(url).netloc))
                url = f"http://127.0.0.1:{port}/"
        await asyncio.sleep(3)
        async with loading(url, node, turbo_rooms(), PAGE_SNAPSHOTS_PER_SECOND) as server:
            await server.measure(ROOMS, 2)
            pids = [node, proxy] if proxy else [node]
            figures, cpu = await server.measure_each(ROOMS, MEASURE_SECONDS, pids)
    assert figures.gap_p99_ms, figures
    assert not figures.errors, figures.errors
    return Run(cpu[0], sum(cpu[1:]) / cpu[0], figures.gap_p99_ms)


async def compare() -> None:
    runs: dict[str, list[Run]] = {way: [] for way in (DIRECT, *PROXIES)}
    for _ in range(RUNS):
        for way, done in runs.items():
            done.append(await measure(way))
    for way, done in runs.items():
        node, proxy, gap = (median_and_range(list(each), 2) for each in zip(*done, strict=True))
        print(f"{way}\n  the node's share of a core: {node}")
        print(f"  the proxy's CPU over the node's: {proxy}\n  99% of gaps, in ms: {gap}")


if __name__ == "__main__":
    run_fast(compare())
