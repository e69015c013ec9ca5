"""Reads the fixes of an NMEA 0183 log."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pynmea2
from cachetools import FIFOCache

from racing_core.setup import SetupError
from racing_core.tables.importing.logs.fixes import (
    FEWEST_FIXES,
    SAMPLE_BYTES,
    ascii_of,
    is_on_earth,
    within_limit,
)
from racing_core.tables.importing.outline import Outline, Point, from_degrees

MAX_SENTENCES = 600_000

# Sentences are picked out wherever they stand: loggers put times before and after them, and
# receivers put binary packets between them. $PGRMC is Garmin's settings, and not a position.
_POSITION = re.compile(rb"\$(?!P)[A-Z]{2}(?:GGA|RMC|GLL|GNS),[ -#%-)+-~]{0,200}(\*[0-9A-Fa-f]{2})?")
_ANY_SENTENCE = re.compile(rb"(?:^|[\r\n])(?:NMEA,)?[$!][A-Z]{5},")
_UBX_START = b"\xb5\x62"
_TIMES_REMEMBERED = 64

_VOID = "were written with no GPS fix"
_BAD_CHECKSUM = "have a wrong checksum"
_DAMAGED = "are cut short or damaged"


def is_nmea(data: bytes) -> bool:
    sample = ascii_of(data[:SAMPLE_BYTES])
    return (
        data.startswith(_UBX_START)
        or len(_POSITION.findall(sample)) >= FEWEST_FIXES
        or _ANY_SENTENCE.search(sample) is not None
    )


def read_nmea(data: bytes, name: str) -> list[Outline]:
    left_out: Counter[str] = Counter()
    places = within_limit(_places(_sentences(ascii_of(data), left_out), left_out))
    if len(places) < FEWEST_FIXES:
        raise SetupError(_why_no_line(data, len(places), left_out))
    damaged = left_out[_BAD_CHECKSUM] + left_out[_DAMAGED]
    notes = [f"Damaged sentences were left out: {damaged:,}."] * bool(damaged)
    return [Outline(name, from_degrees(places), notes=notes, in_metres=True)]


def _sentences(text: bytes, left_out: Counter[str]) -> Iterator[Any]:
    """A checksum is optional. Where most sentences have one, one without it has been cut."""
    checked = Counter(match[1] is not None for match in _POSITION.finditer(text))
    if checked.total() > MAX_SENTENCES:
        raise SetupError(f"has over {MAX_SENTENCES:,} position sentences; export only a few laps")
    needs_checksum = checked[True] > checked[False]
    for match in _POSITION.finditer(text):
        if needs_checksum and not match[1]:
            left_out[_DAMAGED] += 1
            continue
        try:
            yield pynmea2.parse(match[0].decode())
        except pynmea2.ChecksumError:
            left_out[_BAD_CHECKSUM] += 1


def _places(sentences: Iterator[Any], left_out: Counter[str]) -> Iterator[Point]:
    """A receiver tells each fix in several kinds of sentence, and the first to tell it counts."""
    told_by: FIFOCache[str, str] = FIFOCache(_TIMES_REMEMBERED)
    for sentence in sentences:
        if _is_void(sentence):
            left_out[_VOID] += 1
        elif (place := _place(sentence)) is None:
            left_out[_DAMAGED] += 1
        elif not is_on_earth(*place):
            left_out[_DAMAGED if any(place) else _VOID] += 1
        else:
            time, kind = _time(sentence), sentence.identifier()
            is_spare = not time and any(told_by)  # an old GLL has no time to tell it by
            if not is_spare and told_by.setdefault(time, kind) == kind:
                yield place


def _is_void(sentence: Any) -> bool:
    if sentence.sentence_type == "GGA":
        return bool(sentence.gps_qual == 0)
    if sentence.sentence_type == "GNS":  # a letter for each constellation
        return set(sentence.mode_indicator) == {"N"}
    return bool(sentence.status == "V")


def _place(sentence: Any) -> Point | None:
    if sentence.lat_dir not in ("N", "S") or sentence.lon_dir not in ("E", "W"):
        return None
    try:
        return (sentence.longitude, sentence.latitude) if sentence.lat and sentence.lon else None
    except ValueError:
        return None


def _time(sentence: Any) -> str:
    """The same for 101500 and 101500.00."""
    field = "".join(sentence.data[sentence.name_to_idx["timestamp"] :][:1])
    return field.rstrip("0").rstrip(".") if "." in field else field


def _why_no_line(data: bytes, places: int, left_out: Counter[str]) -> str:
    for cause, count in left_out.most_common(1):
        if count > places:
            return f"is an NMEA log with too few fixes: {count:,} of its position sentences {cause}"
    if places:
        return f"is an NMEA log of fewer than {FEWEST_FIXES} different places; record a whole lap"
    if data.startswith(_UBX_START):
        return "is a u-blox log with no NMEA positions; convert it to GPX, or log GGA or RMC too"
    return "is an NMEA log with no positions; have the receiver write GGA, RMC, GLL or GNS"
