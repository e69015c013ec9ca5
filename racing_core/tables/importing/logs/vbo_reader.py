"""Reads the fixes of a VBO log, which Racelogic's VBOX and most lap timers write."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import nan

from racing_core.setup import SetupError
from racing_core.tables.importing.logs.fixes import (
    FEWEST_FIXES,
    SAMPLE_BYTES,
    ascii_of,
    is_on_earth,
    within_limit,
)
from racing_core.tables.importing.outline import Outline, Point, from_degrees

MAX_LINES = 1_000_000
MAX_CHANNELS = 2000

_CHANNEL_LIST = re.compile(rb'(?i)(?:^|[\r\n])[ \t"]*\[(column names|header)\]')
_FIRST_SIGNS = re.compile(rb"(?i)\[(column names|data)\]|file created")
_SECTION = re.compile(r'"?\[([a-z ]{1,40})\]')
_SEPARATORS = re.compile(r"[\s,;]+")
_LATITUDE = ("lat", "latitude")
_LONGITUDE = ("long", "lng", "lon", "longitude")
_SATELLITES = ("sats", "satellites")
_SATELLITE_COUNTS = 64  # the bits above these flag a brake trigger and differential GPS


@dataclass(frozen=True)
class _Columns:
    """Where in a row the fields in use are."""

    latitude: int
    longitude: int
    satellites: int | None
    count: int


def is_vbo(data: bytes) -> bool:
    sample = ascii_of(data[:SAMPLE_BYTES])
    return bool(_CHANNEL_LIST.search(sample) and _FIRST_SIGNS.search(sample))


def read_vbo(data: bytes, name: str) -> list[Outline]:
    fixes = list(_fixes(ascii_of(data)))
    if not fixes:
        raise SetupError("is a VBO log with no rows under [data]; export the session again")
    # A converter that does not know the number of satellites writes 0 throughout.
    seen = [place for place, has_satellites in fixes if has_satellites]
    places = [(x, y) for x, y in seen or (p for p, _ in fixes) if is_on_earth(x / 60, y / 60)]
    if len(places) < FEWEST_FIXES:
        raise SetupError(
            f"is a VBO log with too few fixes: {len(places)} of its {len(fixes):,} rows have a "
            "GPS fix, as a latitude and a longitude in minutes"
        )
    # The format has minutes, with west positive. Home-made loggers write plain degrees, which as
    # minutes would lie in the sea off Africa.
    if any(abs(x) > 180 or abs(y) > 90 for x, y in places):
        places = [(-x / 60, y / 60) for x, y in places]
    return [Outline(name, from_degrees(within_limit(places)), in_metres=True)]


def _fixes(text: bytes) -> Iterator[tuple[Point, bool]]:
    """Each row's longitude and latitude as written, and whether it saw any satellites."""
    if max(text.count(b"\n"), text.count(b"\r")) > MAX_LINES:
        raise SetupError(f"has over {MAX_LINES:,} lines; export only a few laps")
    channels: dict[str, list[str]] = {}
    section, columns = "", None
    for raw in io.TextIOWrapper(io.BytesIO(text), "ascii"):
        line = raw.strip().lower()
        if heading := _SECTION.match(line):
            section, columns = heading[1], None
            if section in ("header", "column names"):
                channels[section] = []
        elif line and section == "data":
            cells = _cells(line)
            columns = columns or _columns(channels, len(cells))
            yield _fix(cells, columns)
        elif line and section in channels:
            words = _SEPARATORS.split(line, MAX_CHANNELS)
            channels[section] += words[:1] if section == "header" else words  # a unit may follow
            if len(channels[section]) > MAX_CHANNELS:
                raise SetupError(f"has over {MAX_CHANNELS:,} channels; export fewer")


def _cells(line: str) -> list[str]:
    """A comma is a decimal mark, unless the row has decimal points."""
    line = line.replace(",", " " if "." in line else ".").replace(";", " ")
    return line.split(maxsplit=MAX_CHANNELS)


def _columns(channels: dict[str, list[str]], width: int) -> _Columns:
    """The file lists its channels twice. A name with a space in it spoils the short list."""
    lists = [channels.get(section, []) for section in ("column names", "header")]
    for names in sorted(lists, key=lambda names: len(names) != width):
        latitude, longitude, satellites = (
            next((n for n, name in enumerate(names) if name in known), None)
            for known in (_LATITUDE, _LONGITUDE, _SATELLITES)
        )
        if latitude is not None and longitude is not None:
            return _Columns(latitude, longitude, satellites, min(width, len(names)))
    raise SetupError(
        "is a VBO log with no lat and long under [column names]; export it with its GPS channels"
    )


def _fix(cells: list[str], columns: _Columns) -> tuple[Point, bool]:
    if len(cells) < columns.count:  # the row was cut short, perhaps within a number
        cells = cells[:-1]
    place = _number(cells, columns.longitude), _number(cells, columns.latitude)
    satellites = nan if columns.satellites is None else _number(cells, columns.satellites)
    return place, satellites % _SATELLITE_COUNTS != 0


def _number(cells: list[str], index: int) -> float:
    try:
        return float(cells[index])
    except (IndexError, ValueError):
        return nan
