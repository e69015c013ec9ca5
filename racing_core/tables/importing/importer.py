"""Tells what kind of file it is, picks a circuit from it, and writes the table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from racing_core.setup import SetupError
from racing_core.tables.file_format import VERSION, Form, tidy, unwrap
from racing_core.tables.importing.files.archives import unpacked
from racing_core.tables.importing.files.unread_formats import refuse_unread_format
from racing_core.tables.importing.files.xml_document import parse_xml
from racing_core.tables.importing.logs.csv_columns import Order
from racing_core.tables.importing.logs.csv_reader import read_csv
from racing_core.tables.importing.logs.nmea_reader import is_nmea, read_nmea
from racing_core.tables.importing.logs.vbo_reader import is_vbo, read_vbo
from racing_core.tables.importing.maps.geojson_reader import read_geojson
from racing_core.tables.importing.maps.kml_reader import read_kml_files
from racing_core.tables.importing.maps.osm_reader import is_osm_json, read_osm_json
from racing_core.tables.importing.outline import Outline, Point, spaced
from racing_core.tables.importing.road_fitting import SHOULDER, fit
from racing_core.tables.importing.tracing import notes_on_doubling, refuse_disorder, traced_lap
from racing_core.tables.importing.xml_readers import read_xml
from racing_core.tables.loading import load_setup
from racing_core.tables.text_files import as_text, parse_json
from racing_core.track.roads import roads_of

_XML_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\0\s]*<")  # after any byte-order mark
_JSON_START = re.compile(r'(?m)^[ \t]*(\{|\[\s*[\[{]|"racing_race")')
_MOST_LISTED = 200
_PICTURE_POINTS = 100
_FIELD = ["scout", "brute", "dart", "pixie", "drifter", "hopper"]


@dataclass(frozen=True)
class Choice:
    """One of a file's circuits, for a person to choose by."""

    name: str
    length: str
    outline: list[Point]


class SeveralCircuits(SetupError):
    """The file holds more than one circuit, and the caller must say which."""

    def __init__(self, names: list[str], choices: Sequence[Choice] = (), doubt: str = "") -> None:
        """With a `doubt`, the circuits are different readings of the same numbers."""
        super().__init__(names)
        self.names = names
        self.choices = choices
        self.doubt = doubt

    def __str__(self) -> str:
        labels = [f"{each.name}, {each.length}" for each in self.choices] or self.names
        listed = ", ".join(f"{n} ({label})" for n, label in enumerate(labels, 1))
        return f"{self.doubt or 'holds several circuits'}; choose one by number or name: {listed}"


@dataclass(frozen=True)
class Imported:
    """A table made from a file, with notes on what was done to it."""

    table: Form
    source_length: float
    """In the file's units, or metres for longitude and latitude."""
    length: float
    notes: list[str]


def import_table(
    data: bytes,
    name: str,
    circuit: str | None = None,
    faithful: bool = False,
    order: Order | None = None,
) -> Imported:
    """From a map, a log or a drawing, known by its content. A table file comes through as it is.

    `order` says what a CSV's columns are, if they are not named as degrees. Raises SetupError.
    """
    data, *more_kml = unpacked(data)
    refuse_unread_format(data)
    if more_kml:
        outlines = read_kml_files(map(parse_xml, [data, *more_kml]), name)
    elif _XML_START.match(data):
        outlines = read_xml(data, name)
    elif is_vbo(data):
        outlines = read_vbo(data, name)
    elif is_nmea(data):
        outlines = read_nmea(data, name)
    elif not (text := as_text(data)).strip():
        raise SetupError("is empty")
    elif _JSON_START.search(text[:2000]):
        document = parse_json(text, allow_repeated_keys=True)  # as a map's properties may have
        if _is_table(document):
            return _imported(unwrap(tidy(parse_json(text))), None, [])
        outlines = (read_osm_json if is_osm_json(document) else read_geojson)(document, name)
    else:
        outlines = read_csv(text, name, order)
    outline = traced_lap(_choose(outlines, circuit))
    refuse_disorder(outline)
    doubling = notes_on_doubling(outline)
    road, notes = fit(outline, faithful)
    title = (outline.title or outline.name).encode(errors="replace").decode()
    halves = [round(half) for _, _, half in road]
    table = {
        "title": " ".join(title.split())[:64],
        "laps": 1 if faithful else 2,
        "field": _FIELD,
        **({} if outline.closed else {"open": True}),
        "half_width": max(halves),
        "shoulder": SHOULDER,
        "centre": [[round(x, 1), round(y, 1)] for x, y, _ in road],
        **({"widths": [round(2 * half, 1) for _, _, half in road]} if len(set(halves)) > 1 else {}),
    }
    sprint = [] if outline.closed else ["Its ends are far apart, so it is a sprint."]
    return _imported(table, outline.length, outline.notes + doubling + notes + sprint)


def _is_table(document: Any) -> bool:
    keys = {key.strip().lower() for key in document} if isinstance(document, dict) else set()
    return "type" not in keys and bool(keys & {"centre", "center", "racing_race"})


def _choose(outlines: list[Outline], wanted: str | None) -> Outline:
    names = [outline.name[:64] for outline in outlines[:_MOST_LISTED]]
    if wanted is None and len(outlines) == 1:
        return outlines[0]
    word = (wanted or "").strip().casefold()
    if word.isdecimal() and len(word) < 9 and 1 <= int(word) <= len(outlines):
        return outlines[int(word) - 1]
    exact = [each for each in outlines if each.name.casefold() == word]
    matches = exact or [each for each in outlines if word and word in each.name.casefold()]
    if len(matches) == 1:
        return matches[0]
    if len(outlines) == 1:
        raise SetupError(f"has no circuit {wanted!r}; its one circuit is {names[0]!r}")
    choices = [_choice(each) for each in outlines[:_MOST_LISTED]]
    raise SeveralCircuits(names, choices, outlines[0].doubt)


def _choice(outline: Outline) -> Choice:
    lap = traced_lap(outline)
    points = lap.points + lap.points[:1] * lap.closed
    places = [at for _, _, at in spaced(points, lap.length / _PICTURE_POINTS)] + points[-1:]
    length = f"{lap.length:,.0f} {'m' if lap.in_metres else 'units'}"
    return Choice(outline.name[:64], length, places)


def _imported(table: Form, source_length: float | None, notes: list[str]) -> Imported:
    length = roads_of(load_setup(table).route).track.length
    if source_length is not None:
        table["timelines"] = [round(length / 3), round(2 * length / 3)]
    return Imported({"version": VERSION} | tidy(table), source_length or length, length, notes)
