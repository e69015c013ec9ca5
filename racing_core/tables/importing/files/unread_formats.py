"""Names the kinds of file that people bring and that are not read, each with a way forward."""

import re

from racing_core.setup import SetupError

_AS_MAP = "save it as GeoJSON or KML, as QGIS can"
_AS_LOG = "export it as CSV, GPX or VBO from the logger's own program"
_CAUSES = {
    rb"\0\0..\n\tOSMHeader|\xff\xe0\x04o5[mc]2": (
        "is OpenStreetMap's binary format, PBF or O5M; export the circuit's area as .osm, "
        "or convert it with `osmium cat`"
    ),
    rb"[\x0c\x0e].{7}\.FIT": "is a Garmin FIT file; export the activity as GPX or TCX",
    rb"\0\0\x27\x0a\0{20}": f"is a shapefile; {_AS_MAP}",
    rb"SQLite format 3\0": f"is a GeoPackage or another database; {_AS_MAP}",
    rb"<hCNF": f"is an AiM log; {_AS_LOG}",
    rb"\x40\0{7}.{4}.{4}\0{16}": f"is a MoTeC log; {_AS_LOG}",
    rb"\xd0\xcf\x11\xe0": "is a workbook or another office document; save it as CSV",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*": (
        "is a picture, which holds no lines; trace the circuit, and save that as SVG"
    ),
    rb"....ftyp": "is a video or a photograph; export its GPS track, if it has one, as GPX",
    rb"%PDF-|%!PS": "is a PDF or PostScript drawing; save it as SVG",
    rb"AC10\d\d\0|\s*0\r?\nSECTION": "is a CAD drawing; save the centreline as SVG or CSV",
    rb"7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|\x28\xb5\x2f\xfd|PK\x03\x04|\x1f\x8b|.{257}ustar": (
        "is an archive of a kind that is not read, or one inside another; unpack it first"
    ),
    rb"(?i)(\xef\xbb\xbf)?\s*(<\?xml[^>]{0,99}>\s*)?<(!doctype html|html)": (
        "is a web page, such as a server's error or a page about the file; download the file itself"
    ),
    rb"version https://git-lfs": "is a Git LFS pointer; download the file itself",
    rb"You requested too many nodes": (
        "is OpenStreetMap's answer that the box was too large; export a smaller one"
    ),
}


def refuse_unread_format(data: bytes) -> None:
    for start, cause in _CAUSES.items():
        if re.match(start, data[:1000], re.DOTALL):
            raise SetupError(cause)
