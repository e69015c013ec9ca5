"""Runs `tabletop-turbo` slowed on purpose, from outside: a timer interrupts its main thread.

python -m bench.slowed_server cpu|stalls serve [FLAG ...]
"""

import signal
import sys
from time import process_time, sleep

from turbo_server.cli import main

CPU_FACTOR = 1.6
STALL_SECONDS = 0.04
STALLS_PER_SECOND = 2


def waste_cpu() -> None:
    """In pieces too short to make a tick late, so that only the CPU gives it away."""
    counted_until = process_time()

    def spin(*_: object) -> None:
        nonlocal counted_until
        now = process_time()
        until = now + min((now - counted_until) * (CPU_FACTOR - 1), 0.004)
        while (counted_until := process_time()) < until:
            pass

    signal.signal(signal.SIGALRM, spin)
    signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)


def stall() -> None:
    """As a blocking call on the tick would. It takes no CPU."""
    signal.signal(signal.SIGALRM, lambda *_: sleep(STALL_SECONDS))
    signal.setitimer(signal.ITIMER_REAL, 1, 1 / STALLS_PER_SECOND)


if __name__ == "__main__":
    {"cpu": waste_cpu, "stalls": stall}[sys.argv.pop(1)]()
    main()
