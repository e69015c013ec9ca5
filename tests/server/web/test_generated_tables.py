import asyncio
import gc
import json
import time
from contextlib import asynccontextmanager
from datetime import UTC, date, datetime, timedelta

from racing_core.tables.generating import generate_table, seed_of_day
from tests.core.driving import stadium
from tests.server.rooms.room_helpers import CATALOGUE
from tests.server.web.site import over, running_site
from tests.server.web.test_restarts import find
from turbo_protocol.generated_tables import daily_name
from turbo_server.erasing import erase_everywhere
from turbo_server.jobs import pool
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.store import daily_drives
from turbo_server.store import generated_tables as kept
from turbo_server.store.error import StoreError
from turbo_server.tables import generated_tables
from turbo_server.tables.catalogue import TableCatalogue
from turbo_server.tables.generated_tables import FIRST_DAY, generate_file

NOON = datetime(2026, 6, 15, 12, tzinfo=UTC).timestamp()
DAY = 24 * 3600
ADA = {"x-device": "Ada"}


def new_catalogue():
    """With no table in memory that an earlier server fetched."""
    return TableCatalogue({"oval": CATALOGUE.listed["oval"].setup})


@asynccontextmanager
async def server(edition="First", now=NOON, **settings):
    """Its generator makes a short oval at once, and `site.seeds` are those that it was given."""
    async with running_site(catalogue=new_catalogue(), **settings) as site:
        site.now, site.seeds = now, []
        site.node.tables.generated.wall_clock = lambda: site.now

        async def run_job(function, *arguments):
            if function is not generate_file:
                return function(*arguments)  # a job process takes a second to start
            site.seeds += arguments
            table = {"title": f"{edition} {arguments[0]}", "centre": stadium(1000, 300)}
            return table["title"], json.dumps(table).encode()

        site.node.jobs._run = run_job
        yield site


async def get(site, path, **options):
    return (await site.http.get(f"/api/{path}", **options)).json()


def away(*_):
    raise StoreError("the store is away")


async def test_todays_table_is_the_generators_and_is_raced_with_no_uploads_or_recording():
    async with running_site(catalogue=new_catalogue(), uploads=False, recording=False) as site:
        site.node.tables.generated.wall_clock = lambda: NOON
        daily = await get(site, "daily", headers=ADA)
        assert (daily["date"], daily["table"]) == ("2026-06-15", "daily-2026-06-15")
        assert (daily["seconds_left"], daily["streak"]) == (DAY / 2, None)
        made = generate_table(seed_of_day(date(2026, 6, 15)))
        assert await get(site, f"tables/{daily['table']}/file") == made
        assert daily["title"] == made["title"]
        _, host = await site.hosted_room(table=daily["table"])
        assert (await host.start())["table"] == daily["table"]


async def test_a_crowd_shares_one_table_and_only_real_open_days_are_generated():
    async with server() as site:
        crowd = await asyncio.gather(*(get(site, "daily") for _ in range(25)))
        assert {each["title"] for each in crowd} == {"First 20260615"}
        for name in (
            *("daily-2026-06-16", daily_name(FIRST_DAY - timedelta(1)), "daily-2026-02-30"),
            *("daily-20260614", "daily-2026-6-1", "daily-2026-W24-1", "daily-", "daily-\u0662"),
            *("surprise-20260616", "surprise-07", "surprise--1", "surprise-", "surprise-1%00"),
        ):
            assert (await get(site, f"tables/{name}/summary"))["code"] == "no_table", name
        for day in ("2026-06-16", "yesterday"):
            assert (await get(site, f"daily/{day}"))["code"] == "no_table"
        assert (await get(site, f"daily/{FIRST_DAY}"))["table"] == daily_name(FIRST_DAY)
        assert site.seeds == [20260615, seed_of_day(FIRST_DAY)]


async def test_a_clock_far_behind_has_its_own_day_and_closes_no_day_that_was_kept():
    async with server() as site:
        await get(site, "daily")
        site.now = 0.0
        assert (await get(site, "daily"))["table"] == "daily-1970-01-01"
        site.node.tables.catalogue.fetched.clear()
        assert (await get(site, "daily/2026-06-15"))["title"] == "First 20260615"
        assert (await get(site, "daily/2026-06-14"))["code"] == "no_table"


async def test_an_address_has_so_many_new_tables_a_minute_but_always_todays(monkeypatch):
    monkeypatch.setattr(generated_tables, "GENERATED_PER_MINUTE", 2)
    async with server() as site:
        made = [(await site.http.post("/api/surprises")).json() for _ in range(3)]
        assert made[0]["name"] != made[1]["name"]
        assert made[2]["code"] == (await get(site, "daily/2026-06-14"))["code"] == "too_fast"
        assert (await get(site, "daily"))["title"] == "First 20260615"
        assert await get(site, f"tables/{made[0]['name']}/summary") == made[0]
        site.tick(30 * 120)
        assert (await site.http.post("/api/surprises")).status_code == 200


async def test_with_the_store_down_a_table_in_memory_is_raced_and_no_other_is_made(monkeypatch):
    async with server(recording=True) as site:
        table = (await get(site, "daily"))["table"]
        monkeypatch.setattr(kept, "fetch", away)
        monkeypatch.setattr(daily_drives, "streak", away)
        daily = await get(site, "daily", headers=ADA)
        assert (daily["table"], daily["streak"]) == (table, None)
        assert "token" in await site.open_room(table=table)
        assert (await get(site, "daily/2026-06-14"))["code"] == "busy"
        assert site.seeds == [20260615]


async def test_a_standing_room_and_a_heat_race_generated_tables_that_had_left_memory(monkeypatch):
    monkeypatch.setattr(pool, "_SHARED_ANSWER_SECONDS", 0)
    async with server(recording=True, admin_token="a token of some length") as site:
        admin = {"authorization": "Bearer a token of some length"}
        club = {"code": "CLUB1", "name": "Club", "playlist": ["daily-2026-06-14", "surprise-3"]}
        for wrong in ("daily-2026-06-16", "surprise-3/reverse", "surprise-x"):
            wanted = club | {"playlist": [wrong]}
            answer = await site.http.post("/api/admin/standing-rooms", json=wanted, headers=admin)
            assert answer.json()["code"] == "no_table"
        await site.http.post("/api/admin/standing-rooms", json=club, headers=admin)
        wanted = {"name": "Cup", "tables": ["surprise-4"]}
        made = (await site.http.post("/api/tournaments", json=wanted)).json()
        path = f"/api/tournaments/{made['id']}"
        for name in "AB":
            await site.http.post(
                f"{path}/entrants", json={"name": name}, headers={"x-device": name}
            )

        site.node.tables.catalogue._recent.clear()
        gc.collect()
        assert sorted(site.node.tables.catalogue.fetched) == club["playlist"]
        assert (await get(site, "rooms/CLUB1"))["table"] == "daily-2026-06-14"
        organiser = {"authorization": f"Bearer {made['token']}", "x-device": "A"}
        heat = (await site.http.post(f"{path}/start", headers=organiser)).json()["your_room"]
        assert (await get(site, f"rooms/{heat}"))["table"] == "surprise-4"


async def test_rooms_laps_and_streaks_outlast_a_restart_onto_a_later_generator(parts):
    now = time.time()  # a race is stamped by the real clock
    settings = {"recording": True, "checkpoints": True, "now": now, **parts}
    async with server(**settings) as site:
        today = await get(site, "daily", headers=ADA)
        assert (today["streak"], today["best"]) == (0, None)
        room, ada = await site.coached_race(table=today["table"])
        await site.race_on([ada], over)
        await ada.until_heard("saved")
        await ada.send({"type": "configure", "table": "surprise-7"})
        await ada.start()
        driven = await get(site, "daily", headers=ADA)
        assert (driven["streak"], driven["driven_on_the_day"]) == (1, True)
        assert driven["best"]["time"] == ada.heard("results")[0]["standings"][0]["best_lap"]
        await site.cluster.drain()

    async with server("Second", **settings) as site:
        assert (await find(site, room)).items() >= {("table", "surprise-7"), ("phase", "racing")}
        assert (await get(site, "tables/surprise-7/summary"))["title"] == "First 7"
        assert site.seeds == []

        site.now += DAY
        tomorrow = await get(site, "daily", headers=ADA)
        assert tomorrow["title"].startswith("Second")
        assert (tomorrow["streak"], tomorrow["driven_on_the_day"]) == (1, False)
        assert (await get(site, f"daily/{today['date']}", headers=ADA)).items() <= driven.items()
        assert (await get(site, "daily", headers={"x-device": "Bo"}))["streak"] == 0

        await site.node.store.write(erase_everywhere, player_of_device("Ada"))
        assert (await get(site, "daily", headers=ADA))["streak"] == 0


async def test_a_cup_goes_through_generated_tables_and_a_restart():
    plan = ["surprise-1", "daily-2026-06-14", "surprise-2"]
    async with server(checkpoints=True) as site:
        room, ada = await site.hosted_room(cup=3, cup_tables=plan[:2], laps=1, coach=True)
        wrong = {"type": "configure", "cup_tables": ["oval", "daily-2026-06-16"]}
        assert (await ada.error_for(wrong))["code"] == "no_table"
        await ada.send({"type": "configure", "cup_tables": plan})
        assert (await ada.start())["table"] == plan[0]
        site.node.tables.catalogue._recent.clear()
        await site.race_on([ada], over)
        assert (await find(site, room))["table"] == plan[1]
        await site.cluster.drain()

    async with server(checkpoints=True) as site:
        assert (await find(site, room))["table"] == plan[1]
        tables = site.node.registry.rooms[room["code"]].room.tables
        assert [table.summary.name for table in tables[1:]] == plan
