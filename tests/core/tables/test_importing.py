"""Importing a circuit from CSV, GeoJSON or SVG."""

import json
import math
import os
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from racing_core import SetupError
from racing_core.tables import check_source
from racing_core.tables.importing import SeveralCircuits, import_table
from racing_core.tables.importing.logs.csv_reader import read_csv
from racing_core.tables.importing.xml_readers import read_xml
from tests.core.driving import figure_of_eight, stadium

TURNS = [math.tau * n / 90 for n in range(90)]
KIDNEY = [
    (
        round(1200 * math.cos(t) + 150 * math.cos(2 * t), 2),
        round(500 * math.sin(t) + 260 * math.sin(2 * t + 1), 2),
    )
    for t in TURNS
]
ROWS = [(x, y, 5.5, 6.25) for x, y in KIDNEY]
CIRCUITS = Path(os.environ.get("TABLETOP_CIRCUITS") or os.devnull)


def length(points):
    return sum(math.dist(a, b) for a, b in pairwise([*points, points[0]]))


def area(points):
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise([*points, points[0]])) / 2


def csv(rows=ROWS, header="x_m,y_m,w_tr_right_m,w_tr_left_m", between=",", number=str):
    lines = [header.replace(",", between), *(between.join(map(number, row)) for row in rows)]
    return "\n".join(filter(None, lines)) + "\n"


def comma(value):
    return str(value).replace(".", ",")


@cache
def clean():
    return import_table(csv().encode(), "kidney")


SAVED = {
    "a byte-order mark": csv().encode("utf-8-sig"),
    "UTF-16": csv().encode("utf-16"),
    "UTF-16 with no mark": csv().encode("utf-16-le"),
    "CRLF": csv().replace("\n", "\r\n"),
    "CR alone": csv(between="  ").replace("\n", " \r"),
    "semicolons and decimal commas": csv(between=";", number=comma),
    "quoted decimal commas": csv(number=lambda value: f'"{comma(value)}"'),
    "thousands marks": csv(between="\t", number=lambda value: f"{value:,}"),
    "tabs": csv(between="\t"),
    "spaces": csv(between="   "),
    "spaces and decimal commas": csv(between=" ", number=comma),
    "a comma and a space": csv(between=", "),
    "a title": "Kidney Ring, 2024, surveyed\n\n" + csv(),
    "a header that is a comment": "# " + csv(),
    "no header": csv(header=""),
    "capitals and units": csv(header="X (m),Y (m),Width Right,Width Left"),
    "blank rows": csv().replace("\n", "\n,,,\n\n", 9),
    "repeated points": csv([row for row in ROWS for _ in range(2)]),
    "other columns first": csv(
        [(n, y, x, b, a) for n, (x, y, a, b) in enumerate(ROWS)], "s,y,x,left,right"
    ),
    "a count and no header": csv([(n, *row) for n, row in enumerate(ROWS)], ""),
    "a separator line": "sep=;\n" + csv(between=";"),
    "a typographer's minus": csv().replace("-", "\u2212"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_csv_as_people_save_it_reads_like_a_clean_one(way):
    data = SAVED[way] if isinstance(SAVED[way], bytes) else SAVED[way].encode()
    assert import_table(data, "kidney") == clean()


def test_a_repeated_first_point_changes_no_length():
    again = import_table(csv([*ROWS, ROWS[0]]).encode(), "kidney")
    assert again.source_length == pytest.approx(clean().source_length) == length(KIDNEY)
    assert again.length == pytest.approx(clean().length, rel=1e-4)


def test_an_import_is_a_minutes_lap_of_the_same_shape_and_not_mirrored():
    report, centre = check_source(clean().table), clean().table["centre"]
    assert report.problems == []
    assert 45 < report.routes[0].bot_lap < 75
    # On a map y runs up, and on the screen down.
    assert area(centre) / length(centre) ** 2 == pytest.approx(
        -area(KIDNEY) / length(KIDNEY) ** 2, rel=0.02
    )


def test_faithful_keeps_the_proportions():
    imported = import_table(csv().encode(), "kidney", faithful=True)
    widths = imported.length / (2 * imported.table["half_width"])
    assert widths == pytest.approx(length(KIDNEY) / 11.75, rel=0.01)


@pytest.mark.parametrize(
    "points", [stadium(3000, 9), figure_of_eight(), [(0, 0), (900, 0), (0, 500)]]
)
def test_awkward_shapes_come_out_raceable_with_no_stretches_merged(points):
    report = check_source(import_table(csv(points, "x,y").encode(), "awkward").table)
    assert report.ok
    assert "overlap" not in [problem.kind for problem in report.problems]


def test_a_line_that_does_not_come_back_is_a_sprint():
    imported = import_table(csv(ROWS[:50]).encode(), "hill")
    assert imported.table["open"]
    assert check_source(imported.table).ok


def feature(name, points=KIDNEY, kind="LineString"):
    line = [[8 + x / 111_320 / math.cos(math.radians(60)), 60 + y / 111_320] for x, y in points]
    pieces = {"LineString": line, "Polygon": [line], "MultiLineString": [line[:40], line[:38:-1]]}
    geometry = {"type": kind, "coordinates": pieces[kind]}
    return {"type": "Feature", "properties": {"Name": name}, "geometry": geometry}


@pytest.mark.parametrize("kind", ["LineString", "Polygon", "MultiLineString"])
def test_geojson_is_measured_in_metres_and_not_mirrored(kind):
    imported = import_table(json.dumps(feature("Ring", kind=kind)).encode("utf-16"), "file")
    assert imported.source_length == pytest.approx(length(KIDNEY), rel=0.005)
    assert imported.table["title"] == "Ring"
    assert abs(area(imported.table["centre"])) == pytest.approx(
        -area(clean().table["centre"]), rel=0.02
    )


def test_of_several_circuits_one_is_chosen_by_number_or_name():
    features = [feature("North Ring"), feature("Oval", stadium(1000, 200))]
    data = json.dumps({"type": "FeatureCollection", "features": features}).encode()
    with pytest.raises(SeveralCircuits, match=r"1 \(North Ring, \d,\d+ m\), 2 \(Oval, "):
        import_table(data, "all")
    titles = [import_table(data, "all", each).table["title"] for each in ("2", "north")]
    assert titles == ["Oval", "North Ring"]


def svg(body, prologue=""):
    return f'{prologue}<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>'.encode()


TRACK = "M0 0h200a50 50 0 0 1 0 100H0A50 50 0 0 1 0 0"
DRAWN = {
    "arcs and no Z": f'<path d="{TRACK}"/>',
    "a stray move": f'<path d="{TRACK}zm5 5"/>',
    "open subpaths": '<path d="M0 0h200M0 100H200A50 50 0 0 0 200 0M0 100A50 50 0 0 1 0 0"/>',
    "a path for each sector": '<path d="M0 0h200a50 50 0 0 1 0 100"/>'
    '<path d="M200 100H0A50 50 0 0 1 0 0"/>',
    "transforms": f'<g transform="scale(4) rotate(30)">'
    f'<path transform="scale(.25)" d="{TRACK}"/></g>',
    "a border and marks": f'<rect width="500" height="500"/>'
    f'<path d="{TRACK}"/><path d="{TRACK}"/><path d="M9-9v18"/>',
    "a use": f'<defs><path id="p" d="{TRACK}"/></defs><use href="#p"/>',
}


@pytest.mark.parametrize("way", DRAWN)
def test_svg_paths_are_followed(way):
    imported = import_table(svg(DRAWN[way], '<?xml version="1.0" encoding="UTF-8"?>'), "drawn")
    assert imported.source_length == pytest.approx(400 + math.pi * 100, rel=0.002)
    assert check_source(imported.table).ok


NAMED_LINES = {
    "svg": f'<svg><path id="%s" d="{TRACK}"/></svg>',
    "gpx": '<gpx><rte><name>%s</name><rtept lat="50" lon="8"/><rtept lat="50" lon="8.01"/>'
    '<rtept lat="50.01" lon="8"/><rtept lat="50" lon="8"/></rte></gpx>',
    "kml": "<kml><Placemark><name>%s</name><LineString><coordinates>8,50 8.01,50 8,50.01 8,50"
    "</coordinates></LineString></Placemark></kml>",
}


@pytest.mark.parametrize("kind", NAMED_LINES)
@pytest.mark.parametrize(
    ("encoding", "name"), [("Shift_JIS", "鈴鹿"), ("ISO-8859-2", "Łódź"), ("UTF-16", "Сочи")]
)
def test_xml_is_read_in_the_encoding_that_it_declares(kind, encoding, name):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + NAMED_LINES[kind] % name
    assert [outline.name for outline in read_xml(text.encode(encoding), "file")] == [name]


def test_an_svg_may_have_entities_and_a_large_picture():
    body = f'<image href="{"A" * 11_000_000}"/><path d="&track;"/>'
    data = svg(body, f'\n<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY track "{TRACK}">]>')
    assert import_table(data, "a").source_length == pytest.approx(400 + math.pi * 100, rel=0.002)


BOMB = "".join(f'<g id="a{n}">' + f'<use href="#a{n + 1}"/>' * 10 + "</g>" for n in range(9))
REFUSED = {
    "is empty": b" \n",
    "workbook": b"\xd0\xcf\x11\xe0rest",
    "line 3, column 2 is 'oops'": "x,y\n0,0\n5,oops\n9,9\n0,9\n",
    "line 2, column 1 is '#DIV/0!'": "x,y\n#DIV/0!,0\n5,0\n9,9\n0,9\n",
    "line 5, column 2 is empty": "x,y\n0,0\n5,0\n9,9\n0,\n",
    "decimals or thousands": "x;y\n1,234;2,000\n5,100;2,000\n3,000;9,000\n",
    "one decimal mark": "x;y\n1,5;2\n5.25;2\n3;9\n",
    "more columns than the header": csv(KIDNEY, "x,y", number=comma),
    "whole numbers and no header": csv(KIDNEY, "", number=comma),
    "two columns are x": "x,X,y\n0,0,0\n",
    "fewer than 3 different": "x,y\n0,0\n0,0\n5,5\n",
    "not a number below": "x,y\n0,0\n1e999,0\n5,5\n",
    "not a longitude and a latitude": '{"type": "LineString", "coordinates": [[8, 95]]}',
    "no LineString": '{"type": "Point", "coordinates": [8, 50]}',
    "an entity that is not defined": svg(
        "&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "file:///nothing">]>'
    ),
    "over 20000 elements": svg(BOMB),
    "nested more than": svg('<g id="a"><use href="#a"/></g>'),
    "no path or shape": svg("<text>Monza</text>"),
    "not well-formed": b"<svg><path",
    "not defined within the file": svg("&b;", '<!DOCTYPE svg SYSTEM "nothing.dtd">'),
    "nested too deeply": '{"centre": ' + "[" * 500 + "]" * 500 + "}",
    "the most is 100 levels": "[" * 4_000_000,
    "3,000,000 lists": "[" + "[]," * 3_000_000 + "[]]",
}
LAUGHS = "".join(f'<!ENTITY a{n} "{f"&a{n + 1};" * 10}">' for n in range(9)) + '<!ENTITY a9 "x">'
LONG = f'<!ENTITY a "{"x" * 9000}">'
COSTLY_XML = {
    "nested more than 100": ("", "<a>" * 300_000 + "</a>" * 300_000),
    "many times": (LAUGHS, "&a0;"),
    "many times its own": (LONG, f'<a b="{"&a;" * 9000}"/>'),
    "many times its own size": (f'<!ATTLIST a b CDATA "{"x" * 9000}">', "<a/>" * 9000),
    "entities that stand for over": (LONG, " " * 4_000_000 + "&a;" * 1000),
    "namespace of over": ("", f'<a xmlns="{"x" * 9000}"/>'),
    "10,000 kinds": ("", "".join(f"<a{n}/>" for n in range(10_001))),
}


@pytest.mark.parametrize("kind", ["gpx", "kml", "svg"])
@pytest.mark.parametrize("cause", COSTLY_XML)
def test_xml_that_would_exhaust_the_stack_or_the_memory_is_refused(kind, cause):
    declarations, content = COSTLY_XML[cause]
    text = f"<!DOCTYPE {kind} [{declarations}]><{kind}>{content}</{kind}>"
    with pytest.raises(SetupError, match=cause):
        import_table(text.encode(), "file")


def test_xml_may_have_only_so_many_elements(monkeypatch):
    monkeypatch.setattr("racing_core.tables.importing.files.xml_document.MAX_ELEMENTS", 50)
    with pytest.raises(SetupError, match="over 50 elements"):
        import_table(b"<gpx>" + b"<a/>" * 50 + b"</gpx>", "file")


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_for_certain_is_refused_with_the_cause(cause):
    data = REFUSED[cause]
    with pytest.raises(SetupError, match=cause):
        import_table(data if isinstance(data, bytes) else data.encode(), "file")


@given(
    st.lists(
        st.tuples(*[st.floats(-9000, 9000).map(lambda v: round(v, 2) + 0.0)] * 2),
        min_size=3,
        unique=True,
    ),
    st.sampled_from([(",", str), (";", comma), ("\t", comma), ("|", str)]),
)
def test_any_points_are_read_back(points, style):
    (outline,) = read_csv(csv(points, "x,y", *style), "any")
    assert outline.points == [(x, -y) for x, y in points]


@settings(max_examples=40)
@pytest.mark.parametrize(
    "sample",
    [csv(ROWS[::9]), json.dumps(feature("A", KIDNEY[::9])), svg(DRAWN["transforms"]).decode()],
)
@given(st.integers(0, 400), st.text(',;"-.019e<>[]{}ZMa\n\0 ', max_size=3), st.integers(0, 6))
def test_a_damaged_file_is_read_or_refused_but_never_a_crash(sample, place, noise, lost):
    place %= len(sample)
    try:
        outcome = import_table(
            (sample[:place] + noise + sample[place + lost :]).encode(), "file"
        ).length
    except SetupError as error:
        outcome = str(error)
    assert outcome


def real_circuits():
    """Other people's surveys and drawings, if TABLETOP_CIRCUITS names a folder of them."""
    found = CIRCUITS.rglob("*") if CIRCUITS.is_dir() else []
    return [path for path in found if path.suffix in (".csv", ".geojson", ".svg")]


def test_every_circuit_at_hand_imports_and_is_finished_by_bots():
    for data in [csv().encode(), *(path.read_bytes() for path in real_circuits())]:
        report = check_source(import_table(data, "real").table)
        assert report.ok
        assert "proof" not in [problem.kind for problem in report.problems]
