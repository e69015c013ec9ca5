"""A process that runs races between files, one at a time, and ends with all that it started.

Its input is pickles of a function and its argument. It answers each with a pickle of either
(True, the result) or (False, the exception).
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing import active_children
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, TypeVar

import psutil

from turbo_client.bot_files.file_race import FileRace

_Result = TypeVar("_Result")

_ENDING_SECONDS = 2.0
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # so that a bot finds a set of strings in the same order every time
    "PYTHONDONTWRITEBYTECODE": "1",  # in the bots' folder
    # NumPy's sums would otherwise depend on the number of cores.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}


class HostEnded(Exception):
    """The process was closed or killed in the middle of a race."""


class RaceHost:
    """Starts the process, and sends it work. `close` may be called from another thread."""

    def __init__(self) -> None:
        # -P keeps the current folder off the path, where a bot's file could replace a module.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,
        )

    def call(self, function: Callable[[FileRace], _Result], plan: FileRace) -> _Result:
        calls, answers = self._process.stdin, self._process.stdout
        assert calls
        assert answers
        try:
            pickle.dump((function, plan), calls)
            calls.flush()
            worked, value = pickle.load(answers)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise HostEnded("the process that ran the race was ended from outside") from None
        if not worked:
            raise value
        result: _Result = value
        return result

    def close(self) -> None:
        if sys.platform != "win32":
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_ENDING_SECONDS)
        _kill_family(self._process.pid)
        self._process.wait()
        for stream in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                stream.close()


def _kill_family(pid: int) -> None:
    """The host, its bots, and whatever they have started."""
    if sys.platform == "win32":
        with suppress(psutil.Error):
            host = psutil.Process(pid)
            for process in [*host.children(recursive=True), host]:
                with suppress(psutil.Error):
                    process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):  # macOS's error for a dead group
            os.killpg(pid, signal.SIGKILL)


def _end_bots_and_exit(*_: object) -> None:
    """It waits for each, as a container may have nothing else that clears away a dead orphan."""
    bots = active_children()
    for bot in bots:
        bot.kill()
    for bot in bots:
        bot.join()
    os._exit(0)


def _read_calls(stream: IO[bytes], calls: SimpleQueue[Any]) -> None:
    """The input ends when the command does, even if it was killed."""
    try:
        while True:
            calls.put(pickle.load(stream))
    finally:
        _kill_family(os.getpid())


def _main() -> None:
    # Only the host may hold the pipes: a bot must not read them, or keep them open.
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to act on
    else:
        signal.signal(signal.SIGTERM, _end_bots_and_exit)
        os.register_at_fork(after_in_child=partial(signal.signal, signal.SIGTERM, signal.SIG_DFL))
        for pipe in (reader.fileno(), writer.fileno()):
            os.register_at_fork(after_in_child=partial(os.dup2, nowhere, pipe))
    calls: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_read_calls, args=(reader, calls), daemon=True).start()
    while True:
        function, plan = calls.get()
        try:
            answer = pickle.dumps((True, function(plan)))
        except Exception as error:
            answer = pickle.dumps((False, error))
        writer.write(answer)
        writer.flush()


if __name__ == "__main__":
    _main()
