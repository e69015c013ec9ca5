"""KML, KMZ, GPX and TCX, with the slips that real programs make in fields that are not used."""

import bz2
import gzip
import struct
from io import BytesIO
from itertools import pairwise
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from racing_core import SetupError
from racing_core.tables.importing import MAX_SOURCE_BYTES, import_table
from racing_core.tables.importing.files.archives import unpacked
from racing_core.tables.importing.xml_readers import read_xml
from tests.core.tables.test_importing import KIDNEY
from tests.core.tables.test_importing_maps import LAP, degrees, gpx, kml, kml_track

PLACES = degrees(KIDNEY + KIDNEY[:1])
KML, TRACK, GPX = kml(KIDNEY), kml_track(KIDNEY), gpx(KIDNEY)


def line(places=PLACES, point="{},{}", between=" ", kind="LineString"):
    text = between.join(point.format(*place) for place in places)
    return f"<{kind}><coordinates>{text}</coordinates></{kind}>"


def marks(*geometries):
    return "<kml>" + "".join(f"<Placemark>{each}</Placemark>" for each in geometries) + "</kml>"


def with_field(field):
    return GPX.replace('"/>', f'">{field}</trkpt>')


def turbo_track(points, description):
    fixes = "".join(f'<trkpt lat="{lat}" lon="{lon}"/>' for lon, lat in degrees(points))
    return f"<trk><desc>{description}</desc><trkseg>{fixes}</trkseg></trk>"


def zipped(files, method=ZIP_DEFLATED):
    packed = BytesIO()
    with ZipFile(packed, "w", method, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


STEPS = degrees(
    (ax + (bx - ax) * n / 25, ay + (by - ay) * n / 25)
    for (ax, ay), (bx, by) in pairwise(KIDNEY + KIDNEY[:1])
    for n in range(25)
)
THE_LAP = {
    "clampedToGround": KML.replace("<coo", "<altitudeMode>clampedToGround</altitudeMode><coo"),
    "a width in pixels": KML.replace("<Folder>", "<Style><width>2px</width></Style><Folder>"),
    "a schema with no id": KML.replace("<Folder>", '<Schema name="a"/><Folder>'),
    "a track with no times": TRACK.replace("<when>2020-01-01T00:00:00Z</when>", ""),
    "an empty coord": TRACK.replace("<when>", "<gx:coord/><when>"),
    "coords with no fix": TRACK.replace("<when>", "<gx:coord>0 0 0</gx:coord><when>"),
    "gx never declared": TRACK.replace("xmlns:gx", "other"),
    "2D and 3D points": KML.replace(",0 ", " ", 30),
    "a measure after the height": marks(line(point="{},{},0,12.5")),
    "a bare ring": marks(line(kind="LinearRing")),
    "a polygon with a hole": marks(
        f"<Polygon><outerBoundaryIs>{line(kind='LinearRing')}</outerBoundaryIs>"
        f"<innerBoundaryIs>{line(PLACES[::30], kind='LinearRing')}</innerBoundaryIs></Polygon>"
    ),
    "a placemark for each sector": marks(line(PLACES[40:]), line(PLACES[:41])),
    "a placemark for each step": marks(*map(line, pairwise(STEPS))),
    "an ampersand in a name": KML.replace("<Folder>", "<Folder><name>R&D & caf&eacute;</name>"),
    "UTF-8 that says it is UTF-16": '<?xml version="1.0" encoding="utf-16"?>' + KML,
    "a fix in capitals": with_field("<fix>3D</fix>"),
    "a fraction of satellites": with_field("<sat>7.0</sat>"),
    "a blank height": with_field("<ele> </ele><time>noon</time>"),
    "a prefix": GPX.replace("<", "<g:").replace("<g:/", "</g:").replace("xmlns", "xmlns:g"),
    "a repeated xmlns": GPX.replace("<gpx", '<gpx xmlns="http://www.topografix.com/GPX/1/1"'),
    "a repeated creator": GPX.replace("<gpx", '<gpx creator="a" creator="b"'),
    "an extension never declared": with_field("<extensions><x:hr>90</x:hr></extensions>"),
    "a route": GPX.replace("trkseg", "x").replace("trkpt", "rtept").replace("trk", "rte"),
    "Overpass Turbo's tracks": "<gpx>"
    + turbo_track(KIDNEY[40:] + KIDNEY[:1], "highway=raceway\nname=Copse")
    + turbo_track([KIDNEY[70], (900, -1500), KIDNEY[85]], "highway=raceway\nname=Pit Lane")
    + turbo_track(KIDNEY[:41], "sport=motor\nhighway=raceway")
    + "</gpx>",
    "a track for each sector": "<gpx>"
    + "".join(turbo_track(part, "") for part in (KIDNEY[:30], KIDNEY[60:], KIDNEY[60:29:-1]))
    + "</gpx>",
    "TCX": "<TrainingCenterDatabase><Activity><Trackpoint/>"
    + "".join(
        f"<Trackpoint><Position><LatitudeDegrees>{lat}</LatitudeDegrees>"
        f"<LongitudeDegrees>{lon}</LongitudeDegrees></Position></Trackpoint>"
        for lon, lat in PLACES
    )
    + "</Activity></TrainingCenterDatabase>",
}


@pytest.mark.parametrize("kind", THE_LAP)
def test_no_file_is_refused_over_a_field_that_is_not_used(kind):
    (lap,) = read_xml(THE_LAP[kind].encode(), "file")
    assert lap.length == pytest.approx(LAP, rel=0.001)


@settings(max_examples=40)
@given(
    st.sampled_from([",", ", ", " , ", " "]),
    st.sampled_from([" ", "\n\t\t", ",", ",\r\n"]),
    st.sampled_from([[], ["0"], ["52.1"], ["-3"]]),
    st.integers(0, 5),
)
def test_coordinates_are_read_whatever_separates_them(within, between, height, repeated):
    places = PLACES + PLACES[-1:] * repeated  # so that the count divides by two, three or both
    (lap,) = read_xml(marks(line(places, within.join(["{}", "{}", *height]), between)).encode(), "")
    assert lap.length == pytest.approx(LAP, rel=0.001)


@pytest.mark.parametrize("points", [KIDNEY, KIDNEY[:45]], ids=["laps", "runs up a hill"])
def test_tracks_over_the_same_road_are_not_joined(points):
    again = [(x + 2, y + 1) for x, y in points]
    text = f"<gpx>{turbo_track(points, '')}{turbo_track(again, '')}</gpx>"
    assert [len(each.points) for each in read_xml(text.encode(), "file")] == [len(points)] * 2


LINK = "<kml><NetworkLink><Link><href>files/lap.kml</href></Link></NetworkLink></kml>"
PACKED = {
    "Google Earth's": zipped({"doc.kml": KML, "files/pin.png": b"\x89PNG"}),
    "packed on a Mac": zipped({"LAP.KML": KML, "__MACOSX/._LAP.KML": b"\0\5"}),
    "a zipped log": zipped({"lap.gpx": GPX, "readme.txt": "Hello"}),
    "gzip": gzip.compress(GPX.encode()),
    "bzip2": bz2.compress(GPX.encode()),
}


@pytest.mark.parametrize("kind", PACKED)
def test_only_the_map_or_the_log_is_unpacked(kind):
    assert unpacked(PACKED[kind]) in ([KML.encode()], [GPX.encode()])


def test_a_kmz_whose_main_file_only_links_to_the_lap_is_read():
    data = zipped({"doc.kml": LINK, "files/lap.kml": KML})
    assert import_table(data, "a").source_length == pytest.approx(LAP, rel=0.001)


def claiming(size):
    """A KMZ whose directory gives another size than its file has."""
    data = bytearray(zipped({"doc.kml": KML}))
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, size)
    return bytes(data)


REFUSED = {
    "unpacks to over 32 MiB": claiming(MAX_SOURCE_BYTES + 1),
    "damaged or incomplete": claiming(100),
    "incomplete archive": zipped({"doc.kml": KML})[:-30],
    "not packed with Deflate": zipped({"doc.kml": KML}, ZIP_BZIP2),
    "101 KML files": zipped({f"{n}.kml": "" for n in range(101)}),
    "no KML file": zipped({"pin.png": ""}),
    "workbook": zipped({"[Content_Types].xml": ""}),
    "one inside another": gzip.compress(PACKED["gzip"]),
    "only a link": zipped({"doc.kml": LINK}),
    "only pins": marks(line(PLACES[:1], kind="Point")),
    "only waypoints": '<gpx><wpt lat="1" lon="2"/></gpx>',
    "commas and spaces": marks(line().replace(".", ",")),
    "'east,north' is not a point": marks(line([("east", "north")] * 3)),
    "attribute is given twice": GPX.replace("<trkpt", '<trkpt lat="1"'),
    "two files were joined": GPX + GPX,
    "closing tag does not match": KML.replace("</Folder>", "</folder>"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_holds_no_circuit_is_refused_with_the_cause(cause):
    data = REFUSED[cause]
    with pytest.raises(SetupError, match=cause):
        import_table(data if isinstance(data, bytes) else data.encode(), "file")


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lambda x: zipped({"a.kml": x})])
def test_nothing_is_unpacked_past_the_limit(pack, monkeypatch):
    monkeypatch.setattr("racing_core.tables.importing.files.archives.MAX_SOURCE_BYTES", 1000)
    assert unpacked(pack(bytes(1000))) == [bytes(1000)]
    with pytest.raises(SetupError, match="unpacks to over"):
        unpacked(pack(bytes(1001)))


@settings(max_examples=200)
@given(st.sampled_from([ZIP_STORED, ZIP_DEFLATED]), st.integers(-110, 60), st.integers(0, 255))
def test_a_damaged_kmz_gives_its_own_file_or_is_refused(method, place, byte):
    data = bytearray(zipped({"doc.kml": KML}, method))
    data[place] = byte
    try:
        files = unpacked(bytes(data))
    except SetupError:
        return
    assert files in ([KML.encode()], [data])
