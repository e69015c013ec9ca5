"""Asks Windows for waits that are right to 1 ms. Left alone, it rounds each up to 15.6 ms."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager

_PERIOD_MS = 1
_THIS_PROCESS = ctypes.c_void_p(-1)
_PROCESS_POWER_THROTTLING = 4
_THROTTLING_VERSION = 1
_IGNORE_TIMER_RESOLUTION = 0x4


@contextmanager
def fine_timers() -> Iterator[None]:
    kernel32, winmm = ctypes.CDLL("kernel32"), ctypes.CDLL("winmm")
    # Windows 11 ignores the request while the process's window is hidden, unless that kind of
    # throttling is turned off. Windows 10 has no such throttling, and refuses this call harmlessly.
    state = (ctypes.c_ulong * 3)(_THROTTLING_VERSION, _IGNORE_TIMER_RESOLUTION, 0)
    kernel32.SetProcessInformation(
        _THIS_PROCESS, _PROCESS_POWER_THROTTLING, state, ctypes.sizeof(state)
    )
    winmm.timeBeginPeriod(_PERIOD_MS)
    try:
        yield
    finally:
        winmm.timeEndPeriod(_PERIOD_MS)
