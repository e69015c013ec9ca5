"""The `bot` command: races a bot in a room of a running server."""

import asyncio
import sys
from contextlib import aclosing
from pathlib import Path
from typing import Annotated, Any

import typer
from websockets.exceptions import WebSocketException

from turbo_client import Bot, Invite, example, race_online
from turbo_client.bot_files.bot_file import BotFileError, load_bot
from turbo_protocol import Refusal
from turbo_server.cli.output import AsJson, Failure, format_race_time, print_json, print_table


def bot(
    url: Annotated[str, typer.Argument(help="An invite link, or the site for a quick match.")],
    name: Annotated[str, typer.Option(help="The name that the room sees.")] = "Bot",
    file: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A Python file with a function `bot`."),
    ] = None,
    password: Annotated[str, typer.Option(help="The room's password.")] = "",
    races: Annotated[int, typer.Option(min=0, help="Leave after this many; 0 stays on.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Join a room with the example bot, or with your own."""
    try:
        driver = load_bot(file) if file else example.bot
        results = asyncio.run(_race_in_room(driver, url, name, password, races, as_json))
    except BotFileError as error:
        raise Failure(f"{file}: {error}") from None
    except (Refusal, OSError, WebSocketException) as error:
        raise Failure(str(error)) from None
    if as_json:
        print_json({"races": results})


async def _race_in_room(
    driver: Bot, url: str, name: str, password: str, races: int, quiet: bool
) -> list[dict[str, Any]]:
    """Returns each race's results after `races` of them. With 0, it races until stopped."""
    invite = await Invite.find(url)
    print(f"Joining {invite.link}", file=sys.stderr)
    finished = []
    async with aclosing(race_online(driver, invite, name, password)) as racing:
        async for results in racing:
            finished.append(results)
            if not quiet:
                print_table(["Place", "Driver", "Time"], map(_result_row, results["standings"]))
            if len(finished) == races:
                break
    return finished


def _result_row(result: dict[str, Any]) -> list[object]:
    time = format_race_time(result["finish_time"]) if result["finish_time"] else "unfinished"
    return [result["place"], result["name"], time]
