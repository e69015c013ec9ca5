"""What the commands share: the --json flag, tables for people, and failing with a cause."""

import json
import sys
from collections.abc import Iterable, Sequence
from io import StringIO, TextIOWrapper
from itertools import zip_longest
from typing import Annotated

import typer
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table

from turbo_server.plain_text import escaped

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value instead.")]
TableArgument = Annotated[str, typer.Argument(help="A shipped table's name, or a table file.")]

# Names come from users' files, so Rich must not read them as markup or emoji codes.
_console = Console(markup=False, emoji=False, highlight=False)


class Failure(Exception):
    """Ends the command with this message and a non-zero exit."""


class CouldNotRun(Failure):
    """Ends a check with exit code 2, so that CI can tell it from a check that was missed."""


def escape_what_cannot_be_printed() -> None:
    """A letter that the terminal's encoding lacks is then written as its escape, such as \\xe9."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def say(*sentences: str) -> None:
    _console.print(escaped(" ".join(sentences), keep_lines=True))


def warn(line: str) -> None:
    print(f"warning: {escaped(line)}", file=sys.stderr)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    _console.print(_table(headings, rows), crop=False)


def table_text(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """As `print_table` would show it, but the same at any terminal."""
    text = StringIO()
    console = Console(
        file=text, width=200, markup=False, emoji=False, highlight=False, color_system=None
    )
    console.print(_table(headings, rows), crop=False)
    return "".join(f"{line.rstrip()}\n" for line in text.getvalue().splitlines())


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """No word is broken or cut, even if the table is then too wide, as it may be an id to copy."""
    lines = [[escaped(str(cell)) for cell in row] for row in rows]
    table = Table(box=box.SIMPLE_HEAD)
    for heading, *cells in zip_longest(headings, *lines, fillvalue=""):
        words = " ".join((heading, *cells)).split()
        table.add_column(heading, min_width=max(map(cell_len, words), default=0))
    for line in lines:
        table.add_row(*line)
    return table


def format_race_time(seconds: float | None) -> str:
    """As m:ss.mmm, or a dash for no time."""
    if seconds is None:
        return "-"
    minutes, thousandths = divmod(round(seconds * 1000), 60_000)
    return f"{minutes}:{thousandths / 1000:06.3f}"
