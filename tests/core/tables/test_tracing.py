"""From a file's line to its lap: stretches out of order, drift, stops, and which axis is up."""

import math
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from racing_core import SetupError
from racing_core.tables.importing import import_table
from racing_core.tables.importing.logs.csv_reader import read_csv
from racing_core.tables.importing.outline import Outline, length_of, spaced
from racing_core.tables.importing.tracing import traced_lap
from racing_core.tables.importing.tracing.crossings import crossings_of
from tests.core.tables.log_files import curve, kidney, nmea, vbo

LAP = kidney()
EIGHT = curve(lambda t: (600 * math.sin(t + 0.01), 150 * math.sin(2 * t + 0.02)))
HILL = [(10.0 * n, 150 * math.sin(n / 15)) for n in range(200)]


def traced(points):
    return traced_lap(Outline("line", points, in_metres=True))


def round_trip(points):
    return length_of(points + points[:1])


def csv(rows, header=""):
    return header + "".join(",".join(map(str, row)) + "\n" for row in rows)


@settings(max_examples=60)
@given(st.sampled_from([LAP, EIGHT]), st.integers(3, 12), st.booleans(), st.integers(0, 9999))
def test_stretches_in_any_order_and_direction_make_the_same_lap(lap, count, share_ends, seed):
    chance = random.Random(seed)
    cuts = [0, *sorted(chance.sample(range(10, 240, 10), count - 1)), 240]
    stretches = [lap[a : b + share_ends][:: chance.choice([1, -1])] for a, b in pairwise(cuts)]
    chance.shuffle(stretches)
    line = traced([point for stretch in stretches for point in stretch])
    assert line.closed
    assert line.length == pytest.approx(round_trip(lap), rel=0.003)


@pytest.mark.parametrize("order", [(1, 0, 2, 3), (0, 2, 1, 3), (2, 3, 0, 1)])
def test_a_sprint_out_of_order_is_still_a_sprint(order):
    line = traced([point for n in order for point in HILL[50 * n : 50 * n + 50]])
    assert line.points == HILL


def test_a_backwards_stretch_that_begins_with_a_long_straight_is_turned_round():
    lap = LAP[:1] + LAP[30:-30] + LAP[:1]
    line = traced(lap[:181] + lap[180:][::-1])
    assert line.length == pytest.approx(round_trip(lap), rel=0.02)


def test_a_stretch_of_few_points_out_of_order_is_not_taken_for_stray_fixes():
    sparse = LAP[180::15] + LAP[:1]
    line = traced(LAP[:90] + sparse + LAP[90:181])
    assert line.length == pytest.approx(round_trip(LAP[:180] + sparse), rel=0.003)


def test_a_stretch_that_is_no_part_of_the_lap_is_left_out():
    lane = [(0.8 * x, 0.8 * y) for x, y in LAP[20:40]]
    line = traced(LAP[:100] + lane + LAP[160:] + LAP[100:160])
    assert sorted(set(line.points)) == sorted(LAP)


def test_widths_stay_with_their_points():
    points = LAP[:80] + LAP[160:] + LAP[80:160]
    line = traced_lap(Outline("line", points, [(abs(x), 1.0) for x, _ in points]))
    assert line.length == pytest.approx(round_trip(LAP))
    assert line.sides == [(abs(x), 1.0) for x, _ in line.points]


def with_dense_ends(corners):
    """Long straights of one step each, between short sides of many."""
    sides = (corners[n : n + 2] for n in range(0, len(corners), 2))
    return [point for side in sides for point in [at for *_, at in spaced(side, 5)] + side[1:]]


COMB = with_dense_ends(
    [(600 * (row % 2), 60 * (row + step)) for row in range(7) for step in (0, 1)]
    + [(700, 420), (700, -60), (60, -60), (0, -60)]
)


# Few points, as a path clicked out on a map has, and a corner close to another straight
CLICKED = [(0, 0), (300, 0), (310, 10), (270, 45), (10, 50), (0, 500), (-20, 520), (-60, 520)]
CLICKED += [(-90, 490), (-120, 480), (-150, 450), (-160, 400), (-170, 350), (-200, 320)]
CLICKED += [(-240, 300), (-500, 40), (-500, 10), (-480, 0), (0, 0)]


@pytest.mark.parametrize("points", [LAP, EIGHT, HILL, COMB, CLICKED, LAP[:100] + LAP[130:]])
def test_a_line_with_no_fault_is_left_alone(points):
    assert traced(points).points == points


@pytest.mark.parametrize(
    ("cause", "points"),
    [
        (
            r"do not meet \([\d,]+ m after point 40, ",
            LAP[:40] + LAP[120:160] + LAP[60:100] + LAP[180:220],
        ),
        ("within 10 m of one spot", [(x / 200, y / 200) for x, y in LAP]),
        ("not in the order of driving", random.Random(1).sample(LAP, 240)),
    ],
)
def test_what_cannot_be_put_in_order_is_refused(cause, points):
    with pytest.raises(SetupError, match=cause):
        import_table(nmea(points), "log")


def waisted(drift):
    """Two stretches pass 12 m apart, and the upper one is logged `drift` metres low."""

    def place(t):
        x, side = 300 * math.cos(t), math.sin(t)
        return x, side * (6 + 130 * math.cos(t) ** 2) - drift * max(side, 0) ** 40

    return curve(place, 160)


@pytest.mark.parametrize("drifts", [(18, 18, 0, 18, 18), (18, 18, 18), (18,)])
def test_drift_does_not_make_the_road_cross_itself(drifts):
    assert len(crossings_of(waisted(18))) == 2
    imported = import_table(vbo([point for each in drifts for point in waisted(each)]), "log")
    assert imported.source_length == pytest.approx(round_trip(waisted(0)), rel=0.02)
    assert crossings_of([tuple(point) for point in imported.table["centre"]]) == []


def test_a_figure_of_eight_keeps_its_crossing():
    line = traced([(x + n / 100, y) for n, (x, y) in enumerate(EIGHT * 3)])
    assert line.length == pytest.approx(round_trip(EIGHT), rel=0.01)
    assert len(crossings_of(line.points)) == 1


def standing(at, seed):
    chance = random.Random(seed)
    return [(chance.gauss(at[0], 2), chance.gauss(at[1], 2)) for _ in range(600)]


PADDOCK = [(LAP[0][0] + 8 * n, LAP[0][1] - 6 * n) for n in range(20, 0, -1)]
SESSIONS = {
    "one lap": standing(LAP[0], 1) + LAP + standing(LAP[-1], 2),
    "a stop on the way": LAP[:90] + standing(LAP[90], 3) + LAP[90:],
    "out and in": standing(PADDOCK[0], 4) + PADDOCK + LAP * 2 + PADDOCK[::-1],
    "out and in after one lap": standing(PADDOCK[0], 5) + PADDOCK + LAP + LAP[:1] + PADDOCK[::-1],
}


@pytest.mark.parametrize("session", SESSIONS)
def test_standing_still_and_the_paddock_are_no_part_of_the_lap(session):
    line = traced(SESSIONS[session])
    assert line.closed
    assert line.length == pytest.approx(round_trip(LAP), rel=0.015)


def wave(n, size):
    return round(size * (1.2 + math.sin(n * math.tau / 80)), 3)


AXES = {
    "y up": csv([(x, wave(n, 9), y) for n, (x, y) in enumerate(LAP)], "x,y,z\n"),
    "y up and flat": csv([(x, 0, y) for x, y in LAP], "PosX,PosY,PosZ\n"),
    "y up with no header": csv([(x, wave(n, 9), y) for n, (x, y) in enumerate(LAP)]),
    "y up after a count": csv([(n, x, 2.5, y) for n, (x, y) in enumerate(LAP)]),
    "a game's telemetry": csv(
        [(n, n % 7, x, wave(n, 9), y) for n, (x, y) in enumerate(LAP)],
        "time,VelocityX,worldPositionX,worldPositionY,worldPositionZ\n",
    ),
    "vectors": "".join(f"({x}, 0.5, {y})\r\n" for x, y in LAP),
    "z up": csv([(x, y, wave(n, 9)) for n, (x, y) in enumerate(LAP)], "x,y,z\n"),
    "z up with no header": csv([(x, y, wave(n, 9)) for n, (x, y) in enumerate(LAP)]),
    "z with gaps": csv([(x, y, "?" * (n % 2)) for n, (x, y) in enumerate(LAP)], "x,y,z\n"),
    "a time third": csv([(x, y, 1000 * n) for n, (x, y) in enumerate(LAP)]),
    "revs third": csv([(x, y, wave(n, 3000)) for n, (x, y) in enumerate(LAP)]),
    "a remark with one quotation mark": csv(
        [(x, y, '"wet' * (n == 99)) for n, (x, y) in enumerate(LAP)], "x,y,remark\n"
    ),
}


@pytest.mark.parametrize("way", AXES)
def test_the_road_is_read_from_the_two_level_axes(way):
    (outline,) = read_csv(AXES[way], "line")
    assert outline.points == [(x, -y) for x, y in LAP]


def test_with_no_header_a_gap_matters_only_in_a_column_that_is_used():
    rows = [[x, y, "" if n % 9 == 4 else 1000 * n] for n, (x, y) in enumerate(LAP)]
    (outline,) = read_csv(csv(rows), "line")
    assert outline.points == [(x, -y) for x, y in LAP]
    rows[7][1] = ""
    with pytest.raises(SetupError, match="line 8, column 2 is empty"):
        read_csv(csv(rows), "line")


@pytest.mark.parametrize("header", ["x,y\n", ""])
@pytest.mark.parametrize("hills", [0, 9])
def test_a_lap_seen_from_the_side_is_refused_unless_the_order_is_given(header, hills):
    text = csv([(x, wave(n, hills)) for n, (x, _) in enumerate(LAP)], header)
    with pytest.raises(SetupError, match=r"sliver.*as if one column were the height"):
        read_csv(text, "line")
    assert len(read_csv(text, "line", "x,y")) == 1
