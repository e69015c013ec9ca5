"""What runs in a bot's own process: it loads the file, and answers snapshots.

The first answer says that the file has loaded. A `Forfeit` is the last, and so is the answer to
an empty message, which ends the race.
"""

import atexit
import gc
import importlib
import io
import os
import random
import reprlib
import signal
import sys
import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from racing_core import Drive, Setup
from turbo_client.bot_files.bot_file import BotFileError, Forfeit, load_bot
from turbo_client.bot_files.limits import Limits
from turbo_client.headless import decider
from turbo_client.sight import Bot, Sight, UseItem
from turbo_protocol import encode_drive

_LONGEST_CAUSE = 300

Controls = tuple[float, float, float, bool]
"""A `Drive`'s fields, which are several times quicker to send than it is."""


class Answer(NamedTuple):
    """One message from a bot's process."""

    controls: Controls | None = None
    uses_item: bool = False
    cpu_seconds: float = 0.0
    printed: bytes = b""
    forfeit: Forfeit | None = None


class _BadReturn(Exception):
    """The bot returned something that cannot drive a car."""


class _Printed(io.RawIOBase):
    """Keeps the start of what the bot prints, and drops the rest."""

    def __init__(self, file: Path, most_bytes: int) -> None:
        self._file = file
        self._most_bytes = self._room = most_bytes
        self._kept = bytearray()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        if self._room >= 0:
            self._kept += data[: self._room]
            self._room -= len(data)
            if self._room < 0:
                cause = f"it printed over {self._most_bytes // 1000:,} kB, so the rest is left out"
                where = _located(cause, self._file, traceback.extract_stack())
                self._kept += f"\n{where.describe(self._file)}\n".encode(errors="replace")
        return len(data)

    def take(self) -> bytes:
        kept, self._kept = self._kept, bytearray()
        return bytes(kept)


def main(pipe: Connection, file: Path, setup: Setup, seat: int, limits: Limits) -> NoReturn:
    gc.freeze()  # so that collecting does not copy the memory that it shares with its parent
    file, bot = file.resolve(), None
    printed = _capture_output(file, limits.printed_bytes)

    def end(forfeit: Forfeit | None) -> NoReturn:
        with suppress(OSError):
            pipe.send(tuple(Answer(printed=printed.take(), forfeit=forfeit)))
        os._exit(0)

    def say_where_it_is(_: int, frame: FrameType | None) -> None:
        end(_located("", file, traceback.extract_stack(frame)))

    if sys.platform != "win32":
        signal.signal(signal.SIGUSR1, say_where_it_is)
    try:
        _limit_memory(limits.memory_bytes)
        _seed_chance(file, f"{setup.seed} {seat}")
        bot = load_bot(file, limits.may_shadow_modules)
        _answer_snapshots(pipe, bot, setup, seat, printed)
    except BaseException as error:  # which includes sys.exit()
        _limit_memory(None)
        forfeit = _forfeit_for(error, file, bot, limits)
        _finish_writing()
        end(forfeit)
    _finish_writing()
    end(None)


def _answer_snapshots(
    pipe: Connection, bot: Bot, setup: Setup, seat: int, printed: _Printed
) -> None:
    decide = decider(lambda sight: _checked(bot, sight), setup, seat)
    pipe.send(tuple(Answer(printed=printed.take())))
    while snapshot := pipe.recv_bytes():
        began = time.process_time()
        drive, uses_item = decide(snapshot)
        controls = drive and (drive.throttle, drive.brake, drive.steer, drive.handbrake)
        pipe.send((controls, uses_item, time.process_time() - began, printed.take(), None))


def _checked(bot: Bot, sight: Sight) -> Any:
    """The bot's answer, in plain numbers. None keeps the controls as they are."""
    answer: Any = bot(sight)
    if answer is None:
        return None
    drive: Any = answer.drive if isinstance(answer, UseItem) else answer
    if drive is not None:
        try:
            encode_drive(0, drive)  # which raises for anything that the race would refuse
        except AttributeError:
            is_plain = isinstance(drive, str | int | float | tuple | list | dict)
            what = reprlib.repr(drive) if is_plain else f"a {type(drive).__name__}"
            raise _BadReturn(f"it returned {what}; it must return a Drive") from None
        except (TypeError, ValueError, OverflowError) as error:
            raise _BadReturn(f"it returned a Drive that cannot be used: {error}") from None
        pedals = float(drive.throttle), float(drive.brake)
        drive = Drive(*pedals, float(drive.steer), bool(drive.handbrake))
    return UseItem(drive) if isinstance(answer, UseItem) else drive


def _forfeit_for(error: BaseException, file: Path, bot: Bot | None, limits: Limits) -> Forfeit:
    if isinstance(error, BotFileError):
        return Forfeit(str(error))
    frames = traceback.extract_tb(error.__traceback__)
    if code := getattr(bot, "__code__", None):  # for a fault in what it takes or returns
        frames.insert(0, traceback.FrameSummary(code.co_filename, code.co_firstlineno, ""))
    if isinstance(error, _BadReturn):
        return _located(str(error), file, frames)
    report = traceback.TracebackException.from_exception(error)
    while report.stack and not _is_users(report.stack[0].filename, file):
        del report.stack[0]
    with suppress(Exception):  # the bot may have closed it
        print("".join(report.format()), end="", file=sys.stderr)
    if isinstance(error, SyntaxError) and _is_users(error.filename or "", file):
        frames.append(traceback.FrameSummary(error.filename or "", error.lineno, ""))
        return _located(f"it has a syntax error: {error.msg}", file, frames)
    if bot is None and "cannot contain null bytes" in str(report):
        return Forfeit("it is not UTF-8 text, which is how a Python file must be saved")
    if isinstance(error, SystemExit):
        return _located("it called sys.exit()", file, frames)
    if isinstance(error, MemoryError):
        return _located(limits.too_much_memory, file, frames)
    text = f": {report}" if str(report) else ""
    return _located(f"it raised {type(error).__name__}{text}", file, frames)


def _located(cause: str, file: Path, frames: Iterable[traceback.FrameSummary]) -> Forfeit:
    """At the innermost line that is the user's own, and not a library's."""
    cause = cause[:_LONGEST_CAUSE]
    for frame in reversed(list(frames)):
        if _is_users(frame.filename, file):
            path = Path(frame.filename)
            return Forfeit(cause, None if path == file else path, frame.lineno)
    return Forfeit(cause)


def _is_users(filename: str, file: Path) -> bool:
    """In the bot's folder, but not in a virtual environment or a checkout that lies there too."""
    path = Path(filename)
    if not path.is_relative_to(file.parent):
        return False
    folders = set(path.relative_to(file.parent).parts[:-1])
    return not folders & {"site-packages", "turbo_client", "turbo_protocol", "racing_core"}


def _capture_output(file: Path, most_bytes: int) -> _Printed:
    printed = _Printed(file, most_bytes)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
    buffer: Any = printed
    sys.stdout = sys.stderr = io.TextIOWrapper(
        buffer, "utf-8", "backslashreplace", newline="\n", write_through=True
    )
    return printed


def _limit_memory(most_bytes: int | None) -> None:
    """Python then raises MemoryError, with its line. `BotProcess` watches where this cannot."""
    if sys.platform != "win32":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes or hard, hard))


def _seed_chance(file: Path, seed: str) -> None:
    """A generator that is given no seed takes one from the race's, and not from the system."""
    seeds, seed_given = random.Random(seed), random.Random.seed

    def seed_from_race(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_given(self, seeds.getrandbits(128) if a is None else a, version)

    shared: Any = random.random.__self__  # type: ignore[attr-defined]
    random.Random.seed = seed_from_race  # type: ignore[method-assign]
    random.seed = shared.seed
    random.seed()
    if b"numpy" in file.read_bytes():  # it is slow to import, so only for a bot that will
        with suppress(ImportError):
            chance: Any = importlib.import_module("numpy.random")
            make = chance.default_rng
            chance.seed(seeds.getrandbits(32))
            chance.default_rng = lambda seed=None: make(
                seeds.getrandbits(128) if seed is None else seed
            )


def _finish_writing() -> None:
    """As the end of a program would, for a bot that keeps a log or saves what it has learnt."""
    atexit._run_exitfuncs()
    for each in gc.get_objects():
        with suppress(Exception):
            if isinstance(each, io.TextIOWrapper | io.BufferedWriter | io.BufferedRandom):
                each.flush()
