"""Importing what loggers, maps and drawing programs really write."""

import json
import math
import random
import sys

import pyproj
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from racing_core import SetupError
from racing_core.tables.importing import SeveralCircuits, import_table
from racing_core.tables.importing.maps.way_network import Way, laps_of
from racing_core.tables.importing.outline import Outline
from racing_core.tables.importing.tracing.repeats import one_lap
from racing_core.tables.importing.xml_readers import read_xml
from tests.core.driving import circle, stadium
from tests.core.tables.test_importing import KIDNEY, TRACK, area, clean, csv, length, svg

LAP = length(KIDNEY)
_TO_DEGREES = pyproj.Proj(proj="aeqd", lon_0=-1.02, lat_0=52.07, ellps="WGS84")


def degrees(points=KIDNEY):
    return [[round(value, 7) for value in _TO_DEGREES(x, y, inverse=True)] for x, y in points]


def logged(laps, seed=1):
    """From a far car park, with a wait, a wandering line and a receiver's noise."""
    chance, (x0, y0) = random.Random(seed), KIDNEY[0]
    points = [(x0 + 3000, y0)] * 200 + [(x0 + 3000 - 10 * n, y0) for n in range(300)]
    for step in range(round(laps * len(KIDNEY) * 10)):
        (ax, ay), (bx, by) = (KIDNEY[(step // 10 + n) % len(KIDNEY)] for n in (0, 1))
        share, wander = step % 10 / 10, 3 * math.sin(step / 37)
        points.append((ax + (bx - ax) * share + wander, ay + (by - ay) * share - wander))
    return [(x + chance.gauss(0, 0.4), y + chance.gauss(0, 0.4)) for x, y in points]


def log(points, header="Time,GPS Speed,Lat (g),X,Y,GPS Latitude,GPS Longitude"):
    rows = [(n / 10, 61.5, 0.2, 0.1, 0.3, lat, lon) for n, (lon, lat) in enumerate(degrees(points))]
    return csv(rows, header)


def gpx(points):
    fixes = [f'<trkpt lat="{lat}" lon="{lon}"/>' for lon, lat in degrees(points)]
    segments = "".join(f"<trkseg>{''.join(part)}</trkseg>" for part in (fixes[:40], fixes[40:]))
    return f'<gpx xmlns="http://www.topografix.com/GPX/1/1"><trk>{segments}</trk></gpx>'


def kml(points, namespace="http://www.opengis.net/kml/2.2"):
    line = " ".join(f"{lon},{lat},0" for lon, lat in degrees(points))
    return (
        f'<kml xmlns="{namespace}"><Document><Folder>'
        "<Placemark><Point><coordinates>-1,52</coordinates></Point></Placemark>"
        f"<Placemark><LineString><coordinates>{line}</coordinates></LineString></Placemark>"
        "</Folder></Document></kml>"
    )


def kml_track(points):
    fixes = "".join(
        f"<when>2020-01-01T00:00:00Z</when><gx:coord>{lon} {lat} 0</gx:coord>"
        for lon, lat in degrees(points)
    )
    return (
        '<kml xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="http://www.google.com/kml/ext/2.2">'
        f"<Placemark><gx:Track>{fixes}</gx:Track></Placemark></kml>"
    )


def way(points, **tags):
    geometry = {"type": "LineString", "coordinates": degrees(points)}
    return {"type": "Feature", "properties": {"highway": "raceway"} | tags, "geometry": geometry}


def collection(*features, **members):
    return json.dumps({"type": "FeatureCollection", "features": features} | members)


def in_crs(code):
    convert = pyproj.Transformer.from_crs(4326, code, always_xy=True).transform
    line = {"type": "LineString", "coordinates": [convert(*place) for place in degrees()]}
    crs = {"type": "name", "properties": {"name": f"urn:ogc:def:crs:EPSG::{code}"}}
    return collection({"type": "Feature", "geometry": line}, crs=crs)


WAYS = [
    way(KIDNEY[60:] + KIDNEY[:1], name="Pit Straight", oneway="yes"),
    way(KIDNEY[:31], name="Copse"),
    way(KIDNEY[60:29:-1]),
    way([KIDNEY[70], (900, -1500), KIDNEY[85]], name="Pit Lane"),
    way([KIDNEY[10], (0, 2500), KIDNEY[40]], highway="service"),
    way([(x / 30, y / 30) for x, y in [*KIDNEY, KIDNEY[0]]], name="Skid pan"),
]
RELATION = {
    "type": "MultiLineString",
    "coordinates": [each["geometry"]["coordinates"] for each in WAYS[:3]]
    + [degrees([KIDNEY[70], [0.97 * v for v in KIDNEY[72]], KIDNEY[74]])],
}
THE_LAP = {
    "a log of many laps": log(logged(6.4)),
    "a lap and a little": log(logged(1.15)),
    "exactly three laps": log(KIDNEY * 3),
    "a preamble and units": "Format,Logger\nMarks,0.0,36.0\n\n"
    + log(KIDNEY).replace("\n", "\ns,km/h,g,g,g,deg,deg\n", 1),
    "no fix at first, and cut off": log(KIDNEY).replace(
        "\n", "\n0,0,0,0,0,0.0,0.0\n1,0,0,0,0,,\n", 1
    )
    + "9.1,61",
    "a stray fix": log([*KIDNEY[:40], (9000, 0), *KIDNEY[40:]]),
    "a row of channel numbers": log(KIDNEY).replace("\n", "\n,1,2,3,4,5,6\n", 1),
    "points of the compass": csv([(f"{y}N", f"{-x}W") for x, y in degrees()], "lat,lon"),
    "degrees under X and Y": csv(degrees(), "X,Y"),
    "GPX": gpx(logged(2.5)),
    "KML": kml(KIDNEY),
    "Google Earth's older KML": kml(KIDNEY, "http://earth.google.com/kml/2.1"),
    "a KML track": kml_track(KIDNEY),
    "ways": collection(*WAYS),
    "a relation with its pit lane": json.dumps(RELATION),
    "a relation beside its ways": collection(
        *WAYS, {"properties": {"type": "circuit"}, "geometry": RELATION}
    ),
    "another geographic system": in_crs(4277),
    "Web Mercator": in_crs(3857),
    "a projection whose angles are in grads": in_crs(27572),
    "longitude and latitude in grads": in_crs(4807),
}


@pytest.mark.parametrize("kind", THE_LAP)
def test_the_lap_is_found_at_its_size_and_not_mirrored(kind):
    imported = import_table(THE_LAP[kind].encode(), "file")
    assert imported.source_length == pytest.approx(LAP, rel=0.01)
    assert area(imported.table["centre"]) == pytest.approx(area(clean().table["centre"]), rel=0.03)
    assert imported.table["title"] == "file"


def test_without_pyproj_only_a_projected_file_is_refused_and_told_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyproj", None)
    assert import_table(collection(*WAYS[:3]).encode(), "file").source_length > 0
    with pytest.raises(SetupError, match=r"EPSG:3857.*pip install pyproj"):
        import_table(THE_LAP["Web Mercator"].encode(), "file")


def test_the_longest_layout_is_offered_first_and_each_with_its_length():
    link = way([KIDNEY[15], (0, 0), KIDNEY[75]][::-1])
    with pytest.raises(SeveralCircuits) as several:
        import_table(collection(link, *WAYS).encode(), "file")
    assert several.value.choices[0].length == f"{LAP:,.0f} m"
    assert all(len(choice.outline) > 50 for choice in several.value.choices)


def test_bare_degrees_in_either_order_are_refused_until_the_order_is_given():
    data = csv([(lat, lon) for lon, lat in degrees()], "").encode()
    with pytest.raises(SeveralCircuits, match="which column is the latitude"):
        import_table(data, "file")
    chosen = import_table(data, "file", order="lat,lon")
    assert chosen == import_table(data, "file", circuit="latitude first")
    assert chosen.source_length == pytest.approx(LAP, rel=0.001)


EDGES = [(x * side, y * side) for side in (1, 1.01) for x, y in KIDNEY]
NOT_A_CENTRELINE = {
    "lists the cones": csv(
        [("blue" if n < 90 else "yellow", *at) for n, at in enumerate(EDGES)], "tag,x,y"
    ),
    "goes round twice": csv([*circle(1000), *circle(1080)], "x,y"),
    "no header that says": csv([(n % 7, 0.5, n % 3, -1.5, 2.5) for n in range(50)], "a,b,c,d,e"),
    "no track or route": '<gpx><wpt lat="1" lon="2"/></gpx>',
    "line 1: a point has latitude 'north'": '<gpx><trk><trkpt lat="north"/></trk></gpx>',
    "XML but not GPX": "<rss/>",
}


@pytest.mark.parametrize("cause", NOT_A_CENTRELINE)
def test_what_is_no_centreline_is_refused_with_the_cause(cause):
    with pytest.raises(SetupError, match=cause):
        import_table(NOT_A_CENTRELINE[cause].encode(), "file")


def test_a_road_that_comes_back_beside_itself_says_so():
    assert "lies along itself" in import_table(csv(stadium(3000, 9), "x,y").encode(), "a").notes[0]


PATH, DECOY = f'<path id="path2593" d="{TRACK}"/>', 'd="M0 0h900v900H90z"'
BOX = 'd="M0 0h900v900H0z"'
DRAWN = {
    "a height of auto": svg(PATH).replace(b"<svg", b'<svg width="100%" height="auto"'),
    "sizes in em": svg(PATH).replace(b"<svg", b'<svg width="1em" height="1em" stroke-width="1em"'),
    "Illustrator's entities": svg(
        f'<g id="&ns;">{PATH}</g>', '<!DOCTYPE svg [<!ENTITY ns "http://ns.example/">]>'
    ),
    "a background that is a path": svg(f"<path {BOX}/>{PATH}"),
    "a path with no d": svg(f"<path/>{PATH}"),
    "hidden shapes": svg(
        f'<style>.off{{display:none}}</style><path class="off" {DECOY}/>'
        f'<g visibility="hidden"><path {DECOY}/></g><path style="opacity:0" {DECOY}/>{PATH}'
    ),
    "a mask and a symbol": svg(
        f"<mask><path {DECOY}/></mask><symbol><path {DECOY}/></symbol>{PATH}"
    ),
    "a symbol that is used": svg(f'<symbol id="s">{PATH}</symbol><use href="#s"/>'),
    "sectors on top": svg(
        f'{PATH}<path d="M0 0h200a50 50 0 0 1 0 100"/><path d="M200 100H0A50 50 0 0 1 0 0"/>'
    ),
}


@pytest.mark.parametrize("way", DRAWN)
def test_only_what_an_svg_draws_is_read_and_its_title_is_the_files(way):
    imported = import_table(DRAWN[way], "drawn")
    assert imported.source_length == pytest.approx(400 + math.pi * 100, rel=0.002)
    assert imported.table["title"] == "drawn"


def test_an_arc_is_skewed_with_the_rest():
    (plain,), (skewed,) = (
        read_xml(svg(f'<g transform="skewX({angle})">{PATH}</g>'), "a") for angle in (0, 45)
    )
    assert skewed.length == pytest.approx(length([(x + y, y) for x, y in plain.points]))


@settings(max_examples=15)
@given(st.floats(1.1, 5), st.integers(0, 1000))
def test_any_number_of_laps_gives_one(laps, seed):
    lap = one_lap(Outline("log", logged(laps, seed), in_metres=True))
    assert lap.length == pytest.approx(LAP, rel=0.01)


@given(st.sets(st.integers(1, 89), max_size=20), st.randoms(use_true_random=False))
def test_a_loop_cut_anywhere_and_shuffled_is_joined_again(cuts, chance):
    loop, ends = [*KIDNEY, KIDNEY[0]], [0, *sorted(cuts), 90]
    pieces = [loop[ends[n] : ends[n + 1] + 1] for n in range(len(ends) - 1)]
    chance.shuffle(pieces)
    (lap,) = laps_of([Way(piece[:: chance.choice((1, -1))]) for piece in pieces])
    assert length(lap.points) == pytest.approx(LAP)


@settings(max_examples=15)
@pytest.mark.parametrize("write", [gpx, kml, log, lambda points: collection(way(points))])
@given(st.integers(0, 900), st.text(',"-.09e<>/[ \n', max_size=3), st.integers(0, 6))
def test_a_damaged_map_is_read_or_refused_but_never_a_crash(write, place, noise, lost):
    sample = write(KIDNEY[::9])
    place %= len(sample)
    try:
        outcome = import_table(
            (sample[:place] + noise + sample[place + lost :]).encode(), "a"
        ).length
    except SetupError as error:
        outcome = str(error)
    assert outcome
