"""Rooms with more people than a grid, a mode or a TV holds, and their teams."""

from collections import Counter

import pytest

from tests.server.rooms.room_helpers import (
    join,
    lobby,
    notices_for,
    pass_seconds,
    restarted,
    run,
    started_room,
)
from turbo_protocol import Refusal, decode_snapshot
from turbo_protocol.inbound import (
    AddSeat,
    Choose,
    Configure,
    DealTeams,
    Flash,
    Ready,
    Start,
    Stop,
    UseAsController,
)
from turbo_protocol.liveries import COLORS
from turbo_protocol.options import MAX_SEATS
from turbo_protocol.outbound import Ghosts, Results, RoomInfo
from turbo_server.rooms.listings import listing_of, quick_match_rank
from turbo_server.rooms.racing.points import points_for
from turbo_server.rooms.store_answers import send_ghosts


def names(count):
    return [f"Driver {n}" for n in range(count)]


def end_race(room):
    """At once, in the order of the grid."""
    room.current_race.race.world.finished = True
    room.advance(1)
    return room.current_race.results


def race(room, host):
    room.handle(host, Start(), 0.0)
    return end_race(room)


def test_thirty_two_race_with_their_true_seats_and_places_and_the_rest_queue():
    room, *_ = started_room(*names(MAX_SEATS), bots=5)
    racers = decode_snapshot(run(room, 1)).racers
    assert sorted(racer.seat for racer in racers) == list(range(32))
    assert sorted(racer.place for racer in racers) == list(range(1, 33))
    assert len({seat.color for seat in room.info().seats}) == MAX_SEATS
    with pytest.raises(Refusal, match="all 64 seats"):
        join(room, "One too many")
    assert join(room, role="spectator").seats == []


def test_a_full_grid_of_bots_has_no_two_alike():
    room, _ = lobby("Ada", bots=1000)
    bots = room.info().bots
    assert len({bot.name for bot in bots}) == len({bot.color for bot in bots}) == 31


@pytest.mark.parametrize(
    ("people", "options", "cars", "shares_a_view"),
    [
        (5, {"max_cars": 3}, 3, False),
        (10, {"mode": "duel"}, 8, True),
        (3, {"catch_up": True, "bots": 20}, 8, True),
        (10, {"catch_up": True}, 10, False),
        (10, {"catch_up": True, "max_cars": 8}, 8, True),
    ],
)
def test_the_grid_is_as_large_as_the_room_and_the_mode_allow(people, options, cars, shares_a_view):
    room, *_ = started_room(*names(people), **options)
    world = room.current_race.race.world
    assert (len(world.racers), world.view is not None) == (cars, shares_a_view)
    assert len(room.info().queue) == max(people - cars, 0)


def test_people_rotate_in_by_who_has_raced_least_and_are_told_truly_who_is_next():
    room, host, *_ = lobby(*names(7), max_cars=3)
    raced, foretold = Counter(), room.info().queue
    for _ in range(7):
        assert room.info().queue == foretold
        room.handle(host, Start(), 0.0)
        seats = {seat.number for seat in room.current_race.seats}
        assert seats == set(range(7)) - set(foretold)
        foretold = room.info().queue
        end_race(room)
        raced.update(seats)
        assert max(raced.values()) - min(raced[seat] for seat in range(7)) <= 1
    assert set(raced.values()) == {3}
    assert join(room, "Latecomer").seats[0] not in room.info().queue


def test_a_stopped_race_or_a_restart_costs_nobody_their_turn():
    room, host, *_ = lobby(*names(5), max_cars=3)
    race(room, host)
    queue = room.info().queue
    room.handle(host, Start(), 0.0)
    room.handle(host, Stop(), 0.0)
    assert room.info().queue == restarted(room).info().queue == queue


def test_someone_who_is_away_yields_their_place_and_a_race_waits_only_for_its_own_drivers():
    room, ada, bo, cy = lobby("Ada", "Bo", "Cy", max_cars=2)
    room.drop(bo, 0.0)
    room.sweep(5.0)
    assert room.info().queue == cy.seats
    room.sweep(11.0)
    assert room.info().queue == bo.seats
    join(room, token=bo.token, now=12.0)
    room.handle(ada, Ready(), 12.0)
    room.handle(bo, Ready(), 12.0)
    assert [seat.member for seat in room.current_race.seats] == [ada, bo]


def test_race_now_sends_nobody_to_a_room_of_eight():
    room, *_ = lobby(*names(7), private=False)
    assert quick_match_rank(listing_of(room))
    join(room, "Eighth")
    assert not quick_match_rank(listing_of(room))


def test_every_place_scores_and_more_than_the_next():
    assert [points_for(place, 3) for place in (1, 2, 3)] == [10, 8, 6]
    assert [points_for(place, 8) for place in range(1, 9)] == [10, 8, 6, 5, 4, 3, 2, 1]
    assert [points_for(place, 32) for place in range(1, 33)] == [34, 32, *range(30, 0, -1)]


def team_sizes(room):
    info = room.info()
    return sorted(Counter(each.team for each in [*info.seats, *info.bots]).values())


def test_teams_are_dealt_evenly_or_chosen_and_bots_even_them_out():
    room, host, *others = lobby(*names(10))
    room.handle(host, Configure(teams=3), 0.0)
    assert team_sizes(room) == [3, 3, 4]
    join(room, "Latecomer")
    assert team_sizes(room) == [3, 4, 4]
    for member in [host, *others]:
        room.handle(member, Choose(seat=member.seats[0], team=member.id % 2), 0.0)
    room.handle(host, Configure(bots=7), 0.0)
    assert team_sizes(room) == [6, 6, 6]
    room.handle(host, DealTeams(), 0.0)
    assert sorted(Counter(seat.team for seat in room.info().seats).values()) == [3, 4, 4]
    with pytest.raises(Refusal, match="has 3 teams"):
        room.handle(host, Choose(seat=0, team=3), 0.0)
    room.handle(host, Configure(teams=0), 0.0)
    assert {seat.team for seat in room.info().seats} == {None}


def test_a_deal_is_even_on_the_next_grid_when_some_must_queue():
    room, host, *_ = lobby(*names(MAX_SEATS))
    room.handle(host, Configure(teams=4), 0.0)
    assert Counter(each.team for each in race(room, host).standings) == dict.fromkeys(range(4), 8)


def test_points_stay_with_the_team_that_they_were_won_for_through_a_restart():
    room, host, *_ = lobby(*names(11), teams=2, cup=2, bots=1)
    first = race(room, host)
    room.handle(host, Start(), 0.0)
    was_in = room.info().seats[0].team
    room.handle(host, Choose(seat=0, team=1 - was_in), 0.0)
    room = restarted(room)
    room.pause = None
    second = end_race(room)
    assert next(each.team for each in second.standings if each.seat == 0) == was_in
    won = Counter()
    for result in first.standings + second.standings:
        won[result.team] += points_for(result.place, 12)
    cup = room.info().cup
    assert {team.team: team.points for team in cup.teams} == won
    assert cup.teams[0].points >= cup.teams[1].points
    assert sum(row.points for row in cup.standings) == won.total()


def test_a_tv_shows_eight_controllers_and_past_that_each_draws_its_own_race():
    room, host, *others = lobby(*names(9))
    tv = join(room, role="spectator", screen=True)
    for member in others:
        room.handle(member, UseAsController(), 0.0)
    room.handle(host, Start(), 0.0)
    join(room, "Latecomer", controller=True)
    assert (room.info().too_many_controllers, room.info().shows_controllers) == (False, [tv.id])
    room.handle(host, Stop(), 0.0)
    assert (room.info().too_many_controllers, room.info().shows_controllers) == (True, [])


def test_a_crowd_that_gets_ready_together_costs_a_few_messages_and_all_hear_the_last():
    room, host, *others = lobby(*names(30))
    room.sweep(1.0)
    room.take_outbox()
    for member in others:
        room.handle(member, Ready(), 1.0)
    room.sweep(2.0)
    told = [notice for notice in notices_for(room, host) if isinstance(notice, RoomInfo)]
    assert len(told) <= 5
    assert told[-1] == room.info()


def test_steering_help_is_chosen_in_mid_race_kept_through_a_restart_and_marked():
    room, ada, _ = started_room("Ada", "Bo")
    run(room, 370)
    room.handle(ada, Choose(seat=0, assist=True), 0.0)
    room = restarted(room)
    room.pause = None
    run(room, 2)
    end_race(room)
    (results,) = [each for each in notices_for(room, ada) if isinstance(each, Results)]
    assert {each.name: each.assisted for each in results.standings} == {"Ada": True, "Bo": False}
    assert [seat.assist for seat in room.info().seats] == [True, False]


def test_a_car_flashes_at_most_once_a_second():
    room, ada = started_room("Ada")
    for _ in range(15):
        room.handle(ada, Flash(seat=0), 0.0)
        room.advance(10)
    events = decode_snapshot(run(room, 1)).events
    assert [event.racer for event in events if event.kind == "flash"] == [0, 0]


def sat_out_longest(room, host, races, before_each=lambda: None):
    """The most races in a row that the host had no car in."""
    longest = in_a_row = 0
    for _ in range(races):
        before_each()
        raced = any(each.seat in host.seats for each in race(room, host).standings)
        in_a_row = 0 if raced else in_a_row + 1
        longest = max(longest, in_a_row)
    return longest


def test_a_regular_does_not_wait_for_newcomers_to_have_raced_as_often():
    room, host = lobby("Regular", max_cars=2)
    for _ in range(10):
        race(room, host)
    newcomers = [join(room, name) for name in names(2)]
    assert room.info().queue == host.seats
    assert sat_out_longest(room, host, 6) == 2

    def come_back_as_strangers():
        for index, member in enumerate(newcomers):
            room.leave(member, 0.0)
            newcomers[index] = join(room, member.name)

    assert sat_out_longest(room, host, 6, come_back_as_strangers) == 2


def test_someone_in_the_queue_of_a_public_room_can_start_its_countdown():
    room, _, _, cy = lobby("Away", "Asleep", "Cy", max_cars=2, private=False)
    room.handle(cy, Ready(), 0.0)
    room.sweep(16.0)
    assert room.phase == "racing"


@pytest.mark.parametrize("in_mid_race", [False, True])
def test_the_results_stay_up_though_the_next_drivers_were_ready_before_them(in_mid_race):
    room, host, _, *waiting = lobby(*names(4), max_cars=2)
    requests = [(member, Ready()) for member in waiting]
    requests.insert(0 if in_mid_race else 2, (host, Start()))
    for member, request in requests:
        room.handle(member, request, 0.0)
    end_race(room)
    room.sweep(1.0)
    assert room.phase == "lobby"


def test_a_cup_shows_points_only_for_the_teams_that_the_room_still_has():
    room, host, *_ = lobby(*names(6), teams=3, cup=3)
    race(room, host)
    for teams in (2, 0, 3):
        room.handle(host, Configure(teams=teams), 0.0)
        cup = room.info().cup
        assert {each.team for each in cup.teams} == set(range(teams))
        assert {row.team for row in cup.standings} - {None} == set(range(teams))


def test_visitors_who_come_and_go_do_not_use_up_the_first_liveries():
    room, host, bo = lobby("Ada", "Bo", cup=2)
    race(room, host)
    room.leave(bo, 0.0)
    for name in names(20):
        room.leave(join(room, name), 0.0)
    join(room, "Cy")
    assert [seat.color for seat in room.info().seats] == [COLORS[0], COLORS[2]]


def test_a_tv_gets_each_controllers_times_to_beat_once_whether_or_not_it_shows_them():
    for count in (8, 9):
        room, *drivers = lobby(*names(count), mode="time_trial")
        tv = join(room, role="spectator", screen=True)
        for member in drivers:
            room.handle(member, UseAsController(), 0.0)
        room.handle(drivers[0], Start(), 0.0)
        room.take_outbox()
        for row in range(count):
            send_ghosts(row, room)
        assert sum(isinstance(each, Ghosts) for each in notices_for(room, tv)) == count


def test_a_crowd_that_leaves_together_costs_a_few_messages():
    room, host, *others = lobby(*names(MAX_SEATS))
    room.sweep(1.0)
    room.take_outbox()
    for member in others[:50]:
        room.leave(member, 1.0)
    room.sweep(2.0)
    told = [notice for notice in notices_for(room, host) if isinstance(notice, RoomInfo)]
    assert len(told) <= 5
    assert told[-1] == room.info()


def test_a_device_whose_car_stands_untouched_is_idle_though_its_guest_is_in_the_queue():
    room, ada, bo = lobby("Ada", "Bo", max_cars=2, laps=9, private=False, coach=True)
    room.handle(bo, AddSeat(name="Guest"), 0.0)
    room.handle(ada, Start(), 0.0)
    pass_seconds(room, 0, 16, parked=[bo], driving=[ada])
    assert (ada.idle, bo.idle) == (False, True)
