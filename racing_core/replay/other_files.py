"""Names a file that someone has mistaken for a replay."""

import re

_HEAD_BYTES = 1024 * 1024  # the whole of the largest table file
_JSON = rb"(\xef\xbb\xbf)?\s*\{"
_KINDS = {
    rb"\Z": "this file is empty",
    rb"TTG[PI]": "this is a ghost, which is one lap to race against",
    _JSON + rb'\s*"format".{0,200}"race"': "this is a saved race, which Race.restore opens",
    _JSON + rb'.*"centre"': "this is a table file, which the editor opens",
    rb"PK\x03\x04|\x1f\x8b": "this is an archive, which must be unpacked first",
    rb"\x1a\x45\xdf\xa3|....ftyp": "this is a video",
    rb"(?i)\s*<(!doctype )?html": "this is a web page",
}


def what_else(data: bytes) -> str | None:
    """What the bytes are, as a clause, if they are of a kind that is easily taken for a replay."""
    head = data[:_HEAD_BYTES]
    return next((kind for start, kind in _KINDS.items() if re.match(start, head, re.S)), None)
