"""Reading NMEA and VBO, as receivers and lap timers really write them."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from racing_core import SetupError
from racing_core.tables.importing import import_table
from racing_core.tables.importing.logs.nmea_reader import is_nmea, read_nmea
from racing_core.tables.importing.logs.vbo_reader import is_vbo, read_vbo
from racing_core.tables.importing.outline import length_of
from tests.core.tables.log_files import (
    VBOX_HEAD,
    VBOX_ROW,
    kidney,
    nmea,
    nmea_bodies,
    sentence,
    vbo,
)

LAP = kidney(60)
BODIES = nmea_bodies(LAP)
ELSEWHERE = [(x + 900, y) for x, y in LAP]
ASTRAY = nmea_bodies(ELSEWHERE)
UBX = b"\xb5\x62\x01\x07\x0c\x00$\n{\x81\x00*\xff$G\r<\x9d\x10\x20"


def assert_is(outlines, points=LAP):
    """To within the rounding of the file and the flatness of the map, and not mirrored."""
    (outline,) = outlines
    (x0, y0), (east, north) = outline.points[0], points[0]
    assert len(outline.points) == len(points)
    for (x, y), place in zip(outline.points, points, strict=True):
        true = (place[0] - east, place[1] - north)
        assert math.dist((x - x0, y0 - y), true) < 0.1 + 0.008 * math.hypot(*true)


def lines(form, bodies=BODIES):
    return "".join(form.format(sentence(body)) for body in bodies).encode()


def each_after(others):
    pairs = zip(others, BODIES, strict=True)
    return "".join(f"{other}\n{sentence(body)}\n" for other, body in pairs).encode()


NMEA_LOGS = {
    **{kind: nmea(LAP, [kind]) for kind in ("GNGGA", "GLRMC", "BDGLL", "GNGNS")},
    "every kind in each second": nmea(LAP, ["GPGGA", "GNGGA", "GPRMC", "GNGLL"]),
    "one kind that lags": each_after(["", "", *nmea(LAP[:-2], ["GPGGA"]).decode().split()]),
    "a change of talker": lines("{}\n", BODIES[:30] + nmea_bodies(LAP, ["GNGGA"])[30:]),
    "a clock that has stopped": lines("{}\n", [b[:6] + "120000" + b[12:] for b in BODIES]),
    "void fixes": each_after(sentence(body.replace(",A,", ",V,")) for body in ASTRAY),
    "fixes of quality 0": each_after(
        sentence(body.replace(",1,09", ",0,00")) for body in nmea_bodies(ELSEWHERE, ["GPGGA"])
    ),
    "empty fixes": each_after([sentence("GPGGA,,,,,,,,,,,,,,")] * 60),
    "bad checksums": each_after(sentence(body).replace("010126", "020126") for body in ASTRAY),
    "cut lines": each_after(f"${body[:n]}" for n, body in enumerate(ASTRAY)),
    "no checksums": "".join(f"${body}\n" for body in BODIES).encode(),
    "nonsense in other fields": lines(
        "{}\n", [b.replace("010126", "x").replace("30.0,", "?,") for b in BODIES]
    ),
    "other sentences": each_after([sentence("GPGSV,1,1,00") + sentence("PGRMC,A,,100")] * 60),
    "times before": lines("[2026-01-01 10:00:00.123] {}\n"),
    "an Android logger": b"# Version: 3\n" + lines("NMEA,{},1767261600000\nRaw,1,2,3\n"),
    "gpsd's reports": lines('{{"class":"TPV"}}\n{}\n'),
    "binary packets": UBX + nmea(LAP).replace(b"\r\n", UBX),
    "no line ends": lines("{}"),
    "UTF-16": nmea(LAP).decode().encode("utf-16"),
}


@pytest.mark.parametrize("way", NMEA_LOGS)
def test_nmea_as_it_is_logged_reads_like_a_clean_log(way):
    assert is_nmea(NMEA_LOGS[way])
    assert_is(read_nmea(NMEA_LOGS[way], "log"))


VBO_LOGS = {
    "VBOX": vbo(LAP),
    "UTF-8": vbo(LAP).decode("latin-1").encode("utf-8-sig"),
    "UTF-16": vbo(LAP).decode("latin-1").encode("utf-16"),
    "a comment in another alphabet": vbo(LAP).replace(b"Finish", "鈴鹿、".encode("shift_jis")),
    "CR alone": vbo(LAP).replace(b"\n", b""),
    "lng, and the satellites last": vbo(
        LAP, "[column names]\ntime lat lng LongAcc sats\n[data]\n", "{time} {lat} {long} -0.2 16\n"
    ),
    "only a header": vbo(LAP, VBOX_HEAD.replace("[column names]", "[comments]")),
    "a name with a space": vbo(LAP, VBOX_HEAD.replace("sats time", "sats UTC time")),
    "capitals and tabs": vbo(LAP, VBOX_HEAD.upper(), VBOX_ROW.replace(" ", "\t")),
    "commas": vbo(LAP, row=VBOX_ROW.replace(" ", ",")),
    "decimal commas": vbo(LAP).replace(b".", b","),
    "plain degrees": vbo(LAP, row="8 {time} {north:.7f} {east:.7f} 60 0\n"),
    "no count of satellites": vbo(LAP, row=VBOX_ROW.replace("137", "000")),
    "nonsense in other fields": vbo(LAP, row="? 10:00 {lat} {long} -1.#IND (null)\n"),
    "no fix at first": vbo(LAP, VBOX_HEAD + "003 0 +0.0 +0.0 0 0\n128 0 +2000.0 -0100.0 0 0\n"),
    "a cut last row": vbo(LAP) + b"137 000100.00 +02790.00000 -0057",
    "a section after the data": vbo(LAP) + b"\n[comments]\n9 9 3000 3000 9 9\n",
    "two sessions": vbo(LAP[:30]) + vbo(LAP[30:]),
}


@pytest.mark.parametrize("way", VBO_LOGS)
def test_vbo_as_it_is_logged_reads_like_a_clean_log(way):
    assert is_vbo(VBO_LOGS[way])
    assert_is(read_vbo(VBO_LOGS[way], "log"))


@pytest.mark.parametrize(
    "data", [NMEA_LOGS["binary packets"], VBO_LOGS["VBOX"]], ids=["nmea", "vbo"]
)
def test_a_log_is_known_by_its_content(data):
    length = length_of(LAP + LAP[:1])
    assert import_table(data, "log").source_length == pytest.approx(length, rel=0.005)


REFUSED = {
    "60 of its position sentences were written with no GPS fix": lines(
        "{}\n", [body.replace(",A,", ",V,") for body in BODIES]
    ),
    "have a wrong checksum": nmea(LAP).replace(b"30.0,", b"31.0,"),
    "cut short or damaged": lines("{}\n", [body.replace(",N,", "x,N,") for body in BODIES]),
    "NMEA log with no positions": lines("{}\n", ["GPGSV,1,1,00"]),
    "fewer than 3 different places": nmea(LAP[:1] * 9),
    "u-blox log with no NMEA": UBX * 9,
    "no rows under": vbo([]),
    "no lat and long": b"[column names]\ntime latacc\n[data]\n1 2\n",
    "0 of its 60 rows have a GPS fix": vbo(LAP, row="000 {time} +0.0 +0.0 0 0\n"),
    "over 2,000 channels": b"[column names]\n" + b"a " * 3000,
    "over 1,000,000 lines": vbo(LAP) + b"\n" * 1_000_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_log_with_no_circuit_is_refused_with_the_cause(cause):
    with pytest.raises(SetupError, match=cause):
        import_table(REFUSED[cause], "log")


@pytest.mark.parametrize(
    ("limit", "write"),
    [
        ("fixes.MAX_SOURCE_POINTS", nmea),
        ("fixes.MAX_SOURCE_POINTS", vbo),
        ("nmea_reader.MAX_SENTENCES", nmea),
    ],
)
def test_a_log_may_be_only_so_long(monkeypatch, limit, write):
    monkeypatch.setattr(f"racing_core.tables.importing.logs.{limit}", 59)
    with pytest.raises(SetupError, match="has over 59 "):
        import_table(write(LAP), "log")


FORMATS = pytest.mark.parametrize(("write", "read"), [(nmea, read_nmea), (vbo, read_vbo)])


@FORMATS
@settings(max_examples=40)
@given(
    points=st.lists(st.tuples(*[st.integers(-900, 900)] * 2), min_size=3, max_size=20, unique=True),
    home=st.tuples(st.floats(-179, 179), st.floats(2, 70) | st.floats(-70, -2)),
)
def test_any_fixes_anywhere_are_read_back(write, read, points, home):
    assert_is(read(write(points, home=home), "log"), points)


@FORMATS
@settings(max_examples=60)
@given(place=st.integers(0, 900), noise=st.binary(max_size=4), lost=st.integers(0, 90))
def test_a_damaged_log_is_read_or_refused_but_never_a_crash(write, read, place, noise, lost):
    data = write(LAP[::6])
    try:
        (outline,) = read(data[:place] + noise + data[place + lost :], "log")
    except SetupError as error:
        assert "log" in str(error)  # noqa: PT017
    else:
        assert 3 <= len(outline.points) <= 10
