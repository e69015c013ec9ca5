"""`track`: the tables."""

import typer

from racing_core.tables.loading import MAIN_ROUTE
from turbo_server.cli.output import AsJson, print_json, print_table
from turbo_server.rooms.library import Library

app = typer.Typer(no_args_is_help=True, help="Look at tables.")


@app.command("list")
def list_tables(as_json: AsJson = False) -> None:
    """List the shipped tables."""
    tables = [setup.table for setup in Library.shipped().tables.values()]
    if as_json:
        print_json([{"name": t.name, "title": t.title, "routes": [MAIN_ROUTE]} for t in tables])
    else:
        print_table(["Name", "Title", "About"], ([t.name, t.title, t.blurb] for t in tables))
