"""The lesson, driven well and badly by simulated pupils."""

import pytest

from racing_core.replay.replay import Replay
from racing_core.replay.verification import verify
from racing_core.tables import load_setup
from racing_core.tables.checks.report import check
from tests.lesson_pupil import Pupil
from tests.server.rooms.room_helpers import CATALOGUE, empty_room, join, restored, saved
from tests.server.rooms.test_solo import empty_trial
from turbo_protocol import Refusal
from turbo_protocol.inbound import Skip, Start, UseItem
from turbo_protocol.lessons import LessonStatus
from turbo_server.rooms.lesson.coach import MOST_TRIES
from turbo_server.rooms.lesson.steps import STEPS
from turbo_server.rooms.policies.lesson import LessonPlan
from turbo_server.rooms.room import Room
from turbo_server.tables.catalogue import TableCatalogue
from turbo_server.tables.lesson_table import LESSON_TABLE, lesson_setup

NAMES = [step.name for step in STEPS]
PUPIL = Pupil()
BREAKFAST = TableCatalogue({"breakfast": load_setup("breakfast")})


class Lesson:
    """A lesson's room, run as the server runs it, with all that its driver has been told."""

    def __init__(self, first_step="go", catalogue=CATALOGUE):
        self.room = Room("BCDFG", catalogue, 3, recording=True, now=0.0)
        self.room.run_solo(LessonPlan())
        self.driver = join(self.room, token=self.room.admission.founder_token, device="phone")
        self.told, self.ticks = [], 0
        for _ in range(NAMES.index(first_step)):
            self.room.handle(self.driver, Skip(), 0.0)
        self.hold(set())

    @property
    def racer(self):
        return self.room.current_race.race.world.racers[0]

    @property
    def states(self):
        return {each.step: each.state for each in self.told[-1].steps}

    @property
    def step(self):
        return next((step for step, state in self.states.items() if state == "current"), None)

    @property
    def hints(self):
        hints = [None, *(status.hint for status in self.told)]
        return [hint for n, hint in enumerate(hints) if hint and hint != hints[n - 1]]

    def hold(self, actions):
        """For a twentieth of a second."""
        room, now = self.room, self.ticks / 120
        pedals = 255 * ("throttle" in actions), 255 * ("brake" in actions)
        steer = 127 * (("right" in actions) - ("left" in actions))
        room.drive(self.driver, (0, 0, *pedals, steer, int("handbrake" in actions), 0))
        if "item" in actions:
            room.handle(self.driver, UseItem(seat=0), now)
        room.advance(6)
        self.ticks += 6
        if self.ticks % 120 == 0:
            room.sweep(now)
        self.told += [told for _, told in room.take_outbox() if isinstance(told, LessonStatus)]

    def drive(self, until, never=(), only=None, seconds=90):
        """As the pupil would, but for the controls in `never`. `only` are held whatever happens."""
        for _ in range(seconds * 20):
            if until():
                return
            self.hold(PUPIL.actions_for(self.step, self.racer) - {*never} if only is None else only)
        raise AssertionError(f"it is still at {self.states}, after {self.hints}")

    def restart_server(self, with_race=True):
        self.room = restored(*saved(self.room), with_race=with_race)
        self.driver = join(self.room, device="phone")
        self.hold(set())


def test_a_pupil_does_every_step_in_under_a_minute_and_then_races_gentle_bots():
    lesson = Lesson(catalogue=BREAKFAST)
    drive = lesson.room.current_race
    lesson.drive(until=lambda: lesson.told[-1].racing, seconds=60)
    assert (lesson.states, lesson.hints) == (dict.fromkeys(NAMES, "done"), [])
    assert drive.replay_id is None
    assert lesson.room.take_store_requests() == []
    race = lesson.room.current_race
    assert (race.options.table, len(race.race.world.racers)) == ("breakfast", 4)
    assert race.replay_id
    lesson.room.handle(lesson.driver, Start(), 60.0)
    assert lesson.room.current_race.options == race.options


def test_a_slow_beginner_has_company_in_the_race_and_its_replay_verifies():
    lesson = Lesson(catalogue=BREAKFAST)
    lesson.room.series.seed = 1
    lesson.room.handle(lesson.driver, Skip(whole=True), 0.0)
    room_race = lesson.room.current_race
    race, pupil = room_race.race, Pupil(room_race.race.track)
    racer = race.drivers.seats[0].racer
    while not room_race.results:
        actions = pupil.actions_for(None, racer) - {"item"}
        lesson.hold(actions - {"throttle"} if racer.car.speed() > 240 else actions)
    assert racer.finished
    assert racer.place < 4
    assert all(abs(each.progress.distance - race.track.length) < 1500 for each in race.world.racers)
    assert verify(Replay.of(race)).ok


@pytest.mark.parametrize(
    ("step", "never"),
    [
        ("steer", ["left", "right"]),
        ("brake", ["brake"]),
        ("slide", ["handbrake"]),
        ("item", ["item"]),
    ],
)
def test_a_step_that_is_driven_past_is_offered_again_and_then_let_go(step, never):
    lesson = Lesson(step)
    lesson.drive(until=lambda: "missed" in lesson.hints, never=never)
    assert lesson.step == step
    assert lesson.racer.progress.distance == STEPS[NAMES.index(step)].start
    lesson.drive(until=lambda: lesson.step != step, never=never)
    assert lesson.states[step] == "skipped"
    assert lesson.hints.count("missed") == MOST_TRIES - 1


def test_someone_who_only_ever_holds_the_throttle_still_gets_to_the_race():
    lesson = Lesson()
    lesson.drive(until=lambda: lesson.told[-1].racing, only={"throttle"}, seconds=240)


def test_rolling_to_a_halt_is_not_braking_and_a_handbrake_in_a_straight_line_is_no_slide():
    lesson = Lesson("brake")
    lesson.drive(until=lambda: lesson.racer.car.speed() > 200)
    lesson.drive(until=lambda: "standing" in lesson.hints, only=set())
    lesson.drive(until=lambda: "wrong_way" in lesson.hints, only={"brake"})
    assert lesson.step == "brake"
    lesson = Lesson("slide")
    lesson.drive(
        until=lambda: lesson.racer.progress.distance > 3950, only={"throttle", "handbrake"}
    )
    assert lesson.step == "slide"


def test_a_car_that_falls_short_gets_its_run_up_again():
    lesson = Lesson("jump")
    for _ in range(400):
        if not lesson.hints:
            lesson.hold({"throttle"} if lesson.racer.car.speed() < 200 else set())
    assert (lesson.hints, lesson.step) == (["fell"], "jump")
    lesson.drive(until=lambda: lesson.step == "item")
    assert lesson.states["jump"] == "done"


def test_a_car_that_gets_past_the_boxes_with_nothing_is_brought_back_for_a_boost():
    lesson = Lesson("item")
    lesson.racer.put_down(8300.0, 0.0)
    lesson.drive(until=lambda: lesson.told[-1].holds_item, never=["item"])
    assert lesson.hints == ["missed_box"]
    lesson.drive(until=lambda: lesson.step is None)
    assert lesson.racer.effects.boost_ticks > 0


@pytest.mark.parametrize(("aside", "hint"), [(120.0, "stuck"), (260.0, "off_road")])
def test_a_car_with_its_nose_to_a_barrier_or_beyond_it_is_stood_on_the_road(aside, hint):
    lesson = Lesson("brake")
    lesson.racer.put_down(3000.0, aside)
    car = lesson.racer.car
    car.place(car.x, car.y, 1.5708)
    lesson.drive(until=lambda: lesson.hints, only={"throttle"} if hint == "stuck" else set())
    assert lesson.hints == [hint]
    assert (lesson.racer.progress.lateral, round(car.heading, 2)) == (0.0, 0.0)


def test_no_bot_takes_the_lesson_for_someone_who_has_looked_away():
    lesson = Lesson()
    lesson.room.advance(10 * 120)
    lesson.hold(set())
    assert (lesson.step, lesson.hints, lesson.racer.car.speed()) == ("go", ["standing"], 0.0)


def test_skipping_the_last_step_or_the_whole_starts_the_race_at_once():
    for lesson, skip in (Lesson("item"), Skip()), (Lesson(), Skip(whole=True)):
        lesson.room.handle(lesson.driver, skip, 0.0)
        lesson.hold(set())
        assert lesson.told[-1].racing
        assert set(lesson.states.values()) == {"skipped"}
        with pytest.raises(Refusal, match="nothing to skip"):
            lesson.room.handle(lesson.driver, skip, 0.0)


@pytest.mark.parametrize("with_race", [True, False])
def test_it_goes_on_from_the_same_step_after_a_restart_in_mid_jump(with_race):
    lesson = Lesson("slide")
    lesson.drive(until=lambda: lesson.racer.air_ticks > 0)
    before = lesson.states
    lesson.restart_server(with_race)
    assert lesson.states == before
    lesson.drive(until=lambda: lesson.told[-1].racing)
    assert [lesson.states[step] for step in NAMES[3:]] == ["done"] * 3
    assert lesson.hints == []


def test_a_lesson_that_is_left_standing_closes_its_room():
    lesson = Lesson()
    lesson.room.current_race.race.world.racing_ticks = 20 * 60 * 120
    lesson.drive(until=lambda: lesson.room.ended_because, only=set(), seconds=3)


def test_its_table_is_sound_and_is_for_no_other_room():
    assert not check(lesson_setup()).problems
    assert LESSON_TABLE not in CATALOGUE.listed
    for opening in empty_room, empty_trial:
        with pytest.raises(Refusal, match="only for the lesson"):
            opening(table=LESSON_TABLE)
