"""The `replay` commands: check that a replay file is genuine, or watch it.

`verify-store` is in `verify_store.py`.
"""

import signal
import time
import webbrowser
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Annotated, Any

import typer

from racing_core import PHYSICS, Replay, ReplayError, SetupError, verify
from racing_core.encoding.envelope import MAX_FILE_BYTES
from racing_core.replay.laps import best_laps_of, board_of
from racing_core.tables.loading import revise
from turbo_protocol import Refusal
from turbo_server.cli.output import (
    AsJson,
    Failure,
    format_race_time,
    print_json,
    print_table,
    say,
)
from turbo_server.cli.serve import require_built_client
from turbo_server.cli.verify_store import verify_store
from turbo_server.logs import start_logging
from turbo_server.process_tuning import run_fast
from turbo_server.settings import Settings
from turbo_server.web.lan_address import url_for

app = typer.Typer(no_args_is_help=True, help="Look into replays.")

app.command("verify-store")(verify_store)

_ReplayFile = Annotated[Path, typer.Argument(help="A replay, from Download or `simulate`.")]
_ENDING_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # no system has them all


@app.command("verify")
def verify_file(file: _ReplayFile, as_json: AsJson = False) -> None:
    """Run the race again from its drives, and check its digests, results and tape."""
    try:
        replay = _read_replay(file)
    except (ReplayError, SetupError) as error:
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
        print_json({"ok": verdict.ok, **asdict(verdict), **facts, "digest": digest})
    elif verdict.ok:
        rows = [
            (r["place"], _driver(r), format_race_time(best_lap), r["board"])
            for r, best_lap in zip(results, best_laps_of(replay), strict=True)
        ]
        print_table(["Place", "Driver", "Best lap", "Board"], sorted(rows))
        say(f"Verified: {verdict.message}.")
    if not verdict.ok:
        raise Failure(f"{file}: {verdict.explanation}")


@app.command("watch")
def watch_file(
    file: _ReplayFile,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open it in your browser.")] = True,
    as_json: AsJson = False,
) -> None:
    """Play a replay in a browser, from a server that only this machine can reach."""
    # Imported here so that the other commands start without loading the web stack.
    from turbo_server.assembly import build_node
    from turbo_server.opening import open_catalogue
    from turbo_server.results.replay_files import screening_of_file
    from turbo_server.web.listener import listen
    from turbo_server.web.routes.replay_files import given_file_route
    from turbo_server.web.server import create_server

    try:
        screening = screening_of_file(_read_bytes(file))
    except (Refusal, ReplayError) as error:
        if as_json:
            print_json({"ok": False, "status": "unreadable", "message": str(error)})
        raise Failure(f"{file}: {error}") from None
    require_built_client()
    start_logging("warning", False)
    try:
        listener = listen("127.0.0.1", port)
    except OSError as error:
        raise Failure(f"cannot listen on port {port} ({error}); try another --port") from None
    url = url_for(*listener.getsockname()) + "?file"
    for name in _ENDING_SIGNALS:  # each then ends it as Ctrl-C does, which deletes the folder
        with suppress(AttributeError):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with suppress(KeyboardInterrupt), TemporaryDirectory(prefix="tabletop-turbo-") as folder:
        # Not read from the environment, whose variables may name a real server's databases.
        settings = Settings.model_construct(
            data_dir=Path(folder), recording=False, checkpoints=False
        )
        node = build_node(settings, open_catalogue(settings), time.perf_counter)
        server = create_server(node, more_routes=[given_file_route(screening)])
        if as_json:
            print_json({"ok": True, "url": url})
        else:
            print(f"The replay is at {url}\nPress Ctrl-C to stop.", flush=True)
        if browser:  # in a thread, as some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        run_fast(server.serve([listener]))


def _driver(result: dict[str, Any]) -> str:
    return f"{result['name']}{' (forfeit)' if 'forfeited' in result else ''}"


def _read_bytes(file: Path) -> bytes:
    """Enough of a file that is too large to show that it is."""
    try:
        with file.open("rb") as stream:
            return stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ReplayError(error.strerror) from None


def _read_replay(file: Path) -> Replay:
    replay = Replay.load(_read_bytes(file))
    if replay.physics == PHYSICS:
        # Anyone may have written the file, so its setup gets the validation of a table file.
        revise(replay.setup, {})
    return replay
