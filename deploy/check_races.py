"""Drives a lap in each of two rooms, and checks that both races were stored.

check-containers runs this in a node, with the proxy's address. It needs TABLETOP_ADMIN_TOKEN.
"""

import asyncio
import os
import sys
from contextlib import aclosing

import httpx

from racing_core import Replay, verify
from turbo_client import Invite, example, race_online

_ROOMS = 2
_MOST_SECONDS = 180


async def check_one_race(site: str, http: httpx.AsyncClient) -> None:
    invite = await Invite.open(site, laps=1, items=False, moving=False)
    async with aclosing(race_online(example.bot, invite, "Check")) as racing:
        results = await anext(racing)
    (driver,) = (each for each in results["standings"] if each["name"] == "Check")
    if not driver["finish_time"]:
        raise RuntimeError(f"the simulated driver did not finish in room {invite.code}")
    while True:  # a result may be shown before the store has it
        history = (await http.get("/api/admin/races")).raise_for_status().json()
        if any(race["replay"] == results["replay"] for race in history):
            break
        await asyncio.sleep(0.5)
    stored = (await http.get(f"/api/replays/{results['replay']}")).raise_for_status()
    verdict = await asyncio.to_thread(verify, Replay.load(stored.content))
    if not verdict.ok:
        raise RuntimeError(f"the stored replay of room {invite.code}: {verdict.message}")
    print(f"Room {invite.code}: a lap in {driver['finish_time']:.1f} s, stored and verified.")


async def main(site: str) -> None:
    operator = {"Authorization": f"Bearer {os.environ['TABLETOP_ADMIN_TOKEN']}"}
    async with httpx.AsyncClient(base_url=site, headers=operator, timeout=30) as http:
        try:
            async with asyncio.timeout(_MOST_SECONDS):
                await asyncio.gather(*(check_one_race(site, http) for _ in range(_ROOMS)))
        except TimeoutError:
            sys.exit(f"The races were not driven and stored within {_MOST_SECONDS} s.")
        load = (await http.get("/api/admin/load")).raise_for_status().json()
    if load["silent"]:
        sys.exit(f"These nodes do not answer: {', '.join(load['silent'])}")
    print(f"{len(load['nodes'])} nodes answer the console.")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
