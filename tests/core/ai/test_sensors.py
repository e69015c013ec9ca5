"""Rays, checked against walking along each one in small steps."""

import math
import random

import pytest

from racing_core import Race
from racing_core.ai.sensors import Sensors
from racing_core.course.shapes import Shape
from racing_core.tables import load_setup
from tests.core.driving import figure_of_eight, stadium

ANGLES = [0.0, 0.4, -1.2, math.pi]
LENGTH = 400.0
STRIDE = 4


def track_of(centre, **changes):
    return Race(load_setup({"centre": centre, "field": ["scout"]}, **changes)).track


def walk(x, y, heading, stops):
    dx, dy = math.cos(heading), math.sin(heading)
    reached = (n for n in range(0, int(LENGTH), STRIDE) if stops(x + n * dx, y + n * dy))
    return next(reached, LENGTH)


def test_a_car_on_a_straight_reads_the_distances_that_were_drawn():
    track = track_of(stadium(2000, 400), half_width=100)
    sensors = Sensors(track, [], [], (-2000, -300, 2000, 2000), [0, math.pi / 2, -math.pi / 2], 400)
    rays = [400 * share for share in sensors.rays(0, 40, 0, 0, [(200, 40, 25)])]
    assert rays == pytest.approx([400, 60, 140, 175, 400, 400, 400, 400, 340], abs=0.01)
    assert sensors.motion(math.pi / 2, 300, 0, 0, 40) == pytest.approx(
        [0, -0.3, 0, -1, 0.2], abs=1e-6
    )
    assert sensors.road_ahead(0, 40, 0, 0, [200]) == pytest.approx([1, -0.2], abs=1e-3)
    assert sensors.rays(0, 120, 0, 0, [])[:3] == [0, 0, 0]


@pytest.mark.parametrize(
    ("centre", "changes"),
    [(figure_of_eight(), {}), (stadium(1000, 300)[:-8], {"open": True, "reverse": True})],
    ids=["crossing", "sprint"],
)
def test_a_ray_ends_where_it_leaves_the_cars_own_stretch_of_road(centre, changes):
    def is_off_road(x, y):
        nonlocal near
        near, lateral = track.follow(x, y, near)
        return abs(lateral) > track.half_width_at(near)

    track, chance = track_of(centre, **changes), random.Random(1)
    sensors = Sensors(track, [], [], None, ANGLES, LENGTH)
    for _ in range(40):
        along, heading = chance.uniform(0, track.length), chance.uniform(-3, 3)
        x, y = track.point(along, chance.uniform(-0.9, 0.9) * track.half_width)
        for angle, share in zip(ANGLES, sensors.rays(x, y, heading, along, []), strict=False):
            near = along
            walked = walk(x, y, heading + angle, is_off_road)
            assert share * LENGTH == pytest.approx(walked, abs=2 * STRIDE)


def test_a_ray_ends_at_the_first_solid_and_at_the_first_drop():
    def inside(shapes):
        return lambda x, y: any(shape.contains(x, y) for shape in shapes)

    setup, chance = load_setup("desk"), random.Random(2)
    track, course = Race(setup).track, setup.table.course
    solids, pits = (
        [Shape(each) for each in course.obstacles],
        [Shape(each) for each in course.ramps],
    )
    sensors = Sensors(track, solids, pits, None, ANGLES, LENGTH)
    found, walked = [], []
    for _ in range(40):
        along, heading = chance.uniform(0, track.length), chance.uniform(-3, 3)
        x, y = track.point(along, chance.uniform(-200, 200))
        found += [LENGTH * share for share in sensors.rays(x, y, heading, along, [])[len(ANGLES) :]]
        walked += [walk(x, y, heading + a, inside(kind)) for kind in (solids, pits) for a in ANGLES]
    assert found == pytest.approx(walked, abs=STRIDE)
    assert sum(0 < distance < LENGTH for distance in walked) > 20
