"""What those who watch a time trial learn of the times to beat."""

from functools import cache

from tests.server.rooms.room_helpers import follow_coach, join, notices_for, started_room
from turbo_protocol.inbound import Configure, Restart, Start, Stop
from turbo_protocol.outbound import Gaps, Ghosts, Medals
from turbo_server.rooms.racing.time_trial import LapTargets
from turbo_server.rooms.store_answers import send_ghosts, targets_found

MEDALS = Medals(gold=10.0, silver=11.0, bronze=12.0)


def trial():
    return started_room("Ada", mode="time_trial", laps=3, coach=True)


def drive(room, driver, ticks):
    for tick in range(ticks):
        if tick % 6 == 0:
            follow_coach(room, [driver])
        room.advance(1)
        for row in room.take_new_best_laps():
            send_ghosts(row, room)


def drive_a_lap(room, driver):
    while not room.current_race.race.world.racers[0].crossings:
        drive(room, driver, 6)


@cache
def lap_after_waiting(ticks):
    room, ada = trial()
    for _ in range(ticks // 30):
        room.drive(ada, (0, 0, 0, 0, 0, 0, 0))
        room.advance(30)
    drive_a_lap(room, ada)
    return room.current_race.time_trial.targets[0].best


def heard(post, member, kind):
    return [notice for to, notice in post if to in (None, member) and isinstance(notice, kind)]


def watched_trial(best, record):
    room, ada = trial()
    watcher = join(room, role="spectator")
    stored = LapTargets(best=best, record=record, holder="Bo", medals=MEDALS)
    targets_found(room.current_race.number, 0, stored, room)
    return room, ada, watcher


def test_a_spectator_gets_the_medals_and_the_record_but_nothing_of_a_stored_best():
    best, record = lap_after_waiting(240), lap_after_waiting(480)
    room, ada, watcher = watched_trial(best, record)
    drive(room, ada, 240)
    latecomer = join(room, role="spectator")
    post = room.take_outbox()
    assert [lap.time for lap in heard(post, ada, Ghosts)[-1].laps] == [best.lap_time]
    assert heard(post, ada, Gaps)[-1].gaps[0] is not None
    for spectator in (watcher, latecomer):
        ghosts = heard(post, spectator, Ghosts)[-1]
        assert [(lap.name, lap.time) for lap in ghosts.laps] == [("Bo", record.lap_time)]
        assert ghosts.medals == MEDALS
    assert {each.gaps[0] for each in heard(post, watcher, Gaps)} == {None}


def test_a_best_driven_in_the_room_is_shown_and_its_gap_once_the_old_one_has_faded():
    room, ada, watcher = watched_trial(lap_after_waiting(240), None)
    drive_a_lap(room, ada)
    drive(room, ada, 3 * 120)
    post = room.take_outbox()
    lap_time = room.current_race.race.world.racers[0].lap_times()[0]
    assert [lap.time for lap in heard(post, watcher, Ghosts)[-1].laps] == [lap_time]
    assert {each.gaps[0] for each in heard(post, watcher, Gaps)} == {None}
    drive(room, ada, 2 * 120)
    gaps = [each for each in notices_for(room, watcher) if isinstance(each, Gaps)]
    assert gaps[-1].gaps[0] is not None


def test_a_best_from_before_the_room_was_public_is_kept_from_spectators():
    room, ada, watcher = watched_trial(None, None)
    drive_a_lap(room, ada)
    for request in (Stop(), Configure(private=False), Start()):
        room.handle(ada, request, 0.0)
    room.take_outbox()
    targets_found(room.current_race.number, 0, LapTargets(), room)
    post = room.take_outbox()
    assert [len(heard(post, each, Ghosts)[-1].laps) for each in (ada, watcher)] == [1, 0]


def test_spectators_wait_for_the_stores_answers_so_that_a_start_sends_a_crowd_little():
    room, ada, watcher = watched_trial(None, None)
    room.take_outbox()
    room.handle(ada, Restart(), 0.0)
    post = room.take_outbox()
    assert [len(heard(post, each, Ghosts)) for each in (ada, watcher)] == [1, 0]
