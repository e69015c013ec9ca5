"""Today's server opens a club's data folder or backup from a release, and has all that it kept."""

import csv
import json
import re

import pytest

from tests.release.comparing import changed_values
from tests.release.driver import Driver
from tests.release.processes import AS_OPERATOR
from tests.release.recording_client import ask, http_client
from tests.release.rejoining import changes_to_race, changes_to_room, refusal_of_join, rejoin
from tests.release.releases import for_each_release, read_json, releases_with
from tests.release.reopening import (
    as_kept_today,
    changes_to_replay,
    entries_today,
    reopening,
    restoring,
    verified_replay,
    without,
)

EXPECTED = {each: read_json(each / "server/expected.json") for each in releases_with("server")}
pytestmark = for_each_release(each for each in EXPECTED if "community" in EXPECTED[each])

CUP_POINTS = (10, 8)


@pytest.fixture(scope="module")
def expected(release):
    return EXPECTED[release]["community"]


@pytest.fixture(scope="module")
def resumed(release, expected, tmp_path_factory):
    """The server, and what each room's people were sent on it until their race was saved."""
    folder = tmp_path_factory.mktemp("club")
    with reopening(release, folder, expected["rooms"], drive_to_the_finish) as server:
        yield server


@pytest.fixture(scope="module")
def restored(release, tmp_path_factory):
    with restoring(release, tmp_path_factory.mktemp("restored")) as server:
        yield server


@pytest.fixture(params=["resumed", "restored"])
def club(request, release):
    return request.getfixturevalue(request.param)


async def drive_to_the_finish(http, sockets, left):
    """Whoever had left their car to a stand-in goes on sending nothing."""
    clients = await rejoin(http, sockets, left)
    for client, person in zip(clients, left["people"], strict=True):
        if "race" in left and not person["silent"]:
            table, seats = left["race"]["table"], client.welcome["seats"]
            client.drivers = {seat: Driver(table, seat) for seat in seats}
    await clients[0].next("saved")
    return clients


def text_of(club, path, **headers):
    """With each race under the id that the release gave it."""
    text = club.http.get(path, headers=headers).raise_for_status().text
    for then, today in club.new_ids.items():
        text = text.replace(today, then)
    return text


def get(club, path, **headers):
    return json.loads(text_of(club, path, **headers))


def get_as(club, device, path):
    return get(club, path, **{"X-Device": device})


def console(club, page):
    return get(club, f"api/admin/{page}", **AS_OPERATOR)


def history(club):
    return {race["replay"]: race for race in console(club, "races")}


def test_the_history_has_every_race_and_tells_people_from_bots(club, expected):
    today = history(club)
    for race in expected["console"]["races"]:
        assert changed_values(as_kept_today(race, expected), today[race["replay"]]) == []
        bots = [player is None for player in race["players"]]
        assert [each["bot"] for each in today[race["replay"]]["standings"]] == bots
    assert expected["races"]["aged out"]["replay"] not in today


def test_the_export_has_every_row(club, expected):
    """The release's `bot` was also true of a winner who had left, and a heat was not `private`."""
    text = text_of(club, "api/admin/races.csv", **AS_OPERATOR)
    then, today = (
        list(csv.DictReader(each.splitlines())) for each in (expected["races.csv"], text)
    )
    stored = {row["replay"] for row in then}
    today = [row for row in today if row["replay"] in stored]
    assert changed_values(without("bot", without("private", then)), today) == []


def test_every_race_has_its_whole_replay(club, expected):
    for race in expected["races"].values():
        replay = club.new_ids.get(race["replay"], race["replay"])
        assert changes_to_replay(club.http, replay, race) == []


def test_a_private_races_id_that_was_on_a_board_now_names_only_one_driver(club, release):
    assert club.new_ids
    records = sorted(EXPECTED[release]["records list"], key=lambda entry: entry["id"])
    for shown_to_all, new_id in club.new_ids.items():
        assert new_id != shown_to_all
        holder = next(entry for entry in records if entry["replay"] == shown_to_all)
        setup = verified_replay(club.http, shown_to_all).setup
        names = {row: setup.names[row] for row in setup.humans}
        assert names.pop(holder["racer"]) == holder["name"]
        assert all(re.fullmatch(r"Driver \d+", name) for name in names.values())


def test_each_record_keeps_its_place_and_names_others_only_if_its_race_was_public(club, expected):
    races = [as_kept_today(race, expected) for race in expected["console"]["races"]]
    public = {race["replay"] for race in races if not race["private"]}
    for board in expected["boards"]:
        entries, today = board["answer"]["entries"], entries_today(club.http, board)
        assert changed_values(without("replay", entries), today, board["path"]) == []
        for then, entry in zip(entries, today, strict=True):
            replay = verified_replay(club.http, entry["replay"])
            names = {row: replay.setup.names[row] for row in replay.setup.humans}
            assert names.pop(entry["racer"]) == entry["name"]
            if then["replay"] in public:
                assert entry["replay"] == then["replay"]
            else:
                assert all(re.fullmatch(r"Driver \d+", name) for name in names.values())


def test_each_person_has_their_races_and_best_laps(club, expected):
    for name, then in expected["own histories"].items():
        today = get_as(club, expected["devices"][name], "api/me")
        races = [own | {"race": as_kept_today(own["race"], expected)} for own in then["races"]]
        today["races"] = today["races"][len(today["races"]) - len(races) :]  # the newest are first
        kept = then | {"races": races, "bests": without("replay", then["bests"])}
        assert changed_values(kept, today, name) == []


@pytest.mark.parametrize("page", ["uploads", "bans", "blocked-names", "standing-rooms", "log"])
def test_the_console_shows_what_it_did(club, expected, page):
    shown = console(club, page)
    if page == "log":
        shown = [line for line in shown if line["act"] != "restore"]
    assert changed_values(expected["console"][page], shown) == []


def test_the_console_finds_every_record(club, expected):
    today = {entry["id"]: entry for entry in console(club, "records")}
    then = {entry["id"]: entry for entry in without("replay", expected["console"]["records"])}
    assert changed_values(then, today) == []


async def test_bans_and_blocked_words_still_keep_people_out(club, expected):
    (address,) = [ban["address"] for ban in expected["console"]["bans"] if ban["address"]]
    async with http_client(club.url) as http:
        banned = await http.post("api/rooms", json={}, headers={"X-Forwarded-For": address})
        assert banned.json()["code"] == "kicked"
        room = await ask(http, "POST", "api/rooms", json={"private": True})
        for name, refusal in (("Banquo Banned", "kicked"), ("Remy Removed", None)):
            assert await refusal_of_join(http, room, device=expected["devices"][name]) == refusal
        room = await ask(http, "POST", "api/rooms", json={"private": True})
        for word in expected["console"]["blocked-names"]["names"]:
            assert await refusal_of_join(http, room, f"Old {word}") == "bad_name"


def test_a_listed_table_is_still_its_authors(club, expected):
    listed = get_as(club, expected["devices"]["Lisbet Lister"], "api/listed-tables")
    assert changed_values(expected["listed tables"], listed) == []


def bracket_of(club, expected, name):
    tournament = expected["tournaments"][name]
    return get_as(club, expected["devices"][tournament["asker"]], tournament["path"])


def test_a_finished_tournament_keeps_its_bracket(club, expected):
    then = expected["tournaments"]["finished"]["bracket"]
    assert changed_values(then, bracket_of(club, expected, "finished")) == []


def test_a_tournament_in_sign_up_is_started_by_its_organiser(club, expected):
    tournament = expected["tournaments"]["sign-up"]
    assert changed_values(tournament["bracket"], bracket_of(club, expected, "sign-up")) == []
    organiser = {"Authorization": f"Bearer {tournament['token']}"}
    club.http.post(f"{tournament['path']}/start", headers=organiser).raise_for_status()
    started = bracket_of(club, expected, "sign-up")
    (final,) = started["rounds"][0]["heats"]
    assert started["your_room"] == final["code"]
    assert changed_values(tournament["bracket"]["entrants"], final["drivers"]) == []


def test_rooms_go_on_from_where_they_were_left(resumed, expected):
    for name, left in expected["rooms"].items():
        clients = resumed.clients_in(name)
        assert changes_to_room(left, clients) == [], name
        if "race" in left:
            assert changes_to_race(left, clients[0]) == [], name
        (results,) = clients[0].all("results")
        verified_replay(resumed.http, results["replay"])
        stored = history(resumed)[results["replay"]]
        # A result that was already waiting for the store is saved as the release made it.
        standings = left.get("unsaved results", results)["standings"]
        assert changed_values(standings, stored["standings"]) == [], name
        assert stored["room"] == left["room"]["code"]


def test_the_heat_that_was_on_gives_its_tournament_a_champion(resumed, expected):
    (results,) = resumed.clients_in("heat")[0].all("results")
    bracket = bracket_of(resumed, expected, "mid-heat")
    entrants = expected["tournaments"]["mid-heat"]["bracket"]["entrants"]
    assert changed_values(entrants, bracket["entrants"]) == []
    assert bracket["champion"]["name"] == results["standings"][0]["name"]
    assert bracket["rounds"][0]["heats"][0]["replay"] == results["replay"]


def test_a_cup_keeps_its_points_and_the_time_that_a_stand_in_drove(resumed, expected):
    host, left = resumed.clients_in("cup")[0], expected["rooms"]["cup"]
    standings = host.all("results")[0]["standings"]
    silent = {person["name"]: person["silent"] for person in left["people"]}
    assert {each["name"]: each["stand_in"] > 0.9 for each in standings} == silent
    points = {each["name"]: each["points"] for each in left["room"]["cup"]["standings"]}
    for result, won in zip(standings, CUP_POINTS, strict=True):
        points[result["name"]] += won
    after = host.all("room")[-1]["cup"]["standings"]
    assert {each["name"]: each["points"] for each in after} == points


def test_a_private_rooms_waiting_result_is_saved_as_private(resumed, expected):
    results = expected["rooms"]["waiting"]["unsaved results"]
    assert changed_values(results, resumed.clients_in("waiting")[0].all("results")[0]) == []
    assert history(resumed)[results["replay"]]["private"]
    (best,) = get_as(resumed, expected["devices"]["Wilhelmina Waits"], "api/me")["bests"]
    assert best["time"] == results["standings"][0]["best_lap"]
