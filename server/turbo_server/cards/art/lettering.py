"""Writes text in any script, and never as a row of empty boxes.

The page's own typeface has Latin letters. Other text takes a system font that has all of it, and
failing that is spelled in Latin letters.
"""

import unicodedata
from contextlib import suppress
from functools import lru_cache
from itertools import groupby

from anyascii import anyascii
from PIL import ImageFont, features

from turbo_client.art.pen import Pen
from turbo_server.client_folder import CLIENT

# Pillow looks for each in the system's font folders: Linux's first, then Windows's and macOS's.
SYSTEM_FONTS = (
    *("DejaVuSans-Bold.ttf", "NotoSansCJK-Bold.ttc", "FreeSansBold.ttf"),
    *("segoeuib.ttf", "msyhbd.ttc", "malgunbd.ttf", "NirmalaB.ttf", "Arial Unicode.ttf"),
)
_NO_FONT_HAS = "\U0010fffd"
_PROBE_SIZE = 24
_SMALLEST_SHARE = 0.6
_SMALLEST_SIZE = 22
_LONGEST_TEXT = 200

_Runs = list[tuple[str, str]]
"""Pieces of a text, each with the path of its font."""


def write(
    pen: Pen,
    text: str,
    size: float,
    color: str,
    most_width: float,
    centred: bool = False,
    outline: str | None = None,
) -> None:
    """One level line, with its middle height at the origin. To fit, it shrinks and then is cut."""
    runs, size = _fitted(text, size, most_width)
    x = pen.x - (_width(runs, size) * pen.scale / 2 if centred else 0)
    baseline, stroke = pen.y + 0.35 * size * pen.scale, size * pen.scale / 9 if outline else 0
    for path, piece in runs:
        font = _font(path, round(size * pen.scale))
        pen.draw.text(
            (x, baseline), piece, color, font, "ls", stroke_width=stroke, stroke_fill=outline
        )
        x += font.getlength(piece)


def width_of(text: str, size: float, most_width: float) -> float:
    """As `write` would draw it."""
    return _width(*_fitted(text, size, most_width))


def in_lines(text: str, size: int, most_width: float, most_height: float) -> list[tuple[str, int]]:
    """Its lines, each with the largest size up to `size` at which they all fit."""
    for tried in range(size, _SMALLEST_SIZE, -4):
        lines: list[str] = []
        for word in text.split():
            if lines and _width(_runs(f"{lines[-1]} {word}"), tried) <= most_width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        widest = max((_width(_runs(line), tried) for line in lines), default=0)
        if widest <= most_width and len(lines) * tried <= most_height:
            return [(line, tried) for line in lines]
    return [(text, size)]


def _fitted(text: str, size: float, most_width: float) -> tuple[_Runs, float]:
    runs = _runs(text)
    size *= max(min(most_width / (_width(runs, size) or 1), 1), _SMALLEST_SHARE)
    kept = "".join(piece for _, piece in runs)
    while kept and _width(runs, size) > most_width * 1.02:
        kept = kept[:-1]
        runs = _runs(kept + "…")
    return runs, size


def _width(runs: _Runs, size: float) -> float:
    return sum(_font(path, 100).getlength(piece) for path, piece in runs) * size / 100


def _runs(text: str) -> _Runs:
    text = unicodedata.normalize("NFC", text[:_LONGEST_TEXT])
    text = " ".join("".join(filter(_is_written, text)).split()) or "?"
    if not all(map(_own_font_for, text)):
        if path := _system_font_for(text):
            return [(path, text)]
        text = "".join(each if _own_font_for(each) else anyascii(each) for each in text)
    return [(path, "".join(run)) for path, run in groupby(text, _own_font_for) if path]


def _is_written(character: str) -> bool:
    """Emoji and invisible characters are left out."""
    kind = unicodedata.category(character)
    is_emoji = kind in ("So", "Sk", "Me") or "\ufe00" <= character <= "\ufe0f"
    return character.isspace() or not (kind[0] == "C" or is_emoji) or "!" <= character <= "\xac"


def _own_font_for(character: str) -> str | None:
    return next((path for path in _own_fonts() if _has(path, character)), None)


def _system_font_for(text: str) -> str | None:
    # Only Raqm, which needs the system's FriBiDi, joins letters and writes from right to left.
    needs_shaping = any(unicodedata.bidirectional(each) in ("R", "AL", "NSM") for each in text)
    if needs_shaping and not features.check("raqm"):
        return None
    paths = filter(None, map(_installed, SYSTEM_FONTS))
    return next((path for path in paths if all(_has(path, each) for each in text)), None)


@lru_cache(1)
def _own_fonts() -> list[str]:
    """Fredoka comes in two files, of which the basic one is first here."""
    return sorted(map(str, CLIENT.glob("assets/fredoka-latin-*.woff2")), reverse=True)


@lru_cache(len(SYSTEM_FONTS))
def _installed(name: str) -> str | None:
    with suppress(OSError):
        return str(ImageFont.truetype(name).path)
    return None


@lru_cache(4096)
def _has(path: str, character: str) -> bool:
    """A font draws every character that it lacks in the same way."""
    font = _font(path, _PROBE_SIZE)
    drawn, missing = (
        (font.getlength(c), bytes(font.getmask(c))) for c in (character, _NO_FONT_HAS)
    )
    return character == " " or drawn != missing


@lru_cache(32)
def _font(path: str, size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(path, max(size, 1))
    if path in _own_fonts():
        font.set_variation_by_axes([600])
    return font
