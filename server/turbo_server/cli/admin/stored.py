"""The `admin` commands for what a server has stored: races, records, tables and tournaments."""

import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Annotated, Any
from urllib.parse import quote

import typer
from typer import Context

from turbo_protocol.modes import MODES
from turbo_server.cli.admin.api import ask, delete, format_date, request, show
from turbo_server.cli.output import AsJson, format_race_time, say

app = typer.Typer()

Entry = Annotated[int, typer.Argument(help="From `admin records`.")]


def _start_of(typed: str) -> float:
    """Seconds since 1970. With no zone given, it is this machine's."""
    try:
        return datetime.fromisoformat(typed).timestamp()
    except (ValueError, OverflowError, OSError):
        raise typer.BadParameter(f"{typed} is not like 2030-06-30 or 2030-06-30T18:00") from None


def _end_of(typed: str) -> float:
    """A day ends at the next midnight, which is not always 24 hours after its own."""
    with suppress(ValueError, OverflowError):
        typed = str(date.fromisoformat(typed) + timedelta(days=1))
    return _start_of(typed)


def _time_option(parser: Callable[[str], float], meaning: str) -> Any:
    text = f"{meaning}: 2030-06-30, or 2030-06-30T18:00."
    return typer.Option(parser=parser, metavar="DATE", help=text)


@app.command()
def races(
    context: Context,
    table: str | None = None,
    mode: str | None = None,
    room: str | None = None,
    name: Annotated[str | None, typer.Option(help="Any part of a driver's name.")] = None,
    player: Annotated[str | None, typer.Option(help="A driver's player id.")] = None,
    tournament: Annotated[str | None, typer.Option(help="From `admin tournaments`.")] = None,
    since: Annotated[float | None, _time_option(_start_of, "The first day, or a moment")] = None,
    until: Annotated[float | None, _time_option(_end_of, "The last day, or a moment")] = None,
    before: Annotated[int | None, typer.Option(help="A race's number, for the next page.")] = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print every such race as CSV.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the newest races, or export them all."""
    query = {"table": table, "mode": mode, "room": room, "tournament": tournament}
    drivers = {"name": name, "player": player}
    wanted = query | drivers | {"since": since, "until": until, "before": before}
    if csv:
        with request(context, "GET", "races.csv", wanted) as answer:
            sys.stdout.buffer.writelines(answer.iter_bytes())
        return
    found = ask(context, "GET", "races", wanted)
    rows = [
        (
            r["id"],
            format_date(r["finished_at"]),
            r["table"],
            r["mode"],
            r["room"],
            r["standings"][0]["name"],
            _winning_feat(r),
            r["replay"],
        )
        for r in found
    ]
    show(
        found,
        as_json,
        ["Race", "Finished", "Table", "Mode", "Room", "Winner", "With", "Replay"],
        rows,
    )


@app.command()
def records(
    context: Context, search: Annotated[str, typer.Argument()] = "", as_json: AsJson = False
) -> None:
    """List the newest entries on the boards, by part of a name or a table."""
    found = ask(context, "GET", "records", {"search": search})
    rows = [
        (r["id"], r["name"], r["table"], format_race_time(r["time"]), r["player"]) for r in found
    ]
    show(found, as_json, ["Entry", "Driver", "Table", "Lap", "Player"], rows)


@app.command()
def rename_record(context: Context, entry: Entry, name: str) -> None:
    """Change the name on an entry."""
    say(f"Renamed to {ask(context, 'PUT', f'records/{entry}/name', {'name': name})['name']}.")


@app.command()
def remove_record(context: Context, entry: Entry) -> None:
    """Take an entry off its board."""
    delete(context, "records", entry)


@app.command()
def delete_replay(context: Context, replay: str) -> None:
    """Delete a replay. Its result and records stay."""
    delete(context, "replays", replay)


@app.command()
def delete_challenge(context: Context, challenge: str) -> None:
    """Delete a challenge, by the id in its link. Its driver's best lap stays."""
    delete(context, "challenges", challenge)


@app.command()
def uploads(context: Context, as_json: AsJson = False) -> None:
    """List every version of the tables that visitors have saved."""
    found = ask(context, "GET", "uploads")
    rows = [
        (
            *(each["name"], each["title"], format_date(each["created"])),
            *("yes" if each["listed"] else "", each["table"] or "", each["number"]),
            each["author"] or "",
        )
        for each in found
    ]
    show(found, as_json, ["Name", "Title", "Saved", "Listed", "Table", "Version", "Author"], rows)


@app.command()
def unlist_upload(context: Context, name: str) -> None:
    """Take a saved table off the list that everyone sees, for good."""
    delete(context, "listed-tables", name)


@app.command()
def delete_upload(context: Context, name: str) -> None:
    """Delete one version by its name, or a whole table by its id, with their records."""
    delete(context, "uploads", name)


@app.command()
def tournaments(
    context: Context,
    offset: Annotated[int, typer.Option(help="How many to skip, for the next page.")] = 0,
    as_json: AsJson = False,
) -> None:
    """List the 50 tournaments that changed last."""
    found = ask(context, "GET", "tournaments", {"offset": offset})
    keys = ("id", "name", "phase", "entrants", "champion")
    rows = [(*(each[key] for key in keys), format_date(each["changed"])) for each in found]
    show(found, as_json, ["Id", "Name", "Phase", "Entrants", "Champion", "Changed"], rows)


@app.command()
def delete_tournament(context: Context, tournament: str) -> None:
    """Delete a tournament, by the id in its link."""
    delete(context, "tournaments", tournament)


@app.command()
def erase(
    context: Context, player: Annotated[str, typer.Argument(help="Their player id.")]
) -> None:
    """Erase one person's records, name and replays."""
    erased = ask(context, "DELETE", f"players/{quote(player, safe='')}")
    say("Erased from", ", ".join(f"{count} {what}" for what, count in erased.items()) + ".")


def _winning_feat(race: dict[str, Any]) -> str:
    """What placed the winner first, as on the results screen."""
    winner = race["standings"][0]
    if winner["points"] is not None:
        return f"{winner['points']} rounds"
    if (mode := MODES.get(race["mode"])) and mode.against_clock:
        return f"best lap {format_race_time(winner['best_lap'])}"
    return format_race_time(winner["finish_time"])
