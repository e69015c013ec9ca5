"""Runs a server process on loopback, for as long as a benchmark needs it."""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.processes import descendants_of

METRICS_TOKEN = secrets.token_urlsafe()
"""Every server that is started here has it."""

_SERVE = (
    *("-m", "turbo_server", "serve", "--port", "0", "--json"),
    *("--no-address-limits", "--log-level", "warning"),
)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])


def python_of(checkout: Path) -> Path:
    return checkout / ".venv/bin/python"


def serve_command(checkout: Path | None = None) -> list[str]:
    """The command that starts this checkout's server, or another built checkout's."""
    if checkout is None:
        return [sys.executable, *_SERVE]
    # Without -P, Python would import this checkout's racing_core from the working directory.
    return [str(python_of(checkout)), "-P", *_SERVE]


@contextmanager
def serving(
    command: Sequence[str] | None = None, *, inherit_python_path: bool = True
) -> Iterator[tuple[str, int]]:
    """Yields the URL that the command prints as JSON, and its process id."""
    command = command or serve_command()
    environment = os.environ | {"TABLETOP_METRICS_TOKEN": METRICS_TOKEN}
    if not inherit_python_path:
        environment.pop("PYTHONPATH", None)
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as data_dir,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, env=environment | {"TABLETOP_DATA_DIR": data_dir}
        ) as process,
    ):
        try:
            assert process.stdout
            if not (line := process.stdout.readline()):
                raise RuntimeError(f"the server did not start: {' '.join(command)}")
            greeting = json.loads(line)
            if greeting.get("compiled") is False:
                print(f"warning: not compiled, so slow: {' '.join(command)}", file=sys.stderr)
            yield greeting["url"], process.pid
        finally:
            started = descendants_of(process.pid)
            process.kill()  # first, or it would replace its workers
            for pid in started:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
