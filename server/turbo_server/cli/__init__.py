"""The `tabletop-turbo` command. Each subcommand is in the module of its name.

`records` and `uploads` are in `store.py`. A command's docstring is its `--help` text.
"""

import sys
from importlib.metadata import version
from inspect import getdoc
from typing import Annotated

import typer

from racing_core import ReplayError, SetupError
from turbo_client.bot_files.race_host import HostEnded
from turbo_server.cli import (
    admin,
    bot,
    determinism,
    league,
    load,
    replay,
    serve,
    simulate,
    store,
    track,
)
from turbo_server.cli.output import CouldNotRun, Failure, escape_what_cannot_be_printed
from turbo_server.directory.interface import DirectoryError
from turbo_server.plain_text import escaped
from turbo_server.store.error import StoreError

# Rich lays help out as a table, which cuts long flags short. Click's plain layout does not.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve.serve)
app.command()(simulate.simulate)
app.command()(league.league)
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


def _list_commands_in_full(group: typer.Typer) -> None:
    """Click would cut each summary to one line."""
    for command in group.registered_commands:
        command.short_help = (getdoc(command.callback) or "").partition("\n\n")[0]
    for each in group.registered_groups:
        if each.typer_instance:
            _list_commands_in_full(each.typer_instance)


def main() -> None:
    _list_commands_in_full(app)
    escape_what_cannot_be_printed()
    try:
        app()
    except (Failure, SetupError, ReplayError, StoreError, DirectoryError, HostEnded) as error:
        print(f"error: {escaped(str(error), keep_lines=True)}", file=sys.stderr)
        sys.exit(2 if isinstance(error, CouldNotRun) else 1)
