"""Runs a bot's file in a process of its own, so that a crash or a hang ends only that bot."""

import os
import runpy
import sys
import traceback
from collections.abc import Callable
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Thread
from typing import Any

from racing_core import Drive, Setup
from turbo_client.headless import decider
from turbo_client.sight import Bot
from turbo_protocol import encode_drive

LOADING_SECONDS = 60.0


class BotFileError(Exception):
    """The file has no bot in it."""


def load_bot(file: Path) -> Bot:
    """Runs a Python file, and returns its function `bot`. It can import from its own folder."""
    sys.path.insert(0, str(file.resolve().parent))
    bot: Bot | None = runpy.run_path(str(file)).get("bot")
    if not callable(bot):
        raise BotFileError(f"{file} has no function named bot; see docs/bots.md")
    return bot


class BotProcess:
    """This is no sandbox: the file runs with all of the user's rights."""

    def __init__(
        self,
        file: Path,
        setup: Setup,
        seat: int,
        think_seconds: float,
        on_forfeit: Callable[[], None],
    ) -> None:
        self.file = file
        self.forfeit: str | None = None  # its cause
        self._think_seconds = think_seconds
        self._on_forfeit = on_forfeit
        self._loaded = False
        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, file, setup, seat))
        self._process.start()
        theirs.close()

    def decide(self, packed_snapshot: bytes) -> tuple[Drive | None, bool]:
        if self.forfeit is None:
            answer = None if self._loaded else self._ask(b"", LOADING_SECONDS)
            self._loaded = True
            if isinstance(
                answer := answer or self._ask(packed_snapshot, self._think_seconds), tuple
            ):
                return answer
            self.forfeit = answer
            self._process.kill()
            self._on_forfeit()
        return None, False

    def close(self) -> None:
        self._pipe.close()
        self._process.join(1)  # for it to write out what it has printed
        self._process.kill()
        self._process.join()

    def _ask(self, packed_snapshot: bytes, seconds: float) -> Any:
        try:
            self._pipe.send_bytes(packed_snapshot)
            return (
                self._pipe.recv()
                if self._pipe.poll(seconds)
                else f"it gave no answer in {seconds:g} s"
            )
        except (EOFError, OSError):
            return "its process ended"


def _exit_with_parent() -> None:
    """Or a bot that hangs would go on for ever after the race's process was killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _serve(pipe: Connection, file: Path, setup: Setup, seat: int) -> None:
    """Answers None once loaded, and then each snapshot with a decision. Text is a forfeit."""
    Thread(target=_exit_with_parent, daemon=True).start()
    try:
        pipe.recv_bytes()
        decide = decider(load_bot(file), setup, seat)
        pipe.send(None)
        while True:
            drive, uses_item = decide(pipe.recv_bytes())
            if drive:
                encode_drive(seat, drive)  # which raises for anything that the race would refuse
                pedals = float(drive.throttle), float(drive.brake)
                drive = Drive(*pedals, float(drive.steer), bool(drive.handbrake))
            pipe.send((drive, uses_item))
    except EOFError:
        pass
    except BotFileError as error:
        pipe.send(str(error))
    except Exception as error:
        traceback.print_exc()
        pipe.send(f"it raised {type(error).__name__}: {error}")
