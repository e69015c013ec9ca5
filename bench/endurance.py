"""Ten minutes of people coming and going, and then a forced stall. Linux only.

Run with: python -m bench.endurance
"""

import asyncio
import os
import signal
from functools import partial

import httpx

from bench.serving import serving
from turbo_client.load.crowd import Crowd
from turbo_client.load.gauges import Reading, figures_between, read_gauges
from turbo_client.load.party import TurboParty
from turbo_client.load.run import Load
from turbo_client.load.tally import Meter
from turbo_server.process import run_fast

ROOMS = 10
MINUTES = 10
STALL_SECONDS = 0.5


async def reading(load: Load) -> Reading:
    found = await load.gauges()
    assert found, "the server's metrics did not come"
    return found


async def churn(load: Load) -> None:
    await load.hold(ROOMS, 1)
    first = await reading(load)
    for minute in range(1, MINUTES + 1):
        figures = await load.hold(ROOMS, 57)  # and a warm-up, in which the churn goes on
        server = figures_between(first, await reading(load))
        print(
            f"Minute {minute}: {server.memory_mb:.1f} MB, {server.descriptors:.0f} descriptors, "
            f"{figures.snapshots_per_second:.1f} snapshots a second, errors {figures.errors}",
            flush=True,
        )
    print(f"{server.ticks_per_second:.3f} ticks a second, and {server.dropped_ticks:.0f} dropped")


async def stall(load: Load, pid: int) -> None:
    before = await reading(load)
    os.kill(pid, signal.SIGSTOP)
    await asyncio.sleep(STALL_SECONDS)
    os.kill(pid, signal.SIGCONT)
    await asyncio.sleep(0.2)
    woken = await reading(load)
    await asyncio.sleep(0.8)
    after = figures_between(woken, await reading(load))
    print(
        f"A stall of {STALL_SECONDS} s dropped {figures_between(before, woken).dropped_ticks:.0f} "
        f"ticks. From 0.2 s to 1 s after it, 99% of ticks were within "
        f"{after.tick_lateness_p99_ms} ms of their time, at {after.ticks_per_second:.0f} a second"
    )


async def main() -> None:
    with serving() as (url, pid):
        async with httpx.AsyncClient() as http:
            meter = Meter()
            options: dict[str, object] = {"table": "breakfast", "laps": 1}
            crowd = Crowd(meter, partial(TurboParty, http, url, options, meter, (8, 2, 0)), True)
            async with crowd.driving():
                load = Load(crowd, partial(read_gauges, http, url, None))
                await churn(load)
                await stall(load, pid)


if __name__ == "__main__":
    run_fast(main())
