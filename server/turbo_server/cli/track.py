"""`track`: the tables."""

import typer

from turbo_server.cli.output import AsJson, print_json, print_table
from turbo_server.rooms.library import Library

app = typer.Typer(no_args_is_help=True, help="Look at tables.")


@app.command("list")
def list_tables(as_json: AsJson = False) -> None:
    """List the shipped tables."""
    tables = [
        {"name": name, "title": setup.table.title, "routes": [r.name for r in setup.all_routes]}
        for name, setup in Library.shipped().tables.items()
    ]
    if as_json:
        print_json(tables)
    else:
        print_table(
            ["Name", "Title", "Routes"],
            ([t["name"], t["title"], ", ".join(t["routes"])] for t in tables),
        )
