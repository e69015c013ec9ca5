"""The draw, a heat's room, and who may do what. `tests/faults` runs a whole tournament."""

from random import Random
from types import SimpleNamespace

import pytest

from tests.server.community.helpers import eventually, refusal_of_join, site_with_console
from turbo_protocol import Refusal
from turbo_protocol.tournaments import NewTournament
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.rooms.tournament import Tournament, tournament_of_heat


def started(entrants, heat_size=8, best_laps=None):
    rules = NewTournament(name="Cup", tables=["oval"], heat_size=heat_size)
    tournament = Tournament(id="BCDFGHJK", organiser_key="", rules=rules)
    for n in range(entrants):
        tournament.sign_up(f"player {n}", f"Driver {n}")
    tournament.start(best_laps or {}, now=0)
    return tournament


def standings(names, stand_ins=()):
    return [
        SimpleNamespace(
            name=name, place=place, finish_time=float(place), stand_in=float(name in stand_ins)
        )
        for place, name in enumerate(names, 1)
    ]


@pytest.mark.parametrize("heat_size", [4, 5, 8])
def test_any_number_of_entrants_comes_down_to_one_champion(heat_size):
    for count in range(2, 65):
        tournament, chance = started(count, heat_size), Random(count)
        while heats := tournament.open_heats():
            assert max(len(heat.entries) for heat in heats) <= heat_size
            for heat in heats:
                assert tournament_of_heat(heat.code) == tournament.id
                names = sorted(tournament.plan_of(heat.code, 0).entrants.values())
                chance.shuffle(names)
                tournament.record(heat.code, "replay", standings(names), 0)
        bracket = tournament.bracket("")
        assert (bracket.champion.name, bracket.rounds[-1].title) == (names[0], "Final")
    with pytest.raises(Refusal, match="all 64 places"):
        started(65)


def test_seeds_go_by_best_lap_and_are_dealt_back_and_forth():
    heats = started(8, 4, {"player 7": 20.0, "player 6": 21.0}).open_heats()
    assert [[entry.entrant for entry in heat.entries] for heat in heats] == [
        [7, 1, 2, 5],
        [6, 0, 3, 4],
    ]


def test_a_heat_that_nobody_comes_to_times_out_and_a_stand_in_wins_nothing():
    tournament = started(8, 4)
    empty, raced = tournament.open_heats()
    tournament.record(
        raced.code, "replay", standings(["Driver 1", "Driver 2", "Driver 5"], ["Driver 1"]), 0
    )
    for now, in_use in ((89, False), (90, False), (100, True), (110, False), (119, False)):
        tournament.note_room(empty.code, in_use, now)
        assert not empty.over
    tournament.note_room(empty.code, False, 120)
    (final,) = tournament.open_heats()
    assert [entry.entrant for entry in final.entries] == [2, 5]


async def test_only_the_organiser_starts_it_and_only_entrants_drive_in_a_heat():
    async with site_with_console(recording=True) as site:
        made = (await site.http.post("/api/tournaments", json={"name": "Cup"})).json()
        path, organiser = (
            f"/api/tournaments/{made['id']}",
            {"authorization": f"Bearer {made['token']}"},
        )
        for device, name, status in (
            ("a", "Ada", 200),
            ("b", "ada", 422),
            ("b", "Bo", 200),
            ("c", "Cy", 200),
        ):
            answer = await site.http.post(
                f"{path}/entrants", json={"name": name}, headers={"x-device": device}
            )
            assert answer.status_code == status
        for method, act in (("POST", "/start"), ("DELETE", ""), ("DELETE", "/entrants/2")):
            for headers in ({"x-device": "a"}, {"authorization": "Bearer wrong"}):
                assert (
                    await site.http.request(method, path + act, headers=headers)
                ).status_code == 403
        await site.http.delete(f"{path}/entrants/2", headers={"x-device": "c"})
        bracket = (
            await site.http.post(f"{path}/start", headers=organiser | {"x-device": "a"})
        ).json()
        room = (await site.http.get(f"/api/rooms/{bracket['your_room']}")).json()
        assert (await refusal_of_join(site, room, "Ada", device="c"))["code"] == "room_full"
        first_tab = await site.join(room, "Anyone", hello={"device": "a"})
        ada = await site.join(room, hello={"device": "a"})
        assert (await first_tab.expect("error"))["code"] == "replaced"
        await ada.send({"type": "ready"})
        await ada.send({"type": "rename", "seat": 0, "name": "Bo"})
        assert (await ada.expect("error"))["code"] == "forbidden"
        assert not ada.heard("race")
        await site.join(room, hello={"device": "b"})
        site.tick(9 * 120)
        assert sorted(racer["name"] for racer in (await ada.expect("race"))["racers"]) == [
            "Ada",
            "Bo",
        ]
        for _ in range(40):
            await ada.send([1, 0, 0, 0, 0, 0, 0])
            await ada.settle()
            site.tick(60)
        await ada.settle()
        assert all(racer.auto for racer in ada.snapshots[-1].racers)


async def test_a_heat_drops_a_driver_who_is_erased_and_closes_with_its_tournament():
    async with site_with_console(recording=True) as site:
        made = (await site.http.post("/api/tournaments", json={"name": "Cup"})).json()
        path = f"/api/tournaments/{made['id']}"
        for name in "ABC":
            await site.http.post(
                f"{path}/entrants", json={"name": name}, headers={"x-device": name}
            )
        organiser = {"authorization": f"Bearer {made['token']}", "x-device": "A"}
        code = (await site.http.post(f"{path}/start", headers=organiser)).json()["your_room"]
        room = (await site.http.get(f"/api/rooms/{code}")).json()
        erased, other = [await site.join(room, hello={"device": name}) for name in "AB"]
        await site.admin("DELETE", f"players/{player_of_device('A')}")
        await eventually(
            lambda: "A" not in site.node.rooms[code].room.timetable.plan.entrants.values()
        )
        site.tick(120)
        assert (await erased.expect("error"))["code"] == "removed"
        await site.http.delete(path, headers=organiser)
        assert "deleted" in (await other.expect("error"))["message"]


async def test_one_address_runs_two_tournaments_at_once():
    async with site_with_console(recording=True) as site:
        for status in (200, 200, 429):
            made = (await site.http.post("/api/tournaments", json={"name": "Cup"})).json()
            path = f"/api/tournaments/{made['id']}"
            for name in "AB":
                await site.http.post(
                    f"{path}/entrants", json={"name": name}, headers={"x-device": name}
                )
            organiser = {"authorization": f"Bearer {made['token']}"}
            assert (await site.http.post(f"{path}/start", headers=organiser)).status_code == status
