"""Leaving, idling and turning people away win nothing, and keep nobody else out."""

import pytest

from tests.server.rooms.room_helpers import (
    empty_room,
    join,
    lobby,
    notices_for,
    pass_seconds,
    race_once,
    run,
    run_to_results,
    why_closed,
)
from turbo_protocol import Refusal
from turbo_protocol.inbound import AddSeat, Configure, FreeSeat, Kick, Ping, RemoveMember, Start
from turbo_protocol.options import MAX_SEATS, RoomOptions
from turbo_protocol.outbound import Saved
from turbo_server.rooms.listings import listing_of, quick_match_rank
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.rooms.policies.plans import HeatPlan, StandingPlan
from turbo_server.rooms.racing.room_race import ROLL_OUT_TICKS
from turbo_server.rooms.store_answers import race_lost, race_saved


def planned_room(plan):
    room = empty_room(recording=True)
    room.run_by(plan, 0.0)
    return room


def options(**more):
    return RoomOptions(table="oval", coach=True, auto_start=False, items=False, **more)


def standing_room(countdown):
    plan = StandingPlan(options=options(laps=9, max_cars=8), playlist=["oval"], countdown=countdown)
    return planned_room(plan)


def heat(*names, **more):
    entrants = {player_of_device(name): name for name in names}
    plan = {"countdown": 30, "tournament": "BCDFGHJK", "entrants": entrants}
    return planned_room(HeatPlan(options=options(laps=1, **more), **plan))


def test_a_leader_who_is_banned_cuts_nobody_off_and_does_not_win_the_cup():
    room, ada, bo = lobby("Ada", "Bo", coach=True, cup=2)
    race_once(room, ada, [ada], driving=[bo])
    room.handle(ada, Start(), 0.0)
    room.handle(ada, Kick(member=bo.id), 0.0)
    pass_seconds(room, 0.0, 60, parked=[ada])
    first, second = run_to_results(room, driving=[ada]).standings
    assert (first.name, second.name, second.stand_in, second.bot) == ("Ada", "Bo", 1.0, False)
    assert second.finish_time < first.finish_time
    assert room.info().cup.standings[0].name == "Ada"


def test_one_who_is_banned_near_the_end_keeps_their_points_but_does_not_win_the_cup():
    room, ada, bo = lobby("Ada", "Bo", coach=True, cup=2)
    race_once(room, ada, [ada], driving=[bo])
    room.handle(ada, Start(), 0.0)
    pass_seconds(room, 0.0, 11, parked=[ada], driving=[bo])
    room.handle(ada, Kick(member=bo.id), 0.0)
    run_to_results(room, driving=[ada])
    table = [(each.name, each.points, each.banned) for each in room.info().cup.standings]
    assert table == [("Ada", 16, False), ("Bo", 20, True)]


def test_a_lost_result_leaves_the_cup_too():
    room, ada = lobby("Ada", cup=2, recording=True)
    race_once(room, ada)
    run(room, ROLL_OUT_TICKS)
    assert room.info().cup.done == 1
    race_lost(*room.take_store_requests(), room)
    assert (room.info().cup.done, room.info().cup.standings) == (0, [])


@pytest.mark.parametrize(
    "act",
    [
        lambda member: RemoveMember(member=member.id),
        lambda member: Kick(member=member.id),
        lambda member: FreeSeat(seat=member.seats[0]),
        lambda _: Configure(auto_start=False),
    ],
)
def test_race_now_passes_over_a_room_that_has_let_a_newcomer_down(act):
    room, host = lobby("Host", private=False)
    room.handle(host, act(join(room, "New", now=100.0)), 101.0)
    room.handle(host, Configure(auto_start=True), 101.0)
    assert not quick_match_rank(listing_of(room))
    room.sweep(702.0)
    assert quick_match_rank(listing_of(room))


@pytest.mark.parametrize("arrives_at", [1, 14, 16, 20, 27])
def test_a_newcomer_goes_before_a_standing_rooms_undriven_seats_and_soon_races(arrives_at):
    room = standing_room(15)
    hogs = [join(room, f"Hog {n}", device=f"hog {n}") for n in range(2)]
    for n in range(6):
        room.handle(hogs[n % 2], AddSeat(name=f"Guest {n}"), 0.0)
    now = pass_seconds(room, 0.0, arrives_at)
    for hog in hogs:
        room.ping(hog, Ping(id=1, active=True), now)
    ada = join(room, "Ada", device="ada", now=now)
    now = pass_seconds(room, now, 16)
    assert ada in [seat.member for seat in room.current_race.seats]
    now = pass_seconds(room, now, 11, driving=[ada])
    join(room, "Hog 3", device="hog 0", now=now)
    assert ada.seats[0] not in room.info().queue


@pytest.mark.parametrize("one_drives", [False, True])
def test_new_devices_at_an_address_where_nobody_drove_go_behind_a_later_arrival(one_drives):
    room = standing_room(1)

    def eight_arrive(batch, now):
        members = [join(room, f"{batch} {n}", device=f"{batch} {n}", now=now) for n in range(8)]
        for member in members:
            member.address = "192.0.2.1"
        return members

    first = eight_arrive("First", 0.0)
    now = pass_seconds(room, 0.0, 2)
    now = pass_seconds(room, now, 12, driving=first[:one_drives])
    eight_arrive("Second", now)
    ada = join(room, "Ada", device="ada", now=now)
    ada.address = "192.0.2.2"
    assert (ada.seats[0] in room.info().queue) == one_drives


def test_those_who_drive_in_a_standing_room_keep_their_seats_and_their_race():
    room = standing_room(1)
    drivers = [join(room, f"Driver {n}", device=str(n)) for n in range(8)]
    now = pass_seconds(room, 0.0, 2)
    now = pass_seconds(room, now, 12, driving=drivers[:7])
    join(room, "Ada", device="ada", now=now)
    assert (room.info().queue, room.current_race.number, room.phase) == ([7], 1, "racing")


def test_a_standing_room_with_every_seat_taken_frees_only_a_guests():
    room = standing_room(600)
    drivers = [join(room, f"Driver {n}", device=str(n)) for n in range(MAX_SEATS - 1)]
    room.handle(drivers[0], AddSeat(name="Guest"), 0.0)
    assert join(room, "Ada", device="ada").seats == [MAX_SEATS - 1]
    with pytest.raises(Refusal, match="all 64 seats"):
        join(room, "Bo", device="bo")


def test_nobody_loses_a_seat_of_a_standing_room_by_waiting_in_its_queue():
    room = standing_room(600)
    drivers = [join(room, f"Driver {n}", device=str(n)) for n in range(9)]
    room.sweep(300.0)
    room.sweep(301.0)
    assert [seat.member for seat in room.roster.seated()] == drivers[8:]


def test_whoever_races_next_in_a_standing_room_keeps_their_seat_through_a_long_race():
    room = standing_room(1)
    *_, ada = [join(room, f"Driver {n}", device=str(n)) for n in range(9)]
    pass_seconds(room, 0.0, 2)
    room.sweep(400.0)
    room.current_race.race.world.finished = True
    run(room, ROLL_OUT_TICKS + 1)
    room.sweep(401.0)
    assert [seat.member for seat in room.roster.seated()] == [ada]


def test_many_undriven_seats_cannot_pass_a_standing_rooms_grid_round_among_themselves():
    plan = StandingPlan(options=options(laps=9, max_cars=2), playlist=["oval"], countdown=1)
    room = planned_room(plan)
    for n in range(8):
        join(room, f"Hog {n}", device=f"hog {n}")
    ada = join(room, "Ada", device="ada")
    now = 0.0
    while room.races_started < 5:
        now = pass_seconds(room, now, 1)
    assert ada in [seat.member for seat in room.current_race.seats]


@pytest.mark.parametrize("obstacle", ["a drain", "an outage"])
def test_a_heat_waits_only_while_it_could_be_raced(obstacle):
    room = heat("Ada", "Bo")
    now = pass_seconds(room, 0.0, 10)
    room.series.closed_reason = "drained" if obstacle == "a drain" else None
    room.policy.reachable = obstacle != "an outage"
    now = pass_seconds(room, now, 300)
    room.series.closed_reason, room.policy.reachable = None, True
    now = pass_seconds(room, now, 19)
    assert (room.policy.nobody_came, why_closed(room, now)) == (False, None)
    pass_seconds(room, now, 2)
    assert room.policy.nobody_came


def test_a_heat_that_everyone_leaves_is_raced_to_its_end_and_stays_until_it_is_stored():
    room = heat("Ada", "Bo")
    people = [join(room, device=name) for name in ("Ada", "Bo")]
    now = pass_seconds(room, 0.0, 10)
    for member in people:
        room.leave(member, now)
    now = pass_seconds(room, now, 200)
    (finished,) = room.series.take_store_requests()
    assert (len(finished.results.standings), why_closed(room, now)) == (2, None)
    race_saved(1, Saved(replay=finished.results.replay, records=[]), room)
    assert why_closed(room, now) == "this heat is over"


def test_a_result_is_provisional_until_it_is_stored_and_a_lost_heat_is_run_again():
    room = heat("Ada")
    ada = join(room, device="Ada")
    now = pass_seconds(room, 0.0, 10)
    run_to_results(room)
    run(room, ROLL_OUT_TICKS)
    assert [each.provisional for each in notices_for(room, ada) if each.type == "results"] == [True]
    race_lost(*room.take_store_requests(), room)
    assert [(each.type, each.fate) for each in notices_for(room, ada)] == [("result_fate", "lost")]
    pass_seconds(room, now, 10)
    assert (room.current_race.number, room.phase) == (2, "racing")


def test_the_only_driver_of_a_duels_heat_is_given_a_bot_to_race():
    room = heat("Ada", "Bo", mode="duel")
    join(room, device="Ada")
    pass_seconds(room, 0.0, 31)
    assert (room.phase, len(room.current_race.race.world.racers)) == ("racing", 2)
