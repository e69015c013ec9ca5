"""What the checks of determinism share: naming this machine, and reporting that none was made."""

import platform
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from racing_core import COMPILED, PHYSICS
from turbo_server.cli.junit import Case, write_junit
from turbo_server.cli.output import CouldNotRun, print_json


def this_machine() -> dict[str, str]:
    return {
        "host": platform.node(),
        "system": platform.platform(),
        "processor": platform.machine(),
        "python": platform.python_version(),
        "release": version("tabletop-turbo"),
        "physics": str(PHYSICS),
        "core": "compiled" if COMPILED else "interpreted",
    }


@contextmanager
def could_not_run_on(
    errors: tuple[type[Exception], ...], suite: str, junit: Path | None, as_json: bool
) -> Iterator[None]:
    """Those errors exit with 2, and still leave the JSON and the JUnit file that CI looks for."""
    try:
        yield
    except errors as error:
        if as_json:
            print_json({"ok": False, "status": "error", "message": str(error)})
        if junit:
            try:
                write_junit(junit, suite, [Case("start", "error", str(error))], this_machine())
            except CouldNotRun as second:
                if str(second) != str(error):
                    raise CouldNotRun(f"{error}\n{second}") from None
        raise CouldNotRun(str(error)) from None
