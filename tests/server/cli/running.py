"""The real command, in a process of its own."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

COMMAND = [sys.executable, "-m", "turbo_server"]
SHORT_TABLES = Path(__file__).parents[2] / "tables"


def run(*arguments, **variables):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, env=os.environ | variables, capture_output=True, text=True, timeout=200
    )


@contextmanager
def started(*arguments, command=COMMAND, cwd=None, **variables):
    process = subprocess.Popen(
        [*command, *map(str, arguments)],
        env=os.environ | variables,
        cwd=cwd,
        stdout=subprocess.PIPE,
        text=True,
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(*flags, **options):
    """Yields the URL of a server on a free port."""
    with started("serve", "--port", 0, "--json", *flags, **options) as process:
        yield json.loads(process.stdout.readline())["url"]
