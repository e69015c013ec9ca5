"""How a command fails."""

import socket

import pytest

from tests.server.cli.running import run


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "moon"], "there is no table 'moon'"),
        (["simulate", "slip-circuit", "--laps", "0"], "laps is 0: input should be greater"),
        (["simulate", "slip-circuit", "--route", "x"], "route is 'x'"),
        (["serve", "--workers", "two"], "'two': it must be a whole number above 0, or auto"),
        (["serve", "--port", "70000"], "--port (or TABLETOP_PORT) is 70000"),
    ],
)
def test_a_failure_exits_non_zero_and_names_the_cause(arguments, cause):
    done = run(*arguments, "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--port", taken.getsockname()[1])
    assert done.returncode == 1
    assert "try another --port" in done.stderr
