"""A time trial for one: its ghost, and what it says of each lap."""

from dataclasses import replace
from functools import cache

import pytest

from racing_core import Ghost, Replay
from racing_core.replay.laps import laps_of
from racing_core.tables import load_setup
from tests.server.rooms.room_helpers import (
    CATALOGUE,
    follow_coach,
    join,
    restored,
    run,
    saved,
    why_closed,
)
from tests.server.rooms.test_solo import empty_trial
from turbo_protocol.inbound import Chase, Choose, RestartLap, Start
from turbo_protocol.outbound import Gaps, Medals
from turbo_protocol.trials import LapReport, TrialStatus
from turbo_server.results.medal_laps import medal_ghosts, medal_times
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.rooms.racing.rival import Rival
from turbo_server.rooms.racing.time_trial import LapTargets, TargetsWanted
from turbo_server.rooms.store_answers import send_ghosts, targets_found
from turbo_server.tables.catalogue import TableCatalogue

DESK = TableCatalogue({"desk": load_setup("desk")})


@cache
def bots_laps(catalogue, table, route):
    setup = replace(catalogue.table(table).on(route).alone(), field=("scout",))
    return [Ghost.load(each) for each in medal_ghosts(setup)]


class Trial:
    """A simulated driver, who follows the coach, and a store that knows the medals."""

    def __init__(self, known=None, catalogue=CATALOGUE, **plan):
        self.room = empty_trial(catalogue=catalogue, coach=True, **plan)
        self.driver = join(self.room, token=self.room.admission.founder_token)
        self.known, self.stored, self.lookups, self.notices = known or {}, [], 0, []
        self.deliver()

    def deliver(self):
        room = self.room
        for row in room.take_new_best_laps():
            send_ghosts(row, room)
        for request in room.take_store_requests():
            if isinstance(request, FinishedRace):
                self.stored.append(request)
            elif isinstance(request, TargetsWanted):
                self.lookups += 1
                targets_found(request.race_number, 0, self.targets(request.choice), room)
        self.notices += [notice for _, notice in room.take_outbox()]

    def targets(self, choice):
        options = self.room.options
        ghosts = bots_laps(self.room.series.catalogue, options.table, options.route)
        laps = dict(zip(("gold", "silver", "bronze"), ghosts, strict=True))
        return LapTargets(
            medals=Medals(**{medal: lap.lap_time for medal, lap in laps.items()}),
            medal_laps=[Rival(lap, "medal", medal, medal=medal) for medal, lap in laps.items()],
            choice=choice,
            **self.known,
        )

    def send(self, request):
        self.room.handle(self.driver, request, 0.0)
        self.deliver()

    def drive(self, ticks):
        for _ in range(ticks // 6):
            follow_coach(self.room, [self.driver])
            self.room.advance(6)
            self.deliver()

    def lap(self):
        before = len(self.heard(LapReport))
        for _ in range(1000):
            self.drive(6)
            if len(self.heard(LapReport)) > before:
                return self.heard(LapReport)[-1]
        raise AssertionError("the lap did not end")

    def heard(self, kind):
        return [notice for notice in self.notices if isinstance(notice, kind)]

    @property
    def status(self):
        return self.heard(TrialStatus)[-1]


@pytest.mark.parametrize("route", ["main", "paper-chase"])
def test_each_medals_ghost_takes_exactly_the_medals_time(route):
    setup = replace(DESK.table("desk").on(route).alone(), field=("scout",))
    times = [lap.lap_time for lap in bots_laps(DESK, "desk", route)]
    assert (times, len(times)) == (medal_times(setup), 3)


def test_a_medal_is_new_once_and_the_ghost_moves_up_to_the_next():
    trial = Trial(catalogue=DESK, table="desk")
    first = trial.lap()
    assert (first.against.medal, first.beaten, first.standing_start) == ("bronze", True, True)
    assert (first.medal, first.new_medal, first.new_best) == ("bronze", True, True)
    assert first.next == trial.status.chasing
    assert first.next.medal == "silver"
    assert len(trial.stored) == 1
    trial.send(Start())
    trial.room.advance(120)  # a late start
    again = trial.lap()
    assert (again.medal, again.new_medal, again.new_best) == ("bronze", False, False)
    assert (again.earlier_best, again.beaten) == (first.time, False)


def test_after_gold_comes_the_record_and_after_that_the_drivers_own_best():
    gold = bots_laps(CATALOGUE, "oval", "main")[0]
    record = Ghost.load(gold.save())
    record.lap_time -= 0.5
    behind = Trial({"best": gold, "record": record, "holder": "Bo"}).status
    assert (behind.medal, behind.chasing.kind, behind.chasing.name) == ("gold", "record", "Bo")
    assert Trial({"best": record, "record": record}).status.chasing.kind == "best"


def test_time_that_was_lost_is_shown_where_it_was_lost():
    trial = Trial(ghost="own")
    trial.lap()
    trial.lap()
    trial.drive(480)
    race = trial.room.current_race.race
    for _ in range(8):
        trial.room.drive(trial.driver, (0, 0, 0, 255, 0, 0, 0))
        trial.room.advance(12)
    car = race.world.racers[0].car
    stopped_at = complex(car.x, car.y)
    report = trial.lap()
    worst = min(report.stretches, key=lambda stretch: stretch.gained)
    assert report.against.kind == "best"
    assert min(abs(complex(*point) - stopped_at) for point in worst.points) < 100
    total = sum(stretch.gained for stretch in report.stretches)
    assert total == pytest.approx(report.against.time - report.time, abs=0.01)
    assert total < -0.5
    assert trial.heard(Gaps)[-1].gaps[0] == pytest.approx(-total, abs=0.2)


def helped_for_a_moment(trial):
    trial.send(Choose(seat=0, assist=True))
    trial.drive(12)
    trial.send(Choose(seat=0, assist=False))


def helped_and_restarted(trial):
    helped_for_a_moment(trial)
    trial.send(RestartLap(seat=0))


def stalled(trial):
    trial.room.note_lost_ticks(60)


def server_restarted(trial):
    trial.room = restored(*saved(trial.room), trial.room.series.catalogue)
    trial.driver = join(trial.room, token=trial.driver.token)


@pytest.mark.parametrize(
    ("mishap", "fault"),
    [
        (helped_for_a_moment, "assisted"),
        (helped_and_restarted, None),
        (stalled, "interrupted"),
        (server_restarted, "interrupted"),
    ],
)
def test_a_lap_is_judged_as_its_replay_will_be(mishap, fault):
    trial = Trial(catalogue=DESK, table="desk", laps=2)
    trial.drive(600)
    mishap(trial)
    first, second = trial.lap(), trial.lap()
    assert (first.fault, second.fault) == (fault, None)
    assert (first.medal is None, first.beaten, first.new_best) == (bool(fault), *[not fault] * 2)
    assert bool(first.stretches) == (mishap is not server_restarted)
    race = trial.stored[-1]
    replay = Replay.from_log(race.setup, race.input_log, race.ticks, race.poses)
    judged = [(lap.time, lap.fault) for lap in laps_of(replay, 0, race.interruptions)]
    assert judged == [(first.time, fault), (second.time, None)]
    assert race.results.standings[0].medal == second.medal


def test_a_sprint_is_one_run_with_the_whole_road_in_its_report():
    trial = Trial(catalogue=DESK, table="desk", route="paper-chase")
    report, race = trial.lap(), trial.room.current_race.race
    assert (report.fault, report.standing_start, race.phase) == (None, False, "finished")
    assert report.stretches[-1].points[-1] == pytest.approx(
        race.track.point(race.track.length), abs=0.1
    )
    assert max(abs(stretch.gained) for stretch in report.stretches) < 0.5


def test_no_bot_drives_for_a_driver_who_is_away_and_the_room_then_closes():
    trial = Trial()
    run(trial.room, 1200)
    assert trial.room.current_race.race.state().racers[0].speed == 0
    assert why_closed(trial.room, 590.0) is None
    assert why_closed(trial.room, 610.0)


def test_trying_again_asks_the_store_nothing_and_is_under_way_in_half_a_second():
    trial = Trial()
    for _ in range(5):
        trial.send(Start())
    trial.room.advance(60)
    assert (trial.lookups, trial.stored) == (1, [])
    assert trial.room.current_race.race.phase == "racing"


def test_each_car_keeps_its_best_on_a_server_that_records_nothing():
    trial = Trial(recording=False)
    time = trial.lap().time
    for car, best in ("brute", None), ("scout", time):
        trial.send(Choose(seat=0, car=car))
        trial.send(Start())
        assert (trial.status.best, trial.status.recorded) == (best, False)


def test_the_chosen_ghost_outlasts_a_restart_of_the_server():
    trial = Trial()
    trial.send(Chase(ghost="gold"))
    trial.notices = []
    server_restarted(trial)
    trial.deliver()
    assert trial.status.chasing.medal == "gold"


def test_the_stored_result_has_the_medal_that_the_lap_was_told():
    trial = Trial()
    best = min((trial.lap() for _ in range(3)), key=lambda lap: lap.time)
    (result,) = trial.stored[-1].results.standings
    assert best.medal
    assert (result.best_lap, result.medal) == (best.time, best.medal)
