"""A person's medals and their place among the records, both worked out from stored laps."""

import pytest

from tests.server.rooms.room_helpers import CATALOGUE
from tests.server.store.stored_laps import add_laps
from tests.server.web.site import running_site
from turbo_server.results.replay_jobs import board_id_and_medals
from turbo_server.results.route_ratings import BoardKind, rate_route, read_shipped, shipped_key
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.tables.catalogue import TableCatalogue

SHIPPED = TableCatalogue.shipped()
DESK_ONLY = TableCatalogue({"desk": SHIPPED.table("desk").setup})
DESK = read_shipped()[shipped_key(DESK_ONLY.table("desk"), "main")]
REWRITE = "run `make ratings`, since a route, a car, the bots or the physics has changed"


def board_of(car, tyres=False, tuning=0):
    return next(id for id, kind in DESK.boards.items() if kind == BoardKind(car, tyres, tuning))


def medal_time(medal, *kind):
    return getattr(DESK.medals[board_of(*kind)], medal)


async def store_laps(site, times, car="scout", board=None, public=True):
    place = {"board": board or board_of(car), "table_name": "desk", "route": "main", "car": car}
    return await site.node.store.write(add_laps, place, times, public)


async def ask(site, path, device="", **query):
    answer = await site.http.get(f"/api/{path}", params=query, headers={"x-device": device})
    return answer.raise_for_status().json()


@pytest.fixture(params=["sqlite", "postgres"])
async def site(request):
    url = None if request.param == "sqlite" else request.getfixturevalue(request.param).empty()
    async with running_site(catalogue=DESK_ONLY, recording=True, database_url=url) as site:
        yield site


def test_the_shipped_ratings_are_what_the_bots_drive_today():
    """Every board's id is checked, and on each route a different board's medal times."""
    shipped = dict(read_shipped())
    routes = [(table, r.name) for table in SHIPPED.listed.values() for r in table.summary.routes]
    for number, (table, name) in enumerate(routes):
        stored = shipped.pop(shipped_key(table, name), None)
        fresh = rate_route(table.on(name))
        assert stored, REWRITE
        assert (stored.difficulty, stored.boards) == (fresh.difficulty, fresh.boards), REWRITE
        assert [board for board, times in stored.medals.items() if times] == list(fresh.boards)
        board, kind = list(fresh.boards.items())[number % len(fresh.boards)]
        assert stored.medals[board] == board_id_and_medals(kind.setup(table.on(name)))[1], REWRITE
    assert not shipped, REWRITE


@pytest.mark.parametrize("site", ["sqlite"], indirect=True)
async def test_each_lap_is_judged_by_bots_in_its_own_car_with_no_job(site):
    async def won(device):
        grid = await ask(site, "medals", device, wait=False)
        assert grid["complete"]
        (main,) = (each for each in grid["routes"] if each["route"] == "main")
        return main["medal"], main["car"], main["time"]

    quick, *_, slow = sorted(DESK.current_boards(False), key=lambda car: medal_time("gold", car))
    gold, nearly = medal_time("gold", slow), medal_time("gold", quick) + 0.001
    assert nearly < gold
    await store_laps(site, {"Ada": nearly, "Bo": 99.0}, quick)
    assert await won("Ada") == ("silver", quick, nearly)
    await store_laps(site, {"Ada": gold}, slow, public=False)
    assert await won("Ada") == ("gold", slow, nearly)
    assert await won("Bo") == (None, quick, 99.0)

    for name, kind in {"Tyres": ("dart", True, 0), "Retuned": ("dart", False, 1)}.items():
        time = medal_time("bronze", *kind)
        await store_laps(site, {name: time}, "dart", board_of(*kind))
        assert await won(name) == ("bronze", "dart", time)
    await store_laps(site, {"Cy": 1.0}, board="of a road that has since changed")
    assert await won("Cy") == await won("") == (None, None, None)


async def test_people_are_ranked_by_their_best_car_with_the_asker_among_neighbours(site):
    await store_laps(site, {f"d{n}": 20 + n / 100 for n in range(1, 601)})
    await store_laps(site, {"d600": 19.0, "d1": 19.5, "d2": 30.0}, "dart")
    await store_laps(site, {"Tyres": 1.0}, board=board_of("scout", tyres=True))

    ranking = await ask(site, "records/desk/ranking", "d499", top=3)
    assert ranking["drivers"] == 600
    assert [(e["rank"], e["name"], e["car"]) for e in ranking["entries"]] == [
        (1, "d600", "dart"),
        (2, "d1", "dart"),
        (3, "d2", "scout"),
        *((n + 1, f"d{n}", "scout") for n in range(497, 502)),
    ]
    assert [e["rank"] for e in ranking["entries"] if e["mine"]] == [500]
    by_car = {each["car"]: each for each in ranking["cars"]}
    assert (by_car["scout"]["record"]["name"], by_car["scout"]["own"]["rank"]) == ("d1", 499)
    assert (by_car["dart"]["record"]["name"], by_car["dart"]["own"]) == ("d600", None)

    main, sprint, _ = (await ask(site, "records", "d499"))["routes"]
    assert (main["record"]["name"], main["own"]["rank"], sprint["record"]) == ("d600", 500, None)
    assert (await ask(site, "records", tyres=True))["routes"][0]["record"]["name"] == "Tyres"

    darts = await ask(site, "records/desk/ranking", car="dart")
    released = await ask(site, "records/desk", car="dart")
    assert darts["medals"] == released["medals"]
    for lap, entry in zip(darts["entries"], released["entries"], strict=True):
        assert entry.items() <= lap.items()
    assert [lap["medal"] for lap in darts["entries"]] == ["gold", "silver", None]


async def test_a_private_lap_has_a_place_for_its_driver_alone_until_it_is_published(site):
    public_race = await store_laps(site, {f"d{n}": 20.0 + n for n in range(1, 10)} | {"Ada": 50.0})
    before = [await ask(site, path, "d5") for path in ("records", "records/desk/ranking")]
    await store_laps(site, {"Ada": 25.0}, "dart", public=False)
    assert [await ask(site, path, "d5") for path in ("records", "records/desk/ranking")] == before
    assert not any(secret in str(before) for secret in (public_race, player_of_device("d1")))

    own = await ask(site, "records/desk/ranking", "Ada", top=1)
    assert (own["private_best"]["rank"], own["private_best"]["car"]) == (6, "dart")  # d5 was first
    assert [each["rank"] for each in own["entries"]] == [1, 4, 5, 6, 7, 10]
    place = (await ask(site, "records", "Ada"))["routes"][0]["own"]
    assert place == {"rank": 6, "time": 25.0, "public": False}

    def publish(name):
        query = {"name": name}
        return site.http.post("/api/me/public-laps", params=query, headers={"x-device": "Ada"})

    assert (await publish("\u200b")).json()["code"] == "bad_name"
    assert (await publish(" Ada  L ")).status_code == 204
    own = await ask(site, "records/desk/ranking", "Ada")
    assert [(e["rank"], e["name"]) for e in own["entries"] if e["mine"]] == [(6, "Ada L")]
    assert (own["private_best"], own["drivers"]) == (None, 10)


async def test_an_operators_own_table_is_listed_at_once_and_rated_when_the_asker_will_wait():
    tables = {"desk": DESK_ONLY.table("desk").setup, "oval": CATALOGUE.table("oval").setup}
    async with running_site(catalogue=TableCatalogue(tables), recording=True) as site:
        board = await ask(site, "records/oval")
        place = {"board": board["id"], "table_name": "oval", "route": "main", "car": "scout"}
        await site.node.store.write(add_laps, place, {"Ada": board["medals"]["silver"]})

        def listed(grid):
            routes = [(r["table"], r["difficulty"], r["medal"]) for r in grid["routes"]]
            return grid["complete"], routes

        desk = [("desk", difficulty, None) for difficulty in ("easy", "easy", "fierce")]
        at_once = await ask(site, "medals", "Ada", wait=False)
        assert listed(at_once) == (False, [*desk, ("oval", None, None)])
        whole = await ask(site, "medals", "Ada")
        assert listed(whole) == (True, [*desk[:2], ("oval", "fair", "silver"), desk[2]])
        assert await ask(site, "medals", "Ada", wait=False) == whole
        assert (await ask(site, "medals", "Ada", table="oval"))["routes"] == whole["routes"][2:3]

        for path, status in {
            "medals?table=none": 404,
            "records?table=%00": 404,
            "records/oval/ranking?route=none": 404,
            "records/oval/ranking?car=none": 422,
            "records/oval/ranking?top=101": 422,
        }.items():
            assert (await site.http.get(f"/api/{path}")).status_code == status, path
