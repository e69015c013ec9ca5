"""Numbers as spreadsheets write them."""

import re
from collections.abc import Iterable

from racing_core.setup import SetupError

_NUMBER = re.compile(r"[+-]?(\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?")
_PLAIN = re.compile(r"-?[\d.]*")
_COMPASS = re.compile(r"(\d{1,3}[.,]\d+)°? ?([NSEW])")
_GROUPED = {mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ".,"}
_OTHER = {".": ",", ",": "."}


def tidy_cell(cell: str) -> str:
    """Without padding, with a plain minus, and without spaces or apostrophes between thousands."""
    if _PLAIN.fullmatch(cell):  # as nearly all of a log's million cells are
        return cell
    cell = cell.strip().lstrip("'").replace("\u2212", "-").replace("\u2013", "-")
    if compass := _COMPASS.fullmatch(cell):
        return "-" * (compass[2] in ("S", "W")) + compass[1]
    cell = re.sub(r"^\(([\d.,]+)\)$", r"-\1", cell)
    return re.sub(r"(?<=\d)[ '\u2019\xa0\u202f](?=\d{3}(\D|$))", "", cell)


def is_number(cell: str) -> bool:
    return len(cell) <= 64 and _NUMBER.fullmatch(cell) is not None


def decimal_mark(cells: Iterable[tuple[int, str]]) -> str:
    """From the cells, each with its line. 1,234 alone could be either, and is not guessed at."""
    evidence: dict[str, tuple[int, str]] = {}
    doubtful = None
    for line, cell in cells:
        last = max(cell.rfind("."), cell.rfind(","))
        if last < 0:
            continue
        mark = cell[last]
        if cell.count(mark) > 1:
            evidence.setdefault(_OTHER[mark], (line, cell))
        elif not _GROUPED[mark].fullmatch(cell):
            evidence.setdefault(mark, (line, cell))
        elif mark == ",":
            doubtful = doubtful or (line, cell)
    if len(evidence) == 2:
        (first, one), (second, other) = sorted(evidence.values())
        raise SetupError(
            f"line {first} has {one} and line {second} has {other}; use one decimal mark throughout"
        )
    if doubtful and not evidence:
        raise SetupError(
            f"line {doubtful[0]}: the comma in {doubtful[1]} could mark decimals or thousands; "
            "save the numbers with a decimal point and no thousands mark"
        )
    return next(iter(evidence), ".")


def value_of(cell: str, mark: str, line: int) -> float:
    whole, _, fraction = cell.partition(mark)
    grouping = _OTHER[mark]
    if grouping in whole and _GROUPED[grouping].fullmatch(whole):
        whole = whole.replace(grouping, "")
    try:
        return float(f"{whole}.{fraction}" if fraction else whole)
    except ValueError:
        raise SetupError(f"line {line}: {cell} is not a number") from None
