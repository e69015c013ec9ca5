"""The `replay verify` command: runs a replay's race again, to check that it is genuine."""

from pathlib import Path
from typing import Annotated

import typer

from racing_core import PHYSICS, Replay, ReplayError, SetupError, verify
from racing_core.encoding.envelope import MAX_FILE_BYTES
from racing_core.replay.laps import board_of, laps_of
from racing_core.tables.loading import revise
from turbo_server.cli.output import (
    AsJson,
    Failure,
    format_race_time,
    print_json,
    print_table,
    say,
)

app = typer.Typer(no_args_is_help=True, help="Look into replay files.")


@app.command("verify")
def verify_file(
    file: Annotated[Path, typer.Argument(help="A replay, as downloaded.")], as_json: AsJson = False
) -> None:
    """Run the race again from its drives, and check its digests, results and tape."""
    try:
        replay = _read_replay(file)
    except (ReplayError, SetupError, OSError) as error:
        if as_json:
            print_json({"ok": False, "status": "unreadable", "message": str(error)})
        raise Failure(f"{file}: {error}") from None
    verdict = verify(replay)
    results = [
        {**result, "board": board_of(replay.setup, row)}
        for row, result in enumerate(replay.results if verdict.ok else [])
    ]
    if as_json:
        facts = {"physics": replay.physics, "ticks": replay.ticks, "results": results}
        digest = replay.data.digests[-1] if verdict.ok else None
        print_json({"ok": verdict.ok, **vars(verdict), **facts, "digest": digest})
    elif verdict.ok:
        rows = [
            (r["place"], r["name"], format_race_time(_best_lap(replay, row)), r["board"])
            for row, r in enumerate(results)
        ]
        print_table(["Place", "Driver", "Best lap", "Board"], sorted(rows))
        say(f"Verified: {verdict.message}.")
    if not verdict.ok:
        raise Failure(f"{file}: {verdict.message}")


def _best_lap(replay: Replay, row: int) -> float | None:
    """As in the race's results, a lap that earned a penalty for being carried is left out."""
    events = replay.data.events
    carried = [
        tick
        for tick, kind, racer, penalty in events
        if (kind, racer) == ("catch_up", row) and penalty
    ]
    laps = laps_of(replay, row)
    fair = (
        lap.time
        for lap in laps
        if not any(lap.first_tick < tick <= lap.last_tick for tick in carried)
    )
    return min(fair, default=None)


def _read_replay(file: Path) -> Replay:
    with file.open("rb") as stream:
        replay = Replay.load(stream.read(MAX_FILE_BYTES + 1))
    if replay.physics == PHYSICS:
        # Anyone may have written the file, so its setup gets the validation of a table file.
        revise(replay.setup, {})
    return replay
