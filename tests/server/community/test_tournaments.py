"""The draw, a heat's room, and who may do what. `tests/faults` runs a whole tournament."""

from random import Random

import pytest

from tests.server.community.helpers import refusal_of_join, site_with_console
from tests.waiting import eventually
from turbo_protocol import Refusal
from turbo_protocol.outbound import Result
from turbo_protocol.tournaments import NewTournament
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.tournaments.tournament import Tournament, tournament_of_heat


def signed_up(entrants, heat_size=8):
    rules = NewTournament(name="Cup", tables=["oval"], heat_size=heat_size)
    tournament = Tournament(id="BCDFGHJK", organiser_key="", rules=rules)
    for n in range(entrants):
        tournament.sign_up(f"player {n}", f"Driver {n}")
    return tournament


def started(entrants, heat_size=8, best_laps=None):
    tournament = signed_up(entrants, heat_size)
    tournament.start(best_laps or {})
    return tournament


def record(tournament, heat, order):
    """`order` has the entrants' numbers, the winner first."""
    car = {"name": "", "car": "scout", "art": "scout", "color": "#e5484d", "seat": None}
    standings = [
        Result(**car, racer=n, place=place, laps=1, finish_time=place, best_lap=None, points=None)
        for place, n in enumerate(order, 1)
    ]
    tournament.record(heat.code, "replay", standings, {n: f"player {n}" for n in order})


def drivers_of(heat):
    return [entry.entrant for entry in heat.entries]


@pytest.mark.parametrize("heat_size", [4, 5, 8])
def test_any_number_of_entrants_comes_down_to_one_champion(heat_size):
    for count in range(2, 65):
        tournament, chance = started(count, heat_size), Random(count)
        foreseen = tournament.rounds_to_come()
        while heats := tournament.open_heats():
            assert max(len(heat.entries) for heat in heats) <= heat_size
            for heat in heats:
                assert tournament_of_heat(heat.code) == tournament.id
                order = chance.sample(drivers_of(heat), len(heat.entries))
                record(tournament, heat, order)
        assert foreseen == [
            (tournament.round_title(number), [len(heat.entries) for heat in heats])
            for number, heats in enumerate(tournament.rounds[1:], 1)
        ]
        last_title = tournament.round_title(len(tournament.rounds) - 1)
        assert (tournament.champion, last_title) == (order[0], "Final")
    with pytest.raises(Refusal, match="all 64 places"):
        started(65)


def test_seeds_go_by_best_lap_and_are_dealt_back_and_forth():
    heats = started(8, 4, {"player 7": 20.0, "player 6": 21.0}).open_heats()
    assert [drivers_of(heat) for heat in heats] == [[7, 1, 2, 5], [6, 0, 3, 4]]


def test_if_nobody_comes_to_the_final_the_best_of_the_heats_is_champion():
    tournament = started(8, 4)
    empty, raced = tournament.open_heats()
    record(tournament, raced, [2, 5, 1])
    assert tournament.rounds_to_come() == [("Final", [4])]
    tournament.end_unraced([empty.code])
    (final,) = tournament.open_heats()
    assert drivers_of(final) == [2, 5]
    tournament.withdraw(2, "player 2")
    tournament.end_unraced([final.code])
    assert (tournament.phase, tournament.champion) == ("finished", 5)


def test_one_who_withdraws_keeps_their_place_and_the_next_goes_through():
    tournament = started(8, 4)
    first, second = tournament.open_heats()
    tournament.withdraw(0, None)
    assert "player 0" not in tournament.plan_of(first.code).entrants
    record(tournament, first, [0, 3, 4, 7])
    places = [(each.place, each.through) for each in first.entries[:3]]
    assert places == [(1, False), (2, True), (3, True)]
    tournament.withdraw(3, "player 3")
    record(tournament, second, [1, 2, 5, 6])
    assert sorted(drivers_of(*tournament.open_heats())) == [1, 2, 4]


def test_a_heat_takes_one_result_unless_the_organiser_runs_it_again():
    tournament = started(8, 4)
    first, second = tournament.open_heats()
    record(tournament, first, [0, 3, 4, 7])
    record(tournament, second, [1, 2, 5, 6])
    (dropped_final,) = tournament.open_heats()
    tournament.run_again(first.code)
    for stale in (first, second, dropped_final):
        with pytest.raises(Refusal, match="another result, or has been called off"):
            record(tournament, stale, drivers_of(stale))
    record(tournament, *tournament.open_heats(), [7, 4, 3, 0])
    (final,) = tournament.open_heats()
    assert (sorted(drivers_of(final)), final.code != dropped_final.code) == ([1, 2, 4, 7], True)
    record(tournament, final, [4, 7, 1, 2])
    with pytest.raises(Refusal, match="a later round has a result"):
        tournament.run_again(second.code)
    tournament.run_again(final.code)
    assert (tournament.phase, tournament.champion) == ("racing", None)


def test_a_flood_of_sign_ups_is_cleared_in_one_act_and_cannot_come_back():
    tournament = signed_up(0)
    tournament.sign_up("ada", "Ada", "office")
    for n in range(63):
        tournament.sign_up(f"x{n}", f"x{n}", "flood")
    tournament.clear_sign_ups(alongside=40, organisers_owner="office")
    with pytest.raises(Refusal, match="no more sign-ups from your network"):
        tournament.sign_up("x0", "x0", "flood")
    assert [each.name for each in tournament.entrants] == ["Ada"]
    tournament.clear_sign_ups(alongside=0, organisers_owner="office")
    tournament.sign_up("bo", "Bo", "office")
    assert [each.name for each in tournament.entrants] == ["Bo"]


def test_the_banned_and_the_erased_are_not_seeded():
    tournament = signed_up(4)
    assert tournament.erase("player 1") == ["Driver 1"]
    tournament.start({}, banned=["player 2"])
    assert drivers_of(*tournament.open_heats()) == [0, 3]


async def test_an_entrant_whose_name_is_blocked_after_the_start_chooses_another():
    async with site_with_console(recording=True) as site:
        made = (await site.http.post("/api/tournaments", json={"name": "Cup"})).json()
        path = f"/api/tournaments/{made['id']}"

        def sign_up(device, name):
            return site.http.post(
                f"{path}/entrants", json={"name": name}, headers={"x-device": device}
            )

        for name in ("Rude", "Bo"):
            await sign_up(name, name)
        await site.http.post(f"{path}/start", headers={"authorization": f"Bearer {made['token']}"})
        await site.admin("PUT", "blocked-names", json={"names": ["rude"]})
        shown = await site.http.get(path, headers={"x-device": "Rude"})
        assert shown.json()["your_name_is_blocked"]
        assert "Rude" not in shown.text
        assert (await sign_up("Bo", "Other")).json()["code"] == "wrong_moment"
        code = (await sign_up("Rude", "Polite")).json()["your_room"]
        room = (await site.http.get(f"/api/rooms/{code}")).json()
        policy = site.node.registry.rooms[code].room.policy
        await eventually(lambda: "Polite" in policy.save()["plan"]["entrants"].values())
        client = await site.join(room, hello={"device": "Rude"})
        assert (await client.expect("room"))["seats"][0]["name"] == "Polite"


async def test_only_the_organiser_starts_it_and_only_entrants_drive_in_a_heat():
    async with site_with_console(recording=True) as site:
        made = (await site.http.post("/api/tournaments", json={"name": "Cup"})).json()
        path = f"/api/tournaments/{made['id']}"
        organiser = {"authorization": f"Bearer {made['token']}"}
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
        names = sorted(racer["name"] for racer in (await ada.expect("race"))["racers"])
        assert names == ["Ada", "Bo"]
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
        policy = site.node.registry.rooms[code].room.policy
        await eventually(lambda: "A" not in policy.save()["plan"]["entrants"].values())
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
