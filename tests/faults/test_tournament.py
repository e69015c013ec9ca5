"""A whole tournament of simulated drivers, on real servers that are restarted in the middle."""

import asyncio
import csv
import signal
from contextlib import ExitStack, aclosing, suppress

import httpx
import pytest

from tests.faults.fleet import Fleet
from tests.faults.workers import Workers
from tests.waiting import eventually
from tests.webhook_receiver import webhook_receiver
from turbo_client import Invite, example, race_online

NO_SHOW = "Driver 5"


async def answer_when(http, path, condition, device=""):
    while True:
        with suppress(httpx.HTTPError):
            answer = (await http.get(path, headers={"x-device": device})).raise_for_status().json()
            if condition(answer):
                return answer
        await asyncio.sleep(0.5)


async def drive_every_heat(http, path, device):
    raced = [None]
    while True:
        bracket = await answer_when(
            http, path, lambda b: b["champion"] or b["your_room"] not in raced, device
        )
        if bracket["champion"]:
            return
        raced.append(bracket["your_room"])
        invite = await Invite.find(f"{http.base_url}?room={raced[-1]}")
        async with aclosing(race_online(example.bot, invite, device=device)) as racing:
            await anext(racing)


async def on_two_workers(stack, folder, flags, request):
    workers = Workers(stack, folder)
    workers.flags += flags
    await workers.start()

    async def restart():
        workers.main.send_signal(signal.SIGTERM)
        await asyncio.to_thread(workers.main.wait, 30)
        await workers.start()

    return workers.url, restart


async def on_a_cluster(stack, folder, flags, request):
    """Of two machines behind a proxy, each with two workers. They are restarted in turn."""
    redis_server, postgres = map(request.getfixturevalue, ("redis_server", "postgres"))
    fleet = Fleet(stack, folder, redis_server.empty(), postgres.empty())
    fleet.ports, fleet.flags = fleet.ports[:2], [*fleet.flags, *flags, "--workers", 2]
    await fleet.start()

    async def restart():
        for port in fleet.ports:
            await fleet.restart(port)

    return fleet.url, restart


@pytest.mark.timeout(300)
@pytest.mark.parametrize("serve", [on_two_workers, on_a_cluster])
async def test_24_drivers_with_a_no_show_and_a_restart_in_the_semi_finals(serve, tmp_path, request):
    with ExitStack() as stack:
        hook_url, posts = stack.enter_context(webhook_receiver())
        flags = ["--admin-token", "T", "--webhook-url", hook_url]
        url, restart = await serve(stack, tmp_path, flags, request)
        async with httpx.AsyncClient(base_url=url) as http:
            rules = {"name": "Open", "tables": ["oval"], "laps": 1, "check_in_seconds": 15}
            made = (await http.post("api/tournaments", json=rules)).json()
            path, names = f"api/tournaments/{made['id']}", [f"Driver {n}" for n in range(24)]
            for name in names:
                await http.post(f"{path}/entrants", json={"name": name}, headers={"x-device": name})
            await http.post(f"{path}/start", headers={"authorization": f"Bearer {made['token']}"})
            driving = asyncio.gather(
                *(drive_every_heat(http, path, name) for name in names if name != NO_SHOW)
            )

            semi = (await answer_when(http, path, lambda b: len(b["rounds"]) == 2))["rounds"][1]
            heat = f"api/rooms/{semi['heats'][0]['code']}"
            await answer_when(http, heat, lambda room: room["phase"] == "racing")
            await asyncio.sleep(5)
            await restart()

            await driving
            bracket = (await http.get(path)).json()
            export = await http.get("api/admin/races.csv", headers={"authorization": "Bearer T"})
            await eventually(lambda: len(posts) >= 6)

    rounds = [(each["title"], len(each["heats"])) for each in bracket["rounds"]]
    assert rounds == [("Heats", 3), ("Semi-finals", 2), ("Final", 1)]
    heats = [heat for each in bracket["rounds"] for heat in each["heats"]]
    assert [d["name"] for heat in heats for d in heat["drivers"] if not d["place"]] == [NO_SHOW]
    assert bracket["champion"]["name"] == heats[-1]["drivers"][0]["name"]
    in_bracket = sorted(
        (heat["replay"], d["place"], d["name"])
        for heat in heats
        for d in heat["drivers"]
        if d["place"]
    )
    rows = csv.DictReader(export.text.splitlines())
    assert sorted((row["replay"], int(row["place"]), row["name"]) for row in rows) == in_bracket
    posted = [
        (post.json["replay"], car["place"], car["name"])
        for post in posts
        for car in post.json["standings"]
    ]
    assert sorted(posted) == in_bracket


async def test_every_node_of_a_cluster_says_how_all_the_heats_stand(
    tmp_path, redis_server, postgres
):
    with ExitStack() as stack:
        fleet = Fleet(stack, tmp_path, redis_server.empty(), postgres.empty())
        await fleet.start()
        async with httpx.AsyncClient(base_url=fleet.url) as http:
            rules = {"name": "Open", "tables": ["oval"], "heat_size": 4}
            made = (await http.post("api/tournaments", json=rules)).json()
            path = f"api/tournaments/{made['id']}"
            for name in (f"Driver {n}" for n in range(24)):
                await http.post(f"{path}/entrants", json={"name": name}, headers={"x-device": name})
            organiser = {"authorization": f"Bearer {made['token']}"}
            (heats,) = (await http.post(f"{path}/start", headers=organiser)).json()["rounds"]
            for port in fleet.ports:
                live = f"http://127.0.0.1:{port}/{path}/live"
                found = await answer_when(http, live, lambda answer: len(answer["heats"]) == 6)
                codes = [[heat["code"] for heat in each["heats"]] for each in (found, heats)]
                assert codes[0] == codes[1]
