"""A server of this checkout on loopback, for as long as a benchmark needs it."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryDirectory

OURS = (
    *(sys.executable, "-m", "turbo_server", "serve", "--port", "0", "--json"),
    *("--no-address-limits", "--log-level", "warning"),
)


@contextmanager
def serving(command: Sequence[str] = OURS) -> Iterator[tuple[str, int]]:
    """Yields the URL that the command prints as JSON, and its process id."""
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as data,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, env=os.environ | {"TABLETOP_DATA_DIR": data}
        ) as process,
    ):
        try:
            assert process.stdout
            yield json.loads(process.stdout.readline())["url"], process.pid
        finally:
            process.kill()
