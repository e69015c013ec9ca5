"""Importing OpenStreetMap's XML and JSON, as its Export button, JOSM and Overpass write them."""

import json
from itertools import pairwise
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from racing_core import SetupError
from racing_core.tables.importing import SeveralCircuits, import_table
from racing_core.tables.importing.maps.osm_reader import read_osm_json
from racing_core.tables.importing.xml_readers import read_xml
from tests.core.tables.test_importing import KIDNEY, area, length
from tests.core.tables.test_importing_maps import LAP, degrees

RACEWAY = {"highway": "raceway", "oneway": "yes", "sport": "motor"}
STREET = {"highway": "primary", "oneway": "yes"}
THIRDS = [KIDNEY[:31], KIDNEY[30:61], KIDNEY[60:] + KIDNEY[:1]]
PIT_LANE = [KIDNEY[70], (900, -1500), KIDNEY[85]]
LINK = [KIDNEY[30], KIDNEY[60]]
SHED = [(0, 0), (40, 0), (40, 40), (0, 0)]
CIRCUIT = [(line, RACEWAY) for line in THIRDS]
VENUE = [
    *CIRCUIT,
    (PIT_LANE, RACEWAY | {"name": "Boxengasse"}),
    ([KIDNEY[10], (0, 2500), KIDNEY[40]], {"highway": "service"}),
    (SHED, {"building": "yes"}),
    ([(2 * x, 2 * y) for x, y in KIDNEY + KIDNEY[:1]], {"highway": "raceway", "area": "yes"}),
]


def elements(ways, *relations):
    """Overpass's `out body`. A relation is its tags, and a role for each of its ways' numbers."""
    ids = {point: n for n, point in enumerate(dict.fromkeys(p for line, _ in ways for p in line))}
    found = [
        {"type": "node", "id": n, "lat": lat, "lon": lon}
        for n, (lon, lat) in enumerate(degrees(ids))
    ]
    for n, (line, tags) in enumerate(ways):
        found.append({"type": "way", "id": n, "nodes": [ids[p] for p in line], "tags": tags})
    for n, (tags, roles) in enumerate(relations):
        members = [{"type": "way", "ref": ref, "role": role} for ref, role in roles.items()]
        members.append({"type": "node", "ref": 0, "role": "start"})
        found.append({"type": "relation", "id": n, "members": members, "tags": tags})
    return found


def only(kind, found):
    return [each for each in found if each["type"] == kind]


def with_geometry(found, kind="way"):
    """Overpass's `out geom`, of the ways or of the relations alone."""
    places = {n["id"]: {"lat": n["lat"], "lon": n["lon"]} for n in only("node", found)}
    lines = {w["id"]: {"geometry": [places[n] for n in w["nodes"]]} for w in only("way", found)}
    if kind == "way":
        return [way | lines[way["id"]] for way in only("way", found)]
    return [
        each | {"members": [m | lines[m["ref"]] for m in only("way", each["members"])]}
        for each in only("relation", found)
    ]


def with_skeleton(found):
    """Overpass's `out body; >; out skel`, which lists a relation's ways again without tags."""
    bare = [{key: value for key, value in each.items() if key != "tags"} for each in found]
    return only("relation", found) + only("way", found) + only("way", bare) + only("node", bare)


def as_json(found, **members):
    return json.dumps({"version": 0.6, "elements": found} | members, indent=1)


def as_xml(found, head=""):
    def tag(name, members, inside=""):
        plain = {k: v for k, v in members.items() if not isinstance(v, list | dict)}
        inside += "".join(tag("nd", at) for at in members.get("geometry", []))
        if "geometry" not in members:
            inside += "".join(tag("nd", {"ref": ref}) for ref in members.get("nodes", []))
        inside += "".join(tag("member", member) for member in members.get("members", []))
        inside += "".join(tag("tag", {"k": k, "v": v}) for k, v in members.get("tags", {}).items())
        attributes = "".join(f" {key}={quoteattr(str(value))}" for key, value in plain.items())
        return f"<{name}{attributes}>{inside}</{name}>\n"

    body = "".join(tag(each["type"], each) for each in found)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">{head}{body}</osm>'


def read(text):
    return read_xml(text.encode(), "a") if text[0] == "<" else read_osm_json(json.loads(text), "a")


GRAND_PRIX = {"type": "circuit", "name": "Grand Prix"}
TOWN = elements(
    [
        (THIRDS[0], STREET),
        (THIRDS[1][::-1], STREET),
        (THIRDS[2], STREET),
        (PIT_LANE, {"highway": "raceway"}),
        (LINK, STREET),
    ],
    (GRAND_PRIX, {2: "", 1: "backward", 0: "forward", 3: "pit_lane"}),
    ({"type": "route", "route": "bus"}, {0: "", 4: "", 99: ""}),
)
THE_LAP = {
    "a venue": elements(VENUE),
    "out geom": with_geometry(elements(VENUE)),
    "out skel": with_skeleton(elements(VENUE)),
    "a way drawn against the traffic": elements(
        [(line[::-1], RACEWAY | {"oneway": "-1"}) for line in THIRDS]
    ),
    "a street circuit": TOWN,
    "a relation with out geom": with_geometry(TOWN[:-1], "relation"),
    "a relation with out skel": with_skeleton(TOWN),
    "streets that were picked out": elements([(line, STREET) for line in THIRDS]),
    "a building that lacks a node": [
        e for e in elements([(SHED, {"building": "yes"}), *CIRCUIT]) if e["id"] or "nodes" in e
    ],
    "a power line's circuit": elements(
        [*CIRCUIT, (SHED, {})], ({"type": "circuit", "power": "circuit"}, {3: ""})
    ),
}


@pytest.mark.parametrize("write", [as_json, as_xml])
@pytest.mark.parametrize("kind", THE_LAP)
def test_the_lap_is_found_at_its_size_and_runs_the_right_way(kind, write):
    (lap,) = read(write(THE_LAP[kind]))
    assert lap.length == pytest.approx(LAP, rel=0.001)
    assert area(lap.points) == pytest.approx(-area(KIDNEY), rel=0.001)  # y is down the screen


def test_a_street_circuit_makes_a_table_with_its_relations_name():
    imported = import_table(as_json(TOWN).encode(), "export")
    assert imported.table["title"] == "Grand Prix"
    assert imported.source_length == pytest.approx(LAP, rel=0.001)


def test_each_layout_is_offered_under_its_name():
    found = elements(
        [*CIRCUIT, (LINK, RACEWAY)],
        (GRAND_PRIX, {0: "", 1: "", 2: ""}),
        ({"type": "circuit", "name": "Club"}, {0: "", 3: "", 2: ""}),
    )
    with pytest.raises(SeveralCircuits) as several:
        import_table(as_xml(found).encode(), "map")
    assert several.value.names == ["Grand Prix", "Club"]
    club = length(KIDNEY[:31] + KIDNEY[60:])
    assert read(as_xml(found))[1].length == pytest.approx(club, rel=0.001)


def test_what_was_deleted_in_josm_is_left_out():
    found = elements([*CIRCUIT, (LINK, RACEWAY)])
    found[-1]["action"] = "delete"
    assert [lap.length for lap in read(as_xml(found))] == [pytest.approx(LAP, rel=0.001)]


def test_a_circuit_with_a_gap_does_not_lose_to_the_kart_track_beside_it():
    karts = [(x / 10, y / 10) for x, y in KIDNEY + KIDNEY[:1]]
    found = read(as_json(elements([*CIRCUIT[:2], (karts, RACEWAY)])))
    assert [lap.closed for lap in found] == [True, False]


BOX = '<bounds minlat="52.069" minlon="-1.021" maxlat="52.071" maxlon="-1.019"/>'
REFUSED = {
    "end the Overpass query with `out geom;`": as_json(
        [way | {"center": {"lat": 52, "lon": -1}} for way in only("way", elements(CIRCUIT))]
    ),
    "only nodes": as_xml(only("node", elements(CIRCUIT))),
    "whose type is 'road'": as_json(elements(CIRCUIT)).replace('"way"', '"road"'),
    "with nothing in it": as_json([]),
    "Overpass stopped with": as_json(elements(CIRCUIT), remark="runtime error: Query timed out"),
    "runs off the edge of the export": as_xml(elements(CIRCUIT[:2]), BOX),
    "lacks the places of 10 of": as_xml(elements(CIRCUIT)[:5] + elements(CIRCUIT)[15:]),
    "lacks 1 of the 3 ways of 'Grand Prix'": as_json(
        elements([(line, STREET) for line in THIRDS[:2]], (GRAND_PRIX, {0: "", 1: "", 2: ""}))
    ),
    "no way tagged highway=raceway": as_xml(elements([(LINK, STREET), (SHED, {"building": "a"})])),
    "31 circuits, and the most is 30": as_json(elements(CIRCUIT, *[(GRAND_PRIX, {0: ""})] * 31)),
    "the JSON stops before its end": as_json(elements(CIRCUIT))[:900],
    "it stops before its end": as_xml(elements(CIRCUIT))[:900],
    "list of edits": "<osmChange/>",
    "a web page": '<?xml version="1.0"?>\n<!DOCTYPE html><html><p>rate_limited</p></html>',
    "binary format": "\0\0\0\r\n\tOSMHeader",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_map_with_no_whole_circuit_is_refused_with_the_cause(cause):
    with pytest.raises(SetupError, match=cause):
        import_table(REFUSED[cause].encode(), "map")


def test_a_map_may_have_only_so_many_objects(monkeypatch):
    monkeypatch.setattr("racing_core.tables.importing.maps.osm_map.MAX_OBJECTS", 50)
    with pytest.raises(SetupError, match="over 50 nodes, ways and relations"):
        read(as_json(elements(CIRCUIT)))


@settings(max_examples=25)
@given(
    st.sets(st.integers(1, len(KIDNEY) - 1), max_size=20),
    st.sampled_from([list, with_geometry, with_skeleton]),
    st.sampled_from([as_json, as_xml]),
    st.randoms(use_true_random=True),
)
def test_a_lap_split_anywhere_and_written_any_way_is_read_back(cuts, output, write, chance):
    loop, tags = KIDNEY + KIDNEY[:1], {"highway": "raceway"}
    lines = [loop[a : b + 1] for a, b in pairwise([0, *sorted(cuts), len(KIDNEY)])]
    found = output(
        elements([(line[:: chance.choice((1, -1))], tags) for line in lines] + VENUE[3:])
    )
    chance.shuffle(found)
    assert [lap.length for lap in read(write(found))] == [pytest.approx(LAP, rel=0.001)]


@settings(max_examples=60)
@given(
    st.randoms(use_true_random=True),
    st.sampled_from([None, "", "x", -1, 1e308, float("nan"), [], [None], [[]], {}, {"lat": []}]),
)
def test_any_value_in_any_field_is_read_or_refused_but_never_a_crash(chance, value):
    found = json.loads(json.dumps(TOWN + with_geometry(TOWN)))
    damaged = chance.choice(only(chance.choice(["node", "way", "relation"]), found))
    damaged[chance.choice(list(damaged))] = value
    try:
        outcome = read(as_json(found))
    except SetupError as error:
        outcome = str(error)
    assert outcome
