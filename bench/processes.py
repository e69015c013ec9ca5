"""What a process and all that it has started use of the machine. Linux only.

It reads /proc itself. psutil would look at every process on the machine to find the children, and
hold up the load generator for milliseconds.
"""

import os
import time
from contextlib import suppress
from pathlib import Path


def children_of(pid: int) -> list[int]:
    found: list[int] = []
    with suppress(OSError):  # the process has ended
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                found += map(int, (thread / "children").read_text().split())
    return found


def descendants_of(pid: int) -> list[int]:
    return [each for child in children_of(pid) for each in (child, *descendants_of(child))]


def cpu_seconds_of(pid: int) -> float:
    """Of every thread of a process and of its descendants, including those that have ended."""
    seconds = _cpu_seconds(pid)
    for descendant in descendants_of(pid):
        with suppress(OSError):  # it has just ended
            seconds += _cpu_seconds(descendant)
    return seconds


def memory_mb_of(pid: int) -> float:
    """Resident, in that process alone. One that has ended has none."""
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    except OSError:
        return 0.0
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def _cpu_seconds(pid: int) -> float:
    """Its own, to the nanosecond, and that of the children whose end it has waited for."""
    cpu_clock = ~pid << 3 | 2  # what clock_getcpuclockid gives, which Python lacks
    after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    children_ticks = int(after_name[13]) + int(after_name[14])  # cutime and cstime
    return time.clock_gettime(cpu_clock) + children_ticks / os.sysconf("SC_CLK_TCK")
