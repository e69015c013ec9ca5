"""Unpacks a KMZ or another zip, gzip or bzip2, never past the size that a plain file may have."""

import bz2
import gzip
import re
import zlib
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from racing_core.setup import SetupError

MAX_SOURCE_BYTES = 32 * 1024 * 1024
MAX_ENTRIES = 10_000
MAX_KML_FILES = 100
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ENTRY = b"PK\x01\x02"
_BZIP2_START = re.compile(rb"BZh[1-9]1AY&SY")
_ENCRYPTED = 0x1
_WORKBOOK_FILES = {"[Content_Types].xml", "mimetype"}
_SUFFIXES = {".csv", ".geojson", ".gpx", ".json", ".nmea", ".osm", ".svg", ".tcx", ".vbo"}
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_TOO_LARGE = f"unpacks to over {MAX_SOURCE_BYTES // 2**20} MiB; keep only the circuit"


def unpacked(data: bytes) -> list[bytes]:
    """The file to read, or all of a KMZ's KML files. What is not packed comes back as it is."""
    try:
        if data.startswith(_ZIP_STARTS):
            return _from_zip(data)
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_SOURCE_BYTES + 1)
        elif _BZIP2_START.match(data):
            data = bz2.BZ2File(BytesIO(data)).read(MAX_SOURCE_BYTES + 1)
        else:
            return [data]
    except SetupError:
        raise
    except _DAMAGE:
        raise SetupError("is a damaged or incomplete archive; save or download it again") from None
    if len(data) > MAX_SOURCE_BYTES:
        raise SetupError(_TOO_LARGE)
    return [data]


def _from_zip(data: bytes) -> list[bytes]:
    if data.count(_ZIP_ENTRY) > MAX_ENTRIES:  # counted first, as opening it lists them all
        raise SetupError(f"is an archive of over {MAX_ENTRIES:,} files; keep only the circuit")
    with ZipFile(BytesIO(data)) as archive:
        entries = _wanted(archive.infolist())
        if any(each.flag_bits & _ENCRYPTED for each in entries):
            raise SetupError("is locked with a password; unpack it, and import the file inside")
        # zipfile does not bound what one read of the other methods unpacks to.
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in entries):
            raise SetupError("is not packed with Deflate; unpack it, and import the file inside")
        if sum(each.file_size for each in entries) > MAX_SOURCE_BYTES:
            raise SetupError(_TOO_LARGE)
        # Reading stops at the stated size, so an entry that understates it fails its checksum.
        return [archive.open(each).read(each.file_size + 1) for each in entries]


def _wanted(entries: list[ZipInfo]) -> list[ZipInfo]:
    paths = {each: PurePosixPath(each.filename.replace("\\", "/").lower()) for each in entries}
    # macOS adds a file of attributes for each real one, named like it but for a leading "._".
    suffixes = {each: path.suffix for each, path in paths.items() if not path.name.startswith("._")}
    if maps := [each for each, suffix in suffixes.items() if suffix == ".kml"]:
        if len(maps) > MAX_KML_FILES:
            raise SetupError(f"holds {len(maps)} KML files; the most is {MAX_KML_FILES}")
        return maps
    if _WORKBOOK_FILES & {each.filename for each in entries}:
        raise SetupError("is a workbook or another office document; save it as CSV")
    if ".shp" in suffixes.values():
        raise SetupError("holds a shapefile; save it as GeoJSON or KML, as QGIS can")
    others = [each for each, suffix in suffixes.items() if suffix in _SUFFIXES]
    if len(others) == 1:
        return others
    what = f"{len(others)} maps or logs" if others else "no KML file, nor another map or log"
    raise SetupError(f"is an archive that holds {what}; unpack it, and import the circuit's file")
