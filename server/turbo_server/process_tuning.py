"""Readies this process to hold many sockets, for the server and the load generator alike."""

import asyncio
import gc
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from turbo_server.full_collector import FullCollector
from turbo_server.windows_timers import fine_timers

Result = TypeVar("Result")

_DESCRIPTORS = 65_536
# In a flood, a collection of the middle generation takes 30 ms at Python's own threshold of 10, and
# a full one 0.3 s. So the first is made small and the second rare.
_MIDDLE_THRESHOLD = 1
_FULL_THRESHOLD = 2000


def raise_descriptor_limit() -> int | None:
    """Returns how many files and sockets may now be open, or None where there is no limit."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _DESCRIPTORS if hard == resource.RLIM_INFINITY else min(hard, _DESCRIPTORS)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def run_fast(main: Coroutine[Any, Any, Result]) -> Result:
    gc.freeze()  # or each full collection would walk every module, for tens of milliseconds
    gc.set_threshold(gc.get_threshold()[0], _MIDDLE_THRESHOLD, _FULL_THRESHOLD)
    if sys.platform == "win32":
        with fine_timers():
            return asyncio.run(main)
    import uvloop

    raise_descriptor_limit()
    return uvloop.run(main)


def run_node(main: Coroutine[Any, Any, Result], count_races: Callable[[], int]) -> Result:
    """As `run_fast`, for a process whose races a full garbage collection would hold up."""

    async def beside_collector() -> Result:
        FullCollector(lambda: count_races() > 0).start()
        return await main

    return run_fast(beside_collector())
