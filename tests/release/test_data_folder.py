"""Today's server opens a data folder that a release left at SIGTERM, and loses nothing in it."""

import asyncio
import shutil

import pytest

from racing_core import Drive
from tests.release.comparing import changed_values
from tests.release.processes import run_command
from tests.release.recording_client import ask, car_in, http_client, joined
from tests.release.rejoining import changes_to_race, changes_to_room, refusal_of_join, rejoin
from tests.release.releases import for_each_release_with, read_json
from tests.release.reopening import (
    changes_to_replay,
    entries_today,
    private_races_on_boards,
    reopening,
    verified_replay,
    without,
)

pytestmark = for_each_release_with("server")

RACING = ["cup", "duel", "trial"]
SLIGHT_STEER = Drive(steer=3 / 127)  # no bot drives so, and it takes no car off the road


@pytest.fixture(scope="module")
def expected(release):
    return read_json(release / "server/expected.json")


@pytest.fixture(scope="module")
def reopened(release, expected, tmp_path_factory):
    """The server, and what each room's people were sent on it until their race was saved."""
    folder = tmp_path_factory.mktemp("old")
    with reopening(release, folder, expected["rooms"], resume_room) as server:
        yield server


async def resume_room(http, sockets, left):
    """The room's own clients, and last a new spectator who stays to the end of its race."""
    clients = await rejoin(http, sockets, left)
    listing = await ask(http, "GET", f"api/rooms/{left['room']['code']}")
    watching = joined(http, listing, "Watcher", role="spectator", password=left["password"])
    watcher = await sockets.enter_async_context(watching)
    if "race" in left:
        await asyncio.gather(*map(drive_and_go, clients, left["people"]))
    if "race" in left or "unsaved results" in left:
        await watcher.next("saved")
    return [*clients, watcher]


async def drive_and_go(client, person):
    """Show that each seat still steers its car, and then leave the finish to the server's bots."""
    for _ in range(2):  # the second says that the race goes on
        await client.next("race")
    client.drivers = dict.fromkeys(client.welcome["seats"], lambda _: SLIGHT_STEER)

    def obeys(car):
        return car.finished or car.drive == SLIGHT_STEER

    await client.next("snapshot", lambda now: all(obeys(car_in(now, s)) for s in client.drivers))
    if client.all("race")[0]["mode"] == "time_trial":
        await client.next("ghosts", lambda ghosts: ghosts["laps"])
    if not person["stands_still"]:
        await client.close()


def clients_in(reopened, name):
    *people, watcher = reopened.clients_in(name)
    return people, watcher


@pytest.mark.parametrize("name", [*RACING, "lobby", "unsaved"])
def test_tokens_take_back_their_seats_in_the_same_room(reopened, expected, name):
    people, _ = clients_in(reopened, name)
    assert changes_to_room(expected["rooms"][name], people) == []


@pytest.mark.parametrize("name", RACING)
def test_a_race_goes_on_from_its_tick_and_ends_in_a_replay_that_verifies(reopened, expected, name):
    (host, *_), watcher = clients_in(reopened, name)
    left = expected["rooms"][name]
    assert changes_to_race(left, host) == []
    assert host.all("race")[1]["tick"] == left["race"]["tick"]
    (results,) = watcher.all("results")
    assert results["tick"] > left["race"]["tick"]
    assert verified_replay(reopened.http, results["replay"]).ticks >= results["tick"]


def test_the_copy_from_before_the_migration_has_the_rooms_too(reopened):
    (copy,) = (reopened.data_dir / "kept").iterdir()
    assert {file.name for file in copy.iterdir()} == {"tabletop.sqlite3", "rooms.sqlite3"}


def test_a_cup_adds_to_its_points(reopened, expected):
    _, watcher = clients_in(reopened, "cup")
    before = expected["rooms"]["cup"]["room"]["cup"]
    points = {each["name"]: each["points"] for each in before["standings"]}
    for result in watcher.all("results")[0]["standings"]:
        points[result["name"]] += (10, 8, 6, 5, 4, 3, 2, 1)[result["place"] - 1]
    after = watcher.all("room")[-1]["cup"]
    assert after["done"] == before["done"] + 1
    assert {each["name"]: each["points"] for each in after["standings"]} == points


def test_a_time_trial_keeps_its_ghost_and_the_lap_already_driven(reopened, expected):
    (host,), watcher = clients_in(reopened, "trial")
    left = expected["rooms"]["trial"]
    (first_lap,) = left["score"]["racers"][0]["lap_times"]
    assert watcher.all("results")[0]["standings"][0]["best_lap"] == first_lap
    assert changed_values(left["ghosts"], host.all("ghosts")[-1]["laps"]) == []


def test_a_result_that_was_waiting_for_the_store_is_saved(reopened, expected):
    _, watcher = clients_in(reopened, "unsaved")
    results = expected["rooms"]["unsaved"]["unsaved results"]
    assert changed_values(results, watcher.all("results")[0]) == []
    (record,) = watcher.all("saved")[0]["records"]
    assert record["time"] == results["standings"][0]["best_lap"]
    verified_replay(reopened.http, results["replay"])


async def test_a_password_and_a_kick_still_keep_people_out(reopened, expected):
    left = expected["rooms"]["cup"]
    async with http_client(reopened.url) as http:
        room = await ask(http, "GET", f"api/rooms/{left['room']['code']}")
        assert await refusal_of_join(http, room, password="wrong") == "password"
        assert await refusal_of_join(http, room, password=left["password"]) is None
        for key, value in left["kicked"].items():
            keys = {key: value, "password": left["password"]}
            assert await refusal_of_join(http, room, **keys) == "kicked"


def test_a_private_room_is_still_not_listed(reopened, expected):
    parts = expected, expected.get("community", {"rooms": {}})
    rooms = [left["room"] for part in parts for left in part["rooms"].values()]
    public = {room["code"] for room in rooms if not room["options"]["private"]}
    listed = {room["code"] for room in reopened.http.get("api/rooms").json()}
    assert listed == public


def test_boards_have_the_same_ids_and_entries_or_are_on_show_as_retired(reopened, expected):
    for board in expected["boards"]:
        # An entry's link changes if its race was not public. test_community_data.py follows links.
        entries = without("replay", board["answer"]["entries"])
        assert changed_values(entries, entries_today(reopened.http, board), board["path"]) == []


def test_a_stored_lap_has_its_medal_even_if_its_board_has_been_retired(reopened, expected):
    board = next(b for b in expected["boards"] if b["request"]["params"] == {"car": "dart"})
    (lap,) = board["answer"]["entries"]
    grid = reopened.http.get("api/medals", headers=board["request"]["headers"]).json()
    won = [(r["table"], r["car"], r["time"], r["medal"]) for r in grid["routes"] if r["time"]]
    assert won == [("slip-circuit", "dart", lap["time"], "bronze")]


def test_replays_download_byte_for_byte_and_can_be_watched(reopened, expected):
    for name, stored in expected["replays"].items():
        assert changes_to_replay(reopened.http, reopened.new_ids.get(name, name), stored) == []


async def test_an_upload_keeps_its_name_and_is_raced_against_its_record(
    reopened, expected, release
):
    name, content = expected["upload"], (release / "server/upload.json").read_bytes()
    async with http_client(reopened.url) as http:
        assert await ask(http, "GET", f"api/tables/{name}/file") == expected["upload file"]
        options = {"table": name, "mode": "time_trial", "private": True}
        room = await ask(http, "POST", "api/rooms", json=options)
        async with joined(http, room, "Newcomer", token=room["token"]) as client:
            await client.send("start")
            client.drivers[0] = lambda _: Drive(throttle=1)
            assert (await ask(http, "POST", "api/uploads", content=content))["name"] == name
            ghosts = await client.next("ghosts", lambda ghosts: ghosts["laps"])
            await client.next("snapshot", lambda now: car_in(now, 0).vx > 50)
    record = expected["boards"][-1]["answer"]["entries"][0]
    ghost = {"kind": "record", "name": record["name"], "time": record["time"]}
    assert changed_values([ghost], ghosts["laps"]) == []


@pytest.mark.parametrize("words", ["records list", "uploads list"])
def test_commands_read_the_store_before_any_server_has(release, expected, words, tmp_path):
    data_dir = shutil.copytree(release / "server/data", tmp_path / "stored")
    listed = run_command(*words.split(), "--data-dir", data_dir)
    assert changed_values(without("replay", expected[words]), listed) == []
    pairs = zip(expected[words], listed, strict=True)
    moved = {then["replay"] for then, now in pairs if then.get("replay") != now.get("replay")}
    assert moved <= {race["replay"] for race in private_races_on_boards(release)}
