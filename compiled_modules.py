"""The modules that mypyc compiles: those that run for every step, snapshot or drive.

The rest would gain nothing, and mypyc would erase the annotations that validation reads.
"""

from collections.abc import Iterable
from pathlib import Path

PACKAGES = ("racing_core", "turbo_protocol", "turbo_server")
_CORE = """
    ai/* course/* track/* race/**/* car disc maths picklable tyres
    replay/broadcast replay/replay_data encoding/buffer encoding/columns encoding/state_visitor
"""
_PROTOCOL = "layout packing wire"
_SERVER = """
    token_bucket rooms/checkpoints/saving rooms/room rooms/people/roster
    rooms/racing/drive_queue rooms/racing/room_race rooms/racing/series
    node/audience node/connection node/live_room node/ticker node/health node/drive_pacer
    node/outlet node/scheduler
    node/race_memory node/tick_loop node/step_cost supervisor cluster/checkpoint_writer
    web/sockets/direct_outlet web/sockets/frames web/sockets/keepalive web/sockets/socket_reader
"""
COMPILED = [
    *(f"racing_core/{name}" for name in _CORE.split()),
    *(f"protocol/turbo_protocol/{name}" for name in _PROTOCOL.split()),
    *(f"server/turbo_server/{name}" for name in _SERVER.split()),
]
# These hold public dataclasses, or code that never runs on the tick.
LEFT_INTERPRETED = [
    f"racing_core/race/{name}"
    for name in (
        "broadcast/moment",
        "duel_state",
        "ghosts/ghost",
        "ground_queries",
        "saving",
        "state",
    )
]


def compiled_sources(root: Path) -> list[str]:
    """Relative to `root`. Exits if a pattern matches nothing, as it does after a file is moved."""
    return sorted(_matches(root, COMPILED) - _matches(root, LEFT_INTERPRETED))


def _matches(root: Path, patterns: Iterable[str]) -> set[str]:
    found: set[str] = set()
    for pattern in patterns:
        paths = [path for path in root.glob(f"{pattern}.py") if path.name != "__init__.py"]
        if not paths:
            raise SystemExit(
                f"compiled_modules.py: {pattern}.py matches no file; "
                "if the module has moved, list its new path, or it will run interpreted"
            )
        found.update(path.relative_to(root).as_posix() for path in paths)
    return found
