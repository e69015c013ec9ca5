"""A bot's process, as the race sees it: asking it to decide, and holding it to its limits."""

import os
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import psutil

from racing_core import TICKS_PER_SECOND, Setup
from turbo_client.bot_files import bot_main
from turbo_client.bot_files.bot_file import Forfeit
from turbo_client.bot_files.bot_main import Answer
from turbo_client.bot_files.limits import Limits
from turbo_client.sight import TICKS_PER_DECISION

TOO_SLOW = "it is too slow for 30 decisions a second"

_SECONDS_PER_DECISION = TICKS_PER_DECISION / TICKS_PER_SECOND
_LOOK_SECONDS = 0.02
_DECISIONS_PER_MEMORY_LOOK = 30
_LAST_WORDS_SECONDS = 2.0
# Windows does not say that a process is asleep, so a wait this many times its limit is ended too.
_MOST_WAIT_FACTOR = 20


class BotProcess:
    """One bot in one race. Once it has a `forfeit`, it is not to be asked again."""

    def __init__(self, file: Path, setup: Setup, seat: int, limits: Limits) -> None:
        self.forfeit: Forfeit | None = None
        self.printed = bytearray()
        self._limits = limits
        self._decisions = 0
        self._thought_seconds = 0.0
        # A fork takes a hundredth of the time of a new Python, and the race's host runs no bot.
        context = get_context("spawn") if sys.platform == "win32" else get_context("fork")
        self._pipe, theirs = context.Pipe()
        arguments = (theirs, file, setup, seat, limits)
        self._process = context.Process(target=bot_main.main, args=arguments)
        self._process.start()
        theirs.close()
        self._watched = psutil.Process(self._process.pid)

    def wait_until_loaded(self) -> None:
        self._receive(self._limits.load_seconds, "it was still loading after {:g} s")

    def show(self, packed_snapshot: bytes) -> None:
        """It starts to think. A race shows every bot before it waits for any."""
        with suppress(OSError):  # `decision` finds that it has ended
            self._pipe.send_bytes(packed_snapshot)

    def decision(self) -> Answer:
        limits = self._limits
        answer = self._receive(limits.think_seconds, "it gave no answer in {:g} s")
        self._decisions += 1
        self._thought_seconds += answer.cpu_seconds
        behind = self._thought_seconds - self._decisions * _SECONDS_PER_DECISION
        if limits.real_time and behind > limits.think_seconds:
            self.stop(TOO_SLOW)
        elif self._decisions % _DECISIONS_PER_MEMORY_LOOK == 0 and self._is_too_large():
            self.stop(self._limits.too_much_memory)
        return answer

    def stop(self, cause: str) -> None:
        """It forfeits, unless it has already."""
        self.forfeit = self.forfeit or Forfeit(cause)

    def close(self) -> None:
        self.show(b"")
        self._last_words()
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _receive(self, most_seconds: float, too_long: str) -> Answer:
        """The answer's `cpu_seconds` include those that the bot slept."""
        try:
            slept = self._wait(most_seconds, too_long)
            if self.forfeit:
                return Answer()
            controls, uses_item, seconds, printed, self.forfeit = self._pipe.recv()
        except (EOFError, OSError, psutil.NoSuchProcess):
            self.stop(self._how_it_ended())
            return Answer()
        self.printed += printed
        if seconds + slept > most_seconds:
            self.stop(too_long.format(most_seconds))
        return Answer(controls, uses_item, seconds + slept)

    def _wait(self, most_seconds: float, too_long: str) -> float:
        """Until it answers or forfeits. Returns how long it was seen to sleep."""
        if self._pipe.poll(_LOOK_SECONDS):
            return 0.0
        first = last = self._cpu_seconds()
        slept = _LOOK_SECONDS if self._is_asleep() else 0.0
        for _ in range(round(_MOST_WAIT_FACTOR * max(most_seconds, 1.0) / _LOOK_SECONDS)):
            if self._pipe.poll(_LOOK_SECONDS):
                return slept
            before, last = last, self._cpu_seconds()
            if last == before and self._is_asleep():
                slept += _LOOK_SECONDS
            if self._is_too_large():
                self._interrupt(self._limits.too_much_memory)
                return slept
            if last - first + slept > most_seconds:
                break
        self._interrupt(too_long.format(most_seconds))
        return slept

    def _interrupt(self, cause: str) -> None:
        """Asks it which line it has reached, and ends it."""
        where = None
        if sys.platform != "win32":
            os.kill(self._watched.pid, signal.SIGUSR1)
            where = self._last_words()
        self._process.kill()
        self.forfeit = replace(where, cause=cause) if where else Forfeit(cause)

    def _last_words(self) -> Forfeit | None:
        with suppress(EOFError, OSError):
            for _ in range(2):  # an answer may have been on its way
                if not self._pipe.poll(_LAST_WORDS_SECONDS):
                    break
                answer = Answer(*self._pipe.recv())
                self.printed += answer.printed
                if answer.forfeit:
                    return answer.forfeit
        return None

    def _cpu_seconds(self) -> float:
        times = self._watched.cpu_times()
        return times.user + times.system

    def _is_asleep(self) -> bool:
        """Not when it waits for a core or a disk, or has answered and waits for the race."""
        return self._watched.status() == psutil.STATUS_SLEEPING and not self._pipe.poll()

    def _is_too_large(self) -> bool:
        with suppress(psutil.NoSuchProcess):
            return self._watched.memory_info().rss > self._limits.memory_bytes
        return False

    def _how_it_ended(self) -> str:
        self._process.join(_LAST_WORDS_SECONDS)
        code = self._process.exitcode
        if code is not None and code < 0:
            return f"its process was ended by the system: {signal.strsignal(-code)}"
        return "its process ended" if code is None else f"its process ended with exit code {code}"
