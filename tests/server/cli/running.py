"""Runs the `tabletop-turbo` command for a test, with a time limit on every wait."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from threading import Timer
from unittest.mock import patch

import httpx

from turbo_server.cli import main

COMMAND = [sys.executable, "-m", "turbo_server"]
SHORT_TABLES = Path(__file__).parents[2] / "tables"
RUN_TIMEOUT_SECONDS = 100
LINE_TIMEOUT_SECONDS = 30
WITH_METRICS = ("--metrics-token", "a-metrics-token")


def run(*arguments, **variables):
    """Runs it to its end in a new process. `variables` are added to the environment."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        timeout=RUN_TIMEOUT_SECONDS,
    )


def run_in_process(*arguments):
    """As `run`, without the cost of starting Python. For commands that leave nothing open."""
    argv, stdout, stderr = ["tabletop-turbo", *map(str, arguments)], StringIO(), StringIO()
    status = 0
    # Typer installs an exception hook of its own, which the second patch takes out again.
    with (
        patch.object(sys, "argv", argv),
        patch.object(sys, "excepthook", sys.excepthook),
        redirect_stdout(stdout),
        redirect_stderr(stderr),
    ):
        try:
            main()
        except SystemExit as stop:
            status = stop.code or 0
    return subprocess.CompletedProcess(argv, status, stdout.getvalue(), stderr.getvalue())


@contextmanager
def started(*arguments, command=COMMAND, cwd=None, stdin=None, stderr=None, **variables):
    """Yields a running process, and kills it when the block ends."""
    process = subprocess.Popen(
        [*command, *map(str, arguments)],
        env=os.environ | variables,
        cwd=cwd,
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


def read_line(process):
    """The next line that a started process prints. It is killed if none comes in time."""
    watchdog = Timer(LINE_TIMEOUT_SECONDS, process.kill)
    watchdog.start()
    try:
        line = process.stdout.readline()
    finally:
        watchdog.cancel()
    assert line, f"{process.args} exited, or printed nothing for {LINE_TIMEOUT_SECONDS} s"
    return line


def read_url(process):
    """The address that `serve --json` prints."""
    return json.loads(read_line(process))["url"]


def metrics_of(url):
    """Of a server that was given the flags `WITH_METRICS`."""
    headers = {"authorization": f"Bearer {WITH_METRICS[1]}"}
    return httpx.get(f"{url}metrics", headers=headers).raise_for_status().text


@contextmanager
def serving(*flags, **options):
    """Yields the URL of a server on a free port."""
    with started("serve", "--port", 0, "--json", *flags, **options) as process:
        yield read_url(process)
