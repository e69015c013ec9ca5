"""Steering help in a room: who is offered it, and what else must go on working beside it."""

from tests.server.rooms.room_helpers import (
    join,
    lobby,
    notices_for,
    pass_seconds,
    racers,
    restarted,
    row_of,
    run_to_results,
    started_room,
)
from turbo_protocol.inbound import Choose, Start, Stop
from turbo_protocol.outbound import HelpOffer, Laps, Medals

FLAT_OUT, IN_CIRCLES = (255, 0, 0), (255, 0, 127)


def hold(room, drives, start, seconds):
    """Each member holds a throttle, a brake and a steer. Returns the time at the end."""
    for second in range(start + 1, start + seconds + 1):
        for _ in range(4):
            for member, controls in drives.items():
                room.drive(member, (0, member.seats[0], *controls, 0, 0))
            room.advance(30)
        room.sweep(second)
    return start + seconds


def offers(room):
    return [(to, notice.seat) for to, notice in room.take_outbox() if isinstance(notice, HelpOffer)]


def test_help_is_offered_once_to_someone_who_struggles_and_to_nobody_else():
    room, ann, bob, cy, di, _ = lobby("Ann", "Bob", "Cy", "Di", "Gone", laps=9)
    program = join(room, "Program", bot=True)
    room.handle(cy, Choose(seat=cy.seats[0], assist=True), 0.0)
    room.handle(ann, Start(), 0.0)
    drives = {bob: IN_CIRCLES, cy: IN_CIRCLES, program: IN_CIRCLES, ann: (0, 0, 0)}
    now = hold(room, drives | {di: (0, 0, 0)}, 0, 22)
    assert offers(room) == [(bob, bob.seats[0])]

    room.handle(ann, Stop(), now)
    room.handle(cy, Choose(seat=cy.seats[0], assist=False), now)
    room.handle(ann, Start(), now)
    hold(room, drives | {di: IN_CIRCLES}, now, 22)
    assert offers(room) == [(di, di.seats[0])]
    known = {
        seat.person.name: seat.person.knows_of_help
        for seat in restarted(room).roster.seats.values()
    }
    assert (known["Bob"], known["Ann"]) == (True, False)


def test_someone_who_drives_well_is_not_offered_help():
    room, ann = started_room("Ann", laps=9, coach=True)
    pass_seconds(room, 0, 30, driving=[ann])
    assert racers(room)[0].lap >= 1
    assert offers(room) == []


def test_a_helped_car_with_a_book_on_its_throttle_is_idle_after_the_usual_wait():
    room, ann, _ = started_room("Ann", "Bob", laps=20, private=False)
    room.handle(ann, Choose(seat=ann.seats[0], assist=True), 0.0)
    now = hold(room, {ann: FLAT_OUT}, 0, 30)
    assert racers(room)[0].lap >= 1
    assert not ann.idle
    hold(room, {ann: FLAT_OUT}, now, 8)
    assert ann.idle
    assert racers(room)[0].auto


def test_help_goes_on_through_a_restart_and_is_marked_in_the_results():
    room, ann = started_room("Ann", recording=True)
    room.handle(ann, Choose(seat=ann.seats[0], assist=True), 0.0)
    hold(room, {ann: FLAT_OUT}, 0, 7)
    room = restarted(room)
    assert racers(room)[0].assisted
    while not room.current_race.results:
        room.current_race.step()
    assert room.current_race.results.standings[0].assisted


def test_pages_are_told_when_the_finish_clock_waits():
    room, fast, slow = started_room("Fast", "Slow", laps=2)
    for member in (fast, slow):
        room.handle(member, Choose(seat=member.seats[0], assist=True), 0.0)
    now = 0
    while room.current_race.results is None:
        now = hold(room, {fast: FLAT_OUT, slow: (45, 0, 0)}, now, 1)
    clocks = [each.closes_at for each in notices_for(room, slow) if isinstance(each, Laps)]
    first, *later = sorted(set(clocks) - {None})
    assert later[0] == first + 15
    assert all(each.finish_time for each in room.current_race.results.standings)
    assert racers(room)[1].finish_time > first


def test_a_time_trial_shows_a_helped_lap_behind_the_others_and_gives_it_no_medal():
    room, ann, bob = started_room("Ann", "Bob", mode="time_trial", coach=True)
    room.handle(ann, Choose(seat=ann.seats[0], assist=True), 0.0)
    for targets in room.current_race.time_trial.targets:
        targets.medals = Medals(gold=100.0, silver=200.0, bronze=300.0)
    first, second = run_to_results(room, driving=[ann, bob]).standings
    assert (first.name, first.medal, second.name, second.medal) == ("Bob", "gold", "Ann", None)
    assert second.best_lap == racers(room)[0].best_lap > 0
    score = [each for each in notices_for(room, ann) if isinstance(each, Laps)][-1]
    assert score.by_best_lap == [(each.racer, each.best_lap) for each in (first, second)]
    assert room.current_race.time_trial.targets[row_of(room, ann.seats[0])].best is None
