"""The shipped tables. `make sweep` runs the bots' checks in full; this is a sample."""

import math
import re
from pathlib import Path

import pytest

from bench import check_bots
from racing_core import Drive, Race
from racing_core.tables import load_setup, shipped_tables
from racing_core.tables.checks.report import route_difficulties
from tests.core.driving import CLASSES, in_time, kinds, me

TABLETOPS = [table for table in shipped_tables() if table != "slip-circuit"]
each_table = pytest.mark.parametrize("table", TABLETOPS)


def test_eight_tabletops_ship():
    assert " ".join(TABLETOPS) == "bathroom breakfast desk games party pool sandpit workshop"


@each_table
def test_each_has_loose_things_a_set_piece_and_a_technical_route(table):
    setup = load_setup(table, moving=True)
    assert setup.table.course.set_pieces
    assert len(Race(setup).state().bodies) > len(setup.table.course.set_pieces) + 3
    difficulties = route_difficulties(setup)
    assert (difficulties[0] in ("easy", "fair"), difficulties[-1]) == (True, "fierce")


@each_table
def test_bots_finish_faster_with_skill_and_duels_end(table):
    n = TABLETOPS.index(table)
    assert not [
        *check_bots.class_problems(table, CLASSES[n % 6]),
        *check_bots.field_problems(table, seed=n),
        *check_bots.duel_problems(table, cars=2 + n % 7),
    ]


@each_table
def test_every_part_has_art_of_its_own(table):
    props = Path(__file__).parents[3] / "clients/web/src/draw/props"
    painted = {
        name
        for file in props.iterdir()
        for name in re.findall(r'^  "?([\w ]+)"?[:,]', file.read_text(), re.M)
    }
    course = load_setup(table).table.course
    parts = (*course.patches, *course.obstacles, *course.ramps, *course.pits, *course.decals)
    parts += (*course.bodies, *course.set_pieces)
    assert {part.name for part in parts} - painted <= {"gap"}


def solo(table, car):
    race = Race(load_setup(table, field=[car], humans=[0], skills=[1], countdown=0, laps=9))
    race.step()
    return race


def falls(table, car):
    """Races that have just begun a fall: from all round the lap, flat out at each way off."""
    start = solo(table, car)
    for along in range(0, int(start.track.length), 150):
        for veer in (-1.3, -0.7, -0.3, 0, 0.3, 0.7, 1.3):
            race = Race(start.world.setup)
            race.step()
            racer = race.world.racers[0]
            racer.put_down(float(along), 0.0)
            racer.car.place(racer.car.x, racer.car.y, racer.car.heading + veer)
            racer.car.vx, racer.car.vy = 350 * racer.car.nose_x, 350 * racer.car.nose_y
            race.set_drive(0, Drive(throttle=1))
            for _ in range(340):
                events = kinds(race.step())
                if "fall" in events:
                    yield race
                if {"fall", "respawn"} & set(events):
                    break


def ticks_to(race, distance):
    racer, began, events = race.world.racers[0], race.tick, []
    race.auto(True)
    while racer.progress.distance < distance:
        events += race.step()
        assert race.tick < began + 3600
    return race.tick - began, kinds(events)


@each_table
@pytest.mark.parametrize("car", ["dart", "pixie"])
def test_falling_is_never_quicker_and_leaves_the_car_still_safe_and_able_to_jump(table, car):
    course, driven = load_setup(table).table.course, solo(table, car)
    length = driven.track.length
    driven.auto(True)
    passed = {}
    while (distance := driven.world.racers[0].progress.distance) < 3 * length and in_time(driven):
        passed.setdefault(round((distance - length) / 10), driven.tick)
        driven.step()
    reached = set()
    for race in falls(table, car):
        fell, fell_at, spot = race.tick, race.world.racers[0].progress.valid_distance, me(race)
        reached |= {
            hole
            for hole in course.pits
            if math.dist((hole.x, hole.y), (spot.x, spot.y)) < 30 + math.hypot(*hole.half_sizes)
        }
        while "respawn" not in kinds(race.step()) and in_time(race):
            pass
        assert (me(race).speed, me(race).off_track) == (0, False)
        assert me(race).distance >= fell_at
        goal = me(race).distance + 1100
        _, events = ticks_to(race, goal)
        assert "fall" not in events
        assert race.tick - fell > passed[round(goal / 10)] - passed[round(fell_at / 10)]
    assert reached == set(course.pits)


@each_table
def test_from_wherever_a_car_may_be_stood_the_slowest_class_clears_the_next_jump(table):
    start = solo(table, "pixie")
    terrain = start.world.venue.terrains[0]
    jumps = [
        n for n in range(len(terrain.run_up)) if terrain.run_up[n] and not terrain.run_up[n - 1]
    ]
    assert len(jumps) == (table in ("desk", "sandpit", "workshop"))
    for index in jumps:
        for car in CLASSES:
            race = solo(table, car)
            along = (index - 1) * race.track.spacing
            race.world.racers[0].put_down(along, 0.0)
            kinds = ticks_to(race, along + 1300)[1]
            assert [kind for kind in kinds if kind not in ("hit", "sector")][:2] == ["jump", "land"]
