"""A link that delays and drops real packets, between two network namespaces of its own.

A TCP proxy cannot show loss, so each namespace gets a TUN device, and a process carries packets
between the two. It needs Linux, iproute2, and leave to make namespaces. Nothing outlives the run.

To run `load` over it: python -m bench.lossy_link ROUND_TRIP_MS LOSS_PERCENT [LOAD_FLAG ...]
"""

import fcntl
import multiprocessing
import os
import random
import select
import struct
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from bench.serving import serve_command, serving

NEAR_ADDRESS, FAR_ADDRESS = "10.77.0.1", "10.77.0.2"

_INSIDE = "TABLETOP_BENCH_OWN_NETWORK"
_TUNSETIFF, _IFF_TUN, _IFF_NO_PI = 0x400454CA, 0x0001, 0x1000


def rerun_in_own_namespace() -> None:
    """Call first. It starts this program again where it can reach no real network."""
    if _INSIDE not in os.environ:
        unshare = ["unshare", "--net", *(["--map-root-user"] if os.getuid() else [])]
        os.execvpe("unshare", [*unshare, *sys.orig_argv], os.environ | {_INSIDE: "1"})
    _ip([], "link set lo up")


@contextmanager
def lossy_link(round_trip_ms: float, loss: float, seed: int = 1) -> Iterator[list[str]]:
    """This process is at NEAR_ADDRESS. Yields the start of a command that runs at the far end."""
    with ExitStack() as stack:
        # The far namespace lasts as long as this shell, which ends when its input closes.
        holder = stack.enter_context(
            subprocess.Popen(
                ["unshare", "--net", "sh", "-c", "echo ready; read _"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        )
        assert holder.stdout
        holder.stdout.readline()
        at_far_end = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]
        near, far = (stack.enter_context(_tun_device(name)) for name in ("near", "far"))
        _ip([], f"link set far netns {holder.pid}")
        _configure([], "near", NEAR_ADDRESS, FAR_ADDRESS)
        _configure(at_far_end, "far", FAR_ADDRESS, NEAR_ADDRESS)
        carrier = multiprocessing.get_context("fork").Process(
            target=_carry, args=(near, far, round_trip_ms / 2000, loss, seed), daemon=True
        )
        carrier.start()
        stack.callback(carrier.join)
        stack.callback(carrier.kill)
        yield at_far_end


@contextmanager
def _tun_device(name: str) -> Iterator[int]:
    with open("/dev/net/tun", "r+b", buffering=0) as device:  # noqa: PTH123
        fcntl.ioctl(device, _TUNSETIFF, struct.pack("16sH", name.encode(), _IFF_TUN | _IFF_NO_PI))
        yield device.fileno()


def _configure(run_by: list[str], device: str, own: str, other: str) -> None:
    _ip(run_by, "link set lo up")
    _ip(run_by, f"address add {own}/32 dev {device}")
    _ip(run_by, f"link set {device} up")
    _ip(run_by, f"route add {other}/32 dev {device} congctl cubic")  # as most systems use


def _ip(run_by: list[str], arguments: str) -> None:
    subprocess.run([*run_by, "ip", *arguments.split()], check=True)


def _carry(near: int, far: int, delay_seconds: float, loss: float, seed: int) -> None:
    chance, parent = random.Random(seed), os.getppid()
    on_the_way: deque[tuple[float, int, bytes]] = deque()
    while os.getppid() == parent:
        wait = max(on_the_way[0][0] - time.monotonic(), 0) if on_the_way else 1
        for source in select.select([near, far], [], [], wait)[0]:
            packet = os.read(source, 65536)
            if chance.random() >= loss:
                target = far if source == near else near
                on_the_way.append((time.monotonic() + delay_seconds, target, packet))
        while on_the_way and on_the_way[0][0] <= time.monotonic():
            with suppress(OSError):
                os.write(*on_the_way.popleft()[1:])


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    rerun_in_own_namespace()
    round_trip_ms, loss_percent, *load_flags = sys.argv[1:]
    with (
        lossy_link(float(round_trip_ms), float(loss_percent) / 100) as at_far_end,
        serving([*serve_command(), "--host", NEAR_ADDRESS]) as (url, _),
    ):
        load = [sys.executable, "-m", "turbo_server", "load", url, *load_flags]
        sys.exit(subprocess.call([*at_far_end, *load]))


if __name__ == "__main__":
    main()
