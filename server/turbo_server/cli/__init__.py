"""The `tabletop-turbo` command. Each subcommand is in the module of its name.

`records` and `uploads` are in `store.py`. A command's docstring is its `--help` text.
"""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from racing_core import SetupError
from turbo_server.cli import admin, bot, determinism, load, replay, serve, simulate, store, track
from turbo_server.cli.output import CouldNotRun, Failure, escape_what_cannot_be_printed
from turbo_server.directory.interface import DirectoryError
from turbo_server.plain_text import escaped
from turbo_server.store.error import StoreError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(serve.serve)
app.command()(simulate.simulate)
app.command()(determinism.determinism)
app.command()(bot.bot)
app.command()(load.load)
app.add_typer(admin.app, name="admin")
app.add_typer(track.app, name="track")
app.add_typer(replay.app, name="replay")
app.add_typer(store.records_app, name="records")
app.add_typer(store.uploads_app, name="uploads")
app.add_typer(store.store_app, name="store")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(version("tabletop-turbo"))
        raise typer.Exit


@app.callback()
def options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Tiny cars on big tables: a race server and its browser game."""


def main() -> None:
    escape_what_cannot_be_printed()
    try:
        app()
    except (Failure, SetupError, StoreError, DirectoryError) as error:
        print(f"error: {escaped(str(error), keep_lines=True)}", file=sys.stderr)
        sys.exit(2 if isinstance(error, CouldNotRun) else 1)
